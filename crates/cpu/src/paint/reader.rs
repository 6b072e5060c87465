//! Reads a few cells from one row of a bitmap after another, with one bounds check for each.

use fearless_simd::Simd;

use super::stripe::last_start;
use crate::layout::pattern::Pattern;
use crate::simd::blocks::{BLOCK, STRIPE};
use crate::simd::kernels;

/// A stripe is too large for the nearest cache, so its bytes are asked for again, this far before use.
const BESIDE: usize = 2 * 4 * BLOCK;

/// A bitmap as one span reads it.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    bytes: &'a [u8],
    /// From the bytes being read to those below them, which the next stripe will want.
    ahead: usize,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn new(Pattern { bitmap, down, .. }: &'a Pattern) -> Self {
        let rows = (STRIPE as f64 * down.step).clamp(STRIPE as f64, 1024.0) as usize;
        Self { bytes: bitmap.bytes(), ahead: rows * bitmap.row_bytes() }
    }

    /// The same `cells` of any row, at `offset` from the start of its margin.
    #[inline(always)]
    pub fn column(self, offset: usize, cells: usize) -> Column<'a> {
        let bytes = &self.bytes[4 * offset..];
        Column {
            from: Self { bytes, ..self },
            length: 4 * cells,
            last: last_start(bytes, 4 * cells),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Column<'a> {
    from: Reader<'a>,
    length: usize,
    last: usize,
}

impl<'a> Column<'a> {
    /// Its bytes in the row that starts at byte `row`.
    #[inline(always)]
    pub fn in_row<S: Simd>(self, simd: S, row: usize) -> &'a [u8] {
        let Reader { bytes, ahead } = self.from;
        kernels::prefetch(simd, bytes.as_ptr().wrapping_add(row + ahead));
        kernels::prefetch(simd, bytes.as_ptr().wrapping_add(row + BESIDE));
        assert!(row <= self.last);
        &bytes[row..][..self.length]
    }
}
