//! Lays a picture's coverage over the cells of the output, or of a plane.

use std::ops::Range;

use crate::backend::{Axis, Clip, Tiling};
use crate::per_axis;
use crate::quads::rounding::floor;
use crate::quads::textures::coverage_grid::{Column, CoverageGrid, Rows, rows_between, runs};
use crate::quads::textures::{Layout, Variant};

/// With more copies than this along a cell or a column, they are not told apart.
const MAX_COPIES: f64 = 8.0;

/// What an image puts in upright strips of cells.
pub struct Projection<'a> {
    coverage: &'a CoverageGrid,
    mappings: [AxisMapping; 2],
    clip: &'a Clip,
    /// Whether solid texels make solid cells.
    pub hides: bool,
    /// The last column of the picture, and its projection. Neighbouring strips often share one.
    last: (Column, Column),
}

impl<'a> Projection<'a> {
    pub fn new(variant: &'a Variant, axes: &[Axis; 2], clip: &'a Clip, hides: bool) -> Self {
        let mappings = per_axis(|a| AxisMapping::new(&axes[a], &variant.plan.axes[a]));
        Self { coverage: &variant.coverage, mappings, clip, hides, last: Default::default() }
    }

    /// The rows of cells, each `height` pixels, in which any strip may show anything.
    pub fn reached_rows(&self, height: u32) -> Rows {
        self.projected(Column { solid: 0, ..self.coverage.whole }, height).art
    }

    /// The cells, each `height` pixels, of the strip of these `pixels`.
    pub fn column(&mut self, pixels: Range<u32>, height: u32) -> Column {
        let Range { start, end } = self.clip.0[0];
        let pixels = pixels.start.max(start)..pixels.end.min(end);
        let mut column = self.mappings[0].column_under(self.coverage, &pixels);
        column.solid = if self.hides { column.solid } else { 0 };
        if column != self.last.0 {
            self.last = (column, self.projected(column, height));
        }
        self.last.1
    }

    fn projected(&self, column: Column, height: u32) -> Column {
        self.mappings[1].project(column, self.coverage, &self.clip.0[1], height)
    }
}

/// How the copies of a picture lie along one axis, in the picture's texels from the edge of one.
struct AxisMapping {
    start: f64,
    /// Pixels to a texel, and its inverse.
    texel: f64,
    density: f64,
    length: f64,
    /// From one copy to the next, and its inverse: both 0 if there is only one.
    stride: f64,
    copies_per_texel: f64,
    flip: bool,
    mirror: bool,
    extend: [bool; 2],
    /// Whether the copies touch, and are filtered into one another.
    touches: bool,
    /// Whether gaps are filtered into the art, so that none of it is sure to be solid.
    blurs_gaps: bool,
    /// How far from a pixel's centre a texel can lie and still change it.
    reach: f64,
}

impl AxisMapping {
    fn new(axis: &Axis, layout: &Layout) -> Self {
        let (length, gap) = (f64::from(axis.texels), axis.gap());
        let (stride, mirror, extend) = match axis.tiling {
            Tiling::Once { extend } => (0.0, false, extend),
            Tiling::Repeat { mirror, .. } => (length + gap, mirror, [false; 2]),
        };
        let blurs_gaps = gap > 0.0 && layout.repeats();
        let reach = if blurs_gaps {
            1.0 + 2.0 * (length + gap) / f64::from(layout.pitch)
        } else if layout.stretched == axis.texels && layout.halvings == 0 {
            0.51
        } else {
            1.0 + if layout.tent { 2.0 } else { 1.5 } * length / f64::from(layout.size)
        };
        let touches = stride > 0.0 && gap == 0.0;
        let Axis { start, texel, flip, .. } = *axis;
        Self {
            start,
            texel,
            density: 1.0 / texel,
            length,
            stride,
            copies_per_texel: if stride > 0.0 { 1.0 / stride } else { 0.0 },
            flip,
            mirror,
            extend,
            touches,
            blurs_gaps,
            reach,
        }
    }

    /// The first and last position that the samples of `pixels` read.
    fn read_by(&self, pixels: &Range<u32>) -> [f64; 2] {
        let at = |pixel: f64| (pixel - self.start) * self.density;
        [
            at(f64::from(pixels.start) + 0.5) - self.reach,
            at(f64::from(pixels.end) - 0.5) + self.reach,
        ]
    }

