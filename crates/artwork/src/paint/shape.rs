//! Outlines to fill.

use tiny_skia::{Path, PathBuilder, Rect};

use super::{PI, lerp};

/// x to the right and y down, in pixels.
pub type Point = (f32, f32);

/// The point `length` away from `from`. An `angle` of 0 is straight up, and it turns clockwise.
pub fn step(from: Point, angle: f32, length: f32) -> Point {
    (from.0 + angle.sin() * length, from.1 - angle.cos() * length)
}

/// Straight edges through `points`.
pub fn polygon(points: impl IntoIterator<Item = Point>) -> Path {
    let mut builder = PathBuilder::new();
    for (x, y) in points {
        if builder.is_empty() { builder.move_to(x, y) } else { builder.line_to(x, y) }
    }
    builder.close();
    builder.finish().expect("a polygon has several finite points")
}

/// A rectangle from its top-left corner.
pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Path {
    polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
}

/// An upright ellipse.
pub fn ellipse((x, y): Point, radius_x: f32, radius_y: f32) -> Path {
    Rect::from_xywh(x - radius_x, y - radius_y, 2.0 * radius_x, 2.0 * radius_y)
        .and_then(PathBuilder::from_oval)
        .expect("an ellipse has positive radii")
}

/// A filled circle.
pub fn disc(centre: Point, radius: f32) -> Path {
    ellipse(centre, radius, radius)
}

/// A stroke along `spine(t)` that is `width(t)` wide, for `t` from 0 to 1.
pub fn taper(spine: impl Fn(f32) -> Point, width: impl Fn(f32) -> f32) -> Path {
    const STEPS: u32 = 24;
    let edge = |i: u32, side: f32| {
        let t = i as f32 / STEPS as f32;
        let (behind, ahead) = (spine((t - 0.01).max(0.0)), spine((t + 0.01).min(1.0)));
        let heading = (ahead.0 - behind.0).atan2(behind.1 - ahead.1);
        step(spine(t), heading + side * PI / 2.0, width(t) / 2.0)
    };
    polygon((0..=STEPS).map(|i| edge(i, 1.0)).chain((0..=STEPS).rev().map(|i| edge(i, -1.0))))
}

/// A straight stroke.
pub fn line(from: Point, to: Point, width: f32) -> Path {
    taper(|t| (lerp(from.0, to.0, t), lerp(from.1, to.1, t)), |_| width)
}

/// A pointed leaf that leaves `base` at `angle` and curls by `bend` on its way.
pub fn leaf(base: Point, angle: f32, bend: f32, length: f32, width: f32) -> Path {
    taper(|t| step(base, angle + bend * t, length * t), |t| width * (PI * t.powf(0.8)).sin())
}

/// Everything between the curve `top(x)` and `bottom`, across a tile.
pub fn skyline(width: f32, bottom: f32, top: impl Fn(f32) -> f32) -> Path {
    let curve = (0..=width as u32).map(|x| (x as f32, top(x as f32)));
    polygon(curve.chain([(width, bottom), (0.0, bottom)]))
}
