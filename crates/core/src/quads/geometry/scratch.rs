//! Turned layers for a host of rectangles. A canvas smooths the edges of turned rectangles into
//! seams, so they are put together upright on a scratch canvas, and that is turned as one.

use std::ops::Range;

use super::cells::ImageCells;
use super::{Mesher, under};
use crate::backend::{Axis, Clip, Plane, Rotation};
use crate::per_axis;
use crate::quads::blend::BlendMode;
use crate::quads::colors::Colors;
use crate::quads::cull::Part;
use crate::quads::queue::{Content, Queue, QueuedImage};
use crate::quads::rounding::floor;
use crate::quads::textures::TextureId;
use crate::quads::textures::coverage_grid::{Rows, rows_between, runs};

/// The pixels kept around all that shows, so that the scratch canvas's own edges never do.
const MARGIN: u32 = 2;
/// Larger texels would put the canvas too far away for 32-bit numbers.
const MAX_STEP: f64 = 256.0;

impl Mesher {
    /// Draws the items on one plane, as one region for each run of its rows that shows.
    pub(super) fn by_scratch(&mut self, queue: &Queue, plane: &Plane, parts: &[Part]) {
        let height = plane.size[1].div_ceil(Rows::BITS);
        let regions = parts.iter().filter_map(|part| {
            let shown = under(plane, &part.clip, &queue.items[part.item as usize].clip);
            let grown = |a: usize| {
                shown.0[a].start.saturating_sub(MARGIN)..plane.size[a].min(shown.0[a].end + MARGIN)
            };
            (!shown.is_empty()).then(|| per_axis(grown))
        });
        let rows = regions.clone().fold(0, |rows, [_, down]| {
            rows | rows_between(down.start / height, down.end.div_ceil(height))
        });
        for run in runs(rows) {
            let held = regions.clone().filter(|[_, down]| run.contains(&(down.start / height)));
            let hull = held.reduce(|one, other| {
                per_axis(|a| one[a].start.min(other[a].start)..one[a].end.max(other[a].end))
            });
            if let Some(region) = hull {
                self.draw_region(queue, plane, parts, &Clip(region));
            }
        }
    }

    fn draw_region(&mut self, queue: &Queue, plane: &Plane, parts: &[Part], Clip(region): &Clip) {
        let first = parts[0].item as usize;
        let grids = per_axis(|a| Grid::new(queue, first, a, region[a].start));
        let size = per_axis(|a| grids[a].position(region[a].end).ceil() as u32 + grids[a].spare);
        let (writer, before) = (&mut self.writer, &mut None);
        let (count, mut smooth) = (writer.count(), false);
        writer.on_scratch = true;
        for part in parts.iter().filter(|part| before.replace(part.item) != Some(part.item)) {
            let item = &queue.items[part.item as usize];
            let Content::Image(image) = &item.content else { continue };
            let axes = per_axis(|a| grids[a].axis(image.axes[a]));
            let image =
                ImageCells::new(queue, item, &QueuedImage { axes, knots: 0..0, ..*image }, false);
            let clip = Clip(per_axis(|a| {
                let (Range { start, end }, grid) = (item.clip.0[a].clone(), grids[a]);
                let end = grid.position(end).ceil() as u32 + grid.spare;
                (grid.position(start) as u32).saturating_sub(grid.spare)..end.min(size[a])
            }));
            writer.use_haze(item.haze);
            smooth |= image.variant.plan.smooth;
            for patch in &image.variant.patches {
                writer.use_texture(patch.texture, image.variant.plan.smooth, BlendMode::Normal);
                self.cutter.cut(&image, patch, &clip, &mut |cell| writer.upright(patch, cell));
            }
        }
        writer.on_scratch = false;
        if writer.count() > count {
            writer.scratch_size = per_axis(|a| writer.scratch_size[a].max(size[a]));
            let [width, height] = per_axis(|a| (f64::from(size[a]) * grids[a].step) as f32);
            let origin = plane.to_output(grids.map(|grid| grid.origin));
            writer.use_haze([0; 3]);
            writer.use_texture(TextureId::SCRATCH, smooth, queue.items[first].blend);
            writer.push_rectangle(
                [0, 0, size[0], size[1]].map(|pixels| pixels as f32),
                [0.0, 0.0, width, height],
                transform_of(&Plane { origin, ..*plane }),
                Colors::PLAIN,
            );
        }
    }
}

/// How the scratch canvas's pixels lie on a plane, along one axis.
#[derive(Clone, Copy)]
struct Grid {
    origin: f64,
    step: f64,
    /// The pixels more that keep the filter off the edges of what is drawn.
    spare: u32,
}

impl Grid {
    /// One that starts by `start`. If an enlarged image has the plane to itself, its texels are
    /// the pixels, so that it is filtered only once and there is less to copy.
    fn new(queue: &Queue, index: usize, a: usize, start: u32) -> Self {
        let (item, plain) =
            (&queue.items[index], Self { origin: start.into(), step: 1.0, spare: 0 });
        let Content::Image(image) = &item.content else { return plain };
        let shares_plane =
            |other: usize| queue.items.get(other).is_some_and(|other| other.plane == item.plane);
        let (axis, plan) = (&image.axes[a], &queue.cache.variants[image.variant].plan);
        let step = axis.length() / f64::from(plan.axes[a].size);
        // A smooth outer edge must fade over a pixel, and not over a texel.
        let has_soft_edge = plan.smooth && !plan.axes[a].repeats();
        let is_alone = !shares_plane(index.wrapping_sub(1)) && !shares_plane(index + 1);
        if !is_alone || has_soft_edge || axis.gap() > 0.0 || !(1.0..=MAX_STEP).contains(&step) {
            return plain;
        }
        let origin = axis.start + (floor((plain.origin - axis.start) / step) - 1.0) * step;
        Self { origin, step, spare: 1 }
    }

    fn position(&self, pixel: u32) -> f64 {
        (f64::from(pixel) - self.origin) / self.step
    }

    fn axis(&self, axis: Axis) -> Axis {
        Axis {
            start: (axis.start - self.origin) / self.step,
            texel: axis.texel / self.step,
            ..axis
        }
    }
}

/// From a plane to the output, as a canvas takes it.
pub fn transform_of(plane: &Plane) -> [f32; 6] {
    let Rotation { cos, sin } = plane.rotation;
    [cos, sin, -sin, cos, plane.origin[0], plane.origin[1]].map(|value| value as f32)
}
