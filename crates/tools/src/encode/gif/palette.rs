//! The colours of a GIF, and the mapping of pixels to them.

use std::sync::atomic::{AtomicU32, Ordering};

use quantette::PaletteSize;
use quantette::deps::palette::Srgb;
use quantette::kmeans::{Kmeans, KmeansOptions};
use quantette::wu::{BinnerU8x3, WuU8x3};

use super::dither::{Mix, thresholds};
use crate::encode::Pixel;
use crate::encode::survey::{PALETTE_COLORS, Rgb, SOLID_FROM, Survey};
use crate::parallel;

/// Fewer pixels are not worth handing to another thread.
const PIXELS_PER_TASK: usize = 1 << 15;

/// Up to 256 colours. Where there is room, the index after the last stands for "no colour".
pub struct Palette {
    colors: Vec<Rgb>,
    exact: bool,
    has_clear_pixels: bool,
    /// The packed [`Mix`] for each of the 2²⁴ colours, or 0 until it is first needed. Only the pages
    /// that are written take memory.
    mixes: Box<[AtomicU32; 1 << 24]>,
}

impl Palette {
    /// The footage's own colours if they fit, else those that stand for them best.
    pub fn for_survey(survey: Survey) -> Self {
        let has_clear_pixels = survey.min_alpha < SOLID_FROM;
        let room = PALETTE_COLORS - usize::from(has_clear_pixels);
        let own = survey.colors.filter(|colors| colors.len() <= room);
        let exact = own.is_some();
        let colors = own.map_or_else(|| quantize(&survey.sample), Vec::from_iter);
        Self { colors, exact, has_clear_pixels, mixes: bytemuck::zeroed_box() }
    }

    /// Whether these are all of the footage's colours.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The index that no colour has, if there is one.
    pub fn spare_index(&self) -> Option<u8> {
        u8::try_from(self.colors.len()).ok()
    }

    /// The index of clear pixels, if there are any.
    pub fn clear_index(&self) -> Option<u8> {
        self.spare_index().filter(|_| self.has_clear_pixels)
    }

    /// The colour table as a GIF stores it.
    pub fn table(&self) -> Vec<u8> {
        self.colors.iter().copied().chain(self.spare_index().map(|_| [0; 3])).flatten().collect()
    }

    /// A frame as indices. Each depends on its pixel's colour and place alone, so what stands still
    /// in the footage stands still in the GIF.
    pub fn indices(&self, pixels: &[Pixel], width: u16) -> Vec<u8> {
        let (mut indices, width) = (vec![0; pixels.len()], usize::from(width));
        let task_rows = PIXELS_PER_TASK.div_ceil(width);
        let tasks = indices.chunks_mut(task_rows * width).zip(pixels.chunks(task_rows * width));
        parallel::map(tasks.enumerate(), |(task, (indices, pixels))| {
            let rows = indices.chunks_exact_mut(width).zip(pixels.chunks_exact(width));
            for (y, (indices, row)) in (task * task_rows..).zip(rows) {
                let thresholds = thresholds(y);
                for (x, (index, pixel)) in indices.iter_mut().zip(row).enumerate() {
                    *index = self.mix(*pixel).pick(thresholds[x % thresholds.len()]);
                }
            }
        });
        indices
    }

    #[inline]
    fn mix(&self, pixel: Pixel) -> Mix {
        if pixel[3] < SOLID_FROM {
            return Mix::plain(self.colors.len() as u8);
        }
        let known = &self.mixes[(u32::from_le_bytes(pixel) & 0xFF_FFFF) as usize];
        Mix::unpack(known.load(Ordering::Relaxed)).unwrap_or_else(|| {
            let mix = Mix::nearest([pixel[0], pixel[1], pixel[2]], &self.colors);
            known.store(mix.pack(), Ordering::Relaxed);
            mix
        })
    }
}

/// At most 255 colours that are near all of `sample`: Wu's method, refined by k-means.
fn quantize(sample: &[Rgb]) -> Vec<Rgb> {
    let sample: Vec<Srgb<u8>> = sample.iter().map(|&color| color.into()).collect();
    let Ok(histogram) = WuU8x3::run_slice(&sample, BinnerU8x3::<64, 64, 64>::new()) else {
        return vec![[0; 3]];
    };
    let first_guess = histogram.palette(PaletteSize::from_u8_clamped(u8::MAX));
    // K-means would round whole-number colours down, so it is given fractions.
    let widen = |color: &Srgb<u8>| Srgb::<f32>::from(Rgb::from(*color).map(f32::from));
    let sample: Vec<_> = sample.iter().map(widen).collect();
    let refined = Kmeans::run_slice(&sample, first_guess.map_ref(widen), KmeansOptions::new())
        .expect("the histogram took the same sample");
    let round = |color: &Srgb<f32>| <[f32; 3]>::from(*color).map(|channel| channel.round() as u8);
    refined.into_palette().iter().map(round).collect()
}
