//! Writes small scattered pictures, each as one quad.

use std::ops::Range;

use super::Mesher;
use super::cells::Cell;
use super::segments::{Segment, first_pixel, nudge};
use super::writer::CORNERS;
use crate::backend::{Clip, Instance, Plane, Rotation};
use crate::per_axis;
use crate::quads::capabilities::Geometry;
use crate::quads::data::Vertex;
use crate::quads::queue::{Item, Queue, QueuedSprite};
use crate::quads::textures::{Patch, Plan};

/// The texels beyond a picture over which filtering fades it out.
const FRINGE: f64 = 0.499;

impl Mesher {
    pub(super) fn sprites(&mut self, queue: &Queue, item: &Item, sprites: Range<usize>) {
        let within = item.clip.0.clone().map(|pixels| [pixels.start, pixels.end].map(f64::from));
        let alpha = queue.capabilities.alpha;
        for sprite in queue.sprites[sprites].iter().filter(|sprite| sprite.instance.opacity > 0) {
            let variant = &queue.cache.variants[sprite.variant as usize];
            let (plan, colors) = (&variant.plan, item.colors.faded(sprite.instance.opacity, alpha));
            for patch in &variant.patches {
                self.writer.use_texture(patch.texture, plan.smooth, item.blend);
                let sides = per_axis(|a| side_of(sprite, plan, patch, a));
                let cell = Cell { sides, colors: [colors; 2] };
                if sprite.instance.rotation == Rotation::IDENTITY {
                    self.upright_sprite(sprite, plan, patch, cell, &within);
                } else {
                    self.turned_sprite(queue, item, sprite, patch, &cell, &within);
                }
            }
        }
    }

    #[inline]
    fn upright_sprite(
        &mut self,
        sprite: &QueuedSprite,
        plan: &Plan,
        patch: &Patch,
        mut cell: Cell,
        within: &[[f64; 2]; 2],
    ) {
        for (a, side) in cell.sides.iter_mut().enumerate() {
            let [start, end] = side.pixels.map(|offset| sprite.instance.center[a] + offset);
            let pixels = [first_pixel(start).max(within[a][0]), first_pixel(end).min(within[a][1])];
            if pixels[0] >= pixels[1] {
                return;
            }
            let slope = (side.texels[1] - side.texels[0]) / (end - start);
            let first = side.texels[0] + nudge(plan.smooth, slope.abs()).copysign(slope);
            (side.pixels, side.texels) = (pixels, pixels.map(|at| first + (at - start) * slope));
        }
        self.writer.upright(patch, &cell);
    }

    #[inline]
    fn turned_sprite(
        &mut self,
        queue: &Queue,
        item: &Item,
        sprite: &QueuedSprite,
        patch: &Patch,
        cell: &Cell,
        within: &[[f64; 2]; 2],
    ) {
        let (Instance { center, rotation, .. }, bounds) = (sprite.instance, sprite.bounds());
        if (0..2).any(|a| bounds[a][1] <= within[a][0] || bounds[a][0] >= within[a][1]) {
            return;
        }
        let plane = Plane { size: [0; 2], origin: center, rotation };
        if queue.capabilities.geometry == Geometry::Rectangles {
            // A rectangle cannot be cut at an angle, so it goes whole with the clip of its middle.
            let middle = per_axis(|a| (center[a] as u32).min(queue.output[a] - 1));
            let Clip(pixels) = &item.clip;
            if pixels[0].contains(&middle[0]) && pixels[1].contains(&middle[1]) {
                self.writer.rectangle(patch, cell, super::scratch::transform_of(&plane));
            }
        } else if (0..2).all(|a| bounds[a][0] >= within[a][0] && bounds[a][1] <= within[a][1]) {
            let [x, y] = &cell.sides;
            let uv = per_axis(|a| cell.sides[a].texels.map(|texel| patch.uv(a, texel)));
            self.writer.quad(CORNERS.map(|[i, j]| Vertex {
                position: plane.to_output([x.pixels[i], y.pixels[j]]).map(|pixel| pixel as f32),
                uv: [uv[0][i], uv[1][j]],
                color: cell.colors[0].color,
                added: cell.colors[0].added,
            }));
        } else {
            let smooth = queue.cache.variants[sprite.variant as usize].plan.smooth;
            self.mesh.add(&plane, cell, &item.clip, patch, smooth, item.blend);
            self.mesh.flush(&plane, &mut self.writer);
        }
    }
}

/// What `patch` draws of a sprite along its own axis `a`, in pixels from its middle.
#[inline]
fn side_of(sprite: &QueuedSprite, plan: &Plan, patch: &Patch, a: usize) -> Segment {
    let (size, window) = (f64::from(plan.axes[a].size), &patch.window[a]);
    let [start, end] =
        [f64::from(window.start).max(-FRINGE), f64::from(window.end).min(size + FRINGE)];
    let flip = sprite.instance.flip[a];
    let (texels, half) =
        if flip { ([end, start], -sprite.half[a]) } else { ([start, end], sprite.half[a]) };
    let step = 2.0 * half / size;
    Segment { pixels: texels.map(|texel| texel * step - half), texels, coverage: [1.0; 2] }
}
