//! Pictures for the text layers that the host has not drawn.

use std::collections::BTreeMap;

use crankie_core::spec::{SceneSpec, TextSpec};
use crankie_core::{KeyPath, Sprite};

use super::files::Files;
use super::report::Report;

#[cfg(not(feature = "text"))]
pub(super) fn draw(
    _: &SceneSpec,
    texts: &[TextSpec],
    _: &Files,
    drawn: &mut BTreeMap<usize, Sprite>,
    report: &mut Report,
) {
    for text in texts.iter().filter(|text| !drawn.contains_key(&text.layer)) {
        report.add(KeyPath::of("layer").index(text.layer).key("text").error(
            "this build draws no text; turn on crankie's `text` feature, or run `crankie pack`",
        ));
    }
}

#[cfg(feature = "text")]
pub(super) fn draw(
    spec: &SceneSpec,
    texts: &[TextSpec],
    files: &Files,
    drawn: &mut BTreeMap<usize, Sprite>,
    report: &mut Report,
) {
    use super::files::State;
    use super::report::complaint;
    use crate::text::{Font, SystemFonts, Typeset};

    /// A shaped text holds its fonts open, so any further ones are shaped again to be drawn.
    const MAX_KEPT: usize = 8;

    let installed = SystemFonts::default();
    let mut pixel_bytes = files.pixel_bytes;
    let mut measured = Vec::new();
    for text in texts.iter().filter(|text| !drawn.contains_key(&text.layer)) {
        let key = KeyPath::of("layer").index(text.layer);
        let written = spec.layers[text.layer].font.iter().flat_map(|fonts| &fonts.0);
        let mut fonts = Vec::new();
        for (index, (font, written)) in text.fonts.iter().zip(written).enumerate() {
            match files.get(font).1 {
                _ if !crate::is_font_file(font) => fonts.push(Font::Installed(font.clone())),
                State::Font(face) => fonts.push(Font::File(face.clone())),
                state => {
                    let why = complaint("font", written, state);
                    report.add(key.key("font").index(index).error(why));
                }
            }
        }
        if fonts.len() < text.fonts.len() {
            continue;
        }
        match Typeset::new(text, &fonts, &installed) {
            Ok(typeset) => {
                pixel_bytes += typeset.pixel_bytes();
                typeset
                    .replacements
                    .iter()
                    .for_each(|what| report.warn(key.key("font").error(what)));
                let kept = (measured.len() < MAX_KEPT).then_some(typeset);
                measured.push((text, key.key("text"), fonts, kept));
            }
            Err(error) => report.add(error.at(&key.key("text"))),
        }
        if pixel_bytes > crankie_core::limits::PIXEL_BYTES && report.problems.is_empty() {
            let message = format!("this text {}", crate::error::TOO_MANY_PIXELS);
            return report.add(key.key("text").error(message));
        }
    }
    // All are measured before any is drawn, so that a refusal comes before the memory is taken.
    for (text, key, fonts, kept) in measured {
        if report.problems.is_empty() {
            let typeset = kept.map_or_else(|| Typeset::new(text, &fonts, &installed), Ok);
            match typeset.and_then(Typeset::draw) {
                Ok(sprite) => drop(drawn.insert(text.layer, sprite)),
                Err(error) => report.add(error.at(&key)),
            }
        }
    }
}
