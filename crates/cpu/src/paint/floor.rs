//! Draws one row of a floor: the texture's rows are filtered into one, which is then resampled.

use std::ops::Range;

use crankie_core::backend::Tiling;
use fearless_simd::prelude::*;

use super::sampler::{self, NearTaps, Sampler};
use super::stripe::{Line, Stripe};
use crate::layout::floor::{MAX_WINDOW_STEP, Scanline};
use crate::layout::rotated::TILE_REACH;
use crate::layout::texture_axis::TextureAxis;
use crate::prepare::texture::BORDER;
use crate::simd::blocks::{self, BLOCK, Blocks};
use crate::simd::kernels::{self, Pixels, apart, lanes};
use crate::simd::shade::Shade;
use crate::{FULL, Pixel};

/// Cells kept before a filtered row, and twice after it, so that no block need wrap.
const OVERHANG: usize = 2 * BLOCK;

/// One thread's working memory for floors.
#[derive(Default)]
pub struct FloorPainter {
    /// The row after filtering along y, and after blurring along x too.
    rows: [Vec<Pixel>; 2],
}

impl FloorPainter {
    /// Draws `scanline` into some blocks of one `line`, and replaces what the `solid` ones hold.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        scanline: &Scanline,
        [touched, solid]: [Blocks; 2],
        line: Line,
        stripe: &mut Stripe<'_>,
    ) {
        apart(
            simd,
            #[inline(always)]
            || {
                if touched != 0 {
                    let row = self.filter(simd, scanline);
                    resample(simd, row, scanline, [touched, solid], line, stripe);
                }
            },
        );
    }

    #[inline(always)]
    fn filter<S: Simd>(&mut self, simd: S, scanline: &Scanline) -> &[Pixel] {
        let Scanline { texture, axes: [across, _], blur, .. } = scanline;
        let width = texture.size[0] as usize;
        for row in &mut self.rows {
            row.resize(row.len().max(width + 4 * OVERHANG), [0; 4]);
        }
        let ([mixed, blurred], cells) = (&mut self.rows, cells_in_view(across, &scanline.columns));
        let (terms, count) = row_terms(simd, scanline);
        for cell in cells.clone().step_by(lanes::<S>()) {
            let [mut low, mut high] = [Pixels::<S>::splat(simd, 0); 2];
            for &(start, weight) in &terms[..count] {
                let pixels = kernels::load(simd, texture.pixels[start + cell..].as_flattened());
                let parts = kernels::part::<S>(pixels);
                (low, high) = (low + parts[0] * weight, high + parts[1] * weight);
            }
            let pixels = kernels::rejoin::<S>(low, high);
            kernels::store::<S>(pixels, mixed[OVERHANG + cell..].as_flattened_mut());
        }
        let wraps = matches!(across.tiling, Tiling::Repeat { mirror: false, .. });
        let side = (blur[0] * f32::from(FULL) + 0.5) as u16;
        if side == 0 {
            extend(mixed, width, wraps, OVERHANG);
            return mixed;
        }
        extend(mixed, width, wraps && across.is_seamless(), 1);
        for cell in cells.step_by(lanes::<S>()) {
            let bytes = mixed[OVERHANG + cell - 1..][..lanes::<S>() + 2].as_flattened();
            let before = kernels::part::<S>(kernels::load(simd, bytes));
            let own = kernels::part::<S>(kernels::load(simd, &bytes[4..]));
            let after = kernels::part::<S>(kernels::load(simd, &bytes[8..]));
            let pixels = kernels::rejoin::<S>(
                (before[0] + after[0]) * side + own[0] * (FULL - 2 * side),
                (before[1] + after[1]) * side + own[1] * (FULL - 2 * side),
            );
            kernels::store::<S>(pixels, blurred[OVERHANG + cell..].as_flattened_mut());
        }
        extend(blurred, width, wraps, OVERHANG);
        blurred
    }
}

