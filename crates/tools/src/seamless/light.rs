//! Splices the ends at the cut, and spreads their difference in light over both sides.
//!
//! Each channel is scaled by 1 + gain before the cut and by 1 − gain after it. Scaling keeps dark
//! things dark and clear parts clear, where adding would lay a veil over them.

use crankie::Color;

use super::cut::{Cut, Ends};
use super::field::{Field, Sample};
use super::{Style, falloff, lerp, rounded};
use crate::canvas::Canvas;
use crate::texel::Texel;

/// Colours are scaled about a point this far below black, so that black can meet grey.
const FLOOR: [f32; 4] = [64.0, 64.0, 64.0, 0.0];
/// The cut is smoothed over this many texels to each side.
const FEATHER: isize = 2;

/// One period of the picture. It starts just after the cut, so that its own edges were neighbours.
pub fn spliced(ends: &Ends, cut: &Cut, style: Style) -> Canvas {
    let period = ends.period as isize;
    let columns = || cut.columns.iter().map(|&x| x as isize);
    let [first, last] = [columns().min(), columns().max()].map(Option::unwrap_or_default);
    // Places are counted as in the overlap, and run half a period to each side of the cut.
    let leftmost = (first + last - period) / 2;
    let places = (0..period).map(|x| (last + x - leftmost).rem_euclid(period) + leftmost);
    let mut result = Canvas::new([ends.period as u32, ends.height as u32], [0; 4]);
    let rows = result.texels.chunks_mut(ends.period).enumerate();
    if style.keeps_colors {
        for (y, row) in rows {
            for (texel, x) in row.iter_mut().zip(places.clone()) {
                let is_before = x < cut.columns[y] as isize;
                *texel = ends.row(y)[(x + if is_before { period } else { 0 }) as usize];
            }
        }
        return result;
    }

    let is_veil = is_veil(ends.canvas);
    let samples = gains(ends, cut, leftmost, is_veil);
    let field = Field::new([ends.period, ends.height], style.wraps, &samples);
    let places: Vec<_> = places
        .map(|x| {
            let distance = (first - x).max(x - last) as f32 / (first - leftmost) as f32;
            (x, field.neighbours(0, (x - leftmost) as f32), falloff(distance))
        })
        .collect();
    for (y, row) in rows {
        let (gains, source) = (field.row(y as f32), ends.row(y));
        let cuts = [y.saturating_sub(1), y, (y + 1).min(ends.height - 1)].map(|y| cut.columns[y]);
        for (texel, &(x, ([left, right], share), strength)) in row.iter_mut().zip(&places) {
            let gain = lerp(gains[left], gains[right], share);
            let side =
                |x: isize, sign: f32| lit(source[x as usize], gain, sign * strength, is_veil);
            *texel = rounded(if x < 0 {
                side(x + period, 1.0)
            } else if x >= ends.overlap as isize {
                side(x, -1.0)
            } else {
                let past = cuts.map(|at| (x - at as isize + FEATHER).clamp(0, 2 * FEATHER));
                let share = past.iter().sum::<isize>() as f32 / (6 * FEATHER) as f32;
                lerp(side(x + period, 1.0), side(x, -1.0), share)
            });
        }
    }
    result
}

/// Whether its alpha is a density, as of fog, and not the outline of something solid.
fn is_veil(canvas: &Canvas) -> bool {
    let count = |alphas: std::ops::RangeInclusive<u8>| {
        canvas.texels.iter().step_by(7).filter(|texel| alphas.contains(&texel[3])).count()
    };
    count(1..=249) > count(250..=255)
}

/// The gains that make the two sides equal along the cut.
fn gains(ends: &Ends, cut: &Cut, leftmost: isize, is_veil: bool) -> Vec<Sample> {
    let sample = |[x, y]: [usize; 2]| {
        let [before, after] =
            ends.pair(x, y).map(|texel| Color::from_premultiplied(texel).0.map(f32::from));
        let mut value: [f32; 4] = std::array::from_fn(|c| {
            (after[c] - before[c]) / (after[c] + before[c] + 2.0 * FLOOR[c]).max(1.0)
        });
        let [fainter, denser] = [before[3].min(after[3]), before[3].max(after[3])];
        if denser >= 250.0 && !is_veil {
            value[3] = 0.0;
        }
        let [color, alpha] = [fainter, denser].map(|alpha| (alpha / 32.0).min(1.0));
        let at = [(x as isize - leftmost) as f32, y as f32];
        Sample { at, value, weight: [color, color, color, alpha] }
    };
    let samples: Vec<Sample> = cut.texels().map(sample).collect();
    // A short run of large gains is a thing that was cut through, and spreading it would smear.
    let reach = (ends.height / 48).min(64);
    let median = |(index, sample): (usize, &Sample)| {
        let reach = reach.min(index).min(samples.len() - 1 - index);
        let value = std::array::from_fn(|c| {
            let near = samples[index - reach..=index + reach].iter();
            let mut values: Vec<f32> =
                near.filter(|near| near.weight[c] > 0.0).map(|near| near.value[c]).collect();
            let middle = values.len() / 2;
            if middle == 0 {
                return sample.value[c];
            }
            *values.select_nth_unstable_by(middle, f32::total_cmp).1
        });
        Sample { value, ..*sample }
    };
    samples.iter().enumerate().map(median).collect()
}

/// The premultiplied `texel`, with `strength` times the gain.
#[inline]
fn lit(texel: Texel, gain: [f32; 4], strength: f32, is_veil: bool) -> [f32; 4] {
    let color = texel.map(f32::from);
    let (alpha, cover) = (color[3], color[3] / 255.0);
    let scaled: [f32; 4] = std::array::from_fn(|c| {
        (color[c] + (color[c] + FLOOR[c] * cover) * gain[c] * strength).clamp(0.0, alpha)
    });
    if texel[3] == 0 || texel[3] == u8::MAX && !is_veil {
        return [scaled[0], scaled[1], scaled[2], alpha];
    }
    let density = (1.0 + gain[3] * strength).min(255.0 / alpha);
    [scaled[0], scaled[1], scaled[2], alpha].map(|channel| channel * density)
}
