//! Places the scattered pictures that are in view, and looks at no others.

use super::field::{Field, Scattered};
use super::{Emitter, LayerTransform};
use crate::backend::{Axis, Clip};
use crate::scene::Scatter;
use crate::{limits, per_axis};

/// Zoomed out so far that more cells than this are in view, a scene's scatters are thinned.
const MAX_CELLS: f64 = 4.0 * limits::SCATTERED as f64;
/// A small output is thinned sooner, at this many cells for each pixel, so that its work is small.
const CELLS_PER_PIXEL: f64 = 64.0;

pub(super) fn place(
    scatter: &Scatter,
    transform: &LayerTransform<'_>,
    seed: Option<i64>,
    clip: &Clip,
    found: &mut Vec<Scattered>,
    emitter: &mut Emitter<'_>,
) {
    found.clear();
    let field = Field::new(scatter, transform, seed);
    let spans = per_axis(|a| {
        let position = |pixel: u32| (f64::from(pixel) - transform.corner[a]) / transform.unit[a];
        [position(clip.0[a].start) - scatter.reach[a], position(clip.0[a].end) + scatter.reach[a]]
    });
    let rows = field.cells_between(1, spans[1]);
    let counts =
        [field.cells_between(0, spans[0]), rows].map(|[first, last]| (last - first + 1) as f64);
    if counts[0] < 1.0 || counts[1] < 1.0 {
        return;
    }
    let for_pixels = CELLS_PER_PIXEL * (transform.output[0] * transform.output[1]).max(1024.0);
    let for_areas = 4.0 * f64::from(scatter.cells[0] * scatter.cells[1]);
    let most = (for_pixels * scatter.share).max(for_areas).min(MAX_CELLS * scatter.share);
    let strides = thinning(counts, (most * clip.0[1].len() as f64 / transform.output[1]).max(1.0));
    // Room for the most that can show, so that no later frame has to grow the list.
    let occupied = f64::from(scatter.count) / f64::from(scatter.cells[0] * scatter.cells[1]);
    let [across, down] = per_axis(|a| (counts[a] + 2.0) / strides[a] as f64);
    let expected = (across * down).min(MAX_CELLS) * occupied;
    if found.capacity() < (1.2 * expected) as usize + 32 {
        found.reserve((1.5 * expected) as usize + 64);
    }
    for row in every(strides[1], rows) {
        let shift = field.row_shift(row);
        let columns = field.cells_between(0, spans[0].map(|edge| edge - shift));
        field.find(row, every(strides[0], columns), found);
    }
    found.sort_unstable_by(|a, b| {
        a.order[0]
            .total_cmp(&b.order[0])
            .then(a.order[1].total_cmp(&b.order[1]))
            .then(a.sprite.cmp(&b.sprite))
    });
    for picture in found.iter() {
        let sprite = &scatter.sprites[picture.sprite];
        let axes = per_axis(|a| {
            let (texel, texels) =
                (transform.unit[a] * picture.scale / sprite.density(), sprite.texels()[a]);
            Axis::alone(
                picture.centre[a] - texel * f64::from(texels) / 2.0,
                texel,
                texels,
                picture.flip[a],
            )
        });
        emitter.image(sprite.frame_at(emitter.time, picture.phase), axes, clip);
    }
}

/// Every how many columns and rows to take, so that about `most` cells are left.
fn thinning(counts: [f64; 2], most: f64) -> [i64; 2] {
    let mut strides = [1.0_f64; 2];
    while (counts[0] / strides[0]).ceil() * (counts[1] / strides[1]).ceil() > most {
        let denser = usize::from(counts[1] / strides[1] > counts[0] / strides[0]);
        strides[denser] *= 2.0;
    }
    strides.map(|stride| stride as i64)
}

/// The multiples of `stride` from `first` to `last`: the same ones wherever the view stands.
fn every(stride: i64, [first, last]: [i64; 2]) -> impl Iterator<Item = i64> {
    ((first + stride - 1).div_euclid(stride)..=last.div_euclid(stride))
        .map(move |index| index * stride)
}
