//! Makes a bitmap, at once or a part in each of several draws.

use crankie_core::Picture;
use fearless_simd::{Level, Simd, dispatch};

use super::bitmap::Bitmap;
use super::cells::{Cells, MARGIN};
use super::downsample::{Downsampler, Row};
use super::index::Indexer;
use super::pace::cost;
use super::pages::Pages;
use super::texels::Texels;
use crate::target::Order;

pub struct BitmapBuilder {
    /// The rows so far.
    pub bitmap: Bitmap,
    downsampler: Downsampler,
    indexer: Indexer,
}

impl BitmapBuilder {
    pub fn new(cells: [Cells; 2], order: Order, pages: Pages) -> Self {
        let mut ranges = [0, 1].map(|a| -MARGIN[a]..cells[a].cycle().ceil() as i64 + MARGIN[a]);
        // Rows that are a multiple of 1 KB apart would crowd into the same sets of the cache.
        if (ranges[0].end + MARGIN[0] + 8) % 256 < 16 {
            ranges[0].end += 16;
        }
        let width = (ranges[0].end - ranges[0].start) as usize;
        Self {
            bitmap: Bitmap::empty(cells, order, pages, width),
            downsampler: Downsampler::new(cells, ranges, pages),
            indexer: Indexer::new(width),
        }
    }

    /// Makes rows until `work` has come to `budget`, and says whether all are made.
    pub fn advance(
        &mut self,
        level: Level,
        picture: &Picture,
        work: &mut usize,
        budget: usize,
    ) -> bool {
        let texels = Texels::of(picture);
        while *work < budget {
            if !dispatch!(level, simd => self.add_row(simd, texels, work)) {
                return true;
            }
        }
        false
    }

    pub fn finish(mut self) -> Bitmap {
        self.bitmap.finish(self.indexer.finish());
        self.bitmap
    }

    #[inline(always)]
    fn add_row<S: Simd>(&mut self, simd: S, texels: Texels<'_>, work: &mut usize) -> bool {
        let Some(row) = self.downsampler.next(texels, work) else { return false };
        if let Row::New(cells) = row {
            *work += cost::STORE * cells.len();
        }
        match self.bitmap.push(row) {
            Some(cells) => self.indexer.add_row(simd, cells),
            None => self.indexer.repeat_row(),
        }
        true
    }
}
