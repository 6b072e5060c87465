//! Paints the blocks in which each row has one colour, as much of drawn art has.

use crankie_core::Blend;
use fearless_simd::prelude::*;

use super::reader::Reader;
use super::stripe::{Line, Stripe};
use crate::cull::coverage::Coverage;
use crate::layout::batch::{Item, Shader, plain_paint};
use crate::layout::columns::Tables;
use crate::simd::blocks::{self, STRIPE};
use crate::simd::kernels::{self, Pixels, lanes};
use crate::simd::shade::Shade;
use crate::{FULL, Pixel};

/// With fewer blocks, a loop along the row costs more than it saves.
const MIN_LONG_RUN: u32 = 16;

/// Paints the flat blocks of a picture or a gradient, with one sample for each line of each run.
#[inline(always)]
pub fn fill<S: Simd>(
    simd: S,
    item: &Item,
    tables: &Tables,
    coverage: Coverage,
    lines: &[Line],
    stripe: &mut Stripe<'_>,
) {
    let (pattern, paint) = match &item.shader {
        Shader::Picture(pattern) => (Some(pattern), item.paint),
        _ => (None, plain_paint(item.paint.blend)),
    };
    let shade = Shade::new(simd, &paint);
    let (mut flat, mut colors) = (coverage.flat, [[kernels::splat(simd, [0; 4]); 2]; STRIPE]);
    while flat != 0 {
        let run = blocks::take_run(&mut flat);
        let column = pattern.map(|pattern| {
            Reader::new(pattern)
                .column(pattern.columns.first_offset(run.trailing_zeros() as usize, tables), 1)
        });
        let read = |source: usize| match column {
            Some(column) => column.in_row(simd, source).as_chunks().0[0],
            None => (source as u32).to_ne_bytes(),
        };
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
        stripe.change(
            simd,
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
        stripe.change(
            simd,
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
