//! A layer with its defaults filled in.

use super::{Content, Keys, Library, Property, Scene, TrackReader, Tracks, color_of};
use crate::number::{Bounds, DISTANCE, FACTOR, LENGTH, POSITIVE};
use crate::spec::{Anchor, Animated, BandsSpec, LayerSpec, PerspectiveSpec, Scale, SwaySpec};
use crate::track::Value;
use crate::{Blend, Color, Error, Filter, KeyPath, limits, per_axis};

/// One layer of a [`Scene`]. Distances are in scene units. A key that a track drives has its value
/// at time 0.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
    /// A factor on the camera's angle.
    pub follow_angle: f64,
    /// How it is turned about its pivot, in degrees.
    pub angle: f64,
    /// The point that it turns about, as shares of its tile.
    pub pivot: [f64; 2],
    /// Degrees a second, added to its angle.
    pub spin: f64,
    /// Whether it is a floor or a ceiling.
    pub perspective: Option<Perspective>,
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
    /// A colour that its art is mixed toward.
    pub haze: Color,
    /// The standard deviation of the blur that its content has been given.
    pub blur: f64,
    /// Whether it shows.
    pub visible: bool,
    /// How it goes over the layers behind it.
    pub blend: Blend,
    /// How its pictures are sampled.
    pub filter: Filter,
    /// A swing to and fro.
    pub sway: Option<Sway>,
    /// Its horizontal strips. A plain layer is one strip.
    pub bands: Bands,
    /// The keys that change.
    pub tracks: Tracks,
}

/// A floor or, if `near` is above `horizon`, a ceiling.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Perspective {
    /// The y at which it vanishes.
    pub horizon: f64,
    /// The y of the row that keeps its size. With none, the bottom of the view.
    pub near: Option<f64>,
    /// Within this distance of the horizon it fades to nothing.
    pub fade: f64,
}

impl Perspective {
    fn new(
        spec: &PerspectiveSpec,
        keys: Keys<'_>,
        design: Option<[f64; 2]>,
    ) -> Result<Self, Error> {
        let horizon = keys.number("horizon", spec.horizon, DISTANCE)?;
        let near = spec.near.or(design.map(|size| size[1]));
        if let Some(near) = near
            && (keys.number("near", near, DISTANCE)? - horizon).abs() < 1e-3
        {
            let message = format!("`horizon` and `near` are both {near}; move one of them");
            return Err(keys.0.key("horizon").error(message));
        }
        Ok(Self { horizon, near, fade: keys.number("fade", spec.fade.unwrap_or(0.0), LENGTH)? })
    }
}

/// Adds `by·sin(2π(time/period + phase))` to a layer's position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sway {
    /// How far it swings to each side.
    pub by: [f64; 2],
    /// In seconds.
    pub period: f64,
    /// In cycles, along x and y.
    pub phase: [f64; 2],
}

/// Horizontal strips that each move in their own way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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
            phase: keys.pair("phase", spec.phase.map_or([0.0; 2], |pair| pair.0), FACTOR)?,
        })
    }
}

