//! What one item puts into one row, and the loops that put it there.

use crankie_core::{Blend, Paint};
use fearless_simd::prelude::*;

use crate::FULL;
use crate::batch::{Batch, Item, Sheet, Source};
use crate::bitmap::{CLEAR_ROW, RowId};
use crate::blocks::{self, BLOCK, Blocks};
use crate::columns::{Factors, Reading};
use crate::kernels::{self, Pixels, lanes};

/// All that an item's part in a row depends on. Rows with equal strokes are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stroke {
    item: u32,
    /// The two rows of a bitmap that are mixed, or a gradient's colour twice.
    rows: [RowId; 2],
    /// The share of the second row.
    weight: u16,
    /// How much of the row's height the item covers.
    gain: u16,
}

/// The blocks of a stroke that show, by how they are drawn.
#[derive(Clone, Copy, Default)]
pub struct Showing {
    /// They replace what is behind. That goes for the flat ones among them too, which need no sampling.
    pub solid: Blocks,
    pub flat: Blocks,
    pub blended: Blocks,
}

/// A row of a panel. The block that it ends in is drawn to the side.
pub struct Line<'a> {
    pub blocks: &'a mut [[u8; 4 * BLOCK]],
    pub tail: &'a mut [u8; 4 * BLOCK],
}

impl Line<'_> {
    /// Calls `change` with the block, the first pixel within it and the bytes of each vector.
    #[inline(always)]
    pub fn each_vector<S: Simd>(
        &mut self,
        blocks: Blocks,
        mut change: impl FnMut(usize, usize, &mut [u8]),
    ) {
        blocks::each(
            blocks,
            #[inline(always)]
            |block| {
                let bytes = self.blocks.get_mut(block).unwrap_or(self.tail);
                for vector in 0..BLOCK / lanes::<S>() {
                    let pixel = vector * lanes::<S>();
                    change(block, pixel, &mut bytes[4 * pixel..]);
                }
            },
        );
    }

    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, blocks: Blocks, pixels: Pixels<S>) {
        self.each_vector::<S>(
            blocks,
            #[inline(always)]
            |_, _, bytes| kernels::store::<S>(pixels, bytes),
        );
    }
}

impl Stroke {
    /// The stroke of item `index` in row `y` of `height`, unless it is clear there.
    #[inline(always)]
    pub fn new(batch: &Batch, index: u32, y: u32, height: u32) -> Option<Self> {
        let item = &batch.items[index as usize];
        let (rows, weight, gain) = match &item.source {
            Source::Gradient(stops) => {
                let down = (f64::from(y) + 0.5) / f64::from(height);
                let color =
                    batch.order.arrange(item.paint.gradient_at(&batch.stops[stops.clone()], down));
                ([u32::from_ne_bytes(color); 2], 0, FULL)
            }
            Source::Picture(Sheet { bitmap, down, covered_rows, .. }) => {
                let tap = down.tap(y);
                let rows = [bitmap.row_at(tap.cell), bitmap.row_at(tap.cell + 1)];
                let gain = if covered_rows.contains(&y) { FULL } else { down.gain(y) };
                match tap.weight {
                    FULL => ([rows[1]; 2], 0, gain),
                    weight if weight == 0 || rows[0] == rows[1] => ([rows[0]; 2], 0, gain),
                    weight => (rows, weight, gain),
                }
            }
        };
        (rows != [CLEAR_ROW; 2] && gain > 0).then_some(Self { item: index, rows, weight, gain })
    }

    /// Whether it hides the whole row, as far as that is quick to tell.
    #[inline(always)]
    pub fn hides(&self, batch: &Batch, row: Blocks) -> bool {
        let item = self.item(batch);
        match &item.source {
            _ if !item.paint.hides() || self.gain < FULL => false,
            Source::Gradient(_) => self.color()[3] == 255,
            Source::Picture(Sheet { bitmap, columns, .. }) => {
                columns.blocks & !columns.partial == row
                    && self.rows.iter().all(|&id| bitmap.row(id).is_solid())
            }
        }
    }

