//! Splits shrunk `nearest` art into its copies. Unless they start on whole pixels, each picks other
//! texels, but always the same ones. So each can be drawn from a bitmap with a cell for each pixel.

use std::ops::Range;

use crankie_core::Filter;
use crankie_core::backend::{Axis, Scaling, TiledImage, Tiling};
use crankie_core::resample::{Reduction, Shrinking};

/// Larger texels are as quickly picked while drawing.
const MAX_TEXEL: f64 = 0.6;
/// Narrower copies than this many pixels pass too quickly to be worth a bitmap each.
const MIN_PERIOD: f64 = 128.0;

/// Each copy along x within `columns`, and its own columns, if `image` is worth splitting.
pub fn split(
    image: &TiledImage<'_>,
    columns: Range<u32>,
) -> Option<impl Iterator<Item = (Axis, Range<u32>)> + use<>> {
    let (axis, period) = (image.axes[0], image.axes[0].length());
    let Tiling::Repeat { gap: 0.0, mirror } = axis.tiling else { return None };
    let is_worth_it = (image.filter, image.scaling) == (Filter::Nearest, Scaling::Fixed)
        && axis.texel <= MAX_TEXEL
        && period >= MIN_PERIOD
        // Otherwise the copies in view are hardly less to read than the picture.
        && 2 * columns.len() <= axis.texels as usize
        && Reduction::new(&axis, image.filter, Shrinking::Exact).size == 1.0;
    if !is_worth_it {
        return None;
    }
    let start_of = move |copy: i64| axis.start + copy as f64 * period;
    let first_pixel = move |copy: i64| {
        ((start_of(copy) - 0.5 - Axis::TIE).ceil() as u32).clamp(columns.start, columns.end)
    };
    let copy_at = |pixel: u32| ((f64::from(pixel) - axis.start) / period).floor() as i64;
    let copies = (copy_at(columns.start)..=copy_at(columns.end)).map(move |copy| {
        let (flip, tiling) =
            (axis.flip ^ (mirror && copy % 2 != 0), Tiling::Once { extend: [true; 2] });
        (
            Axis { start: start_of(copy), flip, tiling, ..axis },
            first_pixel(copy)..first_pixel(copy + 1),
        )
    });
    Some(copies.filter(|(_, columns)| !columns.is_empty()))
}
