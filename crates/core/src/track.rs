//! Values that change with the time or with a parameter.

use crate::Time;
use crate::spec::Ease;

/// A number, a pair or a premultiplied colour. A number or a pair is repeated to fill it.
pub(crate) type Value = [f64; 4];

pub(crate) fn lerp(from: Value, to: Value, share: f64) -> Value {
    std::array::from_fn(|c| from[c] + (to[c] - from[c]) * share)
}

/// A checked track.
#[derive(Clone, Debug)]
pub struct Track {
    /// With none, the track is its parameter. A periodic track ends one period after it starts.
    keys: Vec<Key>,
    /// `width` for each key. Only a gradient has more than one.
    values: Vec<Value>,
    width: usize,
    period: Option<f64>,
    by: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Key {
    at: f64,
    ease: Ease,
    /// The integral of the first channel from the first key to this one.
    area: f64,
}

/// A place between two keys.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    keys: [usize; 2],
    share: f64,
}

impl Track {
    /// Takes rising keys that span at most one `period`, and equally many values for each.
    pub(crate) fn new(
        mut keys: Vec<(f64, Ease)>,
        mut values: Vec<Value>,
        period: Option<f64>,
        by: Option<usize>,
    ) -> Self {
        let width = values.len() / keys.len().max(1);
        if let (Some(period), Some(&(first, ease))) = (period, keys.first())
            && keys[keys.len() - 1].0 < first + period
        {
            keys.push((first + period, ease));
            values.extend_from_within(..width);
        }
        let keys = keys.into_iter().map(|(at, ease)| Key { at, ease, area: 0.0 }).collect();
        let mut track = Self { keys, values, width, period, by };
        for next in 1..track.keys.len() {
            track.keys[next].area = track.area_into(next, 1.0);
        }
        track
    }

    /// A track that keeps one value, or all the values of one gradient.
    pub(crate) fn constant(values: Vec<Value>) -> Self {
        Self::new(vec![(0.0, Ease::Linear)], values, None, None)
    }

