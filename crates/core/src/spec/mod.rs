//! A scene as it is written in TOML or JSON: nothing checked, nothing filled in.
//!
//! Its tables gain keys, so build them with `..Default::default()`.

mod layer;
mod layer_list;
mod needs;
#[cfg(feature = "schema")]
mod schema;
mod tables;
mod track;
mod values;
mod words;
mod written;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Color;
pub use layer::LayerSpec;
pub(crate) use layer_list::too_many_layers;
pub use needs::TextSpec;
#[cfg(feature = "schema")]
pub use schema::json_schema;
pub use tables::{
    BandsSpec, FlutterSpec, MapSpec, OutlineSpec, PerspectiveSpec, ScatterSpec, SwaySpec,
    TwinkleSpec,
};
pub use track::{Animated, KeySpec, TrackSpec};
pub use values::{
    Axes, Extend, FontWeight, Fonts, Frames, Pair, Param, Pivot, Scale, Seed, StopSpec, Whole,
};
pub use words::{Anchor, Blend, Ease, Filter, Fit, TextAlign};

/// A scrolling background.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a scene")]
pub struct SceneSpec {
    /// Where editors find the JSON Schema. crankie ignores it.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The design rectangle, in scene units, and the default output size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<[f64; 2]>,
    /// How the design rectangle is scaled to the output. Default: `cover`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fit: Option<Fit>,
    /// Which point of the design rectangle lies on that point of the output. Default: `center`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub align: Option<Anchor>,
    /// The colour behind all layers. Default: transparent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<Animated<Color>>,
    /// How pictures are sampled, unless a layer says otherwise. Default: `linear`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<Filter>,
    /// A factor on the clock of velocity, spin, sway and flutter. Default: 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<Animated<f64>>,
    /// The camera's position, unless the game sets it. Default: 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<Animated<Pair>>,
    /// The camera's zoom, unless the game sets it. Default: 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zoom: Option<Animated<f64>>,
    /// The camera's angle in degrees, unless the game sets it. Default: 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera_angle: Option<Animated<f64>>,
    /// Named numbers and colours, which tracks follow and the game can set.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub params: BTreeMap<String, Animated<Param>>,
    /// Atlas files, whose frames and animations become sprites.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub atlases: Vec<String>,
    /// Named pictures and animations.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub sprites: BTreeMap<String, SpriteSpec>,
    /// The layers, back to front.
    #[serde(rename = "layer", deserialize_with = "layer_list::read")]
    pub layers: Vec<LayerSpec>,
}

/// A named picture or animation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a sprite")]
pub struct SpriteSpec {
    /// The picture that it is cut from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// `[x, y, width, height]` within `image`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rect: Option<[Whole; 4]>,
    /// A count of frames running right from `rect`, or a list of pictures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frames: Option<Frames>,
    /// Frames a second. Default: 12.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fps: Option<f64>,
    /// How long each frame shows, in seconds, in place of `fps`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub durations: Option<Vec<f64>>,
    /// Texels to a scene unit: 2 for art drawn at twice its size. Default: 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub density: Option<f64>,
    /// The texels on each side, `[x, y]`, that reach beyond its tile: the outline of a text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<[Whole; 2]>,
    /// The size of the clear picture that `pieces` are put on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<[Whole; 2]>,
    /// Parts of other pictures that make up this one, in place of `image`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pieces: Option<Vec<PieceSpec>>,
}

/// A part of a sprite.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a piece")]
pub struct PieceSpec {
    /// The picture that it is cut from.
    pub image: String,
    /// `[x, y, width, height]` within `image`.
    pub rect: [Whole; 4],
    /// Where its top-left stands in the sprite.
    pub at: [Whole; 2],
}
