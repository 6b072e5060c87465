//! A picture made ready to draw: laid out as it tiles, with an index of what it holds where.

use std::ops::Range;

use super::cells::{Cells, MARGIN};
use super::downsample::Row;
use super::index::{Index, Intervals};
use super::pages::Pages;
use crate::Pixel;
use crate::target::Order;

/// One of a bitmap's different rows. Equal neighbours share one.
pub type RowId = u32;
/// The row with nothing in it.
pub const CLEAR_ROW: RowId = 0;

pub struct Bitmap {
    pub cells: [Cells; 2],
    pub order: Order,
    /// The rows that it holds. The others count as clear.
    pub pages: Pages,
    /// Cells in a row, margins included.
    width: usize,
    pixels: Vec<Pixel>,
    /// The row at each cell along y, margins included.
    rows: Vec<RowId>,
    index: Index,
    /// The cells along y outside which it is clear.
    pub touched_rows: Range<i64>,
}

impl Bitmap {
    /// One with no rows yet, each of which will have `width` cells.
    pub fn empty(cells: [Cells; 2], order: Order, pages: Pages, width: usize) -> Self {
        let (pixels, index) = (vec![[0; 4]; width], Index::default());
        Self { cells, order, pages, width, pixels, rows: Vec::new(), index, touched_rows: 0..0 }
    }

    /// The row at `cell` along y, which may be in the margins.
    #[inline(always)]
    pub fn row_at(&self, cell: i64) -> RowId {
        self.rows[(cell + MARGIN[1]) as usize]
    }

    /// The intervals of the window of rows from `cell` along y.
    #[inline(always)]
    pub fn intervals_from(&self, cell: i64) -> Intervals<'_> {
        self.index.intervals((cell + MARGIN[1]) as usize)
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

    /// Adds the next row along y. Gives its cells, unless it is the same as the row before.
    pub fn push(&mut self, row: Row<'_>) -> Option<&[Pixel]> {
        let id = match row {
            Row::New(cells) => self.store(cells),
            Row::Skipped => CLEAR_ROW,
            Row::Like(earlier) => self.rows[earlier],
        };
        let differs = self.rows.last() != Some(&id);
        self.rows.push(id);
        differs.then(|| &self.pixels[id as usize * self.width..][..self.width])
    }

    /// Ends it after its last row.
    pub fn finish(&mut self, index: Index) {
        // A read from the last row's margin may go on for another margin.
        self.pixels.reserve_exact(MARGIN[0] as usize);
        self.pixels.extend([[0; 4]; MARGIN[0] as usize]);
        self.pixels.shrink_to_fit();
        self.index = index;
        let (rows, touched) = (self.rows.iter(), |id: &RowId| *id != CLEAR_ROW);
        if let Some((first, last)) =
            rows.clone().position(touched).zip(rows.clone().rposition(touched))
        {
            self.touched_rows = first as i64 - MARGIN[1]..last as i64 + 1 - MARGIN[1];
        }
    }

    fn store(&mut self, row: &[Pixel]) -> RowId {
        if row == &self.pixels[..self.width] {
            return CLEAR_ROW;
        }
        if self.pixels.capacity() < self.pixels.len() + self.width {
            // Doubling would ask for a gigabyte too much at the largest sizes.
            self.pixels.reserve_exact(16 * self.width + self.pixels.len() / 4);
        }
        self.order.extend(&mut self.pixels, row);
        (self.pixels.len() / self.width - 1) as RowId
    }
}
