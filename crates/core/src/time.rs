//! Time as a whole number of ticks, so that it never drifts or stalls.

use std::ops::{Add, Sub};

use crate::Error;
use crate::number::Bounds;

/// A moment or a duration, in ticks of 1/705,600,000 s, which all common frame rates divide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub i64);

impl Time {
    /// The start of a scene.
    pub const ZERO: Self = Self(0);
    /// Ticks in one second.
    pub const TICKS_PER_SECOND: i64 = 705_600_000;
    /// The largest magnitude of a time, in seconds: about 200 years.
    pub const MAX_SECONDS: f64 = 6.4e9;

    /// Rounds seconds to the nearest tick.
    pub fn from_seconds(seconds: f64) -> Result<Self, Error> {
        Bounds(-Self::MAX_SECONDS, Self::MAX_SECONDS).check("time", seconds)?;
        // The fraction is converted apart, as the whole product would round away ticks.
        let whole = seconds.trunc();
        let fraction = ((seconds - whole) * Self::TICKS_PER_SECOND as f64).round();
        Ok(Self(whole as i64 * Self::TICKS_PER_SECOND + fraction as i64))
    }

    /// This time in seconds.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::TICKS_PER_SECOND as f64
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
