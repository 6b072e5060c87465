//! A picture made ready to draw: laid out as it tiles, and indexed by where it is clear and solid.

use std::ops::Range;

use crankie_core::Picture;

use crate::Pixel;
use crate::averaging::{self, Row};
use crate::blocks::BLOCK;
use crate::cells::Cells;
use crate::target::Order;

/// Cells kept before and after the cycle along each axis. Along x a whole block can be read from
/// wherever it starts, so that no kernel has to wrap or clamp.
pub const MARGIN: [i64; 2] = [4 * BLOCK as i64, 3];

/// Clear or solid runs with fewer cells would rarely cover a block, so they count as translucent.
const SHORTEST_RUN: usize = 8;
/// Rows that share one list of runs. Each group also takes in the first row of the next.
const GROUP: usize = 8;
/// Stands for no end. A run that reaches the end of a margin goes on to here.
const FAR: i32 = 1 << 24;

/// Cells from one up to another.
pub type Run = [i32; 2];

/// One of a bitmap's different rows. Equal neighbours share one.
pub type RowId = u32;
/// The row with nothing in it.
pub const CLEAR_ROW: RowId = 0;

/// What a group of rows holds where.
pub struct Runs<'a> {
    /// Outside these runs all of its rows are clear.
    pub touched: &'a [Run],
    /// Within these, all are solid.
    pub solid: &'a [Run],
}

pub struct Bitmap {
    pub cells: [Cells; 2],
    pub order: Order,
    /// Cells in a row, margins included.
    width: usize,
    pixels: Vec<Pixel>,
    /// The row at each cell along y, margins included.
    rows: Vec<RowId>,
    runs: Vec<Run>,
    /// For each group of rows, where its touched and its solid runs start, and where they end.
    run_starts: Vec<[u32; 3]>,
    /// The cells along y outside which it is clear.
    pub touched_rows: Range<i64>,
}

impl Bitmap {
    pub fn new(picture: &Picture, cells: [Cells; 2], order: Order) -> Self {
        let ranges = [0, 1].map(|a| -MARGIN[a]..cells[a].cycle().ceil() as i64 + MARGIN[a]);
        let [width, height] = ranges.clone().map(|range| (range.end - range.start) as usize);
        let mut bitmap = Self {
            cells,
            order,
            width,
            pixels: vec![[0; 4]; width],
            rows: Vec::with_capacity(height),
            runs: Vec::new(),
            run_starts: Vec::new(),
            touched_rows: 0..0,
        };
        averaging::for_each_row(picture, &cells, ranges, |row| {
            let id = match row {
                Row::New(cells) => bitmap.add_row(cells),
                Row::Like(earlier) => bitmap.rows[earlier],
            };
            bitmap.rows.push(id);
        });
        bitmap.pixels.shrink_to_fit();
        (0..height)
            .step_by(GROUP)
            .for_each(|first| bitmap.index_group(first..height.min(first + GROUP + 1)));
        let touched = |id: &RowId| *id != CLEAR_ROW;
        if let Some((first, last)) =
            bitmap.rows.iter().position(touched).zip(bitmap.rows.iter().rposition(touched))
        {
            bitmap.touched_rows = first as i64 - MARGIN[1]..last as i64 + 1 - MARGIN[1];
        }
        bitmap
    }

    /// The row at `cell` along y, which may be in the margins.
    #[inline(always)]
    pub fn row_at(&self, cell: i64) -> RowId {
        self.rows[(cell + MARGIN[1]) as usize]
    }

    /// The bytes of all different rows, each from the start of its margin.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    #[inline(always)]
    pub fn row_bytes(&self) -> usize {
        4 * self.width
    }

    /// The group that holds the row at `cell` along y, and the next.
    #[inline(always)]
    pub fn group_at(cell: i64) -> usize {
        (cell + MARGIN[1]) as usize / GROUP
    }

    #[inline(always)]
    pub fn runs(&self, group: usize) -> Runs<'_> {
        let [touched, solid, end] = self.run_starts[group].map(|start| start as usize);
        Runs { touched: &self.runs[touched..solid], solid: &self.runs[solid..end] }
    }

    fn add_row(&mut self, row: &[Pixel]) -> RowId {
        if row == &self.pixels[..self.width] {
            return CLEAR_ROW;
        }
        if self.pixels.capacity() < self.pixels.len() + self.width {
            // Doubling would ask for a gigabyte too much at the largest sizes.
            self.pixels.reserve_exact(16 * self.width + self.pixels.len() / 4);
        }
        match self.order {
            Order::Rgba => self.pixels.extend_from_slice(row),
            Order::Bgra => self.pixels.extend(row.iter().map(|&pixel| Order::Bgra.arrange(pixel))),
        }
        (self.pixels.len() / self.width - 1) as RowId
    }

    fn index_group(&mut self, rows: Range<usize>) {
        // For each column, the bits that any row has set and those that all have.
        let (mut any, mut all) = (vec![0; self.width], vec![u32::MAX; self.width]);
        for same in self.rows[rows].chunk_by(|a, b| a == b) {
            let row = &self.pixels[same[0] as usize * self.width..][..self.width];
            for ((any, all), pixel) in any.iter_mut().zip(&mut all).zip(row) {
                *any |= u32::from_le_bytes(*pixel);
                *all &= u32::from_le_bytes(*pixel);
            }
        }
        let (touched, mut start) = (self.runs.len() as u32, 0);
        for_each_run(
            &any,
            |bits| bits == 0,
            |clear| {
                self.push_run(start..clear.start);
                start = clear.end;
            },
        );
        self.push_run(start..self.width);
        let solid = self.runs.len() as u32;
        for_each_run(&all, |bits| bits >> 24 == 255, |run| self.push_run(run));
        self.run_starts.push([touched, solid, self.runs.len() as u32]);
    }

    fn push_run(&mut self, run: Range<usize>) {
        let cell = |index: usize| match index {
            0 => -FAR,
            _ if index == self.width => FAR,
            _ => index as i32 - MARGIN[0] as i32,
        };
        if !run.is_empty() {
            self.runs.push([cell(run.start), cell(run.end)]);
        }
    }
}

impl Runs<'_> {
    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        matches!(self.solid, [[start, FAR]] if *start == -FAR)
    }
}

/// Calls `found` with each run of columns that pass `test`, unless it is short.
fn for_each_run(columns: &[u32], test: impl Fn(u32) -> bool, mut found: impl FnMut(Range<usize>)) {
    let mut start = 0;
    for run in columns.chunk_by(|&a, &b| test(a) == test(b)) {
        if run.len() >= SHORTEST_RUN && test(run[0]) {
            found(start..start + run.len());
        }
        start += run.len();
    }
}
