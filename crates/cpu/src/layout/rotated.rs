//! Pictures and gradients on a turned plane. They are culled and drawn in tiles of one block by
//! one stripe, on a grid that is the same however the work is shared out.

use std::ops::Range;
use std::sync::Arc;

use crankie_core::backend::{Clip, Plane};

use super::texture_axis::{Anchor, TextureAxis};
use super::tile_stepper::{Start, TileStepper};
use crate::prepare::texture::Texture;
use crate::simd::blocks::{self, BLOCK, Blocks, STRIPE};

/// From the middle of a tile to the centres of its outermost pixels.
pub const TILE_REACH: [f64; 2] = [(BLOCK - 1) as f64 / 2.0, (STRIPE - 1) as f64 / 2.0];
/// Colours kept before and after a ramp, for the tiles that reach out of its window.
pub const RAMP_BORDER: usize = 4 * BLOCK;
/// More than any rounding error of a position on a plane, in pixels.
const SLACK: f64 = 0.01;

pub struct Rotated {
    pub window: Window,
    /// How the content lies along the plane's x and y.
    pub axes: [RotatedAxis; 2],
    pub content: Content,
    /// The columns of the output that it may touch.
    pub columns: Range<u32>,
}

impl Rotated {
    /// From the cells under one tile to those under the tile below, along each axis.
    #[inline(always)]
    pub fn cells_below(&self) -> [isize; 2] {
        [0, 1].map(|a| {
            let axis = &self.axes[a].axis;
            let cells = (STRIPE as f64 * self.window.down[a] * axis.step) as i16 as isize;
            if axis.flip { -cells } else { cells }
        })
    }
}

/// How the content lies along one axis of the plane, and what that means for a tile.
pub struct RotatedAxis {
    pub axis: TextureAxis,
    /// The cells that matter to either side of a tile's middle.
    pub radius: f64,
    /// How many tiles to the right lies the next cell.
    pub tiles_per_cell: f64,
    pub stepper: TileStepper,
}

impl RotatedAxis {
    /// Along the plane's axis `a`.
    pub fn new(axis: TextureAxis, window: &Window, a: usize) -> Self {
        Self {
            axis,
            radius: axis.radius(window.reach[a]),
            tiles_per_cell: 1.0 / (window.across[a].abs().max(1e-9) * axis.step * BLOCK as f64),
            stepper: TileStepper::new(&axis, window.across[a], window.down[a]),
        }
    }

    /// The anchor of a tile whose middle is at `center`.
    #[inline(always)]
    pub fn anchor(&self, center: f64) -> Anchor {
        self.axis.anchor(center, self.radius)
    }

    /// Where the stepper starts for that tile, unless the tile holds an edge or a mirror.
    #[inline(always)]
    pub fn start(&self, center: f64) -> Option<Start> {
        let (axis, location) = (&self.axis, self.axis.locate(center));
        let is_even =
            axis.is_seamless() && !axis.mirrors() || axis.is_inside(location, self.radius);
        is_even.then(|| self.stepper.start(axis, location))
    }
}

pub enum Content {
    Texture(Arc<Texture>),
    /// A colour for each row of the window, with a border, from `start` of the batch's `ramps`.
    Ramp {
        start: usize,
        is_opaque: bool,
    },
}

/// The part of a plane that a placement may touch.
pub struct Window {
    plane: Plane,
    /// Its start and end along each axis of the plane.
    pub edges: [[f64; 2]; 2],
    /// How far one pixel to the right goes along each axis of the plane, and one pixel down.
    pub across: [f64; 2],
    pub down: [f64; 2],
    /// Like [`TILE_REACH`], along the plane's axes.
    pub reach: [f64; 2],
}

impl Window {
    pub fn new(plane: &Plane, clip: &Clip) -> Self {
        let back = plane.rotation.inverse();
        Self {
            plane: *plane,
            edges: clip.0.clone().map(|pixels| [pixels.start.into(), pixels.end.into()]),
            across: back.apply([1.0, 0.0]),
            down: back.apply([0.0, 1.0]),
            reach: back.bounds(TILE_REACH),
        }
    }

    /// The rows of the output that it reaches, among `rows`.
    pub fn rows(&self, rows: &Range<u32>) -> Range<u32> {
        let [[left, right], [top, bottom]] = self.edges;
        let corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
        let ys = corners.map(|corner| self.plane.to_output(corner)[1]).into_iter();
        let (first, last) = (ys.clone().fold(f64::MAX, f64::min), ys.fold(f64::MIN, f64::max));
        rows.start.max(first as u32)..rows.end.min(last.ceil() as u32)
    }

    /// Where on the plane the middle of a tile lies, which starts at column `left` and holds `row`.
    #[inline(always)]
    pub fn tile_center(&self, left: u32, row: u32) -> [f64; 2] {
        let top = row - row % STRIPE as u32;
        let middle = |start: u32, a: usize| f64::from(start) + 0.5 + TILE_REACH[a];
        self.plane.from_output([middle(left, 0), middle(top, 1)])
    }

    /// The tiles that hold `row` and may have a pixel in the window, from column `left` on.
    #[inline(always)]
    pub fn touching(&self, left: u32, row: u32) -> Blocks {
        self.tiles(left, row, 1.0)
    }

    /// Those of them that surely lie wholly within it.
    #[inline(always)]
    pub fn within(&self, left: u32, row: u32) -> Blocks {
        self.tiles(left, row, -1.0)
    }

    #[inline(always)]
    fn tiles(&self, left: u32, row: u32, outwards: f64) -> Blocks {
        let (center, mut tiles) = (self.tile_center(left, row), Blocks::MAX);
        for (a, [start, end]) in self.edges.into_iter().enumerate() {
            let grown = outwards * (self.reach[a] + SLACK);
            let [first, last] =
                crossing(center[a], self.across[a] * BLOCK as f64, [start - grown, end + grown]);
            tiles &= blocks::between(first.ceil() as i64, last.floor() as i64 + 1);
        }
        tiles
    }
}

/// The first and last `t` for which `origin + t·slope` lies between two edges. If there is none,
/// the first is the greater.
#[inline(always)]
pub fn crossing(origin: f64, slope: f64, [start, end]: [f64; 2]) -> [f64; 2] {
    const FAR: f64 = 1e9;
    if slope.abs() < 1.0 / FAR {
        return if start <= origin && origin <= end { [-FAR, FAR] } else { [FAR, -FAR] };
    }
    let [from, to] = [(start - origin) / slope, (end - origin) / slope];
    if slope > 0.0 { [from, to] } else { [to, from] }
}
