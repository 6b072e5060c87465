//! Tiled's JSON maps.

use crankie_core::Color;
use serde::Deserialize;

use super::model::{Kind, Layer, Look, Map, color};
use crate::error::Problem;
use crate::source::Source;

#[derive(Deserialize)]
struct File {
    #[serde(default)]
    tiledversion: String,
    #[serde(default)]
    orientation: String,
    width: Option<f64>,
    height: Option<f64>,
    tilewidth: Option<f64>,
    tileheight: Option<f64>,
    #[serde(default)]
    parallaxoriginx: f64,
    #[serde(default)]
    parallaxoriginy: f64,
    backgroundcolor: Option<Argb>,
    layers: Option<Vec<Entry>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a layer")]
struct Entry {
    #[serde(rename = "type", with = "WrittenKind")]
    kind: Kind,
    name: Option<String>,
    x: Option<f64>,
    y: Option<f64>,
    offsetx: Option<f64>,
    offsety: Option<f64>,
    parallaxx: Option<f64>,
    parallaxy: Option<f64>,
    repeatx: Option<bool>,
    repeaty: Option<bool>,
    opacity: Option<f64>,
    visible: Option<bool>,
    tintcolor: Option<Argb>,
    mode: Option<String>,
    image: Option<String>,
    transparentcolor: Option<Argb>,
    #[serde(default)]
    layers: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(remote = "Kind")]
enum WrittenKind {
    #[serde(rename = "imagelayer")]
    Image,
    #[serde(rename = "group")]
    Group,
    #[serde(rename = "tilelayer")]
    Tiles,
    #[serde(rename = "objectgroup")]
    Objects,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Argb(Color);

impl TryFrom<String> for Argb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        color(&text).map(Self)
    }
}

pub(super) fn read(source: &Source) -> Result<Map, Problem> {
    let file: File = source.parse_json()?;
    let absent = |key| source.problem(format!("this is not a Tiled map: it has no `{key}`"));
    let required = |key, number: Option<f64>| number.ok_or_else(|| absent(key));
    let mut layers = Vec::new();
    flatten(file.layers.ok_or_else(|| absent("layers"))?, 0, &mut layers);
    Ok(Map {
        saved_by: file.tiledversion,
        isometric: file.orientation == "isometric",
        tiles: [required("width", file.width)?, required("height", file.height)?],
        tile_size: [
            required("tilewidth", file.tilewidth)?,
            required("tileheight", file.tileheight)?,
        ],
        origin: [file.parallaxoriginx, file.parallaxoriginy],
        background: file.backgroundcolor.map(|color| color.0),
        layers,
    })
}

/// The JSON reader bounds the depth.
fn flatten(entries: Vec<Entry>, depth: usize, layers: &mut Vec<Layer>) {
    for entry in entries {
        let offset = match [entry.offsetx, entry.offsety] {
            [None, None] if entry.kind == Kind::Image => [entry.x, entry.y],
            offset => offset,
        };
        layers.push(Layer {
            kind: entry.kind,
            depth,
            name: entry.name.unwrap_or_default(),
            look: Look {
                offset: offset.map(Option::unwrap_or_default),
                parallax: [entry.parallaxx, entry.parallaxy].map(|factor| factor.unwrap_or(1.0)),
                opacity: entry.opacity.unwrap_or(1.0),
                visible: entry.visible.unwrap_or(true),
                tint: entry.tintcolor.map_or(Color::WHITE, |color| color.0),
            },
            repeat: [entry.repeatx, entry.repeaty].map(Option::unwrap_or_default),
            mode: entry.mode.unwrap_or_default(),
            image: entry.image,
            clear_color: entry.transparentcolor.map(|color| color.0),
        });
        if entry.kind == Kind::Group {
            flatten(entry.layers, depth + 1, layers);
        }
    }
}
