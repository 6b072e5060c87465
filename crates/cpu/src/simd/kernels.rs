//! Arithmetic on vectors of pixels, written once for every instruction set.
//!
//! A vector is held as 16-bit lanes of two channels each. Masking and shifting part the low and the
//! high channels, which leaves room to multiply by a factor from 0 to 256.

use std::ops::Range;

use crankie_core::Blend;
use fearless_simd::prelude::*;

use crate::{FULL, Pixel};

pub type Pixels<S> = <S as Simd>::u16s;

/// Runs `kernel` as a function of its own, which keeps the registers of each loop to itself and
/// the compiler's work small. Without optimisation, it also keeps stack frames small.
#[inline(never)]
pub fn apart<S: Simd>(simd: S, kernel: impl FnOnce()) {
    simd.vectorize(kernel);
}

/// The pixels in one vector.
#[inline(always)]
pub fn lanes<S: Simd>() -> usize {
    S::u32s::LEN
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, bytes: &[u8]) -> Pixels<S> {
    S::u8s::from_slice(simd, &bytes[..S::u8s::LEN]).bitcast()
}

#[inline(always)]
pub fn store<S: Simd>(pixels: Pixels<S>, bytes: &mut [u8]) {
    pixels.to_bytes().store_slice(&mut bytes[..S::u8s::LEN]);
}

/// Asks for the memory at `address` to be brought near. Any address will do.
#[inline(always)]
pub fn prefetch<S: Simd>(simd: S, address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(sse2: Sse2, address: *const u8) {
                use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
                _mm_prefetch::<_MM_HINT_T0>(address.cast());
            }
        );
        hint(sse2, address);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (simd, address);
}

/// One factor for each pixel, for both pairs of its channels.
#[inline(always)]
pub fn per_pixel<S: Simd>(simd: S, factors: &[u16]) -> Pixels<S> {
    doubled::<S>(widened(simd, factors))
}

/// Like [`per_pixel`], for factors that are in a vector already.
#[inline(always)]
pub fn doubled<S: Simd>(factors: S::u32s) -> Pixels<S> {
    (factors | factors << 16).bitcast()
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> S::f32s {
    S::f32s::from_fn(simd, |lane| lane as f32)
}

/// Which pixels of a vector that starts at column `x` lie in `columns`.
#[inline(always)]
pub fn in_columns<S: Simd>(simd: S, x: i32, columns: &Range<u32>) -> S::mask32s {
    let own = S::i32s::from_fn(simd, |lane| lane as i32) + x;
    own.simd_ge(columns.start as i32) & own.simd_lt(columns.end as i32)
}

/// Clears all pixels but those that are `shown`.
#[inline(always)]
pub fn keep<S: Simd>(pixels: Pixels<S>, shown: S::mask32s) -> Pixels<S> {
    choose::<S>(shown, pixels, Pixels::<S>::splat(pixels.token(), 0))
}

/// The pixels of `yes` where `which` is true, and otherwise those of `no`.
#[inline(always)]
pub fn choose<S: Simd>(which: S::mask32s, yes: Pixels<S>, no: Pixels<S>) -> Pixels<S> {
    which.select(yes.bitcast::<S::u32s>(), no.bitcast::<S::u32s>()).bitcast()
}

/// The bytes to pick for the cells at `offsets`, from a window that starts at the first of them.
#[inline(always)]
pub fn shuffle<S: Simd>(simd: S, offsets: &[u16]) -> S::u8s {
    let places = widened(simd, offsets) - u32::from(offsets[0]);
    (places * 0x0404_0404 + u32::from_ne_bytes([0, 1, 2, 3])).to_bytes()
}

/// The `bytes` of four vectors of `cells`.
#[inline(always)]
pub fn pick_from_four<S: Simd>(cells: &[u8], bytes: S::u8s) -> Pixels<S> {
    let (simd, length) = (bytes.token(), S::u8s::LEN);
    let within = bytes & (2 * length - 1) as u8;
    let near = load(simd, cells).concat_swizzle_dyn(load(simd, &cells[length..]), within);
    let far = load(simd, &cells[2 * length..])
        .concat_swizzle_dyn(load(simd, &cells[3 * length..]), within);
    bytes.simd_eq(within).select(near.to_bytes(), far.to_bytes()).bitcast()
}

/// The cells at `offsets` of a row, however far apart.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, row: &[u8], offsets: &[u16]) -> Pixels<S> {
    let cells: &[[u8; 4]] = row.as_chunks().0;
    // No offset is out of range. Clamping them all the same leaves the loads free of branches.
    let last = cells.len().checked_sub(1).expect("a cell");
    S::u32s::from_fn(
        simd,
        #[inline(always)]
        |lane| u32::from_ne_bytes(cells[usize::from(offsets[lane]).min(last)]),
    )
    .bitcast()
}

