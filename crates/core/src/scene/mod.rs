//! A checked scene: every name and default is settled, so drawing it cannot fail.

mod blurring;
mod budget;
mod content;
mod layer;
mod params;
mod property;
mod scatter;
mod sequence;
mod sprites;
mod tracks;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::number::Bounds;
use crate::spec::{Anchor, Animated, Fit, Pair, SceneSpec, too_many_layers};
pub use crate::track::Track;
use crate::track::Value;
use crate::{Color, Error, Filter, KeyPath, Sprite, TileMap, limits};
use blurring::Blurrer;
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
    /// The camera at time 0: its position, zoom and angle.
    camera: [Value; 3],
    pub(crate) params: Vec<Parameter>,
    pub(crate) tracks: Tracks,
    pub(crate) layers: Vec<Layer>,
}

impl Scene {
    /// Checks a scene as written, and joins it with its art.
    pub fn new(spec: &SceneSpec, assets: Assets) -> Result<Self, Error> {
        Self::check_limits(spec)?;
        let size = spec.size.map(|size| {
            Keys(&KeyPath::default()).pair("size", size, Bounds(1e-3, limits::DISTANCE))
        });
        let (params, top) = (params::resolve(&spec.params)?, KeyPath::default());
        let mut reader = TrackReader { params: &params, tracks: Tracks::default() };
        reader.read(&top, Property::Speed, &spec.speed)?;
        let background = reader.read(&top, Property::Background, &spec.background)?;
        let mut scene = Self {
            size: size.transpose()?,
            fit: spec.fit.unwrap_or_default(),
            align: spec.align.unwrap_or_default(),
            background: color_of(&spec.background, background).unwrap_or(Color::TRANSPARENT),
            filter: spec.filter.unwrap_or_default(),
            sprites: BTreeMap::new(),
            camera: [
                reader.read(&top, Property::Camera, &spec.camera)?.unwrap_or([0.0; 4]),
                reader.read(&top, Property::Zoom, &spec.zoom)?.unwrap_or([1.0; 4]),
                reader.read(&top, Property::CameraAngle, &spec.camera_angle)?.unwrap_or([0.0; 4]),
            ],
            tracks: reader.tracks,
            params,
            layers: Vec::new(),
        };
        let mut library = Library::new(&spec.sprites, assets.sprites)?;
        let mut blurrer = Blurrer::default();
        for (index, layer) in spec.layers.iter().enumerate() {
            let key = KeyPath::of("layer").index(index);
            if let Some(name) = layer.name.as_deref().filter(|name| scene.layer_index(name).is_ok())
            {
                let message = format!("an earlier layer is called `{name}` too; rename one");
                return Err(key.key("name").error(message));
            }
            let drawn = assets.texts.get(&index).cloned().map(Content::Image);
            let drawn = drawn.or_else(|| assets.maps.get(&index).cloned().map(Content::Map));
            let mut built = Layer::new(layer, &key, &scene, &mut library, drawn)?;
            if built.blur > 0.0 {
                let extent = scene.size.unwrap_or(scene.default_output().map(f64::from));
                let blurred = blurrer.layer(&mut built, layer.text.is_some(), extent);
                blurred.map_err(|error| error.at(&key.key("blur")))?;
            }
            scene.layers.push(built);
        }
        budget::share_out(&mut scene.layers);
        scene.sprites = library.into_sprites();
        scene.drop_blurred_files(spec);
        Ok(scene)
    }

    /// Lets go of the image files that only show blurred, so that a blur takes no memory twice.
    fn drop_blurred_files(&mut self, spec: &SceneSpec) {
        let sharp = spec.pictures_of(|layer| layer.blur.is_none_or(|blur| blur == 0.0));
        let is_file = |sprite: &Sprite| matches!(sprite.frames()[0].pieces(), [piece] if piece.place.size == piece.image.size());
        for name in spec.blurred_pictures().difference(&sharp) {
            if !spec.sprites.contains_key(*name) && self.sprites.get(*name).is_some_and(is_file) {
                self.sprites.remove(*name);
            }
        }
    }

    /// Refuses a scene with too many layers, scattered pictures or pictures in a list. It needs no art, so a loader
    /// can call it before reading any.
    pub fn check_limits(spec: &SceneSpec) -> Result<(), Error> {
        if spec.layers.len() > limits::LAYERS {
            return Err(KeyPath::of("layer").index(limits::LAYERS).error(too_many_layers()));
        }
        if let Some((key, names)) =
            spec.lists().into_iter().find(|(_, names)| names.len() > limits::FRAMES)
        {
            return Err(sprites::wrong_length(&key, names.len()));
        }
        let mut scattered = 0;
        for (index, layer) in spec.layers.iter().enumerate() {
            scattered += layer.scatter.as_ref().map_or(0, |scatter| u64::from(scatter.count.0));
            if scattered > limits::SCATTERED.into() {
                let most = limits::SCATTERED;
                let key = KeyPath::of("layer").index(index).key("scatter").key("count");
                return Err(
                    key.error(format!("a scene may scatter {most} pictures, not {scattered}"))
                );
            }
        }
        Ok(())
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

/// A colour as it is written or, for a track, as its value at the `start`.
fn color_of(spec: &Option<Animated<Color>>, start: Option<Value>) -> Option<Color> {
    spec.as_ref()?.value().copied().or(start.map(Color::from_levels))
}

/// Checks the numbers of one table, and blames its keys.
#[derive(Clone, Copy)]
struct Keys<'a>(&'a KeyPath);

impl Keys<'_> {
    fn number(self, key: &str, value: f64, bounds: Bounds) -> Result<f64, Error> {
        bounds.check(key, value).map_err(|error| error.at(&self.0.key(key)))
    }

    fn pair(self, key: &str, [x, y]: [f64; 2], bounds: Bounds) -> Result<[f64; 2], Error> {
        Ok([self.number(key, x, bounds)?, self.number(key, y, bounds)?])
    }

    /// A range written as `[least, most]`, or `usual` for both.
    fn range(
        self,
        key: &str,
        range: Option<Pair>,
        usual: f64,
        bounds: Bounds,
    ) -> Result<[f64; 2], Error> {
        let range = self.pair(key, range.map_or([usual; 2], |pair| pair.0), bounds)?;
        if range[0] > range[1] {
            return Err(self.0.key(key).error(format!("write `{key}` as [least, most]")));
        }
        Ok(range)
    }

    /// Refuses the first key that is present, as it means nothing without `needed`.
    fn only_with(self, needed: &str, keys: &[(&str, bool)]) -> Result<(), Error> {
        let Some((key, _)) = keys.iter().find(|(_, present)| *present) else { return Ok(()) };
        Err(self.0.key(key).error(format!("`{key}` works only with {needed}")))
    }
}
