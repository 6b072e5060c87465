//! The tables within a layer.

use serde::{Deserialize, Serialize};

use super::{Animated, Axes, Pair, Seed, Whole};
use crate::Color;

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
    /// `[least, most]`: each picture gets a factor on the layer's velocity between them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<Pair>,
    /// `[least, most]`: each picture gets an opacity between them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opacity: Option<Pair>,
    /// `[least, most]`: each picture is turned by an angle between them, in degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angle: Option<Pair>,
    /// `[least, most]`: each picture turns at a rate between them, in degrees a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spin: Option<Pair>,
    /// A sway of each picture, with a phase of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flutter: Option<FlutterSpec>,
    /// A swing of each picture's opacity, with a phase of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twinkle: Option<TwinkleSpec>,
    /// The share of the pictures that show, from 0 to 1. Default: 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<Animated<f64>>,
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
    /// Where in the swing it starts, in cycles. `[x, y]` that differ give an ellipse.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<Pair>,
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

/// Adds `by·sin(2π(time/period + phase))` to each scattered picture's position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `by` and `period`")]
pub struct FlutterSpec {
    /// How far it swings to each side, in scene units.
    pub by: [f64; 2],
    /// The seconds that one swing takes.
    pub period: f64,
}

/// Swings each scattered picture's opacity between 1 and `1 − depth`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `depth` and `period`")]
pub struct TwinkleSpec {
    /// From 0 to 1.
    pub depth: f64,
    /// The seconds that one swing takes.
    pub period: f64,
}

/// A floor or, if `near` is above `horizon`, a ceiling.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `horizon`")]
pub struct PerspectiveSpec {
    /// The y at which it vanishes, in scene units.
    pub horizon: f64,
    /// The y of the row that keeps its size. Default: the design rectangle's bottom.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub near: Option<f64>,
    /// Within this many units of the horizon it fades to nothing. Default: 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fade: Option<f64>,
}

/// A line around letters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `width` and `color`")]
pub struct OutlineSpec {
    /// How far it reaches out from the letters, in scene units.
    pub width: f64,
    /// Default: black.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
}

/// One layer of a tile map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `file` and `layer`")]
pub struct MapSpec {
    /// A Tiled map or an LDtk project.
    pub file: String,
    /// The name of a tile or object layer. It may be left out if there is only one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layer: Option<String>,
    /// The name of an LDtk level. Default: the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
}
