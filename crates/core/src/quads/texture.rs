//! A texture, described as copies, so that any host can make it with what it has.

use std::sync::Arc;

use super::Alpha;
use crate::{Color, Image};

/// The name of a texture. They count up from 0, and a dropped one is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureId(pub u32);

/// A texture to create. It needs no mipmaps and no wrap mode.
#[derive(Clone, Debug)]
pub struct Texture {
    /// What quads call it.
    pub id: TextureId,
    /// The width and height, in texels.
    pub size: [u32; 2],
    /// Whether it is sampled bilinearly, and not at the nearest texel.
    pub smooth: bool,
    /// What the red, green and blue of the last sheet are multiplied by. It is white if the host
    /// can tint.
    pub tint: [u8; 3],
    /// How to make it, for a host that keeps the images. Others call [`Texture::pixels`]. The last
    /// sheet is the texture, and the ones before it are steps on the way.
    pub sheets: Vec<Sheet>,
    pub(super) alpha: Alpha,
}

/// A clear canvas, and what to draw on it.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The width and height, in texels.
    pub size: [u32; 2],
    /// They do not overlap.
    pub copies: Vec<Blit>,
}

/// One copy onto a sheet: a call of `drawImage`.
#[derive(Clone, Debug)]
pub struct Blit {
    /// What is copied.
    pub source: Source,
    /// `[x, y, width, height]` in the source, as it lies there. Only a sheet is read at fractions.
    pub from: [f32; 4],
    /// `[x, y, width, height]` on the sheet.
    pub to: [u32; 4],
    /// Whether the x and the y of `to` each run backwards through the source.
    pub flip: [bool; 2],
    /// Whether the x of `to` runs along the source's y, and its y along the source's x.
    pub transposed: bool,
    /// Whether the source is sampled bilinearly, and not at the nearest texel.
    pub smooth: bool,
}

/// What a [`Blit`] reads.
#[derive(Clone, Debug)]
pub enum Source {
    /// One of the scene's images.
    Image(Arc<Image>),
    /// An earlier sheet of the same texture, by its index.
    Sheet(usize),
    /// One colour.
    Color(Color),
}
