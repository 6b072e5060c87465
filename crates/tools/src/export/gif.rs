//! Writes a film as a GIF, and gives up frame rate and then size until it is small enough.

use std::io::{self, Seek, Write};

use bytesize::ByteSize;

use super::film::Film;
use super::note::{KEEP_ALPHA, Note};
use crate::encode::Footage;
use crate::encode::gif::{AlphaLoss, Gif};

/// Below this frame rate, scrolling looks worse than a smaller picture does.
const MIN_FPS: f64 = 10.0;
/// A picture is not shrunk below this many pixels on its longer side.
const MIN_SIDE: u32 = 16;
/// Each try aims this far under the limit, so that few are needed.
const AIM: f64 = 0.95;

/// Writes the best GIF of at most `max_bytes`. Each try writes to a new output from `create`, and
/// the last one is the result. `tell` hears of what is lost.
pub fn write_gif<W: Write + Seek>(
    film: &mut Film,
    max_bytes: Option<u64>,
    mut create: impl FnMut() -> io::Result<W>,
    tell: &mut dyn FnMut(Note),
) -> io::Result<()> {
    let gif = Gif::plan(film);
    match gif.alpha_loss() {
        AlphaLoss::Blank => {
            return Err(io::Error::other(format!(
                "a GIF's pixels are solid or clear, and this scene is translucent throughout, so it \
                 would be blank; give the scene a `background`, or change the format: {KEEP_ALPHA}"
            )));
        }
        AlphaLoss::Major => tell(Note::AlphaLost),
        _ => {}
    }
    let Some(limit) = max_bytes else { return gif.write(film, create()?) };

    let (fps, size) = (film.fps(), film.size());
    let bytes = write_within(film, gif, limit, create)?;
    if (fps, size) != (film.fps(), film.size()) {
        tell(Note::Reduced { limit, bytes, fps: [fps, film.fps()], size: [size, film.size()] });
    }
    Ok(())
}

/// Gives the file's length. `gif` is the plan for `film`, whose rate and size are lowered.
fn write_within<W: Write + Seek>(
    film: &mut Film,
    mut gif: Gif,
    limit: u64,
    mut create: impl FnMut() -> io::Result<W>,
) -> io::Result<u64> {
    loop {
        // The estimate spares writing a file that is far too large.
        let mut bytes = gif.estimate(film.count());
        if bytes / 2 <= limit {
            let mut out = create()?;
            gif.write(film, &mut out)?;
            bytes = out.stream_position()?;
            if bytes <= limit {
                return Ok(bytes);
            }
        }
        let wanted = AIM * limit as f64 / bytes as f64;
        if !lower_frame_rate(film, wanted) && !shrink(film, wanted, gif.is_exact()) {
            let [width, height] = film.size();
            let [limit, bytes] = [limit, bytes].map(|size| ByteSize(size).display().si());
            return Err(io::Error::other(format!(
                "it does not fit in {limit}: even at {width}x{height} it takes {bytes}; make it shorter"
            )));
        }
        gif = Gif::plan(film);
    }
}

/// Drops frames to come nearer to `wanted` times the bytes, if any can be spared.
fn lower_frame_rate(film: &mut Film, wanted: f64) -> bool {
    let thinned = film.timeline.thinned((film.fps() * wanted).max(MIN_FPS));
    let lowered = film.fps() > MIN_FPS && thinned.fps < film.fps();
    if lowered {
        film.timeline = thinned;
    }
    lowered
}

/// Makes frames smaller to come nearer to `wanted` times the bytes, unless they are tiny already.
fn shrink(film: &mut Film, wanted: f64, keep_colors: bool) -> bool {
    let ([width, height], drawn) = (film.size(), film.drawn_size());
    if width.max(height) <= MIN_SIDE {
        return false;
    }
    // Smaller pictures have more edges to a pixel, so bytes fall more slowly than the area.
    let step = wanted.powf(0.6).max(f64::from(MIN_SIDE) / f64::from(width.max(height)));
    let scale = step * f64::from(width.max(height)) / f64::from(drawn[0].max(drawn[1]));
    // Enlarged art goes down in whole steps, and shows at its own size before it loses any pixel.
    let scale = if width > drawn[0] { scale.floor().max(1.0) } else { scale };
    film.resize(
        drawn.map(|side| ((f64::from(side) * scale + 1e-6) as u32).max(1)),
        !keep_colors && scale < 1.0,
    );
    true
}
