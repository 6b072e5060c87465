//! Draws a batch into a band of rows: front to back to find what shows, then back to front.

use std::ops::Range;

use fearless_simd::Simd;

use crate::batch::Batch;
use crate::blocks::{self, BLOCK, Blocks};
use crate::kernels;
use crate::memo::Memo;
use crate::stroke::{Line, Showing, Stroke};

/// Rows for which the items that reach them are picked out together.
const STRIPE: u32 = 16;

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
    /// The items that reach the present stripe, front to back.
    near: Vec<u32>,
    strokes: Vec<Stroke>,
    showing: Vec<Showing>,
    memo: Memo,
}

impl Painter {
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, batch: &Batch, pass: Pass, band: Band<'_>) {
        self.make_room(batch.items.capacity());
        self.memo.clear();
        let (left, length) = (4 * batch.panel.start as usize, 4 * batch.panel.len());
        let start_of = |y: u32| (y - band.rows.start) as usize * band.stride + left;
        let all = blocks::between(0, batch.panel.len().div_ceil(BLOCK) as i64);
        for y in band.rows.clone() {
            if (y - band.rows.start).is_multiple_of(STRIPE) {
                let reaches = |rows: &Range<u32>| rows.start < y + STRIPE && y < rows.end;
                self.near.clear();
                let items = (0..batch.items.len() as u32).rev();
                self.near.extend(items.filter(|&index| reaches(&batch.items[index as usize].rows)));
            }
            self.find_strokes(batch, y, band.height, all);
            if let Some(same) = self.memo.find(&self.strokes) {
                band.bytes.copy_within(start_of(same)..start_of(same) + length, start_of(y));
                continue;
            }
            let open = self.find_showing(batch, all);
            self.draw_row(simd, batch, pass, open, &mut band.bytes[start_of(y)..][..length]);
            if open == 0 || pass.replaces {
                self.memo.remember(&self.strokes, y);
            }
        }
    }

    fn make_room(&mut self, items: usize) {
        self.near.reserve(items.saturating_sub(self.near.len()));
        self.strokes.reserve(items.saturating_sub(self.strokes.len()));
        self.showing.reserve(items.saturating_sub(self.showing.len()));
    }

    #[inline(always)]
    fn find_strokes(&mut self, batch: &Batch, y: u32, height: u32, all: Blocks) {
        self.strokes.clear();
        for &index in &self.near {
            if batch.items[index as usize].rows.contains(&y)
                && let Some(stroke) = Stroke::new(batch, index, y, height)
            {
                self.strokes.push(stroke);
                if stroke.hides(batch, all) {
                    break;
                }
            }
        }
    }

    /// Returns the blocks that nothing hides.
    #[inline(always)]
    fn find_showing(&mut self, batch: &Batch, mut open: Blocks) -> Blocks {
        self.showing.clear();
        for stroke in &self.strokes {
            let showing = stroke.showing(batch, open);
            self.showing.push(showing);
            open &= !showing.solid;
            if open == 0 {
                break;
            }
        }
        open
    }

    #[inline(always)]
    fn draw_row<S: Simd>(
        &self,
        simd: S,
        batch: &Batch,
        pass: Pass,
        open: Blocks,
        bytes: &mut [u8],
    ) {
        let (blocks, rest) = bytes.as_chunks_mut();
        let mut tail = [0; 4 * BLOCK];
        if !rest.is_empty() && !pass.replaces {
            tail[..rest.len()].copy_from_slice(rest);
        }
        let mut line = Line { blocks, tail: &mut tail };
        if pass.replaces {
            line.fill::<S>(open, kernels::splat(simd, [0; 4]));
        }
        for (stroke, showing) in self.strokes.iter().zip(&self.showing).rev() {
            if showing.solid | showing.blended != 0 {
                stroke.draw(simd, batch, showing, &mut line);
            }
        }
        if pass.straightens {
            line.each_vector::<S>(
                open,
                #[inline(always)]
                |_, _, bytes| {
                    kernels::store::<S>(
                        kernels::unpremultiply(simd, kernels::load(simd, bytes)),
                        bytes,
                    );
                },
            );
        }
        if !rest.is_empty() {
            rest.copy_from_slice(&tail[..rest.len()]);
        }
    }
}
