//! A picture made ready to draw: laid out as it tiles, and indexed by where it is clear and solid.

use std::ops::Range;

use crankie_core::Picture;

use crate::blocks::BLOCK;
use crate::cells::Cells;
use crate::target::Order;
use crate::{Pixel, averaging};

/// Cells kept before and after the cycle along each axis. Along x a whole block can be read from
/// wherever it starts, so that no kernel has to wrap or clamp.
pub const MARGIN: [i64; 2] = [4 * BLOCK as i64, 3];

/// Clear or solid runs with fewer cells would rarely cover a block, so they count as translucent.
const SHORTEST_RUN: usize = 8;
/// Runs of one colour with fewer cells are not worth filling apart.
const SHORTEST_FLAT_RUN: usize = 96;
/// Stands for no end. A run that reaches the end of a margin goes on to here.
const FAR: i32 = 1 << 24;

/// Cells from one up to another.
pub type Run = [i32; 2];

/// One of a bitmap's different rows. Equal neighbours share one.
pub type RowId = u32;
/// The row with nothing in it.
pub const CLEAR_ROW: RowId = 0;

/// What a row holds where.
pub struct Row<'a> {
    /// Outside these runs it is clear.
    pub touched: &'a [Run],
    pub solid: &'a [Run],
    /// Runs of one solid colour.
    pub flat: &'a [Run],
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
    /// For each row, where its touched, solid and flat runs start, and where the last end.
    run_starts: Vec<[u32; 4]>,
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
            pixels: Vec::with_capacity(width * (height + 1)),
            rows: Vec::with_capacity(height),
            runs: Vec::new(),
            run_starts: vec![[0; 4]],
            touched_rows: 0..0,
        };
        bitmap.pixels.resize(width, [0; 4]);
        let mut id = CLEAR_ROW;
        averaging::for_each_row(picture, &cells, ranges, |row| {
            id = row.map_or(id, |row| bitmap.add_row(row));
            bitmap.rows.push(id);
        });
        bitmap.pixels.shrink_to_fit();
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

    /// The bytes of a row, from the start of its margin.
    #[inline(always)]
    pub fn bytes(&self, id: RowId) -> &[u8] {
        self.pixels[id as usize * self.width..][..self.width].as_flattened()
    }

    #[inline(always)]
    pub fn row(&self, id: RowId) -> Row<'_> {
        let [touched, solid, flat, end] = self.run_starts[id as usize].map(|start| start as usize);
        Row {
            touched: &self.runs[touched..solid],
            solid: &self.runs[solid..flat],
            flat: &self.runs[flat..end],
        }
    }

    fn add_row(&mut self, row: &mut [Pixel]) -> RowId {
        let touched = self.runs.len() as u32;
        let mut start = 0;
        for_each_run(
            row,
            |pixel| *pixel == [0; 4],
            SHORTEST_RUN,
            |clear| {
                self.push_run(start..clear.start);
                start = clear.end;
            },
        );
        self.push_run(start..row.len());
        let solid = self.runs.len() as u32;
        if solid == touched {
            return CLEAR_ROW;
        }
        let mut solid_runs = Vec::new();
        for_each_run(row, |pixel| pixel[3] == 255, SHORTEST_RUN, |run| solid_runs.push(run));
        solid_runs.iter().for_each(|run| self.push_run(run.clone()));
        let flat = self.runs.len() as u32;
        for run in solid_runs.into_iter().filter(|run| run.len() >= SHORTEST_FLAT_RUN) {
            let mut start = run.start;
            for same in row[run].chunk_by(|a, b| a == b) {
                if same.len() >= SHORTEST_FLAT_RUN {
                    self.push_run(start..start + same.len());
                }
                start += same.len();
            }
        }
        self.run_starts.push([touched, solid, flat, self.runs.len() as u32]);
        if self.order == Order::Bgra {
            row.iter_mut().for_each(|pixel| *pixel = Order::Bgra.arrange(*pixel));
        }
        self.pixels.extend_from_slice(row);
        self.run_starts.len() as RowId - 1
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

impl Row<'_> {
    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        matches!(self.solid, [[start, FAR]] if *start == -FAR)
    }
}

/// Calls `found` with each run of at least `shortest` pixels that pass `test`.
fn for_each_run(
    row: &[Pixel],
    test: impl Fn(&Pixel) -> bool,
    shortest: usize,
    mut found: impl FnMut(Range<usize>),
) {
    // Skipping whole blocks first lets the compiler use vector instructions.
    let run_from = |start: usize, passing: bool| {
        let alike = |block: &&[Pixel; BLOCK]| {
            block.iter().fold(true, |all, pixel| all & (test(pixel) == passing))
        };
        let skipped = start + BLOCK * row[start..].as_chunks().0.iter().take_while(alike).count();
        skipped + row[skipped..].iter().take_while(|pixel| test(pixel) == passing).count()
    };
    let mut end = 0;
    while end < row.len() {
        let start = run_from(end, false);
        end = run_from(start, true);
        if end - start >= shortest {
            found(start..end);
        }
    }
}
