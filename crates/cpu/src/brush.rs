//! Samples a stroke's pixels and puts them into a stripe.

use crankie_core::{Blend, Paint};
use fearless_simd::prelude::*;

use crate::FULL;
use crate::batch::{Batch, Source};
use crate::bitmap::Bitmap;
use crate::columns::{Columns, Reading, Tables};
use crate::kernels::{self, Pixels, lanes};
use crate::stripe::{Line, STRIPE, Shared, Stripe, last_start};
use crate::stroke::{Stroke, Touch};

/// Draws a stroke into the `rows` of a stripe.
#[inline(always)]
pub fn draw<S: Simd>(
    simd: S,
    batch: &Batch,
    stroke: &Stroke,
    rows: &[Line],
    stripe: &mut Stripe<'_>,
) {
    let item = &batch.items[stroke.item as usize];
    let row_bytes =
        if let Source::Picture(sheet) = &item.source { sheet.bitmap.row_bytes() } else { 1 };
    let (mut lines, mut count) = ([Line::default(); STRIPE], 0);
    let (mut mixes_rows, mut covers_rows, mut above) = (false, true, [usize::MAX; 2]);
    for row in rows {
        let Touch { rows: [upper, lower], weight, gain } = stroke.touches[row.row];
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
    let mut brush = Brush {
        simd,
        stroke,
        lines,
        paint: item.paint,
        mixes_rows,
        covers_rows,
        columns: None,
        tables,
    };
    match &item.source {
        _ if lines.is_empty() => {}
        Source::Picture(sheet) => {
            brush.columns = Some(&sheet.columns);
            brush.read(&sheet.columns, &sheet.bitmap, stripe);
        }
        Source::Gradient(_) => {
            brush.paint.multiply = [255; 4];
            brush.paint(
                stripe,
                #[inline(always)]
                |_, _| {
                    #[inline(always)]
                    move |line: &Line| kernels::splat(simd, (line.sources[0] as u32).to_ne_bytes())
                },
            );
        }
    }
}

/// The same `length` bytes of any row of a bitmap.
#[derive(Clone, Copy)]
struct Window<'a> {
    bytes: &'a [u8],
    length: usize,
    last: usize,
    /// From one stripe of rows to the next.
    ahead: usize,
}

impl<'a> Window<'a> {
    #[inline(always)]
    fn new(bitmap: &'a Bitmap, offset: usize, cells: usize) -> Self {
        let bytes = &bitmap.bytes()[4 * offset..];
        Self {
            bytes,
            length: 4 * cells,
            last: last_start(bytes, 4 * cells),
            ahead: STRIPE * bitmap.row_bytes(),
        }
    }

    #[inline(always)]
    fn in_row<S: Simd>(self, simd: S, row: usize) -> &'a [u8] {
        // The next stripe will mostly want what lies below, and waiting for it is half a frame's time.
        kernels::prefetch(simd, self.bytes.as_ptr().wrapping_add(row + self.ahead));
        assert!(row <= self.last);
        &self.bytes[row..][..self.length]
    }
}

struct Brush<'a, S> {
    simd: S,
    stroke: &'a Stroke,
    lines: &'a [Line],
    paint: Paint,
    /// Whether any line mixes two rows of the bitmap.
    mixes_rows: bool,
    /// Whether it covers the whole height of every line.
    covers_rows: bool,
    columns: Option<&'a Columns>,
    tables: &'a Tables,
}

