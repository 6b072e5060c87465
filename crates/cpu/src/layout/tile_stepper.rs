//! The places of a turned tile's pixels along one axis of a texture, in fixed point. Adding and
//! wrapping them is all that most tiles need.

use crankie_core::Filter;

use super::texture_axis::{Location, TextureAxis};
use crate::prepare::texture::PATCH_CELLS;
use crate::simd::blocks::{BLOCK, STRIPE};

/// Pixels along the side of a patch: a square that is sampled as one vector.
pub const PATCH: usize = 4;
/// The patches of a tile, row by row.
pub const PATCHES: usize = BLOCK * STRIPE / (PATCH * PATCH);
/// More than the rounding errors of a place within a tile. It keeps ties going right and down.
const TIE: i64 = 16;

pub struct TileStepper {
    /// The cells of one copy. Twice as many still fit into 32 bits.
    pub period: u32,
    pub fraction_bits: u32,
    /// From a position to the place of its first cell, and the steps from there: in a copy that
    /// runs forwards, and in one that runs backwards.
    pub steps: [Steps; 2],
    /// Whether a patch reads no more than [`PATCH_CELLS`].
    pub has_patches: bool,
    /// With `sharp`, how fast the next cell's weight grows with the place. Otherwise it is 0.
    pub sharpness: f32,
}

/// Where a tile's middle lies in a texture, and whether that copy runs backwards.
#[derive(Clone, Copy)]
pub struct Start {
    pub middle: u32,
    pub flipped: bool,
}

/// All of its numbers are from 0 up to the period.
pub struct Steps {
    /// From the tile's middle to the place of each pixel in its first line.
    pub first_line: [u32; BLOCK],
    /// From one line to the next.
    pub down: u32,
    /// From the tile's middle to the lowest place in each patch.
    pub patches: [u32; PATCHES],
    /// From there to each of the patch's pixels, with no regard to the period.
    pub in_patch: [u32; PATCH * PATCH],
}

impl TileStepper {
    /// For an axis that goes on by so many pixels from one column to the next, and one row.
    pub fn new(axis: &TextureAxis, across: f64, down: f64) -> Self {
        let fraction_bits = ((axis.cells as u32).leading_zeros() - 1).min(24);
        let (one, period) = (1_i64 << fraction_bits, (axis.cells as i64) << fraction_bits);
        let fixed = |pixels: f64| {
            let copies = pixels * axis.step / axis.cells;
            ((copies - copies.round()) * period as f64).round() as i64
        };
        let corner = fixed(-((BLOCK - 1) as f64 * across + (STRIPE - 1) as f64 * down) / 2.0);
        let (across, down) = (fixed(across), fixed(down));
        let steps = [1, -1].map(|sign| {
            let shift = match axis.filter {
                Filter::Nearest => sign * TIE,
                Filter::Sharp => -one / 2,
                // Weights keep eight digits, and are rounded.
                Filter::Linear => -one / 2 + one / 512,
            };
            Steps::new(sign * corner + shift, [sign * across, sign * down], period)
        });
        let span = (PATCH as i64 - 1) * (across.abs() + down.abs());
        let has_patches = span <= (PATCH_CELLS as i64 - 2) * one;
        let sharpness = if axis.filter == Filter::Sharp {
            (axis.slope * 256.0 / one as f64) as f32
        } else {
            0.0
        };
        Self { period: period as u32, fraction_bits, steps, has_patches, sharpness }
    }

    /// The start of a tile whose middle is at `location` of `axis`.
    #[inline(always)]
    pub fn start(&self, axis: &TextureAxis, location: Location) -> Start {
        let place = (axis.source(location) * f64::from(1_i32 << self.fraction_bits) + 0.5) as u32;
        Start { middle: place.min(place.wrapping_sub(self.period)), flipped: location.flipped }
    }
}

impl Steps {
    fn new(corner: i64, [across, down]: [i64; 2], period: i64) -> Self {
        let step = |x: usize, y: usize| x as i64 * across + y as i64 * down;
        let wrapped = |place: i64| place.rem_euclid(period) as u32;
        let lowest = (PATCH as i64 - 1) * (across.min(0) + down.min(0));
        let patch = |index: usize| step(index * PATCH % BLOCK, index * PATCH / BLOCK * PATCH);
        Self {
            first_line: std::array::from_fn(|x| wrapped(corner + step(x, 0))),
            down: wrapped(down),
            patches: std::array::from_fn(|index| wrapped(corner + lowest + patch(index))),
            in_patch: std::array::from_fn(|index| {
                (step(index % PATCH, index / PATCH) - lowest) as u32
            }),
        }
    }
}
