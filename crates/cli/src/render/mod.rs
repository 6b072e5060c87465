//! `crankie render`: a scene as a picture, frames, an animation or a video.

mod args;
mod ffmpeg;
mod files;
mod format;
mod raw;

use std::io::IsTerminal;

use anyhow::{Context, Result};
use crankie::{Scene, View};
use crankie_tools::export::{self, Film, Length, Looping, Options};

pub use self::args::Args;
use self::format::Format;
use crate::message::{WrongCall, require, say, wrong_call};
use crate::progress;
use crate::source::{Loaded, Source};

/// Loads the scene and writes the export.
pub fn run(args: Args) -> Result<()> {
    let format = Format::of(&args.output).map_err(WrongCall)?;
    require!(args.max_size.is_none() || format == Format::Gif, "--max-size works only for a .gif");
    require!(
        args.quality.is_none() || matches!(format, Format::Ffmpeg(_)),
        "--quality works only for .webp, .mp4 and .webm"
    );
    require!(
        format != Format::Raw || !std::io::stdout().is_terminal(),
        "raw frames would flood the terminal; send them to a pipe or a file"
    );
    // This thread is one of the pool, so that a single thread hands no work over.
    let threads = args.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;

    let Loaded { scene, files } = Source::new(&args.inputs)?.load();
    let mut film = film(scene?, &args, &format)?;
    files::refuse_to_replace(&files, &args.output, &format, &film)?;
    files::write(&mut film, &format, &args)
}

fn film(scene: Scene, args: &Args, format: &Format) -> Result<Film> {
    let (picture, timing) = (&args.picture, &args.timing);
    let [width, height] = picture.size.unwrap_or(scene.default_output());
    let view = View::new(width, height)
        .context("the scene is too large to draw at its own size; give --size")?;
    let view = view.with_pixel_ratio(picture.pixel_ratio).map_err(wrong_call)?;

    let mut options = Options::new(format.kind());
    (options.enlarge, options.controls) = (picture.enlarge, picture.controls.controls());
    (options.time, options.fps, options.first_frame) =
        (timing.time, timing.fps, timing.first_frame);
    options.length = timing.frames.map(Length::Frames).or(timing.duration.map(Length::Seconds));
    options.looping = timing.loop_seconds.map(|seconds| {
        let mut looping = Looping::default();
        (looping.seconds, looping.hold) = (seconds, timing.hold);
        looping
    });
    let mut film = export::plan(scene, view, &options, &mut say).map_err(wrong_call)?;
    film.on_progress(progress::bars());
    Ok(film)
}
