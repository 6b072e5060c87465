//! Upright sprites of any size. One vector of columns at a time, the texture's rows are resampled
//! along x, and then mixed along y.

use std::ops::Range;

use crankie_core::Blend;
use fearless_simd::prelude::*;

use super::{Canvas, View};
use crate::FULL;
use crate::paint::sampler::{NearTaps, Sampler};
use crate::paint::stripe::last_start;
use crate::prepare::texture::BORDER;
use crate::simd::blocks::{BIN_HEIGHT, BLOCK};
use crate::simd::kernels::{self, Pixels, lanes};
use crate::simd::shade::Shade;

const ROWS: usize = BIN_HEIGHT as usize;

/// Working memory for one bin.
pub struct Samples<S: Simd> {
    /// The texture's rows after resampling, parted. There are fewer than two to a pixel.
    rows: [[Pixels<S>; 2]; 2 * ROWS + 4],
    /// For each row of pixels, its first row of cells and the shares of that and the next.
    cells: [u32; ROWS + BLOCK],
    weights: [[u32; ROWS + BLOCK]; 2],
}

impl<S: Simd> Samples<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { rows: [[Pixels::<S>::splat(simd, 0); 2]; _], cells: [0; _], weights: [[0; _]; 2] }
    }

    #[inline(always)]
    pub fn draw(
        &mut self,
        simd: S,
        view: &View<'_>,
        [columns, rows]: [Range<u32>; 2],
        shade: &Shade<S>,
        canvas: &mut Canvas<'_>,
    ) {
        let (View { texture, transform, gain, .. }, axes) = (view, view.axes());
        // Pixels count from the one with the sprite's middle in it, wherever the bin starts.
        let middle = transform.center.map(f64::floor);
        let anchor = |a: usize| axes[a].locate(middle[a] + 0.5 - transform.center[a]).anchor();
        let (anchors, middle) = ([anchor(0), anchor(1)], middle.map(|pixel| pixel as f32));
        let (across, down) = (Sampler::new(&axes[0], BORDER[0]), Sampler::new(&axes[1], BORDER[0]));
        for first in (0..rows.len()).step_by(lanes::<S>()) {
            let below =
                kernels::lane_numbers(simd) + ((rows.start as usize + first) as f32 - middle[1]);
            let taps = down.taps::<S>(anchors[1], below * axes[1].step as f32);
            taps.cells().store_slice(&mut self.cells[first..][..lanes::<S>()]);
            for (weights, list) in taps.weights(*gain).into_iter().zip(&mut self.weights) {
                weights.bitcast::<S::u32s>().store_slice(&mut list[first..][..lanes::<S>()]);
            }
        }
        let ends = [self.cells[0] as usize, self.cells[rows.len() - 1] as usize];
        let (top, count) = (ends[0].min(ends[1]), ends[0].abs_diff(ends[1]) + 2);
        for x in columns.step_by(lanes::<S>()) {
            let right = kernels::lane_numbers(simd) + (x as f32 - middle[0]);
            let taps =
                NearTaps::of(&across.taps::<S>(anchors[0], right * axes[0].step as f32), FULL);
            for (index, row) in self.rows[..count].iter_mut().enumerate() {
                *row = kernels::part::<S>(
                    taps.sample(&texture.pixels[(top + index) * texture.stride()..]),
                );
            }
            if shade.is_plain() && canvas.holds(x as i32, lanes::<S>()) {
                let (mut start, stride) = (canvas.offset(x, rows.start), canvas.stride);
                let (bytes, length) = (&mut *canvas.bytes, 4 * lanes::<S>());
                let last = last_start(bytes, length);
                for index in 0..rows.len().min(ROWS) {
                    assert!(start <= last);
                    let pixels = self.mix(simd, index, top);
                    kernels::blend_into(simd, Blend::Normal, pixels, &mut bytes[start..][..length]);
                    start += stride;
                }
            } else {
                for (index, y) in rows.clone().enumerate() {
                    canvas.put(x as i32, y, self.mix(simd, index, top), shade);
                }
            }
        }
    }

    /// The pixels of row `index`, from resampled rows that start with the texture's row `top`.
    #[inline(always)]
    fn mix(&self, simd: S, index: usize, top: usize) -> Pixels<S> {
        let cell = (self.cells[index] as usize - top).min(self.rows.len() - 2);
        let first: Pixels<S> = S::u32s::splat(simd, self.weights[0][index]).bitcast();
        let next: Pixels<S> = S::u32s::splat(simd, self.weights[1][index]).bitcast();
        kernels::weigh_parted::<S>([self.rows[cell], self.rows[cell + 1]], [first, next])
    }
}
