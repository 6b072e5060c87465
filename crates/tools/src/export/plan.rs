//! From a scene and options to the frames that they ask for.

use crankie::limits::{BUFFERED_PIXELS, FRAME_DELAY, GIF_FPS, SIDE};
use crankie::looping::Looper;
use crankie::{Backdrop, Error, Scene, View};

use super::film::Film;
use super::looping;
use super::note::Note;
use super::options::{Format, Length, Options};
use super::timeline::Timeline;

/// How long a moving format runs if nothing gives it a length.
const DEFAULT_SECONDS: f64 = 5.0;

/// The frames of `scene` in `view` that `options` ask for. None is drawn yet, and `tell` hears of
/// each choice that is made. An error is the fault of the options.
pub fn plan(
    scene: Scene,
    view: View,
    options: &Options,
    tell: &mut dyn FnMut(Note),
) -> Result<Film, Error> {
    let (format, controls) = (options.format, &options.controls);
    let size = enlarged_size(view, options)?;
    let fps = playable_fps(options.fps, format, tell)?;
    let mut backdrop = Backdrop::new(scene);
    controls.apply(&mut backdrop)?;
    let scene = backdrop.scene().clone();
    let looper = || Looper::with_settings(&scene, &view, &controls.settings());
    let fit = |asked| looping::fit(&looper(), asked, format, fps, tell);
    let cycle = options.looping.map(fit).transpose()?;
    if let Some(cycle) = &cycle {
        backdrop = Backdrop::new(cycle.scene.clone());
        controls.apply(&mut backdrop)?;
    }

    let seconds = match (options.length, &cycle, format) {
        (Some(Length::Frames(frames)), ..) => frames as f64 / options.fps,
        (Some(Length::Seconds(seconds)), ..) => seconds,
        (None, _, Format::Png) | (None, None, Format::Raw) => fps.recip(),
        (None, Some(cycle), _) => cycle.seconds,
        (None, None, _) => default_seconds(options, fps, looper().end(), tell),
    };
    let count = Timeline::frames_in(seconds, fps)?;
    if count > 1 && format == Format::Png {
        return Err(Error::new(format!(
            "a PNG holds one frame, not {count}; number the files as in a_%04d.png, or write .apng"
        )));
    }
    let numbers = options.first_frame..options.first_frame.saturating_add(count);
    let timeline = Timeline::new(options.time, fps, numbers, cycle)?;
    let mut film = Film::new(backdrop, view, timeline, format == Format::Mp4);
    film.resize(size, false);
    Ok(film)
}

fn enlarged_size(view: View, options: &Options) -> Result<[u32; 2], Error> {
    let ([width, height], enlarge) = (view.size(), options.enlarge.max(1));
    let size = view.size().map(|side| side.saturating_mul(enlarge));
    if size.iter().any(|&side| side > SIDE) {
        return Err(Error::new(format!(
            "--enlarge {enlarge} takes {width}x{height} past {SIDE} pixels on a side"
        )));
    }
    let holds_one =
        matches!(options.format, Format::Png | Format::Raw) && options.looping.is_none();
    if !holds_one && size[0] * size[1] > BUFFERED_PIXELS {
        return Err(Error::new(
            "only a single PNG or raw frames, without --loop, may have more pixels than 8192x8192",
        ));
    }
    Ok(size)
}

/// The frame rate nearest to `wanted` that `format` can play.
fn playable_fps(wanted: f64, format: Format, tell: &mut dyn FnMut(Note)) -> Result<f64, Error> {
    if !(wanted > 0.0 && wanted.is_finite()) {
        return Err(Error::new("an export needs a frame rate above 0"));
    }
    if wanted.recip() > FRAME_DELAY && matches!(format, Format::Gif | Format::Apng) {
        return Err(Error::new(format!(
            "a frame of a GIF or an APNG lasts at most {FRAME_DELAY} s; raise --fps"
        )));
    }
    if format == Format::Gif && wanted > GIF_FPS {
        tell(Note::SlowerGif { wanted, fps: GIF_FPS });
        return Ok(GIF_FPS);
    }
    Ok(wanted)
}

/// `end` is the time at which the scene's tracks end.
fn default_seconds(
    options: &Options,
    fps: f64,
    end: Option<f64>,
    tell: &mut dyn FnMut(Note),
) -> f64 {
    let start = options.time.seconds() + options.first_frame as f64 / fps;
    let left = end.map(|end| end - start).filter(|&left| left > 0.0);
    let seconds = left.unwrap_or(DEFAULT_SECONDS);
    tell(Note::DefaultLength { seconds, to_end_of_tracks: left.is_some() });
    seconds
}
