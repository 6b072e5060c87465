//! What the encoders read, and how they take it a few frames at a time.

use std::io;
use std::ops::Range;

use crate::parallel;

/// How much memory the frames that are being encoded side by side may take.
const BATCH_BYTES: usize = 48 << 20;

/// Red, green, blue and straight alpha.
pub type Pixel = [u8; 4];

/// One walk through all frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pass {
    /// Their colours are read.
    Survey,
    /// They are written.
    Encode,
}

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

    /// Hears how many frames a pass has dealt with.
    fn progress(&mut self, _pass: Pass, _done: u64) {}

    /// How many frames there are.
    fn count(&self) -> u64 {
        self.numbers().end - self.numbers().start
    }
}

/// Hands `take` what `keep` makes of every frame, in order and a few at a time, for it to encode
/// side by side.
pub(super) fn in_batches<T>(
    footage: &mut dyn Footage,
    keep: impl Fn(u64, &[Pixel]) -> T,
    mut take: impl FnMut(Vec<T>) -> io::Result<()>,
) -> io::Result<()> {
    let [width, height] = footage.size();
    let affordable = BATCH_BYTES / (width as usize * height as usize * size_of::<Pixel>());
    let length = affordable.clamp(1, 4 * parallel::threads());
    let numbers = footage.numbers();
    for first in numbers.clone().step_by(length) {
        let batch = (first..numbers.end).take(length);
        take(batch.map(|number| keep(number, footage.frame(number))).collect())?;
        footage.progress(Pass::Encode, (first + length as u64).min(numbers.end) - numbers.start);
    }
    Ok(())
}

/// Encodes frames side by side, and hands the results to `write` in order.
pub(super) fn in_parallel<T: Send>(
    footage: &mut dyn Footage,
    encode: impl Fn(u64, &[Pixel]) -> io::Result<T> + Sync,
    mut write: impl FnMut(T) -> io::Result<()>,
) -> io::Result<()> {
    let copy = |number, pixels: &[Pixel]| (number, pixels.to_vec());
    in_batches(footage, copy, |batch| {
        let encoded = parallel::map(batch, |(number, pixels)| encode(number, &pixels));
        encoded.into_iter().try_for_each(|frame| write(frame?))
    })
}
