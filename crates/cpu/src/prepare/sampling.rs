//! Which two cells of a bitmap a pixel mixes, along one axis.
//!
//! All three filters take the mean of the cells under a box around the pixel's centre. The box is
//! one cell wide for `linear`, one pixel for `sharp`, and has no width for `nearest`.

use crankie_core::Filter;
use crankie_core::backend::{Axis, Tiling};

use super::cells::{Cells, Wrap};
use crate::FULL;

/// What one pixel takes from a bitmap along one axis.
#[derive(Clone, Copy)]
pub struct Tap {
    pub cell: i64,
    /// The share of the next cell.
    pub weight: u16,
}

#[derive(Clone, Copy)]
pub struct Sampling {
    /// Cells to a pixel.
    pub step: f64,
    /// Pixels to a cell.
    pub cell: f64,
    /// Where the box of pixel 0 starts, in cells.
    origin: f64,
    /// The width of the box, in cells.
    width: f64,
    /// How fast the next cell's share grows as the box moves into it.
    slope: f64,
    pub wrap: Wrap,
    pub cycle: f64,
    cycles_to_a_cell: f64,
    /// The cells of one copy: how many it reaches into, and exactly.
    per_copy: i64,
    length: f64,
    /// From one copy to the next, in cells, gap included.
    period: f64,
    extend: [bool; 2],
    nearest: bool,
}

impl Sampling {
    pub fn new(axis: &Axis, cells: &Cells, filter: Filter) -> Self {
        let step = 1.0 / (axis.texel * cells.size);
        let step = if (step - 1.0).abs() < 1e-9 { 1.0 } else { step };
        let nearest = filter == Filter::Nearest;
        let width = match filter {
            Filter::Linear => 1.0,
            Filter::Sharp => step.clamp(1e-6, 1.0),
            Filter::Nearest => 0.0,
        };
        let centre = 0.5 + if nearest { Axis::TIE } else { 0.0 };
        let extend = match axis.tiling {
            Tiling::Once { .. } if cells.clear_margins => [true; 2],
            Tiling::Once { extend } => extend,
            Tiling::Repeat { .. } => [false; 2],
        };
        let length = f64::from(axis.texels) / cells.size;
        Self {
            step,
            cell: 1.0 / step,
            origin: (centre - axis.start) * step + cells.phase - width / 2.0,
            width,
            slope: if nearest { 0.0 } else { f64::from(FULL) / width },
            wrap: cells.wrap,
            cycle: cells.cycle(),
            cycles_to_a_cell: 1.0 / cells.cycle(),
            per_copy: cells.per_copy(),
            length,
            period: length + axis.gap() / cells.size,
            extend,
            nearest,
        }
    }

    /// Where the box of `pixel` starts, in cells from the start of one copy.
    #[inline(always)]
    pub fn position(&self, pixel: u32) -> f64 {
        self.origin + f64::from(pixel) * self.step
    }

    /// Whether any two of so many `pixels` may read the same cell.
    #[inline(always)]
    pub fn recurs_within(&self, pixels: u32) -> bool {
        self.step < 1.0 || self.wrap != Wrap::Clamped && self.cycle * self.cell < pixels.into()
    }

    /// Whether a pixel's box is narrower than a cell, so that some pixels mix nothing.
    pub fn is_crisp(&self) -> bool {
        self.width < 1.0
    }

    /// The pixel, not yet rounded, whose box starts at `position`.
    pub fn pixel(&self, position: f64) -> f64 {
        (position - self.origin) * self.cell
    }

    /// How many whole cycles or spaced copies lie before `position`, and the position within one.
    #[inline(always)]
    pub fn reduce(&self, position: f64) -> (f64, f64) {
        match self.wrap {
            Wrap::Clamped => (0.0, position),
            Wrap::Wrapped => {
                let cycles = (position * self.cycles_to_a_cell).floor();
                (cycles, (position - cycles * self.cycle).max(0.0).min(self.cycle))
            }
            Wrap::Spaced => {
                // A pixel in a gap belongs to the nearer copy.
                let before = self.width / 2.0 + (self.period - self.length) / 2.0;
                let copies = ((position + before) / self.period).floor();
                (copies, position - copies * self.period)
            }
        }
    }

