//! Overdraw as a picture.

use std::ops::Range;

use crate::canvas::Canvas;
use crate::texel::Texel;

/// The colours of the heat map, by how often a pixel is drawn.
const HEAT: [Texel; 7] = [
    [0, 0, 0, 255],
    [30, 60, 170, 255],
    [30, 170, 90, 255],
    [240, 220, 50, 255],
    [245, 140, 30, 255],
    [220, 40, 40, 255],
    [255, 255, 255, 255],
];
/// What the colours of [`Cost::heat_map`](super::Cost::heat_map) mean.
pub const HEAT_LEGEND: &str = "In the heat map, a pixel is drawn: black never, blue once, green twice, \
                          yellow 3 times, orange 4, red 5, white more often.";

/// The heat map of quads with these corners, in an output of `size`.
pub(super) fn draw(size: [u32; 2], quads: &[[[f32; 2]; 4]]) -> Canvas {
    let mut map = Canvas::new(size, [0; 4]);
    for corners in quads {
        let ys = corners.map(|corner| corner[1]);
        for y in covered(ys.into_iter(), size[1]) {
            let columns = covered(crossings(corners, y as f32 + 0.5), size[0]);
            for [count, ..] in
                &mut map.row_from([0, y])[columns.start as usize..columns.end as usize]
            {
                *count = count.saturating_add(1);
            }
        }
    }
    map.texels
        .iter_mut()
        .for_each(|texel| *texel = HEAT[usize::from(texel[0]).min(HEAT.len() - 1)]);
    map
}

/// The pixels, of `count`, whose centres lie from the least of these positions up to the greatest.
fn covered(positions: impl Iterator<Item = f32>, count: u32) -> Range<u32> {
    let ends = positions.map(|at| [at; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    let [start, end] = ends.unwrap_or_default().map(|at| ((at - 0.5).ceil() as u32).min(count));
    start..end
}

/// The x at which each side of a quad crosses `y`.
fn crossings(corners: &[[f32; 2]; 4], y: f32) -> impl Iterator<Item = f32> {
    let sides = (0..4).map(|side| (corners[side], corners[(side + 1) % 4]));
    let crossing = sides.filter(move |(from, to)| (from[1] <= y) != (to[1] <= y));
    crossing.map(move |(from, to)| from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]))
}
