//! Where a bitmap is clear, solid and flat, for each window of rows that a stripe may read.

use std::collections::VecDeque;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::cells::MARGIN;
use crate::Pixel;
use crate::simd::blocks::STRIPE;
use crate::simd::kernels::{self, lanes};

/// The rows in a window. Each of a stripe's lines may mix a row with the next.
pub const WINDOW: usize = STRIPE + 1;
/// Clear or solid intervals with fewer cells would rarely cover a block, so they count as translucent.
const MIN_INTERVAL: usize = 8;
/// A flat interval saves nothing until it covers two blocks.
const MIN_FLAT_INTERVAL: usize = 24;
/// Stands for no end. An interval that reaches the end of a margin goes on to here.
const FAR: i32 = 1 << 24;

/// Cells from one up to another.
pub type Interval = [i32; 2];
/// The interval of all cells.
pub const ENDLESS: Interval = [-FAR, FAR];

/// What a window of rows holds where.
pub struct Intervals<'a> {
    /// Outside these intervals all of its rows are clear.
    pub touched: &'a [Interval],
    /// Within these, all are solid.
    pub solid: &'a [Interval],
    /// Within each of these, each row has one colour.
    pub flat: &'a [Interval],
}

#[derive(Default)]
pub struct Index {
    intervals: Vec<Interval>,
    /// For the window from each row: where its three kinds of interval start, and where the last ends.
    windows: Vec<[u32; 4]>,
}

impl Index {
    /// The intervals of the window from `row`, which counts from the start of the margin.
    #[inline(always)]
    pub fn intervals(&self, row: usize) -> Intervals<'_> {
        let [touched, solid, flat, end] = self.windows[row];
        let list = |start: u32, end: u32| &self.intervals[start as usize..end as usize];
        Intervals { touched: list(touched, solid), solid: list(solid, flat), flat: list(flat, end) }
    }
}

/// For each 64 cells of a row, a bit for those that are clear, solid, and the same as the next.
type Masks = Vec<[u64; 3]>;

/// Makes an index, from one row after another.
pub struct Indexer {
    index: Index,
    width: usize,
    /// The last row, with its last cell repeated to fill its masks.
    padded: Vec<Pixel>,
    /// The rows of the next window that have come.
    rows: VecDeque<Masks>,
    /// The masks that all rows have: in the last window, and in the one before.
    common: [Masks; 2],
}

impl Indexer {
    pub fn new(width: usize) -> Self {
        let padded = vec![[0; 4]; width.next_multiple_of(64) + 1];
        Self {
            index: Index::default(),
            width,
            padded,
            rows: VecDeque::new(),
            common: Default::default(),
        }
    }

    #[inline(always)]
    pub fn add_row<S: Simd>(&mut self, simd: S, row: &[Pixel]) {
        let mut masks = self.next_masks();
        self.padded[..self.width].copy_from_slice(row);
        self.padded[self.width..].fill(row[self.width - 1]);
        for word in self.padded.windows(65).step_by(64) {
            let (bytes, mut bits) = (word.as_flattened(), [0; 3]);
            for first in (0..64).step_by(lanes::<S>()) {
                let cells: S::u32s = kernels::load(simd, &bytes[4 * first..]).bitcast();
                let next: S::u32s = kernels::load(simd, &bytes[4 * first + 4..]).bitcast();
                bits[0] |= cells.simd_eq(0).to_bitmask() << first;
                bits[1] |= (cells >> 24).simd_eq(255).to_bitmask() << first;
                bits[2] |= cells.simd_eq(next).to_bitmask() << first;
            }
            masks.push(bits);
        }
        self.rows.push_back(masks);
    }

    /// Adds the last row again.
    pub fn repeat_row(&mut self) {
        let mut masks = self.next_masks();
        masks.extend(self.rows.back().into_iter().flatten());
        self.rows.push_back(masks);
    }

    pub fn finish(mut self) -> Index {
        while !self.rows.is_empty() {
            self.close_window();
        }
        self.index.intervals.shrink_to_fit();
        self.index
    }

    /// Empty masks for a new row, once there is room for it.
    fn next_masks(&mut self) -> Masks {
        let mut masks = if self.rows.len() == WINDOW { self.close_window() } else { Masks::new() };
        masks.clear();
        masks
    }

    /// Lists the intervals of the window from the oldest row, and hands that row's memory back.
    fn close_window(&mut self) -> Masks {
        let oldest = self.rows.pop_front().unwrap_or_default();
        self.common.swap(0, 1);
        let [common, before] = &mut self.common;
        common.clone_from(&oldest);
        for row in &self.rows {
            let words = common.as_flattened_mut().iter_mut().zip(row.as_flattened());
            words.for_each(|(common, word)| *common &= word);
        }
        let Index { intervals, windows } = &mut self.index;
        match windows.last() {
            Some(&last) if common == before => windows.push(last),
            _ => windows.push(list_intervals(common, self.width, intervals)),
        }
        oldest
    }
}

/// Adds the three kinds of interval in `masks` to `intervals`, and says where they are.
fn list_intervals(masks: &Masks, width: usize, intervals: &mut Vec<Interval>) -> [u32; 4] {
    let mut add = |interval: Range<usize>| {
        let cell = |index: usize| match index {
            0 => -FAR,
            _ if index >= width => FAR,
            _ => index as i32 - MARGIN[0] as i32,
        };
        if interval.start < interval.end.min(width) {
            intervals.push([cell(interval.start), cell(interval.end)]);
        }
        intervals.len() as u32
    };
    let (touched, mut start) = (add(0..0), 0);
    for_each_interval(masks, 0, MIN_INTERVAL, |clear| {
        add(std::mem::replace(&mut start, clear.end)..clear.start);
    });
    let solid = add(start..width);
    for_each_interval(masks, 1, MIN_INTERVAL, |interval| _ = add(interval));
    let flat = add(0..0);
    for_each_interval(masks, 2, MIN_FLAT_INTERVAL, |interval| {
        _ = add(interval.start..interval.end + 1)
    });
    [touched, solid, flat, add(0..0)]
}

/// Calls `found` with each interval of at least `shortest` cells that have one `kind` of mark.
fn for_each_interval(
    masks: &Masks,
    kind: usize,
    shortest: usize,
    mut found: impl FnMut(Range<usize>),
) {
    let (mut start, mut carried) = (None, 0);
    for (index, word) in masks.iter().map(|bits| bits[kind]).chain([0]).enumerate() {
        let mut edges = word ^ (word << 1 | std::mem::replace(&mut carried, word >> 63));
        while edges != 0 {
            let cell = 64 * index + edges.trailing_zeros() as usize;
            edges &= edges - 1;
            match start.take() {
                None => start = Some(cell),
                Some(start) if cell - start >= shortest => found(start..cell),
                Some(_) => {}
            }
        }
    }
}
