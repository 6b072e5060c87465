//! Makes a picture tile, without mirroring or ghosting.
//!
//! The picture's two ends are laid over each other, and it is cut along the path where they differ
//! least. Outlines that miss each other there are bent to meet, and what remains of the difference
//! in light is spread over both sides.

mod align;
mod cut;
mod field;
mod light;
mod overlap;

use crankie::{Error, Picture};

use crate::canvas::Canvas;
use crate::pixel_art::PixelStats;
use crate::seams::Profile;
use crate::texel::{Texel, difference};
use cut::{Cut, Ends};

/// A quarter of a shorter side has no room for a cut.
pub const MIN_SIDE: u32 = 8;

/// Bending has to bring the cost of the cut down to this share, or it is not worth its distortion.
const WORTH_BENDING: f32 = 0.8;

/// A picture that tiles.
#[non_exhaustive]
pub struct Seamless {
    /// It is at most a quarter shorter than the original along each axis that was joined.
    pub canvas: Canvas,
    /// Whether it was changed along x and y. An axis along which it already tiled is left alone.
    pub joined: [bool; 2],
    /// Whether it was taken for pixel art, which keeps its grid and gains no colours.
    pub is_pixel_art: bool,
}

/// What every step needs to know about the picture. The steps all join along x.
#[derive(Clone, Copy)]
struct Style {
    /// Texels may be moved, but not mixed or recoloured.
    keeps_colors: bool,
    /// It tiles from top to bottom, and must go on doing so.
    wraps: bool,
}

/// Makes `picture` tile along the chosen `axes`, or says why it cannot.
pub fn seamless(picture: &Picture, axes: [bool; 2]) -> Result<Seamless, Error> {
    let mut canvas = Canvas::of(picture);
    let tiled = [0, 1].map(|axis| tiles(&canvas, picture, axis));
    let joined = [0, 1].map(|axis| axes[axis] && !tiled[axis]);
    if (0..2).any(|axis| joined[axis] && canvas.size[axis] < MIN_SIDE) {
        return Err(Error::new(format!("a side under {MIN_SIDE} pixels has no room for a cut")));
    }
    let PixelStats { is_pixel_art, block, .. } = PixelStats::of(picture);
    let block = if canvas.size.iter().all(|side| side / block >= MIN_SIDE) { block } else { 1 };
    if block > 1 {
        canvas = canvas.remapped(canvas.size.map(|side| side / block), |at| at.map(|v| v * block));
    }
    let style = |wraps| Style { keeps_colors: is_pixel_art, wraps };
    if joined[0] {
        canvas = join(canvas, style(tiled[1]));
    }
    if joined[1] {
        canvas = join(canvas.transposed(), style(tiled[0] || joined[0])).transposed();
    }
    if block > 1 {
        canvas = canvas.remapped(canvas.size.map(|side| side * block), |at| at.map(|v| v / block));
    }
    Ok(Seamless { canvas, joined, is_pixel_art })
}

fn join(mut canvas: Canvas, style: Style) -> Canvas {
    let overlap = overlap::best(&canvas, style);
    let mut cut = Cut::best(&Ends::new(&canvas, overlap), style);
    if let Some(bent) = align::bent(&Ends::new(&canvas, overlap), &cut, style) {
        let other = Cut::best(&Ends::new(&bent, overlap), style);
        if other.cost < WORTH_BENDING * cut.cost {
            (canvas, cut) = (bent, other);
        }
    }
    light::spliced(&Ends::new(&canvas, overlap), &cut, style)
}

/// Whether the step from the last line to the first is like those within the picture. A busy photo
/// can hide a seam from [`Profile`], so the plain sum of steps has to agree.
fn tiles(canvas: &Canvas, picture: &Picture, axis: usize) -> bool {
    let [length, breadth] = [canvas.size[axis], canvas.size[1 - axis]];
    let at = |along: u32, across: u32| {
        canvas.get(if axis == 0 { [along, across] } else { [across, along] })
    };
    let step = |line: u32| -> u64 {
        let pairs = (0..breadth).map(|across| (at(line, across), at((line + 1) % length, across)));
        pairs.map(|(a, b)| u64::from(difference(a, b))).sum()
    };
    let beside = (0..length - 1).filter(|line| *line < 16 || line + 17 >= length);
    step(length - 1) <= beside.map(step).max().unwrap_or(0) * 5 / 4
        && Profile::new(picture, axis).own_seam().is_none()
}

/// Falls smoothly from 1 at 0 to 0 at 1.
fn falloff(distance: f32) -> f32 {
    let near = 1.0 - distance.clamp(0.0, 1.0);
    near * near * (3.0 - 2.0 * near)
}

fn lerp(from: [f32; 4], to: [f32; 4], share: f32) -> [f32; 4] {
    std::array::from_fn(|c| from[c] + (to[c] - from[c]) * share)
}

fn rounded(color: [f32; 4]) -> Texel {
    color.map(|channel| (channel + 0.5) as u8)
}
