//! Values that are one word out of a few.

use serde::{Deserialize, Serialize};

/// How the design rectangle is scaled to the output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fit {
    /// It covers the output.
    #[default]
    Cover,
    /// All of it shows.
    Contain,
    /// It is as wide as the output.
    Width,
    /// It is as high as the output.
    Height,
    /// One unit is one logical pixel.
    None,
    /// Like `contain`, rounded down, and at least 1.
    Integer,
}

/// A point of a rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Anchor {
    /// The top-left corner.
    TopLeft,
    /// The middle of the top edge.
    Top,
    /// The top-right corner.
    TopRight,
    /// The middle of the left edge.
    Left,
    /// The middle.
    #[default]
    #[serde(alias = "centre")]
    Center,
    /// The middle of the right edge.
    Right,
    /// The bottom-left corner.
    BottomLeft,
    /// The middle of the bottom edge.
    Bottom,
    /// The bottom-right corner.
    BottomRight,
}

impl Anchor {
    /// How far across and down the point lies: 0, ½ or 1.
    pub fn fractions(self) -> [f64; 2] {
        [self as u8 % 3, self as u8 / 3].map(|halves| f64::from(halves) / 2.0)
    }
}

/// How pixels are taken from a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Filter {
    /// Smooth: bilinear, and averaged where the art is shrunk.
    #[default]
    Linear,
    /// The texel under the pixel's centre. The layer moves in whole pixels.
    Nearest,
    /// The mean of the texels under the pixel: crisp, yet moving between pixels.
    Sharp,
}

/// How a premultiplied source `s` goes over the destination `d`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Blend {
    /// `s + d·(1 − sa)`.
    #[default]
    Normal,
    /// `s + d`.
    Add,
    /// `s + d − s·d`.
    Screen,
    /// `s·d + d·(1 − sa)`.
    Multiply,
}

/// How lines of text line up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum TextAlign {
    /// At their left ends.
    Left,
    /// At their middles.
    #[default]
    #[serde(alias = "centre")]
    Center,
    /// At their right ends.
    Right,
}

/// How a track reaches a key's value from the one before, as `t` goes from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ease {
    /// `t`.
    #[default]
    Linear,
    /// `3t² − 2t³`.
    Smooth,
    /// `t²`.
    In,
    /// `1 − (1 − t)²`.
    Out,
    /// The earlier value holds until the key.
    Step,
}
