//! One layer's travel, and the velocities near it that make whole laps.

use std::sync::Arc;

use super::speeds::Outcome;
use super::tracks::clock_rate;
use super::{Change, MAX_TURN, Misfits, Movement, is_shown, is_small_change};
use crate::layout::{LayerTransform, Pose};
use crate::scene::{Content, Layer};
use crate::stage::Stage;
use crate::view::Framing;
use crate::{Scene, per_axis};

/// A layer that has a velocity.
pub(super) struct Travel {
    pub layer: usize,
    pub written: Pace,
    /// After how many scene units it looks the same again, on each axis where it ever does.
    laps: [Option<f64>; 2],
    /// The steps from its first band to its last.
    band_steps: f64,
    /// The factor that its `speed` puts on its velocity, which the paces include.
    clock: f64,
}

/// How fast a layer goes, in units a second.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pace {
    /// The velocity of its fastest band.
    velocity: [f64; 2],
    /// The horizontal velocity of the band at the other end.
    slow_band: f64,
}

impl Pace {
    pub fn speed(&self) -> f64 {
        let [x, y] = self.velocity;
        (x * x + y * y).sqrt()
    }

    /// The larger share by which its speed and its slow band's speed change.
    pub fn change_to(&self, to: Self) -> f64 {
        let is_banded = self.slow_band != self.velocity[0] && self.slow_band != 0.0;
        let of_band = if is_banded { to.slow_band / self.slow_band - 1.0 } else { 0.0 };
        (to.speed() / self.speed() - 1.0).abs().max(of_band.abs())
    }

    fn is_near(&self, other: Self) -> bool {
        let ([x, y], [other_x, other_y]) = (self.velocity, other.velocity);
        let turn = (x * other_y - y * other_x).abs();
        is_small_change(self.speed(), other.speed())
            && turn <= (x * other_x + y * other_y) * MAX_TURN.to_radians().tan()
    }
}

impl Travel {
    /// The layers of `scene` that travel.
    pub fn all(scene: &Scene, framing: &Framing) -> Vec<Self> {
        let stage = Stage::new(Arc::new(scene.clone()));
        let travel = |(index, layer): (usize, &Layer)| {
            let transform = Pose::new(&stage, index, framing).transform(0);
            let clock = clock_rate(scene, index);
            let velocity = layer.velocity.map(|part| part * clock);
            let [fast, slow] = band_ends(layer).map(|end| velocity[0] * layer.bands.speed[end]);
            let band_steps = f64::from(layer.bands.count - 1);
            let slow_band = if band_steps == 0.0 { fast } else { slow };
            let written = Pace { velocity: [fast, velocity[1]], slow_band };
            Self {
                layer: index,
                written,
                laps: per_axis(|a| lap(&transform, a)),
                band_steps,
                clock,
            }
        };
        let layers = scene
            .layers()
            .iter()
            .enumerate()
            .filter(|(_, layer)| is_shown(layer) && !matches!(layer.content, Content::Fill(_)));
        layers.map(travel).filter(|travel| travel.written.speed() > 0.0).collect()
    }

    /// Whether it comes round again along every axis that it moves on.
    pub fn can_lap(&self) -> bool {
        (0..2).all(|a| self.written.velocity[a] == 0.0 || self.laps[a].is_some())
    }

    /// How long its shortest lap takes.
    pub fn lap_seconds(&self) -> f64 {
        let along = |a: usize| Some(self.laps[a]? / self.written.velocity[a].abs());
        (0..2).filter_map(along).fold(f64::INFINITY, f64::min)
    }

    /// The length of one lap along each axis that it moves on, taken together.
    pub fn lap_diagonal(&self) -> f64 {
        let along = |a: usize| self.laps[a].filter(|_| self.written.velocity[a] != 0.0);
        along(0).unwrap_or(0.0).hypot(along(1).unwrap_or(0.0))
    }

