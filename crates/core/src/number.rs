//! Checks on numbers from a file or a game. NaN never passes, and passing allocates nothing.

use crate::{Error, limits};

/// The numbers that a value may be.
#[derive(Clone, Copy)]
pub(crate) struct Bounds(pub f64, pub f64);

/// A position, distance or velocity.
pub(crate) const DISTANCE: Bounds = Bounds(-limits::DISTANCE, limits::DISTANCE);
/// A distance that cannot be negative.
pub(crate) const LENGTH: Bounds = Bounds(0.0, limits::DISTANCE);
/// A factor of either sign.
pub(crate) const FACTOR: Bounds = Bounds(-limits::FACTOR, limits::FACTOR);
/// A scale, zoom, period or rate.
pub(crate) const POSITIVE: Bounds = Bounds(1.0 / limits::FACTOR, limits::FACTOR);
/// An opacity.
pub(crate) const FRACTION: Bounds = Bounds(0.0, 1.0);
/// How long a change takes, in seconds.
pub(crate) const DURATION: Bounds = Bounds(0.0, limits::FACTOR);

impl Bounds {
    /// Passes `value`, which messages call `name`.
    pub fn check(self, name: &str, value: f64) -> Result<f64, Error> {
        let Self(min, max) = self;
        if (min..=max).contains(&value) {
            return Ok(value);
        }
        Err(Error::new(format!("`{name}` must be from {min:?} to {max:?}, not {value:?}")))
    }

    /// Passes both numbers of a pair.
    pub fn check_pair(self, name: &str, [x, y]: [f64; 2]) -> Result<[f64; 2], Error> {
        Ok([self.check(name, x)?, self.check(name, y)?])
    }
}
