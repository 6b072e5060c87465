//! A picture made ready to draw: laid out as it tiles, with an index of what it holds where.

use std::ops::Range;

use crankie_core::Picture;
use fearless_simd::{Level, Simd, dispatch};

use super::cells::{Cells, MARGIN};
use super::downsample::{self, Row, Texels};
use super::index::{Index, Indexer, Intervals};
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
    pub fn new(
        level: Level,
        picture: &Picture,
        cells: [Cells; 2],
        order: Order,
        pages: Pages,
    ) -> Self {
        let mut ranges = [0, 1].map(|a| -MARGIN[a]..cells[a].cycle().ceil() as i64 + MARGIN[a]);
        // Rows that are a multiple of 1 KB apart would crowd into the same sets of the cache.
        if (ranges[0].end + MARGIN[0] + 8) % 256 < 16 {
            ranges[0].end += 16;
        }
        let [width, height] = ranges.clone().map(|range| (range.end - range.start) as usize);
        let mut bitmap = Self {
            cells,
            order,
            pages,
            width,
            pixels: vec![[0; 4]; width],
            rows: Vec::with_capacity(height),
            index: Index::default(),
            touched_rows: 0..0,
        };
        dispatch!(level, simd => bitmap.fill(simd, picture, ranges));
        // A read from the last row's margin may go on for another margin.
        bitmap.pixels.reserve_exact(MARGIN[0] as usize);
        bitmap.pixels.extend([[0; 4]; MARGIN[0] as usize]);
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

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, picture: &Picture, ranges: [Range<i64>; 2]) {
        let mut indexer = Indexer::new(self.width);
        downsample::for_each_row(
            Texels { size: picture.size(), read_row: &|y, row| picture.read_row(y, row) },
            self.cells,
            ranges,
            self.pages,
            #[inline(always)]
            |row| {
                let id = match row {
                    Row::New(cells) => self.add_row(cells),
                    Row::Skipped => CLEAR_ROW,
                    Row::Like(earlier) => self.rows[earlier],
                };
                if self.rows.last() == Some(&id) {
                    indexer.repeat_row();
                } else {
                    indexer.add_row(simd, &self.pixels[id as usize * self.width..][..self.width]);
                }
                self.rows.push(id);
            },
        );
        self.index = indexer.finish();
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
}
