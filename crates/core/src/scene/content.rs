//! What a layer shows.

use super::{Keys, Library, Scatter, Scene, Sequence};
use crate::backend::Stop;
use crate::spec::LayerSpec;
use crate::{Error, KeyPath, Sprite, limits};

/// What a layer shows.
#[derive(Clone, Debug)]
pub enum Content {
    /// Colours from the top of the view to its bottom. A plain colour is one.
    Fill(Vec<Stop>),
    /// One picture or animation. Text is one too.
    Image(Sprite),
    /// Pictures end to end.
    Sequence(Sequence),
    /// Pictures strewn over an area.
    Scatter(Scatter),
}

impl Content {
    pub(super) fn new(
        spec: &LayerSpec,
        key: &KeyPath,
        repeat: [bool; 2],
        scene: &Scene,
        library: &mut Library<'_>,
        text: Option<&Sprite>,
    ) -> Result<Self, Error> {
        check_one_kind(spec, key)?;
        Ok(if let Some(image) = &spec.image {
            Self::Image(library.get(image, &key.key("image"))?)
        } else if let Some(images) = &spec.images {
            Self::Sequence(Sequence::new(images, spec, key, repeat, library)?)
        } else if let Some(scatter) = &spec.scatter {
            Self::Scatter(Scatter::new(scatter, &key.key("scatter"), repeat, scene.size, library)?)
        } else if spec.text.is_some() {
            let undrawn = || key.key("text").error("the text has not been drawn into a picture");
            Self::Image(text.ok_or_else(undrawn)?.clone())
        } else if let Some(stops) = &spec.gradient {
            if !(1..=limits::FRAMES).contains(&stops.value().unwrap().len()) {
                let message = format!("a gradient takes 1 to {} colours", limits::FRAMES);
                return Err(key.key("gradient").error(message));
            }
            let stops = stops.value().unwrap();
            Self::Fill(
                (0..)
                    .zip(stops)
                    .map(|(i, s)| Stop {
                        color: s.color.premultiplied(1.0),
                        position: f64::from(i) / (stops.len().max(2) - 1) as f64,
                    })
                    .collect(),
            )
        } else {
            let kinds = "`image`, `images`, `scatter`, `color`, `gradient` or `text`";
            let empty = || key.error(format!("the layer shows nothing; give it {kinds}"));
            Self::Fill(vec![Stop {
                color: spec
                    .color
                    .as_ref()
                    .and_then(|c| c.value())
                    .ok_or_else(empty)?
                    .premultiplied(1.0),
                position: 0.0,
            }])
        })
    }

    /// The size that `anchor` and the named scales work on, in units before `scale`.
    pub fn tile(&self) -> [f64; 2] {
        match self {
            Self::Fill(_) => [1.0; 2],
            Self::Image(sprite) => sprite.size(),
            Self::Sequence(sequence) => sequence.tile(),
            Self::Scatter(scatter) => scatter.size,
        }
    }

    /// Every sprite that it can show.
    pub fn sprites(&self) -> &[Sprite] {
        match self {
            Self::Fill(_) => &[],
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
            Self::Fill(_) | Self::Image(_) => None,
        }
    }
}

fn check_one_kind(spec: &LayerSpec, key: &KeyPath) -> Result<(), Error> {
    let kinds = [
        ("image", spec.image.is_some()),
        ("images", spec.images.is_some()),
        ("scatter", spec.scatter.is_some()),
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
            ("line_height", spec.line_height.is_some()),
            ("text_align", spec.text_align.is_some()),
        ];
        Keys(key).only_with("`text`", &keys)?;
    }
    Ok(())
}
