//! Encoders: frames of straight-alpha RGBA in, files out. They know nothing of scenes.

pub mod apng;
pub mod ffmpeg;
pub mod gif;
pub mod png;
pub mod raw;
mod survey;

use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;

use crate::progress;

/// How much memory the frames that are being encoded side by side may take.
const BATCH_BYTES: usize = 64 << 20;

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

/// A frame with its number.
#[derive(Default)]
struct Numbered {
    number: u64,
    pixels: Vec<Pixel>,
}

/// Hands `take` all frames in order, a few at a time, for it to encode side by side.
fn in_batches(
    footage: &mut dyn Footage,
    mut take: impl FnMut(&[Numbered]) -> Result<()>,
) -> Result<()> {
    let [width, height] = footage.size();
    let affordable = BATCH_BYTES / (width as usize * height as usize * size_of::<Pixel>());
    let length = affordable.clamp(1, 4 * rayon::current_num_threads());
    let bar = progress::frames("Rendering", footage.count());
    let mut batch: Vec<Numbered> = Vec::new();
    let numbers = footage.numbers();
    for first in numbers.clone().step_by(length) {
        batch.resize_with(length.min((numbers.end - first) as usize), Numbered::default);
        for (frame, number) in batch.iter_mut().zip(first..) {
            frame.number = number;
            footage.frame(number).clone_into(&mut frame.pixels);
        }
        take(&batch)?;
        bar.inc(batch.len() as u64);
    }
    Ok(())
}

/// Encodes frames side by side, and hands the results to `write` in order.
fn in_parallel<T: Send>(
    footage: &mut dyn Footage,
    encode: impl Fn(&Numbered) -> Result<T> + Sync,
    mut write: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    in_batches(footage, |batch| {
        batch
            .par_iter()
            .map(&encode)
            .collect::<Result<Vec<T>>>()?
            .into_iter()
            .try_for_each(&mut write)
    })
}
