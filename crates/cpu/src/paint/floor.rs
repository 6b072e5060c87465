//! Draws one row of a floor: the texture's rows are filtered into one, which is then resampled.

use std::ops::Range;

use crankie_core::backend::Tiling;
use fearless_simd::prelude::*;

use super::row_sampler::{self, FRACTION_BITS, RowSampler};
use super::sampler::{NearTaps, Sampler};
use super::stripe::{Line, Stripe};
use crate::layout::floor::{MAX_WINDOW_STEP, Scanline};
use crate::layout::rotated::TILE_REACH;
use crate::layout::texture_axis::{Location, TextureAxis};
use crate::prepare::texture::BORDER;
use crate::simd::blocks::{self, BLOCK, Blocks};
use crate::simd::kernels::{self, Pixels, apart, lanes};
use crate::simd::shade::Shade;
use crate::{FULL, Pixel};

/// Cells kept before a filtered row and after it, so that no block need wrap.
const OVERHANG: [usize; 2] = [BLOCK, 2 * BLOCK + 1];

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
                    let row = Row::new(self.filter(simd, scanline), scanline);
                    let panel = stripe.left..u32::MAX;
                    let even = touched
                        & stripe.whole()
                        & blocks::within(&scanline.inner, &panel)
                        & row.even_blocks(&panel);
                    for (blocks, replaces) in [(even & solid, true), (even & !solid, false)] {
                        for blocks in blocks::runs(blocks) {
                            let left = stripe.left + (blocks.start * BLOCK) as u32;
                            row.draw_evenly(simd, left, replaces, stripe.run(&blocks, &line));
                        }
                    }
                    row.draw_anyhow(simd, [touched & !even, solid], stripe);
                }
            },
        );
    }

    #[inline(always)]
    fn filter<S: Simd>(&mut self, simd: S, scanline: &Scanline) -> &mut [Pixel] {
        let Scanline { texture, axes: [across, _], blur, .. } = scanline;
        let width = texture.size[0] as usize;
        for row in &mut self.rows {
            row.resize(row.len().max(2 * (width + OVERHANG[0] + OVERHANG[1])), [0; 4]);
        }
        let ([mixed, blurred], cells) = (&mut self.rows, cells_in_view(across, &scanline.columns));
        let (terms, count) = row_terms(simd, scanline);
        // With one more cell to each side, which may be in the border.
        let length = (cells.len() + 2).next_multiple_of(lanes::<S>());
        let target = &mut mixed[OVERHANG[0] - 1 + cells.start..][..length];
        let source = &texture.pixels[cells.start..];
        match count {
            ..=2 => mix_rows::<S, 2>(simd, source, &terms, target),
            3..=4 => mix_rows::<S, 4>(simd, source, &terms, target),
            _ => mix_rows::<S, 6>(simd, source, &terms, target),
        }

        let side = (blur[0] * f32::from(FULL) + 0.5) as u16;
        if side == 0 {
            return mixed;
        }
        if across.gap > 0.0 {
            extend(mixed, width, false, 1);
        }
        for cell in cells.step_by(lanes::<S>()) {
            let bytes = mixed[OVERHANG[0] + cell - 1..][..lanes::<S>() + 2].as_flattened();
            let before = kernels::part::<S>(kernels::load(simd, bytes));
            let own = kernels::part::<S>(kernels::load(simd, &bytes[4..]));
            let after = kernels::part::<S>(kernels::load(simd, &bytes[8..]));
            let pixels = kernels::rejoin::<S>(
                (before[0] + after[0]) * side + own[0] * (FULL - 2 * side),
                (before[1] + after[1]) * side + own[1] * (FULL - 2 * side),
            );
            kernels::store::<S>(pixels, blurred[OVERHANG[0] + cell..].as_flattened_mut());
        }
        for border in [OVERHANG[0] - 1, OVERHANG[0] + width] {
            blurred[border] = mixed[border];
        }
        blurred
    }
}

/// Fills `target` with the sum of the first `N` `terms`: rows of `source`, each times its weight.
#[inline(always)]
fn mix_rows<S: Simd, const N: usize>(
    simd: S,
    source: &[Pixel],
    terms: &[(usize, u16); 6],
    target: &mut [Pixel],
) {
    let mut rows = [(&source[..0], Pixels::<S>::splat(simd, 0)); N];
    for (row, &(start, weight)) in rows.iter_mut().zip(terms) {
        *row = (&source[start..][..target.len()], Pixels::<S>::splat(simd, weight));
    }
    for (index, cells) in target.chunks_exact_mut(lanes::<S>()).enumerate() {
        let [mut low, mut high] = [Pixels::<S>::splat(simd, 0); 2];
        for (row, weight) in rows {
            let pixels =
                kernels::load(simd, row[index * lanes::<S>()..][..lanes::<S>()].as_flattened());
            let parts = kernels::part::<S>(pixels);
            (low, high) = (low + parts[0] * weight, high + parts[1] * weight);
        }
        kernels::store::<S>(kernels::rejoin::<S>(low, high), cells.as_flattened_mut());
    }
}

