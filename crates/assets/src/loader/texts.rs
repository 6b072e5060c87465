//! Pictures for the text layers that the host has not drawn.

use crankie_core::{Assets, KeyPath};

use super::Loader;
use super::supply::Report;

#[cfg(not(feature = "text"))]
pub(super) fn draw(loader: &Loader, supplies: &mut Assets, report: &mut Report) {
    for text in loader.texts.iter().filter(|text| !supplies.texts.contains_key(&text.layer)) {
        let key = KeyPath::of("layer").index(text.layer).key("text");
        report.add(key.error("this build draws no text; turn on crankie's `text` feature"));
    }
}

#[cfg(feature = "text")]
pub(super) fn draw(loader: &Loader, supplies: &mut Assets, report: &mut Report) {
    use super::files::State;
    use super::supply::complaint;
    use crate::text::{Font, SystemFonts, Typeset};

    let installed = SystemFonts::default();
    let mut pixel_bytes = loader.files.pixel_bytes;
    let mut set = Vec::new();
    for text in loader.texts.iter().filter(|text| !supplies.texts.contains_key(&text.layer)) {
        let key = KeyPath::of("layer").index(text.layer);
        let written = loader.spec.layers[text.layer].font.iter().flat_map(|fonts| &fonts.0);
        let mut fonts = Vec::new();
        for (index, (font, written)) in text.fonts.iter().zip(written).enumerate() {
            match loader.files.get(std::slice::from_ref(font)).1 {
                _ if !crate::is_font_file(font) => fonts.push(Font::Family(font.clone())),
                State::Font(face) => fonts.push(Font::File(face.clone())),
                state => {
                    report
                        .add(key.key("font").index(index).error(complaint("font", written, state)));
                }
            }
        }
        if fonts.len() < text.fonts.len() {
            continue;
        }
        match Typeset::new(text, &fonts, &installed) {
            Ok(typeset) => {
                pixel_bytes += typeset.pixel_bytes();
                set.push((text, key.key("text"), fonts));
            }
            Err(error) => report.add(error.at(&key.key("text"))),
        }
        if pixel_bytes > crate::limits::PIXEL_BYTES && report.is_empty() {
            let message = format!("this text {}", crate::error::TOO_MANY_PIXELS);
            return report.add(key.key("text").error(message));
        }
    }
    // All are measured before any is drawn, so that a refusal comes before the memory is taken.
    // Each is shaped again, because a shaped text holds its fonts open.
    for (text, key, fonts) in set {
        if report.is_empty() {
            match Typeset::new(text, &fonts, &installed).and_then(Typeset::draw) {
                Ok(sprite) => drop(supplies.texts.insert(text.layer, sprite)),
                Err(error) => report.add(error.at(&key)),
            }
        }
    }
}
