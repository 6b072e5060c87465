//! Pictures strewn over an area.
//!
//! The area is cut into a grid, and a cell holds at most one picture. Which cells do, and where in
//! them, follows from the seed alone. So only cells in view need cost anything.

use std::sync::Arc;

use super::{Keys, Library, Property, TrackReader};
use crate::number::{Bounds, DISTANCE, FACTOR, FRACTION, LENGTH, POSITIVE};
use crate::spec::ScatterSpec;
use crate::{Error, KeyPath, Sprite, limits, per_axis};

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
        key: &KeyPath,
        repeat: [bool; 2],
        design: Option<[f64; 2]>,
        library: &mut Library<'_>,
        reader: &mut TrackReader<'_>,
    ) -> Result<Self, Error> {
        let keys = Keys(key);
        let [x, y, width, height] = spec
            .area
            .or(design.map(|[width, height]| [0.0, 0.0, width, height]))
            .ok_or_else(|| key.error("give `scatter` an `area`, or the scene a `size`"))?;
        let size = [width, height];
        for a in 0..2 {
            let least = if repeat[a] { 1e-3 } else { 0.0 };
            keys.number("area", size[a], Bounds(least, limits::DISTANCE))?;
        }
        let scale = keys.range("scale", spec.scale, 1.0, POSITIVE)?;
        let flutter = spec.flutter.as_ref().map(|flutter| {
            let keys = Keys(&key.key("flutter"));
            Ok(Flutter {
                by: keys.pair("by", flutter.by, DISTANCE)?,
                period: keys.number("period", flutter.period, POSITIVE)?,
            })
        });
        let twinkle = spec.twinkle.as_ref().map(|twinkle| {
            let keys = Keys(&key.key("twinkle"));
            Ok(Twinkle {
                depth: keys.number("depth", twinkle.depth, FRACTION)?,
                period: keys.number("period", twinkle.period, POSITIVE)?,
            })
        });
        let min_distance = keys.number("min_distance", spec.min_distance.unwrap_or(0.0), LENGTH)?;
        let count = spec.count.0;
        // Each centre keeps half the distance from its cell's edges, except at an open end.
        let room = per_axis(|a| size[a] + if repeat[a] { 0.0 } else { min_distance });
        let cells = grid(room, count, min_distance).map_err(|most| {
            key.key("min_distance").error(format!(
                "at this distance {most} pictures fit into the area, not {count}; \
                 lower `count` or `min_distance`, or enlarge `area`"
            ))
        })?;
        let sprites = library.list(&spec.images, &key.key("images"))?;
        let largest = per_axis(|a| sprites.iter().fold(0.0, |most, one| one.size()[a].max(most)));
        let reach = largest.map(|side| side * scale[1] / 2.0);
        let laps = per_axis(|a| if repeat[a] { 2.0 * reach[a] / size[a] } else { 0.0 });
        if f64::from(count) * laps[0].max(laps[1]).max(laps[0] * laps[1])
            > MAX_OVERLAP.max(count.into())
        {
            return Err(key.error(format!(
                "the pictures would lie more than {MAX_OVERLAP} deep; enlarge `area` or lower `count`"
            )));
        }
        Ok(Self {
            sprites,
            count,
            seed: spec.seed.unwrap_or_default().0,
            corner: keys.pair("area", [x, y], DISTANCE)?,
            size,
            min_distance,
            scale,
            flip: spec.flip.map_or([false; 2], |axes| axes.or([true, false])),
            endless: spec.endless.unwrap_or(false),
            speed: keys.range("speed", spec.speed, 1.0, FACTOR)?,
            opacity: keys.range("opacity", spec.opacity, 1.0, FRACTION)?,
            angle: keys.range("angle", spec.angle, 0.0, FACTOR)?,
            spin: keys.range("spin", spec.spin, 0.0, FACTOR)?,
            flutter: flutter.transpose()?,
            twinkle: twinkle.transpose()?,
            amount: reader
                .read(key, Property::Amount, &spec.amount)?
                .map_or(1.0, |amount| amount[0]),
            loop_length: None,
            id: Arc::default(),
            cells,
            pitch: per_axis(|a| room[a] / f64::from(cells[a])),
            share: 1.0,
        })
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
    let mut most = [wanted; 2];
    if distance > 0.0 {
        wanted = (width * height / (6.0 * distance * distance)).max(count).min(wanted);
        most = [width, height].map(|side| (side / distance).floor());
    }
    if most[0] * most[1] < count {
        return Err(most[0] * most[1]);
    }
    let rows = (wanted * height / width).sqrt().round().max(1.0).min(most[1]).min(wanted.ceil());
    let columns = (wanted / rows).ceil().min(most[0]);
    Ok([columns as u32, rows.max((count / columns).ceil()) as u32])
}
