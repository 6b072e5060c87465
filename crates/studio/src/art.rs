//! A scene's art: loaded whole as the command does, or kept from one edit to the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use crankie::spec::{LayerSpec, MapSpec, SceneSpec, SpriteSpec, TextSpec};
use crankie::{Assets, LoadError, Loader, Scene, Sprite, TileMap};

use crate::fonts;
use crate::project::Project;

/// A scene's text with the answers to all its requests.
pub struct Loading {
    pub loader: Loader,
    /// The paths at which no file was found.
    pub missing: Vec<String>,
}

impl Loading {
    pub fn new(project: &Project, text: &str) -> Result<Self, LoadError> {
        let mut loader = Loader::new(project.scene_name(), text.as_bytes())?;
        let missing = project.feed(&mut loader);
        for layer in Vec::from_iter(loader.texts().iter().map(|text| text.layer)) {
            let written = &loader.spec().layers[layer];
            if let Some(drawn) = fonts::draw(project, written).filter(|it| it.uses_stock) {
                loader.provide_text(layer, drawn.sprite);
            }
        }
        Ok(Self { loader, missing })
    }

    pub fn build(&mut self) -> Result<(Assets, Scene), LoadError> {
        let assets = self.loader.assets()?;
        let scene = Scene::new(self.loader.spec(), assets.clone());
        Ok((assets, scene.map_err(|error| self.loader.explain(&error))?))
    }
}

/// What has been decoded or drawn, so that an edit pays only for what it adds.
#[derive(Default)]
pub struct Cache {
    /// A name means another picture once these change.
    atlases: Vec<String>,
    sprites: BTreeMap<String, Sprite>,
    /// Each as it is for layer 0.
    texts: Vec<(TextSpec, Sprite)>,
    maps: Vec<(MapSpec, Arc<TileMap>)>,
}

impl Cache {
    /// The art of `spec`. If there is none, [`Loading`] can say why.
    pub fn assets(&mut self, project: &Project, spec: &SceneSpec) -> Option<Assets> {
        Scene::check_limits(spec).ok()?;
        self.load_new(project, spec)?;
        let mut assets = Assets { sprites: self.sprites.clone(), ..Assets::default() };
        for (index, layer) in spec.layers.iter().enumerate() {
            assets.maps.extend(layer.map.as_ref().and_then(|map| Some((index, self.map(map)?))));
        }
        let mut texts = Vec::new();
        for mut text in spec.texts().ok()? {
            let layer = std::mem::take(&mut text.layer);
            let sprite = match self.texts.iter().find(|(known, _)| *known == text) {
                Some((_, sprite)) => sprite.clone(),
                None => fonts::draw(project, &spec.layers[layer])?.sprite,
            };
            assets.texts.insert(layer, sprite.clone());
            texts.push((text, sprite));
        }
        self.texts = texts;
        Some(assets)
    }

    pub fn sprite(&self, name: &str) -> Option<&Sprite> {
        self.sprites.get(name)
    }

    fn map(&self, wanted: &MapSpec) -> Option<Arc<TileMap>> {
        self.maps.iter().find(|(known, _)| known == wanted).map(|(_, map)| map.clone())
    }

    /// Loads a scene that names only what is not here yet.
    fn load_new(&mut self, project: &Project, spec: &SceneSpec) -> Option<()> {
        let has_new_atlases = self.atlases != spec.atlases;
        if has_new_atlases {
            self.sprites.clear();
        }
        let mut wanted = SceneSpec { atlases: spec.atlases.clone(), ..SceneSpec::default() };
        for (_, name) in spec.pictures().into_iter().filter(|it| !self.sprites.contains_key(it.1)) {
            let sprite = SpriteSpec { image: Some(name.into()), ..SpriteSpec::default() };
            wanted.sprites.insert(name.into(), sprite);
        }
        let maps = spec.layers.iter().filter_map(|layer| layer.map.clone());
        let maps: Vec<MapSpec> = maps.filter(|map| self.map(map).is_none()).collect();
        if wanted.sprites.is_empty() && maps.is_empty() && !has_new_atlases {
            return Some(());
        }
        let layer = |map: &MapSpec| LayerSpec { map: Some(map.clone()), ..LayerSpec::default() };
        wanted.layers = maps.iter().map(layer).collect();

        let mut loader = Loader::from_spec(wanted);
        project.feed(&mut loader);
        let loaded = loader.assets().ok()?;
        self.atlases.clone_from(&spec.atlases);
        self.sprites.extend(loaded.sprites);
        self.maps.extend(maps.into_iter().zip(loaded.maps.into_values()));
        Some(())
    }
}
