//! Which cells of a texture each pixel of a vector mixes along one axis, wherever it lies.

use crankie_core::Filter;
use crankie_core::backend::Tiling;
use fearless_simd::prelude::*;

use crate::layout::texture_axis::{Anchor, TextureAxis};

use crate::simd::blocks::BLOCK;
use crate::simd::kernels::{self, Pixels, lanes};
use crate::{FULL, Pixel};

/// A position this close before an edge counts as on it. It is more than the error of 32 bits
/// within a tile, and so does for them what `Axis::TIE` does for 64.
pub const TIE: f32 = 4e-6;
/// Stands for no end, in cells.
const FAR: f32 = 1e20;

/// What each pixel of a vector takes from a texture along one axis.
#[derive(Clone, Copy)]
pub struct Taps<S: Simd> {
    /// The first of its two cells and the share of the next, in 256ths from the start of the border.
    pub places: S::u32s,
    /// How much of it the picture covers, from 0 to 1.
    pub coverage: S::f32s,
}

impl<S: Simd> Taps<S> {
    #[inline(always)]
    pub fn cells(&self) -> S::u32s {
        self.places >> 8
    }

    /// The shares of the two cells, for pixels that show by `gain`.
    #[inline(always)]
    pub fn weights(&self, gain: u16) -> [Pixels<S>; 2] {
        kernels::split::<S>(
            kernels::doubled::<S>(gains::<S>(self.coverage, gain)),
            kernels::fractions::<S>(self.places),
        )
    }

    /// Their samples of one `row`, however far apart.
    #[inline(always)]
    pub fn sample(&self, row: &[Pixel]) -> Pixels<S> {
        let (cells, mut pairs) = (self.cells(), [[[0; 4]; 2]; BLOCK]);
        for (pair, &cell) in pairs.iter_mut().zip(cells.as_slice()) {
            pair.copy_from_slice(&row[cell as usize..][..2]);
        }
        kernels::weigh::<S>(kernels::unpair(cells.token(), &pairs), self.weights(FULL))
    }
}

/// How much pixels with this `coverage` show, if wholly covered ones do by `gain`.
#[inline(always)]
pub fn gains<S: Simd>(coverage: S::f32s, gain: u16) -> S::u32s {
    (coverage * f32::from(gain) + 0.5).to_int::<S::i32s>().cast_unsigned()
}

/// A [`TextureAxis`] in the precision of vectors.
#[derive(Clone, Copy)]
pub struct Sampler {
    cells: f32,
    gap: f32,
    copies_per_cell: f32,
    slope: f32,
    tie: f32,
    border: f32,
    tiling: Tiling,
    filter: Filter,
}

impl Sampler {
    /// For cells that follow a `border`.
    #[inline(always)]
    pub fn new(axis: &TextureAxis, border: usize) -> Self {
        Self {
            cells: axis.cells as f32,
            gap: axis.gap as f32,
            copies_per_cell: axis.copies_per_cell as f32,
            slope: axis.slope as f32,
            tie: TIE * (axis.step as f32).clamp(1.0 / 16.0, 1e3),
            border: border as f32,
            tiling: axis.tiling,
            filter: axis.filter,
        }
    }

    /// The taps of the pixels that lie `offsets` cells from `anchor`.
    #[inline(always)]
    pub fn taps<S: Simd>(&self, anchor: Anchor, offsets: S::f32s) -> Taps<S> {
        let (simd, last) = (offsets.token(), self.cells - 1.0);
        let mut local = offsets + anchor.fraction;
        if self.filter == Filter::Nearest {
            local += self.tie;
        }
        let mut coverage = S::f32s::splat(simd, 1.0);
        let mut place = match self.tiling {
            _ if anchor.is_inside => self.filtered::<S>(local) + anchor.cell,
            Tiling::Repeat { gap: 0.0, mirror } => {
                let place = self.filtered::<S>(local) + anchor.cell;
                let copies = ((place + 0.5) * self.copies_per_cell).floor();
                self.mirrored::<S>(place - copies * self.cells, copies, mirror)
            }
            Tiling::Repeat { mirror, .. } => {
                let from_gap = local + (anchor.cell + self.gap / 2.0);
                let copies = (from_gap * self.copies_per_cell).floor();
                let place;
                local -= copies * (self.cells + self.gap);
                (place, coverage) = self.bounded::<S>(local, anchor.cell, [false; 2]);
                self.mirrored::<S>(place, copies, mirror)
            }
            Tiling::Once { extend } => {
                let place;
                (place, coverage) = self.bounded::<S>(local, anchor.cell, extend);
                place
            }
        };
        if anchor.flipped {
            place = -place + last;
        }
        let fixed: S::i32s = (place * 256.0 + (256.0 * self.border + 0.5)).to_int();
        Taps { places: fixed.cast_unsigned(), coverage }
    }