    /// Which of the `open` blocks it shows in.
    #[inline(always)]
    pub fn showing(&self, batch: &Batch, open: Blocks) -> Showing {
        let item = self.item(batch);
        let Source::Picture(Sheet { bitmap, columns, .. }) = &item.source else {
            let solid = if self.hides(batch, open) { open } else { 0 };
            return Showing { solid, flat: 0, blended: open & !solid };
        };
        let open = open & columns.blocks;
        if open == 0 {
            return Showing::default();
        }
        let (mut touched, mut solid, mut flat) = (0, open & !columns.partial, 0);
        if !item.paint.hides() || self.gain < FULL {
            solid = 0;
        }
        for &id in &self.rows[..1 + usize::from(self.weight != 0)] {
            let row = bitmap.row(id);
            if row.is_solid() {
                touched = open;
            } else {
                touched |= columns.touching(row.touched, &batch.tables);
                solid &= columns.within(row.solid, &batch.tables);
            }
            if self.weight == 0 && !row.flat.is_empty() {
                flat = 0;
            }
        }
        Showing { solid, flat, blended: touched & open & !solid }
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, batch: &Batch, showing: &Showing, line: &mut Line<'_>) {
        let item = self.item(batch);
        let sheet = match &item.source {
            Source::Picture(sheet) => sheet,
            Source::Gradient(_) => {
                let color = kernels::splat(simd, self.color());
                let paint = Paint { multiply: [255; 4], ..item.paint };
                let brush =
                    Brush { simd, showing, paint, gain: FULL, partial: 0, gains: &[], first: 0 };
                return brush.paint(
                    line,
                    #[inline(always)]
                    |_, _| color,
                );
            }
        };
        let columns = &sheet.columns;
        let brush = Brush {
            simd,
            showing,
            paint: item.paint,
            gain: self.gain,
            partial: columns.partial,
            gains: &batch.tables.gains[columns.gains..],
            first: columns.first,
        };
        let [upper, lower] = [sheet.bitmap.bytes(self.rows[0]), sheet.bitmap.bytes(self.rows[1])];
        let weight = Pixels::<S>::splat(simd, self.weight);
        if self.weight == 0 {
            brush.read(
                sheet,
                batch,
                line,
                [upper; 2],
                weight,
                #[inline(always)]
                |cell| kernels::load(simd, &upper[4 * cell..]),
            );
        } else {
            brush.read(
                sheet,
                batch,
                line,
                [upper, lower],
                weight,
                #[inline(always)]
                |cell| {
                    let (upper, lower) = (
                        kernels::load(simd, &upper[4 * cell..]),
                        kernels::load(simd, &lower[4 * cell..]),
                    );
                    kernels::mix::<S>(upper, lower, weight)
                },
            );
        }
    }

    #[inline(always)]
    fn item<'a>(&self, batch: &'a Batch) -> &'a Item {
        &batch.items[self.item as usize]
    }

    #[inline(always)]
    fn color(&self) -> [u8; 4] {
        self.rows[0].to_ne_bytes()
    }
}

/// Puts a stroke's pixels into the blocks where it shows.
struct Brush<'a, S> {
    simd: S,
    showing: &'a Showing,
    paint: Paint,
    gain: u16,
    /// The blocks that are covered only in part, and how much for each block from `first` on.
    partial: Blocks,
    gains: &'a [Factors],
    first: usize,
}

