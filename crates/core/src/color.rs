//! Colours as scenes write them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// Red, green, blue and alpha in sRGB, with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self([255; 4]);
    /// Opaque black.
    pub const BLACK: Self = Self([0, 0, 0, 255]);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self([0; 4]);

    /// The colour of a premultiplied texel.
    pub fn from_premultiplied(texel: [u8; 4]) -> Self {
        let alpha = u32::from(texel[3]).max(1);
        let [red, green, blue, _] =
            texel.map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
        Self([red, green, blue, texel[3]])
    }

    /// The nearest colour to premultiplied channels from 0 to 255.
    pub(crate) fn from_levels(levels: [f64; 4]) -> Self {
        let straight = |level: f64| if levels[3] > 0.0 { level * 255.0 / levels[3] } else { 0.0 };
        Self(
            [straight(levels[0]), straight(levels[1]), straight(levels[2]), levels[3]]
                .map(|level| (level + 0.5) as u8),
        )
    }

    /// The premultiplied channels at `opacity`, from 0 to 255 and not yet rounded.
    pub fn premultiplied(self, opacity: f64) -> [f64; 4] {
        let [red, green, blue, alpha] = self.0.map(f64::from);
        [red, green, blue, 255.0].map(|channel| channel * alpha / 255.0 * opacity)
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text).map(Self).ok_or_else(|| {
            Error::new(format!(
                "`{text}` is not a CSS colour; write one like \"#10203080\", \"navy\" or \"rgb(16 32 48)\""
            ))
        })
    }
}

#[cfg(feature = "css-colors")]
fn parse(text: &str) -> Option<[u8; 4]> {
    csscolorparser::parse(text).ok().map(|color| color.to_rgba8())
}

/// Reads what `Display` writes.
#[cfg(not(feature = "css-colors"))]
fn parse(text: &str) -> Option<[u8; 4]> {
    let digits = text.strip_prefix('#').filter(|digits| !digits.starts_with('+'))?;
    let value = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some((value << 8 | 255).to_be_bytes()),
        8 => Some(value.to_be_bytes()),
        _ => None,
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = if self.0[3] == 255 { 3 } else { 4 };
        f.write_str("#")?;
        self.0[..shown].iter().try_for_each(|channel| write!(f, "{channel:02x}"))
    }
}

impl TryFrom<String> for Color {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}
