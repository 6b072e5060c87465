//! A [`Paint`] as vectors: what happens to sampled pixels on their way into the target.

use crankie_core::Blend;
use crankie_core::backend::Paint;
use fearless_simd::prelude::*;

use super::kernels::{self, Pixels};

#[derive(Clone, Copy)]
pub struct Shade<S: Simd> {
    /// The factors of the low channels and of the high ones.
    multiply: [Pixels<S>; 2],
    add: [Pixels<S>; 2],
    blend: Blend,
    tints: bool,
    hazes: bool,
}

impl<S: Simd> Shade<S> {
    /// The colours of `paint` are in the order of the target's channels.
    #[inline(always)]
    pub fn new(simd: S, paint: &Paint) -> Self {
        let [multiply, add] = colors(simd, paint);
        Self {
            multiply: kernels::factors::<S>(multiply),
            add: kernels::factors::<S>(add),
            blend: paint.blend,
            tints: paint.multiply != [255; 4],
            hazes: paint.add != [0; 3],
        }
    }

    /// For pixels that are each covered by their share in `gains`.
    #[inline(always)]
    pub fn covering(simd: S, paint: &Paint, gains: Pixels<S>) -> Self {
        let [multiply, add] = colors(simd, paint);
        Self {
            multiply: kernels::factors::<S>(kernels::scale::<S>(multiply, [gains; 2])),
            add: kernels::factors::<S>(kernels::scale::<S>(add, [gains; 2])),
            tints: true,
            ..Self::new(simd, paint)
        }
    }

    /// Whether solid pixels go into the target as they are.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        !self.tints && self.blend == Blend::Normal
    }

    /// The pixels with their tint, haze and opacity.
    #[inline(always)]
    pub fn apply(&self, pixels: Pixels<S>) -> Pixels<S> {
        if !self.tints {
            return pixels;
        }
        let [low, high] = kernels::part::<S>(pixels);
        let (low, high) = (low * self.multiply[0], high * self.multiply[1]);
        if !self.hazes {
            return kernels::rejoin::<S>(low, high);
        }
        let alphas = kernels::alphas::<S>(pixels) >> 8;
        kernels::rejoin::<S>(low + alphas * self.add[0], high + alphas * self.add[1])
    }

    /// Paints `pixels` over those in `bytes`, which are not read if it `replaces` them.
    #[inline(always)]
    pub fn put(&self, pixels: Pixels<S>, replaces: bool, bytes: &mut [u8]) {
        self.blend(self.apply(pixels), replaces, bytes);
    }

    /// Like [`Shade::put`], for pixels that it has been applied to.
    #[inline(always)]
    pub fn blend(&self, source: Pixels<S>, replaces: bool, bytes: &mut [u8]) {
        if replaces {
            kernels::store::<S>(source, bytes);
        } else if self.blend == Blend::Normal {
            kernels::blend_into(source.token(), Blend::Normal, source, bytes);
        } else {
            kernels::blend_into(source.token(), self.blend, source, bytes);
        }
    }
}

#[inline(always)]
fn colors<S: Simd>(simd: S, paint: &Paint) -> [Pixels<S>; 2] {
    let [first, second, third] = paint.add;
    [kernels::splat(simd, paint.multiply), kernels::splat(simd, [first, second, third, 0])]
}
