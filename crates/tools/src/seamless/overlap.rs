//! How far the picture's ends are laid over each other.

use super::Style;
use super::cut::{Cut, Ends};
use crate::canvas::Canvas;

/// Every overlap is tried on a copy that has at most this many columns and rows.
const SEARCH_SIDE: u32 = 512;
/// How much more a cut may cost for keeping all of the picture, and not three quarters.
const FOR_LENGTH: f32 = 0.15;

/// The overlap with the cheapest cut. It is at most a quarter of the width.
pub fn best(canvas: &Canvas, style: Style) -> usize {
    let factors = canvas.size.map(|side| side.div_ceil(SEARCH_SIDE));
    let small = shrunk(canvas, factors);
    let widest = small.size[0] as usize / 4;
    let tried = ((widest / 8).max(2)..=widest).map(|overlap| {
        let cut = Cut::best(&Ends::new(&small, overlap), Style { wraps: false, ..style });
        (cut.cost * (1.0 + FOR_LENGTH * overlap as f32 / widest as f32), overlap, cut)
    });
    let Some((_, rough, cut)) = tried.min_by(|a, b| a.0.total_cmp(&b.0)) else { return 2 };

    // A pattern matches itself at one exact distance, which the small copy only comes near.
    let [across, down] = factors.map(|factor| factor as usize);
    let width = canvas.size[0] as usize;
    let rough = rough * across + width % across;
    let cost = |overlap: usize| -> f32 {
        let ends = Ends::new(canvas, overlap);
        let path = cut.texels().map(|[x, y]| [(x * across).min(overlap - 1), y * down]);
        path.map(|[x, y]| ends.cost(x, y, style)).sum()
    };
    let near = (rough + 1 - across..rough + across).map(|overlap| overlap.min(width / 4));
    near.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(2)
}

/// The mean of each whole block of `factors` texels.
fn shrunk(canvas: &Canvas, factors: [u32; 2]) -> Canvas {
    let mut small = Canvas::new([0, 1].map(|a| canvas.size[a] / factors[a]), [0; 4]);
    for y in 0..small.size[1] {
        for (x, mean) in (0..).zip(small.row_from([0, y])) {
            let mut sum = [0_u32; 4];
            for row in y * factors[1]..(y + 1) * factors[1] {
                for column in x * factors[0]..(x + 1) * factors[0] {
                    let texel = canvas.get([column, row]);
                    sum = std::array::from_fn(|c| sum[c] + u32::from(texel[c]));
                }
            }
            *mean = sum.map(|channel| (channel / (factors[0] * factors[1])) as u8);
        }
    }
    small
}
