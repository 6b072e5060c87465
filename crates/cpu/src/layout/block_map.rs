//! Turns a bitmap's intervals of cells into the blocks of a panel that read them.

use std::ops::Range;

use crate::prepare::cells::Wrap;
use crate::prepare::index::{ENDLESS, Interval};
use crate::prepare::sampling::Sampling;
use crate::simd::blocks::{self, BLOCK, Blocks};

/// With a shorter period than this many pixels, a row's intervals cost more than they save.
const MIN_PERIOD: f64 = 128.0;
/// The pixels to a cell for which intervals are mapped. Below, a block reaches past the margin; above, a
/// few cells fill the output, and their places would overflow.
const CELL_SIZES: Range<f64> = 0.25..1024.0;
/// Places are in blocks, with this many binary digits after the point.
const FRACTION_BITS: u32 = 20;
/// More than the rounding error of a place, over the longest row.
const SLACK: i64 = 1 << (FRACTION_BITS - 4);
/// From a block's start to that of the next, and to its own last pixel.
const NEXT_BLOCK: i64 = 1 << FRACTION_BITS;
const LAST_PIXEL: i64 = ((BLOCK as i64 - 1) << FRACTION_BITS) / BLOCK as i64;

/// The blocks of a panel that a picture reaches.
#[derive(Clone, Copy)]
pub struct BlockRange {
    pub first: usize,
    pub end: usize,
    pub panel_start: u32,
}

impl BlockRange {
    /// The output's column at which `block` starts.
    #[inline(always)]
    pub fn left(self, block: usize) -> u32 {
        self.panel_start + (block * BLOCK) as u32
    }
}

/// Blocks in a row that read the same copy of a picture.
#[derive(Clone, Copy)]
pub struct Segment {
    blocks: Blocks,
    /// The place of that copy's cell 0.
    origin: i64,
}

pub struct BlockMap {
    /// Which of the batch's segments are its own. With none, intervals say nothing.
    segments: Range<usize>,
    /// The width of a cell.
    cell: i64,
    /// The blocks at which a segment follows another.
    pub joins: Blocks,
}

impl BlockMap {
    #[inline(always)]
    pub fn new(across: &Sampling, range: BlockRange, segments: &mut Vec<Segment>) -> Self {
        let first = segments.len();
        let long = across.wrap == Wrap::Wrapped && across.cycle * across.cell >= MIN_PERIOD;
        let mapped = (long || across.wrap == Wrap::Clamped) && CELL_SIZES.contains(&across.cell);
        let (mut present, mut joins) = (f64::NAN, 0);
        for block in range.first..if mapped { range.end } else { 0 } {
            let (copy, position) = across.reduce(across.position(range.left(block)));
            if copy != present {
                present = copy;
                let blocks = blocks::between(block as i64, range.end as i64);
                if let Some(before) = segments[first..].last_mut() {
                    before.blocks &= !blocks;
                    joins |= 1 << block;
                }
                let origin = place(block as f64 - position * across.cell / BLOCK as f64);
                segments.push(Segment { blocks, origin });
            }
        }
        Self { segments: first..segments.len(), cell: place(across.cell / BLOCK as f64), joins }
    }

    /// The blocks that may read a cell of `intervals`.
    #[inline(always)]
    pub fn touching(&self, intervals: &[Interval], segments: &[Segment]) -> Blocks {
        if intervals == [ENDLESS] || self.segments.is_empty() && !intervals.is_empty() {
            return Blocks::MAX;
        }
        // A pixel reads the cell at its place and the next, hence the extra cell before an interval.
        self.blocks(intervals, segments, [-self.cell - LAST_PIXEL - SLACK, SLACK])
    }

    /// The blocks that surely read only cells of one of `intervals`. Neighbours among them read the
    /// same interval, unless the second is one of the [`BlockMap::joins`].
    #[inline(always)]
    pub fn within(&self, intervals: &[Interval], segments: &[Segment]) -> Blocks {
        if intervals == [ENDLESS] {
            return Blocks::MAX;
        }
        self.blocks(intervals, segments, [SLACK, -self.cell - NEXT_BLOCK - SLACK])
    }

    /// The blocks that start within an interval, once its two ends are moved by `nudge`.
    #[inline(always)]
    fn blocks(&self, intervals: &[Interval], segments: &[Segment], nudge: [i64; 2]) -> Blocks {
        let mut found = 0;
        for segment in &segments[self.segments.clone()] {
            let block_from = |cell: i32, nudge: i64| {
                (segment.origin + i64::from(cell) * self.cell + nudge + (1 << FRACTION_BITS) - 1)
                    >> FRACTION_BITS
            };
            for &[start, end] in intervals {
                found |= blocks::between(block_from(start, nudge[0]), block_from(end, nudge[1]))
                    & segment.blocks;
            }
        }
        found
    }
}

#[inline(always)]
fn place(blocks: f64) -> i64 {
    (blocks * f64::from(1 << FRACTION_BITS)) as i64
}
