//! Tells the files of an earlier pack from people's own files of the same names.
//!
//! A pack bears no mark, so it is known by its form. Whatever is in doubt is somebody's own.

use std::collections::{BTreeMap, BTreeSet};

use crankie::spec::SceneSpec;
use serde::Deserialize;
use serde_json::Value;

use super::SCENE_FILE;
use super::names::{MAP, PAGE};
use crate::encode::png;

/// The files in a folder that a pack wrote, and that the next one may therefore replace or remove.
/// `read` gives the contents of the file with a name, if there is one.
pub fn files_of_pack(mut read: impl FnMut(&str) -> Option<Vec<u8>>) -> BTreeSet<String> {
    let Some(spec) = read(SCENE_FILE).and_then(|bytes| packed_scene(&bytes)) else {
        return BTreeSet::new();
    };
    let pieces = spec.sprites.values().flat_map(|sprite| sprite.pieces.iter().flatten());
    let mut rects: Vec<_> =
        pieces.map(|it| (it.image.clone(), it.rect.map(|side| side.0))).collect();
    let mut maps: BTreeSet<_> =
        spec.layers.into_iter().filter_map(|it| Some(it.map?.file)).collect();
    maps.retain(|name| {
        let tiles = read(name).and_then(|bytes| tiles_of_map(&bytes));
        tiles.map(|tiles| rects.extend(tiles)).is_some()
    });

    // A page ends where its outermost pieces do.
    let mut sizes: BTreeMap<String, [u32; 2]> = BTreeMap::new();
    for (page, rect) in rects.into_iter().filter(|(page, _)| PAGE.has(page)) {
        let size = sizes.entry(page).or_default();
        *size = [0, 1].map(|a| size[a].max(rect[a].saturating_add(rect[a + 2])));
    }
    sizes.retain(|name, size| read(name).is_some_and(|page| png::is_plain_rgba(&page, *size)));
    sizes.into_keys().chain(maps).chain([SCENE_FILE.into()]).collect()
}

/// The page and the rectangle of each tile, if the map is written as a pack writes it.
fn tiles_of_map(bytes: &[u8]) -> Option<Vec<(String, [u32; 4])>> {
    #[derive(Deserialize)]
    struct Tiles {
        images: Vec<String>,
        sprites: Vec<Vec<(usize, [u32; 4], f64)>>,
    }
    let Tiles { images, sprites } = serde_json::from_str(compact_line(bytes)?).ok()?;
    let frames = sprites.into_iter().flatten();
    frames.map(|(image, rect, _)| Some((images.get(image)?.clone(), rect))).collect()
}

/// The scene, if it is written as a pack writes it: on one line with no spaces, with every value in
/// its normal form, and with no picture but pieces of pages.
fn packed_scene(bytes: &[u8]) -> Option<SceneSpec> {
    let line = compact_line(bytes)?;
    let spec: SceneSpec = serde_json::from_str(line).ok()?;
    let is_normal =
        serde_json::from_str::<Value>(line).ok()? == serde_json::to_value(&spec).ok()?;
    let is_on_pages = spec.sprites.values().all(|sprite| {
        sprite.image.is_none() && sprite.pieces.iter().flatten().all(|piece| PAGE.has(&piece.image))
    });
    let is_self_contained = spec.schema.is_none()
        && spec.atlases.is_empty()
        && spec
            .layers
            .iter()
            .all(|layer| layer.text.is_none() && layer.map.iter().all(|map| MAP.has(&map.file)))
        && spec
            .pictures()
            .iter()
            .all(|(key, name)| PAGE.has(name) && key.to_string().starts_with("sprites."));
    (is_normal && is_on_pages && is_self_contained).then_some(spec)
}

/// The text of a JSON file that is one line, with no white space outside its strings.
fn compact_line(bytes: &[u8]) -> Option<&str> {
    let line = str::from_utf8(bytes).ok()?.strip_suffix('\n')?;
    // Git on Windows changes line ends.
    let line = line.strip_suffix('\r').unwrap_or(line);
    let unescaped = line.replace("\\\\", "").replace("\\\"", "");
    let has_spaces = unescaped.split('"').step_by(2).any(|code| code.contains(char::is_whitespace));
    (!has_spaces).then_some(line)
}
