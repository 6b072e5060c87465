//! Sprites that are only moved: their vectors are copied, or mixed from four neighbours.

use std::ops::Range;

use crankie_core::Blend;
use fearless_simd::prelude::*;

use super::Canvas;
use crate::FULL;
use crate::prepare::rle_sprite::{Encoding, RleSprite};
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
        is_simple: is_inside && shade.is_plain(),
        hides: gain == FULL,
        shade,
    };
    if fraction == [0; 2] && gain == FULL {
        return blit.draw(
            &sprite.snapped,
            canvas,
            #[inline(always)]
            |source| kernels::load(simd, &bytes[source..source + length]),
        );
    }
    let (weights, row) = (weights(fraction, gain), 4 * sprite.stride);
    blit.draw(
        &sprite.shifted,
        canvas,
        #[inline(always)]
        |source| {
            let (above, own) =
                (&bytes[source - row - 4..][..length + 4], &bytes[source - 4..][..length + 4]);
            let [mut low, mut high] = [Pixels::<S>::splat(simd, 0); 2];
            for (tap, weight) in [above, &above[4..], own, &own[4..]].into_iter().zip(weights) {
                let parts = kernels::part::<S>(kernels::load(simd, tap));
                (low, high) = (low + parts[0] * weight, high + parts[1] * weight);
            }
            kernels::rejoin::<S>(low, high)
        },
    );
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
    /// Whether no pixel is clipped, tinted or blended in an unusual way.
    is_simple: bool,
    /// Whether solid chunks stay solid when they are sampled.
    hides: bool,
    shade: &'a Shade<S>,
}

impl<S: Simd> Blit<'_, S> {
    /// Draws the chunks of `encoding`. `sample` gives the pixels of one, from where its bytes start.
    #[inline(always)]
    fn draw(
        &self,
        encoding: &Encoding,
        canvas: &mut Canvas<'_>,
        sample: impl Fn(usize) -> Pixels<S>,
    ) {
        let [left, top] = self.corner;
        let (stride, length) = (canvas.stride, 4 * lanes::<S>());
        let origin =
            (top as isize - canvas.rows.start as isize) * stride as isize + 4 * left as isize;
        for (chunks, replaces) in [(&encoding.solid, self.hides), (&encoding.translucent, false)] {
            let chunks = chunks.in_rows(&self.rows);
            if !self.is_simple {
                for chunk in chunks {
                    let (x, y) = (left + i32::from(chunk.x), top + i32::from(chunk.y));
                    canvas.put(x, y as u32, sample(chunk.source as usize), self.shade);
                }
                continue;
            }
            for chunk in chunks {
                let pixels = sample(chunk.source as usize);
                let start = (usize::from(chunk.y) * stride + 4 * usize::from(chunk.x))
                    .wrapping_add_signed(origin);
                let bytes = &mut canvas.bytes[start..][..length];
                match replaces {
                    true => kernels::store::<S>(pixels, bytes),
                    false => kernels::blend_into(pixels.token(), Blend::Normal, pixels, bytes),
                }
            }
        }
    }
}
