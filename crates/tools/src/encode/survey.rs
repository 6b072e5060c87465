//! A look at every frame before encoding: which colours occur, and whether anything is see-through.

use std::collections::BTreeSet;

use super::footage::{Footage, Pass, Pixel};
use crate::texel::min_alpha;

/// The most colours that a palette holds.
pub const PALETTE_COLORS: usize = 256;

/// A pixel less opaque than this is clear in a format that has only clear and solid.
pub const SOLID_FROM: u8 = 128;

/// A pixel this opaque looks the same when it is made solid.
const NEARLY_OPAQUE: u8 = 240;

/// About how many pixels are kept to choose a palette from.
const SAMPLES: u64 = 1 << 19;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// What all frames hold, taken together.
pub struct Survey {
    /// Every colour of the solid pixels, if they fit in a palette.
    pub(super) colors: Option<BTreeSet<Rgb>>,
    /// Solid pixels from all over the frames.
    pub(super) sample: Vec<Rgb>,
    /// The lowest and the highest alpha, each sought only until it is past [`SOLID_FROM`].
    pub(super) min_alpha: u8,
    pub(super) max_alpha: u8,
    /// How many of the sampled pixels are not clear, and how many of those are far from opaque.
    pub(super) drawn: u64,
    pub(super) translucent: u64,
}

impl Survey {
    /// Draws every frame and looks at it.
    pub fn of(footage: &mut dyn Footage) -> Self {
        let mut survey = Self {
            colors: Some(BTreeSet::new()),
            sample: Vec::new(),
            min_alpha: u8::MAX,
            max_alpha: 0,
            drawn: 0,
            translucent: 0,
        };
        let mut sampler = Sampler::new(footage);
        // A recently seen pixel for each hash, which spares nearly all searches of the set.
        let mut seen = [0_u32; 1 << 12];
        for (done, number) in (1..).zip(footage.numbers()) {
            let pixels = footage.frame(number);
            let words = || pixels.iter().map(|pixel| u32::from_le_bytes(*pixel));
            if survey.min_alpha >= SOLID_FROM {
                survey.min_alpha = survey.min_alpha.min(min_alpha(pixels));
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
            if survey.max_alpha < SOLID_FROM {
                survey.max_alpha =
                    pixels.iter().map(|pixel| pixel[3]).fold(survey.max_alpha, u8::max);
            }
            for pixel in sampler.take(pixels) {
                survey.sample.extend(solid_color(pixel));
                survey.drawn += u64::from(pixel[3] > 0);
                survey.translucent += u64::from((1..NEARLY_OPAQUE).contains(&pixel[3]));
            }
            footage.progress(Pass::Survey, done);
        }
        survey
    }

    /// Whether every pixel is opaque.
    pub fn is_opaque(&self) -> bool {
        self.min_alpha == u8::MAX
    }

    /// Whether the colours fit in a palette.
    pub fn has_few_colors(&self) -> bool {
        self.colors.is_some()
    }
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
