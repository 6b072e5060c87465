//! cocos2d's property lists, in formats 0 to 3, as XML or binary.

use std::io::Cursor;

use crankie_core::Turn;
use crankie_core::limits::DESCRIPTION_BYTES;
use plist::stream::{BinaryReader, Event, OwnedEvent, XmlReader};
use plist::{Dictionary, Value};

use super::frame::numbers;
use super::{Atlas, AtlasFrame, Page, polygon_refusal};
use crate::error::{Problem, damaged};
use crate::text_file::TextFile;

/// Far deeper than any atlas, and shallow enough for any stack.
const MAX_DEPTH: usize = 32;

/// A binary list can refer to one value many times, so a small file could unfold without end.
/// Real ones unfold to about ten times their size.
const MAX_GROWTH: usize = 64;

pub(super) fn read_binary(path: &str, bytes: &[u8]) -> Result<Atlas, Problem> {
    read(BinaryReader::new(Cursor::new(bytes)), bytes.len())
        .map_err(|why| Problem::in_file(path, why))
}

pub(super) fn read_xml(source: &TextFile) -> Result<Atlas, Problem> {
    read(XmlReader::new(source.text.as_bytes()), source.text.len())
        .map_err(|why| source.problem(why))
}

fn read(
    events: impl Iterator<Item = Result<OwnedEvent, plist::Error>>,
    file_size: usize,
) -> Result<Atlas, String> {
    let root = bounded_tree(events, file_size)?;
    let empty = Dictionary::new();
    let root = root.as_dictionary().unwrap_or(&empty);
    let metadata = dictionary(root, "metadata").unwrap_or(&empty);
    let format = Fields(metadata).number("format")?.unwrap_or(0.0);
    if ![0.0, 1.0, 2.0, 3.0].contains(&format) {
        return Err(format!("`metadata.format` is {format}, but only formats 0 to 3 exist"));
    }

    let mut atlas = Atlas { pages: vec![page(metadata)], ..Atlas::default() };
    for (name, fields) in dictionary(root, "frames").unwrap_or(&empty) {
        let fields = Fields(fields.as_dictionary().unwrap_or(&empty));
        if fields.0.contains_key("triangles") {
            return Err(polygon_refusal(name));
        }
        let frame = fields.frame(format as u8).map_err(|why| format!("frame `{name}`: {why}"))?;
        atlas.frames.push(AtlasFrame { name: name.clone(), ..frame });
    }
    Ok(atlas)
}

fn bounded_tree(
    events: impl Iterator<Item = Result<OwnedEvent, plist::Error>>,
    file_size: usize,
) -> Result<Value, String> {
    let budget = file_size.saturating_mul(MAX_GROWTH).min(4 * DESCRIPTION_BYTES);
    let (mut depth, mut weight) = (0_usize, 0_usize);
    let tree = Value::from_events(events.map_while(|event| {
        weight += size_of::<Value>();
        // A collection's stated length would be reserved unchecked, so it is dropped.
        let event = event.map(|event| match event {
            Event::StartArray(_) => Event::StartArray(None),
            Event::StartDictionary(_) => Event::StartDictionary(None),
            other => other,
        });
        match &event {
            Ok(Event::StartArray(_) | Event::StartDictionary(_)) => depth += 1,
            Ok(Event::EndCollection) => depth = depth.saturating_sub(1),
            Ok(Event::String(text)) => weight += text.len(),
            Ok(Event::Data(data)) => weight += data.len(),
            _ => {}
        }
        (depth <= MAX_DEPTH && weight <= budget).then_some(event)
    }));
    if depth > MAX_DEPTH || weight > budget {
        return Err("the property list nests or repeats its values too much to be an atlas".into());
    }
    tree.map_err(|error| format!("the property list {}", damaged(error)))
}

fn dictionary<'a>(parent: &'a Dictionary, key: &str) -> Option<&'a Dictionary> {
    parent.get(key)?.as_dictionary()
}