    /// The first cell that each pixel mixes, plus the share of the next.
    #[inline(always)]
    fn filtered<S: Simd>(&self, position: S::f32s) -> S::f32s {
        match self.filter {
            Filter::Linear => position - 0.5,
            Filter::Nearest => position.floor(),
            Filter::Sharp => {
                let edge = (position + 0.5).floor();
                edge - 0.5 + ((position - edge) * self.slope).max(-0.5).min(0.5)
            }
        }
    }

    /// Turns the places in every other copy round, if they `mirror`, and keeps all in the border.
    #[inline(always)]
    fn mirrored<S: Simd>(&self, mut place: S::f32s, copies: S::f32s, mirror: bool) -> S::f32s {
        if mirror {
            let halves = copies * 0.5;
            place = halves.floor().simd_eq(halves).select(place, -place + (self.cells - 1.0));
        }
        place.max(-1.0).min(self.cells)
    }

    /// The places and the coverage of pixels that lie `local` cells past `cell` of a copy with edges.
    #[inline(always)]
    fn bounded<S: Simd>(&self, local: S::f32s, cell: f32, extend: [bool; 2]) -> (S::f32s, S::f32s) {
        let simd = local.token();
        // The border of a picture that comes once holds its outermost texels, and else the next copy.
        let border = if self.gap == 0.0 { 1.0 } else { 0.0 };
        let mut place =
            (self.filtered::<S>(local) + cell).max(-border).min(self.cells - 1.0 + border);
        let from_start = local + if extend[0] { FAR } else { cell };
        let to_end = -local + if extend[1] { FAR } else { self.cells - cell };
        let covered = if self.filter == Filter::Nearest {
            let within = from_start.simd_ge(0.0) & to_end.simd_gt(0.0);
            within.select(S::f32s::splat(simd, 1.0), S::f32s::splat(simd, 0.0))
        } else {
            let (before, after) = (from_start * self.slope, to_end * self.slope);
            let (length, gap) = (self.cells * self.slope, self.gap * self.slope);
            let own = (before.min(0.5) + after.min(0.5)).max(0.0);
            if gap == 0.0 || gap >= 1.0 {
                own
            } else if length + gap < 1.0 {
                S::f32s::splat(simd, length / (length + gap))
            } else {
                // A pixel reaches across so narrow a gap, into the border.
                let previous = (-before + (0.5 - gap)).max(0.0).min(length);
                let next = (-after + (0.5 - gap)).max(0.0).min(length);
                let all = own + previous + next;
                place += (next - previous) / all.max(1e-6);
                all.min(1.0)
            }
        };
        (place, covered)
    }
}

/// Taps that rise or fall steadily, and so slowly that they lie within two vectors of cells.
#[derive(Clone, Copy)]
pub struct NearTaps<S: Simd> {
    first: usize,
    /// The bytes to pick for their first cells.
    bytes: S::u8s,
    weights: [Pixels<S>; 2],
}

impl<S: Simd> NearTaps<S> {
    /// For pixels whose `cells` count from the `first` of a row.
    #[inline(always)]
    pub fn new(first: usize, cells: S::u32s, weights: [Pixels<S>; 2]) -> Self {
        let bytes = cells * 0x0404_0404 + u32::from_ne_bytes([0, 1, 2, 3]);
        Self { first, bytes: bytes.to_bytes(), weights }
    }

    #[inline(always)]
    pub fn of(taps: &Taps<S>, gain: u16) -> Self {
        let cells = taps.cells();
        let first = cells[0].min(cells[lanes::<S>() - 1]);
        Self::new(first as usize, cells - first, taps.weights(gain))
    }

    /// Their samples of one `row`, which goes on for two vectors from the first of them.
    #[inline(always)]
    pub fn sample(&self, row: &[Pixel]) -> Pixels<S> {
        let (simd, cells) = (self.bytes.token(), &row[self.first..][..2 * lanes::<S>()]);
        let near = kernels::load(simd, cells.as_flattened());
        let far = kernels::load(simd, cells[lanes::<S>()..].as_flattened());
        let pair = [
            near.concat_swizzle_dyn(far, self.bytes),
            near.concat_swizzle_dyn(far, self.bytes + 4),
        ];
        kernels::weigh::<S>(pair, self.weights)
    }
}