/// The rows that a scanline mixes: where each starts in the texture, and its weight.
#[inline(always)]
fn row_terms<S: Simd>(simd: S, scanline: &Scanline) -> ([(usize, u16); 6], usize) {
    let Scanline { texture, axes: [_, down], blur: [_, side], .. } = scanline;
    let (anchor, offsets) = (down.locate(scanline.y()).anchor(), kernels::lane_numbers(simd) - 1.0);
    let taps = Sampler::new(down, BORDER[0]).taps::<S>(anchor, offsets);
    let (cells, weights) = (taps.cells(), taps.weights(FULL));
    let (mut terms, mut count, mut sum, mut given) = ([(0, 0); 6], 0, 0.5, 0);
    for (lane, share) in [*side, 1.0 - 2.0 * side, *side].into_iter().enumerate() {
        for (next, weights) in weights.iter().enumerate() {
            // Rounding the sum so far keeps the whole exact.
            sum += share * f32::from(weights[2 * lane]);
            let weight = sum as u16 - std::mem::replace(&mut given, sum as u16);
            let start = (cells[lane] as usize + next) * texture.stride();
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

/// Fills one cell before a row of `width` cells and `count` after it, from its other end if it `wraps`.
#[inline(always)]
fn extend(row: &mut [Pixel], width: usize, wraps: bool, count: usize) {
    let (distance, end) = (if wraps { width } else { 1 }, OVERHANG[0] + width);
    row[OVERHANG[0] - 1] = row[OVERHANG[0] - 1 + distance];
    for cell in end..end + count {
        row[cell] = row[cell - distance];
    }
}

/// A filtered row, in the order in which its scanline's first copy shows it.
struct Row<'a> {
    scanline: &'a Scanline,
    /// With the overhang.
    cells: &'a [Pixel],
    /// Where the first column's centre lies in it, and after how many cells it is the same again.
    start: Location,
    cycle: usize,
}

impl<'a> Row<'a> {
    #[inline(always)]
    fn new(cells: &'a mut [Pixel], scanline: &'a Scanline) -> Self {
        let (across, width) = (&scanline.axes[0], scanline.texture.size[0] as usize);
        let start = across.locate(f64::from(scanline.columns.start) + 0.5);
        if start.flipped {
            cells[OVERHANG[0] - 1..][..width + 2].reverse();
        }
        let (copy, next) = cells[OVERHANG[0]..].split_at_mut(width);
        if across.mirrors() {
            next[..width].copy_from_slice(copy);
            next[..width].reverse();
        }
        let cycle = width << u8::from(across.mirrors());
        if let Tiling::Repeat { .. } = across.tiling {
            extend(cells, cycle, true, OVERHANG[1]);
        }
        Self { scanline, cells, start, cycle }
    }

    /// The blocks whose pixels step through it evenly, with no end to clamp at.
    #[inline(always)]
    fn even_blocks(&self, panel: &Range<u32>) -> Blocks {
        let Scanline { axes: [across, _], columns, .. } = self.scanline;
        if across.is_seamless() {
            return Blocks::MAX;
        }
        let column = |position: f64| {
            (f64::from(columns.start) + (position - self.start.position) / across.step) as u32
        };
        blocks::within(&(column(0.0).saturating_add(1)..column(across.cells)), panel)
    }

    /// Draws whole blocks into `bytes`, from column `left` on.
    #[inline(always)]
    fn draw_evenly<S: Simd>(&self, simd: S, left: u32, replaces: bool, bytes: &mut [u8]) {
        /// Positions that add up along the row have this many more binary digits.
        const FINER: u32 = 16;
        let Scanline { axes: [across, _], columns, paint, .. } = self.scanline;
        // Only a row of one cell has a longer step.
        let step = if across.step <= MAX_WINDOW_STEP { across.step } else { 0.0 };
        let (sampler, shade) = (RowSampler::new(simd, across, step), Shade::new(simd, paint));
        let fine = |cells: f64| row_sampler::fixed(cells * f64::from(1 << FINER));
        let period = (self.cycle as i64) << (FRACTION_BITS + FINER);
        let mut position = (fine(self.start.position)
            + i64::from(left - columns.start) * fine(step))
        .rem_euclid(period);
        let stride = fine(step) * BLOCK as i64 % period;
        for block in bytes.chunks_exact_mut(4 * BLOCK) {
            let in_row = (position >> FINER) + ((OVERHANG[0] as i64) << FRACTION_BITS);
            for (index, bytes) in block.chunks_exact_mut(4 * lanes::<S>()).enumerate() {
                shade.put(
                    sampler.sample(self.cells, in_row, index * lanes::<S>()),
                    replaces,
                    bytes,
                );
            }
            position += stride - if position + stride >= period { period } else { 0 };
        }
    }

    /// Draws blocks that may hold an edge or a gap.
    #[inline(always)]
    fn draw_anyhow<S: Simd>(
        &self,
        simd: S,
        [touched, solid]: [Blocks; 2],
        stripe: &mut Stripe<'_>,
    ) {
        let Scanline { axes: [across, _], columns, paint, row, .. } = self.scanline;
        let (sampler, shade) = (Sampler::new(across, OVERHANG[0]), Shade::new(simd, paint));
        let radius = across.radius(TILE_REACH[0]);
        blocks::each(
            touched,
            #[inline(always)]
            |block| {
                let left = stripe.left + (block * BLOCK) as u32;
                let mut anchor = across.anchor(f64::from(left) + 0.5 + TILE_REACH[0], radius);
                anchor.flipped ^= self.start.flipped;
                let is_near = across.step <= MAX_WINDOW_STEP
                    && (anchor.is_inside || matches!(across.tiling, Tiling::Once { .. }));
                let mut rows = stripe.block(block);
                for pixel in (0..BLOCK).step_by(lanes::<S>()) {
                    let right = kernels::lane_numbers(simd) + (pixel as f32 - TILE_REACH[0] as f32);
                    let taps = sampler.taps::<S>(anchor, right * across.step as f32);
                    let pixels = match is_near {
                        true => NearTaps::of(&taps, FULL).sample(self.cells),
                        false => taps.sample(self.cells),
                    };
                    let shown = kernels::in_columns(simd, left as i32 + pixel as i32, columns);
                    shade.put(
                        kernels::keep::<S>(pixels, shown),
                        solid >> block & 1 != 0,
                        rows.vector::<S>(*row, pixel),
                    );
                }
            },
        );
    }
}
