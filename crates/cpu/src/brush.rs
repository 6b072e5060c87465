//! The loops that put a stroke's pixels into a stripe of rows.
//!
//! They go block by block and, within a block, down the rows, so that whatever depends on the
//! column is looked up once.

use crankie_core::{Blend, Paint};
use fearless_simd::prelude::*;

use crate::FULL;
use crate::batch::{Batch, Source};
use crate::blocks::{self, BLOCK, Blocks};
use crate::columns::{Columns, Reading, Tables};
use crate::kernels::{self, Pixels, lanes};
use crate::stroke::{STRIPE, Stroke};

const BLOCK_BYTES: usize = 4 * BLOCK;

/// The rows of a panel that are being drawn.
pub struct Stripe<'a> {
    /// From the panel's first pixel in the first row.
    pub bytes: &'a mut [u8],
    pub stride: usize,
    /// The panel's whole blocks. If it ends within one more, that is drawn into `tails`.
    pub whole_blocks: usize,
    pub tails: &'a mut [[u8; BLOCK_BYTES]; STRIPE],
}

/// One row's part in a stroke.
#[derive(Clone, Copy, Default)]
pub struct Line {
    /// Which row of the stripe it is.
    row: usize,
    /// Where its two rows start in the bitmap's bytes. For a gradient, the first is its colour.
    sources: [usize; 2],
    weight: u16,
    gain: u16,
}

impl Line {
    pub fn bare(row: usize) -> Self {
        Self { row, ..Self::default() }
    }
}

impl Stripe<'_> {
    /// Changes each vector of pixels in `blocks` of `lines`. For a block and a vector's first pixel
    /// in it, `column` gives the function that changes that vector in one line.
    #[inline(always)]
    pub fn change<S: Simd, F: Fn(&Line, &mut [u8])>(
        &mut self,
        blocks: Blocks,
        lines: &[Line],
        column: impl Fn(usize, usize) -> F,
    ) {
        blocks::each(
            blocks,
            #[inline(always)]
            |block| {
                let (bytes, stride) = match block < self.whole_blocks {
                    true => (&mut self.bytes[block * BLOCK_BYTES..], self.stride),
                    false => (self.tails.as_flattened_mut(), BLOCK_BYTES),
                };
                for vector in 0..BLOCK / lanes::<S>() {
                    let pixel = vector * lanes::<S>();
                    let change = column(block, pixel);
                    for line in lines {
                        let start = line.row * stride + 4 * pixel;
                        change(line, &mut bytes[start..start + 4 * lanes::<S>()]);
                    }
                }
            },
        );
    }
}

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
    let (mut mixes_rows, mut covers_rows) = (false, true);
    for &Line { row, .. } in rows {
        let touch = stroke.touches[row];
        if touch.gain > 0 {
            let sources = touch.rows.map(|id| id as usize * row_bytes);
            lines[count] = Line { row, sources, weight: touch.weight, gain: touch.gain };
            count += 1;
            mixes_rows |= touch.weight != 0;
            covers_rows &= touch.gain == FULL;
        }
    }
    let lines = &lines[..count];
    let mut brush = Brush {
        simd,
        stroke,
        lines,
        paint: item.paint,
        covers_rows,
        columns: None,
        tables: &batch.tables,
    };
    let sheet = match &item.source {
        _ if lines.is_empty() => return,
        Source::Picture(sheet) => sheet,
        Source::Gradient(_) => {
            brush.paint.multiply = [255; 4];
            return brush.paint(
                stripe,
                #[inline(always)]
                |_, _| {
                    #[inline(always)]
                    move |line: &Line| kernels::splat(simd, (line.sources[0] as u32).to_ne_bytes())
                },
            );
        }
    };
    brush.columns = Some(&sheet.columns);
    let source = sheet.bitmap.bytes();
    if mixes_rows {
        brush.read(&sheet.columns, stripe, Cells::<S, true> { simd, source });
    } else {
        brush.read(&sheet.columns, stripe, Cells::<S, false> { simd, source });
    }
}

/// Reads a bitmap's cells for a line, from two rows if `MIXED`.
#[derive(Clone, Copy)]
struct Cells<'a, S, const MIXED: bool> {
    simd: S,
    source: &'a [u8],
}

