//! A layer with its defaults filled in.

use super::{Content, Keys, Library, Scene};
use crate::number::{Bounds, DISTANCE, FACTOR, FRACTION, LENGTH, POSITIVE};
use crate::spec::{Anchor, BandsSpec, LayerSpec, Scale, SwaySpec};
use crate::{Blend, Color, Error, Filter, KeyPath, Sprite, limits, per_axis};

/// One layer of a [`Scene`]. Distances are in scene units.
#[derive(Clone, Debug)]
pub struct Layer {
    /// How code and messages refer to it.
    pub name: Option<String>,
    /// What it shows.
    pub content: Content,
    /// The way the art moves, in units a second.
    pub velocity: [f64; 2],
    /// 1 moves with the world, 0 stays on screen.
    pub parallax: [f64; 2],
    /// The camera position at which parallax moves nothing.
    pub origin: [f64; 2],
    /// The layer is zoomed by `zoom ^ follow_zoom`.
    pub follow_zoom: f64,
    /// Added to its position.
    pub offset: [f64; 2],
    /// The point of the tile that lies on that point of the view. With none, the tile's top-left
    /// lies on the design rectangle's.
    pub anchor: Option<Anchor>,
    /// How large the art is drawn.
    pub scale: Scale,
    /// Whether it repeats along each axis.
    pub repeat: [bool; 2],
    /// Whether every other copy is flipped. It is true only on an axis that repeats.
    pub mirror: [bool; 2],
    /// Whether the art is flipped.
    pub flip: [bool; 2],
    /// The gap between copies.
    pub spacing: [f64; 2],
    /// Where the outermost texels go on for ever: `[[left, right], [top, bottom]]`.
    pub extend: [[bool; 2]; 2],
    /// Whether it stops before an edge would enter the view.
    pub clamp: bool,
    /// From 0 to 1.
    pub opacity: f64,
    /// A colour to multiply by.
    pub tint: Color,
    /// How it goes over the layers behind it.
    pub blend: Blend,
    /// How its pictures are sampled.
    pub filter: Filter,
    /// A swing to and fro.
    pub sway: Option<Sway>,
    /// Its horizontal strips. A plain layer is one strip.
    pub bands: Bands,
}

/// Adds `by·sin(2π(time/period + phase))` to a layer's position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sway {
    /// How far it swings to each side.
    pub by: [f64; 2],
    /// In seconds.
    pub period: f64,
    /// In cycles.
    pub phase: f64,
}

/// Horizontal strips that each move in their own way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bands {
    /// How many strips a tile is cut into.
    pub count: u32,
    /// Factors on horizontal velocity and parallax in the first and the last strip.
    pub speed: [f64; 2],
    /// How much later each strip's sway is than the one above, in cycles.
    pub phase: f64,
}

impl Bands {
    const WHOLE: Self = Self { count: 1, speed: [1.0; 2], phase: 0.0 };

    /// The factor on horizontal velocity and parallax in strip `band`, counted from the top.
    pub fn speed_of(&self, band: u32) -> f64 {
        let [top, bottom] = self.speed;
        top + (bottom - top) * f64::from(band) / f64::from((self.count - 1).max(1))
    }

    fn new(spec: &BandsSpec, keys: Keys<'_>) -> Result<Self, Error> {
        keys.number("count", spec.count.0.into(), Bounds(1.0, limits::BANDS.into()))?;
        Ok(Self {
            count: spec.count.0,
            speed: keys.pair("speed", spec.speed.unwrap_or([1.0; 2]), FACTOR)?,
            phase: keys.number("phase", spec.phase.unwrap_or(0.0), FACTOR)?,
        })
    }
}

impl Sway {
    fn new(spec: &SwaySpec, keys: Keys<'_>) -> Result<Self, Error> {
        Ok(Self {
            by: keys.pair("by", spec.by, DISTANCE)?,
            period: keys.number("period", spec.period, POSITIVE)?,
            phase: keys.number("phase", spec.phase.map_or(0.0, |p| p.0[0]), FACTOR)?,
        })
    }
}

impl Layer {
    pub(super) fn new(
        spec: &LayerSpec,
        key: &KeyPath,
        scene: &Scene,
        library: &mut Library<'_>,
        text: Option<&Sprite>,
    ) -> Result<Self, Error> {
        let keys = Keys(key);
        let is_art = spec.text.is_none();
        let repeat = spec.repeat.map_or([is_art; 2], |axes| axes.or([true; 2]));
        let mirror = spec.mirror.map_or([false; 2], |axes| axes.or([true; 2]));
        let parallax = spec.parallax.map_or([f64::from(u8::from(is_art)); 2], |pair| pair.0);
        let parallax = keys.pair("parallax", parallax, FACTOR)?;
        let follow_zoom = spec.follow_zoom.unwrap_or(parallax[0].max(parallax[1]).max(0.0));
        let scale =
            spec.scale.as_ref().and_then(|v| v.value().copied()).unwrap_or(Scale::By([1.0; 2]));
        if let Scale::By(factors) = scale {
            keys.pair("scale", factors, POSITIVE)?;
        }
        // Text is drawn at several texels to a unit, and is crispest as their plain mean.
        let usual_filter = if is_art { scene.filter } else { Filter::Sharp };
        let sway = spec.sway.as_ref().map(|sway| Sway::new(sway, Keys(&key.key("sway"))));
        let bands = spec.bands.as_ref().map(|bands| Bands::new(bands, Keys(&key.key("bands"))));
        Ok(Self {
            name: spec.name.clone(),
            content: Content::new(spec, key, repeat, scene, library, text)?,
            velocity: keys.pair("velocity", spec.velocity.unwrap_or_default(), DISTANCE)?,
            parallax,
            origin: keys.pair("origin", spec.origin.map_or([0.0; 2], |pair| pair.0), DISTANCE)?,
            follow_zoom: keys.number("follow_zoom", follow_zoom, FACTOR)?,
            offset: keys.pair(
                "offset",
                spec.offset.as_ref().and_then(|v| v.value().copied()).unwrap_or_default(),
                DISTANCE,
            )?,
            anchor: spec.anchor,
            scale,
            repeat,
            mirror: per_axis(|a| mirror[a] && repeat[a]),
            flip: spec.flip.map_or([false; 2], |axes| axes.or([true, false])),
            spacing: keys.pair("spacing", spec.spacing.map_or([0.0; 2], |pair| pair.0), LENGTH)?,
            extend: per_axis(|a| spec.extend.unwrap_or_default().0[a].map(|on| on && !repeat[a])),
            clamp: spec.clamp.unwrap_or(false),
            opacity: keys.number(
                "opacity",
                spec.opacity.as_ref().and_then(|v| v.value().copied()).unwrap_or(1.0),
                FRACTION,
            )?,
            tint: spec.tint.as_ref().and_then(|v| v.value().copied()).unwrap_or(Color::WHITE),
            blend: spec.blend.unwrap_or_default(),
            filter: spec.filter.unwrap_or(usual_filter),
            sway: sway.transpose()?,
            bands: bands.transpose()?.unwrap_or(Bands::WHOLE),
        })
    }
}

/// The axis along which a layer's tiles follow one another: the one that repeats; with both, the
/// faster; otherwise x.
pub(crate) fn main_axis(repeat: [bool; 2], velocity: [f64; 2]) -> usize {
    usize::from(repeat[1] && (!repeat[0] || velocity[1].abs() > velocity[0].abs()))
}
