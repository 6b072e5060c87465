//! The frames that the options and the format ask for.

use anyhow::Result;
use crankie::limits::{FRAME_DELAY, GIF_FPS};
use crankie::looping::Loop;
use crankie_tools::export::Timeline;
use crankie_tools::wording::short;

use super::args::TimingArgs;
use super::format::Format;
use crate::message::{require, say, wrong_call};

/// How long a moving format runs if nothing gives it a length.
const DEFAULT_SECONDS: f64 = 5.0;

/// The frames that `args` ask for, at `fps`. `end` gives the time at which the scene's tracks end.
pub fn new(
    args: &TimingArgs,
    format: &Format,
    fps: f64,
    cycle: Option<Loop>,
    end: impl FnOnce() -> Option<f64>,
) -> Result<Timeline> {
    let frames_in = |seconds| Timeline::frames_in(seconds, fps).map_err(wrong_call);
    let count = match (args.frames, args.duration, &cycle, format) {
        (Some(frames), ..) => frames_in(frames as f64 / args.fps)?,
        (_, Some(seconds), ..) => frames_in(seconds)?,
        (_, _, _, Format::Png) | (_, _, None, Format::Raw) => 1,
        (_, _, Some(cycle), _) => frames_in(cycle.seconds)?,
        (_, _, None, _) => frames_in(default_seconds(args, fps, end()))?,
    };
    require!(
        count == 1 || *format != Format::Png,
        "a PNG holds one frame, not {count}; number the files as in a_%04d.png, or write .apng"
    );
    let numbers = args.first_frame..args.first_frame + count;
    Ok(Timeline::new(args.time, fps, numbers, cycle).map_err(wrong_call)?)
}

fn default_seconds(args: &TimingArgs, fps: f64, end: Option<f64>) -> f64 {
    let start = args.time.seconds() + args.first_frame as f64 / fps;
    let left = end.map(|end| end - start).filter(|&left| left > 0.0);
    let (seconds, why) =
        left.map_or((DEFAULT_SECONDS, ""), |left| (left, ", to the end of the tracks"));
    say(format_args!(
        "Rendering {} s{why}. --duration sets the length, and --loop makes it seamless.",
        short(seconds)
    ));
    seconds
}

/// The frame rate nearest to `wanted` that `format` can play.
pub fn playable_fps(wanted: f64, format: &Format) -> Result<f64> {
    require!(
        wanted.recip() <= FRAME_DELAY || !matches!(format, Format::Gif | Format::Apng),
        "a frame of a GIF or an APNG lasts at most {FRAME_DELAY} s; raise --fps"
    );
    if *format == Format::Gif && wanted > GIF_FPS {
        say(format_args!(
            "Using {GIF_FPS} fps, not {}: browsers slow a faster GIF down.",
            short(wanted)
        ));
        return Ok(GIF_FPS);
    }
    Ok(wanted)
}
