//! A scene's maps: following each to its tilesets and their images, and building it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crankie_core::limits::{MAP_CELLS, MAP_FILES, PIXEL_BYTES};
use crankie_core::spec::{MapSpec, SceneSpec};
use crankie_core::{Color, Error, Image, KeyPath, Picture, TileMap};

use super::files::{Files, Role, State};
use super::report::{Report, complaint};
use crate::map::{Blueprint, BlueprintError};
use crate::paths;

/// One layer of a map, which several of the scene's may show.
struct Entry {
    wanted: MapSpec,
    path: String,
    layers: Vec<usize>,
    state: MapState,
}

enum MapState {
    /// It waits for these files. If one turns out unusable, it stays here.
    Reading(&'static str, Vec<String>),
    Planned(Blueprint),
    Refused(String),
}

#[derive(Default)]
pub(super) struct Maps {
    entries: Vec<Entry>,
    cells: usize,
    files: BTreeSet<String>,
}

/// The images that have had a colour cleared, and the memory that the scene has taken with them.
struct ColorKeyed {
    pictures: BTreeMap<(String, [u8; 4]), Arc<Picture>>,
    pixel_bytes: u64,
}

impl Maps {
    pub fn list(&mut self, spec: &SceneSpec, base: &str, files: &mut Files) {
        for (layer, wanted) in spec.maps() {
            if let Some(entry) = self.entries.iter_mut().find(|entry| entry.wanted == *wanted) {
                entry.layers.push(layer);
                continue;
            }
            let path = paths::resolve(base, &wanted.file);
            let state = self.read("map", vec![path.clone()], files);
            self.entries.push(Entry { wanted: wanted.clone(), path, layers: vec![layer], state });
        }
    }

    /// Asks for what the files that have arrived refer to, and tells whether all have arrived.
    pub fn follow(&mut self, files: &mut Files) -> bool {
        let mut all_arrived = true;
        for index in 0..self.entries.len() {
            while let MapState::Reading(_, paths) = &self.entries[index].state {
                if !paths.iter().all(|path| files.map(path).is_some()) {
                    let is_awaited = |path: &String| matches!(files.get(path).1, State::Waiting);
                    all_arrived &= !paths.iter().any(is_awaited);
                    break;
                }
                self.entries[index].state = self.advance(index, files);
            }
        }
        all_arrived
    }

    fn advance(&mut self, index: usize, files: &mut Files) -> MapState {
        let Entry { wanted, path, .. } = &self.entries[index];
        let lookup = |path: &str| files.map(path);
        let too_many = || {
            MapState::Refused(format!(
                "takes the scene's maps past {MAP_CELLS} cells; use fewer layers"
            ))
        };
        // A few bytes can stand for millions of cells, so past the limit no more are unpacked.
        if self.cells > MAP_CELLS {
            return too_many();
        }
        match files.map(path).map(|map| map.blueprint(path, wanted, &lookup)) {
            Some(Ok(blueprint)) => {
                self.cells += blueprint.cells.len();
                if self.cells > MAP_CELLS {
                    return too_many();
                }
                blueprint.images.iter().for_each(|(path, _)| files.want_picture(path, None));
                MapState::Planned(blueprint)
            }
            Some(Err(BlueprintError::Needs(what, paths))) => {
                match paths.iter().find(|path| files.map(path).is_some()) {
                    Some(path) => MapState::Refused(format!("uses `{path}`, which is no {what}")),
                    None => self.read(what, paths, files),
                }
            }
            Some(Err(BlueprintError::Invalid(why))) => MapState::Refused(why),
            None => MapState::Reading("map", vec![path.clone()]),
        }
    }

    fn read(&mut self, what: &'static str, paths: Vec<String>, files: &mut Files) -> MapState {
        self.files.extend(paths.iter().cloned());
        if self.files.len() > MAP_FILES {
            return MapState::Refused(format!(
                "takes the scene past {MAP_FILES} maps, tilesets and templates"
            ));
        }
        paths.iter().for_each(|path| files.want(path, Role::Map));
        MapState::Reading(what, paths)
    }

