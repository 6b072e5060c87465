//! Values that a game has set in place of the written ones.

use crate::Time;
use crate::scene::Property;
use crate::track::{Value, lerp};

/// A set value, reached evenly from the one that showed when it was set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Override {
    from: Value,
    /// With none, it goes back to what is written.
    to: Option<Value>,
    start: Time,
    length: Time,
}

impl Override {
    pub fn new(from: Value, to: Option<Value>, start: Time, length: Time) -> Self {
        Self { from, to, start, length }
    }

    /// The value at `now`. It asks for the `written` one only if it needs that.
    pub fn value(&self, now: Time, written: impl FnOnce() -> Value) -> Value {
        let (to, elapsed) = (self.to.unwrap_or_else(written), (now - self.start).max(Time::ZERO));
        if elapsed >= self.length {
            to
        } else {
            lerp(self.from, to, elapsed.0 as f64 / self.length.0 as f64)
        }
    }

    pub fn finish(&mut self) {
        self.length = Time::ZERO;
    }

    /// The same on a clock that is `ahead` of the present one.
    pub fn shifted(self, ahead: Time) -> Self {
        Self { start: self.start + ahead, ..self }
    }
}

/// The overrides of a layer or of the camera. Neither has more than four, and setting allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides([Option<(Property, Override)>; 4]);

impl Overrides {
    pub fn value(&self, property: Property, now: Time, written: impl FnOnce() -> Value) -> Value {
        match self.0.iter().flatten().find(|(own, _)| *own == property) {
            Some((_, set)) => set.value(now, written),
            None => written(),
        }
    }

    pub fn set(&mut self, property: Property, set: Override) {
        let slot = self.0.iter_mut().find(|slot| slot.is_none_or(|(own, _)| own == property));
        *slot.expect("there is a slot for each setting") = Some((property, set));
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Override> {
        self.0.iter_mut().flatten().map(|(_, set)| set)
    }
}
