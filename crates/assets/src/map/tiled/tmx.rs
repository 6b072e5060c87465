//! Tiled's XML files: maps, tilesets and templates.

use crankie_core::Color;
use serde::de::IgnoredAny;

use super::cells::{Chunk, Data};
use super::model::{Argb, Kind, Layer, LayerProps, Map, MapObject, TiledFile, color};
use super::tileset::{AnimationFrame, Offset, TileInfo, Tileset};
use crate::error::Problem;
use crate::text_file::TextFile;
use crate::xml::{Element, XmlError, flag, number};

pub(crate) fn read(source: &TextFile) -> Result<TiledFile, Problem> {
    let file = Element::parse(&source.text).and_then(|root| match root.name() {
        "map" => map(&root).map(TiledFile::Map),
        "tileset" => tileset(&root).map(TiledFile::Tileset),
        "template" => {
            let base =
                root.child("object").ok_or_else(|| root.error("the template has no object"))?;
            Ok(TiledFile::Template(tilesets(&root)?, object(base)?))
        }
        _ => Err(root.error("this is not a Tiled map, tileset or template")),
    });
    file.map_err(|error| source.problem_at(error.at, error.message))
}

fn map(root: &Element) -> Result<Map, XmlError> {
    let required = |key| root.required(key, number);
    let mut layers = Vec::new();
    add_layers(root, 0, &mut layers)?;
    Ok(Map {
        saved_by: root.text_of("tiledversion")?,
        orientation: root.text_of("orientation")?,
        render_order: root.text_of("renderorder")?,
        infinite: root.value("infinite", flag)? == Some(true),
        tiles: [required("width")?, required("height")?],
        tile_size: [required("tilewidth")?, required("tileheight")?],
        origin: root.pair("parallaxorigin", number)?.map(Option::unwrap_or_default),
        background: root.value("backgroundcolor", color)?,
        tilesets: tilesets(root)?,
        layers,
    })
}

fn add_layers(group: &Element, depth: usize, layers: &mut Vec<Layer>) -> Result<(), XmlError> {
    for element in &group.children {
        let kind = match element.name() {
            "group" => Kind::Group,
            "imagelayer" => Kind::Image,
            "layer" => Kind::Tiles,
            "objectgroup" => Kind::Objects,
            _ => continue,
        };
        Map::check_room(layers, depth).map_err(|why| element.error(why))?;
        layers.push(layer(element, kind, depth)?);
        if kind == Kind::Group {
            add_layers(element, depth + 1, layers)?;
        }
    }
    Ok(())
}

fn layer(element: &Element, kind: Kind, depth: usize) -> Result<Layer, XmlError> {
    let offset = match element.pair("offset", number)? {
        [None, None] if kind == Kind::Image => element.pair("", number)?,
        offset => offset,
    };
    let (image, clear_color) = image(element)?;
    let data = element.child("data");
    Ok(Layer {
        kind,
        depth,
        name: element.text_of("name")?,
        props: LayerProps {
            offset: offset.map(Option::unwrap_or_default),
            parallax: element.pair("parallax", number)?.map(|factor| factor.unwrap_or(1.0)),
            opacity: element.value("opacity", number)?.unwrap_or(1.0),
            visible: element.value("visible", flag)?.unwrap_or(true),
            tint: element.value("tintcolor", color)?.unwrap_or(Color::WHITE),
        },
        repeat: element.pair("repeat", flag)?.map(Option::unwrap_or_default),
        mode: element.text_of("mode")?,
        image,
        clear_color,
        chunks: data.map_or(Ok(Vec::new()), |data| chunks(element, data))?,
        compression: data.map_or(Ok(String::new()), |data| data.text_of("compression"))?,
        objects: element.children("object").map(object).collect::<Result<_, _>>()?,
        draw_order: element.text_of("draworder")?,
    })
}

/// The picture within an element, and the colour that is clear in it.
fn image(element: &Element) -> Result<(Option<String>, Option<Color>), XmlError> {
    let Some(image) = element.child("image") else { return Ok((None, None)) };
    let uri = |data: &Element| {
        format!("data:;base64,{}", data.text.split_whitespace().collect::<String>())
    };
    Ok((image.child("data").map(uri).or(image.attribute("source")?), image.value("trans", color)?))
}

