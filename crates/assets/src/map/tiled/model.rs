//! What both of Tiled's file formats say about a map.

use crankie_core::limits::{GROUP_DEPTH, SOURCE_LAYERS};
use crankie_core::{Blend, Color};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::cells::Chunk;
use super::tileset::Tileset;
use crate::selector::LayerNames;
use crate::texel::mul_div_255;

pub(crate) enum TiledFile {
    Map(Map),
    Tileset(Tileset),
    Template(Vec<Tileset>, MapObject),
}

pub(crate) struct Map {
    /// The version of Tiled that saved it.
    pub saved_by: String,
    pub orientation: String,
    pub render_order: String,
    pub infinite: bool,
    /// In the order of their first ids.
    pub tilesets: Vec<Tileset>,
    /// Columns and rows.
    pub tiles: [f64; 2],
    pub tile_size: [f64; 2],
    pub origin: [f64; 2],
    pub background: Option<Color>,
    /// Back to front, with each group before its members.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Image,
    Group,
    Tiles,
    Objects,
}

pub(crate) struct Layer {
    pub kind: Kind,
    /// How many groups it is in.
    pub depth: usize,
    pub name: String,
    pub props: LayerProps,
    pub repeat: [bool; 2],
    pub mode: String,
    pub image: Option<String>,
    pub clear_color: Option<Color>,
    pub chunks: Vec<Chunk>,
    pub compression: String,
    pub objects: Vec<MapObject>,
    pub draw_order: String,
}

/// What it leaves out comes from its template. The fields have the names of the JSON form.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct MapObject {
    pub gid: Option<u32>,
    pub template: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub opacity: Option<f64>,
    pub visible: Option<bool>,
    pub text: Option<IgnoredAny>,
}

impl MapObject {
    pub fn based_on(self, template: &Self) -> Self {
        Self {
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            opacity: self.opacity.or(template.opacity),
            visible: self.visible.or(template.visible),
            text: self.text.or(template.text),
            ..self
        }
    }
}

/// The settings that a group hands down to its members.
#[derive(Clone, Copy)]
pub(crate) struct LayerProps {
    pub offset: [f64; 2],
    pub parallax: [f64; 2],
    pub opacity: f64,
    pub visible: bool,
    pub tint: Color,
}

impl Map {
    /// Refuses one more layer, `depth` groups down.
    pub fn check_room(layers: &[Layer], depth: usize) -> Result<(), String> {
        match layers.len() < SOURCE_LAYERS && depth <= GROUP_DEPTH {
            true => Ok(()),
            false => {
                Err(format!("a map may have {SOURCE_LAYERS} layers, in groups {GROUP_DEPTH} deep"))
            }
        }
    }

    pub fn is_orthogonal(&self) -> bool {
        matches!(&*self.orientation, "" | "orthogonal")
    }

    pub fn names(&self) -> LayerNames<'_> {
        LayerNames(self.layers.iter().map(|layer| (&*layer.name, layer.depth)).collect())
    }

    /// The top-left cell, and the columns and rows. An infinite map reaches as far as its layers' chunks.
    pub fn extent(&self) -> ([i64; 2], [u32; 2]) {
        let chunks = self.layers.iter().filter(|_| self.infinite).flat_map(|layer| &layer.chunks);
        let edges = chunks.map(|chunk| {
            let [x, y] = [chunk.x, chunk.y].map(i64::from);
            ([x, y], [x + i64::from(chunk.width), y + i64::from(chunk.height)])
        });
        let all = edges.reduce(|all, one| {
            ([0, 1].map(|a| all.0[a].min(one.0[a])), [0, 1].map(|a| all.1[a].max(one.1[a])))
        });
        let (min, max) = all.unwrap_or(([0; 2], self.tiles.map(|count| i64::from(count as u32))));
        (min, [0, 1].map(|a| (max[a] - min[a]).min(u32::MAX.into()) as u32))
    }

    pub fn pixels(&self) -> [f64; 2] {
        let diamond = (self.tiles[0] + self.tiles[1]) / 2.0;
        [0, 1].map(|a| {
            self.tile_size[a]
                * if self.orientation == "isometric" { diamond } else { self.tiles[a] }
        })
    }

    /// The parallax origin as the map's author saw it work: Tiled subtracted it until 1.10, and has
    /// added it since 1.11.
    pub fn signed_origin(&self) -> [f64; 2] {
        let version: Vec<u32> = self.saved_by.split('.').map_while(|n| n.parse().ok()).collect();
        // The first versions were dates.
        let adds = (vec![1, 11]..vec![2000]).contains(&version);
        self.origin.map(|at| if adds { at } else { -at })
    }
}

impl Layer {
    /// Its blend mode, if a scene has that one.
    pub fn blend(&self) -> Option<Blend> {
        match self.mode.as_str() {
            "" | "normal" => Some(Blend::Normal),
            "add" => Some(Blend::Add),
            "screen" => Some(Blend::Screen),
            "multiply" => Some(Blend::Multiply),
            _ => None,
        }
    }
}

impl LayerProps {
    pub fn within(&self, group: &Self) -> Self {
        Self {
            offset: [0, 1].map(|a| self.offset[a] + group.offset[a]),
            parallax: [0, 1].map(|a| self.parallax[a] * group.parallax[a]),
            opacity: self.opacity * group.opacity,
            visible: self.visible && group.visible,
            tint: Color(std::array::from_fn(|c| mul_div_255(self.tint.0[c], group.tint.0[c]))),
        }
    }
}

/// A colour in Tiled's JSON.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Argb(pub Color);

impl TryFrom<String> for Argb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        color(&text).map(Self)
    }
}

/// Reads `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
pub(crate) fn color(text: &str) -> Result<Color, String> {
    let digits = text.trim().trim_start_matches('#');
    match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        (6, Ok([_, red, green, blue])) => Ok(Color([red, green, blue, 255])),
        (8, Ok([alpha, red, green, blue])) => Ok(Color([red, green, blue, alpha])),
        _ => Err("expected a colour written as #RRGGBB or #AARRGGBB".into()),
    }
}
