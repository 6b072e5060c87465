//! Samples the blocks of an upright picture that are neither flat nor simply copied.

use crankie_core::Blend;
use crankie_core::backend::Paint;
use fearless_simd::prelude::*;

use super::reader::Reader;
use super::stripe::{Line, Shared, Stripe};
use crate::FULL;
use crate::layout::columns::{Columns, Fetch, Tables};
use crate::layout::pattern::Pattern;
use crate::simd::blocks::Blocks;
use crate::simd::kernels::{self, Pixels, apart, lanes};
use crate::simd::shade::Shade;

#[derive(Clone, Copy)]
pub struct Blitter<'a, S> {
    pub simd: S,
    /// The blocks to paint, and those in which nothing behind shows.
    pub detailed: Blocks,
    pub solid: Blocks,
    pub lines: &'a [Line],
    pub paint: Paint,
    /// Whether any line mixes two rows of the bitmap.
    pub mixes_rows: bool,
    /// Whether it covers the whole height of every line.
    pub covers_rows: bool,
    pub columns: &'a Columns,
    pub tables: &'a Tables,
}

impl<S: Simd> Blitter<'_, S> {
    /// Paints from a bitmap.
    #[inline(always)]
    pub fn read(&self, pattern: &Pattern, stripe: &mut Stripe<'_>) {
        let (simd, lanes, &Columns { fetch, mixes, .. }) = (self.simd, lanes::<S>(), self.columns);
        let (reader, bitmap) = (Reader::new(pattern), &*pattern.bitmap);
        let entry = |block: usize| self.columns.entry(block);
        match fetch {
            Fetch::Shift if !mixes => self.mix_rows(
                stripe,
                #[inline(always)]
                |block, pixel| {
                    let column = reader.column(
                        usize::from(self.tables.shifts[entry(block)].offset) + pixel,
                        lanes,
                    );
                    #[inline(always)]
                    move |row| kernels::load(simd, column.in_row(simd, row))
                },
            ),
            Fetch::Shift => self.mix_rows(
                stripe,
                #[inline(always)]
                |block, pixel| {
                    let shift = self.tables.shifts[entry(block)];
                    let column = reader.column(usize::from(shift.offset) + pixel, lanes + 1);
                    let weight = Pixels::<S>::splat(simd, shift.weight);
                    #[inline(always)]
                    move |row| {
                        let cells = column.in_row(simd, row);
                        kernels::mix::<S>(
                            kernels::load(simd, cells),
                            kernels::load(simd, &cells[4..]),
                            weight,
                        )
                    }
                },
            ),
            // Enlarged pixel art has few different rows in a stripe, so each block must be cheap.
            Fetch::Narrow if !mixes && !self.mixes_rows => self.paint(
                stripe,
                #[inline(always)]
                |block, pixel| {
                    let offsets = &self.tables.taps[entry(block)].offsets[pixel..][..lanes];
                    let column = reader.column(offsets[0].into(), lanes);
                    let bytes = kernels::shuffle(simd, offsets);
                    #[inline(always)]
                    move |line: &Line| {
                        kernels::load(simd, column.in_row(simd, line.sources[0])).swizzle_dyn(bytes)
                    }
                },
            ),
            _ => self.mix_rows(
                stripe,
                #[inline(always)]
                |block, pixel| {
                    let taps = &self.tables.taps[entry(block)];
                    let offsets = &taps.offsets[pixel..][..lanes];
                    let column = reader.column(offsets[0].into(), 4 * lanes);
                    let (bytes, weights) = (
                        kernels::shuffle(simd, offsets),
                        kernels::per_pixel(simd, &taps.weights[pixel..]),
                    );
                    #[inline(always)]
                    move |row| {
                        let cells = column.in_row(simd, row);
                        let (near, far) = (kernels::load(simd, cells), &cells[4 * lanes..]);
                        let (first, next) = match fetch {
                            Fetch::Narrow | Fetch::Shift => {
                                (near.swizzle_dyn(bytes), near.swizzle_dyn(bytes + 4))
                            }
                            Fetch::Wide => {
                                let far = kernels::load(simd, far);
                                (
                                    near.concat_swizzle_dyn(far, bytes),
                                    near.concat_swizzle_dyn(far, bytes + 4),
                                )
                            }
                            Fetch::Sparse => return kernels::pick_from_four::<S>(cells, bytes),
                            Fetch::Gather => {
                                let first = kernels::gather(simd, &bitmap.bytes()[row..], offsets);
                                (
                                    first,
                                    if mixes {
                                        kernels::gather(simd, &bitmap.bytes()[row + 4..], offsets)
                                    } else {
                                        first
                                    },
                                )
                            }
                        };
                        if mixes { kernels::mix::<S>(first, next, weights) } else { first }
                    }
                },
            ),
        }
    }

    /// Paints the span. For a block and a vector's first pixel in it, `column` gives the function
    /// that samples that vector in one row of the bitmap.
    #[inline(always)]
    fn mix_rows<F: Fn(usize) -> Pixels<S>>(
        &self,
        stripe: &mut Stripe<'_>,
        column: impl Fn(usize, usize) -> F,
    ) {
        let simd = self.simd;
        if !self.mixes_rows {
            return self.paint(
                stripe,
                #[inline(always)]
                |block, pixel| {
                    let sample = column(block, pixel);
                    #[inline(always)]
                    move |line: &Line| sample(line.sources[0])
                },
            );
        }
        self.paint(
            stripe,
            #[inline(always)]
            |block, pixel| {
                let sample = column(block, pixel);
                let [mut upper, mut lower] = [[kernels::splat(simd, [0; 4]); 2]; 2];
                #[inline(always)]
                move |line: &Line| {
                    if line.shared != Shared::Both {
                        upper = if line.shared == Shared::Upper {
                            lower
                        } else {
                            kernels::part::<S>(sample(line.sources[0]))
                        };
                        lower = kernels::part::<S>(sample(line.sources[1]));
                    }
                    kernels::mix_parted::<S>(upper, lower, Pixels::<S>::splat(simd, line.weight))
                }
            },
        );
    }

    /// Paints the span. For a block and a vector's first pixel in it, `column` gives the function
    /// that samples that vector in each line in turn.
    #[inline(always)]
    fn paint<F: FnMut(&Line) -> Pixels<S>>(
        &self,
        stripe: &mut Stripe<'_>,
        column: impl Fn(usize, usize) -> F,
    ) {
        let blitter = *self;
        apart(
            self.simd,
            #[inline(always)]
            move || blitter.paint_blocks(stripe, column),
        );
    }

    #[inline(always)]
    fn paint_blocks<F: FnMut(&Line) -> Pixels<S>>(
        &self,
        stripe: &mut Stripe<'_>,
        column: impl Fn(usize, usize) -> F,
    ) {
        let Self { simd, detailed, solid, lines, paint, columns, .. } = *self;
        let (partial, mut scaled) = (columns.partial, detailed);
        if paint.multiply == [255; 4] && paint.blend == Blend::Normal && self.covers_rows {
            scaled &= partial;
            stripe.change(
                simd,
                detailed & solid & !scaled,
                lines,
                #[inline(always)]
                |block, pixel| {
                    let mut sample = column(block, pixel);
                    #[inline(always)]
                    move |line: &Line, bytes: &mut [u8]| kernels::store::<S>(sample(line), bytes)
                },
            );
            stripe.change(
                simd,
                detailed & !solid & !scaled,
                lines,
                #[inline(always)]
                |block, pixel| {
                    let mut sample = column(block, pixel);
                    #[inline(always)]
                    move |line: &Line, bytes: &mut [u8]| {
                        kernels::blend_into(simd, Blend::Normal, sample(line), bytes)
                    }
                },
            );
        }
        let whole = Shade::new(simd, &paint);
        stripe.change(
            simd,
            scaled,
            lines,
            #[inline(always)]
            |block, pixel| {
                let mut sample = column(block, pixel);
                let replaces = solid >> block & 1 != 0;
                let shade = if partial >> block & 1 == 0 {
                    whole
                } else {
                    let gains = &self.tables.gains[columns.gains + block - columns.first];
                    Shade::covering(simd, &paint, kernels::per_pixel(simd, &gains[pixel..]))
                };
                #[inline(always)]
                move |line: &Line, bytes: &mut [u8]| {
                    let mut source = shade.apply(sample(line));
                    if line.gain < FULL {
                        source =
                            kernels::scale::<S>(source, [Pixels::<S>::splat(simd, line.gain); 2]);
                    }
                    shade.blend(source, replaces, bytes);
                }
            },
        );
    }
}
