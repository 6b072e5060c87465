//! What a scene's tracks come to at a moment.

use crankie_core::Scene;
use crankie_core::scene::{Property, Track, Tracks};
use crankie_core::spec::Ease;

/// A scene at one time, with its parameters as they are written.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub scene: &'a Scene,
    pub seconds: f64,
}

impl Moment<'_> {
    /// The value of `property` if a track drives it, or else the `written` one.
    pub fn value(&self, tracks: &Tracks, property: Property, written: [f64; 4]) -> [f64; 4] {
        tracks.get(property).map_or(written, |track| self.values(track)[0])
    }

    pub fn values(&self, track: &Track) -> Vec<[f64; 4]> {
        let input = track
            .by()
            .map_or([self.seconds; 4], |by| self.values(&self.scene.params()[by].track)[0]);
        let keys: Vec<f64> = track.keys().collect();
        let Some(&first) = keys.first() else { return vec![input] };
        let at =
            track.period().map_or(input[0], |period| first + (input[0] - first).rem_euclid(period));
        let Some(next) = keys.iter().position(|&key| key > at).filter(|&next| next > 0) else {
            return track.key(if at < first { 0 } else { keys.len() - 1 }).1.to_vec();
        };
        let ((_, from), (ease, to)) = (track.key(next - 1), track.key(next));
        let t = (at - keys[next - 1]) / (keys[next] - keys[next - 1]);
        let share = match ease {
            Ease::Smooth => 3.0 * t * t - 2.0 * t * t * t,
            Ease::In => t * t,
            Ease::Out => 1.0 - (1.0 - t) * (1.0 - t),
            Ease::Step => 0.0,
            _ => t,
        };
        let mixed = |(from, to): (&[f64; 4], &[f64; 4])| {
            std::array::from_fn(|c| from[c] * (1.0 - share) + to[c] * share)
        };
        from.iter().zip(to).map(mixed).collect()
    }

    /// The seconds of motion that a layer has had, summed in small steps.
    pub fn clock(&self, layer: usize) -> f64 {
        const STEPS: u32 = 20_000;
        let Some(speed) = self.scene.speed_of(layer) else { return self.seconds };
        let step = self.seconds / f64::from(STEPS);
        let at =
            |index| Self { seconds: (f64::from(index) + 0.5) * step, ..*self }.values(speed)[0][0];
        (0..STEPS).map(at).sum::<f64>() * step
    }
}
