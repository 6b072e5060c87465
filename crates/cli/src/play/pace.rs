//! When to draw, and how far to move for each frame.

use std::time::{Duration, Instant};

/// A longer gap is a stall, a sleep or a hidden window, after which the scene goes on where it was.
const MAX_STEP: Duration = Duration::from_millis(250);

/// Assumed where the system does not say.
const USUAL_MILLIHERTZ: u32 = 60_000;

/// A beat at the display's rate. Frames stand on beats, so a late wake-up does not show as a wobble.
pub struct Pace {
    interval: Duration,
    /// The beat of the last frame, while frames follow each other.
    last: Option<Instant>,
}

impl Pace {
    /// A beat for a display with this refresh rate.
    pub fn new(millihertz: Option<u32>) -> Self {
        let millihertz = millihertz.filter(|&rate| rate >= 10_000).unwrap_or(USUAL_MILLIHERTZ);
        Self { interval: Duration::from_secs(1000) / millihertz, last: None }
    }

    /// Takes over the rate of another display without losing the beat.
    pub fn retune(&mut self, millihertz: Option<u32>) {
        self.interval = Self::new(millihertz).interval;
    }

    /// Forgets the last frame, so that a pause does not count as time that has passed.
    pub fn restart(&mut self) {
        self.last = None;
    }

    /// The time that a frame drawn at `now` moves on by.
    pub fn step(&mut self, now: Instant) -> Duration {
        let last = *self.last.get_or_insert(now);
        let gap = now.saturating_duration_since(last);
        if gap > MAX_STEP {
            self.last = Some(now);
            return self.interval;
        }
        let step = self.interval * gap.div_duration_f64(self.interval).round() as u32;
        self.last = Some(last + step);
        step
    }

    /// When the next frame is due.
    pub fn next_frame(&self) -> Option<Instant> {
        self.last.map(|last| last + self.interval)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(millis: &[u64]) -> Vec<u128> {
        let (start, mut pace) = (Instant::now(), Pace::new(Some(50_000)));
        millis.iter().map(|&at| pace.step(start + Duration::from_millis(at)).as_millis()).collect()
    }

    #[test]
    fn uneven_wake_ups_give_even_steps_and_a_missed_frame_is_made_up() {
        assert_eq!(steps(&[0, 23, 41, 67, 101]), [0, 20, 20, 20, 40]);
    }

    #[test]
    fn a_long_gap_causes_no_jump() {
        assert_eq!(steps(&[0, 20, 60_020, 60_040]), [0, 20, 20, 20]);
    }
}
