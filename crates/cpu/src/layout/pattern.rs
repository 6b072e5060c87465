//! An upright picture at one scale: a bitmap, and how it lies on the panel.

use std::ops::Range;
use std::sync::Arc;

use crankie_core::backend::{Axis, TiledImage};
use fearless_simd::Simd;

use super::columns::{Columns, Tables};
use crate::prepare::bitmap::Bitmap;
use crate::prepare::cells::{Cells, Wrap};
use crate::prepare::sampling::Sampling;
use crate::simd::blocks::BLOCK;
use crate::simd::kernels::lanes;

pub struct Pattern {
    pub bitmap: Arc<Bitmap>,
    pub columns: Columns,
    pub down: Sampling,
    /// The rows that it covers from top to bottom.
    pub covered_rows: Range<u32>,
}

impl Pattern {
    /// The pattern of `image` within some columns and rows of `panel`, and the rows
    /// in which it shows.
    #[inline(always)]
    pub fn new<S: Simd>(
        _: S,
        bitmap: Arc<Bitmap>,
        image: &TiledImage<'_>,
        [pixels, mut rows]: [Range<u32>; 2],
        panel: &Range<u32>,
        tables: &mut Tables,
    ) -> Option<(Self, Range<u32>)> {
        let across = Sampling::new(&image.axes[0], &bitmap.cells[0], image.filter);
        let down = Sampling::new(&image.axes[1], &bitmap.cells[1], image.filter);
        if down.wrap == Wrap::Clamped {
            rows = touched_rows(&bitmap, &down, rows);
        }
        if rows.is_empty() {
            return None;
        }
        let pixels = uncut(pixels, &image.axes[0], &bitmap.cells[0], panel);
        let columns = Columns::new(&across, pixels, panel, lanes::<S>(), tables);
        let inner = rows.start + 1..rows.end - 1;
        let covered = !inner.is_empty() && down.covers(inner.start, inner.end - 1);
        let covered_rows = if covered { inner } else { 0..0 };
        Some((Self { bitmap, columns, down, covered_rows }, rows))
    }

    /// Whether most of its rows are like the one above.
    pub fn has_tall_texels(&self) -> bool {
        self.down.step <= 0.5 && self.down.is_crisp()
    }

    /// Whether it repeats so often down an output of `height` that most rows are like earlier ones.
    pub fn is_small_tile(&self, height: u32) -> bool {
        self.down.wrap == Wrap::Wrapped && 4.0 * self.down.cycle * self.down.cell < height.into()
    }
}

/// Leaves out the rows that show only the clear top or bottom of a picture.
fn touched_rows(bitmap: &Bitmap, down: &Sampling, rows: Range<u32>) -> Range<u32> {
    let Range { start, end } = bitmap.touched_rows;
    let first = if start < 0 { 0 } else { down.pixel(start as f64 - 1.0).floor() as u32 };
    let last =
        if end as f64 > down.cycle { u32::MAX } else { (down.pixel(end as f64) + 1.0) as u32 };
    rows.start.max(first)..rows.end.min(last)
}

/// Widens `pixels` to whole blocks on each side where only a clear margin lies beyond them.
#[inline(always)]
fn uncut(mut pixels: Range<u32>, axis: &Axis, cells: &Cells, panel: &Range<u32>) -> Range<u32> {
    if cells.clear_margins && f64::from(pixels.start) <= axis.start {
        pixels.start -= pixels.start % BLOCK as u32;
    }
    if cells.clear_margins && f64::from(pixels.end) >= axis.start + axis.length() {
        pixels.end = pixels.end.next_multiple_of(BLOCK as u32).min(panel.end);
    }
    pixels
}
