//! What a scene needs from outside: pictures by name, and text to be drawn.

use std::collections::BTreeSet;

use super::{Animated, Frames, LayerSpec, MapSpec, SceneSpec, TextAlign};
use crate::number::Bounds;
use crate::{Color, Error, KeyPath, limits};

/// The text of one layer, with its defaults filled in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextSpec {
    /// The index of the layer.
    pub layer: usize,
    /// The lines, from the top. There is at least one.
    pub lines: Vec<String>,
    /// Font files or families, the preferred one first.
    pub fonts: Vec<String>,
    /// In scene units.
    pub font_size: f64,
    /// From one line to the next, in scene units.
    pub line_height: f64,
    /// How the lines line up.
    pub align: TextAlign,
    /// The colour of the letters.
    pub color: Color,
    /// From 1 to 1000. With none, that of the font as it is named.
    pub weight: Option<u16>,
    /// How far a line around the letters reaches out from them, in scene units, and its colour.
    pub outline: Option<(f64, Color)>,
    /// Wider lines are wrapped. In scene units.
    pub max_width: Option<f64>,
}

impl SceneSpec {
    /// Every use of a picture that is not one of the scene's own sprites, and so must be an atlas
    /// frame or an image file.
    pub fn pictures(&self) -> Vec<(KeyPath, &str)> {
        let mut uses = Vec::new();
        for (name, sprite) in &self.sprites {
            let (key, first) = (KeyPath::of("sprites").key(name), uses.len());
            uses.extend(sprite.image.as_deref().map(|image| (key.key("image"), image)));
            if let Some(Frames::List(frames)) = &sprite.frames {
                uses.extend(listed(key.key("frames"), frames));
            }
            for (index, piece) in sprite.pieces.iter().flatten().enumerate() {
                uses.push((key.key("pieces").index(index).key("image"), piece.image.as_str()));
            }
            // Within a sprite, its own name means the frame or file that it stands in for.
            let own = uses.split_off(first).into_iter();
            uses.extend(own.filter(|(_, used)| used == name || !self.sprites.contains_key(*used)));
        }
        let of_sprites = uses.len();
        for (index, layer) in self.layers.iter().enumerate() {
            let key = KeyPath::of("layer").index(index);
            uses.extend(layer.image.as_deref().map(|image| (key.key("image"), image)));
            for (key, names) in layer.lists(&key) {
                uses.extend(listed(key, names));
            }
        }
        let of_layers = uses.split_off(of_sprites).into_iter();
        uses.extend(of_layers.filter(|(_, used)| !self.sprites.contains_key(*used)));
        uses
    }

    /// Those of [`SceneSpec::pictures`] that a layer blurs. The core needs their pixels.
    pub fn blurred_pictures(&self) -> BTreeSet<&str> {
        self.pictures_of(|layer| layer.blur.is_some_and(|blur| blur > 0.0))
    }

    /// Those that some layers show, directly or through the scene's sprites.
    pub(crate) fn pictures_of(&self, chosen: impl Fn(&LayerSpec) -> bool) -> BTreeSet<&str> {
        let mut waiting = Vec::new();
        for layer in self.layers.iter().filter(|layer| chosen(layer)) {
            let lists = layer.lists(&KeyPath::default());
            waiting.extend(layer.image.iter().chain(lists.into_iter().flat_map(|list| list.1)));
        }
        // A sprite is opened once. Within it, its own name means the file that it stands in for.
        let (mut opened, mut pictures) = (BTreeSet::new(), BTreeSet::new());
        while let Some(name) = waiting.pop() {
            let Some(sprite) = self.sprites.get(name) else {
                pictures.insert(name.as_str());
                continue;
            };
            if opened.insert(name) {
                let frames =
                    if let Some(Frames::List(frames)) = &sprite.frames { &frames[..] } else { &[] };
                let pieces = sprite.pieces.iter().flatten().map(|piece| &piece.image);
                for used in sprite.image.iter().chain(frames).chain(pieces) {
                    if used == name {
                        pictures.insert(name);
                    } else {
                        waiting.push(used);
                    }
                }
            }
        }
        pictures
    }

    /// The tile map of every layer that shows one, with the layer's index.
    pub fn maps(&self) -> impl Iterator<Item = (usize, &MapSpec)> {
        self.layers
            .iter()
            .enumerate()
            .filter_map(|(index, layer)| Some((index, layer.map.as_ref()?)))
    }

    /// Every list of pictures.
    pub(crate) fn lists(&self) -> Vec<(KeyPath, &[String])> {
        let mut lists = Vec::new();
        for (name, sprite) in &self.sprites {
            if let Some(Frames::List(frames)) = &sprite.frames {
                lists.push((KeyPath::of("sprites").key(name).key("frames"), &frames[..]));
            }
        }
        for (index, layer) in self.layers.iter().enumerate() {
            lists.extend(layer.lists(&KeyPath::of("layer").index(index)));
        }
        lists
    }

    /// The text of every text layer.
    pub fn texts(&self) -> Result<Vec<TextSpec>, Error> {
        let sizes = Bounds(0.25, limits::SIDE.into());
        let mut texts = Vec::new();
        for (index, layer) in self.layers.iter().enumerate() {
            let Some(text) = &layer.text else { continue };
            let key = KeyPath::of("layer").index(index);
            let size = |name, value| sizes.check(name, value).map_err(|e| e.at(&key.key(name)));
            let outline = layer.outline.as_ref().map(|outline| {
                let width = Bounds(0.0, limits::OUTLINE).check("width", outline.width);
                let width = width.map_err(|error| error.at(&key.key("outline").key("width")))?;
                Ok((width, outline.color.unwrap_or(Color::BLACK)))
            });
            let color = layer.color.as_ref().map_or(Some(&Color::BLACK), Animated::value);
            let changing = "the colour of text cannot be a track; make it white, and change `tint`";
            let font_size = size("font_size", layer.font_size.unwrap_or(16.0))?;
            let mut lines: Vec<String> = text.lines().map(String::from).collect();
            lines.resize(lines.len().max(1), String::new());
            texts.push(TextSpec {
                layer: index,
                lines,
                fonts: layer.font.clone().map_or(Vec::new(), |fonts| fonts.0),
                font_size,
                line_height: size("line_height", layer.line_height.unwrap_or(1.25 * font_size))?,
                align: layer.text_align.unwrap_or_default(),
                color: *color.ok_or_else(|| key.key("color").error(changing))?,
                weight: layer.font_weight.map(|weight| weight.0),
                outline: outline.transpose()?.filter(|&(width, _)| width > 0.0),
                max_width: layer.max_width.map(|width| size("max_width", width)).transpose()?,
            });
        }
        Ok(texts)
    }
}

impl LayerSpec {
    /// Its lists of pictures, of which those that it lacks are empty.
    fn lists(&self, key: &KeyPath) -> [(KeyPath, &[String]); 3] {
        [
            (key.key("images"), self.images.as_deref().unwrap_or_default()),
            (key.key("lead_in"), self.lead_in.as_deref().unwrap_or_default()),
            (
                key.key("scatter").key("images"),
                self.scatter.as_ref().map_or(&[], |scatter| &scatter.images),
            ),
        ]
    }
}

fn listed(key: KeyPath, names: &[String]) -> impl Iterator<Item = (KeyPath, &str)> {
    names.iter().enumerate().map(move |(index, name)| (key.index(index), name.as_str()))
}