impl Layer {
    pub(super) fn new(
        spec: &LayerSpec,
        key: &KeyPath,
        scene: &Scene,
        library: &mut Library<'_>,
        drawn: Option<Content>,
    ) -> Result<Self, Error> {
        let keys = Keys(key);
        let is_art = spec.text.is_none();
        let mut reader = TrackReader { params: &scene.params, tracks: Tracks::default() };
        let repeat =
            spec.repeat.map_or([is_art && spec.map.is_none(); 2], |axes| axes.or([true; 2]));
        reader.read(key, Property::Speed, &spec.speed)?;
        let angle = reader.read(key, Property::Angle, &spec.angle)?.map_or(0.0, |angle| angle[0]);
        let spin = keys.number("spin", spec.spin.unwrap_or(0.0), FACTOR)?;
        let turns = spin != 0.0 || reader.tracks.change(Property::Angle);
        let usual_parallax = match spec.perspective {
            Some(_) => [1.0, 0.0],
            // The camera would carry the hinge off, and the layer would race round it.
            None if turns && repeat != [false; 2] => [0.0; 2],
            None => [f64::from(u8::from(is_art)); 2],
        };
        let mirror = spec.mirror.map_or([false; 2], |axes| axes.or([true; 2]));
        let parallax =
            keys.pair("parallax", spec.parallax.map_or(usual_parallax, |pair| pair.0), FACTOR)?;
        let follow_zoom = spec.follow_zoom.unwrap_or(parallax[0].max(parallax[1]).max(0.0));
        let scale = match spec.scale {
            Some(Animated::Value(named)) if !matches!(named, Scale::By(_)) => named,
            _ => {
                Scale::By(pair(reader.read(key, Property::Scale, &spec.scale)?.unwrap_or([1.0; 4])))
            }
        };
        let blur = keys.number("blur", spec.blur.unwrap_or(0.0), Bounds(0.0, limits::BLUR))?;
        let perspective = spec
            .perspective
            .as_ref()
            .map(|floor| Perspective::new(floor, Keys(&key.key("perspective")), scene.size));
        // Text is drawn at several texels to a unit, and is crispest as their plain mean.
        let usual_filter = if is_art { scene.filter } else { Filter::Sharp };
        let sway = spec.sway.as_ref().map(|sway| Sway::new(sway, Keys(&key.key("sway"))));
        let bands = spec.bands.as_ref().map(|bands| Bands::new(bands, Keys(&key.key("bands"))));
        let layer = Self {
            name: spec.name.clone(),
            content: Content::new(spec, key, repeat, scene, library, drawn, &mut reader)?,
            velocity: keys.pair("velocity", spec.velocity.unwrap_or_default(), DISTANCE)?,
            parallax,
            origin: keys.pair("origin", spec.origin.map_or([0.0; 2], |pair| pair.0), DISTANCE)?,
            follow_zoom: keys.number("follow_zoom", follow_zoom, FACTOR)?,
            follow_angle: keys.number(
                "follow_angle",
                spec.follow_angle.unwrap_or(u8::from(is_art).into()),
                FACTOR,
            )?,
            angle,
            pivot: keys.pair("pivot", spec.pivot.map_or([0.5; 2], |pivot| pivot.0), FACTOR)?,
            spin,
            perspective: perspective.transpose()?,
            offset: pair(reader.read(key, Property::Offset, &spec.offset)?.unwrap_or_default()),
            anchor: spec.anchor,
            scale,
            repeat,
            mirror: per_axis(|a| mirror[a] && repeat[a]),
            flip: spec.flip.map_or([false; 2], |axes| axes.or([true, false])),
            spacing: keys.pair("spacing", spec.spacing.map_or([0.0; 2], |pair| pair.0), LENGTH)?,
            extend: per_axis(|a| spec.extend.unwrap_or_default().0[a].map(|on| on && !repeat[a])),
            clamp: spec.clamp.unwrap_or(false),
            opacity: reader
                .read(key, Property::Opacity, &spec.opacity)?
                .map_or(1.0, |share| share[0]),
            tint: color_of(&spec.tint, reader.read(key, Property::Tint, &spec.tint)?)
                .unwrap_or(Color::WHITE),
            haze: color_of(&spec.haze, reader.read(key, Property::Haze, &spec.haze)?)
                .unwrap_or(Color::TRANSPARENT),
            blur,
            visible: spec.visible.unwrap_or(true),
            blend: spec.blend.unwrap_or_default(),
            filter: if blur > 0.0 { Filter::Linear } else { spec.filter.unwrap_or(usual_filter) },
            sway: sway.transpose()?,
            bands: bands.transpose()?.unwrap_or(Bands::WHOLE),
            tracks: reader.tracks,
        };
        layer.check_together(key, turns).map(|()| layer)
    }

    /// Refuses keys that cannot be drawn together.
    fn check_together(&self, key: &KeyPath, turns: bool) -> Result<(), Error> {
        let (is_floor, strips) = (self.perspective.is_some(), self.bands.count);
        let (own, message): (_, String) = match &self.content {
            _ if is_floor && (turns || self.angle != 0.0) => (
                if self.spin == 0.0 { "angle" } else { "spin" },
                "a layer with `perspective` cannot turn; the scene's `camera_angle` rolls it"
                    .into(),
            ),
            Content::Map(map)
                if is_floor && !map.objects.iter().all(|object| object.is_upright()) =>
            {
                ("perspective", "a map with turned objects cannot be a floor".into())
            }
            Content::Scatter(_) if is_floor && strips > 1 => {
                ("bands", "pictures that stand on a floor cannot be cut into `bands`".into())
            }
            Content::Scatter(scatter)
                if scatter.speed != [1.0; 2]
                    && u64::from(scatter.count) * u64::from(strips) > limits::SCATTERED.into() =>
            {
                let max = limits::SCATTERED;
                (
                    "bands",
                    format!(
                        "with a `speed` for each picture, `count` times the bands may come to {max}"
                    ),
                )
            }
            _ => return Ok(()),
        };
        Err(key.key(own).error(message))
    }

    /// The value of a key at time 0.
    pub(crate) fn written(&self, property: Property) -> Value {
        match (property, &self.content, self.scale) {
            (Property::Opacity, ..) => [self.opacity; 4],
            (Property::Tint, ..) => self.tint.premultiplied(1.0),
            (Property::Haze, ..) => self.haze.premultiplied(1.0),
            (Property::Offset, ..) => {
                [self.offset[0], self.offset[1], self.offset[0], self.offset[1]]
            }
            (Property::Angle, ..) => [self.angle; 4],
            (Property::Scale, _, Scale::By([x, y])) => [x, y, x, y],
            (Property::Amount, Content::Scatter(scatter), _) => [scatter.amount; 4],
            _ => [1.0; 4],
        }
    }
}

/// The axis along which a layer's tiles follow one another: the one that repeats; with both, the
/// faster; otherwise x.
pub(crate) fn main_axis(repeat: [bool; 2], velocity: [f64; 2]) -> usize {
    usize::from(repeat[1] && (!repeat[0] || velocity[1].abs() > velocity[0].abs()))
}

fn pair([x, y, ..]: Value) -> [f64; 2] {
    [x, y]
}
