//! GIF, with one palette for all frames.

mod change;
mod dither;
mod palette;

use std::io::{self, Write};

use crankie::limits::GIF_FPS;

use self::change::Unchanged;
use self::palette::Palette;
use super::footage::{Footage, Pixel, in_batches};
use super::survey::{SOLID_FROM, Survey};
use crate::parallel;

/// How many pairs of frames are tried to learn how well the footage compresses.
const PROBES: u64 = 4;

/// What becomes of footage when each of its pixels is made solid or clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AlphaLoss {
    /// Nothing, or some edges get harder.
    Minor,
    /// Most of what is drawn changes.
    Major,
    /// All that is drawn disappears.
    Blank,
}

impl AlphaLoss {
    fn of(survey: &Survey) -> Self {
        match survey.max_alpha {
            1..SOLID_FROM => Self::Blank,
            _ if 2 * survey.translucent > survey.drawn => Self::Major,
            _ => Self::Minor,
        }
    }
}

/// The choices that hold for all frames of a GIF.
pub struct Gif {
    palette: Palette,
    alpha_loss: AlphaLoss,
    size: [u16; 2],
    unchanged: Unchanged,
    /// The mean compressed size of a frame after the first, in bytes.
    typical_frame: u64,
}

impl Gif {
    /// Looks at the footage to choose a palette and the smaller way to store frames.
    pub fn plan(footage: &mut dyn Footage) -> Self {
        let survey = Survey::of(footage);
        let (alpha_loss, palette) = (AlphaLoss::of(&survey), Palette::for_survey(survey));
        let size = footage.size().map(|side| side as u16);
        let mut gif =
            Self { palette, alpha_loss, size, unchanged: Unchanged::Repeated, typical_frame: 0 };

        let mut ways = vec![(0, Unchanged::Repeated)];
        ways.extend(gif.palette.spare_index().map(|index| (0, Unchanged::Skipped(index))));
        let probes = PROBES.min(footage.count() - 1);
        for probe in 0..probes {
            let number =
                footage.numbers().start + (footage.count() - 1) * (2 * probe + 1) / (2 * probes);
            let [before, now] =
                [number, number + 1].map(|n| gif.palette.indices(footage.frame(n), size[0]));
            for (bytes, way) in &mut ways {
                gif.unchanged = *way;
                *bytes += gif.compress(Some(&before), &now).buffer.len() as u64;
            }
        }
        let (bytes, way) =
            ways.into_iter().min_by_key(|(bytes, _)| *bytes).expect("there is a way");
        Self { unchanged: way, typical_frame: bytes / probes.max(1), ..gif }
    }

    /// Roughly how large a file of `frames` frames will be, in bytes.
    pub fn estimate(&self, frames: u64) -> u64 {
        self.typical_frame * frames
    }

    /// How much the footage suffers from having no alpha.
    pub fn alpha_loss(&self) -> AlphaLoss {
        self.alpha_loss
    }

    /// Whether every colour is kept exactly.
    pub fn is_exact(&self) -> bool {
        self.palette.is_exact()
    }

    /// Writes an animation that repeats for ever.
    pub fn write(&self, footage: &mut dyn Footage, out: impl Write) -> io::Result<()> {
        let [width, height] = self.size;
        let mut encoder =
            gif::Encoder::new(out, width, height, &self.palette.table()).map_err(cause)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(cause)?;
        let mut delays = delays(footage.fps());
        let mut last: Option<Vec<u8>> = None;
        let index = |_, pixels: &[Pixel]| self.palette.indices(pixels, width);
        in_batches(footage, index, |mut indexed| {
            let compress = |i: usize| {
                let before = if i == 0 { last.as_deref() } else { Some(&*indexed[i - 1]) };
                self.compress(before, &indexed[i])
            };
            let frames = parallel::map(0..indexed.len(), compress);
            for (frame, delay) in frames.into_iter().zip(&mut delays) {
                encoder
                    .write_lzw_pre_encoded_frame(&gif::Frame { delay, ..frame })
                    .map_err(cause)?;
            }
            last = indexed.pop();
            Ok(())
        })?;
        encoder.into_inner().map_err(cause)?.flush()
    }

    fn compress(&self, before: Option<&[u8]>, now: &[u8]) -> gif::Frame<'static> {
        let [width, height] = self.size;
        let whole =
            || gif::Frame { width, height, buffer: now.to_vec().into(), ..Default::default() };
        let mut frame = match (self.palette.clear_index(), before) {
            // A frame cannot make a pixel clear again, so each is wiped before the next.
            (transparent @ Some(_), _) => {
                gif::Frame { transparent, dispose: gif::DisposalMethod::Background, ..whole() }
            }
            (None, Some(before)) => change::between(before, now, width, self.unchanged),
            (None, None) => whole(),
        };
        frame.make_lzw_pre_encoded();
        frame
    }
}

/// Unwraps a failure to write, which would otherwise be reported twice.
fn cause(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// Each frame's length in hundredths of a second, rounded so that the errors do not add up.
fn delays(fps: f64) -> impl Iterator<Item = u16> {
    let start = move |frame: u64| (frame as f64 * (100.0 / fps).max(100.0 / GIF_FPS)).round();
    (0..).map(move |frame| (start(frame + 1) - start(frame)) as u16)
}

#[cfg(test)]
mod tests {
    use super::delays;

    #[test]
    fn delays_add_up_and_are_never_too_short() {
        for (fps, frames, total) in
            [(30.0, 90, 300), (24.0, 240, 1000), (49.9, 499, 1000), (0.5, 3, 600)]
        {
            let delays: Vec<u16> = delays(fps).take(frames).collect();
            assert_eq!(delays.iter().sum::<u16>(), total, "at {fps} fps");
            assert!(
                delays
                    .iter()
                    .all(|&delay| delay >= 2 && (f64::from(delay) - 100.0 / fps).abs() < 1.0)
            );
        }
    }
}
