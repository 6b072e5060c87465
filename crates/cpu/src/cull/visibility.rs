//! Walks a bin of rows from front to back, stripe by stripe, until all of its blocks are hidden.

use std::ops::Range;

use fearless_simd::Simd;

use super::span::Span;
use crate::layout::batch::{Batch, Shader};
use crate::layout::leave_room;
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
    pub stripes: Vec<CulledStripe>,
    /// Stripe by stripe, and within each from front to back.
    pub spans: Vec<Span>,
}

impl Visibility {
    #[inline(always)]
    pub fn cull<S: Simd>(&mut self, simd: S, batch: &Batch, mut rows: Range<u32>) {
        self.reset(batch.items.capacity());
        for (index, item) in (0..batch.items.len() as u32).zip(&batch.items).rev() {
            match &item.shader {
                _ if !overlap(&item.rows, &rows) => continue,
                Shader::Sprites(list) if batch.sprites.in_bin(list, rows.start).is_empty() => {
                    continue;
                }
                Shader::Sprites(_) => self.sprite_lists.push(index),
                _ => {}
            }
            self.near.push(index);
        }
        self.sprite_lists.reverse();
        while !rows.is_empty() {
            let stripe = self.next_stripe(batch, &rows);
            rows.start = stripe.end;
            self.cull_stripe(simd, batch, stripe);
        }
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
        reset(&mut self.stripes, BIN_HEIGHT as usize);
        leave_room(&mut self.spans);
        self.spans.clear();
    }

    /// The first of `rows`. A wide item hides nothing in a stripe that it ends in, so none does.
    #[inline(always)]
    fn next_stripe(&self, batch: &Batch, rows: &Range<u32>) -> Range<u32> {
        let wide =
            self.near.iter().map(|&index| &batch.items[index as usize]).filter(|item| item.wide);
        let edges = wide
            .flat_map(|item| [item.rows.start, item.rows.end])
            .filter(|&edge| edge > rows.start);
        let end = (rows.start + 1).next_multiple_of(STRIPE as u32);
        rows.start..edges.fold(rows.end.min(end), u32::min)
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