/// The rows that a scanline mixes: where each starts in the texture, and its weight.
#[inline(always)]
fn row_terms<S: Simd>(simd: S, scanline: &Scanline) -> ([(usize, u16); 6], usize) {
    let Scanline { texture, axes: [_, down], blur: [_, side], .. } = scanline;
    let (anchor, offsets) =
        (down.anchor(scanline.y(), f64::INFINITY), kernels::lane_numbers(simd) - 1.0);
    let taps = Sampler::new(down, BORDER[0], FULL).taps::<S>(anchor, offsets);
    let (mut terms, mut count, mut sum, mut given) = ([(0, 0); 6], 0, 0.5, 0);
    for (lane, share) in [*side, 1.0 - 2.0 * side, *side].into_iter().enumerate() {
        for next in 0..2 {
            // Rounding the sum so far keeps the whole exact.
            sum += share * f32::from(taps.weights[next][2 * lane]);
            let weight = sum as u16 - std::mem::replace(&mut given, sum as u16);
            let start = (taps.cells[lane] as usize + next) * texture.stride() + BORDER[0];
            if let Some(term) = terms[..count].iter_mut().find(|term| term.0 == start) {
                term.1 += weight;
            } else if weight > 0 {
                terms[count] = (start, weight);
                count += 1;
            }
        }
    }
    (terms, count)
}

/// The cells of a row that `columns` read.
#[inline(always)]
fn cells_in_view(across: &TextureAxis, columns: &Range<u32>) -> Range<usize> {
    let [first, last] = [columns.start, columns.end].map(|x| across.locate(x.into()));
    let [from, to] = [first, last].map(|location| across.source(location));
    let (start, end) = (from.min(to) - 3.0, from.max(to) + 3.0);
    let in_one_copy = last.position - first.position > columns.len() as f64 * across.step - 0.5;
    if matches!(across.tiling, Tiling::Once { .. })
        || in_one_copy && start >= 0.0 && end <= across.cells
    {
        start as usize..end.min(across.cells) as usize
    } else {
        0..across.cells as usize
    }
}

/// Fills `count` cells to each side of a row of `width` cells, with its other end if it `wraps`.
#[inline(always)]
fn extend(row: &mut [Pixel], width: usize, wraps: bool, count: usize) {
    let distance = if wraps { width } else { 1 };
    for index in 0..count {
        let (before, after) = (OVERHANG - 1 - index, OVERHANG + width + index);
        (row[before], row[after]) = (row[before + distance], row[after - distance]);
    }
}

#[inline(always)]
fn resample<S: Simd>(
    simd: S,
    row: &[Pixel],
    Scanline { axes: [across, _], columns, paint, .. }: &Scanline,
    [touched, solid]: [Blocks; 2],
    line: Line,
    stripe: &mut Stripe<'_>,
) {
    let (left, shade) = (stripe.left, Shade::new(simd, paint));
    let (sampler, step) = (Sampler::new(across, OVERHANG, FULL), across.step as f32);
    let (is_slow, is_alone) =
        (across.step <= MAX_WINDOW_STEP, matches!(across.tiling, Tiling::Once { .. }));
    // The overhang of a row that simply wraps is as good as its inside.
    let overhangs = is_slow && across.is_seamless() && !across.mirrors();
    let radius = if overhangs { -1.0 } else { across.radius(TILE_REACH[0]) };
    let whole = blocks::within(columns, &(left..u32::MAX));
    stripe.change::<S, _>(
        touched,
        &[line],
        #[inline(always)]
        |block, pixel| {
            #[inline(always)]
            move |_: &Line, bytes: &mut [u8]| {
                let x = left + (block * BLOCK) as u32;
                let anchor = across.anchor(f64::from(x) + 0.5 + TILE_REACH[0], radius);
                let right = kernels::lane_numbers(simd) + (pixel as f32 - TILE_REACH[0] as f32);
                let taps = sampler.taps::<S>(anchor, right * step);
                let mut pixels = match is_slow && (anchor.is_inside || is_alone) {
                    true => NearTaps::new(taps).sample(row),
                    false => sampler::sample_row(row, &taps),
                };
                if whole >> block & 1 == 0 {
                    let shown = kernels::in_columns(simd, x as i32 + pixel as i32, columns);
                    pixels = kernels::keep::<S>(pixels, shown);
                }
                shade.put(pixels, solid >> block & 1 != 0, bytes);
            }
        },
    );
}
