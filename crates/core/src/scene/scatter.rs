//! Pictures strewn over an area.
//!
//! The area is cut into a grid, and a cell holds at most one picture. Which cells do, and where in
//! them, follows from the seed alone. So only cells in view need cost anything.

use std::sync::Arc;

use super::{Library, Property, TrackReader};
use crate::checker::Checker;
use crate::number::{Bounds, DISTANCE, FACTOR, FRACTION, LENGTH, POSITIVE};
use crate::spec::ScatterSpec;
use crate::{Sprite, limits, per_axis};

/// Pictures strewn over an area. Distances are in units before the layer's `scale`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scatter {
    /// The pictures, in equal shares.
    pub sprites: Vec<Sprite>,
    /// How many stand in the area.
    pub count: u32,
    /// Picks the arrangement.
    pub seed: i64,
    /// The top-left of the area, which adds to the layer's offset.
    pub corner: [f64; 2],
    /// The size of the area.
    pub size: [f64; 2],
    /// The least distance between two centres.
    pub min_distance: f64,
    /// The least and the most that a picture is scaled by.
    pub scale: [f64; 2],
    /// Along which axes about half of the pictures are flipped.
    pub flip: [bool; 2],
    /// Whether each repeat of the area has an arrangement of its own.
    pub endless: bool,
    /// The least and the most factor on the layer's velocity that a picture has.
    pub speed: [f64; 2],
    /// Likewise its opacity.
    pub opacity: [f64; 2],
    /// Likewise its angle at time 0, in degrees.
    pub angle: [f64; 2],
    /// Likewise its spin, in degrees a second.
    pub spin: [f64; 2],
    /// A sway of each picture.
    pub flutter: Option<Flutter>,
    /// A swing of each picture's opacity.
    pub twinkle: Option<Twinkle>,
    /// The share of the pictures that show at time 0.
    pub amount: f64,
    /// In a loop, the seconds of the layer's motion in which each picture with its own speed or
    /// spin makes the nearest whole laps and turns.
    pub(crate) loop_length: Option<f64>,
    /// Tells it from other scatters, for as long as it lives.
    pub(crate) id: Arc<()>,
    /// Columns and rows of the grid.
    pub(crate) cells: [u32; 2],
    /// The size of a cell.
    pub(crate) pitch: [f64; 2],
    /// Its share of the most scattered pictures in a frame.
    pub(crate) share: f64,
}

/// Adds `by·sin(2π(time/period + phase))` to a picture's position, with a seeded phase.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flutter {
    /// How far it swings to each side, in scene units.
    pub by: [f64; 2],
    /// In seconds.
    pub period: f64,
}

/// Swings a picture's opacity between 1 and `1 − depth`, with a seeded phase.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Twinkle {
    /// From 0 to 1.
    pub depth: f64,
    /// In seconds.
    pub period: f64,
}

/// How many pictures may lie on one another, on average, in an area that repeats both ways.
const MAX_OVERLAP: f64 = 4096.0;

impl Scatter {
    pub(super) fn new(
        spec: &ScatterSpec,
        repeat: [bool; 2],
        design: Option<[f64; 2]>,
        library: &mut Library<'_>,
        tracks: &mut TrackReader<'_>,
        check: &mut Checker,
    ) -> Option<Self> {
        let area = spec.area.or(design.map(|[width, height]| [0.0, 0.0, width, height]));
        let Some([x, y, width, height]) = area else {
            return check.fail("give `scatter` an `area`, or the scene a `size`");
        };
        let size = per_axis(|a| {
            let min = if repeat[a] { 1e-3 } else { 0.0 };
            check.number("area", [width, height][a], Bounds(min, limits::DISTANCE))
        });
        let min_distance = check.number("min_distance", spec.min_distance.unwrap_or(0.0), LENGTH);
        let count = spec.count.0;
        // Each centre keeps half the distance from its cell's edges, except at an open end.
        let room = per_axis(|a| size[a] + if repeat[a] { 0.0 } else { min_distance });
        let cells = match grid(room, count, min_distance) {
            Ok(cells) => cells,
            Err(max) => {
                let message = format_args!(
                    "at this distance {max} pictures fit into the area, not {count}; \
                     lower `count` or `min_distance`, or enlarge `area`"
                );
                return check.fail_at("min_distance", message);
            }
        };
        let scatter = Self {
            sprites: library.list("images", &spec.images, check)?,
            count,
            seed: spec.seed.unwrap_or_default().0,
            corner: check.pair("area", [x, y], DISTANCE),
            size,
            min_distance,
            scale: check.range("scale", spec.scale, 1.0, POSITIVE),
            flip: spec.flip.map_or([false; 2], |axes| axes.or([true, false])),
            endless: spec.endless.unwrap_or(false),
            speed: check.range("speed", spec.speed, 1.0, FACTOR),
            opacity: check.range("opacity", spec.opacity, 1.0, FRACTION),
            angle: check.range("angle", spec.angle, 0.0, FACTOR),
            spin: check.range("spin", spec.spin, 0.0, FACTOR),
            flutter: spec.flutter.as_ref().map(|flutter| {
                check.key("flutter", |check| Flutter {
                    by: check.pair("by", flutter.by, DISTANCE),
                    period: check.number("period", flutter.period, POSITIVE),
                })
            }),
            twinkle: spec.twinkle.as_ref().map(|twinkle| {
                check.key("twinkle", |check| Twinkle {
                    depth: check.number("depth", twinkle.depth, FRACTION),
                    period: check.number("period", twinkle.period, POSITIVE),
                })
            }),
            amount: tracks.read(Property::Amount, &spec.amount, check).map_or(1.0, |all| all[0]),
            loop_length: None,
            id: Arc::default(),
            cells,
            pitch: per_axis(|a| room[a] / f64::from(cells[a])),
            share: 1.0,
        };
        if scatter.overlap(repeat) > MAX_OVERLAP.max(count.into()) {
            return check.fail(format_args!(
                "the pictures would lie more than {MAX_OVERLAP} deep; enlarge `area` or lower `count`"
            ));
        }
        Some(scatter)
    }

    /// How many pictures may lie on one another, on average.
    fn overlap(&self, repeat: [bool; 2]) -> f64 {
        let laps = per_axis(|a| {
            let largest = self.sprites.iter().fold(0.0, |max, sprite| sprite.size()[a].max(max));
            if repeat[a] { largest * self.scale[1] / self.size[a] } else { 0.0 }
        });
        f64::from(self.count) * laps[0].max(laps[1]).max(laps[0] * laps[1])
    }

    /// Whether its pictures have angles of their own.
    pub fn turns(&self) -> bool {
        self.angle != [0.0; 2] || self.spin != [0.0; 2]
    }
}

/// Columns and rows of at least `count` cells, none narrower than `distance`; or how many fit.
fn grid([width, height]: [f64; 2], count: u32, distance: f64) -> Result<[u32; 2], f64> {
    let count = f64::from(count.max(1));
    // Empty cells make the arrangement irregular, but each cell also needs room to play in.
    let mut wanted = 3.0 * count;
    let mut max = [wanted; 2];
    if distance > 0.0 {
        wanted = (width * height / (6.0 * distance * distance)).max(count).min(wanted);
        max = [width, height].map(|side| (side / distance).floor());
    }
    if max[0] * max[1] < count {
        return Err(max[0] * max[1]);
    }
    let rows = (wanted * height / width).sqrt().round().max(1.0).min(max[1]).min(wanted.ceil());
    let columns = (wanted / rows).ceil().min(max[0]);
    Ok([columns as u32, rows.max((count / columns).ceil()) as u32])
}
