//! Fits a scene to a loop of a given length, without flattening its depth.
//!
//! Each motion is nudged to whole laps or cycles where that changes its rate by at most
//! [`MAX_CHANGE`]. One that cannot be fitted either dissolves into its own start or is held still.

mod change;
mod cost;
mod cycles;
mod speeds;
mod tracks;
mod travel;
mod weather;

use std::borrow::Cow;
use std::sync::Arc;

use crate::number::POSITIVE;
use crate::scene::{Layer, Property};
use crate::view::Framing;
use crate::{Error, Scene, Setting, View};
pub use change::{Change, Movement, TrackId};
use cost::Cost;
use speeds::Ranking;
use travel::Travel;
use weather::Weather;

/// The largest share by which a layer's speed or a cycle's rate is changed.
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
    scene: Cow<'a, Scene>,
    view: View,
    speeds: Ranking,
    weather: Vec<Weather>,
    /// The tracks and cycles as they are written, each kind and rate once.
    cycles: Vec<Change>,
}

/// What is done to a track or a cycle.
#[derive(Clone, Copy)]
enum Retime {
    Keep,
    /// Its rate is multiplied by this.
    Faster(f64),
    Hold,
}

impl Retime {
    /// The factor on its rate.
    fn factor(self) -> f64 {
        match self {
            Self::Keep => 1.0,
            Self::Faster(factor) => factor,
            Self::Hold => 0.0,
        }
    }
}

impl<'a> Looper<'a> {
    /// The view matters where a layer's scale, and so its lap, depends on it.
    pub fn new(scene: &'a Scene, view: &View) -> Self {
        Self::of(Cow::Borrowed(scene), *view)
    }

    /// Likewise, for a scene that will play with these `settings`. A track of the camera or of a
    /// parameter that one of them replaces need not fit.
    pub fn with_settings(scene: &'a Scene, view: &View, settings: &[Setting<'_>]) -> Self {
        let replaces = |setting: &Setting<'_>, id| match (*setting, id) {
            (Setting::Param(name, Some(_)), TrackId::Param(index)) => {
                scene.params[index].name == name
            }
            (Setting::Camera(Some(_)), TrackId::Key(Property::Camera))
            | (Setting::Zoom(Some(_)), TrackId::Key(Property::Zoom))
            | (Setting::CameraAngle(Some(_)), TrackId::Key(Property::CameraAngle)) => true,
            _ => false,
        };
        let mut held = scene.clone();
        tracks::retime(&mut held, |change| match change.movement {
            Movement::Track(id) | Movement::EndingTrack(id)
                if settings.iter().any(|setting| replaces(setting, id)) =>
            {
                Retime::Hold
            }
            _ => Retime::Keep,
        });
        Self::of(Cow::Owned(held), *view)
    }

    fn of(scene: Cow<'a, Scene>, view: View) -> Self {
        let mut travels = Travel::all(&scene, &Framing::new(&scene, &view, [0.0; 2], 1.0));
        let weather = Weather::all(&scene, &mut travels);
        let (mut cycles, mut copy) = (Vec::new(), Scene::clone(&scene));
        let mut note = |change| {
            cycles.push(Change { layer: None, ..change });
            Retime::Keep
        };
        tracks::retime(&mut copy, &mut note);
        cycles::retime(&mut copy, &mut note);
        cycles.sort_by(|a, b| a.from.total_cmp(&b.from));
        cycles.dedup();
        Self { scene, view, speeds: Ranking::new(travels), weather, cycles }
    }

    /// The time at which the last of the scene's tracks ends, if any does.
    pub fn end(&self) -> Option<f64> {
        let ending =
            self.cycles.iter().filter(|it| matches!(it.movement, Movement::EndingTrack(_)));
        ending.map(|track| track.from).reduce(f64::max)
    }

    /// The scene fitted to a loop of `seconds`.
    pub fn fit(&self, seconds: f64, misfits: Misfits) -> Result<Loop, Error> {
        POSITIVE.check("loop", seconds)?;
        let (mut scene, mut changes) = (Scene::clone(&self.scene), Vec::new());
        let mut fit = |change: Change| {
            let to = fitted_rate(&change, seconds);
            changes.push(Change { to, ..change });
            match (to, misfits) {
                (Some(to), _) => Retime::Faster(to / change.from),
                (None, Misfits::Dissolve) => Retime::Keep,
                (None, Misfits::Hold) => Retime::Hold,
            }
        };
        // Tracks come first, as one that is held changes how far a layer goes.
        tracks::retime(&mut scene, &mut fit);
        let Self { speeds, weather, .. } = Self::of(Cow::Owned(scene.clone()), self.view);
        cycles::retime(&mut scene, &mut fit);
        for (travel, outcome) in speeds.fit(seconds) {
            travel.apply(outcome, &mut scene.layers[travel.layer], misfits, &mut changes);
        }
        changes.extend(weather.iter().filter_map(|weather| weather.apply(&mut scene, seconds)));

        changes.retain(|change| change.to.is_none_or(|to| (to / change.from - 1.0).abs() > 1e-9));
        changes.sort_by_key(|change| (change.layer, change.from.to_bits()));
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

    /// The shortest length in whole frames, up to `max` seconds, that everything fits as it is.
    pub fn shortest_unchanged(&self, fps: f64, max: f64) -> Option<f64> {
        lengths(fps, max)
            .find(|&seconds| self.cost(seconds, 0).is_some_and(|it| !it.changes_rates()))
    }

    /// Whether everything fits a loop of `seconds`.
    pub fn is_exact(&self, seconds: f64) -> bool {
        self.cost(seconds, 0).is_some()
    }

    /// What a loop of `seconds` costs, unless over `max_misfits` movements do not fit it.
    fn cost(&self, seconds: f64, max_misfits: usize) -> Option<Cost> {
        let cycles = self.cycles.iter().map(|cycle| {
            fitted_rate(cycle, seconds)
                .map_or(Cost::misfit(0), |to| Cost::change(to / cycle.from - 1.0))
        });
        let costs = cycles.chain(self.weather.iter().map(|weather| weather.cost(seconds)));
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

/// The rate at which a track or a cycle comes round whole in `seconds`, if it can.
fn fitted_rate(cycle: &Change, seconds: f64) -> Option<f64> {
    let to = (cycle.from * seconds).round().max(1.0) / seconds;
    match cycle.movement {
        Movement::EndingTrack(_) => None,
        // Weather never dissolves, which would show as a flicker all over the picture.
        Movement::Flutter | Movement::Twinkle => Some(to),
        _ => is_small_change(cycle.from, to).then_some(to),
    }
}

fn is_shown(layer: &Layer) -> bool {
    layer.visible && (layer.opacity > 0.0 || layer.tracks.change(Property::Opacity))
}