#[inline(always)]
fn widened<S: Simd>(simd: S, values: &[u16]) -> S::u32s {
    let (values, mut wide) = (&values[..lanes::<S>()], S::u32s::splat(simd, 0));
    for lane in 0..lanes::<S>() {
        wide[lane] = values[lane].into();
    }
    wide
}

#[inline(always)]
pub fn splat<S: Simd>(simd: S, pixel: [u8; 4]) -> Pixels<S> {
    S::u32s::splat(simd, u32::from_ne_bytes(pixel)).bitcast()
}

/// `weight` parts of `to`, and the rest of `from`.
#[inline(always)]
pub fn mix<S: Simd>(from: Pixels<S>, to: Pixels<S>, weight: Pixels<S>) -> Pixels<S> {
    mix_parted::<S>(part::<S>(from), part::<S>(to), weight)
}

/// The low channels and the high ones, each in lanes of their own.
#[inline(always)]
pub fn part<S: Simd>(pixels: Pixels<S>) -> [Pixels<S>; 2] {
    [pixels & 0xff, pixels >> 8]
}

/// Like [`mix`], for pixels that are parted already.
#[inline(always)]
pub fn mix_parted<S: Simd>(
    from: [Pixels<S>; 2],
    to: [Pixels<S>; 2],
    weight: Pixels<S>,
) -> Pixels<S> {
    let rest = Pixels::<S>::splat(weight.token(), FULL) - weight;
    weigh_parted::<S>([from, to], [rest, weight])
}

/// The sum of two vectors of pixels, each times its weight. The weights add up to at most 256.
#[inline(always)]
pub fn weigh<S: Simd>([from, to]: [Pixels<S>; 2], weights: [Pixels<S>; 2]) -> Pixels<S> {
    weigh_parted::<S>([part::<S>(from), part::<S>(to)], weights)
}

/// Like [`weigh`], for pixels that are parted already.
#[inline(always)]
pub fn weigh_parted<S: Simd>(
    [from, to]: [[Pixels<S>; 2]; 2],
    [first, next]: [Pixels<S>; 2],
) -> Pixels<S> {
    rejoin::<S>(from[0] * first + to[0] * next, from[1] * first + to[1] * next)
}

/// Like [`weigh`], for four vectors.
#[inline(always)]
pub fn weigh_four<S: Simd>(pixels: [Pixels<S>; 4], weights: [Pixels<S>; 4]) -> Pixels<S> {
    let ([a, b], [c, d]) = (
        [part::<S>(pixels[0]), part::<S>(pixels[1])],
        [part::<S>(pixels[2]), part::<S>(pixels[3])],
    );
    rejoin::<S>(
        (a[0] * weights[0] + b[0] * weights[1]) + (c[0] * weights[2] + d[0] * weights[3]),
        (a[1] * weights[0] + b[1] * weights[1]) + (c[1] * weights[2] + d[1] * weights[3]),
    )
}

/// What is left of each `whole` weight, and its `share` of less than 256 256ths.
#[inline(always)]
pub fn split<S: Simd>(whole: Pixels<S>, share: Pixels<S>) -> [Pixels<S>; 2] {
    let part = (whole * share + 128) >> 8;
    [whole - part, part]
}

/// The last eight bits of each place, as a weight.
#[inline(always)]
pub fn fractions<S: Simd>(places: S::u32s) -> Pixels<S> {
    doubled::<S>(places & 0xff)
}

/// The first of each of a vector's worth of `pairs`, and the second.
#[inline(always)]
pub fn unpair<S: Simd>(simd: S, pairs: &[[Pixel; 2]]) -> [Pixels<S>; 2] {
    let bytes = pairs.as_flattened().as_flattened();
    let low: S::u32s = load(simd, bytes).bitcast();
    let (first, second) = low.deinterleave(load(simd, &bytes[S::u8s::LEN..]).bitcast::<S::u32s>());
    [first.bitcast(), second.bitcast()]
}