    /// The copies between two positions. There is no answer if they are too many.
    fn copies(&self, between: [f64; 2]) -> Option<Range<i32>> {
        let [first, last] = between.map(|at| floor(at * self.copies_per_texel));
        (last - first < MAX_COPIES).then_some(first as i32..(last + 1.0) as i32)
    }

    /// Where a copy starts, and whether it is flipped.
    fn copy(&self, index: i32) -> (f64, bool) {
        (f64::from(index) * self.stride, self.flip ^ (self.mirror && index & 1 == 1))
    }

    /// Along x: the coverage's columns under `pixels`, as one.
    fn column_under(&self, coverage: &CoverageGrid, pixels: &Range<u32>) -> Column {
        let read = self.read_by(pixels);
        let (mut column, mut within_one) = (Column::NONE, false);
        let Some(copies) = self.copies(read) else {
            return Column {
                solid: if self.touches { coverage.whole.solid } else { 0 },
                ..coverage.whole
            };
        };
        let last = coverage.columns.len() as i32 - 1;
        for index in copies {
            let (origin, flip) = self.copy(index);
            let [near, far] = read.map(|at| at - origin);
            let texels = if flip { [self.length - far, self.length - near] } else { [near, far] };
            let [from, to] = texels
                .map(|at| ((at * coverage.columns_per_texel) as i32).max(0).min(last) as usize);
            column = coverage.columns[from..to + 1].iter().fold(column, Column::beside);
            let [left, right] =
                [origin, origin + self.length].map(|at| self.start + at * self.texel);
            within_one |= !self.touches
                && (self.extend[0] || left <= f64::from(pixels.start))
                && (self.extend[1] || right >= f64::from(pixels.end));
        }
        if !self.touches && (self.blurs_gaps || !within_one) {
            column.solid = 0;
        }
        column
    }

    /// Along y: what `column` puts in the output's rows of cells, each `height` pixels, within
    /// `pixels`. Rows beyond those may be set too.
    fn project(
        &self,
        column: Column,
        coverage: &CoverageGrid,
        pixels: &Range<u32>,
        height: u32,
    ) -> Column {
        let all = rows_between(0, coverage.size[1].div_ceil(coverage.cell[1]));
        let endless = self.touches && column.solid & all == all;
        let copies = self.copies(self.read_by(pixels)).filter(|_| !endless);
        let Some(copies) = copies else {
            let every = |yes: bool| if yes { Rows::MAX } else { 0 };
            return Column { art: every(column.art != 0), solid: every(endless) };
        };
        let (cell, per_pixel) = (f64::from(coverage.cell[1]), 1.0 / f64::from(height));
        let mut projected = Column::default();
        for index in copies {
            let (origin, flip) = self.copy(index);
            // The pixels at which a run starts and ends, moved outwards by `spread` texels.
            let ends = |run: Range<u32>, spread: f64| {
                let [top, bottom] =
                    [run.start, run.end].map(|row| (f64::from(row) * cell).min(self.length));
                let ends =
                    if flip { [self.length - bottom, self.length - top] } else { [top, bottom] };
                let end = |side: usize, outwards: f64| {
                    let is_edge = !self.touches && ends[side] == [0.0, self.length][side];
                    let spread = match is_edge {
                        true if self.extend[side] => 1e30,
                        true => spread.max(0.0),
                        false => spread,
                    };
                    self.start + (origin + ends[side] + outwards * spread) * self.texel
                };
                [end(0, -1.0), end(1, 1.0)]
            };
            let row_down = |pixel: f64| (pixel * per_pixel + 1e-9) as u32;
            let row_up = |pixel: f64| (pixel * per_pixel + (1.0 - 1e-9)) as u32;
            for run in runs(column.art) {
                let [top, bottom] = ends(run, self.reach);
                projected.art |= rows_between(row_down(top), row_up(bottom));
            }
            for run in runs(if self.blurs_gaps { 0 } else { column.solid }) {
                let [top, bottom] = ends(run, -self.reach);
                // The output's last row of cells may be cut short.
                let end = if bottom >= f64::from(pixels.end) { u32::MAX } else { row_down(bottom) };
                projected.solid |= rows_between(row_up(top), end);
            }
        }
        projected
    }
}