impl<S: Simd> Brush<'_, S> {
    /// Paints from a bitmap.
    #[inline(always)]
    fn read(&self, columns: &Columns, bitmap: &Bitmap, stripe: &mut Stripe<'_>) {
        let (simd, lanes, &Columns { reading, mixes, .. }) = (self.simd, lanes::<S>(), columns);
        let entry = |block: usize| columns.entries + block - columns.first;
        match reading {
            Reading::Shift if !mixes => self.mix_rows(
                stripe,
                #[inline(always)]
                |block, pixel| {
                    let window = Window::new(
                        bitmap,
                        usize::from(self.tables.shifts[entry(block)].offset) + pixel,
                        lanes,
                    );
                    #[inline(always)]
                    move |row| kernels::load(simd, window.in_row(simd, row))
                },
            ),
            Reading::Shift => self.mix_rows(
                stripe,
                #[inline(always)]
                |block, pixel| {
                    let shift = self.tables.shifts[entry(block)];
                    let window = Window::new(bitmap, usize::from(shift.offset) + pixel, lanes + 1);
                    let weight = Pixels::<S>::splat(simd, shift.weight);
                    #[inline(always)]
                    move |row| {
                        let cells = window.in_row(simd, row);
                        kernels::mix::<S>(
                            kernels::load(simd, cells),
                            kernels::load(simd, &cells[4..]),
                            weight,
                        )
                    }
                },
            ),
            _ => self.mix_rows(
                stripe,
                #[inline(always)]
                |block, pixel| {
                    let picks = &self.tables.picks[entry(block)];
                    let offsets = &picks.offsets[pixel..][..lanes];
                    let window = Window::new(bitmap, offsets[0].into(), 2 * lanes);
                    let (bytes, weights) = (
                        kernels::shuffle(simd, offsets),
                        kernels::per_pixel(simd, &picks.weights[pixel..]),
                    );
                    #[inline(always)]
                    move |row| {
                        let cells = window.in_row(simd, row);
                        let (near, far) = (kernels::load(simd, cells), &cells[4 * lanes..]);
                        let (first, next) = match reading {
                            Reading::Narrow | Reading::Shift => {
                                (near.swizzle_dyn(bytes), near.swizzle_dyn(bytes + 4))
                            }
                            Reading::Wide => {
                                let far = kernels::load(simd, far);
                                (
                                    near.concat_swizzle_dyn(far, bytes),
                                    near.concat_swizzle_dyn(far, bytes + 4),
                                )
                            }
                            Reading::Gather => {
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

    /// Paints the stroke. For a block and a vector's first pixel in it, `column` gives the function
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

    /// Paints the stroke. For a block and a vector's first pixel in it, `column` gives the function
    /// that samples that vector in each line in turn.
    #[inline(always)]
    fn paint<F: FnMut(&Line) -> Pixels<S>>(
        &self,
        stripe: &mut Stripe<'_>,
        column: impl Fn(usize, usize) -> F,
    ) {
        let Self { simd, stroke, lines, paint, .. } = *self;
        let partial = self.columns.map_or(0, |columns| columns.partial);
        let mut scaled = stroke.solid | stroke.blended;
        if paint.multiply == [255; 4] && paint.blend == Blend::Normal && self.covers_rows {
            scaled &= partial;
            stripe.change::<S, _>(
                stroke.solid,
                lines,
                #[inline(always)]
                |block, pixel| {
                    let mut sample = column(block, pixel);
                    #[inline(always)]
                    move |line: &Line, bytes: &mut [u8]| kernels::store::<S>(sample(line), bytes)
                },
            );
            stripe.change::<S, _>(
                stroke.blended & !scaled,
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
        stripe.change::<S, _>(
            scaled,
            lines,
            #[inline(always)]
            |block, pixel| {
                let mut sample = column(block, pixel);
                let mut multiply = kernels::splat(simd, paint.multiply);
                if let Some(columns) = self.columns.filter(|_| partial != 0) {
                    let gains = &self.tables.gains[columns.gains + block - columns.first];
                    multiply = kernels::scale::<S>(
                        multiply,
                        [kernels::per_pixel(simd, &gains[pixel..]); 2],
                    );
                }
                let factors = kernels::factors::<S>(multiply);
                #[inline(always)]
                move |line: &Line, bytes: &mut [u8]| {
                    let mut source = kernels::scale::<S>(sample(line), factors);
                    if line.gain < FULL {
                        source =
                            kernels::scale::<S>(source, [Pixels::<S>::splat(simd, line.gain); 2]);
                    }
                    kernels::blend_into(simd, paint.blend, source, bytes);
                }
            },
        );
    }
}
