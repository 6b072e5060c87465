//! Draws a batch into a band of rows: front to back to find what shows, then back to front.

use std::ops::Range;

use fearless_simd::Simd;

use super::blit;
use super::stripe::{Line, Stripe};
use crate::cull::row_cache::RowCache;
use crate::cull::span::Span;
use crate::layout::batch::Batch;
use crate::simd::blocks::{self, BLOCK, Blocks, STRIPE};
use crate::simd::kernels;

/// Rows for which the items that reach them are picked out together.
const BIN_HEIGHT: u32 = 32;

/// What happens to a row before and after the batch goes into it.
#[derive(Clone, Copy)]
pub struct Pass {
    /// Whether the row counts as transparent, whatever it holds.
    pub replaces: bool,
    /// Whether it is left with straight alpha.
    pub straightens: bool,
}

/// Consecutive rows of a target.
pub struct Band<'a> {
    pub bytes: &'a mut [u8],
    pub stride: usize,
    pub rows: Range<u32>,
    /// The rows in the whole target.
    pub height: u32,
}

/// One thread's working memory.
#[derive(Default)]
pub struct Painter {
    /// The items that reach the present bin, front to back.
    near: Vec<u32>,
    /// Those that show in the present stripe, front to back.
    spans: Vec<Span>,
    row_cache: RowCache,
}

impl Painter {
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, batch: &Batch, pass: Pass, mut band: Band<'_>) {
        self.near.reserve(batch.items.capacity().saturating_sub(self.near.len()));
        self.spans.reserve(batch.items.capacity().saturating_sub(self.spans.len()));
        self.row_cache.clear();
        for top in band.rows.clone().step_by(BIN_HEIGHT as usize) {
            let mut rows = top..band.rows.end.min(top + BIN_HEIGHT);
            let items = (0..batch.items.len() as u32).rev();
            self.near.clear();
            self.near
                .extend(items.filter(|&index| overlap(&batch.items[index as usize].rows, &rows)));
            while !rows.is_empty() {
                let stripe = self.next_stripe(batch, &rows);
                rows.start = stripe.end;
                let open = self.find_spans(batch, &stripe, band.height);
                self.draw_stripe(simd, batch, pass, open, stripe, &mut band);
            }
        }
    }

    /// The first of `rows`. A wide item hides nothing in a stripe that it ends in, so none does.
    #[inline(always)]
    fn next_stripe(&self, batch: &Batch, rows: &Range<u32>) -> Range<u32> {
        let wide =
            self.near.iter().map(|&index| &batch.items[index as usize]).filter(|item| item.wide);
        let edges = wide
            .flat_map(|item| [item.rows.start, item.rows.end])
            .filter(|&edge| edge > rows.start);
        rows.start..edges.fold(rows.end.min(rows.start + STRIPE as u32), u32::min)
    }

    /// Returns the blocks that nothing hides.
    #[inline(always)]
    fn find_spans(&mut self, batch: &Batch, rows: &Range<u32>, height: u32) -> Blocks {
        let mut open = blocks::between(0, batch.panel.len().div_ceil(BLOCK) as i64);
        self.spans.clear();
        for &index in &self.near {
            if overlap(&batch.items[index as usize].rows, rows)
                && let Some(span) = Span::new(batch, index, rows.clone(), height, open)
            {
                open &= !span.coverage.solid;
                self.spans.push(span);
            }
            if open == 0 {
                break;
            }
        }
        open
    }

    #[inline(always)]
    fn draw_stripe<S: Simd>(
        &mut self,
        simd: S,
        batch: &Batch,
        pass: Pass,
        open: Blocks,
        rows: Range<u32>,
        band: &mut Band<'_>,
    ) {
        let (stride, first_row, width) = (band.stride, band.rows.start, batch.panel.len());
        let start_of = |y: u32| (y - first_row) as usize * stride + 4 * batch.panel.start as usize;
        let tail_of = |y: u32| start_of(y) + 4 * (width - width % BLOCK)..start_of(y) + 4 * width;

        // Where what the target held shows through, no two rows need be alike.
        let replaces = open == 0 || pass.replaces;
        let may_recur = replaces && !self.spans.iter().any(|span| span.is_unique);
        let mut same_as = [None; STRIPE];
        let (mut lines, mut count) = ([Line::default(); STRIPE], 0);
        let mut tails = [[0; 4 * BLOCK]; STRIPE];
        for (line, y) in rows.clone().enumerate() {
            if may_recur {
                same_as[line] = self.row_cache.find_or_remember(&self.spans, line, y);
            } else if !replaces && !width.is_multiple_of(BLOCK) {
                tails[line][..tail_of(y).len()].copy_from_slice(&band.bytes[tail_of(y)]);
            }
            lines[count] = Line::bare(line, stride);
            count += usize::from(same_as[line].is_none());
        }

        let (lines, bytes) = (&lines[..count], &mut band.bytes[start_of(rows.start)..]);
        let mut stripe = Stripe { bytes, whole_blocks: width / BLOCK, tails: &mut tails };
        if pass.replaces {
            let clear = kernels::splat(simd, [0; 4]);
            stripe.change_alike::<S>(
                open,
                lines,
                #[inline(always)]
                |bytes| kernels::store::<S>(clear, bytes),
            );
        }
        for span in self.spans.iter().rev() {
            blit::draw(simd, batch, span, lines, &mut stripe);
        }
        if pass.straightens {
            stripe.change_alike::<S>(
                open,
                lines,
                #[inline(always)]
                |bytes| kernels::unpremultiply(simd, bytes),
            );
        }

        for (line, y) in rows.enumerate() {
            if let Some(same) = same_as[line] {
                band.bytes.copy_within(start_of(same)..start_of(same) + 4 * width, start_of(y));
            } else if !width.is_multiple_of(BLOCK) {
                band.bytes[tail_of(y)].copy_from_slice(&tails[line][..tail_of(y).len()]);
            }
        }
    }
}

#[inline(always)]
fn overlap(a: &Range<u32>, b: &Range<u32>) -> bool {
    a.start < b.end && b.start < a.end
}
