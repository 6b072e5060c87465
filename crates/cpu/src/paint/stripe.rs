//! The few rows of a target that are drawn together, and the loop over their pixels.
//!
//! It goes block by block and, within a block, down the rows, so that whatever depends on the
//! column is looked up once.

use std::ops::Range;

use fearless_simd::Simd;

use crate::simd::blocks::{self, BLOCK, Blocks, STRIPE};
use crate::simd::kernels::{self, lanes};

pub const BLOCK_BYTES: usize = 4 * BLOCK;
/// How far to the right the bytes of a row are asked for. Stores that miss would hold up all else.
const AHEAD: usize = 4 * BLOCK_BYTES;

/// The rows of a panel that are being drawn.
pub struct Stripe<'a> {
    /// From the panel's first pixel in the first row.
    pub bytes: &'a mut [u8],
    pub stride: usize,
    /// The column and row of that pixel.
    pub left: u32,
    pub top: u32,
    /// The panel's whole blocks. If it ends within one more, that is drawn into `tails`.
    pub whole_blocks: usize,
    pub tails: &'a mut [[u8; BLOCK_BYTES]; STRIPE],
}

/// One row's part in a span.
#[derive(Clone, Copy, Default)]
pub struct Line {
    /// Which line of the stripe it is, and where that starts in the stripe's bytes.
    pub row: usize,
    pub start: usize,
    /// Where its two rows start in the bitmap's bytes. For a gradient, the first is its colour.
    pub sources: [usize; 2],
    pub shared: Shared,
    pub weight: u16,
    pub gain: u16,
}

/// Which of a line's two bitmap rows the line before it has sampled already.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shared {
    #[default]
    Neither,
    /// Its upper row is that one's lower.
    Upper,
    Both,
}

/// One block of each row of a stripe.
pub struct BlockRows<'a> {
    bytes: &'a mut [u8],
    stride: usize,
    top: u32,
}

impl BlockRows<'_> {
    /// The vector from `pixel` of the block, in the output's `row`.
    #[inline(always)]
    pub fn vector<S: Simd>(&mut self, row: u32, pixel: usize) -> &mut [u8] {
        &mut self.bytes[(row - self.top) as usize * self.stride + 4 * pixel..][..4 * lanes::<S>()]
    }
}

impl Stripe<'_> {
    #[inline(always)]
    pub fn block(&mut self, block: usize) -> BlockRows<'_> {
        let (bytes, stride) = match block < self.whole_blocks {
            true => (&mut self.bytes[block * BLOCK_BYTES..], self.stride),
            false => (self.tails.as_flattened_mut(), BLOCK_BYTES),
        };
        BlockRows { bytes, stride, top: self.top }
    }

    /// The set of its whole blocks.
    #[inline(always)]
    pub fn whole(&self) -> Blocks {
        blocks::between(0, self.whole_blocks as i64)
    }

    /// The bytes of some whole `blocks` of `line`.
    #[inline(always)]
    pub fn run(&mut self, blocks: &Range<usize>, line: &Line) -> &mut [u8] {
        &mut self.bytes[line.start + BLOCK_BYTES * blocks.start..][..BLOCK_BYTES * blocks.len()]
    }

    /// Changes each vector of pixels in `blocks` of `lines` in the same way.
    #[inline(always)]
    pub fn change_alike<S: Simd>(
        &mut self,
        simd: S,
        blocks: Blocks,
        lines: &[Line],
        change: impl Fn(&mut [u8]) + Copy,
    ) {
        self.change(
            simd,
            blocks,
            lines,
            #[inline(always)]
            |_, _| {
                #[inline(always)]
                move |_: &Line, bytes: &mut [u8]| change(bytes)
            },
        );
    }

    /// Changes each vector of pixels in `blocks` of `lines`. For a block and a vector's first pixel
    /// in it, `column` gives the function that changes that vector in each line in turn.
    #[inline(always)]
    pub fn change<S: Simd, F: FnMut(&Line, &mut [u8])>(
        &mut self,
        simd: S,
        blocks: Blocks,
        lines: &[Line],
        column: impl Fn(usize, usize) -> F,
    ) {
        blocks::each(
            blocks,
            #[inline(always)]
            |block| {
                let whole = block < self.whole_blocks;
                for vector in 0..BLOCK / lanes::<S>() {
                    let (pixel, length) = (vector * lanes::<S>(), 4 * lanes::<S>());
                    let bytes = match whole {
                        true => &mut self.bytes[block * BLOCK_BYTES + 4 * pixel..],
                        false => &mut self.tails.as_flattened_mut()[4 * pixel..],
                    };
                    let (mut change, last) = (column(block, pixel), last_start(bytes, length));
                    for line in lines {
                        let start = if whole { line.start } else { line.row * BLOCK_BYTES };
                        assert!(start <= last);
                        kernels::prefetch(simd, bytes.as_ptr().wrapping_add(start + AHEAD));
                        change(line, &mut bytes[start..][..length]);
                    }
                }
            },
        );
    }
}

/// The last place where `length` bytes fit. Asserting against it makes one check out of three.
#[inline(always)]
pub fn last_start(bytes: &[u8], length: usize) -> usize {
    bytes.len().checked_sub(length).expect("room for a vector")
}
