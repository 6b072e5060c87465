//! How a shrunk picture is averaged ahead of time. The compositor and the draw list both go by it.

use std::f64::consts::FRAC_1_SQRT_2;

use crate::Filter;
use crate::backend::{Axis, Scaling, TiledImage};

/// Bilinear sampling is free of sparkle up to about this many cells to a pixel.
pub const MAX_CELLS_PER_PIXEL: f64 = 1.5;
/// Keeps a scale that misses a step by a rounding error on that step.
pub(crate) const SLACK: f64 = 1.0 - 1e-6;
/// Making textures of a larger picture for just one scale would stall the first frame, and a zoom.
const MAX_EXACT_TEXELS: u32 = 1 << 20;

/// Which scales an averaged picture is to serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shrinking {
    /// One: it has a cell for each pixel.
    Exact,
    /// Those within a factor of √2, or of 2 for `sharp`.
    Steps,
    /// Those within a factor of √2, with a tent, which keeps a pattern of two pixels from flickering.
    SmoothSteps,
    /// Those within a factor of 2.
    Halves,
}

impl Shrinking {
    /// What suits a texture of `image`. `Exact` does only at the scale at which it first shows.
    pub(crate) fn for_texture(image: &TiledImage<'_>) -> Self {
        let [across, down] = &image.axes;
        let is_shrunk = image.filter != Filter::Nearest && across.texel.min(down.texel) < SLACK;
        let is_small = across.texels * down.texels <= MAX_EXACT_TEXELS;
        match image.scaling {
            Scaling::Fixed if is_shrunk && is_small => Self::Exact,
            Scaling::Scanline { .. } if image.filter == Filter::Linear && is_small => {
                Self::SmoothSteps
            }
            _ => Self::Steps,
        }
    }
}

/// How a picture's texels become cells along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reduction {
    /// Texels to a cell: 1, or more where they are averaged.
    pub size: f64,
    /// How a cell of several texels is made: `linear` weighs them by a tent, `sharp` takes their
    /// plain mean, and `nearest` picks the middle one.
    pub filter: Filter,
}

impl Reduction {
    /// The cells for a picture that lies along `axis`, and is drawn with `filter`.
    pub fn new(axis: &Axis, filter: Filter, shrinking: Shrinking) -> Self {
        use Shrinking::{Exact, Halves, SmoothSteps, Steps};
        let shrunk = 1.0 / axis.texel;
        let size = match (shrinking, filter) {
            _ if shrunk < 1.0 + 1e-9 => 1.0,
            (Exact, Filter::Nearest) if is_on_the_grid(axis) => shrunk,
            (_, Filter::Nearest) => 1.0,
            (Exact, _) => shrunk,
            (Steps, Filter::Sharp) => 1.0 / doubling_up(axis.texel / SLACK / SLACK).min(1.0),
            (Steps, _) if shrunk * SLACK <= MAX_CELLS_PER_PIXEL => 1.0,
            (Steps, _) => 1.0 / half_doubling_up(axis.texel),
            (SmoothSteps, _) => 1.0 / half_doubling_up(axis.texel),
            (Halves, _) if shrunk <= MAX_CELLS_PER_PIXEL => 1.0,
            (Halves, _) => (shrunk / MAX_CELLS_PER_PIXEL).log2().ceil().exp2(),
        };
        let is_weighted = size > 1.0 && matches!(shrinking, Exact | SmoothSteps);
        Self { size, filter: if is_weighted { filter } else { Filter::Sharp } }
    }
}

/// Whether every copy starts on a whole pixel, so that `nearest` picks the same texels in each.
fn is_on_the_grid(axis: &Axis) -> bool {
    let is_whole = |pixels: f64| (pixels - pixels.round()).abs() < Axis::TIE / 100.0;
    let cycle = axis.cycle().map(|texels| texels * axis.texel);
    axis.gap() == 0.0
        && is_whole(axis.start)
        && cycle.is_none_or(|pixels| pixels > 0.5 && is_whole(pixels))
}

/// The least power of two that is at least `value`.
pub(crate) fn doubling_up(value: f64) -> f64 {
    const MANTISSA: u64 = (1 << 52) - 1;
    f64::from_bits(((value * SLACK).to_bits() + MANTISSA) & !MANTISSA)
}

/// The least power of √2 that is at least `value`.
pub(crate) fn half_doubling_up(value: f64) -> f64 {
    let above = doubling_up(value);
    if above * FRAC_1_SQRT_2 >= value { above * FRAC_1_SQRT_2 } else { above }
}
