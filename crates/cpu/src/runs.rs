//! Turns a bitmap's runs of cells into the blocks of a panel that read them.

use std::ops::Range;

use crate::blocks::{self, BLOCK, Blocks};
use crate::cells::Ends;
use crate::columns::Span;
use crate::index::{ENDLESS, Run};
use crate::sampling::Sampling;

/// With a shorter period than this many pixels, a row's runs cost more than they save.
const SHORTEST_PERIOD: f64 = 128.0;
/// The pixels to a cell for which runs are mapped. Below, a block reaches past the margin; above, a
/// few cells fill the output, and their places would overflow.
const CELL_SIZES: Range<f64> = 0.25..1024.0;
/// Places are in blocks, with this many binary digits after the point.
const DIGITS: u32 = 20;
/// More than the rounding error of a place, over the longest row.
const SLACK: i64 = 1 << (DIGITS - 4);
/// From a block's start to that of the next, and to its own last pixel.
const NEXT_BLOCK: i64 = 1 << DIGITS;
const LAST_PIXEL: i64 = ((BLOCK as i64 - 1) << DIGITS) / BLOCK as i64;

/// Blocks in a row that read the same copy of a picture.
#[derive(Clone, Copy)]
pub struct Segment {
    blocks: Blocks,
    /// The place of that copy's cell 0.
    origin: i64,
}

pub struct RunMap {
    /// Which of the batch's segments are its own. With none, runs say nothing.
    segments: Range<usize>,
    /// The width of a cell.
    cell: i64,
    /// The blocks at which a segment follows another.
    pub joins: Blocks,
}

impl RunMap {
    #[inline(always)]
    pub fn new(across: &Sampling, span: Span, segments: &mut Vec<Segment>) -> Self {
        let first = segments.len();
        let long = across.ends == Ends::Wrapped && across.cycle * across.cell >= SHORTEST_PERIOD;
        let mapped = (long || across.ends == Ends::Clamped) && CELL_SIZES.contains(&across.cell);
        let (mut present, mut joins) = (f64::NAN, 0);
        for block in span.first..if mapped { span.end } else { 0 } {
            let (copy, position) = across.reduce(across.position(span.left(block)));
            if copy != present {
                present = copy;
                let blocks = blocks::between(block as i64, span.end as i64);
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

    /// The blocks that may read a cell of `runs`.
    #[inline(always)]
    pub fn touching(&self, runs: &[Run], segments: &[Segment]) -> Blocks {
        if runs == [ENDLESS] || self.segments.is_empty() && !runs.is_empty() {
            return Blocks::MAX;
        }
        // A pixel reads the cell at its place and the next, hence the extra cell before a run.
        self.blocks(runs, segments, [-self.cell - LAST_PIXEL - SLACK, SLACK])
    }

    /// The blocks that surely read only cells of one of `runs`. Neighbours among them read the
    /// same run, unless the second is one of the [`RunMap::joins`].
    #[inline(always)]
    pub fn within(&self, runs: &[Run], segments: &[Segment]) -> Blocks {
        if runs == [ENDLESS] {
            return Blocks::MAX;
        }
        self.blocks(runs, segments, [SLACK, -self.cell - NEXT_BLOCK - SLACK])
    }

    /// The blocks that start within a run, once its two ends are moved by `nudge`.
    #[inline(always)]
    fn blocks(&self, runs: &[Run], segments: &[Segment], nudge: [i64; 2]) -> Blocks {
        let mut found = 0;
        for segment in &segments[self.segments.clone()] {
            let block_from = |cell: i32, nudge: i64| {
                (segment.origin + i64::from(cell) * self.cell + nudge + (1 << DIGITS) - 1) >> DIGITS
            };
            for &[start, end] in runs {
                found |= blocks::between(block_from(start, nudge[0]), block_from(end, nudge[1]))
                    & segment.blocks;
            }
        }
        found
    }
}

#[inline(always)]
fn place(blocks: f64) -> i64 {
    (blocks * f64::from(1 << DIGITS)) as i64
}