fn chunks(layer: &Element, data: &Element) -> Result<Vec<Chunk>, XmlError> {
    let encoding = data.text_of("encoding")?;
    let chunk = |frame: &Element, cells: &Element| {
        let gid = |tile: &Element| Ok(tile.value("gid", whole)?.unwrap_or(0));
        let data = match &*encoding {
            "csv" => Data::Csv(cells.text.clone()),
            "base64" => Data::Base64(cells.text.clone()),
            "" => Data::Numbers(cells.children("tile").map(gid).collect::<Result<_, _>>()?),
            _ => return Err(data.error(format!("the encoding `{encoding:.20}` is unknown"))),
        };
        let [x, y] = frame.pair("", whole)?.map(Option::unwrap_or_default);
        let size = |key| frame.value(key, whole).map(Option::unwrap_or_default);
        Ok(Chunk { x, y, width: size("width")?, height: size("height")?, data })
    };
    match data.child("chunk") {
        Some(_) => data.children("chunk").map(|element| chunk(element, element)).collect(),
        // An empty layer of an infinite map has no chunks.
        None if data.text.is_empty() && data.children.is_empty() => Ok(Vec::new()),
        None => Ok(vec![chunk(layer, data)?]),
    }
}

fn object(element: &Element) -> Result<MapObject, XmlError> {
    let [x, y] = element.pair("", number)?.map(Option::unwrap_or_default);
    Ok(MapObject {
        gid: element.value("gid", whole)?,
        template: element.attribute("template")?,
        x,
        y,
        width: element.value("width", number)?,
        height: element.value("height", number)?,
        rotation: element.value("rotation", number)?,
        opacity: element.value("opacity", number)?,
        visible: element.value("visible", flag)?,
        text: element.child("text").map(|_| IgnoredAny),
    })
}

fn tilesets(element: &Element) -> Result<Vec<Tileset>, XmlError> {
    let mut tilesets = element.children("tileset").map(tileset).collect::<Result<Vec<_>, _>>()?;
    tilesets.sort_by_key(|tileset| tileset.firstgid);
    Ok(tilesets)
}

fn tileset(element: &Element) -> Result<Tileset, XmlError> {
    let count = |key| element.value(key, whole).map(Option::unwrap_or_default);
    let (image, clear_color) = image(element)?;
    let offset = element.child("tileoffset").map(|offset| offset.pair("", whole)).transpose()?;
    let [x, y] = offset.unwrap_or_default().map(Option::unwrap_or_default);
    let tiles = element.children("tile").map(|element| tile(element).map(|tile| (tile.id, tile)));
    Ok(Tileset {
        firstgid: count("firstgid")?,
        source: element.attribute("source")?,
        tilewidth: count("tilewidth")?,
        tileheight: count("tileheight")?,
        margin: count("margin")?,
        spacing: count("spacing")?,
        image,
        transparentcolor: clear_color.map(Argb),
        tileoffset: Offset { x, y },
        objectalignment: element.text_of("objectalignment")?,
        tilerendersize: element.text_of("tilerendersize")?,
        fillmode: element.text_of("fillmode")?,
        tiles: tiles.collect::<Result<_, _>>()?,
    })
}

fn tile(element: &Element) -> Result<TileInfo, XmlError> {
    let step = |frame: &Element| {
        Ok(AnimationFrame {
            tileid: frame.required("tileid", whole)?,
            duration: frame.required("duration", whole)?,
        })
    };
    let frames = element.children("animation").flat_map(|animation| animation.children("frame"));
    let [x, y] = element.pair("", whole)?.map(Option::unwrap_or_default);
    Ok(TileInfo {
        id: element.value("id", whole)?.unwrap_or(0),
        image: image(element)?.0,
        x,
        y,
        width: element.value("width", whole)?,
        height: element.value("height", whole)?,
        animation: frames.map(step).collect::<Result<_, XmlError>>()?,
    })
}

fn whole<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| "expected a whole number".into())
}
