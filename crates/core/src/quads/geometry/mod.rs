//! Writes the quads that draw the parts of each item.

mod cells;
mod mesh;
mod polygon;
mod scratch;
mod segments;
mod sprites;
mod writer;

use super::blend::BlendMode;
use super::capabilities::{Capabilities, Geometry};
use super::cull::Part;
use super::data::DrawData;
use super::queue::{Content, Item, Queue};
use super::textures::{Patch, Texture, Variant};
use crate::backend::{Clip, Plane};
use crate::{limits, per_axis};
use cells::{Cell, Cutter, ImageCells};
use mesh::Mesh;
use writer::Writer;

pub struct Mesher {
    writer: Writer,
    mesh: Mesh,
    cutter: Cutter,
}

impl Mesher {
    pub fn new(capabilities: Capabilities) -> Self {
        Self { writer: Writer::new(capabilities), mesh: Mesh::default(), cutter: Cutter::default() }
    }

    pub fn data<'a>(&'a self, textures: &'a [Texture], has_solid: bool) -> DrawData<'a> {
        self.writer.data(textures, has_solid)
    }

    pub fn reserve_spare(&mut self) {
        self.writer.reserve_spare();
        self.mesh.reserve_spare();
        self.cutter.reserve_spare();
    }

    /// Writes a draw, unless it has too many quads.
    pub fn write(&mut self, queue: &Queue, parts: &[Part]) -> bool {
        let plane_of = |part: &Part| queue.items[part.item as usize].plane;
        let meet = |one: &Part, next: &Part| {
            one.item == next.item || plane_of(one).is_some_and(|_| plane_of(one) == plane_of(next))
        };
        self.writer.clear();
        for parts in parts.chunk_by(meet) {
            self.writer.use_haze(queue.items[parts[0].item as usize].haze);
            match plane_of(&parts[0]).map(|index| &queue.planes[index as usize].plane) {
                None => self.upright(queue, parts),
                Some(plane) => match queue.capabilities.geometry {
                    Geometry::Triangles => self.turned(queue, plane, parts),
                    Geometry::Rectangles => self.by_scratch(queue, plane, parts),
                },
            }
            if self.writer.count() > limits::QUADS {
                return false;
            }
        }
        // A very long list is first only counted, so that one past the limit takes no memory.
        !self.writer.grow() || self.write(queue, parts)
    }

    /// Writes the parts of one item.
    fn upright(&mut self, queue: &Queue, parts: &[Part]) {
        let item = &queue.items[parts[0].item as usize];
        let image = match &item.content {
            Content::Image(image) => ImageCells::new(queue, item, image, false),
            Content::Sprites(sprites) => return self.sprites(queue, item, sprites.clone()),
        };
        let writer = &mut self.writer;
        for (patch, part) in in_batches(image.variant, parts) {
            self.cutter.cut(&image, patch, &part.clip, &mut |cell| {
                writer.use_texture(
                    patch.texture,
                    image.variant.plan.smooth,
                    blend_of(item, part, cell),
                );
                writer.upright(patch, cell);
            });
        }
    }

    /// Writes the parts of the items on one plane as one mesh.
    fn turned(&mut self, queue: &Queue, plane: &Plane, parts: &[Part]) {
        for parts in parts.chunk_by(|one, next| one.item == next.item) {
            let item = &queue.items[parts[0].item as usize];
            let Content::Image(image) = &item.content else { continue };
            let image = ImageCells::new(queue, item, image, true);
            for (patch, part) in in_batches(image.variant, parts) {
                self.cutter.cut(
                    &image,
                    patch,
                    &under(plane, &part.clip, &item.clip),
                    &mut |cell| {
                        let (smooth, blend) =
                            (image.variant.plan.smooth, blend_of(item, part, cell));
                        self.mesh.add(plane, cell, &part.clip, patch, smooth, blend);
                    },
                );
            }
        }
        if parts[0].item != parts[parts.len() - 1].item {
            self.mesh.weld();
        }
        self.mesh.flush(plane, &mut self.writer);
    }
}

/// Each patch with each part of an item, in the order that makes the fewest batches.
fn in_batches<'a>(
    variant: &'a Variant,
    parts: &'a [Part],
) -> impl Iterator<Item = (&'a Patch, &'a Part)> {
    [true, false].into_iter().flat_map(move |solid| {
        let parts = parts.iter().filter(move |part| part.solid == solid);
        variant.patches.iter().flat_map(move |patch| parts.clone().map(move |part| (patch, part)))
    })
}

fn blend_of(item: &Item, part: &Part, cell: &Cell) -> BlendMode {
    if part.solid && cell.is_whole() { BlendMode::Opaque } else { item.blend }
}

/// The pixels of a plane `within` a clip that lie under `pixels` of the output, or near them.
fn under(plane: &Plane, Clip(pixels): &Clip, Clip(within): &Clip) -> Clip {
    let half = per_axis(|a| pixels[a].len() as f64 / 2.0);
    let middle = plane.from_output(per_axis(|a| f64::from(pixels[a].start) + half[a]));
    let reach = plane.rotation.bounds(half);
    Clip(per_axis(|a| {
        let [start, end] = [middle[a] - reach[a] - 1.0, middle[a] + reach[a] + 2.0];
        within[a].start.max(start as u32)..within[a].end.min(end as u32)
    }))
}
