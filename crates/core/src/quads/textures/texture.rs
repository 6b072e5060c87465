//! A texture, described as blits, so that any host can make it with what it has.

use std::sync::Arc;

use crate::Image;
use crate::quads::capabilities::Alpha;

/// The name of a texture. They count up from 0, and a dropped one is used again.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureId(pub u32);

impl TextureId {
    /// The scratch canvas of a host of rectangles, which it clears after each batch that reads it.
    pub const SCRATCH: Self = Self(0x7fff_ffff);
}

/// A texture to create. It needs no mipmaps and no wrap mode.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Texture {
    /// What batches call it.
    pub id: TextureId,
    /// The width and height, in texels.
    pub size: [u32; 2],
    /// Whether it is sampled bilinearly, and not at the nearest texel.
    pub smooth: bool,
    /// What the red, green and blue of the last pass are multiplied by: white, unless it is baked.
    pub tint: [u8; 3],
    /// What is then added to them, with straight alpha: black, unless haze is baked.
    pub added: [u8; 3],
    /// How to make it, for a host that keeps the images. Others call [`Texture::pixels`]. The last
    /// pass is the texture, and the ones before it are steps on the way.
    pub passes: Vec<Pass>,
    /// The blits of all passes.
    pub blits: Vec<Blit>,
    /// What blits read as [`BlitSource::Image`].
    pub images: Vec<Arc<Image>>,
    pub(super) alpha: Alpha,
}

/// A clear canvas, and what to draw on it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pass {
    /// The width and height, in texels.
    pub size: [u32; 2],
    /// The index of its first blit among the texture's.
    pub first_blit: u32,
    /// How many blits it has. They do not overlap.
    pub blit_count: u32,
}

/// One copy onto a pass: a call of `drawImage` or `fillRect`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blit {
    /// What kind of thing is copied.
    pub source: BlitSource,
    /// Which image or pass.
    pub index: u32,
    /// x, y, width and height in the source, as it lies there. Only a pass is read at fractions.
    pub from: [f32; 4],
    /// x, y, width and height on the pass.
    pub to: [u32; 4],
    /// RGBA with straight alpha, if the source is a colour.
    pub color: [u8; 4],
    /// Whether the x and the y of `to` each run backwards through the source.
    pub flip: [bool; 2],
    /// Whether the x of `to` runs along the source's y, and its y along the source's x.
    pub transposed: bool,
    /// Whether the source is sampled bilinearly, and not at the nearest texel.
    pub smooth: bool,
}

/// What a blit reads.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlitSource {
    /// The image that the host keeps under the id `index`.
    HostedImage,
    /// The earlier pass of the same texture at `index`.
    Pass,
    /// Nothing but `color`.
    Color,
    /// The image at `index` among the texture's, whose pixels crankie holds.
    Image,
}

impl Texture {
    /// The blits of one of its passes.
    pub fn blits_of(&self, pass: &Pass) -> &[Blit] {
        &self.blits[pass.first_blit as usize..][..pass.blit_count as usize]
    }

    /// Adds a pass, and returns its index.
    pub(super) fn add_pass(&mut self, size: [u32; 2], blits: Vec<Blit>) -> u32 {
        let (first_blit, blit_count) = (self.blits.len() as u32, blits.len() as u32);
        self.blits.extend(blits);
        self.passes.push(Pass { size, first_blit, blit_count });
        self.passes.len() as u32 - 1
    }

    /// Takes the last pass away, and gives its blit, if it only shrinks an earlier one bilinearly.
    pub(super) fn take_shrinking_pass(&mut self) -> Option<Blit> {
        let &Pass { size: [width, height], blit_count, .. } = self.passes.last()?;
        let blit = self.blits.pop_if(|blit| {
            let shrinks = blit.from[2] >= width as f32 && blit.from[3] >= height as f32;
            blit_count == 1 && blit.smooth && shrinks && blit.to == [0, 0, width, height]
        })?;
        self.passes.pop();
        Some(blit)
    }

    /// How a blit names `image`.
    pub(super) fn source_of(&mut self, image: Arc<Image>) -> (BlitSource, u32) {
        if let Some(id) = image.host_id() {
            return (BlitSource::HostedImage, id);
        }
        let known = self.images.iter().rposition(|known| Arc::ptr_eq(known, &image));
        let index = known.unwrap_or_else(|| {
            self.images.push(image);
            self.images.len() - 1
        });
        (BlitSource::Image, index as u32)
    }
}
