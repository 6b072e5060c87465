//! A checked scene: every name and default is settled, so drawing it cannot fail.

mod blurring;
mod budget;
mod content;
mod counts;
mod layer;
mod params;
mod property;
mod scatter;
mod sequence;
mod sprites;
mod tracks;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::checker::Checker;
use crate::number::Bounds;
use crate::spec::{Anchor, Fit, SceneSpec};
pub use crate::track::Track;
use crate::track::Value;
use crate::{Color, Error, Filter, Sprite, TileMap, limits};
use blurring::{Blurrer, Blurs};
pub use content::Content;
pub(crate) use layer::main_axis;
pub use layer::{Bands, Layer, Perspective, Sway};
pub use params::Parameter;
pub use property::{Property, Tracks};
pub use scatter::{Flutter, Scatter, Twinkle};
pub use sequence::Sequence;
use sprites::Library;
use tracks::TrackReader;
pub(crate) use tracks::stops;

/// The art that a scene names, decoded.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    /// Image files, under the names that the scene writes, and the frames and animations of atlases.
    pub sprites: BTreeMap<String, Sprite>,
    /// The drawn text of each text layer, by the layer's index.
    pub texts: BTreeMap<usize, Sprite>,
    /// The tile map of each layer that shows one, by the layer's index.
    pub maps: BTreeMap<usize, Arc<TileMap>>,
}

/// A scrolling background with all of its art, ready to draw.
#[derive(Clone, Debug)]
pub struct Scene {
    size: Option<[f64; 2]>,
    fit: Fit,
    align: Anchor,
    background: Color,
    filter: Filter,
    sprites: BTreeMap<String, Sprite>,
    blurs: Arc<Blurs>,
    /// The camera at time 0: its position, zoom and angle.
    camera: [Value; 3],
    pub(crate) params: Vec<Parameter>,
    pub(crate) tracks: Tracks,
    pub(crate) layers: Vec<Layer>,
}

impl Scene {
    /// Checks a scene as written, and joins it with its art.
    pub fn new(spec: &SceneSpec, assets: Assets) -> Result<Self, Error> {
        Self::build(spec, assets, None)
    }

    /// Like [`Scene::new`], for an edit of this scene. A picture of the same `assets` that is
    /// blurred as before is not blurred again.
    pub fn revised(&self, spec: &SceneSpec, assets: Assets) -> Result<Self, Error> {
        Self::build(spec, assets, Some(&self.blurs))
    }

    fn build(spec: &SceneSpec, assets: Assets, earlier: Option<&Blurs>) -> Result<Self, Error> {
        Self::check_limits(spec)?;
        let Assets { sprites, texts, maps } = assets;
        Checker::run(|check| {
            let mut scene = Self::without_layers(spec, check)?;
            let mut library = Library::new(&spec.sprites, sprites, check)?;
            let mut blurrer = Blurrer::new(earlier);
            for (index, layer) in spec.layers.iter().enumerate() {
                let text = texts.get(&index).cloned().map(Content::Image);
                let drawn = text.or_else(|| maps.get(&index).cloned().map(Content::Map));
                let read = |check: &mut Checker| {
                    let mut built = Layer::new(layer, &scene, &mut library, drawn, check)?;
                    if built.blur > 0.0 {
                        let extent = scene.size.unwrap_or(scene.default_output().map(f64::from));
                        let blurred = blurrer.layer(&mut built, layer.text.is_some(), extent);
                        check.take_at("blur", blurred)?;
                    }
                    Some(built)
                };
                let layer = check.key("layer", |check| check.item(index, read))?;
                scene.layers.push(layer);
            }
            budget::share_out(&mut scene.layers);
            scene.sprites = blurring::without_blurred_files(library.into_sprites(), spec);
            scene.blurs = Arc::new(blurrer.finish());
            Some(scene)
        })
    }

    fn without_layers(spec: &SceneSpec, check: &mut Checker) -> Option<Self> {
        let params = params::resolve(&spec.params, check)?;
        let mut tracks = TrackReader::new(&params);
        tracks.read(Property::Speed, &spec.speed, check);
        let scene = Self {
            size: spec.size.map(|size| check.pair("size", size, Bounds(1e-3, limits::DISTANCE))),
            fit: spec.fit.unwrap_or_default(),
            align: spec.align.unwrap_or_default(),
            background: tracks
                .color(Property::Background, &spec.background, check)
                .unwrap_or(Color::TRANSPARENT),
            filter: spec.filter.unwrap_or_default(),
            sprites: BTreeMap::new(),
            blurs: Arc::default(),
            camera: [
                tracks.read(Property::Camera, &spec.camera, check).unwrap_or([0.0; 4]),
                tracks.read(Property::Zoom, &spec.zoom, check).unwrap_or([1.0; 4]),
                tracks.read(Property::CameraAngle, &spec.camera_angle, check).unwrap_or([0.0; 4]),
            ],
            tracks: tracks.finish(),
            params,
            layers: Vec::new(),
        };
        check.passed().map(|()| scene)
    }

    /// The design rectangle, in scene units, if the scene has one.
    pub fn size(&self) -> Option<[f64; 2]> {
        self.size
    }

    /// The output size to use when nothing else gives one: the design size, or 1280×720.
    pub fn default_output(&self) -> [u32; 2] {
        self.size.map_or([1280, 720], |size| size.map(|side| (side.round() as u32).max(1)))
    }

    /// How the design rectangle is scaled to the output.
    pub fn fit(&self) -> Fit {
        self.fit
    }

    /// Which point of the design rectangle lies on that point of the output.
    pub fn align(&self) -> Anchor {
        self.align
    }

    /// The colour behind all layers, at time 0.
    pub fn background(&self) -> &Color {
        &self.background
    }

    /// The filter of single sprites, and of layers that name none.
    pub fn filter(&self) -> Filter {
        self.filter
    }

    /// The layers, back to front.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The tracks of its own keys.
    pub fn tracks(&self) -> &Tracks {
        &self.tracks
    }

    /// Its parameters, in the order of their names.
    pub fn params(&self) -> &[Parameter] {
        &self.params
    }

    /// The position of the parameter called `name`.
    pub fn param_index(&self, name: &str) -> Result<usize, Error> {
        params::find(&self.params, name)
    }

    /// The value of one of its own keys at time 0.
    pub(crate) fn written(&self, property: Property) -> Value {
        match property {
            Property::Camera => self.camera[0],
            Property::Zoom => self.camera[1],
            Property::CameraAngle => self.camera[2],
            _ => self.background.premultiplied(1.0),
        }
    }

    /// The track that a layer's clock runs at: its own `speed`, or else the scene's.
    pub fn speed_of(&self, layer: usize) -> Option<&Track> {
        self.layers[layer].tracks.get(Property::Speed).or(self.tracks.get(Property::Speed))
    }

    /// The position of the layer called `name`.
    pub fn layer_index(&self, name: &str) -> Result<usize, Error> {
        let names = || self.layers.iter().map(|layer| layer.name.as_deref());
        names()
            .position(|known| known == Some(name))
            .ok_or_else(|| Error::unknown("layer", name, names().flatten()))
    }

    /// Everything that can be drawn by name: the scene's sprites, atlas frames and image files.
    pub fn sprites(&self) -> &BTreeMap<String, Sprite> {
        &self.sprites
    }

    /// The sprite called `name`.
    pub fn sprite(&self, name: &str) -> Result<&Sprite, Error> {
        sprites::find(&self.sprites, name)
    }
}
