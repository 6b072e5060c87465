//! Collects quads in batches.

use super::cells::Cell;
use super::segments::Segment;
use crate::backend::Plane;
use crate::per_axis;
use crate::quads::blend::BlendMode;
use crate::quads::capabilities::{Capabilities, Geometry};
use crate::quads::colors::Colors;
use crate::quads::data::{Batch, DrawData, Rectangle, Vertex};
use crate::quads::memory::reserve_spare;
use crate::quads::textures::{Patch, Texture, TextureId};

/// Past this many quads, a list grows only once it is known to be within the limit.
const UNCOUNTED_QUADS: usize = 1 << 18;
const IDENTITY: [f32; 6] = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];

pub struct Writer {
    pub capabilities: Capabilities,
    /// Whether quads go on the scratch canvas.
    pub on_scratch: bool,
    pub scratch_size: [u32; 2],
    batches: Vec<Batch>,
    quads: Vec<[Vertex; 4]>,
    rectangles: Vec<Rectangle>,
    indices: Vec<u16>,
    /// The batch that the next quad belongs in, with no quads.
    state: Batch,
    count: usize,
    /// The count up to which the last batch takes quads.
    open_until: usize,
    /// The count past which quads are only counted.
    room: usize,
}

impl Writer {
    pub fn new(capabilities: Capabilities) -> Self {
        let quads = match capabilities.geometry {
            Geometry::Triangles => capabilities.max_batch_quads,
            Geometry::Rectangles => 0,
        };
        let pattern = |quad| [0, 1, 2, 0, 2, 3].map(|corner| (4 * quad + corner) as u16);
        let blend = BlendMode::Normal;
        Self {
            capabilities,
            on_scratch: false,
            scratch_size: [0; 2],
            batches: Vec::new(),
            quads: Vec::new(),
            rectangles: Vec::new(),
            indices: (0..quads).flat_map(pattern).collect(),
            state: Batch {
                texture: TextureId(0),
                first: 0,
                count: 0,
                blend,
                factors: blend.factors(),
                added: [0; 4],
                on_scratch: false,
                plain: true,
                smooth: false,
            },
            count: 0,
            open_until: 0,
            room: UNCOUNTED_QUADS,
        }
    }

