//! Text layers, for a host that draws text itself.

use std::ffi::{CString, c_char};

use crankie_core::spec::{TextAlign, TextSpec};

use crate::pointers::lend;

/// How lines of text line up.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrankieAlign {
    /// At their left ends.
    Left,
    /// At their middles.
    Center,
    /// At their right ends.
    Right,
}

/// The text of one layer, with its defaults filled in. The strings last as long as the loader.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrankieText {
    /// In scene units.
    pub font_size: f64,
    /// From one line to the next, in scene units.
    pub line_height: f64,
    /// Wider lines are wrapped at words, and then at letters. In scene units; 0 means no limit.
    pub max_width: f64,
    /// How far a line around the letters reaches out from them, in scene units; 0 means none.
    pub outline_width: f64,
    /// The lines from the top, with a newline between each two.
    pub lines: *const c_char,
    /// Font files or families, the preferred one first, with a newline between each two.
    pub fonts: *const c_char,
    /// How the lines line up.
    pub align: CrankieAlign,
    /// RGBA, with straight alpha.
    pub color: [u8; 4],
    /// The same for the outline, which lies under the letters and has round joins.
    pub outline_color: [u8; 4],
    /// From 1 to 1000, or 0 for that of the font as it is named.
    pub weight: u32,
}

impl CrankieText {
    /// Its strings last as long as `lent`.
    pub(crate) fn new(spec: &TextSpec, lent: &mut Vec<CString>) -> Self {
        Self {
            font_size: spec.font_size,
            line_height: spec.line_height,
            lines: lend(lent, &spec.lines.join("\n")),
            fonts: lend(lent, &spec.fonts.join("\n")),
            align: match spec.align {
                TextAlign::Left => CrankieAlign::Left,
                TextAlign::Center => CrankieAlign::Center,
                TextAlign::Right => CrankieAlign::Right,
            },
            color: spec.color.0,
            max_width: spec.max_width.unwrap_or(0.0),
            outline_width: spec.outline.map_or(0.0, |(width, _)| width),
            outline_color: spec.outline.map_or([0; 4], |(_, color)| color.0),
            weight: spec.weight.map_or(0, u32::from),
        }
    }
}
