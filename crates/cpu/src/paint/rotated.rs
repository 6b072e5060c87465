//! Draws a turned picture or gradient into a stripe, tile by tile.

use crankie_core::Filter;
use fearless_simd::prelude::*;

use super::sampler::{self, NearTaps, Sampler, TIE};
use super::stripe::{Line, Stripe};
use crate::FULL;
use crate::cull::coverage::Coverage;
use crate::layout::batch::{Batch, Item};
use crate::layout::rotated::{Content, Rotated, TILE_REACH};
use crate::prepare::texture::BORDER;
use crate::simd::blocks::{self, BLOCK, STRIPE};
use crate::simd::kernels;
use crate::simd::shade::Shade;

#[inline(always)]
pub fn draw<S: Simd>(
    simd: S,
    batch: &Batch,
    (item, rotated): (&Item, &Rotated),
    coverage: Coverage,
    lines: &[Line],
    stripe: &mut Stripe<'_>,
) {
    let Rotated { window, axes, content, columns } = rotated;
    let (left, top, shade) = (stripe.left, stripe.top, Shade::new(simd, &item.paint));
    let is_in_item = |line: &Line| item.rows.contains(&(top + line.row as u32));
    let lines = &lines[lines.iter().position(is_in_item).unwrap_or(lines.len())..];
    let lines = &lines[..lines.partition_point(is_in_item)];
    let whole = window.within(left, top) & blocks::within(columns, &batch.panel);
    let samplers = [0, 1].map(|a| Sampler::new(&axes[a], BORDER[0], FULL));
    let radii = [0, 1].map(|a| axes[a].radius(window.reach[a]));
    let (across, down) =
        (window.across.map(|step| step as f32), window.down.map(|step| step as f32));
    let (steps, nearest) = (axes.map(|axis| axis.step as f32), axes[0].filter == Filter::Nearest);
    let first_line = (top as usize % STRIPE) as f32 - TILE_REACH[1] as f32;
    stripe.change::<S, _>(
        coverage.touched,
        lines,
        #[inline(always)]
        |block, pixel| {
            let x = left + (block * BLOCK) as u32;
            let center = window.tile_center(x, top);
            let anchors =
                [axes[0].anchor(center[0], radii[0]), axes[1].anchor(center[1], radii[1])];
            let (is_whole, is_solid) = (whole >> block & 1 != 0, coverage.solid >> block & 1 != 0);
            let right = kernels::lane_numbers(simd) + (pixel as f32 - TILE_REACH[0] as f32);
            let along = [right * across[0], right * across[1]];
            #[inline(always)]
            move |line: &Line, bytes: &mut [u8]| {
                // From the tile's middle, along the plane's axes.
                let below = first_line + line.row as f32;
                let offsets = [along[0] + below * down[0], along[1] + below * down[1]];
                let mut shown = S::mask32s::splat(simd, true);
                if !is_whole {
                    shown = is_between::<S>(offsets[0], center[0], window.edges[0])
                        & is_between::<S>(offsets[1], center[1], window.edges[1])
                        & kernels::in_columns(simd, x as i32 + pixel as i32, columns);
                    if shown.all_false() {
                        return;
                    }
                }
                let y = samplers[1].taps::<S>(anchors[1], offsets[1] * steps[1]);
                let mut pixels = match content {
                    Content::Texture(texture) => {
                        let x = samplers[0].taps::<S>(anchors[0], offsets[0] * steps[0]);
                        sampler::sample(texture, &x, &y, nearest)
                    }
                    Content::Ramp { start, .. } => NearTaps::new(y).sample(&batch.ramps[*start..]),
                };
                if !is_whole {
                    pixels = kernels::keep::<S>(pixels, shown);
                }
                shade.put(pixels, is_solid, bytes);
            }
        },
    );
}

/// Which of the points that lie `offsets` from `center` are between two edges. Windows that share
/// an edge share these very sums, so each pixel falls into just one of them.
#[inline(always)]
fn is_between<S: Simd>(offsets: S::f32s, center: f64, [start, end]: [f64; 2]) -> S::mask32s {
    let offsets = offsets + TIE;
    offsets.simd_ge((start - center) as f32) & offsets.simd_lt((end - center) as f32)
}
