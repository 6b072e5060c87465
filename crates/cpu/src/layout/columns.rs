//! Everything about a picture that is the same in each of its rows: for each block of a panel, where
//! it reads the bitmap and how.

use std::ops::Range;

use super::block_map::{BlockMap, BlockRange, Segment};
use crate::FULL;
use crate::prepare::cells::{MARGIN, Wrap};
use crate::prepare::sampling::Sampling;
use crate::simd::blocks::{self, BLOCK, Blocks};

/// How a vector of pixels is read from a row of cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Fetch {
    /// From as many cells in a row, with one weight for the block.
    Shift,
    /// Shuffled out of one vector of cells.
    Narrow,
    /// Shuffled out of two vectors of cells.
    Wide,
    /// Shuffled out of four vectors of cells, with no mixing.
    Sparse,
    /// Cell by cell.
    Gather,
}

/// Where a block that is only shifted comes from. Offsets count from the start of a row's margin.
#[derive(Clone, Copy, Default)]
pub struct Shift {
    pub offset: u16,
    pub weight: u16,
}

/// Where each pixel of a block comes from.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Taps {
    pub offsets: [u16; BLOCK],
    pub weights: [u16; BLOCK],
}

/// The tables of all pictures in a batch.
#[derive(Default)]
pub struct Tables {
    pub shifts: Vec<Shift>,
    pub taps: Vec<Taps>,
    /// How much of each pixel of a block is covered.
    pub gains: Vec<[u16; BLOCK]>,
    pub segments: Vec<Segment>,
}

impl Tables {
    pub fn clear(&mut self) {
        self.shifts.clear();
        self.taps.clear();
        self.gains.clear();
        self.segments.clear();
    }
}

pub struct Columns {
    pub fetch: Fetch,
    /// Whether any pixel mixes two cells.
    pub mixes: bool,
    /// The blocks in which it covers anything, and those that it covers only in part.
    pub blocks: Blocks,
    pub partial: Blocks,
    /// The first block that has an entry in the tables.
    pub first: usize,
    /// Where its entries start in `shifts` or `taps`, and in `gains`.
    entries: usize,
    pub gains: usize,
    pub block_map: BlockMap,
}

impl Columns {
    /// Tabulates `pixels` of the output, which lie in `panel`, for vectors of `lanes`.
    #[inline(always)]
    pub fn new(
        across: &Sampling,
        pixels: Range<u32>,
        panel: &Range<u32>,
        lanes: usize,
        tables: &mut Tables,
    ) -> Self {
        let (first, end) = (
            (pixels.start - panel.start) as usize / BLOCK,
            ((pixels.end - panel.start) as usize).div_ceil(BLOCK),
        );
        let range = BlockRange { first, end, panel_start: panel.start };
        let shifted = across.step == 1.0 && across.wrap != Wrap::Spaced;
        let mut columns = Self {
            fetch: Fetch::Shift,
            mixes: false,
            blocks: blocks::between(first as i64, end as i64),
            partial: 0,
            first,
            entries: if shifted { tables.shifts.len() } else { tables.taps.len() },
            gains: tables.gains.len(),
            block_map: BlockMap::new(across, range, &mut tables.segments),
        };
        if shifted {
            columns.shift(across, range, &mut tables.shifts);
        } else {
            columns.pick(across, range, lanes, &mut tables.taps);
        }
        // Pixels past the panel's end are never seen, so they count as covered.
        let seen = if pixels.end == panel.end { pixels.start..u32::MAX } else { pixels };
        columns.cover(across, range, seen, panel.end - 1, &mut tables.gains);
        columns
    }

    /// Where `block` is in `shifts` or `taps`.
    #[inline(always)]
    pub fn entry(&self, block: usize) -> usize {
        self.entries + block - self.first
    }

    /// The cell that the first pixel of `block` reads, from the start of a row's margin.
    #[inline(always)]
    pub fn first_offset(&self, block: usize, tables: &Tables) -> usize {
        usize::from(match self.fetch {
            Fetch::Shift => tables.shifts[self.entry(block)].offset,
            _ => tables.taps[self.entry(block)].offsets[0],
        })
    }

