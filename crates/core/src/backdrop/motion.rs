//! How far each layer has moved when a game changes its speed.
//!
//! Distance is the exact integral of the speed, so it is the same at any frame rate. Each change
//! folds the past into one number per layer, so the state never grows.

use crate::Time;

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

    /// The ticks in which `layer` would have come this far at the speed that the scene gives it.
    pub fn moved(&self, layer: usize) -> f64 {
        let pace = &self.layers[layer];
        let speed = |time| self.scene.at(time) * pace.speed.at(time);
        if self.now <= self.since {
            return pace.moved + (self.now - self.since).0 as f64 * speed(self.since);
        }
        let [a, b] = [self.scene.end, pace.speed.end].map(|end| end.clamp(self.since, self.now));
        // Between these moments the speed is quadratic, for which Simpson's rule is exact.
        let moments = [self.since, a.min(b), a.max(b), self.now];
        moments.windows(2).fold(pace.moved, |moved, span| {
            let length = (span[1] - span[0]).0;
            let middle = speed(span[0] + Time(length / 2));
            moved + length as f64 * ((speed(span[0]) + 4.0 * middle + speed(span[1])) / 6.0)
        })
    }

    /// The factor on the whole scene, or on one layer apart from that.
    pub fn speed(&self, layer: Option<usize>) -> f64 {
        layer.map_or(&self.scene, |layer| &self.layers[layer].speed).at(self.now)
    }

    pub fn set_speed(&mut self, layer: Option<usize>, factor: f64, ramp: Time) {
        for index in 0..self.layers.len() {
            self.layers[index].moved = self.moved(index);
        }
        self.since = self.now;
        let speed = layer.map_or(&mut self.scene, |layer| &mut self.layers[layer].speed);
        *speed = Ramp::new(speed.at(self.now), factor, self.now, ramp);
    }

    pub fn seek(&mut self, time: Time) {
        (self.now, self.since, self.scene) = (time, time, self.scene.finished());
        for pace in &mut self.layers {
            *pace = Pace { speed: pace.speed.finished(), moved: time.0 as f64 };
        }
    }

    /// The same motion for other layers, each of which may be one of the present ones.
    pub fn rearranged(&self, formerly: &[Option<usize>]) -> Self {
        let fresh = Pace { speed: Ramp::ONE, moved: self.since.0 as f64 };
        let layers = formerly.iter().map(|was| was.map_or(fresh, |was| self.layers[was])).collect();
        Self { layers, ..*self }
    }
}
