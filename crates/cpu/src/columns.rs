//! Everything about a stamp that is the same in each of its rows: for each block of a panel, where
//! it reads the bitmap and how.

use std::ops::Range;

use crate::FULL;
use crate::bitmap::{MARGIN, Run};
use crate::blocks::{self, BLOCK, Blocks};
use crate::cells::Ends;
use crate::sampling::Sampling;

/// With a shorter period than this many pixels, a row's runs cost more than they save.
const SHORTEST_INDEXED_PERIOD: f64 = 128.0;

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

/// A 16-bit weight or gain for each pair of channels of each pixel of a block.
pub type Factors = [u32; BLOCK];

/// Where the pixels of one block come from. Offsets count from the start of a row's margin.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Picks {
    /// The bytes of each pixel's first cell in its vector's window; or, to gather, its offset.
    pub cells: [u32; BLOCK],
    pub weights: Factors,
    /// The offset of each vector's window.
    pub windows: [u32; BLOCK / 4],
}

/// Where a block that is only shifted comes from.
#[derive(Clone, Copy)]
pub struct Shift {
    pub offset: u32,
    pub weight: u16,
}

/// Blocks in a row whose place in the bitmap rises evenly.
#[derive(Clone, Copy)]
pub struct Segment {
    blocks: Blocks,
    /// Where cell 0 lies, in blocks from the panel's start.
    origin: i64,
}

/// Binary places in a number of blocks.
const PLACES: u32 = 20;

/// The tables of all stamps in a batch.
#[derive(Default)]
pub struct Tables {
    pub shifts: Vec<Shift>,
    pub picks: Vec<Picks>,
    pub gains: Vec<Factors>,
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
    pub entries: usize,
    pub gains: usize,
    segments: Range<usize>,
    /// The blocks that are in no segment, about which runs say nothing.
    pub unindexed: Blocks,
    blocks_to_a_cell: i64,
    /// From a block's start to its last pixel, in blocks.
    last_pixel: i64,
}

impl Columns {
    /// Tabulates `pixels` of the output in the panel that starts at `left`, for vectors of `lanes`.
    #[inline(always)]
    pub fn new(
        across: &Sampling,
        pixels: Range<u32>,
        panel: &Range<u32>,
        lanes: usize,
        tables: &mut Tables,
    ) -> Self {
        let span = (pixels.start - panel.start) as usize / BLOCK
            ..((pixels.end - panel.start) as usize).div_ceil(BLOCK);
        let left = |block: usize| panel.start + (block * BLOCK) as u32;
        let shifted = across.step == 1.0 && across.ends != Ends::Spaced;
        let fixed = |blocks: f64| (blocks * f64::from(1 << PLACES)) as i64;
        let mut columns = Self {
            reading: Reading::Shift,
            mixes: false,
            blocks: blocks::between(span.start as i64, span.end as i64),
            partial: 0,
            first: span.start,
            entries: if shifted { tables.shifts.len() } else { tables.picks.len() },
            gains: tables.gains.len(),
            segments: tables.segments.len()..tables.segments.len(),
            unindexed: 0,
            blocks_to_a_cell: fixed((1.0 / across.step / BLOCK as f64).min(MOST_BLOCKS_TO_A_CELL)),
            last_pixel: fixed((BLOCK - 1) as f64 / BLOCK as f64),
        };
        if shifted {
            columns.shift(across, span.clone().map(left), tables);
        } else {
            columns.pick(across, span.clone().map(left), lanes, tables);
        }

        // Pixels past the panel's end are never seen, so they count as covered.
        let seen = |pixel: u32| pixel.min(panel.end - 1);
        let covers =
            |from: u32, to: u32| pixels.start <= from && to < pixels.end && across.covers(from, to);
        let whole = covers(left(span.start), seen(left(span.end) - 1));
        for block in span.clone().filter(|_| !whole) {
            let mut gains = [doubled(FULL); BLOCK];
            if !covers(left(block), seen(left(block + 1) - 1)) {
                for (pixel, gain) in (left(block)..).map(seen).zip(&mut gains) {
                    *gain = if pixels.contains(&pixel) { doubled(across.gain(pixel)) } else { 0 };
                }
                columns.partial |= 1 << block;
                columns.blocks &= !(Blocks::from(gains == [0; BLOCK]) << block);
            }
            tables.gains.push(gains);
        }

        let long =
            across.ends == Ends::Wrapped && across.cycle / across.step >= SHORTEST_INDEXED_PERIOD;
        let indexed = (long || across.ends == Ends::Clamped)
            && (1.0 / BLOCK as f64 / MOST_BLOCKS_TO_A_CELL..=2.0).contains(&across.step);
        let mut block = span.start;
        while indexed && block < span.end {
            let (copies, position) = across.reduce(across.position(left(block)));
            let same_copy = |next: &usize| across.reduce(across.position(left(*next))).0 == copies;
            let end = (block + 1..span.end).find(|next| !same_copy(next)).unwrap_or(span.end);
            let origin = fixed(block as f64 - position / across.step / BLOCK as f64);
            tables
                .segments
                .push(Segment { blocks: blocks::between(block as i64, end as i64), origin });
            block = end;
        }
        columns.segments.end = tables.segments.len();
        if !indexed {
            columns.unindexed = columns.blocks;
        }
        columns
    }

