//! Draws a turned picture or gradient into a stripe, tile by tile.

use std::ops::Range;

use crankie_core::Filter;
use fearless_simd::prelude::*;

use super::gather::Gather;
use super::patch;
use super::row_sampler::{self, RowSampler};
use super::sampler::{self, Sampler, TIE};
use super::stepping::Stepping;
use super::stripe::Stripe;
use crate::cull::coverage::Coverage;
use crate::layout::batch::{Batch, Item};
use crate::layout::rotated::{Content, RAMP_BORDER, Rotated, TILE_REACH};
use crate::layout::tile_stepper::Start;
use crate::prepare::texture::{BORDER, Texture};
use crate::simd::blocks::{self, BLOCK, Blocks, STRIPE};
use crate::simd::kernels::{self, apart, lanes};
use crate::simd::shade::Shade;
use crate::{FULL, Pixel};

/// Draws into the `rows` of the output that `stripe` holds.
#[inline(always)]
pub fn draw<S: Simd>(
    simd: S,
    batch: &Batch,
    (item, rotated): (&Item, &Rotated),
    coverage: Coverage,
    rows: &Range<u32>,
    gather: &mut Gather,
    stripe: &mut Stripe<'_>,
) {
    let (window, shade) = (&rotated.window, Shade::new(simd, &item.paint));
    let top = rows.start - rows.start % STRIPE as u32;
    let line = |row: u32| (row - top) as usize;
    let lines = line(rows.start.max(item.rows.start))..line(rows.end.min(item.rows.end));
    let whole = window.within(stripe.left, top) & blocks::within(&rotated.columns, &batch.panel);
    let (left_of, below) =
        (|block: usize| batch.panel.start + (block * BLOCK) as u32, rotated.cells_below());
    // Each of these is one long chain of sums, so they go faster side by side.
    let mut starts = [None; Blocks::BITS as usize];
    if let Content::Texture(_) = rotated.content {
        blocks::each(
            coverage.touched & whole,
            #[inline(always)]
            |block| {
                let center = window.tile_center(left_of(block), top);
                starts[block] =
                    rotated.axes[0].start(center[0]).zip(rotated.axes[1].start(center[1]));
            },
        );
    }
    blocks::each(
        coverage.touched,
        #[inline(always)]
        |block| {
            let tile = Tile {
                simd,
                rotated,
                shade: &shade,
                block,
                corner: [left_of(block), top],
                lines: lines.clone(),
                is_whole: whole >> block & 1 != 0,
                is_solid: coverage.solid >> block & 1 != 0,
            };
            match &rotated.content {
                Content::Texture(texture) => match starts[block] {
                    Some(starts) if patch::suits::<S>(&rotated.axes) => {
                        tile.draw_patches(texture, starts, below, stripe)
                    }
                    starts => apart(
                        simd,
                        #[inline(always)]
                        || tile.draw_gathered(texture, starts, gather, stripe),
                    ),
                },
                Content::Ramp { start, .. } => tile.draw_ramp(&batch.ramps[*start..], stripe),
            }
        },
    );
}

struct Tile<'a, S: Simd> {
    simd: S,
    rotated: &'a Rotated,
    shade: &'a Shade<S>,
    block: usize,
    /// Its first column and row on the output.
    corner: [u32; 2],
    /// Which of its rows are drawn.
    lines: Range<usize>,
    /// Whether it lies wholly within the window, and whether it hides what is behind.
    is_whole: bool,
    is_solid: bool,
}

