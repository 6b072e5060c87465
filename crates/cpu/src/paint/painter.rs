//! Draws a batch into a band of rows: front to back to find what shows, then back to front.

use std::ops::Range;

use fearless_simd::Simd;

use super::floor::FloorPainter;
use super::gather::Gather;
use super::row_copies::RowCopies;
use super::sprites::{self, Canvas, Crowd};
use super::stripe::{Line, Stripe};
use super::{blit, fill, rotated};
use crate::cull::coverage::Coverage;
use crate::cull::row_cache::RowCache;
use crate::cull::visibility::{CulledStripe, Visibility};
use crate::layout::batch::{Batch, Shader};
use crate::layout::floor;
use crate::simd::blocks::{self, BIN_HEIGHT, BLOCK, STRIPE};
use crate::simd::kernels::{self, apart};

/// What happens to a row before and after the batch goes into it.
#[derive(Clone, Copy, Default)]
pub struct Pass {
    /// Whether the row counts as transparent, whatever it holds.
    pub clears: bool,
    /// Whether it comes with straight alpha.
    pub premultiplies: bool,
    /// Whether it is left with straight alpha.
    pub straightens: bool,
}

/// Consecutive rows of a target.
pub struct Band<'a> {
    pub bytes: &'a mut [u8],
    pub stride: usize,
    pub rows: Range<u32>,
}

/// One thread's working memory.
#[derive(Default)]
pub struct Painter {
    visibility: Visibility,
    row_cache: RowCache,
    floors: FloorPainter,
    gather: Gather,
    crowd: Crowd,
    copies: RowCopies,
}

/// The stripes of a bin are drawn up to its first list of sprites, and then that list is, and so
/// on. This is their part in one such round.
struct Round {
    spans: Range<usize>,
    is_first: bool,
    is_last: bool,
}

