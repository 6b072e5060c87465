//! Lays what a picture covers of a turned plane over the cells of the output.

use std::ops::Range;

use super::occlusion::{OcclusionGrid, STRIPS};
use super::projection::Projection;
use crate::backend::{Clip, Plane};
use crate::per_axis;
use crate::quads::queue::QueuedPlane;
use crate::quads::textures::coverage_grid::{Column, Rows, rows_between, runs};

/// A plane is looked at in up to this many strips.
const PLANE_STRIPS: u32 = 64;
/// Samples lie anywhere in a plane's pixels, and a scratch canvas is filtered once more.
const MARGIN: f64 = 1.5;

/// The least and the greatest x, and then y.
type Bounds = [[f64; 2]; 2];

/// The pixels of the output that `clip` of a plane may touch.
pub fn bounds(QueuedPlane { plane, bounds, .. }: &QueuedPlane, clip: &Clip) -> Clip {
    let outer = on_output(plane, grown(clip, 0.0));
    Clip(per_axis(|a| {
        let Range { start, end } = bounds.0[a];
        start.max(outer[a][0] as u32)..end.min((outer[a][1] + 1.0) as u32)
    }))
}

/// What a picture within `clip` of a plane puts in each strip of the output.
pub fn project(
    mut projection: Projection<'_>,
    plane: &Plane,
    clip: &Clip,
    grid: &OcclusionGrid,
) -> [Column; STRIPS as usize] {
    let (raster, hides) = (Raster::new(plane, grid), projection.hides);
    let mut columns = [Column::default(); STRIPS as usize];
    raster.scan(grown(clip, -0.1), false, |strip, rows| columns[strip].solid = rows);

    let [across, down] = &clip.0;
    let width = plane.size[0].div_ceil(PLANE_STRIPS).max(8);
    let height = plane.size[1].div_ceil(Rows::BITS);
    let touched = rows_between(down.start / height, down.end.div_ceil(height));
    let mut mark = |pixels: Range<u32>, column: Column| {
        let area = |run: Range<u32>| {
            let rows = down.start.max(run.start * height)..down.end.min(run.end * height);
            grown(&Clip([pixels.clone(), rows]), MARGIN)
        };
        for run in runs(column.art & touched) {
            raster.scan(area(run), true, |strip, rows| columns[strip].art |= rows);
        }
        for run in runs(if hides { !column.solid & touched } else { 0 }) {
            raster.scan(area(run), true, |strip, rows| columns[strip].solid &= !rows);
        }
    };
    // Neighbouring strips that hold the same are marked as one.
    let (mut start, mut held) = (across.start, Column::default());
    for left in across.clone().step_by(width as usize) {
        let column = projection.column(left..left + width, height);
        if column != held && left > start {
            mark(start..left, held);
            start = left;
        }
        held = column;
    }
    mark(start..across.end, held);
    columns
}

fn grown(clip: &Clip, margin: f64) -> Bounds {
    per_axis(|a| [f64::from(clip.0[a].start) - margin, f64::from(clip.0[a].end) + margin])
}

/// The upright rectangle of the output around `area` of a plane.
fn on_output(plane: &Plane, area: Bounds) -> Bounds {
    let middle = plane.to_output(area.map(|[start, end]| (start + end) / 2.0));
    let reach = plane.rotation.bounds(area.map(|[start, end]| (end - start) / 2.0));
    per_axis(|a| [middle[a] - reach[a], middle[a] + reach[a]])
}

/// Finds the cells of the output under rectangles of a plane.
struct Raster<'a> {
    plane: &'a Plane,
    output: [f64; 2],
    cell: [f64; 2],
    /// For each of the plane's axes, how far down the output a line of one coordinate moves with
    /// each pixel of that coordinate, and with each pixel across the output.
    steps: [[f64; 2]; 2],
}

impl<'a> Raster<'a> {
    fn new(plane: &'a Plane, grid: &OcclusionGrid) -> Self {
        let (cos, sin) = (plane.rotation.cos, plane.rotation.sin);
        let steps = [[cos, sin], [-sin, cos]].map(|[by_x, by_y]| {
            // An upright line is taken for a very steep one.
            let by_y = by_y.abs().max(1e-9).copysign(by_y);
            [1.0 / by_y, -by_x / by_y]
        });
        Self { plane, output: grid.size.map(f64::from), cell: grid.cell.map(f64::from), steps }
    }

    /// Calls `visit` with strips, and their rows that `area` is `touching` or else covers.
    fn scan(&self, area: Bounds, touching: bool, mut visit: impl FnMut(usize, Rows)) {
        let ([left, right], [top, bottom]) = on_output(self.plane, area).into();
        let ([width, height], origin) = (self.cell, self.plane.origin);
        let strips = (left / width) as u32..STRIPS.min((right / width + 1.0) as u32);
        let per_row = 1.0 / height;
        for strip in strips {
            let sides =
                [strip, strip + 1].map(|side| (f64::from(side) * width).min(self.output[0]));
            let (mut top, mut bottom) = (top, bottom);
            for (ends, [by_coordinate, by_x]) in area.iter().zip(self.steps) {
                let ends = sorted(ends.map(|end| origin[1] + end * by_coordinate));
                let [low, high] = sorted(sides.map(|x| (x - origin[0]) * by_x));
                let shifts = if touching { [low, high] } else { [high, low] };
                (top, bottom) = (top.max(ends[0] + shifts[0]), bottom.min(ends[1] + shifts[1]));
            }
            let (row_at, row_after) =
                (|y: f64| (y * per_row) as u32, |y: f64| (y * per_row + 1.0) as u32);
            let rows = match touching {
                _ if top >= bottom => 0,
                true => rows_between(row_at(top), row_after(bottom)),
                // The output's last row of cells may be cut short.
                false if bottom >= self.output[1] => rows_between(row_after(top), Rows::BITS),
                false => rows_between(row_after(top), row_at(bottom)),
            };
            visit(strip as usize, rows);
        }
    }
}

fn sorted([one, other]: [f64; 2]) -> [f64; 2] {
    if one < other { [one, other] } else { [other, one] }
}