    /// Whether the same paces fit both.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.written, self.laps, self.band_steps) == (other.written, other.laps, other.band_steps)
    }

    /// The pace at which it keeps up with a `leader` of its speed that has taken this `pace`.
    pub fn following(&self, leader: &Self, pace: Pace) -> Pace {
        let Pace { velocity: written, slow_band } = self.written;
        let factor = pace.speed() / leader.written.speed();
        let together = written == leader.written.velocity;
        let velocity = if together { pace.velocity } else { written.map(|part| part * factor) };
        let slow_band = if slow_band == written[0] { velocity[0] } else { slow_band * factor };
        Pace { velocity, slow_band }
    }

    /// The factors on its velocity that give whole laps in `seconds` on some axis: up to `each_way`
    /// slower ones and as many faster.
    pub fn factors(&self, seconds: f64, each_way: i32) -> impl Iterator<Item = f64> {
        let axes = (0..2)
            .filter_map(move |a| Some((self.written.velocity[a] * seconds / self.laps[a]?).abs()));
        let around = move |laps: f64| {
            (1 - each_way..=each_way).map(move |by| (laps.floor() + f64::from(by)) / laps)
        };
        axes.flat_map(around).filter(|&factor| is_small_change(1.0, factor))
    }

    /// The pace of whole laps in `seconds` that is nearest to `factor` times the written one, if it
    /// is a small change of speed and direction.
    pub fn fitted(&self, seconds: f64, factor: f64) -> Option<Pace> {
        // A velocity that differs from `base` by a whole multiple of `laps` laps.
        let snap = |a: usize, written: f64, base: f64, laps: f64| {
            if written == 0.0 && base == 0.0 {
                return Some(0.0);
            }
            let step = laps * self.laps[a]? / seconds;
            let snapped = base + ((written * factor - base) / step).round() * step;
            Some(if snapped.abs() < step * 1e-9 { 0.0 } else { snapped })
        };
        let Pace { velocity: [x, y], slow_band } = self.written;
        let velocity = [snap(0, x, 0.0, 1.0)?, snap(1, y, 0.0, 1.0)?];
        // Every band makes whole laps if one does and neighbours differ by whole laps.
        let slow_band = if slow_band == x {
            velocity[0]
        } else {
            snap(0, slow_band, velocity[0], self.band_steps)
                .filter(|&to| is_small_change(slow_band, to))?
        };
        // Bands that differed must still differ, or a floor would lose its perspective.
        let flattened = self.written.slow_band != x && slow_band == velocity[0];
        Some(Pace { velocity, slow_band }).filter(|&pace| !flattened && self.written.is_near(pace))
    }

    /// Gives the layer its fitted pace, and notes what changed.
    pub fn apply(
        &self,
        outcome: Outcome,
        layer: &mut Layer,
        misfits: Misfits,
        changes: &mut Vec<Change>,
    ) {
        let travel = Change::new(Some(self.layer), Movement::Travel, self.written.speed(), None);
        let Pace { velocity: [x, y], slow_band } = match (outcome, misfits) {
            (Outcome::Fits(pace), _) => {
                changes.push(Change { to: Some(pace.speed()), ..travel });
                pace
            }
            (Outcome::Follows(pace), Misfits::Dissolve) => {
                changes.push(Change { follows: Some(pace.speed()), ..travel });
                pace
            }
            (Outcome::Misfit, Misfits::Dissolve) => return changes.push(travel),
            (_, Misfits::Hold) => {
                layer.velocity = [0.0; 2];
                return changes.push(travel);
            }
        };
        let [fast, slow] = band_ends(layer);
        let across = if x == 0.0 { 0.0 } else { x / layer.bands.speed[fast] };
        layer.velocity = [across / self.clock, y / self.clock];
        if slow_band != x {
            layer.bands.speed[slow] = slow_band / across;
            if slow_band != 0.0 && matches!(outcome, Outcome::Fits(_)) {
                let (from, to) = (self.written.slow_band.abs(), Some(slow_band.abs()));
                changes.push(Change::new(Some(self.layer), Movement::SlowBand, from, to));
            }
        }
    }
}

/// Which of `bands.speed` is the faster, and which the slower.
fn band_ends(layer: &Layer) -> [usize; 2] {
    let [top, bottom] = layer.bands.speed.map(f64::abs);
    if layer.bands.count > 1 && bottom > top { [1, 0] } else { [0, 1] }
}

fn lap(transform: &LayerTransform<'_>, a: usize) -> Option<f64> {
    let layer = transform.layer;
    let (repeats, pictures) = match &layer.content {
        Content::Sequence(row) if row.axis == a => {
            let in_order = row.shuffle.is_none() || row.sprites.len() == 1;
            (row.lead_in == 0 && in_order, row.sprites.len())
        }
        Content::Scatter(scatter) => (!scatter.endless, 1),
        _ => (true, 1),
    };
    // Every other picture is flipped, so an odd number of them takes two rounds to look the same.
    let rounds = if layer.mirror[a] && pictures % 2 == 1 { 2.0 } else { 1.0 };
    let lap =
        rounds * (transform.tile[a] + transform.gap[a]) * transform.unit[a] / transform.scene_unit;
    (repeats && layer.repeat[a] && lap > 0.0).then_some(lap)
}