impl<S: Simd, const MIXED: bool> Cells<'_, S, MIXED> {
    /// A vector of cells in a row, from `offset` on.
    #[inline(always)]
    fn at(self, line: &Line, offset: usize) -> Pixels<S> {
        self.mixed(
            line,
            #[inline(always)]
            |row| {
                let start = row + 4 * offset;
                kernels::load(self.simd, &self.source[start..start + 4 * lanes::<S>()])
            },
        )
    }

    /// The cells `shift` places after each of `offsets`.
    #[inline(always)]
    fn gathered(self, line: &Line, offsets: &[u32], shift: usize) -> Pixels<S> {
        self.mixed(
            line,
            #[inline(always)]
            |row| {
                let cells = self.source[row + 4 * shift..].as_chunks().0;
                let mut gathered = [0; BLOCK];
                for lane in 0..lanes::<S>() {
                    gathered[lane] = u32::from_ne_bytes(cells[offsets[lane] as usize]);
                }
                kernels::load_words(self.simd, &gathered)
            },
        )
    }

    #[inline(always)]
    fn mixed(self, line: &Line, read: impl Fn(usize) -> Pixels<S>) -> Pixels<S> {
        let upper = read(line.sources[0]);
        if !MIXED {
            return upper;
        }
        kernels::mix::<S>(upper, read(line.sources[1]), Pixels::<S>::splat(self.simd, line.weight))
    }
}

struct Brush<'a, S> {
    simd: S,
    stroke: &'a Stroke,
    lines: &'a [Line],
    paint: Paint,
    /// Whether it covers the whole height of every line.
    covers_rows: bool,
    columns: Option<&'a Columns>,
    tables: &'a Tables,
}

impl<S: Simd> Brush<'_, S> {
    /// Paints from a bitmap.
    #[inline(always)]
    fn read<const MIXED: bool>(
        &self,
        columns: &Columns,
        stripe: &mut Stripe<'_>,
        cells: Cells<'_, S, MIXED>,
    ) {
        let (simd, &Columns { reading, mixes, .. }) = (self.simd, columns);
        let entry = |block: usize| columns.entries + block - columns.first;
        match reading {
            Reading::Shift if !mixes => self.paint(
                stripe,
                #[inline(always)]
                |block, pixel| {
                    let offset = self.tables.shifts[entry(block)].offset as usize + pixel;
                    #[inline(always)]
                    move |line: &Line| cells.at(line, offset)
                },
            ),
            Reading::Shift => self.paint(
                stripe,
                #[inline(always)]
                |block, pixel| {
                    let shift = self.tables.shifts[entry(block)];
                    let (offset, weight) =
                        (shift.offset as usize + pixel, Pixels::<S>::splat(simd, shift.weight));
                    #[inline(always)]
                    move |line: &Line| {
                        kernels::mix::<S>(
                            cells.at(line, offset),
                            cells.at(line, offset + 1),
                            weight,
                        )
                    }
                },
            ),
            _ => self.paint(
                stripe,
                #[inline(always)]
                |block, pixel| {
                    let picks = &self.tables.picks[entry(block)];
                    let (window, offsets) =
                        (picks.windows[pixel / lanes::<S>()] as usize, &picks.cells[pixel..]);
                    let bytes = kernels::load_words(simd, offsets).to_bytes();
                    let weights = kernels::load_words(simd, &picks.weights[pixel..]);
                    #[inline(always)]
                    move |line: &Line| {
                        let (first, next) = match reading {
                            Reading::Narrow | Reading::Shift => {
                                let near = cells.at(line, window);
                                (near.swizzle_dyn(bytes), near.swizzle_dyn(bytes + 4))
                            }
                            Reading::Wide => {
                                let (near, far) =
                                    (cells.at(line, window), cells.at(line, window + lanes::<S>()));
                                (
                                    near.concat_swizzle_dyn(far, bytes),
                                    near.concat_swizzle_dyn(far, bytes + 4),
                                )
                            }
                            Reading::Gather if !mixes => return cells.gathered(line, offsets, 0),
                            Reading::Gather => {
                                (cells.gathered(line, offsets, 0), cells.gathered(line, offsets, 1))
                            }
                        };
                        if mixes { kernels::mix::<S>(first, next, weights) } else { first }
                    }
                },
            ),
        }
    }

    /// Paints the stroke. For a block and a vector's first pixel in it, `column` gives the function
    /// that samples that vector in one line.
    #[inline(always)]
    fn paint<F: Fn(&Line) -> Pixels<S>>(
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
                    let sample = column(block, pixel);
                    #[inline(always)]
                    move |line: &Line, bytes: &mut [u8]| kernels::store::<S>(sample(line), bytes)
                },
            );
            stripe.change::<S, _>(
                stroke.blended & !scaled,
                lines,
                #[inline(always)]
                |block, pixel| {
                    let sample = column(block, pixel);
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
                let sample = column(block, pixel);
                let mut multiply = kernels::splat(simd, paint.multiply);
                if let Some(columns) = self.columns.filter(|_| partial != 0) {
                    let gains = &self.tables.gains[columns.gains + block - columns.first];
                    multiply = kernels::scale::<S>(
                        multiply,
                        [kernels::load_words(simd, &gains[pixel..]); 2],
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
