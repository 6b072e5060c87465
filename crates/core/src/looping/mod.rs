//! Fits a scene to a loop of a given length, without flattening its depth.
//!
//! Each motion is nudged to whole laps or cycles where that changes its rate by at most
//! [`MAX_CHANGE`]. One that cannot be fitted either dissolves into its own start or is held still.

mod cost;
mod speeds;
mod travel;

use std::sync::Arc;

use crate::number::POSITIVE;
use crate::scene::{Content, Layer};
use crate::view::Framing;
use crate::{Error, Scene, Sprite, View};
use cost::Cost;
use speeds::Ranking;
use travel::Travel;

/// The largest share by which a speed, a sway's rate or an animation's rate is changed.
pub const MAX_CHANGE: f64 = 0.25;
/// The largest angle by which a layer's direction is changed, in degrees.
pub const MAX_TURN: f64 = 1.0;
/// A change of rate by this share is as good as none, when a length is picked.
pub const UNNOTICED_CHANGE: f64 = 0.02;

/// A dissolve takes this many seconds, or this share of a short loop.
const DISSOLVE_SECONDS: f64 = 1.0;
const DISSOLVE_SHARE: f64 = 0.25;

/// A search tries every frame count up to this one, and from there on steps of its inverse.
const FINEST_SEARCH: f64 = 4000.0;

/// What becomes of motion that does not fit the loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Misfits {
    /// It keeps its rate, and the end of the loop dissolves into the start.
    #[default]
    Dissolve,
    /// It stands as at time 0.
    Hold,
}

/// One of the ways in which a layer moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Movement {
    /// Its velocity. The rate is its speed, in units a second.
    Travel,
    /// The travel of the slower of its outermost bands, in units a second.
    SlowBand,
    /// Its sway. The rate is in cycles a second.
    Sway,
    /// An animation that it shows. The rate is in cycles a second.
    Animation,
}

/// What fitting did to one movement.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The layer's index. What moves the whole scene has none.
    pub layer: Option<usize>,
    /// What moves.
    pub movement: Movement,
    /// Its rate as written.
    pub from: f64,
    /// Its rate in the loop, or `None` if it does not fit.
    pub to: Option<f64>,
    /// If it does not fit, the speed that it takes to keep up with layers of its speed that do.
    pub follows: Option<f64>,
}

impl Change {
    fn new(layer: Option<usize>, movement: Movement, from: f64, to: Option<f64>) -> Self {
        Self { layer, movement, from, to, follows: None }
    }
}

/// A scene fitted to a loop.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loop {
    /// The scene with its motion nudged.
    pub scene: Arc<Scene>,
    /// The length of the loop.
    pub seconds: f64,
    /// Every movement whose rate changed or that does not fit, by layer.
    pub changes: Vec<Change>,
    /// For how many of its last seconds the loop dissolves; 0 if it need not.
    pub dissolve_seconds: f64,
}

impl Loop {
    /// The share of the frame one loop earlier in the frame at `seconds` into the loop, from 0 to 1.
    /// Sum the two in premultiplied colour; fitted layers are the same in both.
    pub fn dissolve_at(&self, seconds: f64) -> f64 {
        if self.dissolve_seconds == 0.0 {
            return 0.0;
        }
        let done = (1.0 - (self.seconds - seconds) / self.dissolve_seconds).clamp(0.0, 1.0);
        done * done * (3.0 - 2.0 * done)
    }
}

/// Fits one scene to loops, and finds lengths that suit it.
pub struct Looper<'a> {
    scene: &'a Scene,
    speeds: Ranking,
    /// The rates of all sways and animations, each once, slowest first.
    cycles: Vec<f64>,
}

impl<'a> Looper<'a> {
    /// The view matters where a layer's scale, and so its lap, depends on it.
    pub fn new(scene: &'a Scene, view: &View) -> Self {
        let framing = Framing::new(scene, view, [0.0; 2], 1.0);
        let moving = || scene.layers().iter().filter(|layer| shows_motion(layer));
        let sways = moving().filter_map(sway_rate);
        let animations =
            moving().flat_map(|layer| layer.content.sprites()).filter_map(animation_rate);
        let mut cycles: Vec<f64> = sways.chain(animations).collect();
        cycles.sort_by(f64::total_cmp);
        cycles.dedup();
        Self { scene, speeds: Ranking::new(Travel::all(scene, &framing)), cycles }
    }

    /// The scene fitted to a loop of `seconds`.
    pub fn fit(&self, seconds: f64, misfits: Misfits) -> Result<Loop, Error> {
        POSITIVE.check("loop", seconds)?;
        let mut scene = self.scene.clone();
        let mut changes = Vec::new();
        for (travel, outcome) in self.speeds.fit(seconds) {
            travel.apply(outcome, &mut scene.layers[travel.layer], misfits, &mut changes);
        }
        for (index, layer) in scene.layers.iter_mut().enumerate().filter(|(_, l)| shows_motion(l)) {
            fit_cycles(layer, misfits, |movement, from| {
                let to = whole_cycles(from, seconds);
                changes.push(Change::new(Some(index), movement, from, to));
                to
            })?;
        }
        changes.retain(|change| change.to.is_none_or(|to| (to / change.from - 1.0).abs() > 1e-9));
        changes.sort_by_key(|change| (change.layer, change.movement as u8, change.from.to_bits()));
        changes.dedup();
        let dissolves =
            misfits == Misfits::Dissolve && changes.iter().any(|change| change.to.is_none());
        let dissolve_seconds =
            if dissolves { DISSOLVE_SECONDS.min(seconds * DISSOLVE_SHARE) } else { 0.0 };
        Ok(Loop { scene: Arc::new(scene), seconds, changes, dissolve_seconds })
    }

