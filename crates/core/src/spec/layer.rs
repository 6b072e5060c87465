//! The keys of a layer.

use serde::{Deserialize, Serialize};

use super::{
    Anchor, Animated, Axes, BandsSpec, Blend, Extend, Filter, FontWeight, Fonts, MapSpec,
    OutlineSpec, Pair, PerspectiveSpec, Pivot, Scale, ScatterSpec, Seed, StopSpec, SwaySpec,
    TextAlign,
};
use crate::Color;

/// One layer. It shows one of `image`, `images`, `scatter`, `map`, `color`, `gradient` and `text`.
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
    /// A tile or object layer of a Tiled map or an LDtk project.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<MapSpec>,
    /// A fill of the whole view, or the colour of `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Animated<Color>>,
    /// A fill of the whole view, from top to bottom: colours, or `[colour, position]` from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gradient: Option<Animated<Vec<StopSpec>>>,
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
    /// From 1 to 1000, `normal` or `bold`. Default: that of the font.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub font_weight: Option<FontWeight>,
    /// A line around the letters of `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outline: Option<OutlineSpec>,
    /// Lines of `text` that are wider than this many scene units are wrapped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_width: Option<f64>,
    /// The way the art moves, in units a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub velocity: Option<[f64; 2]>,
    /// A factor on the clock of velocity, spin, sway and flutter, in place of the scene's `speed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<Animated<f64>>,
    /// 1 moves with the world, 0 stays on screen. Default: 1, or 0 for `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parallax: Option<Pair>,
    /// The camera position at which parallax moves nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Pair>,
    /// The layer is zoomed by `zoom ^ follow_zoom`. Default: the larger `parallax`, at least 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follow_zoom: Option<f64>,
    /// A factor on the camera's angle. Default: 1, or 0 for `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follow_angle: Option<f64>,
    /// Turns the layer about its `pivot`, in degrees clockwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angle: Option<Animated<f64>>,
    /// A point of its tile, named like `anchor` or as `[x, y]` shares of it. Default: `center`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pivot: Option<Pivot>,
    /// Degrees a second, added to `angle`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spin: Option<f64>,
    /// Lays the layer out as a floor or a ceiling.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub perspective: Option<PerspectiveSpec>,
    /// Moves the layer, in scene units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<Animated<[f64; 2]>>,
    /// That point of the tile lies on that point of the view.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<Anchor>,
    /// A number, `[x, y]`, `width`, `height`, `cover`, `contain`, `stretch` or `shrink`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<Animated<Scale>>,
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
    pub opacity: Option<Animated<f64>>,
    /// A colour to multiply by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tint: Option<Animated<Color>>,
    /// A colour that the art is mixed toward, by that colour's alpha.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub haze: Option<Animated<Color>>,
    /// The standard deviation of a Gaussian blur, in scene units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blur: Option<f64>,
    /// `false` hides the layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visible: Option<bool>,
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
