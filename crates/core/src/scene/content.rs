//! What a layer shows.

use std::sync::Arc;

use super::{Keys, Library, Property, Scatter, Scene, Sequence, TrackReader, stops};
use crate::backend::Stop;
use crate::spec::LayerSpec;
use crate::{Error, KeyPath, Sprite, TileMap};

/// What a layer shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Content {
    /// Colours from the top of the view to its bottom, at time 0. A plain colour is one.
    Fill(Vec<Stop>),
    /// One picture or animation. Text is one too.
    Image(Sprite),
    /// Pictures end to end.
    Sequence(Sequence),
    /// Pictures strewn over an area.
    Scatter(Box<Scatter>),
    /// A layer of a tile map.
    Map(Arc<TileMap>),
}

impl Content {
    /// Text and maps come `drawn` from the loader.
    pub(super) fn new(
        spec: &LayerSpec,
        key: &KeyPath,
        repeat: [bool; 2],
        scene: &Scene,
        library: &mut Library<'_>,
        drawn: Option<Self>,
        reader: &mut TrackReader<'_>,
    ) -> Result<Self, Error> {
        check_one_kind(spec, key)?;
        Ok(if let Some(image) = &spec.image {
            Self::Image(library.get(image, &key.key("image"))?)
        } else if let Some(images) = &spec.images {
            let sequence = Sequence::new(images, spec, key, repeat, library)?;
            // As one picture, a floor's far rows can be averaged across all of them.
            let joined = spec.perspective.as_ref().and_then(|_| sequence.joined(spec));
            joined.map_or(Self::Sequence(sequence), Self::Image)
        } else if let Some(scatter) = &spec.scatter {
            let key = key.key("scatter");
            Self::Scatter(Box::new(Scatter::new(
                scatter, &key, repeat, scene.size, library, reader,
            )?))
        } else if spec.text.is_some() {
            drawn.ok_or_else(|| {
                key.key("text").error("the text has not been drawn into a picture")
            })?
        } else if spec.map.is_some() {
            drawn.ok_or_else(|| key.key("map").error("the map has not been read"))?
        } else if let Some(values) = reader.read_all(key, Property::Gradient, &spec.gradient)? {
            Self::Fill(stops(values.len() / 2, |slot| values[slot]).collect())
        } else {
            let kinds = "`image`, `images`, `scatter`, `map`, `color`, `gradient` or `text`";
            let empty = || key.error(format!("the layer shows nothing; give it {kinds}"));
            let color = reader.read(key, Property::Color, &spec.color)?.ok_or_else(empty)?;
            Self::Fill(vec![Stop { color, position: 0.0 }])
        })
    }

    /// The size that `anchor` and the named scales work on, in units before `scale`.
    pub fn tile(&self) -> [f64; 2] {
        match self {
            Self::Fill(_) => [1.0; 2],
            Self::Image(sprite) => sprite.size(),
            Self::Sequence(sequence) => sequence.tile(),
            Self::Scatter(scatter) => scatter.size,
            Self::Map(map) => map.size().map(f64::from),
        }
    }

    /// Every sprite that it can show, but for those of a map.
    pub fn sprites(&self) -> &[Sprite] {
        match self {
            Self::Fill(_) | Self::Map(_) => &[],
            Self::Image(sprite) => std::slice::from_ref(sprite),
            Self::Sequence(sequence) => &sequence.sprites,
            Self::Scatter(scatter) => &scatter.sprites,
        }
    }

    /// The seed of its arrangement, if it has one.
    pub fn seed(&self) -> Option<i64> {
        match self {
            Self::Sequence(sequence) => sequence.shuffle,
            Self::Scatter(scatter) => Some(scatter.seed),
            Self::Fill(_) | Self::Image(_) | Self::Map(_) => None,
        }
    }

    /// Calls `change` with every animation that it can show.
    pub(crate) fn retime(&mut self, mut change: impl FnMut(&mut Sprite)) {
        let mut animated = |sprite: &mut Sprite| {
            if sprite.frames().len() > 1 {
                change(sprite)
            }
        };
        match self {
            Self::Fill(_) => {}
            Self::Image(sprite) => animated(sprite),
            Self::Sequence(sequence) => sequence.sprites.iter_mut().for_each(animated),
            Self::Scatter(scatter) => scatter.sprites.iter_mut().for_each(animated),
            Self::Map(map) => {
                let map = Arc::make_mut(map);
                map.tiles.iter_mut().for_each(|tile| animated(&mut tile.sprite));
                map.objects.iter_mut().for_each(|object| animated(&mut object.sprite));
            }
        }
    }
}

fn check_one_kind(spec: &LayerSpec, key: &KeyPath) -> Result<(), Error> {
    let kinds = [
        ("image", spec.image.is_some()),
        ("images", spec.images.is_some()),
        ("scatter", spec.scatter.is_some()),
        ("map", spec.map.is_some()),
        ("text", spec.text.is_some()),
        ("gradient", spec.gradient.is_some()),
        ("color", spec.color.is_some() && spec.text.is_none()),
    ];
    let mut given = kinds.iter().filter(|(_, present)| *present).map(|&(kind, _)| kind);
    if let (Some(first), Some(second)) = (given.next(), given.next()) {
        let remedy = if second == "color" { "`tint` colours a picture" } else { "make two layers" };
        let message = format!("a layer shows `{first}` or `{second}`, not both; {remedy}");
        return Err(key.key(second).error(message));
    }
    if spec.images.is_none() {
        let keys = [("shuffle", spec.shuffle.is_some()), ("lead_in", spec.lead_in.is_some())];
        Keys(key).only_with("`images`", &keys)?;
    }
    if spec.text.is_none() {
        let keys = [
            ("font", spec.font.is_some()),
            ("font_size", spec.font_size.is_some()),
            ("font_weight", spec.font_weight.is_some()),
            ("outline", spec.outline.is_some()),
            ("max_width", spec.max_width.is_some()),
            ("line_height", spec.line_height.is_some()),
            ("text_align", spec.text_align.is_some()),
        ];
        Keys(key).only_with("`text`", &keys)?;
    }
    Ok(())
}
