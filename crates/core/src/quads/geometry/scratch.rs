//! Turned layers for a host of rectangles. A canvas smooths the edges of turned rectangles into
//! seams, so they are put together upright on a scratch canvas, and that is turned as one.

use super::cells::ImageCells;
use super::{Mesher, under};
use crate::backend::{Clip, Plane, Rotation};
use crate::per_axis;
use crate::quads::blend::BlendMode;
use crate::quads::colors::Colors;
use crate::quads::cull::Part;
use crate::quads::queue::{Content, Queue};
use crate::quads::textures::TextureId;
use crate::quads::textures::coverage_grid::{Rows, rows_between, runs};

/// The pixels kept around all that shows, so that the scratch canvas's own edges never do.
const MARGIN: u32 = 2;

impl Mesher {
    /// Draws the items on one plane, in one round for each run of its rows that shows.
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
                self.round(queue, plane, parts, &Clip(region));
            }
        }
    }

    fn round(&mut self, queue: &Queue, plane: &Plane, parts: &[Part], Clip(region): &Clip) {
        let (origin, size) =
            (per_axis(|a| f64::from(region[a].start)), per_axis(|a| region[a].len() as u32));
        let (writer, before) = (&mut self.writer, &mut None);
        let count = writer.count();
        writer.scratch_origin = Some(origin);
        let mut smooth = false;
        for part in parts.iter().filter(|part| before.replace(part.item) != Some(part.item)) {
            let item = &queue.items[part.item as usize];
            let Content::Image(image) = &item.content else { continue };
            let (image, own) = (ImageCells::new(queue, item, image, false), &item.clip.0);
            let clip = Clip(per_axis(|a| {
                own[a].start.max(region[a].start)..own[a].end.min(region[a].end)
            }));
            writer.use_haze(item.haze);
            smooth |= image.variant.plan.smooth;
            for patch in &image.variant.patches {
                writer.use_texture(patch.texture, image.variant.plan.smooth, BlendMode::Normal);
                self.cutter.cut(&image, patch, &clip, &mut |cell| writer.upright(patch, cell));
            }
        }
        writer.scratch_origin = None;
        if writer.count() > count {
            writer.scratch_size = per_axis(|a| writer.scratch_size[a].max(size[a]));
            let whole = [0, 0, size[0], size[1]].map(|pixels| pixels as f32);
            let transform = transform_of(&Plane { origin: plane.to_output(origin), ..*plane });
            writer.use_haze([0; 3]);
            writer.use_texture(
                TextureId::SCRATCH,
                smooth,
                queue.items[parts[0].item as usize].blend,
            );
            writer.push_rectangle(whole, whole, transform, Colors::PLAIN);
        }
    }
}

/// From a plane to the output, as a canvas takes it.
pub fn transform_of(plane: &Plane) -> [f32; 6] {
    let Rotation { cos, sin } = plane.rotation;
    [cos, sin, -sin, cos, plane.origin[0], plane.origin[1]].map(|value| value as f32)
}
