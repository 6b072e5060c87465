//! `--max-size`: gives up frame rate, and then size, until a GIF is small enough.

use std::path::Path;

use anyhow::{Result, bail};
use bytesize::ByteSize;

use super::film::Film;
use crate::encode::Footage;
use crate::encode::gif::Gif;
use crate::message::{say, short};

/// Below this frame rate, scrolling looks worse than a smaller picture does.
const LEAST_FPS: f64 = 10.0;
/// A picture is not shrunk below this many pixels on its longer side.
const LEAST_SIDE: u32 = 16;
/// Each try aims this far under the limit, so that few are needed.
const AIM: f64 = 0.95;

/// Writes the best GIF of at most `limit` bytes.
pub fn write_gif(film: &mut Film, limit: ByteSize, path: &Path) -> Result<()> {
    let asked = (film.fps(), film.size());
    loop {
        let gif = Gif::plan(film);
        // The estimate spares writing a file that is far too large.
        let mut bytes = gif.estimate(film.count());
        if bytes / 2 <= limit.as_u64() {
            gif.write(film, path)?;
            bytes = path.metadata()?.len();
            if bytes <= limit.as_u64() {
                report(asked, film, limit, ByteSize(bytes));
                return Ok(());
            }
        }
        let wanted = AIM * limit.as_u64() as f64 / bytes as f64;
        if !lower_frame_rate(film, wanted) && !shrink(film, wanted, gif.is_exact()) {
            let [width, height] = film.size();
            let [limit, bytes] = [limit, ByteSize(bytes)].map(|size| size.display().si());
            bail!(
                "it does not fit in {limit}: even at {width}x{height} it takes {bytes}; make it shorter"
            );
        }
    }
}

/// Drops frames to come nearer to `wanted` times the bytes, if any can be spared.
fn lower_frame_rate(film: &mut Film, wanted: f64) -> bool {
    let thinned = film.timeline.thinned((film.fps() * wanted).max(LEAST_FPS));
    let lowered = film.fps() > LEAST_FPS && thinned.fps < film.fps();
    if lowered {
        film.timeline = thinned;
    }
    lowered
}

/// Makes frames smaller to come nearer to `wanted` times the bytes, unless they are tiny already.
fn shrink(film: &mut Film, wanted: f64, keep_colors: bool) -> bool {
    let ([width, height], drawn) = (film.size(), film.drawn_size());
    if width.max(height) <= LEAST_SIDE {
        return false;
    }
    // Smaller pictures have more edges to a pixel, so bytes fall more slowly than the area.
    let step = wanted.powf(0.6).max(f64::from(LEAST_SIDE) / f64::from(width.max(height)));
    let scale = step * f64::from(width.max(height)) / f64::from(drawn[0].max(drawn[1]));
    // Enlarged art goes down in whole steps, and shows at its own size before it loses any pixel.
    let scale = if width > drawn[0] { scale.floor().max(1.0) } else { scale };
    film.resize(
        drawn.map(|side| ((f64::from(side) * scale + 1e-6) as u32).max(1)),
        !keep_colors && scale < 1.0,
    );
    true
}

fn report((fps, size): (f64, [u32; 2]), film: &Film, limit: ByteSize, bytes: ByteSize) {
    let mut given_up = Vec::new();
    if film.fps() != fps {
        given_up.push(format!("the frame rate from {} to {} fps", short(fps), short(film.fps())));
    }
    if film.size() != size {
        let [before, after] =
            [size, film.size()].map(|[width, height]| format!("{width}x{height}"));
        given_up.push(format!("the size from {before} to {after}"));
    }
    if !given_up.is_empty() {
        let [limit, bytes] = [limit, bytes].map(|size| size.display().si());
        say(format_args!(
            "To fit in {limit}, lowered {}. The GIF takes {bytes}.",
            given_up.join(" and ")
        ));
    }
}
