//! Which frames an export has, and the moment that each shows.

use std::ops::Range;

use anyhow::Result;
use crankie::Time;
use crankie::looping::Loop;

use super::args::TimingArgs;
use super::format::Format;
use crate::encode::gif;
use crate::message::{require, say, short};

/// The most frames in one export: over 46 hours at 60 a second.
pub const MOST_FRAMES: u64 = 10_000_000;

/// How long a moving format runs if no length is given.
const USUAL_SECONDS: f64 = 5.0;

/// GIF and APNG store a frame's length in 16 bits.
const LONGEST_DELAY: f64 = 655.0;

/// The frames of an export.
#[derive(Clone)]
pub struct Timeline {
    /// The time of frame 0.
    pub start: Time,
    /// Frames a second.
    pub fps: f64,
    /// The frames to write.
    pub numbers: Range<u64>,
    /// The loop that frames run round.
    pub cycle: Option<Loop>,
}

/// What a frame shows.
pub struct Moment {
    /// The scene's time.
    pub time: Time,
    /// An earlier time that is being dissolved into, with its share from 0 to 1.
    pub dissolve: Option<(Time, f64)>,
}

impl Timeline {
    /// The frames that `args` ask for, at `fps`.
    pub fn new(args: &TimingArgs, format: &Format, fps: f64, cycle: Option<Loop>) -> Result<Self> {
        let count = match (args.frames, args.duration, &cycle, format) {
            (Some(frames), ..) => frames_in(frames as f64 / args.fps, fps)?,
            (_, Some(seconds), ..) => frames_in(seconds, fps)?,
            (_, _, _, Format::Png) | (_, _, None, Format::Raw) => 1,
            (_, _, Some(cycle), _) => frames_in(cycle.seconds, fps)?,
            (_, _, None, _) => {
                say(format_args!(
                    "Rendering {USUAL_SECONDS} s. --duration sets the length, and --loop makes it seamless."
                ));
                frames_in(USUAL_SECONDS, fps)?
            }
        };
        require!(
            count == 1 || *format != Format::Png,
            "a PNG holds one frame, not {count}; number the files as in a_%04d.png, or write .apng"
        );
        let numbers = args.first_frame..args.first_frame + count;
        let end = args.time.seconds() + (numbers.end - 1) as f64 / fps;
        let span = (numbers.end - 1) as f64 / fps;
        require!(
            end.max(span) <= Time::MAX_SECONDS,
            "the last frame is past the latest time, {:e} s",
            Time::MAX_SECONDS
        );
        Ok(Self { start: args.time, fps, numbers, cycle })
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

/// The frame rate nearest to `wanted` that `format` can play.
pub fn playable_fps(wanted: f64, format: &Format) -> Result<f64> {
    require!(
        wanted.recip() <= LONGEST_DELAY || !matches!(format, Format::Gif | Format::Apng),
        "a frame of a GIF or an APNG lasts at most {LONGEST_DELAY} s; raise --fps"
    );
    if *format == Format::Gif && wanted > gif::MAX_FPS {
        say(format_args!(
            "Using {} fps, not {}: browsers slow a faster GIF down.",
            gif::MAX_FPS,
            short(wanted)
        ));
        return Ok(gif::MAX_FPS);
    }
    Ok(wanted)
}

/// How many frames fill `seconds` most nearly; at least one.
pub fn frames_in(seconds: f64, fps: f64) -> Result<u64> {
    let frames = (seconds * fps).round().max(1.0);
    require!(
        frames <= MOST_FRAMES as f64,
        "an export has at most {MOST_FRAMES} frames; shorten it, or lower --fps"
    );
    Ok(frames as u64)
}
