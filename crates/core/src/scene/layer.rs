//! A layer with its defaults filled in.

use super::{Content, Library, Property, Scene, TrackReader, Tracks};
use crate::checker::Checker;
use crate::number::{Bounds, DISTANCE, FACTOR, LENGTH, POSITIVE};
use crate::spec::{Anchor, Animated, BandsSpec, LayerSpec, PerspectiveSpec, Scale, SwaySpec};
use crate::track::Value;
use crate::{Blend, Color, Filter, MapObject, limits, per_axis};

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
    fn new(spec: &PerspectiveSpec, design: Option<[f64; 2]>, check: &mut Checker) -> Self {
        let horizon = check.number("horizon", spec.horizon, DISTANCE);
        let near = spec.near.or(design.map(|size| size[1]));
        if let Some(near) = near
            && (check.number("near", near, DISTANCE) - horizon).abs() < 1e-3
        {
            let message = format_args!("`horizon` and `near` are both {near}; move one of them");
            check.fail_at::<()>("horizon", message);
        }
        Self { horizon, near, fade: check.number("fade", spec.fade.unwrap_or(0.0), LENGTH) }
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

    fn new(spec: &BandsSpec, check: &mut Checker) -> Self {
        let counts = Bounds(1.0, limits::BANDS.into());
        Self {
            count: check.number("count", spec.count.0.into(), counts) as u32,
            speed: check.pair("speed", spec.speed.unwrap_or([1.0; 2]), FACTOR),
            phase: check.number("phase", spec.phase.unwrap_or(0.0), FACTOR),
        }
    }
}

impl Sway {
    fn new(spec: &SwaySpec, check: &mut Checker) -> Self {
        Self {
            by: check.pair("by", spec.by, DISTANCE),
            period: check.number("period", spec.period, POSITIVE),
            phase: check.pair_or("phase", spec.phase, 0.0, FACTOR),
        }
    }
}

