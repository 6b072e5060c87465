//! The keys of a layer.

use serde::{Deserialize, Serialize};

use super::{Anchor, Axes, Blend, Extend, Filter, Fonts, Pair, Scale, Seed, TextAlign, Whole};
use crate::Color;

/// One layer. It shows one of `image`, `images`, `scatter`, `color`, `gradient` and `text`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a layer")]
pub struct LayerSpec {
    /// How code and messages refer to the layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// One picture: a sprite's name or an image file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// Pictures end to end along the repeating axis.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub images: Option<Vec<String>>,
    /// A seed that picks `images` in an endless random order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shuffle: Option<Seed>,
    /// Pictures that come once, before `images`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lead_in: Option<Vec<String>>,
    /// Many pictures strewn over an area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scatter: Option<ScatterSpec>,
    /// A fill of the whole view, or the colour of `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
    /// A fill of the whole view, from top to bottom.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gradient: Option<Vec<Color>>,
    /// One or more lines of text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Font files or families for `text`. The system's fonts fill in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub font: Option<Fonts>,
    /// The size of `text`, in scene units. Default: 16.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub font_size: Option<f64>,
    /// From one line of `text` to the next, in scene units. Default: 1.25 × `font_size`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line_height: Option<f64>,
    /// How the lines of `text` line up. Default: `center`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_align: Option<TextAlign>,
    /// The way the art moves, in units a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub velocity: Option<[f64; 2]>,
    /// 1 moves with the world, 0 stays on screen. Default: 1, or 0 for `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parallax: Option<Pair>,
    /// The camera position at which parallax moves nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Pair>,
    /// The layer is zoomed by `zoom ^ follow_zoom`. Default: the larger `parallax`, at least 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follow_zoom: Option<f64>,
    /// Moves the layer, in scene units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<[f64; 2]>,
    /// That point of the tile lies on that point of the view.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<Anchor>,
    /// A number, `[x, y]`, `width`, `height`, `cover` or `shrink`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<Scale>,
    /// `both`, `x`, `y` or `none`. Default: `both`, or `none` for `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<Axes>,
    /// `true`, `x` or `y`: every other copy is flipped, so that any picture tiles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mirror: Option<Axes>,
    /// `x`, `y` or `both`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flip: Option<Axes>,
    /// The gap between copies, in scene units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spacing: Option<Pair>,
    /// `true`, or sides that do not repeat: there the outermost texels go on for ever.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extend: Option<Extend>,
    /// On an axis that does not repeat, the layer stops before its edge would enter the view.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clamp: Option<bool>,
    /// From 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opacity: Option<f64>,
    /// A colour to multiply by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tint: Option<Color>,
    /// How the layer goes over those behind it. Default: `normal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blend: Option<Blend>,
    /// How its pictures are sampled. Default: the scene's `filter`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<Filter>,
    /// A swing to and fro.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sway: Option<SwaySpec>,
    /// Horizontal strips that each move in their own way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bands: Option<BandsSpec>,
}

/// Pictures strewn over an area.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `images` and `count`")]
pub struct ScatterSpec {
    /// The pictures, in equal shares.
    pub images: Vec<String>,
    /// How many stand in the area.
    pub count: Whole,
    /// Picks the arrangement. Default: 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// `[x, y, width, height]`, where their centres lie. Default: the design rectangle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<[f64; 4]>,
    /// The least distance between two centres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_distance: Option<f64>,
    /// `[least, most]`: each picture gets a scale between them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<Pair>,
    /// `true` or `x`, `y`, `both`: about half of the pictures are flipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flip: Option<Axes>,
    /// Whether each repeat of the area has an arrangement of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub endless: Option<bool>,
}

/// Adds `by·sin(2π(time/period + phase))` to the position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `by` and `period`")]
pub struct SwaySpec {
    /// How far it swings to each side, in scene units.
    pub by: [f64; 2],
    /// The seconds that one swing takes.
    pub period: f64,
    /// Where in the swing it starts, in cycles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<f64>,
}

/// Cuts a layer into horizontal strips.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `count`")]
pub struct BandsSpec {
    /// How many strips a tile is cut into.
    pub count: Whole,
    /// `[top, bottom]`: factors on horizontal velocity and parallax. Default: `[1, 1]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<[f64; 2]>,
    /// How much later each strip's sway is than the one above, in cycles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<f64>,
}