    /// The shortest length in whole frames, up to `max` seconds, that everything fits.
    pub fn shortest_exact(&self, fps: f64, max: f64) -> Option<f64> {
        lengths(fps, max).find(|&seconds| self.is_exact(seconds))
    }

    /// The length in whole frames, up to `max` seconds, that everything fits and that is nearest
    /// to `seconds`.
    pub fn nearest_exact(&self, seconds: f64, fps: f64, max: f64) -> Option<f64> {
        let mut lengths: Vec<f64> = lengths(fps, max).collect();
        lengths.sort_by(|a, b| (a - seconds).abs().total_cmp(&(b - seconds).abs()));
        lengths.into_iter().find(|&seconds| self.is_exact(seconds))
    }

    /// The length in whole frames, from `min` to `max` seconds, that suits the scene best. Of those
    /// that the most movements fit, it is the shortest that changes no rate by more than
    /// [`UNNOTICED_CHANGE`] or, failing that, the one that changes rates least.
    pub fn best_between(&self, fps: f64, min: f64, max: f64) -> Option<f64> {
        let mut best: Option<(Cost, f64)> = None;
        for seconds in lengths(fps, max).filter(|&seconds| seconds >= min) {
            let max_misfits = best.map_or(usize::MAX, |(cost, _)| cost.misfits);
            let Some(cost) = self.cost(seconds, max_misfits).map(Cost::as_noticed) else {
                continue;
            };
            if cost == Cost::default() {
                return Some(seconds);
            }
            best = best.filter(|(least, _)| *least <= cost).or(Some((cost, seconds)));
        }
        best.map(|(_, seconds)| seconds)
    }

    /// Whether everything fits a loop of `seconds`.
    pub fn is_exact(&self, seconds: f64) -> bool {
        self.cost(seconds, 0).is_some()
    }

    /// What a loop of `seconds` costs, unless over `max_misfits` movements do not fit it.
    fn cost(&self, seconds: f64, max_misfits: usize) -> Option<Cost> {
        let costs = self.cycles.iter().map(|&rate| {
            whole_cycles(rate, seconds).map_or(Cost::misfit(0), |to| Cost::change(to / rate - 1.0))
        });
        let cost = costs.fold(Cost::default(), Cost::plus);
        Some(cost.plus(self.speeds.cost(seconds, max_misfits.checked_sub(cost.misfits)?)?))
    }
}

/// The lengths that a search tries, shortest first.
fn lengths(fps: f64, max: f64) -> impl Iterator<Item = f64> {
    let longer = |frames: &f64| Some(frames + (frames / FINEST_SEARCH).ceil());
    let lengths = std::iter::successors(Some(1.0), longer).map(move |frames| frames / fps);
    lengths.take_while(move |&seconds| seconds > 0.0 && seconds.is_finite() && seconds <= max)
}

/// Whether `to` is near enough to `from` to stand in for it.
fn is_small_change(from: f64, to: f64) -> bool {
    (to - from).abs() <= from.abs() * (MAX_CHANGE + 1e-12)
}

fn whole_cycles(rate: f64, seconds: f64) -> Option<f64> {
    Some((rate * seconds).round() / seconds).filter(|&to| is_small_change(rate, to))
}

fn shows_motion(layer: &Layer) -> bool {
    layer.opacity > 0.0 && !matches!(layer.content, Content::Fill(_))
}

fn sway_rate(layer: &Layer) -> Option<f64> {
    layer.sway.filter(|sway| sway.by != [0.0; 2]).map(|sway| sway.period.recip())
}

fn animation_rate(sprite: &Sprite) -> Option<f64> {
    (sprite.frames().len() > 1).then(|| sprite.period().recip())
}

/// Gives a layer's sway and animations the rates that `fit` answers with.
fn fit_cycles(
    layer: &mut Layer,
    misfits: Misfits,
    mut fit: impl FnMut(Movement, f64) -> Option<f64>,
) -> Result<(), Error> {
    if let (Some(rate), Some(sway)) = (sway_rate(layer), &mut layer.sway) {
        match (fit(Movement::Sway, rate), misfits) {
            (Some(rate), _) => sway.period = rate.recip(),
            // An endless period keeps the swing that its phase gives it.
            (None, Misfits::Hold) => sway.period = f64::INFINITY,
            (None, Misfits::Dissolve) => {}
        }
    }
    layer.content.retime(|sprite| {
        let from = sprite.period().recip();
        match (fit(Movement::Animation, from), misfits) {
            (Some(to), _) => *sprite = sprite.stretched(from / to),
            (None, Misfits::Hold) => *sprite = sprite.held(),
            (None, Misfits::Dissolve) => {}
        }
    });
    Ok(())
}
