//! Tint, haze, opacity and blend mode.

use crate::Blend;

/// How a shape goes over what lies behind it. A premultiplied texel `t` is drawn as
/// `t·multiply + add·t.alpha`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paint {
    /// Tint, opacity and what haze takes away, in one: premultiplied RGBA.
    pub multiply: [u8; 4],
    /// The red, green and blue that haze adds to a solid texel. With `multiply` they never come to
    /// more than its alpha.
    pub add: [u8; 3],
    /// The blend mode.
    pub blend: Blend,
    /// The red, green and blue of `multiply` at full opacity, which stay the same while it changes.
    pub tint: [u8; 3],
    /// Likewise `add` at full opacity.
    pub haze: [u8; 3],
}

impl Paint {
    /// It changes nothing.
    pub const PLAIN: Self = Self {
        multiply: [255; 4],
        add: [0; 3],
        blend: Blend::Normal,
        tint: [255; 3],
        haze: [0; 3],
    };

    /// From a premultiplied `tint` and `haze`.
    pub(crate) fn new(tint: [f64; 4], haze: [f64; 4], opacity: f64, blend: Blend) -> Self {
        let (kept, alpha) = (1.0 - haze[3] / 255.0, tint[3] * opacity);
        let colors = |alpha: f64| {
            let scale = if tint[3] > 0.0 { kept * alpha / tint[3] } else { 0.0 };
            let multiply: [u8; 3] = std::array::from_fn(|c| rounded(tint[c] * scale));
            let room = |c: usize| rounded(alpha).saturating_sub(multiply[c]);
            (multiply, std::array::from_fn(|c| rounded(haze[c] * alpha / 255.0).min(room(c))))
        };
        let (([red, green, blue], add), (tint, haze)) = (colors(alpha), colors(255.0));
        Self { multiply: [red, green, blue, rounded(alpha)], add, blend, tint, haze }
    }

    pub(crate) fn at_full_opacity(self) -> Self {
        let [red, green, blue] = self.tint;
        Self { multiply: [red, green, blue, 255], add: self.haze, ..self }
    }

    /// The same paint at a share of its opacity, from 0 to 255.
    #[inline]
    pub fn faded(self, opacity: u8) -> Self {
        let scaled = |level: u8| ((u32::from(level) * u32::from(opacity) + 127) / 255) as u8;
        let multiply = self.multiply.map(scaled);
        let add = std::array::from_fn(|c| scaled(self.add[c]).min(multiply[3] - multiply[c]));
        Self { multiply, add, ..self }
    }

    /// Whether the solid parts of a shape hide what lies behind them.
    pub fn hides(&self) -> bool {
        self.blend == Blend::Normal && self.multiply[3] == 255
    }

    /// What a premultiplied `color`, from 0 to 255, is drawn as.
    pub fn apply(&self, color: [f64; 4]) -> [u8; 4] {
        std::array::from_fn(|c| {
            let added = self.add.get(c).map_or(0.0, |&add| f64::from(add) * color[3]);
            rounded((color[c] * f64::from(self.multiply[c]) + added) / 255.0)
        })
    }
}

fn rounded(level: f64) -> u8 {
    (level + 0.5) as u8
}
