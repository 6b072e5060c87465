//! Everything about a stamp that is the same in each of its rows: for each block of a panel, where
//! it reads the bitmap and how.

use std::ops::Range;

use crate::FULL;
use crate::bitmap::MARGIN;
use crate::blocks::{self, BLOCK, Blocks};
use crate::cells::Ends;
use crate::runs::{RunMap, Segment};
use crate::sampling::Sampling;

/// How a vector of pixels is read from a row of cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// From as many cells in a row, with one weight for the block.
    Shift,
    /// Shuffled out of one vector of cells.
    Narrow,
    /// Shuffled out of two vectors of cells.
    Wide,
    /// Cell by cell.
    Gather,
}

/// Where a block that is only shifted comes from. Offsets count from the start of a row's margin.
#[derive(Clone, Copy)]
pub struct Shift {
    pub offset: u16,
    pub weight: u16,
}

/// Where each pixel of a block comes from.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Picks {
    pub offsets: [u16; BLOCK],
    pub weights: [u16; BLOCK],
}

/// The tables of all stamps in a batch.
#[derive(Default)]
pub struct Tables {
    pub shifts: Vec<Shift>,
    pub picks: Vec<Picks>,
    /// How much of each pixel of a block is covered.
    pub gains: Vec<[u16; BLOCK]>,
    pub segments: Vec<Segment>,
}

impl Tables {
    pub fn clear(&mut self) {
        self.shifts.clear();
        self.picks.clear();
        self.gains.clear();
        self.segments.clear();
    }
}

/// The blocks of a panel that a stamp reaches.
#[derive(Clone, Copy)]
pub struct Span {
    pub first: usize,
    pub end: usize,
    panel_start: u32,
}

impl Span {
    /// The output's column at which `block` starts.
    #[inline(always)]
    pub fn left(self, block: usize) -> u32 {
        self.panel_start + (block * BLOCK) as u32
    }
}

pub struct Columns {
    pub reading: Reading,
    /// Whether any pixel mixes two cells.
    pub mixes: bool,
    /// The blocks in which it covers anything, and those that it covers only in part.
    pub blocks: Blocks,
    pub partial: Blocks,
    /// The first block that has an entry in the tables.
    pub first: usize,
    /// Where its entries start in `shifts` or `picks`, and in `gains`.
    entries: usize,
    pub gains: usize,
    pub runs: RunMap,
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
        let span = Span { first, end, panel_start: panel.start };
        let shifted = across.step == 1.0 && across.ends != Ends::Spaced;
        let mut columns = Self {
            reading: Reading::Shift,
            mixes: false,
            blocks: blocks::between(first as i64, end as i64),
            partial: 0,
            first,
            entries: if shifted { tables.shifts.len() } else { tables.picks.len() },
            gains: tables.gains.len(),
            runs: RunMap::new(across, span, &mut tables.segments),
        };
        if shifted {
            columns.shift(across, span, &mut tables.shifts);
        } else {
            columns.pick(across, span, lanes, &mut tables.picks);
        }
        // Pixels past the panel's end are never seen, so they count as covered.
        let seen = if pixels.end == panel.end { pixels.start..u32::MAX } else { pixels };
        columns.cover(across, span, seen, panel.end - 1, &mut tables.gains);
        columns
    }

    /// Where `block` is in `shifts` or `picks`.
    #[inline(always)]
    pub fn entry(&self, block: usize) -> usize {
        self.entries + block - self.first
    }

    /// The cell that the first pixel of `block` reads, from the start of a row's margin.
    #[inline(always)]
    pub fn first_offset(&self, block: usize, tables: &Tables) -> usize {
        usize::from(match self.reading {
            Reading::Shift => tables.shifts[self.entry(block)].offset,
            _ => tables.picks[self.entry(block)].offsets[0],
        })
    }

    #[inline(always)]
    fn shift(&mut self, across: &Sampling, span: Span, shifts: &mut Vec<Shift>) {
        for block in span.first..span.end {
            let (_, position) = across.reduce(across.position(span.left(block)));
            let tap = across.mix(match across.ends {
                Ends::Clamped => across.clamp(position, BLOCK as f64),
                Ends::Wrapped | Ends::Spaced => position,
            });
            // All of the next cell is no mix at all.
            let (cell, weight) = (tap.cell + i64::from(tap.weight / FULL), tap.weight % FULL);
            shifts.push(Shift { offset: offset(cell), weight });
            self.mixes |= weight != 0;
        }
    }

    #[inline(always)]
    fn pick(&mut self, across: &Sampling, span: Span, lanes: usize, table: &mut Vec<Picks>) {
        // Within the margin a block need not wrap, so its taps rise evenly.
        let even = across.ends != Ends::Spaced && across.step <= 2.0;
        let (least, most) = match across.ends {
            Ends::Clamped => (across.clamp(f64::MIN, 0.0), across.clamp(f64::MAX, 0.0)),
            Ends::Wrapped | Ends::Spaced => (0.0, f64::MAX),
        };
        let mut widest = 0;
        for block in span.first..span.end {
            let (mut picks, left) = (Picks::default(), span.left(block));
            if even {
                let (_, start) = across.reduce(across.position(left));
                for pixel in 0..BLOCK {
                    let tap = across.mix(between(start + pixel as f64 * across.step, least, most));
                    (picks.offsets[pixel], picks.weights[pixel]) = (offset(tap.cell), tap.weight);
                }
            } else {
                for pixel in 0..BLOCK {
                    let tap = across.tap(left + pixel as u32);
                    (picks.offsets[pixel], picks.weights[pixel]) = (offset(tap.cell), tap.weight);
                }
                if across.ends != Ends::Spaced || !unwrap(&mut picks.offsets, across.cycle as u32) {
                    widest = u16::MAX;
                }
            }
            for vector in picks.offsets.chunks_exact(lanes) {
                widest = widest.max(vector[lanes - 1].wrapping_sub(vector[0]));
            }
            self.mixes |= picks.weights != [0; BLOCK];
            table.push(picks);
        }
        self.reading = match (usize::from(widest) + usize::from(self.mixes)) / lanes {
            0 => Reading::Narrow,
            1 => Reading::Wide,
            _ => Reading::Gather,
        };
    }

    /// Finds the blocks that are covered only in part, within `pixels` and up to the `last` one.
    #[inline(always)]
    fn cover(
        &mut self,
        across: &Sampling,
        span: Span,
        pixels: Range<u32>,
        last: u32,
        table: &mut Vec<[u16; BLOCK]>,
    ) {
        if covers(across, &pixels, span.left(span.first), last.min(span.left(span.end) - 1)) {
            return;
        }
        for block in span.first..span.end {
            let (mut gains, left) = ([FULL; BLOCK], span.left(block));
            if !covers(across, &pixels, left, last.min(span.left(block + 1) - 1)) {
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
fn between(value: f64, least: f64, most: f64) -> f64 {
    let value = if value > least { value } else { least };
    if value < most { value } else { most }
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
        if moved > u32::from(offset(cycle.into())) + BLOCK as u32 {
            return false;
        }
        rising[pixel] = moved as u16;
    }
    *offsets = rising;
    true
}
