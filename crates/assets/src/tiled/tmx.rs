//! Tiled's XML maps.

use crankie_core::Color;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::model::{Kind, Layer, Look, Map, color};
use crate::error::Problem;
use crate::source::Source;
use crate::xml::attribute;

const NO_MAP: &str = "this is not a Tiled map: it starts with neither `<map` nor `{`";

/// An element that is open.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    /// The map, or a group.
    Layers,
    ImageLayer,
    Image,
    ImageData,
    /// Anything else. Tilesets, for one, have images and object layers of their own.
    Other,
}

pub(super) fn read(source: &Source) -> Result<Map, Problem> {
    let mut reader = Reader::from_str(&source.text);
    reader.config_mut().expand_empty_elements = true;
    let (mut map, mut open) = (None::<Map>, Vec::new());
    loop {
        let start = reader.buffer_position() as usize;
        let here = |why: String| source.problem_at(start, why);
        match (reader.read_event().map_err(|error| here(error.to_string()))?, &mut map) {
            (Event::Start(element), None) => {
                map = Some(header(&element).map_err(here)?);
                open.push(Within::Layers);
            }
            (Event::Start(element), Some(map)) => {
                open.push(enter(&element, &open, &mut map.layers).map_err(here)?);
            }
            (Event::Text(text), Some(map)) if open.last() == Some(&Within::ImageData) => {
                if let Some(uri) = map.layers.last_mut().and_then(|layer| layer.image.as_mut()) {
                    uri.extend(text.split_whitespace());
                }
            }
            (Event::End(_), _) => drop(open.pop()),
            (Event::Eof, _) if !open.is_empty() => return Err(here("the file is cut off".into())),
            (Event::Eof, _) => return map.ok_or_else(|| source.problem(NO_MAP)),
            _ => {}
        }
    }
}

fn header(element: &BytesStart) -> Result<Map, String> {
    if element.local_name().as_ref() != "map" {
        return Err(NO_MAP.into());
    }
    let required = |key| value(element, key, number)?.ok_or(format!("the map has no `{key}`"));
    Ok(Map {
        saved_by: attribute(element, "tiledversion")?.unwrap_or_default(),
        isometric: attribute(element, "orientation")?.is_some_and(|kind| kind == "isometric"),
        tiles: [required("width")?, required("height")?],
        tile_size: [required("tilewidth")?, required("tileheight")?],
        origin: pair(element, "parallaxorigin", number)?.map(Option::unwrap_or_default),
        background: value(element, "backgroundcolor", color)?,
        layers: Vec::new(),
    })
}

/// Takes what an element says, given the elements around it, and tells what it is.
fn enter(element: &BytesStart, open: &[Within], layers: &mut Vec<Layer>) -> Result<Within, String> {
    let (kind, within) = match (open.last(), element.local_name().as_ref(), layers.last_mut()) {
        (None, ..) => return Err("there is more after the end of the map".into()),
        (Some(Within::Layers), "group", _) => (Kind::Group, Within::Layers),
        (Some(Within::Layers), "imagelayer", _) => (Kind::Image, Within::ImageLayer),
        (Some(Within::Layers), "layer", _) => (Kind::Tiles, Within::Other),
        (Some(Within::Layers), "objectgroup", _) => (Kind::Objects, Within::Other),
        (Some(Within::ImageLayer), "image", Some(layer)) => {
            layer.image = attribute(element, "source")?;
            layer.clear_color = value(element, "trans", color)?;
            return Ok(Within::Image);
        }
        (Some(Within::Image), "data", Some(layer)) => {
            layer.image = Some("data:;base64,".into());
            return Ok(Within::ImageData);
        }
        _ => return Ok(Within::Other),
    };
    layers.push(layer(element, kind, open.len() - 1)?);
    Ok(within)
}

fn layer(element: &BytesStart, kind: Kind, depth: usize) -> Result<Layer, String> {
    let offset = match pair(element, "offset", number)? {
        [None, None] if kind == Kind::Image => pair(element, "", number)?,
        offset => offset,
    };
    Ok(Layer {
        kind,
        depth,
        name: attribute(element, "name")?.unwrap_or_default(),
        look: Look {
            offset: offset.map(Option::unwrap_or_default),
            parallax: pair(element, "parallax", number)?.map(|factor| factor.unwrap_or(1.0)),
            opacity: value(element, "opacity", number)?.unwrap_or(1.0),
            visible: value(element, "visible", flag)?.unwrap_or(true),
            tint: value(element, "tintcolor", color)?.unwrap_or(Color::WHITE),
        },
        repeat: pair(element, "repeat", flag)?.map(Option::unwrap_or_default),
        mode: attribute(element, "mode")?.unwrap_or_default(),
        image: None,
        clear_color: None,
    })
}

type Parser<T> = fn(&str) -> Result<T, String>;

fn value<T>(element: &BytesStart, key: &str, parse: Parser<T>) -> Result<Option<T>, String> {
    let text = attribute(element, key)?;
    text.map(|text| parse(text.trim()).map_err(|why| format!("`{key}`: {why}"))).transpose()
}

/// The attributes whose names are `stem` and then `x` or `y`.
fn pair<T>(element: &BytesStart, stem: &str, parse: Parser<T>) -> Result<[Option<T>; 2], String> {
    let along = |axis| value(element, &format!("{stem}{axis}"), parse);
    Ok([along('x')?, along('y')?])
}

fn number(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or("expected a number, such as -12.5".into())
}

fn flag(text: &str) -> Result<bool, String> {
    match text {
        "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ => Err("expected 0 or 1".into()),
    }
}
