//! The painter's tools: a canvas that wraps at its edges, colours, shapes, chance and noise.

mod canvas;
mod chance;
mod color;
mod shape;

pub use std::f32::consts::{PI, TAU};

pub use canvas::Canvas;
pub use chance::{Dice, Noise};
pub use color::{CLEAR, Color, dither, ramp, rgb};
pub use shape::{Point, disc, ellipse, leaf, line, polygon, rect, skyline, step, taper};

/// `a` at 0 and `b` at 1.
pub fn lerp(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
pub fn ease(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The shortest way from `from` to `x` on a tile that is `period` long.
pub fn wrapped_offset(x: f32, from: f32, period: f32) -> f32 {
    (x - from + period / 2.0).rem_euclid(period) - period / 2.0
}
