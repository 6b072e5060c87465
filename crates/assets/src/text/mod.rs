//! Text layers: what every host shares, and the drawing of them behind the `text` feature.

#[cfg(feature = "text")]
mod typeset;

use crankie_core::limits::{self, SIDE};
use crankie_core::spec::TextSpec;
use crankie_core::{Error, KeyPath};

#[cfg(feature = "text")]
pub(crate) use typeset::{Font, SystemFonts, Typeset, read_font};

use crate::paths;

/// The area, in texels, past which text gives up sharpness to save memory.
const GENEROUS_AREA: f64 = 4096.0 * 4096.0;

/// Whether an entry of a layer's `font` list names a file, and not a family.
pub fn is_font_file(font: &str) -> bool {
    paths::has_extension(font, &["ttf", "otf", "ttc", "otc", "woff", "woff2"])
}

/// The texels to a scene unit at which to draw text whose widest line is `width` units, so that it
/// is sharp at any pixel ratio. It is at least 1.
pub fn text_density(text: &TextSpec, width: f64) -> f64 {
    density(text, [width, text.lines.len() as f64 * text.line_height])
}

fn density(text: &TextSpec, tile: [f64; 2]) -> f64 {
    // Room for the outline, and for letters that lean or hang out of the tile.
    let margin = text.outline.map_or(0.0, |(width, _)| width) + text.font_size / 2.0;
    let [width, height] = tile.map(|side| side + 2.0 * margin);
    let mut density = match text.font_size {
        ..12.0 => 8.0,
        ..=64.0 => 4.0,
        ..=256.0 => 2.0,
        _ => 1.0,
    };
    while density > 1.0
        && (width.max(height) * density > SIDE.into()
            || width * height * density * density > GENEROUS_AREA)
    {
        density /= 2.0;
    }
    density
}

/// Refuses a text that is too long, or lists too many fonts.
pub fn check_text_limits(text: &TextSpec) -> Result<(), Error> {
    let key = KeyPath::of("layer").index(text.layer);
    if text.lines.iter().map(|line| line.len() + 1).sum::<usize>() > limits::TEXT_BYTES + 1 {
        return Err(key.key("text").error(format!("a text may have {} bytes", limits::TEXT_BYTES)));
    }
    if text.fonts.len() > limits::FONTS {
        return Err(key.key("font").error(format!("a text may list {} fonts", limits::FONTS)));
    }
    Ok(())
}