    pub fn data<'a>(&'a self, textures: &'a [Texture], has_solid: bool) -> DrawData<'a> {
        DrawData {
            textures,
            batches: &self.batches,
            vertices: self.quads.as_flattened(),
            indices: &self.indices,
            rectangles: &self.rectangles,
            scratch_size: self.scratch_size,
            has_solid,
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn clear(&mut self) {
        self.batches.clear();
        self.quads.clear();
        self.rectangles.clear();
        (self.count, self.open_until, self.scratch_size) = (0, 0, [0; 2]);
    }

    /// If there was no room for all quads, makes it, and says that they must be written again.
    pub fn grow(&mut self) -> bool {
        let overflowed = self.count > self.room;
        if overflowed {
            self.room = self.count + self.count / 16;
            self.clear();
            match self.capabilities.geometry {
                Geometry::Triangles => self.quads.reserve_exact(self.room),
                Geometry::Rectangles => self.rectangles.reserve_exact(self.room),
            }
        }
        overflowed
    }

    pub fn reserve_spare(&mut self) {
        reserve_spare(&mut self.batches, 256);
        match self.capabilities.geometry {
            Geometry::Triangles => reserve_spare(&mut self.quads, 512),
            Geometry::Rectangles => reserve_spare(&mut self.rectangles, 512),
        }
    }

    /// Sets the haze of the quads that follow.
    pub fn use_haze(&mut self, [red, green, blue]: [u8; 3]) {
        if std::mem::replace(&mut self.state.added, [red, green, blue, 0]) != self.state.added {
            self.open_until = 0;
        }
    }

    /// Sets how the quads that follow are drawn.
    #[inline]
    pub fn use_texture(&mut self, texture: TextureId, smooth: bool, blend: BlendMode) {
        let is_blended = blend == BlendMode::Opaque && !self.capabilities.splits_solid;
        let blend = if is_blended { BlendMode::Normal } else { blend };
        let (state, on_scratch) = (&mut self.state, self.on_scratch);
        if (state.texture, state.smooth, state.blend, state.on_scratch)
            != (texture, smooth, blend, on_scratch)
        {
            let factors = blend.factors();
            *state = Batch { texture, smooth, blend, factors, on_scratch, ..*state };
            self.open_until = 0;
        }
    }

    pub fn quad(&mut self, vertices: [Vertex; 4]) {
        let is_plain =
            |&Vertex { color, added, .. }: &Vertex| Colors { color, added } == Colors::PLAIN;
        self.push_quad(vertices, vertices.iter().all(is_plain));
    }

    /// Adds a cell that lies on the output as it is.
    pub fn upright(&mut self, patch: &Patch, &Cell { sides, colors }: &Cell) {
        let opacity = (sides[0].coverage[0] * sides[1].coverage[0] * 255.0 + 0.5) as u8;
        self.covered(patch, sides, per_axis(|j| colors[j].faded(opacity, self.capabilities.alpha)));
    }

    /// The same for one that covers its pixels.
    #[inline(always)]
    pub fn covered(&mut self, patch: &Patch, sides: [Segment; 2], colors: [Colors; 2]) {
        match self.capabilities.geometry {
            Geometry::Triangles => self.corners(patch, sides, colors, |point| point),
            Geometry::Rectangles => self.rectangle(patch, sides, colors[0], IDENTITY),
        }
    }

    /// Adds a rectangle of a plane, which lies within the output, as triangles.
    #[inline(always)]
    pub fn turned(&mut self, patch: &Patch, plane: &Plane, sides: [Segment; 2], colors: Colors) {
        self.corners(patch, sides, [colors; 2], |point| plane.to_output(point));
    }

    #[inline(always)]
    fn corners(
        &mut self,
        patch: &Patch,
        [x, y]: [Segment; 2],
        colors: [Colors; 2],
        to_output: impl Fn([f64; 2]) -> [f64; 2],
    ) {
        let vertex = |i: usize, j: usize| {
            let [left, top] = to_output([x.pixels[i], y.pixels[j]]);
            Vertex {
                position: [left as f32, top as f32],
                uv: [patch.uv(0, x.texels[i]), patch.uv(1, y.texels[j])],
                color: colors[j].color,
                added: colors[j].added,
            }
        };
        let vertices = [vertex(0, 0), vertex(1, 0), vertex(1, 1), vertex(0, 1)];
        self.push_quad(vertices, colors == [Colors::PLAIN; 2]);
    }

    #[inline(always)]
    fn push_quad(&mut self, vertices: [Vertex; 4], is_plain: bool) {
        if let Some(batch) = self.count_quad() {
            batch.plain &= is_plain;
            self.quads.push(vertices);
        }
    }

    /// Adds a rectangle, which `transform` takes to the output.
    pub fn rectangle(
        &mut self,
        patch: &Patch,
        sides: [Segment; 2],
        colors: Colors,
        mut transform: [f32; 6],
    ) {
        let (mut source, mut dest) = ([0.0; 4], [0.0; 4]);
        for (a, side) in sides.iter().enumerate() {
            let ([from, to], [start, end]) = (side.texels, side.pixels);
            (source[a], source[a + 2]) = (from.min(to) + patch.shift[a], (to - from).abs());
            (dest[a], dest[a + 2]) = (start, end - start);
            for row in (0..2).filter(|_| to < from) {
                transform[4 + row] += transform[2 * a + row] * (start + end) as f32;
                transform[2 * a + row] = 0.0 - transform[2 * a + row];
            }
        }
        let [source, dest] = [source, dest].map(|sides| sides.map(|side| side as f32));
        self.push_rectangle(source, dest, transform, colors);
    }

    pub fn push_rectangle(
        &mut self,
        source: [f32; 4],
        dest: [f32; 4],
        transform: [f32; 6],
        Colors { color, added }: Colors,
    ) {
        if let Some(batch) = self.count_quad() {
            batch.plain &= Colors { color, added } == Colors::PLAIN;
            let transformed = transform != IDENTITY;
            self.rectangles.push(Rectangle { source, dest, transform, color, added, transformed });
        }
    }

    /// Counts one more quad, and gives its batch if there is room for it.
    #[inline]
    fn count_quad(&mut self) -> Option<&mut Batch> {
        let index = self.count;
        self.count += 1;
        if index >= self.open_until {
            if index >= self.room {
                return None;
            }
            self.open_batch(index);
        }
        let batch = self.batches.last_mut()?;
        batch.count += 1;
        Some(batch)
    }

    #[cold]
    fn open_batch(&mut self, first: usize) {
        let max = self.capabilities.max_batch_quads as usize;
        self.open_until = (first + 1).next_multiple_of(max).min(self.room);
        self.batches.push(Batch { first: first as u32, ..self.state });
    }
}
