//! Which frames an export has, and the moment that each shows.

use std::ops::Range;

use crankie::limits::EXPORT_FRAMES;
use crankie::looping::Loop;
use crankie::{Error, Time};

/// The frames of an export.
#[derive(Clone, Debug)]
pub(super) struct Timeline {
    start: Time,
    pub fps: f64,
    pub numbers: Range<u64>,
    cycle: Option<Loop>,
}

/// What a frame shows.
pub(super) struct Moment {
    /// The scene's time.
    pub time: Time,
    /// An earlier time that is being dissolved into, with its share from 0 to 1.
    pub dissolve: Option<(Time, f64)>,
}

impl Timeline {
    /// The frames with these `numbers`, of which frame 0 shows the time `start`. With a `cycle`,
    /// they run round that loop.
    pub fn new(
        start: Time,
        fps: f64,
        numbers: Range<u64>,
        cycle: Option<Loop>,
    ) -> Result<Self, Error> {
        let span = (numbers.end - 1) as f64 / fps;
        if (start.seconds() + span).max(span) > Time::MAX_SECONDS {
            let latest = Time::MAX_SECONDS;
            return Err(Error::new(format!(
                "the last frame is past the latest time, {latest:e} s"
            )));
        }
        Ok(Self { start, fps, numbers, cycle })
    }

    /// How many frames fill `seconds` most nearly; at least one.
    pub fn frames_in(seconds: f64, fps: f64) -> Result<u64, Error> {
        let frames = (seconds * fps).round().max(1.0);
        if frames > EXPORT_FRAMES as f64 {
            return Err(Error::new(format!(
                "an export has at most {EXPORT_FRAMES} frames; shorten it, or lower the frame rate"
            )));
        }
        Ok(frames as u64)
    }

    /// The same stretch of time in fewer frames, at no more than `fps` if there are enough.
    pub fn thinned(&self, fps: f64) -> Self {
        let count = (self.numbers.end - self.numbers.start) as f64;
        let fewer = (count * fps / self.fps + 1e-9).floor().max(1.0);
        let first = (self.numbers.start as f64 * fewer / count).round() as u64;
        Self { fps: self.fps * fewer / count, numbers: first..first + fewer as u64, ..self.clone() }
    }

    /// What frame `number` shows.
    pub fn moment(&self, number: u64) -> Moment {
        let ticks =
            |seconds| Time::from_seconds(seconds).expect("the last frame's time was checked");
        let Some(cycle) = &self.cycle else {
            return Moment { time: self.start + ticks(number as f64 / self.fps), dissolve: None };
        };
        let frames = (cycle.seconds * self.fps).round().max(1.0) as u64;
        let seconds = (number % frames) as f64 / self.fps;
        let (time, share) = (self.start + ticks(seconds), cycle.dissolve_at(seconds));
        Moment { time, dissolve: (share > 0.0).then(|| (time - ticks(cycle.seconds), share)) }
    }
}
