//! Bends the picture's ends up and down, so that a horizon or a ridge meets itself at the cut.

use super::cut::{Cut, Ends, mismatch};
use super::{Style, falloff, lerp, rounded};
use crate::canvas::Canvas;

/// The farthest that two outlines may be apart: in shares of the height, and of the width, over
/// which the bend has to level out.
const MAX_SHIFT: [f32; 2] = [0.3, 0.2];
/// What it costs that the shift changes by one row.
const STRETCH_COST: f32 = 12.0;
/// The most rows at which a shift is sought.
const MAX_ROWS: usize = 2400;

/// The picture with each end moved half way to the other, unless they already meet.
pub fn bent(ends: &Ends, cut: &Cut, style: Style) -> Option<Canvas> {
    let stride = ends.height.div_ceil(MAX_ROWS);
    let sides = sides(ends, cut, stride);
    let limit = (MAX_SHIFT[0] * ends.height as f32).min(MAX_SHIFT[1] * ends.period as f32);
    let shifts = matched(&sides, limit as usize / stride, ends.reach, style);
    if shifts.iter().all(|&shift| shift == 0) {
        return None;
    }
    let shifts = relaxed(&shifts, &sides);

    let (width, last) = (ends.period + ends.overlap, ends.height - 1);
    let [first_cut, last_cut] = [cut.columns.iter().min()?, cut.columns.iter().max()?];
    let level = |distance: usize| falloff(distance as f32 / (0.3 * ends.period as f32)) / 2.0;
    let shares: Vec<f32> = (0..width)
        .map(|x| {
            level((ends.period + first_cut).saturating_sub(x)) - level(x.saturating_sub(*last_cut))
        })
        .collect();
    let mut bent = Canvas::new(ends.canvas.size, [0; 4]);
    for (y, row) in bent.texels.chunks_mut(width).enumerate() {
        let shift = shifts[y / stride] * stride as f32;
        for (x, (texel, share)) in row.iter_mut().zip(&shares).enumerate() {
            let from = (y as f32 + shift * share).clamp(0.0, last as f32);
            let (upper, part) = (from as usize, from - (from as usize) as f32);
            let at = |y: usize| ends.row(y.min(last))[x];
            *texel = if style.keeps_colors || part == 0.0 {
                at(upper + usize::from(part >= 0.5))
            } else {
                rounded(lerp(at(upper).map(f32::from), at(upper + 1).map(f32::from), part))
            };
        }
    }
    Some(bent)
}

/// The colours before and after the cut, in every `stride`th row.
fn sides(ends: &Ends, cut: &Cut, stride: usize) -> [Vec<[f32; 4]>; 2] {
    [0, 1].map(|side| {
        let mean = |y: usize| {
            let x = cut.columns[y];
            let columns = (x + 1).saturating_sub(ends.reach)..(x + ends.reach).min(ends.overlap);
            columns.zip(1_u16..).fold([0.0; 4], |mean, (x, count)| {
                lerp(mean, ends.pair(x, y)[side].map(f32::from), f32::from(count).recip())
            })
        };
        (0..ends.height).step_by(stride).map(mean).collect()
    })
}

/// The rows of the two sides that meet in row `y`, at this shift.
fn rows(y: usize, shift: isize, height: usize) -> [usize; 2] {
    [shift - shift / 2, -shift / 2].map(|by| y.saturating_add_signed(by).min(height - 1))
}

/// For each row, how much lower the side before the cut shows what the side after it does. It is 0
/// at the top and the bottom, and changes by at most 1 from row to row.
fn matched(sides: &[Vec<[f32; 4]>; 2], limit: usize, reach: usize, style: Style) -> Vec<isize> {
    let (height, count) = (sides[0].len(), 2 * limit + 1);
    let gap = |y: usize, shift: isize| {
        let [before, after] = rows(y, shift, height);
        std::array::from_fn(|c| sides[0][before][c] - sides[1][after][c])
    };
    let mut totals = vec![f32::INFINITY; count];
    totals[limit] = 0.0;
    let mut steps = vec![0_i8; count * height];
    for (y, steps) in steps.chunks_mut(count).enumerate().skip(1) {
        let above = totals.clone();
        for (index, (total, step)) in totals.iter_mut().zip(steps).enumerate() {
            for by in [-1, 1] {
                let other = above.get(index.wrapping_add_signed(by.into()));
                if let Some(other) = other.filter(|&other| other + STRETCH_COST < *total) {
                    (*total, *step) = (other + STRETCH_COST, by);
                }
            }
            let shift = index as isize - limit as isize;
            *total += mismatch(gap(y, shift), [gap(y.saturating_sub(reach), shift); 2], style);
        }
    }
    let (mut shifts, mut index) = (vec![0; height], limit);
    for (shift, steps) in shifts.iter_mut().zip(steps.chunks(count)).rev() {
        *shift = index as isize - limit as isize;
        index = index.wrapping_add_signed(steps[index].into());
    }
    shifts
}

/// Keeps the shifts where both sides have an outline, and runs straight from one to the next.
fn relaxed(shifts: &[isize], sides: &[Vec<[f32; 4]>; 2]) -> Vec<f32> {
    let height = shifts.len();
    let hold = |y: usize| {
        let outline = |side: usize| {
            let row = rows(y, shifts[y], height)[side];
            let [above, below] =
                [row.saturating_sub(1), (row + 1).min(height - 1)].map(|row| sides[side][row]);
            (0..4).map(|c| (above[c] - below[c]).abs()).fold(0.0, f32::max)
        };
        let is_end = y == 0 || y == height - 1;
        if is_end { 1e6 } else { (outline(0).min(outline(1)) / 48.0).powi(4) }
    };
    // Least squares of hold·(result − shift)² + slope², by Thomas's algorithm.
    let mut eliminated: Vec<[f32; 2]> = Vec::with_capacity(height);
    for (y, &shift) in shifts.iter().enumerate() {
        let [upper, right] = eliminated.last().copied().unwrap_or_default();
        let pivot = hold(y) + 2.0 - upper;
        eliminated.push([1.0 / pivot, (hold(y) * shift as f32 + right) / pivot]);
    }
    let (mut result, mut below) = (vec![0.0; height], 0.0);
    for (value, [upper, right]) in result.iter_mut().zip(eliminated).rev() {
        below = right + upper * below;
        *value = below;
    }
    result
}
