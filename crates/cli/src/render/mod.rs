//! `crankie render`: a scene as a picture, frames, an animation or a video.

mod args;
mod film;
mod format;
mod looping;
mod max_size;
mod timeline;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use crankie::looping::Misfits;
use crankie::{Backdrop, Scene, View, limits};

pub use self::args::Args;
use self::film::Film;
use self::format::Format;
use self::timeline::Timeline;
use crate::encode::ffmpeg::{self, Codec};
use crate::encode::gif::Gif;
use crate::encode::{Footage, apng, png, raw};
use crate::inputs::is_input;
use crate::message::{WrongCall, require, say};
use crate::output::{OutputFile, OutputFolder, cannot_write, folder_of};
use crate::source::{Loaded, Source};

const USUAL_QUALITY: u8 = 80;

/// The most pixels in a frame of an export that holds several frames at once.
const MOST_BUFFERED_PIXELS: u32 = 8192 * 8192;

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
    refuse_to_replace(&files, &args.output, &format, &film)?;
    write(&mut film, &format, &args)
}

fn film(scene: Scene, args: &Args, format: &Format) -> Result<Film> {
    let (picture, timing) = (&args.picture, &args.timing);
    let wrong_call = |error: crankie::Error| WrongCall(error.to_string());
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
        holds_one_frame || enlarged[0] * enlarged[1] <= MOST_BUFFERED_PIXELS,
        "only a single PNG or raw frames, without --loop, may have more pixels than 8192x8192"
    );

    let fps = timeline::playable_fps(timing.fps, format)?;
    let misfits = if timing.hold { Misfits::Hold } else { Misfits::Dissolve };
    let cycle = timing
        .loop_seconds
        .map(|wanted| looping::fit(&scene, &view, wanted, fps, misfits))
        .transpose()?;
    let mut backdrop =
        Backdrop::new(cycle.as_ref().map_or_else(|| Arc::new(scene), |cycle| cycle.scene.clone()));
    backdrop.set_camera(picture.camera[0], picture.camera[1]).map_err(wrong_call)?;
    backdrop.set_zoom(picture.zoom).map_err(wrong_call)?;

    let mut film = Film::new(backdrop, view, Timeline::new(timing, format, fps, cycle)?);
    film.resize(enlarged, false);
    if *format == Format::Ffmpeg(Codec::Mp4) {
        film.lay_over_black();
    }
    Ok(film)
}

/// Keeps an export from destroying the art that it is made of.
fn refuse_to_replace(
    inputs: &[PathBuf],
    output: &Path,
    format: &Format,
    film: &Film,
) -> Result<()> {
    let written_at = |input: &PathBuf| match format {
        Format::Raw => None,
        Format::Numbered(numbering) => {
            let name = input.canonicalize().ok()?.file_name()?.to_owned();
            let number = numbering.number(name.to_str()?)?;
            film.numbers().contains(&number).then(|| output.with_file_name(name))
        }
        _ => Some(output.to_owned()),
    };
    for input in inputs {
        let replaced =
            written_at(input).is_some_and(|path| is_input(&path, std::slice::from_ref(input)));
        require!(
            !replaced,
            "the output would replace {}, which the scene is made of",
            input.display()
        );
    }
    Ok(())
}

fn write(film: &mut Film, format: &Format, args: &Args) -> Result<()> {
    let path = &args.output;
    let to_file = |encode: &mut dyn FnMut(&Path) -> Result<()>| {
        let file = OutputFile::new(path)?;
        encode(file.draft()).with_context(|| cannot_write(path))?;
        file.commit()
    };
    match format {
        Format::Raw => {
            raw::write(film, &mut raw::unbuffered_stdout()?).context("cannot write the frames")
        }
        Format::Png => to_file(&mut |draft| png::write_still(film, draft)),
        Format::Numbered(numbering) => {
            let folder = OutputFolder::new(folder_of(path))?;
            png::write_numbered(film, |number| folder.draft(numbering.name(number)))
                .with_context(|| cannot_write(path))?;
            folder.commit()
        }
        Format::Apng => to_file(&mut |draft| apng::write(film, draft)),
        Format::Gif => to_file(&mut |draft| match args.max_size {
            Some(limit) => max_size::write_gif(film, limit, draft),
            None => Gif::plan(film).write(film, draft),
        }),
        &Format::Ffmpeg(codec) => {
            if codec.size(film.size()) != film.size() {
                let [width, height] = codec.size(film.size());
                say(format_args!(
                    "Players need an MP4's sides even, so the edge is repeated to make {width}x{height}."
                ));
            }
            let settings = ffmpeg::Settings {
                quality: args.quality.unwrap_or(USUAL_QUALITY),
                threads: args.threads,
            };
            to_file(&mut |draft| ffmpeg::write(film, codec, settings, draft))
        }
    }
}
