//! A checked scene: every name and default is settled, so drawing it cannot fail.

mod budget;
mod content;
mod layer;
mod scatter;
mod sequence;
mod sprites;

use std::collections::BTreeMap;

use crate::number::Bounds;
use crate::spec::{Anchor, Fit, SceneSpec, too_many_layers};
use crate::{Color, Error, Filter, KeyPath, Sprite, limits};
pub use content::Content;
pub(crate) use layer::main_axis;
pub use layer::{Bands, Layer, Sway};
pub use scatter::Scatter;
pub use sequence::Sequence;
use sprites::Library;

/// The art that a scene names, decoded.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    /// Image files, under the names that the scene writes, and the frames and animations of atlases.
    pub sprites: BTreeMap<String, Sprite>,
    /// The drawn text of each text layer, by the layer's index.
    pub texts: BTreeMap<usize, Sprite>,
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
    pub(crate) layers: Vec<Layer>,
}

impl Scene {
    /// Checks a scene as written, and joins it with its art.
    pub fn new(spec: &SceneSpec, assets: Assets) -> Result<Self, Error> {
        Self::check_limits(spec)?;
        let size = spec.size.map(|size| {
            Keys(&KeyPath::default()).pair("size", size, Bounds(1e-3, limits::DISTANCE))
        });
        let mut scene = Self {
            size: size.transpose()?,
            fit: spec.fit.unwrap_or_default(),
            align: spec.align.unwrap_or_default(),
            background: spec
                .background
                .as_ref()
                .and_then(|v| v.value().copied())
                .unwrap_or(Color::TRANSPARENT),
            filter: spec.filter.unwrap_or_default(),
            sprites: BTreeMap::new(),
            layers: Vec::new(),
        };
        let mut library = Library::new(&spec.sprites, assets.sprites)?;
        for (index, layer) in spec.layers.iter().enumerate() {
            let key = KeyPath::of("layer").index(index);
            if let Some(name) = layer.name.as_deref().filter(|name| scene.layer_index(name).is_ok())
            {
                let message = format!("an earlier layer is called `{name}` too; rename one");
                return Err(key.key("name").error(message));
            }
            let text = assets.texts.get(&index);
            scene.layers.push(Layer::new(layer, &key, &scene, &mut library, text)?);
        }
        budget::share_out(&mut scene.layers);
        scene.sprites = library.into_sprites();
        Ok(scene)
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

    /// The colour behind all layers.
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

    /// Refuses the first key that is present, as it means nothing without `needed`.
    fn only_with(self, needed: &str, keys: &[(&str, bool)]) -> Result<(), Error> {
        let Some((key, _)) = keys.iter().find(|(_, present)| *present) else { return Ok(()) };
        Err(self.0.key(key).error(format!("`{key}` works only with {needed}")))
    }
}