    /// The map of each layer that has one, by the layer's index.
    pub fn build(&self, files: &Files, report: &mut Report) -> BTreeMap<usize, Arc<TileMap>> {
        let mut keyed = ColorKeyed { pictures: BTreeMap::new(), pixel_bytes: files.pixel_bytes };
        let mut maps = BTreeMap::new();
        for entry in &self.entries {
            let map = entry.build(files, &mut keyed, report).map(Arc::new);
            maps.extend(entry.layers.iter().filter_map(|&layer| Some((layer, map.clone()?))));
        }
        maps
    }
}

impl Entry {
    fn build(&self, files: &Files, keyed: &mut ColorKeyed, report: &mut Report) -> Option<TileMap> {
        let (key, file) =
            (KeyPath::of("layer").index(self.layers[0]).key("map"), &self.wanted.file);
        let in_map = |what: &str| key.error(format!("`{file}`: {what}"));
        let blueprint = match &self.state {
            MapState::Planned(blueprint) => blueprint,
            MapState::Refused(why) => {
                report.add(key.error(format!("`{file}` {why}")));
                return None;
            }
            MapState::Reading(what, paths) => {
                for path in paths {
                    match files.get(path).1 {
                        State::Map(Ok(_)) => {}
                        State::Map(Err(problem)) => report.add_located(problem.clone()),
                        state if *what == "map" => {
                            report.add(key.key("file").error(complaint(what, file, state)))
                        }
                        state => report.add(in_map(&complaint(what, path, state))),
                    }
                }
                return None;
            }
        };
        blueprint.differences.iter().for_each(|what| report.warn(in_map(what)));
        let mut pictures = Vec::new();
        for (path, clear) in &blueprint.images {
            let (found, state) = files.get(path);
            let absent = || (Err(Error::new(complaint("image", path, state))), Vec::new());
            let (sprite, warnings) = files.picture(found, None).unwrap_or_else(absent);
            warnings.iter().for_each(|what| report.warn(in_map(what)));
            let first =
                sprite.transpose().map(|sprite| match (sprite?.frames()[0].clone(), clear) {
                    (picture, Some(color)) => keyed.without(*color, path, &picture),
                    (picture, None) => Ok(picture),
                });
            pictures.extend(
                first.and_then(|first| {
                    first.map_err(|error| report.add(in_map(&error.message))).ok()
                }),
            );
        }
        let built =
            (pictures.len() == blueprint.images.len()).then(|| blueprint.build(&pictures))?;
        built.map_err(|error| report.add(in_map(&error.message))).ok()
    }
}

impl ColorKeyed {
    /// The picture with one colour made clear.
    fn without(
        &mut self,
        color: Color,
        path: &str,
        picture: &Picture,
    ) -> Result<Arc<Picture>, Error> {
        if let Some(known) = self.pictures.get(&(path.to_owned(), color.0)) {
            return Ok(known.clone());
        }
        let ([width, height], name) = (picture.size(), paths::shown_path(path));
        if picture.pieces().iter().any(|piece| piece.image.host_id().is_some()) {
            return Err(Error::new(format!(
                "this host cannot clear the transparent colour of `{name}`; run `crankie pack` on the scene"
            )));
        }
        self.pixel_bytes += 4 * u64::from(width) * u64::from(height);
        if self.pixel_bytes > PIXEL_BYTES {
            return Err(Error::new(format!("`{name}` {}", crate::error::TOO_MANY_PIXELS)));
        }
        let mut texels = vec![[0; 4]; width as usize * height as usize];
        (0..).zip(texels.chunks_mut(width as usize)).for_each(|(y, row)| picture.read_row(y, row));
        texels.iter_mut().filter(|texel| **texel == color.0).for_each(|texel| *texel = [0; 4]);
        let image = Image::from_premultiplied(width, height, texels.into_flattened())?;
        let cleared = Arc::new(Picture::whole(Arc::new(image)));
        self.pictures.insert((path.to_owned(), color.0), cleared.clone());
        Ok(cleared)
    }
}
