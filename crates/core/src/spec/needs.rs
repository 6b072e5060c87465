//! What a scene needs from outside: pictures by name, and text to be drawn.

use std::collections::BTreeSet;

use super::{Animated, Frames, LayerSpec, MapSpec, SceneSpec, SpriteSpec, TextAlign};
use crate::checker::Checker;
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

/// Names of pictures, each with the key at which it is written.
type Uses<'a> = Vec<(KeyPath, &'a str)>;

impl SceneSpec {
    /// Every use of a picture that is not one of the scene's own sprites, and so must be an atlas
    /// frame or an image file.
    pub fn pictures(&self) -> Vec<(KeyPath, &str)> {
        let mut uses = Vec::new();
        for (name, sprite) in &self.sprites {
            let own = sprite.uses(&KeyPath::of("sprites").key(name));
            self.add_files(own, Some(name), &mut uses);
        }
        for (index, layer) in self.layers.iter().enumerate() {
            self.add_files(layer.uses(&KeyPath::of("layer").index(index)), None, &mut uses);
        }
        uses
    }

    fn add_files<'a>(&self, own: Uses<'a>, sprite: Option<&str>, files: &mut Uses<'a>) {
        files.extend(own.into_iter().filter(|(_, name)| self.is_file(name, sprite)));
    }

    /// Within a `sprite`, its own name means the frame or file that it stands in for.
    fn is_file(&self, name: &str, sprite: Option<&str>) -> bool {
        sprite == Some(name) || !self.sprites.contains_key(name)
    }

    /// Those of [`SceneSpec::pictures`] that a layer blurs. The core needs their pixels.
    pub fn blurred_pictures(&self) -> BTreeSet<&str> {
        self.pictures_that_are(true)
    }

    /// Those that layers show `blurred`, or else sharp, directly or through the scene's sprites.
    pub(crate) fn pictures_that_are(&self, blurred: bool) -> BTreeSet<&str> {
        let (mut opened, mut files) = (BTreeSet::new(), BTreeSet::new());
        let top = KeyPath::default();
        for layer in self.layers.iter().filter(|layer| (layer.blur > Some(0.0)) == blurred) {
            let mut waiting = vec![(None, layer.uses(&top))];
            while let Some((sprite, uses)) = waiting.pop() {
                for (_, name) in uses {
                    if self.is_file(name, sprite) {
                        files.insert(name);
                    } else if opened.insert(name) {
                        waiting.push((Some(name), self.sprites[name].uses(&top)));
                    }
                }
            }
        }
        files
    }

    /// The tile map of every layer that shows one, with the layer's index.
    pub fn maps(&self) -> impl Iterator<Item = (usize, &MapSpec)> {
        let layers = self.layers.iter().enumerate();
        layers.filter_map(|(index, layer)| Some((index, layer.map.as_ref()?)))
    }

    /// The text of every text layer.
    pub fn texts(&self) -> Result<Vec<TextSpec>, Error> {
        Checker::run(|check| {
            let mut texts = Vec::new();
            for (index, layer) in self.layers.iter().enumerate() {
                let Some(text) = &layer.text else { continue };
                let read = |check: &mut Checker| TextSpec::new(text, index, layer, check);
                texts.push(check.key("layer", |check| check.item(index, read))?);
            }
            Some(texts)
        })
    }
}

impl TextSpec {
    fn new(text: &str, index: usize, layer: &LayerSpec, check: &mut Checker) -> Option<Self> {
        let Some(&color) = layer.color.as_ref().map_or(Some(&Color::BLACK), Animated::value) else {
            let message = "the colour of text cannot be a track; make it white, and change `tint`";
            return check.fail_at("color", message);
        };
        let sizes = Bounds(0.25, limits::SIDE.into());
        let font_size = check.number("font_size", layer.font_size.unwrap_or(16.0), sizes);
        let line_height = layer.line_height.unwrap_or(1.25 * font_size);
        let outline = layer.outline.as_ref().map(|outline| {
            let widths = Bounds(0.0, limits::OUTLINE);
            let width = check.key("outline", |check| check.number("width", outline.width, widths));
            (width, outline.color.unwrap_or(Color::BLACK))
        });
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        if lines.is_empty() {
            lines.push(String::new());
        }
        Some(Self {
            layer: index,
            lines,
            fonts: layer.font.clone().map_or(Vec::new(), |fonts| fonts.0),
            font_size,
            line_height: check.number("line_height", line_height, sizes),
            align: layer.text_align.unwrap_or_default(),
            color,
            weight: layer.font_weight.map(|weight| weight.0),
            outline: outline.filter(|&(width, _)| width > 0.0),
            max_width: layer.max_width.map(|width| check.number("max_width", width, sizes)),
        })
    }
}

impl SpriteSpec {
    fn uses(&self, key: &KeyPath) -> Uses<'_> {
        let mut uses = Vec::new();
        add_image(key, self.image.as_deref(), &mut uses);
        if let Some(Frames::List(frames)) = &self.frames {
            add_list(key, "frames", frames, &mut uses);
        }
        for (index, piece) in self.pieces.iter().flatten().enumerate() {
            add_image(&key.key("pieces").index(index), Some(&piece.image), &mut uses);
        }
        uses
    }
}

impl LayerSpec {
    fn uses(&self, key: &KeyPath) -> Uses<'_> {
        let mut uses = Vec::new();
        add_image(key, self.image.as_deref(), &mut uses);
        add_list(key, "images", self.images.as_deref().unwrap_or_default(), &mut uses);
        add_list(key, "lead_in", self.lead_in.as_deref().unwrap_or_default(), &mut uses);
        if let Some(scatter) = &self.scatter {
            add_list(&key.key("scatter"), "images", &scatter.images, &mut uses);
        }
        uses
    }
}

fn add_image<'a>(table: &KeyPath, name: Option<&'a str>, uses: &mut Uses<'a>) {
    if let Some(name) = name {
        uses.push((table.key("image"), name));
    }
}

fn add_list<'a>(table: &KeyPath, key: &str, names: &'a [String], uses: &mut Uses<'a>) {
    for (index, name) in names.iter().enumerate() {
        uses.push((table.key(key).index(index), name));
    }
}
