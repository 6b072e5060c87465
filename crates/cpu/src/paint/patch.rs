//! Samples a turned tile in patches of 4×4 pixels, where a vector holds that many. The 8×8 cells
//! under a patch fit into four vectors, and shuffling them is far quicker than gathering.

use fearless_simd::prelude::*;

use super::stepping::Stepping;
use crate::layout::rotated::RotatedAxis;
use crate::layout::tile_stepper::{PATCH, PATCHES};
use crate::prepare::texture::{BORDER, PATCH_CELLS, Texture};
use crate::simd::blocks::{BLOCK, STRIPE};
use crate::simd::kernels::{self, Pixels, lanes};
use crate::{FULL, Pixel};

/// A texture with more cells does not stay in the processor's cache.
const MAX_CACHED_CELLS: usize = 1 << 17;
const ROW_BYTES: usize = 4 * PATCH_CELLS;

/// Whether tiles along these axes can be sampled in patches.
#[inline(always)]
pub fn suits<S: Simd>([x, y]: &[RotatedAxis; 2]) -> bool {
    lanes::<S>() == PATCH * PATCH && x.stepper.has_patches && y.stepper.has_patches
}

/// The lines of a tile. The cells that lie so far `below` those that it reads will be wanted next.
#[inline(always)]
pub fn sample_tile<S: Simd>(
    simd: S,
    texture: &Texture,
    [x, y]: &[Stepping<'_>; 2],
    nearest: bool,
    below: [isize; 2],
) -> [Pixels<S>; STRIPE] {
    let (stride, [(columns, across), (rows, down)]) =
        (texture.stride(), [x.patches(), y.patches()]);
    let in_patch = [
        S::u32s::from_slice(simd, &x.steps.in_patch[..lanes::<S>()]),
        S::u32s::from_slice(simd, &y.steps.in_patch[..lanes::<S>()]),
    ];
    let (pixels, ahead) = (&texture.pixels[..], below[1] * stride as isize + below[0]);
    let mut patches = [Pixels::<S>::splat(simd, 0); PATCHES];
    for (index, patch) in patches.iter_mut().enumerate() {
        let first =
            (rows[index] as usize + BORDER[0]) * stride + columns[index] as usize + BORDER[0];
        let cells = &pixels[first..][..(PATCH_CELLS - 1) * stride + PATCH_CELLS];
        if pixels.len() > MAX_CACHED_CELLS {
            for row in [0, 2, 4, 6] {
                let row = (row + index % 2) * stride + PATCH_CELLS / 2;
                kernels::prefetch(
                    simd,
                    cells.as_ptr().wrapping_add(row).wrapping_offset(ahead).cast(),
                );
            }
        }
        let places = [
            x.quantized::<S>(in_patch[0] + across[index]),
            y.quantized::<S>(in_patch[1] + down[index]),
        ];
        *patch = sample::<S>(cells, stride, places, nearest);
    }
    let [a, b, c, d, e, f, g, h] = patches;
    let ([a, b, c, d], [e, f, g, h]) =
        (into_lines::<S>([a, b, c, d]), into_lines::<S>([e, f, g, h]));
    [a, b, c, d, e, f, g, h]
}

/// The samples at `places`, in 256ths from the first of `cells`. Each pixel mixes an even row and
/// an odd one, so the even rows make one pair of vectors to pick from, and the odd rows another.
#[inline(always)]
fn sample<S: Simd>(
    cells: &[Pixel],
    stride: usize,
    [x, y]: [S::u32s; 2],
    nearest: bool,
) -> Pixels<S> {
    let simd = x.token();
    let evens = [two_rows(simd, cells, stride, 0), two_rows(simd, cells, stride, 4)];
    let odds = [two_rows(simd, cells, stride, 1), two_rows(simd, cells, stride, 5)];
    let is_odd = (y & 256).simd_eq(256);
    let in_odds = ((x >> 8) << 2) + (y >> 9) * ROW_BYTES as u32;
    let in_odds = in_odds * 0x0101_0101 + u32::from_ne_bytes([0, 1, 2, 3]);
    let in_evens = is_odd.select(in_odds + 0x0101_0101 * ROW_BYTES as u32, in_odds).to_bytes();
    let in_odds = in_odds.to_bytes();
    let (even, odd) = (
        evens[0].concat_swizzle_dyn(evens[1], in_evens),
        odds[0].concat_swizzle_dyn(odds[1], in_odds),
    );
    if nearest {
        return kernels::choose::<S>(is_odd, odd, even);
    }
    let next_even = evens[0].concat_swizzle_dyn(evens[1], in_evens + 4);
    let next_odd = odds[0].concat_swizzle_dyn(odds[1], in_odds + 4);
    let (right, down) = (kernels::fractions::<S>(x), kernels::fractions::<S>(y));
    let left = Pixels::<S>::splat(simd, FULL) - right;
    let ([upper_left, lower_left], [upper_right, lower_right]) =
        (kernels::split::<S>(left, down), kernels::split::<S>(right, down));
    let odd_left = kernels::choose::<S>(is_odd, upper_left, lower_left);
    let odd_right = kernels::choose::<S>(is_odd, upper_right, lower_right);
    kernels::weigh_four::<S>(
        [even, next_even, odd, next_odd],
        [left - odd_left, right - odd_right, odd_left, odd_right],
    )
}

/// The cells of `row`, and those two rows further on.
#[inline(always)]
fn two_rows<S: Simd>(simd: S, cells: &[Pixel], stride: usize, row: usize) -> Pixels<S> {
    let mut both = [[[0; 4]; PATCH_CELLS]; 2];
    both[0].copy_from_slice(&cells[row * stride..][..PATCH_CELLS]);
    both[1].copy_from_slice(&cells[(row + 2) * stride..][..PATCH_CELLS]);
    kernels::load(simd, both.as_flattened().as_flattened())
}

/// The lines of a block's width of patches.
#[inline(always)]
fn into_lines<S: Simd>([a, b, c, d]: [Pixels<S>; BLOCK / PATCH]) -> [Pixels<S>; PATCH] {
    let (left, right) = (zip::<S>(a, b, 4 * PATCH), zip::<S>(c, d, 4 * PATCH));
    let ([first, second], [third, fourth]) =
        (zip::<S>(left[0], right[0], 8 * PATCH), zip::<S>(left[1], right[1], 8 * PATCH));
    [first, second, third, fourth]
}

/// Pieces of so many `bytes` from two vectors in turn.
#[inline(always)]
fn zip<S: Simd>(a: Pixels<S>, b: Pixels<S>, bytes: usize) -> [Pixels<S>; 2] {
    let source =
        |byte: usize| byte / bytes % 2 * S::u8s::LEN + byte / bytes / 2 * bytes + byte % bytes;
    let low = S::u8s::from_fn(a.token(), |byte| source(byte) as u8);
    [a.concat_swizzle_dyn(b, low), a.concat_swizzle_dyn(b, low + (S::u8s::LEN / 2) as u8)]
}