fn page(metadata: &Dictionary) -> Page {
    let target = dictionary(metadata, "target").map(Fields);
    let split_name = || {
        let (stem, extension) =
            (target?.text("textureFileName")?, target?.text("textureFileExtension"));
        Some(match extension.map(|extension| extension.trim_start_matches('.')) {
            Some(extension) if !stem.ends_with(&format!(".{extension}")) => {
                format!("{stem}.{extension}")
            }
            _ => stem.to_owned(),
        })
    };
    let flagged =
        |fields: Fields| fields.flag("premultiplyAlpha") || fields.flag("premultipliedAlpha");
    Page {
        name: Fields(metadata).text("textureFileName").map(str::to_owned).or_else(split_name),
        premultiplied: flagged(Fields(metadata)) || target.is_some_and(flagged),
    }
}

/// Reads values as loosely as cocos2d does: exporters differ in the types that they write.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a Dictionary);

impl<'a> Fields<'a> {
    fn frame(self, format: u8) -> Result<AtlasFrame, String> {
        let (position, trimmed, rotated, size, shift);
        match format {
            0 => {
                let required = |key| self.number(key)?.ok_or_else(|| absent(key));
                let or_zero = |key| self.number(key).map(|number| number.unwrap_or(0.0));
                position = [required("x")?, required("y")?];
                trimmed = [required("width")?, required("height")?];
                rotated = false;
                size = Some([or_zero("originalWidth")?.abs(), or_zero("originalHeight")?.abs()]);
                shift = Some([or_zero("offsetX")?, or_zero("offsetY")?]);
            }
            1 | 2 => {
                let [x, y, w, h] = self.tuple("frame")?.ok_or_else(|| absent("frame"))?;
                (position, trimmed) = ([x, y], [w, h]);
                rotated = format == 2 && self.flag("rotated");
                (size, shift) = (self.tuple("sourceSize")?, self.tuple("offset")?);
            }
            _ => {
                // Zwoptex writes the size in `textureRect` already turned, and others do not.
                let [x, y, _, _] =
                    self.tuple("textureRect")?.ok_or_else(|| absent("textureRect"))?;
                position = [x, y];
                trimmed = self.tuple("spriteSize")?.ok_or_else(|| absent("spriteSize"))?;
                rotated = self.flag("textureRotated");
                (size, shift) = (self.tuple("spriteSourceSize")?, self.tuple("spriteOffset")?);
            }
        }
        let size = size.filter(|size| !size.contains(&0.0)).unwrap_or(trimmed);
        // The stored offset runs from centre to centre, with y up.
        let [dx, dy] = shift.unwrap_or_default();
        let aliases = self.0.get("aliases").and_then(Value::as_array).into_iter().flatten();
        Ok(AtlasFrame {
            aliases: aliases.filter_map(Value::as_string).map(str::to_owned).collect(),
            position,
            trimmed,
            turn: rotated.then_some(Turn::Clockwise),
            size,
            offset: [(size[0] - trimmed[0]) / 2.0 + dx, (size[1] - trimmed[1]) / 2.0 - dy],
            ..AtlasFrame::default()
        })
    }

    fn text(self, key: &str) -> Option<&'a str> {
        self.0.get(key)?.as_string().map(str::trim).filter(|text| !text.is_empty())
    }

    fn flag(self, key: &str) -> bool {
        let says_yes =
            |text: &str| ["true", "yes"].iter().any(|yes| text.eq_ignore_ascii_case(yes));
        self.0.get(key).and_then(Value::as_boolean) == Some(true)
            || self.text(key).is_some_and(says_yes)
            || self.number(key) == Ok(Some(1.0))
    }

    fn number(self, key: &str) -> Result<Option<f64>, String> {
        match self.0.get(key) {
            Some(Value::Real(number)) => Ok(Some(*number)),
            Some(Value::Integer(number)) => Ok(number.as_signed().map(|number| number as f64)),
            _ => Ok(self.tuple(key)?.map(|[number]| number)),
        }
    }

    /// Reads a string such as `{{2, 2}, {51, 109}}`.
    fn tuple<const N: usize>(self, key: &str) -> Result<Option<[f64; N]>, String> {
        let Some(value) = self.0.get(key) else { return Ok(None) };
        let text = value.as_string().ok_or_else(|| format!("`{key}` has the wrong type"))?;
        numbers(text).map(Some).map_err(|why| format!("`{key}`: {why}"))
    }
}

fn absent(key: &str) -> String {
    format!("`{key}` is missing")
}
