//! How far each layer has moved at the speeds that the scene and a game give it.
//!
//! Distance is the exact integral of the speed, so it is the same at any frame rate. Each change
//! folds the past into one number per layer, so the state never grows.

use crate::scene::Property;
use crate::{Scene, Time};

/// A value that goes evenly from one number to another, and then stays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    from: f64,
    to: f64,
    start: Time,
    end: Time,
}

impl Ramp {
    pub const ONE: Self = Self::steady(1.0);

    pub const fn steady(value: f64) -> Self {
        Self { from: value, to: value, start: Time::ZERO, end: Time::ZERO }
    }

    pub fn new(from: f64, to: f64, start: Time, length: Time) -> Self {
        if length == Time::ZERO {
            Self::steady(to)
        } else {
            Self { from, to, start, end: start + length }
        }
    }

    pub fn at(&self, time: Time) -> f64 {
        if time >= self.end {
            return self.to;
        }
        let done = (time - self.start).0.max(0) as f64 / (self.end - self.start).0.max(1) as f64;
        self.from + (self.to - self.from) * done
    }

    pub fn finished(self) -> Self {
        Self::steady(self.to)
    }
}

/// A scene's time, and the speeds that turn it into each layer's motion.
#[derive(Clone, Debug)]
pub(crate) struct Motion {
    pub now: Time,
    /// When a speed last changed. Every ramp began then or earlier.
    since: Time,
    scene: Ramp,
    layers: Vec<Pace>,
}

#[derive(Clone, Copy, Debug)]
struct Pace {
    speed: Ramp,
    /// The layer's motion up to `since`.
    moved: f64,
}

impl Motion {
    pub fn new(layers: usize) -> Self {
        let layers = vec![Pace { speed: Ramp::ONE, moved: 0.0 }; layers];
        Self { now: Time::ZERO, since: Time::ZERO, scene: Ramp::ONE, layers }
    }

    /// The ticks in which `layer` would have come this far at a speed of 1.
    pub fn moved(&self, scene: &Scene, layer: usize) -> f64 {
        let (ramps, moved) = (self.ramps(scene, layer), self.layers[layer].moved);
        let factor = |time| ramps[0].at(time) * ramps[1].at(time);
        let written = |from, to| written(scene, layer, [from, to]);
        if self.now <= self.since {
            return moved + written(self.since, self.now) * factor(self.since);
        }
        let [a, b] = ramps.map(|ramp| ramp.end.clamp(self.since, self.now));
        // Between these moments the factor is quadratic.
        let moments = [self.since, a.min(b), a.max(b), self.now];
        moments.array_windows().fold(moved, |moved, &[from, to]| {
            let (ends, length) = (ramps.map(|ramp| [ramp.at(from), ramp.at(to)]), to - from);
            let factor = |share: f64| {
                ends.iter().map(|[start, end]| start + (end - start) * share).product::<f64>()
            };
            moved
                + match scene.speed_of(layer) {
                    _ if ends.iter().all(|[start, end]| start == end) => {
                        written(from, to) * factor(0.0)
                    }
                    // Simpson's rule is exact.
                    None => {
                        length.0 as f64 * ((factor(0.0) + 4.0 * factor(0.5) + factor(1.0)) / 6.0)
                    }
                    Some(track) => {
                        let weight = |at: f64| factor((at - from.seconds()) / length.seconds());
                        TICKS * track.weighted_integral([from.seconds(), to.seconds()], &weight)
                    }
                }
        })
    }

    /// The factor that a game has put on a layer's written speed.
    pub fn factor(&self, scene: &Scene, layer: usize) -> f64 {
        self.ramps(scene, layer).iter().map(|ramp| ramp.at(self.now)).product()
    }

    /// A layer with a `speed` of its own ignores the scene's.
    fn ramps(&self, scene: &Scene, layer: usize) -> [Ramp; 2] {
        let has_own = scene.layers()[layer].tracks.get(Property::Speed).is_some();
        [if has_own { Ramp::ONE } else { self.scene }, self.layers[layer].speed]
    }

    /// The factor on the whole scene, or on one layer apart from that.
    pub fn speed(&self, layer: Option<usize>) -> f64 {
        layer.map_or(&self.scene, |layer| &self.layers[layer].speed).at(self.now)
    }

    /// Folds the motion so far into one number for each layer.
    fn settle(&mut self, scene: &Scene) {
        for index in 0..self.layers.len() {
            self.layers[index].moved = self.moved(scene, index);
        }
        self.since = self.now;
    }

    pub fn set_speed(&mut self, scene: &Scene, layer: Option<usize>, factor: f64, ramp: Time) {
        self.settle(scene);
        let speed = layer.map_or(&mut self.scene, |layer| &mut self.layers[layer].speed);
        *speed = Ramp::new(speed.at(self.now), factor, self.now, ramp);
    }

    pub fn seek(&mut self, scene: &Scene, time: Time) {
        (self.now, self.since, self.scene) = (time, time, self.scene.finished());
        for (index, pace) in self.layers.iter_mut().enumerate() {
            *pace = Pace {
                speed: pace.speed.finished(),
                moved: written(scene, index, [Time::ZERO, time]),
            };
        }
    }

    /// The same motion for the layers of an `edited` scene, each of which may be a present one.
    pub fn rearranged(&self, scene: &Scene, edited: &Scene, formerly: &[Option<usize>]) -> Self {
        let mut settled = self.clone();
        settled.settle(scene);
        let pace = |(index, was): (usize, &Option<usize>)| {
            let fresh =
                Pace { speed: Ramp::ONE, moved: written(edited, index, [Time::ZERO, self.now]) };
            was.map_or(fresh, |was| settled.layers[was])
        };
        Self { layers: formerly.iter().enumerate().map(pace).collect(), ..settled }
    }
}

const TICKS: f64 = Time::TICKS_PER_SECOND as f64;

/// The ticks of motion that the scene gives `layer` between two moments.
fn written(scene: &Scene, layer: usize, [from, to]: [Time; 2]) -> f64 {
    scene.speed_of(layer).map_or((to - from).0 as f64, |track| {
        TICKS * (track.integral(to.seconds()) - track.integral(from.seconds()))
    })
}
