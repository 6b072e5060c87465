//! What a host is handed for one draw.

use super::{Texture, TextureId};
use crate::{Blend, View};

/// One draw: textures to create, and then quads to draw over what the target holds.
#[derive(Clone, Copy, Debug)]
pub struct DrawList<'a> {
    /// The textures that are new. Each is reported once, and never changes.
    pub textures: &'a [Texture],
    /// The quads, back to front.
    pub quads: &'a [Quad],
}

impl DrawList<'_> {
    /// The area of the quads over the area of `view`.
    pub fn overdraw(&self, view: &View) -> f64 {
        let area = |width: u32, height: u32| f64::from(width) * f64::from(height);
        let drawn = self.quads.iter().fold(0.0, |sum, quad| sum + area(quad.dest[2], quad.dest[3]));
        drawn / area(view.size()[0], view.size()[1])
    }
}

/// A rectangle of a texture, stretched over a rectangle of the output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// The texture.
    pub texture: TextureId,
    /// `[x, y, width, height]` in texels from the texture's top-left. It has an area, lies within
    /// the texture, and must not be rounded: it holds the motion between pixels.
    pub source: [f32; 4],
    /// `[x, y, width, height]` in pixels from the output's top-left. It lies within the output.
    pub dest: [u32; 4],
    /// RGBA that the texture is multiplied by, with the host's kind of alpha.
    pub color: [u8; 4],
    /// How it goes over what lies behind it.
    pub blend: Blend,
    /// Whether the source runs backwards along x and along y.
    pub flip: [bool; 2],
    /// Whether it may be drawn with blending off. Blending it gives the same frame.
    pub solid: bool,
}

impl Quad {
    /// The texture coordinates, from 0 to 1, at the left, top, right and bottom of
    /// [`Quad::dest`]. They include the flip.
    pub fn uv(&self, texture_size: [u32; 2]) -> [f32; 4] {
        std::array::from_fn(|side| {
            let a = side % 2;
            let far = (side >= 2) != self.flip[a];
            (self.source[a] + if far { self.source[a + 2] } else { 0.0 }) / texture_size[a] as f32
        })
    }
}