impl<S: Simd> Brush<'_, S> {
    /// Paints from a bitmap. `cells` gives the vector of cells at an offset, mixed from both `rows`.
    #[inline(always)]
    fn read(
        &self,
        Sheet { columns, .. }: &Sheet,
        batch: &Batch,
        line: &mut Line<'_>,
        rows: [&[u8]; 2],
        row_weight: Pixels<S>,
        cells: impl Fn(usize) -> Pixels<S>,
    ) {
        let simd = self.simd;
        if columns.reading == Reading::Shift {
            let shifts = &batch.tables.shifts[columns.entries..];
            if !columns.mixes {
                return self.paint(
                    line,
                    #[inline(always)]
                    |block, pixel| cells(shifts[block - self.first].offset as usize + pixel),
                );
            }
            return self.paint(
                line,
                #[inline(always)]
                |block, pixel| {
                    let shift = shifts[block - self.first];
                    let (cell, weight) =
                        (shift.offset as usize + pixel, Pixels::<S>::splat(simd, shift.weight));
                    kernels::mix::<S>(cells(cell), cells(cell + 1), weight)
                },
            );
        }
        let picks = &batch.tables.picks[columns.entries..];
        self.paint(
            line,
            #[inline(always)]
            |block, pixel| {
                let picks = &picks[block - self.first];
                let window = picks.windows[pixel / lanes::<S>()] as usize;
                let bytes = kernels::load_words(simd, &picks.cells[pixel..]).to_bytes();
                let (first, next) = match columns.reading {
                    Reading::Narrow | Reading::Shift => {
                        let near = cells(window);
                        (near.swizzle_dyn(bytes), near.swizzle_dyn(bytes + 4))
                    }
                    Reading::Wide => {
                        let (near, far) = (cells(window), cells(window + lanes::<S>()));
                        (
                            near.concat_swizzle_dyn(far, bytes),
                            near.concat_swizzle_dyn(far, bytes + 4),
                        )
                    }
                    Reading::Gather => {
                        let offsets = &picks.cells[pixel..][..lanes::<S>()];
                        let first = gather(simd, rows, row_weight, offsets);
                        if !columns.mixes {
                            return first;
                        }
                        (first, gather(simd, [&rows[0][4..], &rows[1][4..]], row_weight, offsets))
                    }
                };
                if !columns.mixes {
                    return first;
                }
                kernels::mix::<S>(first, next, kernels::load_words(simd, &picks.weights[pixel..]))
            },
        );
    }

    /// Paints what `sample` gives for a block and the first pixel of a vector in it.
    #[inline(always)]
    fn paint(&self, line: &mut Line<'_>, sample: impl Fn(usize, usize) -> Pixels<S>) {
        let Self { simd, showing, paint, .. } = *self;
        let mut finished = showing.solid | showing.blended;
        if paint.multiply == [255; 4] && paint.blend == Blend::Normal && self.gain == FULL {
            finished &= self.partial;
            line.each_vector::<S>(
                showing.solid,
                #[inline(always)]
                |block, pixel, bytes| {
                    kernels::store::<S>(sample(block, pixel), bytes);
                },
            );
            line.each_vector::<S>(
                showing.blended & !finished,
                #[inline(always)]
                |block, pixel, bytes| {
                    let behind = kernels::load(simd, bytes);
                    kernels::store::<S>(
                        kernels::blend::<S>(Blend::Normal, sample(block, pixel), behind),
                        bytes,
                    );
                },
            );
        }
        if finished == 0 {
            return;
        }
        let gain = Pixels::<S>::splat(simd, self.gain);
        let tint = kernels::factors::<S>(kernels::scale::<S>(
            kernels::splat(simd, paint.multiply),
            [gain; 2],
        ));
        line.each_vector::<S>(
            finished,
            #[inline(always)]
            |block, pixel, bytes| {
                let mut source = kernels::scale::<S>(sample(block, pixel), tint);
                if self.partial != 0 {
                    let gains = kernels::load_words(simd, &self.gains[block - self.first][pixel..]);
                    source = kernels::scale::<S>(source, [gains; 2]);
                }
                kernels::store::<S>(
                    kernels::blend::<S>(paint.blend, source, kernels::load(simd, bytes)),
                    bytes,
                );
            },
        );
    }
}

/// The cells at `offsets`, mixed from two rows.
#[inline(always)]
fn gather<S: Simd>(simd: S, rows: [&[u8]; 2], weight: Pixels<S>, offsets: &[u32]) -> Pixels<S> {
    let mut gathered = [[0; BLOCK]; 2];
    let different = 1 + usize::from(!std::ptr::eq(rows[0], rows[1]));
    for (row, gathered) in rows.iter().zip(&mut gathered).take(different) {
        let cells = row.as_chunks().0;
        for (cell, &offset) in gathered.iter_mut().zip(offsets) {
            *cell = u32::from_ne_bytes(cells[offset as usize]);
        }
    }
    let [upper, lower] = &gathered;
    kernels::mix::<S>(kernels::load_words(simd, upper), kernels::load_words(simd, lower), weight)
}
