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
    /// The lines from the top, with a newline between each two.
    pub lines: *const c_char,
    /// Font files or families, the preferred one first, with a newline between each two.
    pub fonts: *const c_char,
    /// How the lines line up.
    pub align: CrankieAlign,
    /// RGBA, with straight alpha.
    pub color: [u8; 4],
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
        }
    }
}
