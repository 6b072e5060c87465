//! Text layers, for a host that draws text itself.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crankie_core::Sprite;
use crankie_core::spec::TextAlign;

use crate::error::{attempt, succeeds};
use crate::pointers::given;
use crate::{CrankieImage, CrankieLoader};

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

/// Reads the text numbered `index` from 0, or returns false if the scene has no more.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_loader_text(
    loader: Option<&mut CrankieLoader>,
    index: u32,
    text: Option<&mut MaybeUninit<CrankieText>>,
) -> bool {
    attempt(|| {
        let (loader, text) = (given(loader, "loader")?, given(text, "text")?);
        let Some(spec) = loader.loading.texts().get(index as usize).cloned() else {
            return Ok(false);
        };
        text.write(CrankieText {
            font_size: spec.font_size,
            line_height: spec.line_height,
            lines: loader.lend(&spec.lines.join("\n")),
            fonts: loader.lend(&spec.fonts.join("\n")),
            align: match spec.align {
                TextAlign::Left => CrankieAlign::Left,
                TextAlign::Center => CrankieAlign::Center,
                TextAlign::Right => CrankieAlign::Right,
            },
            color: spec.color.0,
        });
        Ok(true)
    })
    .unwrap_or(false)
}

/// The texels to a scene unit at which to draw text `index`, whose widest line is `width` units.
/// It is at least 1; 0 means that the call failed.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_loader_text_density(
    loader: Option<&CrankieLoader>,
    index: u32,
    width: f64,
) -> f64 {
    attempt(|| {
        let text = given(loader, "loader")?.loading.texts().get(index as usize).ok_or(NO_TEXT)?;
        Ok(crankie_assets::text_density(text, width))
    })
    .unwrap_or(0.0)
}

/// Hands over text `index` as the host has drawn it, at `density` texels to a scene unit, and takes
/// `image` over. In units it is as wide as the widest line, and `line_height` high for each line.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_loader_provide_text(
    loader: Option<&mut CrankieLoader>,
    index: u32,
    image: Option<Box<CrankieImage>>,
    density: f64,
) -> bool {
    succeeds(|| {
        let loading = &mut given(loader, "loader")?.loading;
        let layer = loading.texts().get(index as usize).ok_or(NO_TEXT)?.layer;
        loading.provide_text(layer, Sprite::from(given(image, "image")?.0).with_density(density)?);
        Ok(())
    })
}

const NO_TEXT: &str = "`index` is past the scene's last text";
