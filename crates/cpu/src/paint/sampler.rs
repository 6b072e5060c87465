//! Samples a texture at any positions, a vector of pixels at a time.

use std::hint::black_box;

use crankie_core::Filter;
use crankie_core::backend::Tiling;
use fearless_simd::prelude::*;

use crate::layout::texture_axis::{Anchor, TextureAxis};
use crate::prepare::texture::Texture;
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
    /// The first of its two cells, from the start of the border.
    pub cells: S::u32s,
    /// The shares of the two. They add up to how much of the pixel is covered.
    pub weights: [Pixels<S>; 2],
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
    gain: u16,
    tiling: Tiling,
    filter: Filter,
}

impl Sampler {
    /// For cells that follow a `border`, and pixels that show by `gain`.
    #[inline(always)]
    pub fn new(axis: &TextureAxis, border: usize, gain: u16) -> Self {
        Self {
            cells: axis.cells as f32,
            gap: axis.gap as f32,
            copies_per_cell: axis.copies_per_cell as f32,
            slope: axis.slope as f32,
            tie: TIE * axis.step.min(1e3) as f32,
            border: border as f32,
            gain,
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
            local += self.tie.max(TIE / 16.0);
        }
        let mut gains = Pixels::<S>::splat(simd, self.gain);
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
                (place, gains) = self.bounded::<S>(local, anchor.cell, [false; 2]);
                self.mirrored::<S>(place, copies, mirror)
            }
            Tiling::Once { extend } => {
                let place;
                (place, gains) = self.bounded::<S>(local, anchor.cell, extend);
                place
            }
        };
        if anchor.flipped {
            place = -place + last;
        }
        let fixed: S::i32s = (place * 256.0 + (256.0 * self.border + 0.5)).to_int();
        let fixed = fixed.cast_unsigned();
        let mut second = kernels::doubled::<S>(fixed & 0xff);
        if self.gain < FULL || !anchor.is_inside {
            second = (second * gains + 128) >> 8;
        }
        Taps { cells: fixed >> 8, weights: [gains - second, second] }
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

    /// The places and the gains of pixels that lie `local` cells past `cell` of a copy with edges.
    #[inline(always)]
    fn bounded<S: Simd>(
        &self,
        local: S::f32s,
        cell: f32,
        extend: [bool; 2],
    ) -> (S::f32s, Pixels<S>) {
        let simd = local.token();
        let mut place = (self.filtered::<S>(local) + cell).max(0.0).min(self.cells - 1.0);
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
        let gains: S::i32s = (covered * f32::from(self.gain) + 0.5).to_int();
        (place, kernels::doubled::<S>(gains.cast_unsigned()))
    }
}

/// The samples of `texture` at some taps. With `nearest`, only their first cells have a share.
#[inline(always)]
pub fn sample<S: Simd>(texture: &Texture, x: &Taps<S>, y: &Taps<S>, nearest: bool) -> Pixels<S> {
    let (stride, pixels) = (texture.stride(), &texture.pixels[..]);
    let offsets = y.cells * stride as u32 + x.cells;
    // Reading the offsets back from memory is quicker than taking a vector apart.
    let offsets = black_box(&offsets);
    if nearest {
        let cells = kernels::gather(offsets.token(), pixels.as_flattened(), offsets.as_slice());
        return kernels::scale::<S>(cells, [x.weights[0].min(y.weights[0]); 2]);
    }
    let upper = gather_pairs::<S>(&pixels[..pixels.len() - stride], offsets);
    let lower = gather_pairs::<S>(&pixels[stride..], offsets);
    let (upper, lower) =
        (kernels::weigh::<S>(upper, x.weights), kernels::weigh::<S>(lower, x.weights));
    kernels::weigh::<S>([upper, lower], y.weights)
}

/// The samples of one `row` of cells at `taps`, however far apart.
#[inline(always)]
pub fn sample_row<S: Simd>(row: &[Pixel], taps: &Taps<S>) -> Pixels<S> {
    kernels::weigh::<S>(gather_pairs::<S>(row, black_box(&taps.cells)), taps.weights)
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
    #[inline(always)]
    pub fn new(Taps { cells, weights }: Taps<S>) -> Self {
        let first = cells[0].min(cells[lanes::<S>() - 1]);
        let bytes = (cells - first) * 0x0404_0404 + u32::from_ne_bytes([0, 1, 2, 3]);
        Self { first: first as usize, bytes: bytes.to_bytes(), weights }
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

/// The cells at `offsets`, and those after them.
#[inline(always)]
fn gather_pairs<S: Simd>(pixels: &[Pixel], offsets: &S::u32s) -> [Pixels<S>; 2] {
    let low: S::u32s = load_pairs(offsets.token(), pixels, offsets.as_slice()).bitcast();
    let high = load_pairs(offsets.token(), pixels, &offsets.as_slice()[S::u64s::LEN..]);
    let (first, next) = low.deinterleave(high.bitcast::<S::u32s>());
    [first.bitcast(), next.bitcast()]
}

/// No offset is out of range. Clamping them all the same leaves the loads free of branches.
#[inline(always)]
fn load_pairs<S: Simd>(simd: S, pixels: &[Pixel], offsets: &[u32]) -> S::u64s {
    let last = pixels.len().checked_sub(2).expect("two cells");
    S::u64s::from_fn(
        simd,
        #[inline(always)]
        |lane| {
            let pair = &pixels[(offsets[lane] as usize).min(last)..][..2];
            u64::from_ne_bytes(pair.as_flattened().as_chunks().0[0])
        },
    )
}
