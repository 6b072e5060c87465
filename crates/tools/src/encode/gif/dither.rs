//! Ordered dithering between two palette colours.
//!
//! Error diffusion lets a change anywhere ripple through the rest of the frame, so its grain crawls.
//! This pattern is fixed to the screen, and it compresses better too.

use crate::encode::survey::Rgb;

const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
const LEVELS: f32 = 16.0;

/// How much the grain of a pattern counts against it, where an error in its mean colour counts 1.
const GRAIN_WEIGHT: f32 = 0.25;

/// The pattern's thresholds along row `y`, repeating.
pub fn thresholds(y: usize) -> [u8; 4] {
    BAYER[y % BAYER.len()]
}

/// Two palette indices that together stand for a colour.
#[derive(Clone, Copy)]
pub struct Mix {
    main: u8,
    other: u8,
    /// In how many of the pattern's places `other` shows.
    share: u8,
}

impl Mix {
    /// One index throughout.
    pub fn plain(index: u8) -> Self {
        Self { main: index, other: index, share: 0 }
    }

    /// The nearest colour in `palette`, mixed with whichever other one brings it closest to `color`.
    #[cold]
    pub fn nearest(color: Rgb, palette: &[Rgb]) -> Self {
        let distance = |index: &usize| square(difference(palette[*index], color)) as u32;
        let main = (0..palette.len()).min_by_key(distance).unwrap_or(0);
        let wanted = difference(color, palette[main]);
        let mut best = (0.0, Self::plain(main as u8));
        for (other, &candidate) in palette.iter().enumerate() {
            let step = difference(candidate, palette[main]);
            let along = dot(wanted, step);
            if along <= 0.0 {
                continue;
            }
            let share = (along / square(step) * LEVELS + 0.5) as u8;
            let part = f32::from(share) / LEVELS;
            let gain = part * (2.0 * along - square(step) * (part + GRAIN_WEIGHT * (1.0 - part)));
            if gain > best.0 {
                best = (gain, Self { main: main as u8, other: other as u8, share });
            }
        }
        best.1
    }

    /// The index at a place of the pattern.
    #[inline]
    pub fn pick(self, threshold: u8) -> u8 {
        if threshold < self.share { self.other } else { self.main }
    }

    /// The mix as a number that is never 0.
    pub fn pack(self) -> u32 {
        u32::from_le_bytes([self.main, self.other, self.share, 1])
    }

    /// The reverse of [`Self::pack`].
    #[inline]
    pub fn unpack(packed: u32) -> Option<Self> {
        let [main, other, share, _] = packed.to_le_bytes();
        (packed != 0).then_some(Self { main, other, share })
    }
}

fn difference(a: Rgb, b: Rgb) -> [f32; 3] {
    [0, 1, 2].map(|channel| f32::from(a[channel]) - f32::from(b[channel]))
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn square(a: [f32; 3]) -> f32 {
    dot(a, a)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(color: Rgb, palette: &[Rgb]) -> Vec<Rgb> {
        let mix = Mix::nearest(color, palette);
        (0..4)
            .flat_map(thresholds)
            .map(|threshold| palette[usize::from(mix.pick(threshold))])
            .collect()
    }

    #[test]
    fn a_palette_colour_is_left_flat() {
        assert_eq!(pattern([8; 3], &[[0; 3], [8; 3], [9; 3]]), [[8; 3]; 16]);
    }

    #[test]
    fn a_colour_between_two_is_their_mean() {
        let reds =
            pattern([3; 3], &[[0; 3], [8; 3], [255, 0, 0]]).into_iter().map(|color| color[0]);
        assert_eq!(reds.sum::<u8>(), 3 * 16);
    }
}
