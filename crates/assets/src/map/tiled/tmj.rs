//! Tiled's JSON maps and templates.

use crankie_core::Color;
use serde::Deserialize;

use super::cells::{Chunk, Data};
use super::model::{Argb, Kind, Layer, LayerProps, Map, MapObject, TiledFile};
use super::tileset::Tileset;
use crate::error::Problem;
use crate::text_file::TextFile;

#[derive(Deserialize)]
struct File {
    #[serde(default)]
    tiledversion: String,
    #[serde(default)]
    orientation: String,
    #[serde(default)]
    renderorder: String,
    #[serde(default)]
    infinite: bool,
    #[serde(default)]
    tilesets: Vec<Tileset>,
    width: Option<f64>,
    height: Option<f64>,
    tilewidth: Option<f64>,
    tileheight: Option<f64>,
    #[serde(default)]
    parallaxoriginx: f64,
    #[serde(default)]
    parallaxoriginy: f64,
    backgroundcolor: Option<Argb>,
    layers: Vec<Entry>,
}

#[derive(Deserialize)]
struct Template {
    tileset: Option<Tileset>,
    object: MapObject,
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
    width: Option<u32>,
    height: Option<u32>,
    data: Option<Data>,
    #[serde(default)]
    chunks: Vec<Chunk>,
    compression: Option<String>,
    #[serde(default)]
    objects: Vec<MapObject>,
    draworder: Option<String>,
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

pub(crate) fn template(source: &TextFile) -> Result<TiledFile, Problem> {
    let Template { tileset, object } = source.parse_json()?;
    Ok(TiledFile::Template(tileset.into_iter().collect(), object))
}

pub(crate) fn map(source: &TextFile) -> Result<TiledFile, Problem> {
    let mut file: File = source.parse_json()?;
    file.tilesets.sort_by_key(|tileset| tileset.firstgid);
    let absent = |key| source.problem(format!("this is not a Tiled map: it has no `{key}`"));
    let required = |key, number: Option<f64>| number.ok_or_else(|| absent(key));
    let mut layers = Vec::new();
    flatten(file.layers, 0, &mut layers).map_err(|why| source.problem(why))?;
    Ok(TiledFile::Map(Map {
        saved_by: file.tiledversion,
        orientation: file.orientation,
        render_order: file.renderorder,
        infinite: file.infinite,
        tilesets: file.tilesets,
        tiles: [required("width", file.width)?, required("height", file.height)?],
        tile_size: [
            required("tilewidth", file.tilewidth)?,
            required("tileheight", file.tileheight)?,
        ],
        origin: [file.parallaxoriginx, file.parallaxoriginy],
        background: file.backgroundcolor.map(|color| color.0),
        layers,
    }))
}

/// The JSON reader bounds the depth.
fn flatten(entries: Vec<Entry>, depth: usize, layers: &mut Vec<Layer>) -> Result<(), String> {
    for mut entry in entries {
        Map::check_room(layers, depth)?;
        let [width, height] = [entry.width, entry.height].map(Option::unwrap_or_default);
        entry.chunks.extend(entry.data.map(|data| Chunk { x: 0, y: 0, width, height, data }));
        let offset = match [entry.offsetx, entry.offsety] {
            [None, None] if entry.kind == Kind::Image => [entry.x, entry.y],
            offset => offset,
        };
        layers.push(Layer {
            kind: entry.kind,
            depth,
            name: entry.name.unwrap_or_default(),
            props: LayerProps {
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
            chunks: entry.chunks,
            compression: entry.compression.unwrap_or_default(),
            objects: entry.objects,
            draw_order: entry.draworder.unwrap_or_default(),
        });
        if entry.kind == Kind::Group {
            flatten(entry.layers, depth + 1, layers)?;
        }
    }
    Ok(())
}
