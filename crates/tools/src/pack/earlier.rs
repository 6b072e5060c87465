//! Tells the files of an earlier pack from people's own files of the same names.
//!
//! A pack bears no mark, so it is known by its form. Whatever is in doubt is somebody's own.

use std::collections::{BTreeMap, BTreeSet};

use crankie::spec::SceneSpec;
use serde_json::Value;

use super::SCENE_FILE;
use super::rewrite::is_page_name;
use crate::encode::png;

/// The files in a folder that a pack wrote, and that the next one may therefore replace or remove.
/// `read` gives the contents of the file with a name, if there is one.
pub fn files_of_pack(mut read: impl FnMut(&str) -> Option<Vec<u8>>) -> BTreeSet<String> {
    let Some(spec) = read(SCENE_FILE).and_then(|bytes| packed_scene(&bytes)) else {
        return BTreeSet::new();
    };
    // A page ends where its outermost pieces do.
    let mut sizes: BTreeMap<&str, [u32; 2]> = BTreeMap::new();
    for piece in spec.sprites.values().flat_map(|sprite| sprite.pieces.iter().flatten()) {
        let size = sizes.entry(&piece.image).or_default();
        *size = [0, 1].map(|a| size[a].max(piece.rect[a].0.saturating_add(piece.rect[a + 2].0)));
    }
    sizes.retain(|name, size| read(name).is_some_and(|page| png::is_plain_rgba(&page, *size)));
    sizes.into_keys().chain([SCENE_FILE]).map(String::from).collect()
}

/// The scene, if it is written as a pack writes it: on one line with no spaces, with every value in
/// its normal form, and with no picture but pieces of pages.
fn packed_scene(bytes: &[u8]) -> Option<SceneSpec> {
    let line = str::from_utf8(bytes).ok()?.strip_suffix('\n')?;
    // Git on Windows changes line ends.
    let line = line.strip_suffix('\r').unwrap_or(line);
    let spec: SceneSpec = serde_json::from_str(line).ok()?;
    let is_normal = !has_spaces(line)
        && serde_json::from_str::<Value>(line).ok()? == serde_json::to_value(&spec).ok()?;
    let is_on_pages = spec.sprites.values().all(|sprite| {
        sprite.image.is_none()
            && sprite.pieces.iter().flatten().all(|piece| is_page_name(&piece.image))
    });
    let is_self_contained = spec.schema.is_none()
        && spec.atlases.is_empty()
        && spec.layers.iter().all(|layer| layer.text.is_none())
        && spec
            .pictures()
            .iter()
            .all(|(key, name)| is_page_name(name) && key.to_string().starts_with("sprites."));
    (is_normal && is_on_pages && is_self_contained).then_some(spec)
}

/// Whether JSON has white space outside its strings.
fn has_spaces(json: &str) -> bool {
    let unescaped = json.replace("\\\\", "").replace("\\\"", "");
    unescaped.split('"').step_by(2).any(|code| code.contains(char::is_whitespace))
}
