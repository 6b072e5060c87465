//! The rows of a stripe, as a few lines. In enlarged pixel art, one line stands for several rows.

use std::ops::Range;

use crate::simd::blocks::STRIPE;

#[derive(Clone, Copy)]
pub struct Lines {
    /// The first row of each line, and the row after the last.
    edges: [u32; STRIPE + 1],
    count: usize,
}

impl Lines {
    /// As many lines as fit into a stripe, from the first of `rows`. Bit `n` of `firsts` says whether
    /// the row that lies `n` below that one begins a line.
    #[inline(always)]
    pub fn new(rows: Range<u32>, firsts: u64) -> Self {
        let (mut lines, mut later) = (Self { edges: [rows.start; _], count: 0 }, firsts & !1);
        while lines.count < STRIPE && lines.edges[lines.count] < rows.end {
            lines.count += 1;
            lines.edges[lines.count] = rows.end.min(rows.start + later.trailing_zeros());
            later &= later.wrapping_sub(1);
        }
        lines
    }

    /// The row in which each line is drawn.
    #[inline(always)]
    pub fn firsts(&self) -> &[u32] {
        &self.edges[..self.count]
    }

    #[inline(always)]
    pub fn rows(&self) -> Range<u32> {
        self.edges[0]..self.edges[self.count]
    }

    #[inline(always)]
    pub fn rows_of(&self, line: usize) -> Range<u32> {
        self.edges[line]..self.edges[line + 1]
    }
}
