//! How a picture lies along one axis of the output, or of a turned plane.

/// How a picture lies along one axis of the output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    /// The left or top edge of one copy, in pixels. That copy is in or next to the output.
    pub start: f64,
    /// Pixels to a texel.
    pub texel: f64,
    /// The picture's width or height, in texels.
    pub texels: u32,
    /// Whether the copy at `start` runs backwards.
    pub flip: bool,
    /// What lies beside that copy.
    pub tiling: Tiling,
}

/// What lies beside a picture along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tiling {
    /// There are no other copies. Sampling clamps, and an edge between pixels covers in proportion.
    Once {
        /// Whether the outermost texels go on for ever, before and after the copy on the output.
        extend: [bool; 2],
    },
    /// There are copies without end. With no gap, sampling wraps. With one, each copy is sampled
    /// like a picture that comes once.
    Repeat {
        /// The clear space after each copy, in texels.
        gap: f64,
        /// Whether every other copy runs the other way.
        mirror: bool,
    },
}

impl Axis {
    /// A pixel centre this close before an edge counts as on it, and so as after it. It keeps
    /// decimal ties, which binary numbers miss by a hair, going right and down.
    pub const TIE: f64 = 1e-7;

    /// The axis of a picture that has nothing beside it.
    pub(crate) fn alone(start: f64, texel: f64, texels: u32, flip: bool) -> Self {
        Self { start, texel, texels, flip, tiling: Tiling::Once { extend: [false; 2] } }
    }

    /// The same, about its middle.
    pub(crate) fn centered(center: f64, texel: f64, texels: u32, flip: bool) -> Self {
        Self::alone(center - texel * f64::from(texels) / 2.0, texel, texels, flip)
    }

    /// An axis with a copy at `start`, which may be any distance from an output of `pixels`.
    pub(crate) fn near(self, pixels: f64) -> Self {
        let start = match self.cycle() {
            Some(cycle) => -(-self.start).rem_euclid(cycle * self.texel),
            None => self.start.clamp(-self.length() - Self::MARGIN, pixels + Self::MARGIN),
        };
        Self { start, ..self }
    }

    /// Farther than any filter reaches, in pixels.
    const MARGIN: f64 = 4.0;

    /// The length of one copy, in pixels.
    pub fn length(&self) -> f64 {
        f64::from(self.texels) * self.texel
    }

    /// The clear texels after each copy.
    pub fn gap(&self) -> f64 {
        if let Tiling::Repeat { gap, .. } = self.tiling { gap } else { 0.0 }
    }

    /// The pixels from one copy to the next.
    pub(crate) fn period(&self) -> f64 {
        (f64::from(self.texels) + self.gap()) * self.texel
    }

    /// The texels after which the picture is the same again, if it repeats.
    pub fn cycle(&self) -> Option<f64> {
        let Tiling::Repeat { gap, mirror } = self.tiling else { return None };
        Some((f64::from(self.texels) + gap) * if mirror { 2.0 } else { 1.0 })
    }
}
