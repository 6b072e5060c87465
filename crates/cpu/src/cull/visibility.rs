//! Walks a bin of rows from front to back, stripe by stripe, until all of its blocks are hidden.

use std::ops::Range;

use fearless_simd::Simd;

use super::lines::Lines;
use super::span::{self, RowTap, Span};
use crate::Pixel;
use crate::layout::batch::{Batch, Item, Shader};
use crate::simd::blocks::{self, BIN_HEIGHT, Blocks, STRIPE};

/// A bit for the first row of each stripe of a bin.
const EVERY_STRIPE: u64 = u64::MAX / ((1 << STRIPE) - 1);

#[derive(Clone)]
pub struct CulledStripe {
    pub lines: Lines,
    /// The blocks that nothing hides, and those in which anything shows.
    pub open: Blocks,
    pub touched: Blocks,
    /// Its spans that have not been taken.
    spans: Range<usize>,
}

/// What shows in one bin.
#[derive(Default)]
pub struct Visibility {
    /// The items that reach it, front to back.
    near: Vec<u32>,
    /// Those of them that are lists of sprites, back to front.
    pub sprite_lists: Vec<u32>,
    /// If all that shows behind those is one solid colour in each row, these are the colours, and
    /// there are no stripes.
    pub ground: Vec<Pixel>,
    pub stripes: Vec<CulledStripe>,
    /// Stripe by stripe, and within each from front to back.
    pub spans: Vec<Span>,
}

impl Visibility {
    /// For a target that counts as transparent if the batch `clears` it.
    #[inline(always)]
    pub fn cull<S: Simd>(&mut self, simd: S, batch: &Batch, mut rows: Range<u32>, clears: bool) {
        self.reset(batch.items.capacity());
        // A bit for each row of the bin that starts a stripe. A wide item hides nothing in a stripe that
        // it ends in, so none does.
        let top = rows.start - rows.start % BIN_HEIGHT;
        let bit = |row: u32| 1_u64.checked_shl(row.wrapping_sub(top)).unwrap_or(0);
        let mut starts = 0;
        for (index, item) in (0..batch.items.len() as u32).zip(&batch.items).rev() {
            match &item.shader {
                _ if !overlap(&item.rows, &rows) => continue,
                Shader::Sprites(list) if batch.sprites.in_bin(list, rows.start).is_empty() => {
                    continue;
                }
                Shader::Sprites(_) => self.sprite_lists.push(index),
                _ if item.wide => starts |= bit(item.rows.start) | bit(item.rows.end),
                _ => {}
            }
            self.near.push(index);
        }
        self.sprite_lists.reverse();
        if self.find_ground(batch, &rows) {
            return;
        }
        let mut changes = self.changing_rows(batch, &rows);
        while !rows.is_empty() {
            let skipped = rows.start - top;
            let ends = if changes.is_some() { starts } else { starts | EVERY_STRIPE };
            let end = rows.end.min(rows.start + 1 + (ends >> skipped >> 1).trailing_zeros());
            let lines =
                Lines::new(rows.start..end, changes.map_or(u64::MAX, |bits| bits >> skipped));
            let stripe = self.cull_stripe(simd, batch, lines);
            // Where what the target held shows through, no two rows need be alike.
            if !clears && stripe.open != 0 && changes.take().is_some() {
                self.spans.truncate(stripe.spans.start);
            } else {
                rows.start = lines.rows().end;
                self.stripes.push(stripe);
            }
        }
    }

    /// If the bin has only enlarged pixel art, a bit for each row that differs from the one above.
    #[inline(always)]
    fn changing_rows(&self, batch: &Batch, rows: &Range<u32>) -> Option<u64> {
        let items = self.near.iter().map(|&index| &batch.items[index as usize]);
        let is_coarse = |item: &Item| match &item.shader {
            Shader::Picture(pattern) => pattern.has_tall_texels(),
            Shader::Gradient(stops) => stops.len() == 1,
            _ => false,
        };
        if !items.clone().all(is_coarse) {
            return None;
        }
        let (mut changes, bit) = (0, |row: u32| 1_u64 << (row % BIN_HEIGHT));
        for item in items {
            let own = rows.start.max(item.rows.start)..rows.end.min(item.rows.end);
            changes |= bit(own.start) | bit(own.end);
            if let Shader::Picture(pattern) = &item.shader {
                let mut above = RowTap::default();
                for y in own {
                    let (tap, ..) = RowTap::of(pattern, y);
                    changes |= if std::mem::replace(&mut above, tap) == tap { 0 } else { bit(y) };
                }
            }
        }
        Some(changes)
    }

    #[inline(always)]
    fn find_ground(&mut self, batch: &Batch, rows: &Range<u32>) -> bool {
        let lists = self.sprite_lists.len();
        if let Some(item) = self.near.get(lists).map(|&index| &batch.items[index as usize])
            && let Shader::Gradient(stops) = &item.shader
            && self.near[..lists].iter().rev().eq(&self.sprite_lists)
            && item.paint.hides()
            && item.rows.start <= rows.start
            && item.rows.end >= rows.end
        {
            self.ground.extend(rows.clone().map(span::row_colors(batch, item, stops)));
            if self.ground.iter().any(|color| color[3] < 255) {
                self.ground.clear();
            }
        }
        !self.ground.is_empty()
    }

    /// Takes the spans of one stripe that lie behind the sprites of item `list`, or else all that
    /// are left. Also returns the blocks in which those sprites may show.
    #[inline(always)]
    pub fn take_up_to(&mut self, stripe: usize, list: Option<u32>) -> (Range<usize>, Blocks) {
        let left = &mut self.stripes[stripe].spans;
        let Some(list) = list else { return (std::mem::take(left), 0) };
        let before =
            left.start + self.spans[left.clone()].partition_point(|span| span.item >= list);
        let taken = before..std::mem::replace(&mut left.end, before);
        match self.spans[left.clone()].last() {
            Some(span) if span.item == list => {
                left.end -= 1;
                (taken, span.coverage.touched)
            }
            _ => (taken, 0),
        }
    }

    /// Empties the lists, and makes room for so many `items` that no later frame need allocate.
    #[inline(always)]
    fn reset(&mut self, items: usize) {
        fn reset<T>(list: &mut Vec<T>, room: usize) {
            list.clear();
            list.reserve(room);
        }
        reset(&mut self.near, items);
        reset(&mut self.sprite_lists, items);
        reset(&mut self.ground, BIN_HEIGHT as usize);
        reset(&mut self.stripes, BIN_HEIGHT as usize);
        reset(&mut self.spans, 2 * items);
    }

    #[inline(always)]
    fn cull_stripe<S: Simd>(&mut self, simd: S, batch: &Batch, lines: Lines) -> CulledStripe {
        let (mut open, mut touched) = (blocks::touching(&batch.panel, &batch.panel), 0);
        let (first, rows) = (self.spans.len(), lines.rows());
        for &index in &self.near {
            if overlap(&batch.items[index as usize].rows, &rows)
                && let Some(span) = Span::new(simd, batch, index, &lines, open)
            {
                (open, touched) = (open & !span.coverage.solid, touched | span.coverage.touched);
                self.spans.push(span);
            }
            if open == 0 {
                break;
            }
        }
        CulledStripe { lines, open, touched, spans: first..self.spans.len() }
    }
}

#[inline(always)]
fn overlap(a: &Range<u32>, b: &Range<u32>) -> bool {
    a.start < b.end && b.start < a.end
}