impl Painter {
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, batch: &Batch, pass: Pass, mut band: Band<'_>) {
        self.row_cache.clear();
        self.copies.reset(band.rows.len(), batch.size[1] as usize);
        let columns = 4 * batch.panel.start as usize..4 * batch.panel.end as usize;
        for bin in band.rows.start / BIN_HEIGHT..band.rows.end.div_ceil(BIN_HEIGHT) {
            let rows =
                band.rows.start.max(bin * BIN_HEIGHT)..band.rows.end.min((bin + 1) * BIN_HEIGHT);
            apart(
                simd,
                #[inline(always)]
                || self.visibility.cull(simd, batch, rows.clone(), pass.clears),
            );
            // A crowd hides much of the ground, and fills in the rest itself.
            let is_crowded = self.visibility.sprite_lists.first().is_some_and(|&index| {
                matches!(&batch.items[index as usize].shader,
                    Shader::Sprites(list) if list.is_crowd && list.columns == batch.panel)
            });
            for (y, &color) in rows.clone().zip(&self.visibility.ground).filter(|_| !is_crowded) {
                let row = &mut band.bytes[(y - band.rows.start) as usize * band.stride..];
                fill::fill_row(simd, color, &mut row[columns.clone()]);
            }
            for round in 0..=self.visibility.sprite_lists.len() {
                let list = self.visibility.sprite_lists.get(round).copied();
                let mut open = match self.visibility.ground.is_empty() {
                    true => 0,
                    false => blocks::touching(&batch.panel, &batch.panel),
                };
                for index in 0..self.visibility.stripes.len() {
                    let (spans, shown) = self.visibility.take_up_to(index, list);
                    let round = Round { spans, is_first: round == 0, is_last: list.is_none() };
                    let stripe = self.visibility.stripes[index].clone();
                    open |= shown;
                    self.draw_stripe(simd, batch, pass, &stripe, round, &mut band);
                }
                if let Some(item) = list.map(|index| &batch.items[index as usize])
                    && let Shader::Sprites(list) = &item.shader
                    && open != 0
                {
                    let Band { stride, .. } = band;
                    let bytes = &mut band.bytes[(rows.start - band.rows.start) as usize * stride..];
                    let (width, rows, columns) =
                        (batch.size[0], rows.clone(), list.columns.clone());
                    let ground =
                        if is_crowded && round == 0 { &self.visibility.ground[..] } else { &[] };
                    let canvas = Canvas { bytes, stride, width, rows, columns };
                    apart(
                        simd,
                        #[inline(always)]
                        || {
                            sprites::draw(
                                simd,
                                batch,
                                (item, list),
                                (open, ground),
                                (&mut self.gather, &mut self.crowd),
                                canvas,
                            )
                        },
                    );
                }
            }
        }
        self.copies.finish(&mut band.bytes[columns.start..], band.stride, columns.len());
    }

    #[inline(always)]
    fn draw_stripe<S: Simd>(
        &mut self,
        simd: S,
        batch: &Batch,
        pass: Pass,
        CulledStripe { lines: all_lines, open, touched, .. }: &CulledStripe,
        Round { spans, is_first, is_last }: Round,
        band: &mut Band<'_>,
    ) {
        let (clears, premultiplies) = (is_first && pass.clears, is_first && pass.premultiplies);
        let (spans, straightens) = (&self.visibility.spans[spans], is_last && pass.straightens);
        if spans.is_empty() && !clears && !premultiplies && !straightens {
            return;
        }
        let rows = &all_lines.rows();
        let (stride, first_row, width) = (band.stride, band.rows.start, batch.panel.len());
        let start_of = |y: u32| (y - first_row) as usize * stride + 4 * batch.panel.start as usize;
        let tail_of = |y: u32| start_of(y) + 4 * (width - width % BLOCK)..start_of(y) + 4 * width;

        // Where what the target held shows through, no two rows need be alike.
        let replaces = clears || is_first && *open == 0;
        let may_recur = replaces && is_last && !spans.iter().any(|span| span.is_unique);
        let mut same_as = [None; STRIPE];
        let (mut lines, mut count) = ([Line::default(); STRIPE], 0);
        let mut tails = [[0; 4 * BLOCK]; STRIPE];
        for (line, &y) in all_lines.firsts().iter().enumerate() {
            if may_recur {
                same_as[line] = self.row_cache.find_or_remember(spans, line, y);
            } else if !replaces && !width.is_multiple_of(BLOCK) {
                tails[line][..tail_of(y).len()].copy_from_slice(&band.bytes[tail_of(y)]);
            }
            lines[count] =
                Line { row: line, start: (y - rows.start) as usize * stride, ..Line::default() };
            count += usize::from(same_as[line].is_none());
        }

        let (lines, bytes) = (&lines[..count], &mut band.bytes[start_of(rows.start)..]);
        let (left, top, whole_blocks) = (batch.panel.start, rows.start, width / BLOCK);
        let mut stripe = Stripe { bytes, stride, left, top, whole_blocks, tails: &mut tails };
        // What goes over nothing need not wait for it to be cleared.
        let mut uncleared = if clears {
            spans.last().map_or(0, |span| span.overwritable(batch, all_lines.firsts().len()))
        } else {
            0
        };
        if clears {
            let clear = kernels::splat(simd, [0; 4]);
            stripe.change_alike(
                simd,
                open & !uncleared,
                lines,
                #[inline(always)]
                |bytes| kernels::store::<S>(clear, bytes),
            );
        }
        // Straight pixels that nothing touches stay just as they are.
        let converted = if pass.premultiplies { open & touched } else { *open };
        if premultiplies {
            stripe.change_alike(
                simd,
                converted,
                lines,
                #[inline(always)]
                |bytes| kernels::premultiply(simd, bytes),
            );
        }
        for span in spans.iter().rev().filter(|_| count > 0) {
            let (item, stripe) = (&batch.items[span.item as usize], &mut stripe);
            let coverage = Coverage {
                solid: span.coverage.solid | std::mem::take(&mut uncleared),
                ..span.coverage
            };
            match &item.shader {
                Shader::Rotated(index) => apart(
                    simd,
                    #[inline(always)]
                    || {
                        rotated::draw(
                            simd,
                            batch,
                            (item, &batch.rotated[*index]),
                            coverage,
                            rows,
                            &mut self.gather,
                            stripe,
                        )
                    },
                ),
                Shader::Floor(range) => {
                    for scanline in floor::in_rows(&batch.scanlines[range.clone()], rows) {
                        let touched =
                            coverage.touched & blocks::touching(&scanline.columns, &batch.panel);
                        let blocks = [touched, scanline.solid_blocks(&batch.panel)];
                        let line = lines[(scanline.row - top) as usize];
                        self.floors.draw(simd, scanline, blocks, line, stripe);
                    }
                }
                _ => blit::draw(simd, batch, span, coverage, lines, stripe),
            }
        }
        if straightens {
            stripe.change_alike(
                simd,
                converted,
                lines,
                #[inline(always)]
                |bytes| kernels::unpremultiply(simd, bytes),
            );
        }

        for (line, &first) in all_lines.firsts().iter().enumerate() {
            if same_as[line].is_none() && !width.is_multiple_of(BLOCK) {
                band.bytes[tail_of(first)].copy_from_slice(&tails[line][..tail_of(first).len()]);
            }
            let same = same_as[line].unwrap_or(first);
            for y in all_lines.rows_of(line).filter(|&y| y != same) {
                if first - same > RowCopies::MAX_NEAR {
                    self.copies.add(same - first_row, y - first_row);
                } else {
                    band.bytes.copy_within(start_of(same)..start_of(same) + 4 * width, start_of(y));
                }
            }
        }
    }
}
