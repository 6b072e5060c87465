//! The tile maps of a pack: a JSON file for each, whose tiles lie whole on the pages.

use std::collections::HashMap;
use std::sync::Arc;

use crankie::assets::write_map;
use crankie::spec::SceneSpec;
use crankie::{Assets, Error, TileMap};

use super::File;
use super::cuts::Cuts;
use super::names::MAP;
use super::pages::Pages;

/// The different maps, in the order of their files.
pub struct Maps<'a> {
    maps: Vec<&'a TileMap>,
    /// The cut of each picture, by its address.
    cuts: HashMap<usize, usize>,
}

impl<'a> Maps<'a> {
    /// Points the layers of `spec` to the pack's files, and adds the tiles to `cuts`.
    pub fn new(spec: &mut SceneSpec, assets: &'a Assets, cuts: &mut Cuts) -> Result<Self, Error> {
        let mut all = Self { maps: Vec::new(), cuts: HashMap::new() };
        for (layer, map) in &assets.maps {
            let Some(written) = spec.layers.get_mut(*layer).and_then(|it| it.map.as_mut()) else {
                continue;
            };
            let known = all.maps.iter().position(|&known| std::ptr::eq(known, &**map));
            (written.file, written.level) = (MAP.name(known.unwrap_or(all.maps.len())), None);
            if known.is_some() {
                continue;
            }
            all.maps.push(map);
            let tiles = map.tiles().iter().map(|tile| &tile.sprite);
            let sprites = tiles.chain(map.objects().iter().map(|object| &object.sprite));
            for frame in sprites.flat_map(|sprite| sprite.frames()) {
                all.cuts.insert(Arc::as_ptr(frame).addr(), cuts.whole(frame)?);
            }
        }
        Ok(all)
    }

    /// The files, for pages with these `names`.
    pub fn files(&self, pages: &Pages, names: &[String]) -> impl Iterator<Item = File> {
        self.maps.iter().enumerate().map(move |(number, map)| {
            let text = write_map(map, |frame| {
                let slot = pages.slots[self.cuts[&Arc::as_ptr(frame).addr()]];
                (names[slot.page].clone(), slot.at)
            });
            File { name: MAP.name(number), bytes: (text + "\n").into_bytes() }
        })
    }
}
