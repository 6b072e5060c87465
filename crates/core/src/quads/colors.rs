//! Tint, haze and opacity as the colours of a quad, or baked into its texture.

use super::capabilities::{Alpha, Capabilities};
use super::textures::BakedColor;
use crate::Color;
use crate::backend::Paint;

/// What a texel is multiplied by, and what is added to it, with the host's kind of alpha.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colors {
    pub color: [u8; 4],
    pub added: [u8; 4],
}

impl Colors {
    /// They change nothing.
    pub const PLAIN: Self = Self { color: [255; 4], added: [0; 4] };

    /// Shares `paint` out between a texture and its quads.
    pub fn of_paint(paint: &Paint, host: &Capabilities) -> (BakedColor, Self) {
        let with = |[red, green, blue]: [u8; 3], alpha| [red, green, blue, alpha];
        let opacity = paint.multiply[3];
        if !host.tints || (!host.adds_color && paint.haze != [0; 3]) {
            let baked = BakedColor { tint: paint.tint, added: paint.haze };
            return (baked, Self::PLAIN.faded(opacity, host.alpha));
        }
        let colors = match host.alpha {
            Alpha::Premultiplied => Self { color: paint.multiply, added: with(paint.add, 0) },
            Alpha::Straight => {
                Self { color: with(paint.tint, opacity), added: with(paint.haze, 0) }
            }
        };
        (BakedColor::NONE, colors)
    }

    /// The same at a share of their opacity, from 0 to 255.
    #[inline]
    pub fn faded(self, opacity: u8, alpha: Alpha) -> Self {
        let [red, green, blue, own] = self.color;
        match alpha {
            _ if opacity == 255 => self,
            Alpha::Premultiplied => Self {
                color: self.color.map(|level| scaled(level, opacity)),
                added: self.added.map(|level| scaled(level, opacity)),
            },
            Alpha::Straight => Self { color: [red, green, blue, scaled(own, opacity)], ..self },
        }
    }

    /// Those that draw a white texel as `color`, which is not yet rounded.
    pub fn of_fill(color: [f64; 4]) -> Self {
        Self { color: color.map(|level| (level + 0.5) as u8), added: [0; 4] }
    }
}

/// `paint`, and then a multiplication by `color`.
pub fn multiplied(paint: &Paint, Color(color): Color) -> Paint {
    let tinted = |levels: [u8; 3]| std::array::from_fn(|c| scaled(levels[c], color[c]));
    let [red, green, blue, alpha] = paint.multiply;
    let [red, green, blue] = tinted([red, green, blue]);
    let (add, tint, haze) = (tinted(paint.add), tinted(paint.tint), tinted(paint.haze));
    Paint { multiply: [red, green, blue, alpha], add, tint, haze, ..*paint }.faded(color[3])
}

/// The colour at `share` of the way between two.
pub fn mixed([from, to]: [[f64; 4]; 2], share: f64) -> [f64; 4] {
    std::array::from_fn(|c| from[c] + (to[c] - from[c]) * share)
}

#[inline]
fn scaled(level: u8, by: u8) -> u8 {
    ((u16::from(level) * u16::from(by) + 127) / 255) as u8
}
