//! What a layer shows.

use std::sync::Arc;

use super::{Library, Property, Scatter, Sequence, TrackReader, stops};
use crate::backend::Stop;
use crate::checker::Checker;
use crate::spec::LayerSpec;
use crate::{Sprite, TileMap};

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
    pub(super) fn new(
        spec: &LayerSpec,
        repeat: [bool; 2],
        design: Option<[f64; 2]>,
        library: &mut Library<'_>,
        drawn: Option<Self>,
        tracks: &mut TrackReader<'_>,
        check: &mut Checker,
    ) -> Option<Self> {
        check_one_kind(spec, check)?;
        if let Some(image) = &spec.image {
            library.image(image, check).map(Self::Image)
        } else if let Some(images) = &spec.images {
            let sequence = Sequence::new(images, spec, repeat, library, check)?;
            // As one picture, a floor's far rows can be averaged across all of them.
            let joined = spec.perspective.as_ref().and_then(|_| sequence.joined(spec));
            Some(joined.map_or(Self::Sequence(sequence), Self::Image))
        } else if let Some(scatter) = &spec.scatter {
            let read =
                |check: &mut _| Scatter::new(scatter, repeat, design, library, tracks, check);
            Some(Self::Scatter(Box::new(check.key("scatter", read)?)))
        } else if spec.text.is_some() {
            drawn.or_else(|| check.fail_at("text", "the text has not been drawn into a picture"))
        } else if spec.map.is_some() {
            drawn.or_else(|| check.fail_at("map", "the map has not been read"))
        } else if spec.gradient.is_some() {
            let values = tracks.read_all(Property::Gradient, &spec.gradient, check)?;
            Some(Self::Fill(stops(values.len() / 2, |slot| values[slot]).collect()))
        } else if spec.color.is_some() {
            let color = tracks.read(Property::Color, &spec.color, check)?;
            Some(Self::Fill(vec![Stop { color, position: 0.0 }]))
        } else {
            check.fail(
                "the layer shows nothing; give it \
                 `image`, `images`, `scatter`, `map`, `color`, `gradient` or `text`",
            )
        }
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

fn check_one_kind(spec: &LayerSpec, check: &mut Checker) -> Option<()> {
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
        let message = format_args!("a layer shows `{first}` or `{second}`, not both; {remedy}");
        return check.fail_at(second, message);
    }
    if spec.images.is_none() {
        let keys = [("shuffle", spec.shuffle.is_some()), ("lead_in", spec.lead_in.is_some())];
        check.only_with("`images`", &keys);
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
        check.only_with("`text`", &keys);
    }
    check.passed()
}
