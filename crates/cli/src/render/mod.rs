//! `crankie render`: a scene as a picture, frames, an animation or a video.

mod args;
mod ffmpeg;
mod files;
mod format;
mod looping;
mod raw;
mod timeline;

use std::io::IsTerminal;

use anyhow::{Context, Result};
use crankie::looping::Looper;
use crankie::{Backdrop, Scene, View, limits};
use crankie_tools::export::Film;

pub use self::args::Args;
use self::ffmpeg::Codec;
use self::format::Format;
use crate::message::{WrongCall, require, wrong_call};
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
    let enlarged = view.size().map(|side| side.saturating_mul(picture.enlarge));
    require!(
        enlarged.iter().all(|&side| side <= limits::SIDE),
        "--enlarge {} takes {width}x{height} past {} pixels on a side",
        picture.enlarge,
        limits::SIDE
    );

    let holds_one_frame =
        matches!(format, Format::Png | Format::Raw) && timing.loop_seconds.is_none();
    require!(
        holds_one_frame || enlarged[0] * enlarged[1] <= limits::BUFFERED_PIXELS,
        "only a single PNG or raw frames, without --loop, may have more pixels than 8192x8192"
    );

    let fps = timeline::playable_fps(timing.fps, format)?;
    let controls = picture.controls.controls();
    let mut backdrop = Backdrop::new(scene);
    controls.apply(&mut backdrop).map_err(wrong_call)?;
    let scene = backdrop.scene().clone();
    let looper = || Looper::with_settings(&scene, &view, &controls.settings());
    let cycle = match timing.loop_seconds {
        Some(_) => Some(looping::fit(&looper(), timing, format, fps)?),
        None => None,
    };
    if let Some(cycle) = &cycle {
        backdrop = Backdrop::new(cycle.scene.clone());
        controls.apply(&mut backdrop)?;
    }

    let timeline = timeline::new(timing, format, fps, cycle, || looper().end())?;
    let mut film = Film::new(backdrop, view, timeline);
    film.on_progress(progress::bars());
    film.resize(enlarged, false);
    if *format == Format::Ffmpeg(Codec::Mp4) {
        film.lay_over_black();
    }
    Ok(film)
}
