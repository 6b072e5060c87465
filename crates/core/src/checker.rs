//! Checks written values, and blames the key of the first that is wrong.

use std::fmt::Display;

use crate::number::Bounds;
use crate::spec::Pair;
use crate::{Error, KeyPath, Step};

/// A place in a scene, and the first fault so far.
///
/// A number that is wrong gives way to a sound one, so a table reads as a list of its keys. What
/// cannot be made at all gives `None`.
#[derive(Default)]
pub(crate) struct Checker {
    path: KeyPath,
    fault: Option<Error>,
}

impl Checker {
    /// What `read` makes, unless it finds a fault.
    pub fn run<T>(read: impl FnOnce(&mut Self) -> Option<T>) -> Result<T, Error> {
        let mut check = Self::default();
        let made = read(&mut check);
        check.fault.map_or_else(|| Ok(made.expect("nothing fails without a fault")), Err)
    }

    /// `None` once there is a fault.
    pub fn passed(&self) -> Option<()> {
        self.fault.is_none().then_some(())
    }

    /// Calls `read` at one of this table's keys.
    pub fn key<T>(&mut self, key: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        self.enter(key);
        let made = read(self);
        self.leave();
        made
    }

    /// Calls `read` at one of this list's items.
    pub fn item<T>(&mut self, index: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.0.push(Step::Index(index));
        let made = read(self);
        self.leave();
        made
    }

    /// Calls `read` at the top of the scene.
    pub fn top<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let path = std::mem::take(&mut self.path);
        let made = read(self);
        self.path = path;
        made
    }

    /// Blames this place.
    pub fn fail<T>(&mut self, message: impl Display) -> Option<T> {
        self.blame(None, &message);
        None
    }

    /// Blames one of this table's keys.
    pub fn fail_at<T>(&mut self, key: &str, message: impl Display) -> Option<T> {
        self.blame(Some(key), &message);
        None
    }

    /// Blames this place if there is no `result`.
    pub fn take<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_or_else(|error| self.fail(error), Some)
    }

    /// Blames one of this table's keys if there is no `result`.
    pub fn take_at<T>(&mut self, key: &str, result: Result<T, Error>) -> Option<T> {
        result.map_or_else(|error| self.fail_at(key, error), Some)
    }

    pub fn number(&mut self, key: &str, value: f64, bounds: Bounds) -> f64 {
        self.take_at(key, bounds.check(key, value)).unwrap_or(bounds.1)
    }

    pub fn pair(&mut self, key: &str, [x, y]: [f64; 2], bounds: Bounds) -> [f64; 2] {
        [self.number(key, x, bounds), self.number(key, y, bounds)]
    }

    /// A pair that may be left out, and is then `usual` for both.
    pub fn pair_or(
        &mut self,
        key: &str,
        pair: Option<Pair>,
        usual: f64,
        bounds: Bounds,
    ) -> [f64; 2] {
        self.pair(key, pair.map_or([usual; 2], |pair| pair.0), bounds)
    }

    /// Likewise a range, written as `[least, most]`.
    pub fn range(
        &mut self,
        key: &str,
        range: Option<Pair>,
        usual: f64,
        bounds: Bounds,
    ) -> [f64; 2] {
        let range = self.pair_or(key, range, usual, bounds);
        if range[0] > range[1] {
            self.blame(Some(key), &format_args!("write `{key}` as [least, most]"));
        }
        range
    }

    /// Blames the first key that is present, as it means nothing without `needed`.
    pub fn only_with(&mut self, needed: &str, keys: &[(&str, bool)]) {
        if let Some((key, _)) = keys.iter().find(|(_, present)| *present) {
            self.blame(Some(key), &format_args!("`{key}` works only with {needed}"));
        }
    }

    fn enter(&mut self, key: &str) {
        self.path.0.push(Step::Key(key.to_owned()));
    }

    fn leave(&mut self) {
        self.path.0.pop();
    }

    fn blame(&mut self, key: Option<&str>, message: &dyn Display) {
        if self.fault.is_none() {
            let key = key.map_or_else(|| self.path.clone(), |key| self.path.key(key));
            self.fault = Some(Error { key, message: message.to_string() });
        }
    }
}
