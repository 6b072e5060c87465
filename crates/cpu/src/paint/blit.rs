//! Samples a span's pixels and puts them into a stripe.

use crankie_core::Blend;
use crankie_core::backend::Paint;
use fearless_simd::prelude::*;

use super::fill::fill;
use super::reader::Reader;
use super::stripe::{Line, Shared, Stripe};
use crate::FULL;
use crate::cull::coverage::Coverage;
use crate::cull::span::{RowTap, Span};
use crate::layout::batch::{Batch, Shader, plain_paint};
use crate::layout::columns::{Columns, Fetch, Tables};
use crate::layout::pattern::Pattern;
use crate::prepare::bitmap::Bitmap;
use crate::simd::blocks::{self, BLOCK, Blocks, STRIPE};
use crate::simd::kernels::{self, Pixels, apart, lanes};
use crate::simd::shade::Shade;

/// With this many blocks in a row, the system's own copying is the quickest.
const MIN_COPIED_BLOCKS: u32 = 16;

/// Draws a span of an upright picture or gradient into the `rows` of a stripe, by `coverage`.
#[inline(always)]
pub fn draw<S: Simd>(
    simd: S,
    batch: &Batch,
    span: &Span,
    coverage: Coverage,
    rows: &[Line],
    stripe: &mut Stripe<'_>,
) {
    let item = &batch.items[span.item as usize];
    let row_bytes =
        if let Shader::Picture(pattern) = &item.shader { pattern.bitmap.row_bytes() } else { 1 };
    let (mut lines, mut count) = ([Line::default(); STRIPE], 0);
    let (mut mixes_rows, mut covers_rows, mut above) = (false, true, [usize::MAX; 2]);
    for row in rows {
        let RowTap { rows: [upper, lower], weight, gain } = span.taps[row.row];
        if gain > 0 {
            let sources = [upper as usize * row_bytes, lower as usize * row_bytes];
            let shared = match std::mem::replace(&mut above, sources) {
                above if above == sources => Shared::Both,
                [_, above] if above == sources[0] => Shared::Upper,
                _ => Shared::Neither,
            };
            lines[count] = Line { sources, shared, weight, gain, ..*row };
            count += 1;
            mixes_rows |= weight != 0;
            covers_rows &= gain == FULL;
        }
    }
    let (lines, tables) = (&lines[..count], &batch.tables);
    match &item.shader {
        _ if lines.is_empty() => {}
        Shader::Picture(Pattern { bitmap, columns, .. }) => {
            let (paint, mut coverage) = (item.paint, coverage);
            if !mixes_rows && covers_rows && Shade::new(simd, &paint).is_plain() {
                let copied = copy_runs(bitmap, columns, tables, coverage, lines, stripe);
                (coverage.touched, coverage.solid) =
                    (coverage.touched & !copied, coverage.solid & !copied);
            }
            fill(
                simd,
                coverage,
                lines,
                paint,
                stripe,
                #[inline(always)]
                |block| {
                    let column =
                        Reader::new(bitmap, 0).column(columns.first_offset(block, tables), 1);
                    #[inline(always)]
                    move |row| column.in_row(simd, row).as_chunks().0[0]
                },
            );
            let (detailed, solid) =
                (coverage.touched & !coverage.flat, coverage.solid & !coverage.flat);
            if detailed != 0 {
                Blitter {
                    simd,
                    detailed,
                    solid,
                    lines,
                    paint,
                    mixes_rows,
                    covers_rows,
                    columns,
                    tables,
                }
                .read(bitmap, stripe);
            }
        }
        _ => {
            let paint = plain_paint(item.paint.blend);
            fill(simd, coverage, lines, paint, stripe, |_| |color| (color as u32).to_ne_bytes());
        }
    }
}

/// Copies the long runs of solid blocks that show a bitmap's cells as they are, and returns them.
#[inline(always)]
fn copy_runs(
    bitmap: &Bitmap,
    columns: &Columns,
    tables: &Tables,
    coverage: Coverage,
    lines: &[Line],
    stripe: &mut Stripe<'_>,
) -> Blocks {
    let mut rest = coverage.solid & !coverage.flat & !columns.partial & stripe.whole();
    if columns.fetch != Fetch::Shift || columns.mixes || rest.count_ones() < MIN_COPIED_BLOCKS {
        return 0;
    }
    let (offset, mut copied) = (|block: usize| columns.first_offset(block, tables), 0);
    while rest != 0 {
        // A run ends where the bitmap wraps.
        let first = rest.trailing_zeros() as usize;
        let follows = |block: &usize| offset(*block) == offset(first) + (block - first) * BLOCK;
        let count =
            (first..first + (rest >> first).trailing_ones() as usize).take_while(follows).count();
        let run = blocks::between(first as i64, (first + count) as i64);
        rest &= !run;
        if count >= MIN_COPIED_BLOCKS as usize {
            copied |= run;
            for line in lines {
                let cells =
                    &bitmap.bytes()[line.sources[0] + 4 * offset(first)..][..4 * BLOCK * count];
                stripe.run(&(first..first + count), line).copy_from_slice(cells);
            }
        }
    }
    copied
}

struct Blitter<'a, S> {
    simd: S,
    /// The blocks to paint, and those of them in which nothing behind shows.
    detailed: Blocks,
    solid: Blocks,
    lines: &'a [Line],
    paint: Paint,
    /// Whether any line mixes two rows of the bitmap.
    mixes_rows: bool,
    /// Whether it covers the whole height of every line.
    covers_rows: bool,
    columns: &'a Columns,
    tables: &'a Tables,
}

impl<S: Simd> Blitter<'_, S> {
    /// Paints from a bitmap.
    #[inline(always)]
    fn read(&self, bitmap: &Bitmap, stripe: &mut Stripe<'_>) {
        let (simd, lanes, &Columns { fetch, mixes, .. }) = (self.simd, lanes::<S>(), self.columns);
        let reader = Reader::new(bitmap, self.detailed);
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
        // Without optimisation, all variants together would take a megabyte of stack. With it, they are
        // quicker inlined.
        if cfg!(debug_assertions) {
            apart(
                self.simd,
                #[inline(always)]
                || self.paint_blocks(stripe, column),
            );
        } else {
            self.paint_blocks(stripe, column);
        }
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
            stripe.change::<S, _>(
                solid & !scaled,
                lines,
                #[inline(always)]
                |block, pixel| {
                    let mut sample = column(block, pixel);
                    #[inline(always)]
                    move |line: &Line, bytes: &mut [u8]| kernels::store::<S>(sample(line), bytes)
                },
            );
            stripe.change::<S, _>(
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
        stripe.change::<S, _>(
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
