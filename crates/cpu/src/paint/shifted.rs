//! Paints a plain picture that is only shifted, row by row. Its blocks share little from one line to
//! the next, so it gains more from going through memory in order.

use crankie_core::Blend;
use fearless_simd::prelude::*;

use super::blitter::Blitter;
use super::straight_copy;
use super::stripe::{BLOCK_BYTES, Line, Stripe, last_start};
use crate::layout::columns::{Fetch, Shift};
use crate::layout::pattern::Pattern;
use crate::prepare::bitmap::Bitmap;
use crate::simd::blocks::{self, Blocks};
use crate::simd::kernels::{self, Pixels, apart, lanes};
use crate::simd::shade::Shade;

/// How many rows further down a bitmap's bytes are asked for.
const ROWS_AHEAD: usize = 2;

/// Paints what it can of the blitter's blocks, and returns that.
#[inline(always)]
pub fn draw<S: Simd>(
    blitter: &Blitter<'_, S>,
    pattern: &Pattern,
    stripe: &mut Stripe<'_>,
) -> Blocks {
    let Blitter { simd, solid, lines, mixes_rows, columns, tables, .. } = *blitter;
    if columns.fetch != Fetch::Shift
        || columns.mixes && mixes_rows
        || !blitter.covers_rows
        || !Shade::new(simd, &blitter.paint).is_plain()
    {
        return 0;
    }
    let whole = blitter.detailed & !columns.partial & stripe.whole();
    let row = |start: usize| Row::new(simd, &pattern.bitmap, start);
    if mixes_rows {
        paint(
            blitter,
            whole,
            stripe,
            #[inline(always)]
            |line| {
                let [upper, lower] = [row(line.sources[0]), row(line.sources[1])];
                let weight = Pixels::<S>::splat(simd, line.weight);
                #[inline(always)]
                move |shift: Shift, byte: usize| {
                    lower.prefetch(shift, byte);
                    kernels::mix::<S>(upper.load(shift, byte), lower.load(shift, byte), weight)
                }
            },
        );
    } else if columns.mixes {
        paint(
            blitter,
            whole,
            stripe,
            #[inline(always)]
            |line| {
                let row = row(line.sources[0]);
                #[inline(always)]
                move |shift: Shift, byte: usize| {
                    row.prefetch(shift, byte);
                    let weight = Pixels::<S>::splat(simd, shift.weight);
                    kernels::mix::<S>(row.load(shift, byte), row.load(shift, byte + 4), weight)
                }
            },
        );
    } else {
        let copied = straight_copy::copy_runs(pattern, tables, whole & solid, lines, stripe);
        paint(
            blitter,
            whole & !copied,
            stripe,
            #[inline(always)]
            |line| {
                let row = row(line.sources[0]);
                #[inline(always)]
                move |shift: Shift, byte: usize| {
                    row.prefetch(shift, byte);
                    row.load(shift, byte)
                }
            },
        );
    }
    whole
}

/// For a line, `sampler` gives the function that samples the vector from some byte of a block.
#[inline(always)]
fn paint<S: Simd, F: Fn(Shift, usize) -> Pixels<S>>(
    blitter: &Blitter<'_, S>,
    blocks: Blocks,
    stripe: &mut Stripe<'_>,
    sampler: impl Fn(&Line) -> F,
) {
    let (Blitter { simd, solid, .. }, stride) = (*blitter, stripe.stride);
    change(
        blitter,
        blocks & solid,
        stripe,
        &sampler,
        #[inline(always)]
        move |pixels, bytes| {
            kernels::prefetch(simd, bytes.as_ptr().wrapping_add(stride));
            kernels::store::<S>(pixels, bytes);
        },
    );
    change(
        blitter,
        blocks & !solid,
        stripe,
        &sampler,
        #[inline(always)]
        move |pixels, bytes| kernels::blend_into(simd, Blend::Normal, pixels, bytes),
    );
}

#[inline(always)]
fn change<S: Simd, F: Fn(Shift, usize) -> Pixels<S>>(
    blitter: &Blitter<'_, S>,
    blocks: Blocks,
    stripe: &mut Stripe<'_>,
    sampler: &impl Fn(&Line) -> F,
    put: impl Fn(Pixels<S>, &mut [u8]),
) {
    let Blitter { simd, lines, columns, tables, .. } = *blitter;
    if blocks == 0 {
        return;
    }
    apart(
        simd,
        #[inline(always)]
        move || {
            let mut listed = [(0_u32, Shift::default()); Blocks::BITS as usize];
            let mut count = 0;
            blocks::each(
                blocks,
                #[inline(always)]
                |block| {
                    listed[count] =
                        ((block * BLOCK_BYTES) as u32, tables.shifts[columns.entry(block)]);
                    count += 1;
                },
            );
            for line in lines {
                let (sample, bytes) = (sampler(line), &mut stripe.bytes[line.start..]);
                let last = last_start(bytes, BLOCK_BYTES);
                for &(start, shift) in &listed[..count] {
                    assert!(start as usize <= last);
                    let block = &mut bytes[start as usize..][..BLOCK_BYTES];
                    for byte in (0..BLOCK_BYTES).step_by(4 * lanes::<S>()) {
                        put(sample(shift, byte), &mut block[byte..]);
                    }
                }
            }
        },
    );
}

/// One row of a bitmap, from the start of its margin.
#[derive(Clone, Copy)]
struct Row<'a, S> {
    simd: S,
    bytes: &'a [u8],
    last: usize,
    ahead: usize,
}

impl<'a, S: Simd> Row<'a, S> {
    /// A block may be mixed with the cell after it.
    const READ: usize = BLOCK_BYTES + 4;

    #[inline(always)]
    fn new(simd: S, bitmap: &'a Bitmap, start: usize) -> Self {
        let (bytes, ahead) = (&bitmap.bytes()[start..], ROWS_AHEAD * bitmap.row_bytes());
        Self { simd, bytes, last: last_start(bytes, Self::READ), ahead }
    }

    #[inline(always)]
    fn load(self, shift: Shift, byte: usize) -> Pixels<S> {
        let start = 4 * usize::from(shift.offset);
        assert!(start <= self.last);
        kernels::load(self.simd, &self.bytes[start..][..Self::READ][byte..])
    }

    #[inline(always)]
    fn prefetch(self, shift: Shift, byte: usize) {
        if byte == 0 {
            let below = 4 * usize::from(shift.offset) + self.ahead;
            kernels::prefetch(self.simd, self.bytes.as_ptr().wrapping_add(below));
        }
    }
}
