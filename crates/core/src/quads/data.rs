//! What a host is handed for one draw.

use std::ops::Range;

use super::blend::{BlendFactor, BlendMode};
use super::textures::{Texture, TextureId};
use crate::View;

/// One draw: textures to create, and then batches to draw over what the target holds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DrawData<'a> {
    /// The textures that are new. Each is reported once, and never changes.
    pub textures: &'a [Texture],
    /// The draw calls, back to front.
    pub batches: &'a [Batch],
    /// Four for each quad, clockwise. A host of rectangles gets none.
    pub vertices: &'a [Vertex],
    /// 0, 1, 2, 0, 2, 3, then 4, 5, 6, 4, 6, 7 and so on, for `max_batch_quads` quads. They are the
    /// same in every draw. A host of rectangles gets none.
    pub indices: &'a [u16],
    /// One for each quad. A host of triangles gets none.
    pub rectangles: &'a [Rectangle],
    /// The pixels that the scratch canvas must have, or zeros if no batch uses it.
    pub scratch_size: [u32; 2],
    pub(super) has_solid: bool,
}

/// One draw call: neighbouring quads with one texture and blend mode.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The texture of them all.
    pub texture: TextureId,
    /// The index of its first quad.
    pub first: u32,
    /// How many quads it has: at least one.
    pub count: u32,
    /// How they go over what lies behind them.
    pub blend: BlendMode,
    /// The same as factors of the source and the destination, for premultiplied alpha.
    pub factors: [BlendFactor; 2],
    /// The haze of them all, for a host whose vertices have no room for it. With premultiplied
    /// alpha, a vertex's `added` is this times the alpha of its `color`.
    pub added: [u8; 4],
    /// Whether they are drawn on the scratch canvas, and not on the view. Only rectangles are.
    pub on_scratch: bool,
    /// Whether the texture is sampled bilinearly, and not at the nearest texel.
    pub smooth: bool,
    /// Whether every `color` in it is opaque white and nothing is added, so a pixel is the texel.
    pub plain: bool,
}

/// A corner of a quad. A pixel is `texel * color + added * texel.alpha`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "bytemuck", derive(bytemuck::Pod, bytemuck::Zeroable))]
pub struct Vertex {
    /// In pixels from the view's top-left, with y down. It lies within the view.
    pub position: [f32; 2],
    /// From 0 to 1, from the texture's top-left. It needs the precision of a 32-bit float.
    pub uv: [f32; 2],
    /// RGBA that the texture is multiplied by, with the host's kind of alpha.
    pub color: [u8; 4],
    /// The red, green and blue that haze adds, with the host's kind of alpha, and then 0.
    pub added: [u8; 4],
}

/// A rectangle of a texture, stretched over a rectangle of the view: a call of `drawImage`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle {
    /// x, y, width and height in texels from the texture's top-left. It has an area, lies within
    /// the texture, and must not be rounded: it holds the motion between pixels.
    pub source: [f32; 4],
    /// x, y, width and height in pixels from the view's top-left, before `transform`. Unless that
    /// turns it, it is whole pixels within the view.
    pub dest: [f32; 4],
    /// a, b, c, d, e and f: x and y of `dest` go to `a*x + c*y + e` and `b*x + d*y + f`. It may
    /// mirror the rectangle where it stands, and turn it. A turned one may overhang the view.
    pub transform: [f32; 6],
    /// RGBA that the texture is multiplied by, with the host's kind of alpha.
    pub color: [u8; 4],
    /// The red, green and blue that haze adds, with the host's kind of alpha, and then 0.
    pub added: [u8; 4],
    /// Whether `transform` changes anything.
    pub transformed: bool,
}

impl Batch {
    /// The indices of its quads.
    pub fn quads(&self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }
}

impl Vertex {
    /// The quad that lays all of a texture over all of `view`.
    pub fn covering(view: &View) -> [Self; 4] {
        let [width, height] = view.size().map(|pixels| pixels as f32);
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|uv| Self {
            position: [uv[0] * width, uv[1] * height],
            uv,
            color: [255; 4],
            added: [0; 4],
        })
    }
}

impl Rectangle {
    /// Where the top-left, top-right, bottom-right and bottom-left of `source` are drawn.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        let ([x, y, width, height], [a, b, c, d, e, f]) = (self.dest, self.transform);
        [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
            .map(|[x, y]| [a * x + c * y + e, b * x + d * y + f])
    }
}

impl<'a> DrawData<'a> {
    /// The vertices of one of its batches.
    pub fn vertices_of(&self, batch: &Batch) -> &'a [Vertex] {
        self.vertices.as_chunks::<4>().0[batch.quads()].as_flattened()
    }

    /// The triangles of one of its batches, as indices into [`DrawData::vertices_of`].
    pub fn indices_of(&self, batch: &Batch) -> &'a [u16] {
        &self.indices[..6 * batch.count as usize]
    }

    /// The rectangles of one of its batches.
    pub fn rectangles_of(&self, batch: &Batch) -> &'a [Rectangle] {
        &self.rectangles[batch.quads()]
    }

    /// How many quads there are.
    pub fn quad_count(&self) -> usize {
        self.vertices.len() / 4 + self.rectangles.len()
    }

    /// The corners of the quad at `index`. Two are the same if it is a triangle.
    pub fn corners(&self, index: usize) -> [[f32; 2]; 4] {
        match self.rectangles.get(index) {
            Some(rectangle) => rectangle.corners(),
            None => std::array::from_fn(|corner| self.vertices[4 * index + corner].position),
        }
    }

    /// The area of the quads over the area of `view`.
    pub fn overdraw(&self, view: &View) -> f64 {
        self.area(0..self.quad_count()) / (f64::from(view.size()[0]) * f64::from(view.size()[1]))
    }

    /// Whether a host may blend the batches on a clear texture, and lay that over its target.
    /// `screen` and `multiply` need the target itself, unless the scene brings a ground of its own.
    /// See [`BlendMode::alpha_factors`].
    pub fn stands_alone(&self, view: &View) -> bool {
        use BlendMode::{Multiply, Normal, Opaque, Screen};
        let covering = self.batches.iter().filter(|batch| matches!(batch.blend, Normal | Opaque));
        let area = || covering.map(|batch| self.area(batch.quads())).sum::<f64>();
        !self.batches.iter().any(|batch| matches!(batch.blend, Screen | Multiply))
            || (self.has_solid && area() >= f64::from(view.size()[0] * view.size()[1]) - 0.5)
    }

    fn area(&self, quads: Range<usize>) -> f64 {
        quads.fold(0.0, |sum, index| {
            let [a, b, c, d] = self.corners(index).map(|corner| corner.map(f64::from));
            sum + ((c[0] - a[0]) * (d[1] - b[1]) - (c[1] - a[1]) * (d[0] - b[0])).abs() / 2.0
        })
    }
}
