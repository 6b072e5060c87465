//! A [`TileStepper`] at one tile.

use fearless_simd::prelude::*;

use crate::layout::tile_stepper::{PATCHES, Start, Steps, TileStepper};
use crate::prepare::texture::BORDER;
use crate::simd::kernels::lanes;

pub struct Stepping<'a> {
    pub steps: &'a Steps,
    /// The place of the tile's middle.
    middle: u32,
    period: u32,
    fraction_bits: u32,
    sharpness: f32,
}

impl<'a> Stepping<'a> {
    #[inline(always)]
    pub fn new(stepper: &'a TileStepper, Start { middle, flipped }: Start) -> Self {
        let TileStepper { period, fraction_bits, sharpness, .. } = *stepper;
        Self {
            steps: &stepper.steps[usize::from(flipped)],
            middle,
            period,
            fraction_bits,
            sharpness,
        }
    }

    /// The places of a vector from `pixel` of the first line, for [`Stepping::next_line`].
    #[inline(always)]
    pub fn first_line<S: Simd>(&self, simd: S, pixel: usize) -> S::u32s {
        S::u32s::from_slice(simd, &self.steps.first_line[pixel..][..lanes::<S>()]) + self.middle
    }

    /// Returns `places` in 256ths from the start of the border, and moves them down a line.
    #[inline(always)]
    pub fn next_line<S: Simd>(&self, places: &mut S::u32s) -> S::u32s {
        let wrapped = places.min(*places - self.period);
        *places = wrapped + self.steps.down;
        self.quantized::<S>(wrapped) + 256 * BORDER[0] as u32
    }

    /// The first cell of each patch, and how far into it the patch's lowest place lies.
    #[inline(always)]
    pub fn patches(&self) -> ([u32; PATCHES], [u32; PATCHES]) {
        let (mut cells, mut fractions, bits) = ([0; PATCHES], [0; PATCHES], self.fraction_bits);
        for (index, step) in self.steps.patches.iter().enumerate() {
            let place = (self.middle + step).min((self.middle + step).wrapping_sub(self.period));
            (cells[index], fractions[index]) = (place >> bits, place & ((1 << bits) - 1));
        }
        (cells, fractions)
    }

    /// For each place, its first cell and the share of the next, in 256ths.
    #[inline(always)]
    pub fn quantized<S: Simd>(&self, places: S::u32s) -> S::u32s {
        let (bits, one) = (self.fraction_bits, 1 << self.fraction_bits);
        if self.sharpness == 0.0 {
            return places >> (bits - 8);
        }
        let past_middle = ((places & (one - 1)) - one / 2).cast_signed().to_float::<S::f32s>();
        let share = (past_middle * self.sharpness + 128.5).max(0.0).min(256.0);
        ((places >> bits) << 8) + share.to_int::<S::i32s>().cast_unsigned()
    }
}
