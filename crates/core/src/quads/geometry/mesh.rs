//! Turned cells as a watertight mesh.
//!
//! Each cell is clipped to an upright part of the output. Parts meet on whole pixels, where no
//! rasteriser leaves a crack, and the cells of one part share their corners. Where two items meet,
//! each is given the other's corners too, so no slanted edge has a T-junction.

use std::ops::Range;

use super::cells::Cell;
use super::polygon::{self, Corner, SUBPIXELS};
use super::writer::Writer;
use crate::backend::{Clip, Plane};
use crate::per_axis;
use crate::quads::blend::BlendMode;
use crate::quads::capabilities::Alpha;
use crate::quads::colors::{Colors, mixed};
use crate::quads::data::Vertex;
use crate::quads::memory::reserve_spare;
use crate::quads::textures::Patch;

/// The x and y of a cell's corners, clockwise from the top-left: 0 is the start and 1 the end.
const CORNERS: [[usize; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];

/// What is left of a cell.
struct Face {
    corners: Range<usize>,
    cell: Cell,
    patch: Patch,
    smooth: bool,
    blend: BlendMode,
}

/// A corner on the outline of a face.
#[derive(Clone, Copy)]
struct Junction {
    /// The plane's axis along which the outline runs there, the other coordinate, and that one.
    place: [i64; 3],
    corner: Corner,
}

#[derive(Default)]
pub struct Mesh {
    faces: Vec<Face>,
    corners: Vec<Corner>,
    /// In the order of their places.
    junctions: Vec<Junction>,
    points: Vec<[f64; 2]>,
    outline: Vec<Corner>,
}

impl Mesh {
    pub fn reserve_spare(&mut self) {
        reserve_spare(&mut self.faces, 256);
        reserve_spare(&mut self.corners, 1024);
        reserve_spare(&mut self.junctions, 512);
        reserve_spare(&mut self.points, 32);
        reserve_spare(&mut self.outline, 64);
    }

    /// Adds what `cell` of a plane has within `clip` of the output.
    pub fn add(
        &mut self,
        plane: &Plane,
        cell: &Cell,
        clip: &Clip,
        patch: &Patch,
        smooth: bool,
        blend: BlendMode,
    ) {
        self.points.clear();
        self.points.extend(CORNERS.map(|ends| per_axis(|a| cell.sides[a].pixels[ends[a]])));
        polygon::clip(&mut self.points, plane, clip);
        if self.points.len() >= 3 {
            let first = self.corners.len();
            self.corners.extend(self.points.iter().map(|&point| Corner::new(plane, point)));
            let (corners, patch) = (first..self.corners.len(), patch.clone());
            self.faces.push(Face { corners, cell: *cell, patch, smooth, blend });
        }
    }

    /// Lists the ends of all edges that run along the plane's axes, for their neighbours to take up.
    pub fn weld(&mut self) {
        for face in &self.faces {
            for (ends, along) in edges(&self.corners[face.corners.clone()]) {
                let junction = |corner, along| Junction { place: place_of(corner, along), corner };
                self.junctions.extend(along.iter().flat_map(|&a| ends.map(|end| junction(end, a))));
            }
        }
        self.junctions.sort_unstable_by_key(|junction| junction.place);
    }

    /// Writes the faces, and forgets them.
    pub fn flush(&mut self, plane: &Plane, writer: &mut Writer) {
        let alpha = writer.capabilities.alpha;
        for face in &self.faces {
            trace(&self.corners[face.corners.clone()], &self.junctions, &mut self.outline);
            writer.use_texture(face.patch.texture, face.smooth, face.blend);
            polygon::triangulate(&mut self.outline, |corners| {
                writer.quad(corners.map(|corner| face.vertex(plane, corner, alpha)));
            });
        }
        self.faces.clear();
        self.corners.clear();
        self.junctions.clear();
    }
}

/// The edges of a polygon, each with the plane's axis that it runs along, if any.
fn edges(corners: &[Corner]) -> impl Iterator<Item = ([Corner; 2], Option<usize>)> {
    corners.iter().zip(corners[1..].iter().chain(corners)).map(|(&from, &to)| {
        ([from, to], (0..2).find(|&along| from.point[1 - along] == to.point[1 - along]))
    })
}

fn place_of(corner: Corner, along: usize) -> [i64; 3] {
    let fixed = corner.point.map(|pixels| (pixels * f64::from(1 << 20)) as i64);
    [along as i64, fixed[1 - along], fixed[along]]
}

/// Makes `outline` the polygon's corners, with the junctions that lie between them.
fn trace(corners: &[Corner], junctions: &[Junction], outline: &mut Vec<Corner>) {
    outline.clear();
    for ([from, to], along) in edges(corners) {
        outline.push(from);
        let Some(along) = along.filter(|_| !junctions.is_empty()) else { continue };
        let [start, end] = [from, to].map(|corner| place_of(corner, along));
        let rest = &junctions[junctions.partition_point(|other| other.place <= start.min(end))..];
        let first = outline.len();
        let between = rest.iter().take_while(|other| other.place < start.max(end));
        outline.extend(between.map(|junction| junction.corner));
        if end < start {
            outline[first..].reverse();
        }
    }
    outline.dedup_by_key(|corner| corner.snapped);
}

impl Face {
    fn vertex(&self, plane: &Plane, corner: Corner, alpha: Alpha) -> Vertex {
        let (sides, position) =
            (&self.cell.sides, corner.snapped.map(|at| f64::from(at) / SUBPIXELS));
        // The texels are those under the snapped corner, so snapping moves no art.
        let moved = plane.from_output(position);
        let uv = per_axis(|a| self.patch.uv(a, sides[a].texel_at(moved[a])));
        let [top, bottom] = self.cell.colors;
        let mut colors = top;
        if top != bottom {
            let ends = [top, bottom].map(|colors| colors.color.map(f64::from));
            colors = Colors::of_fill(mixed(ends, sides[1].share_at(corner.point[1])));
        }
        if !self.cell.is_whole() {
            let [across, down] = per_axis(|a| sides[a].coverage_at(corner.point[a]));
            colors = colors.faded((across * down * 255.0 + 0.5) as u8, alpha);
        }
        let Colors { color, added } = colors;
        Vertex { position: position.map(|pixels| pixels as f32), uv, color, added }
    }
}
