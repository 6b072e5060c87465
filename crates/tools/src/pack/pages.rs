//! Lays cuts out on pages. They need no padding, as nothing outside a frame is ever sampled.

use std::cmp::Reverse;

use crankie::Picture;
use guillotiere::{SimpleAtlasAllocator, size2};

use crate::canvas::Canvas;

/// How many of the newest pages are searched for room, which keeps the time in step with the cuts.
const OPEN_PAGES: usize = 16;

/// Where a cut lies.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub page: usize,
    pub at: [u32; 2],
}

/// The layout of a pack.
pub struct Pages {
    /// One for each cut.
    pub slots: Vec<Slot>,
    /// The cuts on each page.
    pub contents: Vec<Vec<usize>>,
}

impl Pages {
    /// Finds a slot for each cut. One with a side longer than `limit` gets a page as long.
    pub fn new(cuts: &[Picture], limit: u32) -> Self {
        let mut tallest_first: Vec<usize> = (0..cuts.len()).collect();
        tallest_first.sort_by_key(|&cut| Reverse((cuts[cut].size()[1], cuts[cut].size()[0])));
        let mut pages = Self { slots: vec![Slot::default(); cuts.len()], contents: Vec::new() };
        let mut room = Vec::new();
        for cut in tallest_first {
            let [width, height] = cuts[cut].size().map(u32::cast_signed);
            let slot = (room.len().saturating_sub(OPEN_PAGES)..).find_map(|page| {
                if page == room.len() {
                    room.push(SimpleAtlasAllocator::new(
                        size2(limit, limit).to_i32().max(size2(width, height)),
                    ));
                    pages.contents.push(Vec::new());
                }
                let found = room[page].allocate(size2(width, height))?;
                Some(Slot { page, at: found.min.to_u32().to_array() })
            });
            pages.slots[cut] = slot.expect("a new page has room for any cut");
            pages.contents[pages.slots[cut].page].push(cut);
        }
        pages
    }

    /// One page, no larger than its cuts need.
    pub fn draw(&self, page: usize, cuts: &[Picture]) -> Canvas {
        let placed = || self.contents[page].iter().map(|&cut| (&cuts[cut], self.slots[cut].at));
        let end = |a: usize| placed().map(|(cut, at)| at[a] + cut.size()[a]).fold(1, u32::max);
        let mut canvas = Canvas::new([end(0), end(1)], [0; 4]);
        placed().for_each(|(cut, at)| canvas.paste(cut, at));
        canvas
    }
}
