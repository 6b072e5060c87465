//! Which rows a bitmap holds. One that is too large to keep whole holds those around the view.

use super::cells::MARGIN;
use super::sampling::Sampling;

/// Rows in a page. The longest bitmap, of a mirrored picture, has 65 pages.
const PAGE: i64 = 512;

/// A set of pages, as the bits of a number.
#[derive(Clone, Copy, PartialEq)]
pub struct Pages(u128);

impl Pages {
    pub const ALL: Self = Self(u128::MAX);
    /// A bitmap with no more rows than this would hold them all anyway.
    pub const MIN_HEIGHT: f64 = 3.0 * PAGE as f64;

    /// Those that an output of `height` rows reads.
    pub fn in_view(down: &Sampling, height: u32) -> Self {
        let cells = (0..height).map(|y| down.tap(y).cell);
        Self(cells.fold(0, |pages, cell| pages | page_of(cell) | page_of(cell + 1)))
    }

    /// These and their neighbours, so that a view which sways does not leave them.
    pub fn widened(self) -> Self {
        Self(self.0 | self.0 << 1 | self.0 >> 1)
    }

    pub fn holds(self, cell: i64) -> bool {
        self.0 & page_of(cell) != 0
    }

    pub fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}

fn page_of(cell: i64) -> u128 {
    1 << ((cell + MARGIN[1]) / PAGE)
}
