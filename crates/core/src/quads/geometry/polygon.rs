//! Clipping and triangulating polygons.

use crate::backend::{Clip, Plane};

/// Vertices are snapped to this many steps to a pixel, which every rasteriser keeps as they are.
pub const SUBPIXELS: f64 = 16.0;
/// Rounds up a little before one half, so that two workings of one round number still agree.
pub const ROUNDING: f64 = 0.500_37;

/// A corner of a polygon.
#[derive(Clone, Copy)]
pub struct Corner {
    /// Where it lies on the plane.
    pub point: [f64; 2],
    /// Where it is drawn on the output, in subpixels.
    pub snapped: [i32; 2],
}

impl Corner {
    pub fn new(plane: &Plane, point: [f64; 2]) -> Self {
        let snapped = plane.to_output(point).map(|pixel| (pixel * SUBPIXELS + ROUNDING) as i32);
        Self { point, snapped }
    }
}

/// Keeps what a convex polygon on a plane has within `clip` of the output. A coordinate that the
/// ends of an edge share stays exact.
pub fn clip(points: &mut Vec<[f64; 2]>, plane: &Plane, clip: &Clip) {
    for (a, pixels) in clip.0.iter().enumerate() {
        for (edge, inward) in [(pixels.start, 1.0), (pixels.end, -1.0)] {
            let depth = |point| (plane.to_output(point)[a] - f64::from(edge)) * inward;
            if points.iter().all(|&point| depth(point) >= 0.0) {
                continue;
            }
            let (count, mut from) = (points.len(), points[points.len() - 1]);
            let mut from_depth = depth(from);
            for index in 0..count {
                let (to, to_depth) = (points[index], depth(points[index]));
                if (from_depth < 0.0) != (to_depth < 0.0) {
                    let share = from_depth / (from_depth - to_depth);
                    points.push([0, 1].map(|a| from[a] + (to[a] - from[a]) * share));
                }
                if to_depth >= 0.0 {
                    points.push(to);
                }
                (from, from_depth) = (to, to_depth);
            }
            points.drain(..count);
        }
    }
}

/// Cuts a clockwise polygon into triangles, and calls `quad` with them, in pairs where it can.
/// Snapping leaves dents in its sides, so this clips ears: a fan would fold over itself there.
pub fn triangulate(corners: &mut Vec<Corner>, mut quad: impl FnMut([Corner; 4])) {
    let mut waiting: Option<[Corner; 3]> = None;
    let (mut apex, mut misses) = (0, 0);
    while corners.len() >= 3 && misses < corners.len() {
        let after = |index: usize| if index + 1 < corners.len() { index + 1 } else { 0 };
        let (tip, next) = (after(apex), after(after(apex)));
        let ear = [corners[apex], corners[tip], corners[next]];
        let area = cross(ear);
        if area < 0 || area > 0 && corners.iter().any(|&other| holds(ear, other)) {
            (apex, misses) = (tip, misses + 1);
            continue;
        }
        if area > 0 {
            match waiting.replace(ear) {
                Some([a, b, c]) if [a.snapped, c.snapped] == [ear[0].snapped, ear[1].snapped] => {
                    quad([a, b, c, ear[2]]);
                    waiting = None;
                }
                Some([a, b, c]) => quad([a, b, c, c]),
                None => {}
            }
        }
        corners.remove(tip);
        (apex, misses) = (apex - usize::from(tip < apex), 0);
    }
    if let Some([a, b, c]) = waiting {
        quad([a, b, c, c]);
    }
}

/// Twice the area of a triangle: positive if it runs clockwise.
fn cross(triangle: [Corner; 3]) -> i64 {
    let [a, b, c] = triangle.map(|corner| corner.snapped.map(i64::from));
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Whether `other` lies in a triangle or on its outline, and is none of its corners.
fn holds([a, b, c]: [Corner; 3], other: Corner) -> bool {
    [[c, a], [a, b], [b, c]]
        .iter()
        .all(|&[from, to]| from.snapped != other.snapped && cross([from, to, other]) >= 0)
}
