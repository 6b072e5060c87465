//! Writes small scattered pictures, each as one quad.

use std::ops::Range;

use super::Mesher;
use super::cells::Cell;
use super::scratch::transform_of;
use super::segments::{Segment, first_pixel, nudge};
use crate::backend::{Clip, Instance, Plane, Rotation};
use crate::per_axis;
use crate::quads::capabilities::Geometry;
use crate::quads::colors::Colors;
use crate::quads::queue::{Item, Queue, QueuedSprite};
use crate::quads::textures::{Patch, Plan};

/// The texels beyond a picture over which filtering fades it out.
const FRINGE: f64 = 0.499;

/// What one patch draws of a sprite.
struct Quad<'a> {
    sprite: &'a QueuedSprite,
    plan: &'a Plan,
    patch: &'a Patch,
    colors: Colors,
}

impl Mesher {
    pub(super) fn sprites(&mut self, queue: &Queue, item: &Item, sprites: Range<usize>) {
        let within = item.clip.0.clone().map(|pixels| [pixels.start, pixels.end].map(f64::from));
        let (alpha, geometry) = (queue.capabilities.alpha, queue.capabilities.geometry);
        for sprite in queue.sprites[sprites].iter().filter(|sprite| sprite.instance.opacity > 0) {
            let Instance { center, rotation, opacity, .. } = sprite.instance;
            let variant = &queue.cache.variants[sprite.variant as usize];
            let (plan, colors) = (&variant.plan, item.colors.faded(opacity, alpha));
            for patch in &variant.patches {
                self.writer.use_texture(patch.texture, plan.smooth, item.blend);
                let quad = Quad { sprite, plan, patch, colors };
                if rotation == Rotation::IDENTITY {
                    let (x, y) = (quad.on_pixels(0, within[0]), quad.on_pixels(1, within[1]));
                    if x.pixels[0] < x.pixels[1] && y.pixels[0] < y.pixels[1] {
                        self.writer.covered(patch, [x, y], [colors; 2]);
                    }
                    continue;
                }
                let (plane, bounds) =
                    (Plane { size: [0; 2], origin: center, rotation }, sprite.bounds());
                let is_within =
                    |a: usize| bounds[a][0] >= within[a][0] && bounds[a][1] <= within[a][1];
                if geometry == Geometry::Triangles && is_within(0) && is_within(1) {
                    self.writer.turned(patch, &plane, [quad.side(0), quad.side(1)], colors);
                } else if (0..2).all(|a| bounds[a][1] > within[a][0] && bounds[a][0] < within[a][1])
                {
                    self.turned_sprite(queue, item, &plane, &quad);
                }
            }
        }
    }

    /// Writes one that is a rectangle, or that the clip cuts.
    fn turned_sprite(&mut self, queue: &Queue, item: &Item, plane: &Plane, quad: &Quad<'_>) {
        let cell = Cell { sides: per_axis(|a| quad.side(a)), colors: [quad.colors; 2] };
        if queue.capabilities.geometry == Geometry::Triangles {
            self.mesh.add(plane, &cell, &item.clip, quad.patch, quad.plan.smooth, item.blend);
            return self.mesh.flush(plane, &mut self.writer);
        }
        // A rectangle cannot be cut at an angle, so it goes whole with the clip of its middle.
        let middle = per_axis(|a| (plane.origin[a] as u32).min(queue.output[a] - 1));
        let Clip(pixels) = &item.clip;
        if pixels[0].contains(&middle[0]) && pixels[1].contains(&middle[1]) {
            self.writer.rectangle(quad.patch, cell.sides, quad.colors, transform_of(plane));
        }
    }
}

impl Quad<'_> {
    /// Its side along the sprite's own axis `a`, in pixels from the middle.
    #[inline(always)]
    fn side(&self, a: usize) -> Segment {
        let (size, window) = (f64::from(self.plan.axes[a].size), &self.patch.window[a]);
        let start = if window.start < 0 { -FRINGE } else { window.start.into() };
        let end = if f64::from(window.end) > size { size + FRINGE } else { window.end.into() };
        let (texels, half) = match self.sprite.instance.flip[a] {
            true => ([end, start], -self.sprite.half[a]),
            false => ([start, end], self.sprite.half[a]),
        };
        let step = 2.0 * half / size;
        let pixels = [texels[0] * step - half, texels[1] * step - half];
        Segment { pixels, texels, coverage: [1.0; 2] }
    }

    /// The same for an upright one, on the whole pixels of the output that lie `within` two edges.
    #[inline(always)]
    fn on_pixels(&self, a: usize, within: [f64; 2]) -> Segment {
        let (side, center) = (self.side(a), self.sprite.instance.center[a]);
        let (start, end) = (center + side.pixels[0], center + side.pixels[1]);
        let (first, last) = (first_pixel(start), first_pixel(end));
        // Unlike `max` and `min`, comparing takes no steps for NaN.
        let first = if first > within[0] { first } else { within[0] };
        let last = if last < within[1] { last } else { within[1] };
        let slope = (side.texels[1] - side.texels[0]) / (end - start);
        let texel = match self.plan.smooth {
            true => side.texels[0],
            false => side.texels[0] + nudge(false, slope.abs()).copysign(slope),
        };
        let texels = [texel + (first - start) * slope, texel + (last - start) * slope];
        Segment { pixels: [first, last], texels, ..side }
    }
}
