//! Paints the blocks in which each row has one colour, as much of drawn art has.

use crankie_core::Blend;
use crankie_core::backend::Paint;
use fearless_simd::prelude::*;

use super::stripe::{Line, Stripe};
use crate::cull::coverage::Coverage;
use crate::simd::blocks::{self, STRIPE};
use crate::simd::kernels::{self, Pixels, lanes};
use crate::simd::shade::Shade;
use crate::{FULL, Pixel};

/// With fewer blocks, a loop along the row costs more than it saves.
const MIN_LONG_RUN: u32 = 16;

/// Paints the flat blocks, with one sample for each line of each run. For a run's first block,
/// `column` gives the function that reads its colour in one row of the bitmap.
#[inline(always)]
pub fn fill<S: Simd, F: Fn(usize) -> Pixel>(
    simd: S,
    coverage: Coverage,
    lines: &[Line],
    paint: Paint,
    stripe: &mut Stripe<'_>,
    column: impl Fn(usize) -> F,
) {
    let shade = Shade::new(simd, &paint);
    let (mut flat, mut colors) = (coverage.flat, [[kernels::splat(simd, [0; 4]); 2]; STRIPE]);
    while flat != 0 {
        let run = blocks::take_run(&mut flat);
        let read = column(run.trailing_zeros() as usize);
        for line in lines {
            let mut color = kernels::splat(simd, read(line.sources[0]));
            if line.weight != 0 {
                let lower = kernels::splat(simd, read(line.sources[1]));
                color = kernels::mix::<S>(color, lower, Pixels::<S>::splat(simd, line.weight));
            }
            color = shade.apply(color);
            if line.gain < FULL {
                color = kernels::scale::<S>(color, [Pixels::<S>::splat(simd, line.gain); 2]);
            }
            colors[line.row % STRIPE] = [color, kernels::kept::<S>(color)];
        }
        let (colors, solid) = (&colors, run & coverage.solid);
        // Long runs go row by row, which keeps the colour in a register.
        let mut long = 0;
        if run.count_ones() >= MIN_LONG_RUN
            && (solid == run || solid == 0 && paint.blend == Blend::Normal)
        {
            long = run & stripe.whole();
            let first = long.trailing_zeros() as usize;
            let blocks = first..first + long.count_ones() as usize;
            for line in lines {
                fill_run(simd, colors[line.row % STRIPE], solid != 0, stripe.run(&blocks, line));
            }
        }
        stripe.change::<S, _>(
            solid & !long,
            lines,
            #[inline(always)]
            |_, _| {
                #[inline(always)]
                move |line: &Line, bytes: &mut [u8]| {
                    kernels::store::<S>(colors[line.row % STRIPE][0], bytes)
                }
            },
        );
        stripe.change::<S, _>(
            run & !solid & !long,
            lines,
            #[inline(always)]
            |_, _| {
                #[inline(always)]
                move |line: &Line, bytes: &mut [u8]| match (paint.blend, colors[line.row % STRIPE])
                {
                    (Blend::Normal, [color, kept]) => kernels::store::<S>(
                        kernels::over::<S>(color, kept, kernels::load(simd, bytes)),
                        bytes,
                    ),
                    (mode, [color, _]) => kernels::blend_into(simd, mode, color, bytes),
                }
            },
        );
    }
}

/// Gives all pixels of `bytes` one colour.
#[inline(always)]
pub fn fill_row<S: Simd>(simd: S, color: Pixel, bytes: &mut [u8]) {
    let (blocks, tail) = bytes.split_at_mut(bytes.len() - bytes.len() % (4 * lanes::<S>()));
    fill_run(simd, [kernels::splat(simd, color); 2], true, blocks);
    tail.as_chunks_mut().0.fill(color);
}

#[inline(always)]
fn fill_run<S: Simd>(simd: S, [color, kept]: [Pixels<S>; 2], replaces: bool, bytes: &mut [u8]) {
    for bytes in bytes.chunks_exact_mut(4 * lanes::<S>()) {
        let pixels = if replaces {
            color
        } else {
            kernels::over::<S>(color, kept, kernels::load(simd, bytes))
        };
        kernels::store::<S>(pixels, bytes);
    }
}
