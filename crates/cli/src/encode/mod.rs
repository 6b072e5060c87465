//! Encoders: frames of straight-alpha RGBA in, files out. They know nothing of scenes.

pub mod apng;
pub mod ffmpeg;
pub mod gif;
mod planes;
pub mod png;
pub mod raw;
mod survey;

use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;

use crate::progress;

/// How much memory the frames that are being encoded side by side may take.
const BATCH_BYTES: usize = 48 << 20;

/// Red, green, blue and straight alpha.
pub type Pixel = [u8; 4];

/// A run of frames, each of which can be had at any time and as often as needed.
pub trait Footage {
    /// The width and height in pixels.
    fn size(&self) -> [u32; 2];

    /// The numbers of the frames; never empty.
    fn numbers(&self) -> Range<u64>;

    /// Frames a second.
    fn fps(&self) -> f64;

    /// Draws a frame: rows from the top, with no padding.
    fn frame(&mut self, number: u64) -> &[Pixel];

    /// How many frames there are.
    fn count(&self) -> u64 {
        self.numbers().end - self.numbers().start
    }
}

/// Hands `take` what `keep` makes of every frame, in order and a few at a time, for it to encode
/// side by side.
fn in_batches<T>(
    footage: &mut dyn Footage,
    keep: impl Fn(u64, &[Pixel]) -> T,
    mut take: impl FnMut(Vec<T>) -> Result<()>,
) -> Result<()> {
    let [width, height] = footage.size();
    let affordable = BATCH_BYTES / (width as usize * height as usize * size_of::<Pixel>());
    let length = affordable.clamp(1, 4 * rayon::current_num_threads());
    let bar = progress::frames("Rendering", footage.count());
    let numbers = footage.numbers();
    for first in numbers.clone().step_by(length) {
        let batch = (first..numbers.end).take(length);
        take(batch.map(|number| keep(number, footage.frame(number))).collect())?;
        bar.set_position((first - numbers.start + length as u64).min(footage.count()));
    }
    Ok(())
}

/// Encodes frames side by side, and hands the results to `write` in order.
fn in_parallel<T: Send>(
    footage: &mut dyn Footage,
    encode: impl Fn(u64, &[Pixel]) -> Result<T> + Sync,
    mut write: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let copy = |number, pixels: &[Pixel]| (number, pixels.to_vec());
    in_batches(footage, copy, |batch| {
        let encoded = batch.into_par_iter().map(|(number, pixels)| encode(number, &pixels));
        encoded.collect::<Result<Vec<T>>>()?.into_iter().try_for_each(&mut write)
    })
}