impl Layer {
    /// Text and maps come `drawn` from the loader.
    pub(super) fn new(
        spec: &LayerSpec,
        scene: &Scene,
        library: &mut Library<'_>,
        drawn: Option<Content>,
        check: &mut Checker,
    ) -> Option<Self> {
        if let Some(name) = &spec.name
            && scene.layers.iter().any(|earlier| earlier.name.as_ref() == Some(name))
        {
            let message = format_args!("an earlier layer is called `{name}` too; rename one");
            return check.fail_at("name", message);
        }
        let is_art = spec.text.is_none();
        let follows = f64::from(u8::from(is_art));
        let repeat =
            spec.repeat.map_or([is_art && spec.map.is_none(); 2], |axes| axes.or([true; 2]));
        let mut tracks = TrackReader::new(&scene.params);
        let content = Content::new(spec, repeat, scene.size, library, drawn, &mut tracks, check)?;

        tracks.read(Property::Speed, &spec.speed, check);
        let angle = tracks.read(Property::Angle, &spec.angle, check).map_or(0.0, |angle| angle[0]);
        let spin = check.number("spin", spec.spin.unwrap_or(0.0), FACTOR);
        let turns = spin != 0.0 || tracks.so_far().change(Property::Angle);
        let usual_parallax = match spec.perspective {
            Some(_) => [1.0, 0.0],
            // The camera would carry the hinge off, and the layer would race round it.
            None if turns && repeat != [false; 2] => [0.0; 2],
            None => [follows; 2],
        };
        let parallax =
            check.pair("parallax", spec.parallax.map_or(usual_parallax, |pair| pair.0), FACTOR);
        let follow_zoom = spec.follow_zoom.unwrap_or(parallax[0].max(parallax[1]).max(0.0));
        let scale = match spec.scale {
            Some(Animated::Value(named)) if !matches!(named, Scale::By(_)) => named,
            _ => Scale::By(tracks.read(Property::Scale, &spec.scale, check).map_or([1.0; 2], pair)),
        };
        let mirror = spec.mirror.map_or([false; 2], |axes| axes.or([true; 2]));
        let blur = check.number("blur", spec.blur.unwrap_or(0.0), Bounds(0.0, limits::BLUR));
        // Text is drawn at several texels to a unit, and is crispest as their plain mean.
        let usual_filter = if is_art { scene.filter } else { Filter::Sharp };
        let layer = Self {
            name: spec.name.clone(),
            content,
            velocity: check.pair("velocity", spec.velocity.unwrap_or_default(), DISTANCE),
            parallax,
            origin: check.pair_or("origin", spec.origin, 0.0, DISTANCE),
            follow_zoom: check.number("follow_zoom", follow_zoom, FACTOR),
            follow_angle: check.number(
                "follow_angle",
                spec.follow_angle.unwrap_or(follows),
                FACTOR,
            ),
            angle,
            pivot: check.pair("pivot", spec.pivot.map_or([0.5; 2], |pivot| pivot.0), FACTOR),
            spin,
            perspective: spec.perspective.as_ref().map(|floor| {
                check.key("perspective", |check| Perspective::new(floor, scene.size, check))
            }),
            offset: tracks.read(Property::Offset, &spec.offset, check).map_or([0.0; 2], pair),
            anchor: spec.anchor,
            scale,
            repeat,
            mirror: per_axis(|a| mirror[a] && repeat[a]),
            flip: spec.flip.map_or([false; 2], |axes| axes.or([true, false])),
            spacing: check.pair_or("spacing", spec.spacing, 0.0, LENGTH),
            extend: per_axis(|a| spec.extend.unwrap_or_default().0[a].map(|on| on && !repeat[a])),
            clamp: spec.clamp.unwrap_or(false),
            opacity: tracks.read(Property::Opacity, &spec.opacity, check).map_or(1.0, |all| all[0]),
            tint: tracks.color(Property::Tint, &spec.tint, check).unwrap_or(Color::WHITE),
            haze: tracks.color(Property::Haze, &spec.haze, check).unwrap_or(Color::TRANSPARENT),
            blur,
            visible: spec.visible.unwrap_or(true),
            blend: spec.blend.unwrap_or_default(),
            filter: if blur > 0.0 { Filter::Linear } else { spec.filter.unwrap_or(usual_filter) },
            sway: spec.sway.as_ref().map(|sway| check.key("sway", |check| Sway::new(sway, check))),
            bands: spec
                .bands
                .as_ref()
                .map_or(Bands::WHOLE, |bands| check.key("bands", |check| Bands::new(bands, check))),
            tracks: tracks.finish(),
        };
        layer.check_together(turns, check).map(|()| layer)
    }

    /// Refuses keys that cannot be drawn together.
    fn check_together(&self, turns: bool, check: &mut Checker) -> Option<()> {
        let (is_floor, strips) = (self.perspective.is_some(), u64::from(self.bands.count));
        let max = u64::from(limits::SCATTERED);
        match &self.content {
            _ if is_floor && (turns || self.angle != 0.0) => check.fail_at(
                if self.spin == 0.0 { "angle" } else { "spin" },
                "a layer with `perspective` cannot turn; the scene's `camera_angle` rolls it",
            ),
            Content::Map(map) if is_floor && !map.objects.iter().all(MapObject::is_upright) => {
                check.fail_at("perspective", "a map with turned objects cannot be a floor")
            }
            Content::Scatter(_) if is_floor && strips > 1 => {
                check.fail_at("bands", "pictures that stand on a floor cannot be cut into `bands`")
            }
            Content::Scatter(scatter)
                if scatter.speed != [1.0; 2] && u64::from(scatter.count) * strips > max =>
            {
                let message = format_args!(
                    "with a `speed` for each picture, `count` times the bands may come to {max}"
                );
                check.fail_at("bands", message)
            }
            _ => check.passed(),
        }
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
