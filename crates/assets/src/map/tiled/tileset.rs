//! Tiled's tilesets: one sheet, or a collection of images. The fields have the names of the JSON form.

use std::collections::BTreeMap;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::model::Argb;
use crate::map::blueprint::Crop;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Tileset {
    /// Within a map or a template: the global id of its first tile, and its file if it is not written out.
    pub firstgid: u32,
    pub source: Option<String>,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub image: Option<String>,
    pub transparentcolor: Option<Argb>,
    pub tileoffset: Offset,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    /// Those that have an image or an animation of their own.
    #[serde(deserialize_with = "by_id")]
    pub tiles: BTreeMap<u32, TileInfo>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(crate) struct Offset {
    pub x: i32,
    pub y: i32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct TileInfo {
    pub id: u32,
    pub image: Option<String>,
    pub x: u32,
    pub y: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub animation: Vec<AnimationFrame>,
}

#[derive(Deserialize)]
pub(crate) struct AnimationFrame {
    pub tileid: u32,
    /// In milliseconds.
    pub duration: u32,
}

/// Tiled 1.1 and earlier wrote an object with the ids as its keys.
fn by_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<u32, TileInfo>, D::Error> {
    struct Tiles;
    impl<'de> Visitor<'de> for Tiles {
        type Value = BTreeMap<u32, TileInfo>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a list of tiles")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
            let tiles = std::iter::from_fn(|| seq.next_element::<TileInfo>().transpose());
            tiles.map(|tile| tile.map(|tile| (tile.id, tile))).try_fold(
                Self::Value::new(),
                |mut all, tile| {
                    all.extend([tile?]);
                    Ok(all)
                },
            )
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
            Self::Value::deserialize(serde::de::value::MapAccessDeserializer::new(map))
        }
    }
    deserializer.deserialize_any(Tiles)
}

impl Tileset {
    /// The tiles that show for a tile in turn, each with its seconds.
    pub fn frames(&self, id: u32) -> Vec<(u32, f64)> {
        let steps = self.tiles.get(&id).map_or(&[][..], |tile| &tile.animation);
        // Tiled stops for good at a frame of no duration.
        match steps.iter().find(|step| step.duration == 0) {
            Some(last) => vec![(last.tileid, 1.0)],
            None if steps.is_empty() => vec![(id, 1.0)],
            None => {
                steps.iter().map(|step| (step.tileid, f64::from(step.duration) / 1e3)).collect()
            }
        }
    }

    /// The image that holds a tile, as it is written, and where.
    pub(super) fn find(&self, id: u32) -> Option<(&str, Crop)> {
        if let Some(sheet) = self.image.as_deref().filter(|image| !image.is_empty()) {
            let Self { tilewidth, tileheight, margin, spacing, .. } = *self;
            return Some((
                sheet,
                Crop::Sheet { index: id, tile: [tilewidth, tileheight], margin, spacing },
            ));
        }
        let tile = self.tiles.get(&id)?;
        let part =
            tile.width.zip(tile.height).map(|(width, height)| [tile.x, tile.y, width, height]);
        Some((tile.image.as_deref()?, part.map_or(Crop::Whole, Crop::Rect)))
    }

    /// The point that its tiles are placed by as objects, in shares of their size.
    pub fn anchor(&self) -> [f64; 2] {
        let share = |start, end| match &*self.objectalignment {
            name if name.contains(start) => 0.0,
            name if name.contains(end) => 1.0,
            _ => 0.5,
        };
        match &*self.objectalignment {
            "" | "unspecified" => [0.0, 1.0],
            _ => [share("left", "right"), share("top", "bottom")],
        }
    }
}
