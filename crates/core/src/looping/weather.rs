//! Scatters whose pictures have speeds or spins of their own. Each picture makes its nearest whole
//! laps and turns, so they fit any loop; a longer one changes them less.

use super::cost::Cost;
use super::tracks::clock_rate;
use super::travel::Travel;
use super::{Change, Movement, is_shown};
use crate::Scene;
use crate::scene::Content;

/// Rounding by up to this share is lost among the pictures' own differences.
const UNNOTICED_ROUNDING: f64 = 0.1;

/// One such scatter.
pub(super) struct Weather {
    layer: usize,
    clock: f64,
    /// The travel of its middle picture, if their speeds differ.
    fall: Option<Fall>,
    /// The turns a second of the picture that spins fastest.
    turns: f64,
}

struct Fall {
    /// In units a second.
    speed: f64,
    /// Laps a second along the axis that has the most.
    lap_rate: f64,
    /// The most by which whole laps miss a distance, in units.
    max_miss: f64,
}

impl Weather {
    /// The weather of `scene`. The layers that it moves are taken out of `travels`.
    pub fn all(scene: &Scene, travels: &mut Vec<Travel>) -> Vec<Self> {
        let layers = scene.layers().iter().enumerate().filter(|(_, layer)| is_shown(layer));
        let weather = layers.filter_map(|(layer, settled)| {
            let Content::Scatter(scatter) = &settled.content else { return None };
            let clock = clock_rate(scene, layer);
            let position = travels.iter().position(|travel| travel.layer == layer);
            let position = position.filter(|_| scatter.speed != [1.0; 2]);
            if position.is_some_and(|position| !travels[position].can_lap()) {
                return None;
            }
            let factor = scatter.speed[0].abs().midpoint(scatter.speed[1].abs());
            let fall = position.map(|position| travels.remove(position)).map(|travel| Fall {
                speed: factor * travel.written.speed(),
                lap_rate: factor / travel.lap_seconds(),
                max_miss: travel.lap_diagonal() / 2.0,
            });
            let turns = scatter.spin[0].abs().max(scatter.spin[1].abs()) * clock.abs() / 360.0;
            let fall = fall.filter(|fall| fall.speed > 0.0);
            (fall.is_some() || turns > 0.0).then_some(Self { layer, clock, fall, turns })
        });
        weather.collect()
    }

    pub fn cost(&self, seconds: f64) -> Cost {
        let of_laps = self.fall.as_ref().map_or(0.0, |fall| fall.max_miss / (fall.speed * seconds));
        let of_turns = if self.turns > 0.0 { 0.5 / (self.turns * seconds) } else { 0.0 };
        Cost::rounding((of_laps.max(of_turns) - UNNOTICED_ROUNDING).max(0.0))
    }

    /// Fits it to a loop of `seconds`, and tells what that does to its middle picture's speed.
    pub fn apply(&self, scene: &mut Scene, seconds: f64) -> Option<Change> {
        if let Content::Scatter(scatter) = &mut scene.layers[self.layer].content {
            scatter.loop_length = Some(self.clock.abs() * seconds);
        }
        let Fall { speed, lap_rate, .. } = *self.fall.as_ref()?;
        let laps = lap_rate * seconds;
        let to = speed * laps.round().max(1.0) / laps;
        Some(Change::new(Some(self.layer), Movement::Weather, speed, Some(to)))
    }
}
