//! The rows that sprites are drawn into, with vectors that start at any pixel.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::simd::kernels::{self, Pixels, lanes};
use crate::simd::shade::Shade;

pub struct Canvas<'a> {
    /// From the output's first column in the first row.
    pub bytes: &'a mut [u8],
    pub stride: usize,
    /// The columns of the whole output. A vector fits into them.
    pub width: u32,
    pub rows: Range<u32>,
    /// The columns that may be changed.
    pub columns: Range<u32>,
}

impl Canvas<'_> {
    /// Where a pixel starts in the bytes.
    #[inline(always)]
    pub fn offset(&self, x: u32, y: u32) -> usize {
        (y - self.rows.start) as usize * self.stride + 4 * x as usize
    }

    /// Whether `count` pixels from column `x` may all be changed.
    #[inline(always)]
    pub fn holds(&self, x: i32, count: usize) -> bool {
        x >= self.columns.start as i32 && x + count as i32 <= self.columns.end as i32
    }

    /// Paints those of `pixels` that fall into the columns, with the first at column `x` of row `y`.
    #[inline(always)]
    pub fn put<S: Simd>(&mut self, mut x: i32, y: u32, mut pixels: Pixels<S>, shade: &Shade<S>) {
        if !self.holds(x, lanes::<S>()) {
            // The vector moves into the row, and its pixels move back by as much.
            let simd = pixels.token();
            let within = x.min((self.width as usize - lanes::<S>()) as i32).max(0);
            let back = S::u8s::from_fn(simd, |byte| byte as u8) + (4 * (within - x)) as u8;
            let shown = kernels::keep::<S>(pixels, kernels::in_columns(simd, x, &self.columns));
            (x, pixels) = (within, shown.swizzle_dyn_precise(back));
        }
        let start = self.offset(x as u32, y);
        shade.put(pixels, false, &mut self.bytes[start..][..4 * lanes::<S>()]);
    }
}
