//! Samples one row of cells at evenly spaced pixels, which read within two vectors of it.

use crankie_core::Filter;
use fearless_simd::prelude::*;

use super::sampler::NearTaps;
use crate::layout::texture_axis::TextureAxis;
use crate::simd::kernels::{self, Pixels, lanes};
use crate::{FULL, Pixel};

/// Binary digits after the point of a place in the row.
pub const FRACTION_BITS: u32 = 24;
const ONE: i64 = 1 << FRACTION_BITS;
/// More than the rounding error of a place within a block. It keeps ties going right.
const TIE: i64 = 32;

#[derive(Clone, Copy)]
pub struct RowSampler<S: Simd> {
    step: i64,
    /// The place of each lane, from that of the lowest, and that one's from the first lane's.
    offsets: S::u32s,
    lowest: i64,
    /// How fast the next cell's weight grows with the place.
    slope: f32,
    is_linear: bool,
}

impl<S: Simd> RowSampler<S> {
    /// For pixels that are `step` cells apart, with the filter of `axis`.
    #[inline(always)]
    pub fn new(simd: S, axis: &TextureAxis, step: f64) -> Self {
        let step = fixed(step);
        let lowest = step.min(0) * (lanes::<S>() as i64 - 1);
        let slope = match axis.filter {
            Filter::Linear => 1.0,
            Filter::Sharp => axis.slope,
            Filter::Nearest => ONE as f64,
        };
        Self {
            step,
            offsets: S::u32s::from_fn(simd, |lane| lane as u32) * step as u32 - lowest as u32,
            lowest,
            slope: (slope * f64::from(FULL) / ONE as f64) as f32,
            is_linear: axis.filter == Filter::Linear,
        }
    }

    /// The samples of a vector that starts `pixel` pixels into a block. The block's first centre
    /// is at the `position` of `row`, which is in fixed point.
    #[inline(always)]
    pub fn sample(&self, row: &[Pixel], position: i64, pixel: usize) -> Pixels<S> {
        let place = position + (self.step * pixel as i64 + self.lowest + TIE - ONE / 2);
        let places = self.offsets + (place & (ONE - 1)) as u32;
        let fractions = places & (ONE - 1) as u32;
        let share = if self.is_linear {
            (fractions + (1 << (FRACTION_BITS - 9))) >> (FRACTION_BITS - 8)
        } else {
            // An odd number is never right between two cells.
            let past_middle = (fractions | 1).cast_signed() - (ONE / 2) as i32;
            let share = past_middle.to_float::<S::f32s>() * self.slope + 128.5;
            share.max(0.0).min(256.0).to_int::<S::i32s>().cast_unsigned()
        };
        let next = kernels::doubled::<S>(share);
        let weights = [Pixels::<S>::splat(next.token(), FULL) - next, next];
        NearTaps::<S>::new((place >> FRACTION_BITS) as usize, places >> FRACTION_BITS, weights)
            .sample(row)
    }
}

/// A number of cells in fixed point.
#[inline(always)]
pub fn fixed(cells: f64) -> i64 {
    (cells * ONE as f64 + 0.5).floor() as i64
}