impl<S: Simd> Tile<'_, S> {
    #[inline(always)]
    fn draw_patches(
        &self,
        texture: &Texture,
        starts: (Start, Start),
        below: [isize; 2],
        stripe: &mut Stripe<'_>,
    ) {
        let lines = patch::sample_tile(
            self.simd,
            texture,
            &self.stepping(starts),
            self.is_nearest(),
            below,
        );
        let mut rows = stripe.block(self.block);
        for line in self.lines.clone() {
            self.shade.put(
                lines[line],
                self.is_solid,
                rows.vector::<S>(self.corner[1] + line as u32, 0),
            );
        }
    }

    #[inline(always)]
    fn draw_gathered(
        &self,
        texture: &Texture,
        starts: Option<(Start, Start)>,
        gather: &mut Gather,
        stripe: &mut Stripe<'_>,
    ) {
        let (stride, nearest) = (texture.stride() as u32, self.is_nearest());
        // The line and the first pixel of each vector in the queue.
        let mut queued = [[0; 2]; BLOCK / 4 * STRIPE];
        let mut count = 0;
        let mut note = |line: usize, pixel: usize| {
            queued[count] = [line as u8, pixel as u8];
            count += 1;
            (count - 1) * lanes::<S>()
        };
        if let Some(starts) = starts {
            let [across, down] = self.stepping(starts);
            let full = S::u32s::splat(self.simd, FULL.into());
            for pixel in (0..BLOCK).step_by(lanes::<S>()) {
                let (mut x, mut y) =
                    (across.first_line(self.simd, pixel), down.first_line(self.simd, pixel));
                for line in 0..self.lines.end {
                    let places = [across.next_line::<S>(&mut x), down.next_line::<S>(&mut y)];
                    if line >= self.lines.start {
                        gather.queue::<S>(note(line, pixel), places, full, stride);
                    }
                }
            }
        } else {
            let ([across, down], center) = (&self.rotated.axes, self.center());
            let samplers =
                [Sampler::new(&across.axis, BORDER[0]), Sampler::new(&down.axis, BORDER[0])];
            let anchors = [across.anchor(center[0]), down.anchor(center[1])];
            for (line, pixel) in self.vectors() {
                let offsets = self.offsets(line, pixel);
                let shown = self.shown(offsets, pixel);
                if self.is_whole || shown.any_true() {
                    let x = samplers[0].taps::<S>(anchors[0], offsets[0] * across.axis.step as f32);
                    let y = samplers[1].taps::<S>(anchors[1], offsets[1] * down.axis.step as f32);
                    let gains = sampler::gains::<S>(x.coverage * y.coverage, FULL);
                    let gains = shown.select(gains, S::u32s::splat(self.simd, 0));
                    gather.queue::<S>(note(line, pixel), [x.places, y.places], gains, stride);
                }
            }
        }
        gather.fetch(count * lanes::<S>(), texture, nearest);
        let mut rows = stripe.block(self.block);
        for (index, &[line, pixel]) in queued[..count].iter().enumerate() {
            let bytes = rows.vector::<S>(self.corner[1] + u32::from(line), pixel.into());
            self.shade.put(
                gather.mix(self.simd, index * lanes::<S>(), nearest),
                self.is_solid,
                bytes,
            );
        }
    }

    #[inline(always)]
    fn draw_ramp(&self, ramp: &[Pixel], stripe: &mut Stripe<'_>) {
        let Rotated { window, axes: [_, down], .. } = self.rotated;
        let sampler = RowSampler::new(self.simd, &down.axis, window.across[1]);
        let to_corner = window.across[1] * TILE_REACH[0] + window.down[1] * TILE_REACH[1];
        let first = down.axis.locate(self.center()[1] - to_corner).position + RAMP_BORDER as f64;
        let (first, step) = (row_sampler::fixed(first), row_sampler::fixed(window.down[1]));
        let mut rows = stripe.block(self.block);
        for (line, pixel) in self.vectors() {
            let mut pixels = sampler.sample(ramp, first + step * line as i64, pixel);
            if !self.is_whole {
                pixels = kernels::keep::<S>(pixels, self.shown(self.offsets(line, pixel), pixel));
            }
            self.shade.put(
                pixels,
                self.is_solid,
                rows.vector::<S>(self.corner[1] + line as u32, pixel),
            );
        }
    }

    #[inline(always)]
    fn stepping(&self, (x, y): (Start, Start)) -> [Stepping<'_>; 2] {
        let [across, down] = &self.rotated.axes;
        [Stepping::new(&across.stepper, x), Stepping::new(&down.stepper, y)]
    }

    #[inline(always)]
    fn is_nearest(&self) -> bool {
        self.rotated.axes[0].axis.filter == Filter::Nearest
    }

    /// Its middle on the plane.
    #[inline(always)]
    fn center(&self) -> [f64; 2] {
        self.rotated.window.tile_center(self.corner[0], self.corner[1])
    }

    /// The line and the first pixel of each of its vectors.
    #[inline(always)]
    fn vectors(&self) -> impl Iterator<Item = (usize, usize)> {
        let per_line = BLOCK / lanes::<S>();
        (self.lines.start * per_line..self.lines.end * per_line)
            .map(move |index| (index / per_line, index % per_line * lanes::<S>()))
    }

    /// Where a vector's pixels lie from the middle, along the plane's axes.
    #[inline(always)]
    fn offsets(&self, line: usize, pixel: usize) -> [S::f32s; 2] {
        let (across, down) = (self.rotated.window.across, self.rotated.window.down);
        let right = kernels::lane_numbers(self.simd) + (pixel as f32 - TILE_REACH[0] as f32);
        let below = line as i32 as f32 - TILE_REACH[1] as f32;
        [
            right * across[0] as f32 + below * down[0] as f32,
            right * across[1] as f32 + below * down[1] as f32,
        ]
    }

    /// Which pixels of a vector are in the window. Windows that share an edge share these very
    /// sums, so each pixel falls into just one of them.
    #[inline(always)]
    fn shown(&self, offsets: [S::f32s; 2], pixel: usize) -> S::mask32s {
        if self.is_whole {
            return S::mask32s::splat(self.simd, true);
        }
        let x = self.corner[0] as i32 + pixel as i32;
        let mut shown = kernels::in_columns(self.simd, x, &self.rotated.columns);
        for (a, edges) in self.rotated.window.edges.into_iter().enumerate() {
            let (offsets, [start, end]) =
                (offsets[a] + TIE, edges.map(|edge| (edge - self.center()[a]) as f32));
            shown &= offsets.simd_ge(start) & offsets.simd_lt(end);
        }
        shown
    }
}