    #[inline(always)]
    fn shift(&mut self, across: &Sampling, range: BlockRange, shifts: &mut Vec<Shift>) {
        for block in range.first..range.end {
            let (_, position) = across.reduce(across.position(range.left(block)));
            let tap = across.mix(match across.wrap {
                Wrap::Clamped => across.clamp(position, BLOCK as f64),
                Wrap::Wrapped | Wrap::Spaced => position,
            });
            // All of the next cell is no mix at all.
            let (cell, weight) = (tap.cell + i64::from(tap.weight / FULL), tap.weight % FULL);
            shifts.push(Shift { offset: offset(cell), weight });
            self.mixes |= weight != 0;
        }
    }

    #[inline(always)]
    fn pick(&mut self, across: &Sampling, range: BlockRange, lanes: usize, table: &mut Vec<Taps>) {
        // Within the margin a block need not wrap, so its taps rise evenly.
        let even = across.wrap != Wrap::Spaced && across.step <= 2.0;
        let (min, max) = match across.wrap {
            Wrap::Clamped => (across.clamp(f64::MIN, 0.0), across.clamp(f64::MAX, 0.0)),
            Wrap::Wrapped | Wrap::Spaced => (0.0, f64::MAX),
        };
        let mut widest = 0;
        for block in range.first..range.end {
            let (mut taps, left) = (Taps::default(), range.left(block));
            if even {
                let (_, start) = across.reduce(across.position(left));
                for pixel in 0..BLOCK {
                    let tap = across.mix(between(start + pixel as f64 * across.step, min, max));
                    (taps.offsets[pixel], taps.weights[pixel]) = (offset(tap.cell), tap.weight);
                }
            } else {
                for pixel in 0..BLOCK {
                    let tap = across.tap(left + pixel as u32);
                    (taps.offsets[pixel], taps.weights[pixel]) = (offset(tap.cell), tap.weight);
                }
                if across.cycle.fract() != 0.0 || !unwrap(&mut taps.offsets, across.cycle as u32) {
                    widest = u16::MAX;
                }
            }
            for vector in taps.offsets.chunks_exact(lanes) {
                widest = widest.max(vector[lanes - 1].wrapping_sub(vector[0]));
            }
            self.mixes |= taps.weights != [0; BLOCK];
            table.push(taps);
        }
        self.fetch = match (usize::from(widest) + usize::from(self.mixes)) / lanes {
            0 => Fetch::Narrow,
            1 => Fetch::Wide,
            2 | 3 if !self.mixes => Fetch::Sparse,
            _ => Fetch::Gather,
        };
    }

    /// Finds the blocks that are covered only in part, within `pixels` and up to the `last` one.
    #[inline(always)]
    fn cover(
        &mut self,
        across: &Sampling,
        range: BlockRange,
        pixels: Range<u32>,
        last: u32,
        table: &mut Vec<[u16; BLOCK]>,
    ) {
        if covers(across, &pixels, range.left(range.first), last.min(range.left(range.end) - 1)) {
            return;
        }
        for block in range.first..range.end {
            let (mut gains, left) = ([FULL; BLOCK], range.left(block));
            if !covers(across, &pixels, left, last.min(range.left(block + 1) - 1)) {
                for (pixel, gain) in (left..).zip(&mut gains) {
                    *gain = if pixels.contains(&pixel) { across.gain(pixel.min(last)) } else { 0 };
                }
                self.partial |= 1 << block;
                self.blocks &= !(Blocks::from(gains == [0; BLOCK]) << block);
            }
            table.push(gains);
        }
    }
}

#[inline(always)]
fn covers(across: &Sampling, pixels: &Range<u32>, first: u32, last: u32) -> bool {
    pixels.start <= first && last < pixels.end && across.covers(first, last)
}

/// Like `f64::clamp`, without the care for NaN that keeps it from vectorising.
#[inline(always)]
fn between(value: f64, min: f64, max: f64) -> f64 {
    let value = if value > min { value } else { min };
    if value < max { value } else { max }
}

#[inline(always)]
fn offset(cell: i64) -> u16 {
    (cell + MARGIN[0]) as u16
}

/// Moves offsets that wrapped round into the margin, so that they rise, if they fit there.
#[inline(always)]
fn unwrap(offsets: &mut [u16; BLOCK], cycle: u32) -> bool {
    let (mut rising, mut laps) = (*offsets, 0);
    for pixel in 1..BLOCK {
        laps += cycle * u32::from(offsets[pixel] < offsets[pixel - 1]);
        let moved = u32::from(offsets[pixel]) + laps;
        if moved + 1 >= u32::from(offset(i64::from(cycle) + MARGIN[0])) {
            return false;
        }
        rising[pixel] = moved as u16;
    }
    *offsets = rising;
    true
}