    /// The tap of a box at `position`, with no regard to what lies past the ends.
    #[inline(always)]
    pub fn mix(&self, position: f64) -> Tap {
        let cell = position.floor();
        let share = (position - cell - (1.0 - self.width)) * self.slope;
        Tap { cell: whole(cell), weight: (whole(share) as i32).max(0) as u16 }
    }

    /// Brings a position to the cells of a clamped bitmap that differ, `slack` more before them.
    #[inline(always)]
    pub fn clamp(&self, position: f64, slack: f64) -> f64 {
        position.max(-2.0 - slack).min(self.per_copy as f64 + 1.0)
    }

    /// The tap of any pixel. Both of its cells are in the bitmap.
    #[inline(always)]
    pub fn tap(&self, pixel: u32) -> Tap {
        let (copies, position) = self.reduce(self.position(pixel));
        match self.wrap {
            Wrap::Clamped => self.mix(self.clamp(position, 0.0)),
            Wrap::Wrapped => self.mix(position),
            Wrap::Spaced => {
                let [before, own, after] = self.neighbours(position);
                let share =
                    |part: f64, other: f64| (f64::from(FULL) * part / (part + other) + 0.5) as u16;
                let last = self.per_copy - 1;
                let tap = match (before > 0.0, after > 0.0) {
                    (true, false) => Tap { cell: -1, weight: share(own, before) },
                    (false, true) => Tap { cell: last, weight: share(after, own) },
                    _ => self.mix(position.max(0.0).min(last as f64)),
                };
                let copy = copies.rem_euclid(self.cycle / self.per_copy as f64) as i64;
                Tap { cell: copy * self.per_copy + tap.cell, ..tap }
            }
        }
    }

    /// How much of `pixel` the picture covers.
    #[inline(always)]
    pub fn gain(&self, pixel: u32) -> u16 {
        let (_, position) = self.reduce(self.position(pixel));
        let covered = match self.wrap {
            Wrap::Wrapped => return FULL,
            Wrap::Clamped => self.covered(position, 0.0),
            Wrap::Spaced if self.step > self.period && !self.nearest => self.length / self.period,
            Wrap::Spaced => self.neighbours(position).iter().sum(),
        };
        whole(covered.min(1.0) * f64::from(FULL)) as u16
    }

    /// Whether every pixel from `first` to `last` lies wholly on one copy, or on copies that join.
    #[inline(always)]
    pub fn covers(&self, first: u32, last: u32) -> bool {
        let (from, to) = (self.reduce(self.position(first)), self.reduce(self.position(last)));
        self.wrap == Wrap::Wrapped
            || from.0 == to.0 && self.covered(from.1, 0.0) >= 1.0 && self.covered(to.1, 0.0) >= 1.0
    }

    /// The shares of a pixel that the copy before, its own copy and the copy after cover.
    #[inline(always)]
    fn neighbours(&self, position: f64) -> [f64; 3] {
        [self.covered(position, -1.0), self.covered(position, 0.0), self.covered(position, 1.0)]
    }

    /// The share of a pixel that the copy `copy` places further on covers.
    #[inline(always)]
    fn covered(&self, position: f64, copy: f64) -> f64 {
        let centre = position + self.width / 2.0 - copy * self.period;
        let after_start = if self.extend[0] { f64::INFINITY } else { centre };
        let before_end = if self.extend[1] { f64::INFINITY } else { self.length - centre };
        if self.nearest {
            return f64::from(u8::from(after_start >= 0.0 && before_end > 0.0));
        }
        ((after_start * self.cell).min(0.5) + (before_end * self.cell).min(0.5)).max(0.0)
    }
}

/// Rounds by pushing the fraction out of the mantissa, which vectorises where `as` does not.
#[inline(always)]
fn whole(number: f64) -> i64 {
    const PUSH: f64 = (3_u64 << 51) as f64;
    ((number + PUSH).to_bits() as i64).wrapping_sub(PUSH.to_bits() as i64)
}
