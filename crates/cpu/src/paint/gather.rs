//! Samples a texture at pixels that lie anywhere, in three short loops: their places are queued,
//! their cells are fetched, and then those are mixed. One long loop would wait on itself.

use fearless_simd::prelude::*;

use crate::Pixel;
use crate::prepare::texture::Texture;
use crate::simd::blocks::{BLOCK, STRIPE};
use crate::simd::kernels::{self, Pixels, lanes};

/// Room for one tile, in pixels.
pub const CAPACITY: usize = BLOCK * STRIPE;

#[repr(C, align(64))]
pub struct Gather {
    /// For each pixel: where it lies along x and y, in 256ths of a cell from the start of the border.
    places: [[u32; CAPACITY]; 2],
    /// How much of it is covered.
    gains: [u32; CAPACITY],
    /// Where its first cell is in the texture.
    offsets: [u32; CAPACITY],
    /// Its two upper cells, and its two lower ones.
    pairs: [[[Pixel; 2]; CAPACITY]; 2],
}

impl Default for Gather {
    fn default() -> Self {
        Self { places: [[0; _]; 2], gains: [0; _], offsets: [0; _], pairs: [[[[0; 4]; 2]; _]; 2] }
    }
}

impl Gather {
    /// Queues a vector of pixels from `index` on, for a texture with this `stride`.
    #[inline(always)]
    pub fn queue<S: Simd>(
        &mut self,
        index: usize,
        [x, y]: [S::u32s; 2],
        gains: S::u32s,
        stride: u32,
    ) {
        let pixels = vector_at::<S>(index);
        x.store_slice(&mut self.places[0][pixels.clone()]);
        y.store_slice(&mut self.places[1][pixels.clone()]);
        gains.store_slice(&mut self.gains[pixels.clone()]);
        ((y >> 8) * stride + (x >> 8)).store_slice(&mut self.offsets[pixels]);
    }

    /// Reads the cells of the first `count` pixels. With `nearest`, each has only one.
    #[inline(never)]
    pub fn fetch(&mut self, count: usize, texture: &Texture, nearest: bool) {
        let (pixels, [uppers, lowers]) = (&texture.pixels[..], &mut self.pairs);
        let offsets = self.offsets[..count].as_chunks::<4>().0;
        if nearest {
            for (cells, offsets) in
                uppers.as_flattened_mut().as_chunks_mut::<4>().0.iter_mut().zip(offsets)
            {
                *cells = offsets.map(|offset| pixels[offset as usize]);
            }
            return;
        }
        let lower = &pixels[texture.stride()..];
        let (upper, last) =
            (&pixels[..lower.len()], lower.len().checked_sub(2).expect("two cells"));
        let pairs = uppers.as_chunks_mut::<4>().0.iter_mut().zip(lowers.as_chunks_mut::<4>().0);
        for ((uppers, lowers), offsets) in pairs.zip(offsets) {
            for index in 0..4 {
                let offset = offsets[index] as usize;
                assert!(offset <= last);
                uppers[index].copy_from_slice(&upper[offset..][..2]);
                lowers[index].copy_from_slice(&lower[offset..][..2]);
            }
        }
    }

    /// The samples of the vector of pixels from `index` on, once they have been fetched.
    #[inline(always)]
    pub fn mix<S: Simd>(&self, simd: S, index: usize, nearest: bool) -> Pixels<S> {
        let pixels = vector_at::<S>(index);
        let gains = kernels::doubled::<S>(S::u32s::from_slice(simd, &self.gains[pixels.clone()]));
        if nearest {
            let cells = &self.pairs[0].as_flattened()[pixels];
            return kernels::scale::<S>(kernels::load(simd, cells.as_flattened()), [gains; 2]);
        }
        let across =
            kernels::fractions::<S>(S::u32s::from_slice(simd, &self.places[0][pixels.clone()]));
        let down =
            kernels::fractions::<S>(S::u32s::from_slice(simd, &self.places[1][pixels.clone()]));
        let [left, right] = kernels::split::<S>(gains, across);
        let ([upper_left, lower_left], [upper_right, lower_right]) =
            (kernels::split::<S>(left, down), kernels::split::<S>(right, down));
        let [first, second] = kernels::unpair(simd, &self.pairs[0][pixels.clone()]);
        let [third, fourth] = kernels::unpair(simd, &self.pairs[1][pixels]);
        kernels::weigh_four::<S>(
            [first, second, third, fourth],
            [upper_left, upper_right, lower_left, lower_right],
        )
    }
}

/// The pixels of the vector that starts at `index`, in a form that needs no bounds checks.
#[inline(always)]
fn vector_at<S: Simd>(index: usize) -> std::ops::Range<usize> {
    let start = index & (CAPACITY - lanes::<S>());
    start..start + lanes::<S>()
}
