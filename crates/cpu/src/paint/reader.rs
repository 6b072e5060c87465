//! Reads a few cells from one row of a bitmap after another, with one bounds check for each.

use fearless_simd::Simd;

use super::stripe::last_start;
use crate::prepare::bitmap::Bitmap;
use crate::simd::blocks::{BLOCK, Blocks, STRIPE};
use crate::simd::kernels;

/// With this many blocks to read in a stripe, most of them stand side by side.
const MANY_BLOCKS: u32 = 32;

/// A bitmap as one span reads it.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    bytes: &'a [u8],
    /// From the bytes being read to those that will be wanted soon.
    ahead: usize,
}

impl<'a> Reader<'a> {
    /// After a few scattered `blocks` come those below them, in the next stripe.
    #[inline(always)]
    pub fn new(bitmap: &'a Bitmap, blocks: Blocks) -> Self {
        let sideways = blocks.count_ones() >= MANY_BLOCKS;
        let ahead = if sideways { 3 * 4 * BLOCK } else { STRIPE * bitmap.row_bytes() };
        Self { bytes: bitmap.bytes(), ahead }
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
        assert!(row <= self.last);
        &bytes[row..][..self.length]
    }
}
