//! TexturePacker's JSON (hash, array and multipack), Phaser's multi-atlas and Aseprite's JSON.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::ops::Range;

use crankie_core::Turn;
use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::names::split_number;
use super::split_layers::{self, LayerInfo};
use super::{Animation, Atlas, AtlasFrame, Page, check_limits, polygon_refusal};
use crate::error::Problem;
use crate::frames::tag_frames;
use crate::paths;
use crate::text_file::TextFile;

#[derive(Deserialize)]
struct File {
    frames: Option<Frames>,
    #[serde(default)]
    textures: Vec<Texture>,
    #[serde(default)]
    animations: Animations,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
struct Texture {
    image: Option<String>,
    frames: Frames,
}

/// PixiJS lists frame names here. Other exporters use the key for shapes of their own.
#[derive(Deserialize)]
#[serde(untagged)]
enum Animations {
    Named(BTreeMap<String, Vec<String>>),
    Other(IgnoredAny),
}

impl Default for Animations {
    fn default() -> Self {
        Self::Other(IgnoredAny)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    app: String,
    image: Option<String>,
    related_multi_packs: Vec<String>,
    #[serde(rename = "frameTags")]
    tags: Vec<Tag>,
    layers: Layers,
    #[serde(rename = "premultiplyAlpha", alias = "premultipliedAlpha")]
    premultiplied: bool,
}

/// Aseprite lists its layers here. Other exporters may use the key for shapes of their own.
#[derive(Deserialize)]
#[serde(untagged)]
enum Layers {
    Listed(Vec<LayerInfo>),
    Other(IgnoredAny),
}

impl Default for Layers {
    fn default() -> Self {
        Self::Other(IgnoredAny)
    }
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    filename: Option<String>,
    frame: Rect,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Rect>,
    source_size: Option<Size>,
    duration: Option<f64>,
    triangles: Option<IgnoredAny>,
}

#[derive(Clone, Copy, Deserialize)]
struct Rect {
    x: f64,
    y: f64,
    w: f64,
    h: f64,
}

#[derive(Deserialize)]
struct Size {
    w: f64,
    h: f64,
}

/// The frames in file order, from the hash form or the array form.
struct Frames(Vec<Entry>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Frames(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or a list of frames")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, entry)) = map.next_entry::<String, Entry>()? {
            self.0.push(Entry { filename: Some(name), ..entry });
            check_limits(0, self.0.len()).map_err(A::Error::custom)?;
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut seq: A) -> Result<Self, A::Error> {
        while let Some(entry) = seq.next_element()? {
            self.0.push(entry);
            check_limits(0, self.0.len()).map_err(A::Error::custom)?;
        }
        Ok(self)
    }
}

pub(super) fn read(source: &TextFile) -> Result<Atlas, Problem> {
    let File { frames, textures, animations, meta } = source.parse_json()?;
    let app = meta.app.to_ascii_lowercase();
    let aseprite = app.contains("aseprite") || app.contains("libresprite");
    let mut atlas = Atlas { related: meta.related_multi_packs, ..Atlas::default() };

    let single = frames.map(|frames| Texture { image: meta.image, frames });
    for (page, texture) in single.into_iter().chain(textures).enumerate() {
        atlas.pages.push(Page { name: texture.image, premultiplied: meta.premultiplied });
        for mut entry in texture.frames.0 {
            let name = entry.filename.take().unwrap_or_else(|| atlas.frames.len().to_string());
            if entry.triangles.is_some() {
                return Err(source.problem(polygon_refusal(&name)));
            }
            atlas.frames.push(AtlasFrame { name, page, ..entry.frame(aseprite) });
        }
    }

    let mut timeline = Ok(0..atlas.frames.len());
    if aseprite {
        undo_key_sorting(&mut atlas.frames);
        let layers = if let Layers::Listed(layers) = &meta.layers { &layers[..] } else { &[] };
        let tags: Vec<&str> = meta.tags.iter().map(|tag| &*tag.name).collect();
        if let Some(stacks) = split_layers::stacks(&atlas.frames, layers, &tags) {
            timeline = stacks.map(|stacks| {
                atlas.stacks = stacks;
                atlas.frames.len()..atlas.frames.len() + atlas.stacks.len()
            });
        }
        atlas.timeline = Some(timeline.clone());
    }
    atlas.animations = tagged(meta.tags, timeline).map_err(|why| source.problem(why))?;
    if let Animations::Named(lists) = animations {
        atlas.animations.extend(listed(lists, &atlas.frames));
    }
    Ok(atlas)
}

impl Entry {
    fn frame(&self, aseprite: bool) -> AtlasFrame {
        let mut rect = self.frame;
        let trim = self.sprite_source_size.unwrap_or(Rect { x: 0.0, y: 0.0, ..rect });
        if aseprite {
            // No field states the inner padding: it only makes `frame` larger.
            let padding = ((rect.w - trim.w) / 2.0).max(0.0);
            rect = Rect { x: rect.x + padding, y: rect.y + padding, ..trim };
        }
        AtlasFrame {
            position: [rect.x, rect.y],
            trimmed: [rect.w, rect.h],
            turn: self.rotated.then_some(Turn::Clockwise),
            size: self.source_size.as_ref().map_or([rect.w, rect.h], |size| [size.w, size.h]),
            offset: [trim.x, trim.y],
            seconds: self.duration.map(|milliseconds| milliseconds / 1000.0),
            ..AtlasFrame::default()
        }
    }
}

/// Aseprite's order is that of the file, but a tool that sorts keys leaves 0, 1, 10, 11, 2, which
/// Aseprite itself never writes.
fn undo_key_sorting(frames: &mut [AtlasFrame]) {
    fn number(frame: &AtlasFrame) -> Option<(&str, u64)> {
        let stem = paths::stem(&frame.name);
        split_number(stem).or_else(|| Some(("", stem.parse().ok()?)))
    }
    let Some((name, 0 | 1)) = frames.first().and_then(number) else { return };
    let in_series =
        |frame| number(frame).is_some_and(|(of, n)| of == name && n <= frames.len() as u64);
    if frames.is_sorted_by(|a, b| a.name < b.name) && frames.iter().all(in_series) {
        frames.sort_by_cached_key(|frame| number(frame).map(|(_, number)| number));
    }
}

fn tagged(
    tags: Vec<Tag>,
    timeline: Result<Range<usize>, String>,
) -> Result<Vec<Animation>, String> {
    check_limits(0, tags.len())?;
    // One tag out of range shows that the export dropped frames, which shifts the others too.
    let timeline = timeline.and_then(|timeline| {
        let count = timeline.len();
        let Some(tag) = tags.iter().find(|tag| tag.from > tag.to || tag.to >= count) else {
            return Ok(timeline);
        };
        Err(format!(
            "tag `{:.60}` runs from frame {} to {}, but the sheet has {count} frames; \
             export it again without \"Ignore Empty\" or a choice of frames",
            tag.name, tag.from, tag.to
        ))
    });
    let first = match timeline {
        Ok(timeline) => timeline.start,
        Err(why) => {
            let refuse = |tag: Tag| Animation { name: tag.name, frames: Err(why.clone()) };
            return Ok(tags.into_iter().map(refuse).collect());
        }
    };
    check_limits(0, tags.iter().fold(0, |sum, tag| sum.saturating_add(tag.to - tag.from + 1)))?;
    let animate = |tag: Tag| {
        let reverse = matches!(tag.direction, Direction::Reverse | Direction::PingpongReverse);
        let bounces = matches!(tag.direction, Direction::Pingpong | Direction::PingpongReverse);
        let frames = tag_frames(first + tag.from..=first + tag.to, reverse, bounces);
        Animation { name: tag.name, frames: Ok(frames) }
    };
    Ok(tags.into_iter().map(animate).collect())
}

/// A list that reaches into another file of a multipack is left to the numbered animations,
/// which TexturePacker makes these lists from.
fn listed(lists: BTreeMap<String, Vec<String>>, frames: &[AtlasFrame]) -> Vec<Animation> {
    let indices: HashMap<&str, usize> =
        frames.iter().enumerate().map(|(index, frame)| (frame.name.as_str(), index)).collect();
    let animate = |(name, list): (String, Vec<String>)| {
        let frames: Option<Vec<usize>> =
            list.iter().map(|frame| indices.get(frame.as_str()).copied()).collect();
        Some(Animation { name, frames: Ok(frames.filter(|frames| !frames.is_empty())?) })
    };
    lists.into_iter().filter_map(animate).collect()
}
