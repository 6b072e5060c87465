//! Walks a bin of rows from front to back, stripe by stripe, until all of its blocks are hidden.

use std::ops::Range;

use fearless_simd::Simd;

use super::span::{self, Span};
use crate::Pixel;
use crate::layout::batch::{Batch, Shader};

use crate::simd::blocks::{self, BIN_HEIGHT, Blocks, STRIPE};

#[derive(Clone)]
pub struct CulledStripe {
    pub rows: Range<u32>,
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
    #[inline(always)]
    pub fn cull<S: Simd>(&mut self, simd: S, batch: &Batch, mut rows: Range<u32>) {
        self.reset(batch.items.capacity());
        // A bit for each row of the bin that starts a stripe. A wide item hides nothing in a stripe that
        // it ends in, so none does.
        let top = rows.start - rows.start % BIN_HEIGHT;
        let bit = |row: u32| 1_u64.checked_shl(row.wrapping_sub(top)).unwrap_or(0);
        let mut starts = (0..BIN_HEIGHT).step_by(STRIPE).fold(0, |starts, row| starts | 1 << row);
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
        while !rows.is_empty() {
            let height = 1 + (starts >> (rows.start - top) >> 1).trailing_zeros();
            let stripe = rows.start..rows.end.min(rows.start + height);
            rows.start = stripe.end;
            self.cull_stripe(simd, batch, stripe);
        }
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
    fn cull_stripe<S: Simd>(&mut self, simd: S, batch: &Batch, rows: Range<u32>) {
        let (mut open, mut touched) = (blocks::touching(&batch.panel, &batch.panel), 0);
        let first = self.spans.len();
        for &index in &self.near {
            if overlap(&batch.items[index as usize].rows, &rows)
                && let Some(span) = Span::new(simd, batch, index, rows.clone(), open)
            {
                (open, touched) = (open & !span.coverage.solid, touched | span.coverage.touched);
                self.spans.push(span);
            }
            if open == 0 {
                break;
            }
        }
        self.stripes.push(CulledStripe { rows, open, touched, spans: first..self.spans.len() });
    }
}

#[inline(always)]
fn overlap(a: &Range<u32>, b: &Range<u32>) -> bool {
    a.start < b.end && b.start < a.end
}
