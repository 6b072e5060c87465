//! A look at every frame before encoding: which colours occur, and whether anything is see-through.

use std::collections::BTreeSet;

use super::{Footage, Pixel};
use crate::progress;

/// The most colours that a palette holds.
pub const PALETTE_COLORS: usize = 256;

/// A pixel less opaque than this is clear in a format that has only clear and solid.
pub const SOLID_FROM: u8 = 128;

/// About how many pixels are kept to choose a palette from.
const SAMPLES: u64 = 1 << 19;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// What all frames hold, taken together.
pub struct Survey {
    /// Every colour of the solid pixels, if they fit in a palette.
    pub colors: Option<BTreeSet<Rgb>>,
    /// Solid pixels from all over the frames.
    pub sample: Vec<Rgb>,
    /// The lowest alpha.
    pub least_alpha: u8,
}

impl Survey {
    /// Draws every frame and looks at it.
    pub fn of(footage: &mut dyn Footage) -> Self {
        let mut survey =
            Self { colors: Some(BTreeSet::new()), sample: Vec::new(), least_alpha: u8::MAX };
        let bar = progress::frames("Reading colours", footage.count());
        let mut sampler = Sampler::new(footage);
        // A recently seen pixel for each hash, which spares nearly all searches of the set.
        let mut seen = [0_u32; 1 << 12];
        for number in footage.numbers() {
            let pixels = footage.frame(number);
            let words = || pixels.iter().map(|pixel| u32::from_le_bytes(*pixel));
            if survey.least_alpha >= SOLID_FROM {
                survey.least_alpha = survey.least_alpha.min(least_alpha(pixels));
            }
            if let Some(colors) = &mut survey.colors {
                let fits = words().all(|word| {
                    let slot = &mut seen[(word.wrapping_mul(0x9E37_79B9) >> 20) as usize];
                    if *slot != word {
                        *slot = word;
                        colors.extend(solid_color(&word.to_le_bytes()));
                    }
                    colors.len() <= PALETTE_COLORS
                });
                if !fits {
                    survey.colors = None;
                }
            }
            survey.sample.extend(sampler.take(pixels).filter_map(solid_color));
            bar.inc(1);
        }
        survey
    }
}

fn least_alpha(pixels: &[Pixel]) -> u8 {
    // Whole words vectorise where single bytes of each pixel do not.
    let word = |pixel: &Pixel| u32::from_le_bytes(*pixel);
    if pixels.iter().map(word).fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 0xFF {
        return u8::MAX;
    }
    pixels.iter().map(|pixel| pixel[3]).min().unwrap_or(u8::MAX)
}

fn solid_color(&[red, green, blue, alpha]: &Pixel) -> Option<Rgb> {
    (alpha >= SOLID_FROM).then_some([red, green, blue])
}

/// Picks evenly spread pixels, other ones in each frame.
struct Sampler {
    per_frame: f64,
    owed: f64,
    /// A fraction of the frame, in units of 2⁻⁶⁴. Steps of the golden ratio never fall into a pattern.
    position: u64,
}

impl Sampler {
    fn new(footage: &dyn Footage) -> Self {
        let [width, height] = footage.size().map(f64::from);
        let per_frame = (SAMPLES as f64 / footage.count() as f64).min(4.0 * width * height);
        Self { per_frame, owed: 0.0, position: 0 }
    }

    fn take<'a>(&mut self, pixels: &'a [Pixel]) -> impl Iterator<Item = &'a Pixel> {
        self.owed += self.per_frame;
        let count = self.owed as usize;
        self.owed -= count as f64;
        (0..count).map(move |_| {
            self.position = self.position.wrapping_add(0x9E37_79B9_7F4A_7C15);
            &pixels[((u128::from(self.position) * pixels.len() as u128) >> 64) as usize]
        })
    }
}
