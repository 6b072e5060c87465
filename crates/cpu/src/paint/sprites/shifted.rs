//! Sprites that are only moved: their vectors are copied, or mixed from four neighbours.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::Canvas;
use crate::FULL;
use crate::paint::stripe::last_start;
use crate::prepare::rle_sprite::{Chunk, Encoding, RleSprite};
use crate::simd::kernels::{self, Pixels, lanes};
use crate::simd::shade::Shade;

/// Draws `rows` of a sprite whose top-left is `fraction` 256ths past the pixel `corner`.
#[inline(always)]
pub fn draw<S: Simd>(
    simd: S,
    sprite: &RleSprite,
    (corner, fraction, gain): ([i16; 2], [u8; 2], u16),
    rows: Range<u32>,
    shade: &Shade<S>,
    canvas: &mut Canvas<'_>,
) {
    let (bytes, length, corner) =
        (sprite.pixels.as_flattened(), 4 * lanes::<S>(), corner.map(i32::from));
    let own_row = |row: u32| (row as i32 - corner[1]) as usize;
    let is_inside =
        canvas.holds(corner[0] + sprite.bounds[0].start, sprite.bounds[0].len() + lanes::<S>());
    let blit = Blit {
        corner,
        rows: own_row(rows.start)..own_row(rows.end),
        is_simple: is_inside
            && shade.is_plain()
            && (gain == FULL || sprite.shifted.solid.is_empty()),
        shade,
    };
    if fraction == [0; 2] && gain == FULL {
        let last = last_start(bytes, 2 * length);
        return blit.draw(
            &sprite.snapped,
            canvas,
            #[inline(always)]
            |source| {
                assert!(source <= last);
                let both = &bytes[source..][..2 * length];
                [kernels::load(simd, both), kernels::load(simd, &both[length..])]
            },
        );
    }
    let mix = mixer(simd, sprite, fraction, gain);
    blit.draw(
        &sprite.shifted,
        canvas,
        #[inline(always)]
        |source| {
            let pixels = mix(source);
            [pixels, kernels::kept::<S>(pixels)]
        },
    );
}

/// The function that mixes a vector of pixels from where the bytes of its first tap start.
#[inline(always)]
pub fn mixer<S: Simd>(
    simd: S,
    sprite: &RleSprite,
    fraction: [u8; 2],
    gain: u16,
) -> impl Fn(usize) -> Pixels<S> {
    let [first, second, third, fourth] = weights(fraction, gain);
    let weights = [
        Pixels::<S>::splat(simd, first),
        Pixels::<S>::splat(simd, second),
        Pixels::<S>::splat(simd, third),
        Pixels::<S>::splat(simd, fourth),
    ];
    let (bytes, length) = (sprite.pixels.as_flattened(), 4 * lanes::<S>());
    let lower = &bytes[4 * sprite.stride..];
    let (upper, last) = (&bytes[..lower.len()], last_start(lower, length + 4));
    #[inline(always)]
    move |source| {
        assert!(source <= last);
        let (upper, lower) = (&upper[source..][..length + 4], &lower[source..][..length + 4]);
        let taps = [
            kernels::load(simd, upper),
            kernels::load(simd, &upper[4..]),
            kernels::load(simd, lower),
            kernels::load(simd, &lower[4..]),
        ];
        kernels::weigh_four::<S>(taps, weights)
    }
}

/// The shares of the pixels above left, above, left and at a place. They add up to `gain`.
#[inline(always)]
fn weights(fraction: [u8; 2], gain: u16) -> [u16; 4] {
    let share = |whole: u16, fraction: u8| (whole * u16::from(fraction) + FULL / 2) / FULL;
    let (above, left) = (share(gain, fraction[1]), share(gain, fraction[0]));
    let both = share(above, fraction[0]);
    let left = (left - both).min(gain - above);
    [both, above - both, left, gain - above - left]
}

struct Blit<'a, S: Simd> {
    corner: [i32; 2],
    /// The sprite's own rows to draw.
    rows: Range<usize>,
    /// Whether no pixel is clipped, tinted or blended in an unusual way, and solid ones stay solid.
    is_simple: bool,
    shade: &'a Shade<S>,
}

impl<S: Simd> Blit<'_, S> {
    /// Draws the chunks of `encoding`. From where the bytes of one start, `sample` gives its pixels
    /// and what they [keep](kernels::kept).
    #[inline(always)]
    fn draw(
        &self,
        encoding: &Encoding,
        canvas: &mut Canvas<'_>,
        sample: impl Fn(usize) -> [Pixels<S>; 2],
    ) {
        let [left, top] = self.corner;
        let (stride, length) = (canvas.stride, 4 * lanes::<S>());
        let origin =
            (top as isize - canvas.rows.start as isize) * stride as isize + 4 * left as isize;
        let (solid, translucent) =
            (encoding.solid.in_rows(&self.rows), encoding.translucent.in_rows(&self.rows));
        if !self.is_simple {
            for chunks in [solid, translucent] {
                for chunk in chunks {
                    let (x, y) = (left + i32::from(chunk.x), top + i32::from(chunk.y));
                    canvas.put(x, y as u32, sample(chunk.source as usize)[0], self.shade);
                }
            }
            return;
        }
        let bytes = &mut *canvas.bytes;
        let last = last_start(bytes, length);
        let start_of = |chunk: &Chunk| {
            let start = (usize::from(chunk.y) * stride + 4 * usize::from(chunk.x))
                .wrapping_add_signed(origin);
            assert!(start <= last);
            start
        };
        for chunk in solid {
            let (pixels, bytes) = (sample(chunk.source as usize)[0], &mut bytes[start_of(chunk)..]);
            kernels::store::<S>(pixels, bytes);
        }
        for chunk in translucent {
            let ([pixels, kept], bytes) =
                (sample(chunk.source as usize), &mut bytes[start_of(chunk)..]);
            kernels::store::<S>(
                kernels::over::<S>(pixels, kept, kernels::load(pixels.token(), bytes)),
                bytes,
            );
        }
    }
}