/// Each channel times its factor: those of the low channels, and those of the high ones.
#[inline(always)]
pub fn scale<S: Simd>(pixels: Pixels<S>, [low, high]: [Pixels<S>; 2]) -> Pixels<S> {
    let parts = part::<S>(pixels);
    rejoin::<S>(parts[0] * low, parts[1] * high)
}

/// Each channel, from 0 to 255, as a factor.
#[inline(always)]
pub fn factors<S: Simd>(pixels: Pixels<S>) -> [Pixels<S>; 2] {
    let [low, high] = part::<S>(pixels);
    [low + (low >> 7), high + (high >> 7)]
}

/// For each pixel, the share of what is behind it that shows through.
#[inline(always)]
pub fn kept<S: Simd>(source: Pixels<S>) -> Pixels<S> {
    let clear = !alphas::<S>(source) >> 8;
    clear + (clear >> 7)
}

/// `source` over `behind`, of which it leaves the share [`kept`].
#[inline(always)]
pub fn over<S: Simd>(source: Pixels<S>, kept: Pixels<S>, behind: Pixels<S>) -> Pixels<S> {
    add::<S>(source, scale::<S>(behind, [kept; 2]))
}

/// Puts `source` over the pixels in `bytes`.
#[inline(always)]
pub fn blend_into<S: Simd>(simd: S, mode: Blend, source: Pixels<S>, bytes: &mut [u8]) {
    store::<S>(blend::<S>(mode, source, load(simd, bytes)), bytes);
}

#[inline(always)]
fn blend<S: Simd>(mode: Blend, source: Pixels<S>, behind: Pixels<S>) -> Pixels<S> {
    match mode {
        Blend::Normal => over::<S>(source, kept::<S>(source), behind),
        Blend::Add => add::<S>(source, behind),
        Blend::Screen => add::<S>(source, scale::<S>(behind, factors::<S>(!source))),
        Blend::Multiply => scale::<S>(behind, factors::<S>(add::<S>(source, !alphas::<S>(source)))),
    }
}

/// Multiplies the colours by alpha, so exactly that [`unpremultiply`] loses nothing more.
#[inline(always)]
pub fn premultiply<S: Simd>(simd: S, bytes: &mut [u8]) {
    let pixels = load(simd, bytes);
    let [low, high] = part::<S>(pixels);
    let [of_low, of_high] = part::<S>(alphas::<S>(pixels) | splat(simd, [0, 0, 0, 255]));
    let (low, high) = (low * of_low, high * of_high);
    store::<S>(rejoin::<S>(low + ((low + 128) >> 8), high + ((high + 128) >> 8)), bytes);
}

/// Divides the colours by alpha.
#[inline(always)]
pub fn unpremultiply<S: Simd>(simd: S, bytes: &mut [u8]) {
    let words: S::u32s = load(simd, bytes).bitcast();
    let alpha = words >> 24;
    if (alpha.simd_eq(255) | alpha.simd_eq(0)).all_true() {
        return;
    }
    let alpha_level: S::f32s = alpha.max(1).cast_signed().to_float();
    let gain = S::f32s::splat(simd, 255.0) / alpha_level;
    let mut straight = alpha << 24;
    for shift in [0, 8, 16] {
        let level: S::f32s = ((words >> shift) & 0xff).cast_signed().to_float();
        let level: S::i32s = (level * gain + 0.5).min(255.0).to_int();
        straight |= level.cast_unsigned() << shift;
    }
    store::<S>(straight.bitcast(), bytes);
}

/// Rounds products back to bytes.
#[inline(always)]
pub fn rejoin<S: Simd>(low: Pixels<S>, high: Pixels<S>) -> Pixels<S> {
    ((low + 128) >> 8) | ((high + 128) & 0xff00)
}

#[inline(always)]
fn add<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    a.to_bytes().saturating_add(b.to_bytes()).bitcast()
}

/// Each pixel's alpha in all four of its channels.
#[inline(always)]
pub fn alphas<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    const ALPHAS: [u8; 64] = {
        let mut bytes = [0; 64];
        let mut index = 0;
        while index < bytes.len() {
            bytes[index] = (index as u8 % 16) | 3;
            index += 1;
        }
        bytes
    };
    pixels.swizzle_dyn_within_blocks(load(pixels.token(), &ALPHAS).to_bytes())
}
