//! How a bitmap's cells stand for a picture's texels along one axis.

use crankie_core::Filter;
use crankie_core::backend::{Axis, Tiling};
use crankie_core::resample::{Reduction, Shrinking};

use crate::simd::blocks::BLOCK;

/// Cells kept before and after the cycle along each axis. Along x a whole block can be read from
/// wherever it starts, so that no kernel has to wrap or clamp.
pub const MARGIN: [i64; 2] = [4 * BLOCK as i64, 3];
/// A picture with a longer side gains too little from a bitmap with clear margins to get one.
const MAX_SPRITE_SIDE: u32 = 512;
/// How many times as large the cells of a preview are.
const PREVIEW_COARSENESS: f64 = 9.0;

/// What lies past the end of the picture.
#[derive(Clone, Copy, PartialEq)]
pub enum Wrap {
    /// Its outermost texel.
    Clamped,
    /// The next copy, which filters reach into.
    Wrapped,
    /// The next copy, across a gap that takes no cells and that filters do not cross.
    Spaced,
}

impl Wrap {
    /// What lies past the end of a picture with this `tiling`, and whether it is a mirror image.
    pub fn of(tiling: Tiling) -> (Self, bool) {
        match tiling {
            Tiling::Once { .. } => (Self::Clamped, false),
            Tiling::Repeat { gap: 0.0, mirror } => (Self::Wrapped, mirror),
            Tiling::Repeat { mirror, .. } => (Self::Spaced, mirror),
        }
    }
}

/// The cells of a bitmap along one axis. They lie as they do on the output, so flips and mirrored
/// copies are in them already. Cell 0 starts where a copy does.
#[derive(Clone, Copy, PartialEq)]
pub struct Cells {
    pub texels: u32,
    /// Texels to a cell: 1, or more where they are averaged.
    pub size: f64,
    /// How a cell of several texels is made, as in [`Reduction`].
    pub filter: Filter,
    /// How far before the copy cell 0 starts, in cells.
    pub phase: f64,
    pub flip: bool,
    pub mirror: bool,
    pub wrap: Wrap,
    /// Whether the cells beyond the picture are clear. At one texel to a pixel, plain mixing then
    /// covers its edges in proportion, so a small sprite needs no slower blocks there.
    pub clear_margins: bool,
    /// Whether the very first cell beyond a clamped picture is its outermost texel, unfiltered.
    pub pure_margins: bool,
}

impl Cells {
    pub fn new(axis: &Axis, filter: Filter, shrinking: Shrinking) -> Self {
        let (wrap, mirror) = Wrap::of(axis.tiling);
        let Reduction { size, filter, .. } = Reduction::new(axis, filter, shrinking);
        let clear_margins = is_alone(axis) && axis.texel == 1.0 && axis.texels <= MAX_SPRITE_SIDE;
        Self {
            clear_margins,
            pure_margins: false,
            phase: 0.0,
            texels: axis.texels,
            size,
            filter,
            flip: axis.flip,
            mirror,
            wrap,
        }
    }

    /// One cell for each pixel of a `nearest` picture that comes once, wherever it starts.
    pub fn on_pixels(axis: &Axis) -> Self {
        // Rounding makes it the same from frame to frame, and is too fine to undo a tie.
        let phase = ((axis.start - axis.start.floor()) * 1e8).round() % 1e8 / 1e8;
        let plain = Self::new(axis, Filter::Nearest, Shrinking::Halves);
        Self { size: 1.0 / axis.texel, filter: Filter::Nearest, phase, ..plain }
    }

    /// Just `count` cells that span `texels`, unflipped.
    pub fn spanning(texels: u32, count: u32, filter: Filter, (wrap, mirror): (Wrap, bool)) -> Self {
        // A hair more keeps rounding from adding a cell.
        let size = if count == texels {
            1.0
        } else {
            f64::from(texels) / f64::from(count) * (1.0 + 1e-12)
        };
        Self {
            texels,
            size,
            filter,
            phase: 0.0,
            flip: false,
            mirror,
            wrap,
            clear_margins: false,
            pure_margins: wrap == Wrap::Clamped,
        }
    }

    /// How many doublings in size these are from `others`, if they show the same along `axis`.
    pub fn distance_to(&self, others: &Self, axis: &Axis) -> Option<f64> {
        let Self { size, filter, clear_margins, .. } = *others;
        let alike = Self { size, filter, clear_margins, ..*self } == *others;
        (alike && self.filter != Filter::Nearest && (is_alone(axis) || !self.clear_margins))
            .then(|| (self.size / size).log2().abs())
    }

    /// Far fewer cells, which are quickly picked.
    pub fn preview(self) -> Self {
        Self {
            size: self.size * PREVIEW_COARSENESS,
            filter: Filter::Nearest,
            clear_margins: false,
            ..self
        }
    }

    /// The cells that one copy reaches into.
    pub fn per_copy(&self) -> i64 {
        (f64::from(self.texels) / self.size).ceil() as i64
    }

    /// The cells after which the bitmap is the same again. It is exact, and need not be whole.
    pub fn cycle(&self) -> f64 {
        let copies = if self.mirror { 2.0 } else { 1.0 };
        match self.wrap {
            Wrap::Wrapped => copies * f64::from(self.texels) / self.size,
            Wrap::Clamped | Wrap::Spaced => copies * self.per_copy() as f64,
        }
    }

    /// The picture's texel that lies at `position` in a row of copies with no gaps.
    pub fn texel_at(&self, position: i64) -> u32 {
        let texels = i64::from(self.texels);
        let (copy, within) = match self.wrap {
            Wrap::Clamped => (0, position.clamp(0, texels - 1)),
            Wrap::Wrapped | Wrap::Spaced => {
                (position.div_euclid(texels), position.rem_euclid(texels))
            }
        };
        let flipped = self.flip ^ (self.mirror && copy % 2 != 0);
        (if flipped { texels - 1 - within } else { within }) as u32
    }
}

fn is_alone(axis: &Axis) -> bool {
    axis.tiling == Tiling::Once { extend: [false; 2] }
}