    /// The times of its keys, or the values of its parameter at them.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = f64> {
        self.keys.iter().map(|key| key.at)
    }

    /// How the key at `index` is reached, and its values. A number or a pair is repeated to fill
    /// four channels, a colour is premultiplied, and a gradient has each colour and its position.
    pub fn key(&self, index: usize) -> (Ease, &[[f64; 4]]) {
        (self.keys[index].ease, &self.values[index * self.width..][..self.width])
    }

    /// After how much it starts again.
    pub fn period(&self) -> Option<f64> {
        self.period
    }

    /// The index of the parameter that it runs by, if not by the time.
    pub fn by(&self) -> Option<usize> {
        self.by
    }

    /// Whether it follows a parameter, or any two of its keys differ.
    pub fn changes(&self) -> bool {
        self.keys.is_empty()
            || self.values[self.width..] != self.values[..self.values.len() - self.width]
    }

    /// The same track, taking `factor` times as long.
    pub fn stretched(&self, factor: f64) -> Self {
        let stretch = |key: &Key| Key { at: key.at * factor, area: key.area * factor, ..*key };
        let period = self.period.map(|period| period * factor);
        Self { keys: self.keys.iter().map(stretch).collect(), period, ..self.clone() }
    }

    /// A track that stays as this one is at `at`.
    pub fn held(&self, at: f64) -> Self {
        if self.keys.is_empty() {
            return self.clone();
        }
        let cursor = self.cursor(at);
        Self::constant((0..self.width).map(|slot| self.value_at(cursor, slot)).collect())
    }

    /// Its value for an `input`, which is the time in seconds or the parameter's value.
    pub(crate) fn value(&self, input: Value) -> Value {
        if self.keys.is_empty() { input } else { self.value_at(self.cursor(input[0]), 0) }
    }

    /// Likewise all the values of a gradient.
    pub(crate) fn values(&self, input: Value) -> Vec<Value> {
        if self.keys.is_empty() { vec![input] } else { self.held(input[0]).values }
    }

    pub(crate) fn cursor(&self, at: f64) -> Cursor {
        // Rounding, to a tick or within a period, must not hold a jump back.
        let slack = if self.by.is_none() { Time(2).seconds() } else { 0.0 } + at.abs() * 1e-15;
        self.locate(self.wrapped(at + slack).1, slack)
    }

    pub(crate) fn value_at(&self, Cursor { keys, share }: Cursor, slot: usize) -> Value {
        let [from, to] = keys.map(|key| self.values[key * self.width + slot]);
        lerp(from, to, share)
    }

    /// The integral of its first channel from 0 to `end`.
    pub fn integral(&self, end: f64) -> f64 {
        self.antiderivative(end) - self.antiderivative(0.0)
    }

    /// The integral over a span of its first channel times `weight`, which is at most quadratic.
    pub(crate) fn weighted_integral(&self, span: [f64; 2], weight: &dyn Fn(f64) -> f64) -> f64 {
        let Some(period) = self.period else { return self.quadrature(span, weight) };
        let ([from, to], first) = (span, self.keys[0].at);
        let shift = self.wrapped(from).0 * period;
        let head_end = to.min(first + shift + period);
        let whole = ((to - head_end) / period).floor();
        let tail = head_end + whole * period;
        // The mean of a quadratic at evenly spaced points is its mean one deviation to either side.
        let middle = head_end - first + (whole - 1.0) / 2.0 * period;
        let deviation = period * ((whole * whole - 1.0).max(0.0) / 12.0).sqrt();
        let mean = |at| (weight(at + middle - deviation) + weight(at + middle + deviation)) / 2.0;
        self.quadrature([from - shift, head_end - shift], &|at| weight(at + shift))
            + whole * self.quadrature([first, first + period], &mean)
            + self.quadrature([first, first + to - tail], &|at| weight(at + tail - first))
    }

    /// Gauss's three points between each two keys, which are exact up to the fifth degree.
    fn quadrature(&self, [from, to]: [f64; 2], weight: &dyn Fn(f64) -> f64) -> f64 {
        const NODE: f64 = 0.774_596_669_241_483_4;
        let (mut start, mut sum) = (from, 0.0);
        let inner = &self.keys[self.keys.partition_point(|key| key.at <= from)..];
        for end in inner.iter().map(|key| key.at).take_while(|&at| at < to).chain([to]) {
            let (middle, half) = ((start + end) / 2.0, (end - start) / 2.0);
            for (node, ninths) in [(-NODE, 5.0), (0.0, 8.0), (NODE, 5.0)] {
                let at = middle + half * node;
                sum += half * ninths / 9.0 * weight(at) * self.value_at(self.locate(at, 0.0), 0)[0];
            }
            start = end;
        }
        sum
    }

    /// The whole periods before `at`, and where it lies among the keys.
    fn wrapped(&self, at: f64) -> (f64, f64) {
        let Some(period) = self.period else { return (0.0, at) };
        let into = at - self.keys[0].at;
        (into.div_euclid(period), self.keys[0].at + into.rem_euclid(period))
    }

    /// Picks the keys around `at`, and mixes them as at `slack` before it.
    fn locate(&self, at: f64, slack: f64) -> Cursor {
        let next = self.keys.partition_point(|key| key.at <= at);
        if next == 0 || next == self.keys.len() {
            return Cursor { keys: [next.saturating_sub(1); 2], share: 0.0 };
        }
        let (from, to) = (self.keys[next - 1], self.keys[next]);
        let t = ((at - slack - from.at) / (to.at - from.at)).max(0.0);
        let share = match to.ease {
            Ease::Linear => t,
            Ease::Smooth => t * t * (3.0 - 2.0 * t),
            Ease::In => t * t,
            Ease::Out => t * (2.0 - t),
            Ease::Step => 0.0,
        };
        Cursor { keys: [next - 1, next], share }
    }

    fn antiderivative(&self, at: f64) -> f64 {
        let ((periods, at), last) = (self.wrapped(at), self.keys.len() - 1);
        let next = self.keys.partition_point(|key| key.at <= at);
        let before = next.saturating_sub(1);
        let from = self.keys[before];
        let within = if next == 0 || next > last {
            from.area + (at - from.at) * self.values[before * self.width][0]
        } else {
            self.area_into(next, (at - from.at) / (self.keys[next].at - from.at))
        };
        periods * self.keys[last].area + within
    }

    /// The integral from the first key to a share `t` of the way to key `next` from the one before.
    fn area_into(&self, next: usize, t: f64) -> f64 {
        let (from, to) = (self.keys[next - 1], self.keys[next]);
        let [start, end] = [next - 1, next].map(|key| self.values[key * self.width][0]);
        let eased = match to.ease {
            Ease::Linear => t * t / 2.0,
            Ease::Smooth => t * t * t * (1.0 - t / 2.0),
            Ease::In => t * t * t / 3.0,
            Ease::Out => t * t * (1.0 - t / 3.0),
            Ease::Step => 0.0,
        };
        from.area + (to.at - from.at) * (start * t + (end - start) * eased)
    }
}
