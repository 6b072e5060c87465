//! Colours and ramps.

use super::lerp;

/// Red, green, blue and alpha from 0 to 1, premultiplied, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color([f32; 4]);

/// No paint at all.
pub const CLEAR: Color = Color([0.0; 4]);

/// The opaque colour `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color([red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0])
}

/// The colour at `at` among `(position, 0xRRGGBB)` stops in rising order.
pub fn ramp(stops: &[(f32, u32)], at: f32) -> Color {
    stops.windows(2).fold(rgb(stops[0].1), |color, pair| {
        color.mix(rgb(pair[1].1), (at - pair[0].0) / (pair[1].0 - pair[0].0))
    })
}

/// The pixel artist's gradient: `colors` in even steps from 0 to 1, chequered where two meet.
pub fn dither(colors: &[u32], at: f32, x: f32, y: f32) -> Color {
    let threshold = [[0.0, 0.5], [0.75, 0.25]][y as usize % 2][x as usize % 2];
    let index = (at * colors.len() as f32 + 0.45 * threshold) as usize;
    rgb(colors[index.min(colors.len() - 1)])
}

impl Color {
    /// How much it covers.
    pub fn alpha(self) -> f32 {
        self.0[3]
    }

    /// The same colour, covering `opacity` times as much.
    pub fn fade(self, opacity: f32) -> Self {
        CLEAR.mix(self, opacity)
    }

    /// This colour at 0 or less, and `other` at 1 or more.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        Self(std::array::from_fn(|i| lerp(self.0[i], other.0[i], amount)))
    }

    /// This colour laid over `below`.
    pub fn over(self, below: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] + below.0[i] * (1.0 - self.alpha())))
    }

    /// This colour laid over `below`, keeping the coverage of `below`.
    pub fn atop(self, below: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] * below.alpha() + below.0[i] * (1.0 - self.alpha())))
    }

    /// Straight-alpha bytes. Whatever rounds to clear is all zeros, which compresses best.
    pub fn to_straight_rgba(self) -> [u8; 4] {
        let byte = |value: f32| (value * 255.0).round() as u8;
        let [red, green, blue, alpha] = self.0;
        match byte(alpha) {
            0 => [0; 4],
            coverage => [byte(red / alpha), byte(green / alpha), byte(blue / alpha), coverage],
        }
    }
}