    #[inline(always)]
    fn shift(&mut self, across: &Sampling, lefts: impl Iterator<Item = u32>, tables: &mut Tables) {
        for left in lefts {
            let (_, position) = across.reduce(across.position(left));
            let tap = across.mix(match across.ends {
                Ends::Clamped => across.clamp(position, BLOCK as f64),
                Ends::Wrapped | Ends::Spaced => position,
            });
            // All of the next cell is no mix at all.
            let (cell, weight) = (tap.cell + i64::from(tap.weight / FULL), tap.weight % FULL);
            tables.shifts.push(Shift { offset: offset(cell), weight });
            self.mixes |= weight != 0;
        }
    }

    #[inline(always)]
    fn pick(
        &mut self,
        across: &Sampling,
        lefts: impl Iterator<Item = u32>,
        lanes: usize,
        tables: &mut Tables,
    ) {
        let steps: [f64; BLOCK] = std::array::from_fn(|pixel| pixel as f64 * across.step);
        let mut widest = 0;
        for left in lefts {
            let mut picks = Picks::default();
            let (_, start) = across.reduce(across.position(left));
            let lanes_of = picks.cells.iter_mut().zip(&mut picks.weights).zip(steps);
            // Within the margin a block need not wrap, so its taps rise evenly.
            if across.ends == Ends::Spaced || across.step > 2.0 {
                for (((cell, weight), _), pixel) in lanes_of.zip(left..) {
                    let tap = across.tap(pixel);
                    (*cell, *weight) = (offset(tap.cell), doubled(tap.weight));
                }
            } else {
                let [least, most] = match across.ends {
                    Ends::Clamped => [f64::MIN, f64::MAX].map(|far| across.clamp(far, 0.0)),
                    Ends::Wrapped | Ends::Spaced => [0.0, f64::MAX],
                };
                for ((cell, weight), step) in lanes_of {
                    let tap = across.mix((start + step).max(least).min(most));
                    (*cell, *weight) = (offset(tap.cell), doubled(tap.weight));
                }
            }
            if across.ends == Ends::Spaced {
                unwrap(&mut picks.cells, across.cycle as u32);
            }
            for (vector, window) in picks.cells.chunks(lanes).zip(&mut picks.windows) {
                *window = vector[0];
                widest = vector
                    .iter()
                    .fold(widest, |widest, cell| widest.max(cell.wrapping_sub(vector[0])));
            }
            self.mixes |= picks.weights != [0; BLOCK];
            tables.picks.push(picks);
        }
        self.reading = match (widest as usize).saturating_add(usize::from(self.mixes)) / lanes {
            0 => Reading::Narrow,
            1 => Reading::Wide,
            _ => Reading::Gather,
        };
        for picks in
            tables.picks[self.entries..].iter_mut().filter(|_| self.reading != Reading::Gather)
        {
            for (vector, window) in picks.cells.chunks_mut(lanes).zip(picks.windows) {
                let bytes = u32::from_ne_bytes([0, 1, 2, 3]);
                vector.iter_mut().for_each(|cell| *cell = (*cell - window) * 0x0404_0404 + bytes);
            }
        }
    }

    /// The blocks that read any cell of `runs`.
    #[inline(always)]
    pub fn touching(&self, runs: &[Run], tables: &Tables) -> Blocks {
        let mut found = self.unindexed;
        for segment in &tables.segments[self.segments.clone()] {
            let touching = runs.iter().fold(0, |touching, &[start, end]| {
                let first = self.place(segment, start - 1) - self.last_pixel - SLACK;
                touching
                    | blocks::between(ceiling(first), ceiling(self.place(segment, end) + SLACK))
            });
            found |= touching & segment.blocks;
        }
        found
    }

    /// The blocks that read only cells of one of `runs`.
    #[inline(always)]
    pub fn within(&self, runs: &[Run], tables: &Tables) -> Blocks {
        let mut found = 0;
        for segment in &tables.segments[self.segments.clone()] {
            let within = runs.iter().fold(0, |within, &[start, end]| {
                let last = self.place(segment, end - 1) - self.last_pixel - SLACK;
                within | blocks::between(ceiling(self.place(segment, start) + SLACK), ceiling(last))
            });
            found |= within & segment.blocks;
        }
        found
    }

    #[inline(always)]
    fn place(&self, segment: &Segment, cell: i32) -> i64 {
        segment.origin + i64::from(cell) * self.blocks_to_a_cell
    }
}

/// Beyond this enlargement a few cells fill the output, and their places would overflow.
const MOST_BLOCKS_TO_A_CELL: f64 = 64.0;
/// More than the rounding error of a place, over the longest row.
const SLACK: i64 = 1 << (PLACES - 4);

#[inline(always)]
fn ceiling(place: i64) -> i64 {
    (place + (1 << PLACES) - 1) >> PLACES
}

#[inline(always)]
fn offset(cell: i64) -> u32 {
    (cell + MARGIN[0]) as u32
}

/// A factor for both pairs of a pixel's channels.
#[inline(always)]
pub fn doubled(factor: u16) -> u32 {
    u32::from(factor) * 0x1_0001
}

/// Moves cells that wrapped round into the margin, if they fit, so that they rise.
#[inline(always)]
fn unwrap(cells: &mut [u32; BLOCK], cycle: u32) {
    let (mut rising, mut laps) = (*cells, 0);
    for index in 1..BLOCK {
        laps += cycle * u32::from(cells[index] < cells[index - 1]);
        rising[index] += laps;
    }
    if rising[BLOCK - 1] <= offset(cycle.into()) + BLOCK as u32 {
        *cells = rising;
    }
}
