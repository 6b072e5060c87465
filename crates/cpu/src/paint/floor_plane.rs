//! A floor under a turned camera. Its rows are gathered upright on a plane, which is turned once.

use std::ops::Range;
use std::sync::Arc;

use crankie_core::backend::{Clip, Placement, Plane, TiledImage};
use crankie_core::{Blend, Filter};
use fearless_simd::Simd;

use super::floor::FloorPainter;
use super::stripe::{Line, Stripe};
use crate::layout::batch::Batch;
use crate::layout::floor::Scanline;
use crate::layout::rotated::{Window, crossing};
use crate::prepare::cache::Cache;
use crate::prepare::texture::Texture;
use crate::simd::blocks::{self, BLOCK, Blocks, PANEL, STRIPE};

/// Pixels drawn around those that show, for the filter that turns them.
const MARGIN: u32 = 3;

/// The floor that is being gathered.
struct Gathering {
    plane: Plane,
    layer: Option<usize>,
    blend: Blend,
    filter: Filter,
    /// The columns and rows of the plane that the texture holds: those that the panel can show.
    held: [Range<u32>; 2],
    /// The rows that have been cleared to be drawn on.
    cleared: Range<u32>,
}

#[derive(Default)]
pub struct FloorPlane {
    texture: Arc<Texture>,
    gathering: Option<Gathering>,
    painter: FloorPainter,
}

impl FloorPlane {
    /// Whether a batch that has not been drawn still needs the last floor.
    pub fn is_in_use(&self) -> bool {
        Arc::strong_count(&self.texture) > 1
    }

    /// Whether `placement` lies on the plane of the floor that is being gathered, in its layer.
    pub fn is_carried_on_by(&self, placement: &Placement<'_>) -> bool {
        self.gathering.as_ref().is_some_and(|floor| {
            (Some(floor.plane), floor.layer, floor.blend)
                == (placement.plane, placement.layer, placement.paint.blend)
        })
    }

    /// Draws one more row of the floor. The plane must not be [in use](Self::is_in_use).
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        placement: &Placement<'_>,
        (image, footprint, plane): (&TiledImage<'_>, f64, &Plane),
        batch: &Batch,
        cache: &mut Cache,
    ) {
        let texture = Arc::get_mut(&mut self.texture).expect("a plane that is not in use");
        let output = [batch.panel.clone(), 0..batch.size[1]];
        let floor = self.gathering.get_or_insert_with(|| {
            let held = bounds_on(plane, &output);
            texture.reshape(held.clone().map(|pixels| pixels.len().max(1) as u32));
            let Placement { layer, paint, .. } = *placement;
            Gathering {
                plane: *plane,
                layer,
                blend: paint.blend,
                filter: image.filter,
                held,
                cleared: 0..0,
            }
        });
        let mut paint = placement.paint;
        paint.blend = Blend::Normal;
        let [columns, rows] = &placement.clip.0;
        for row in common(rows, &floor.held[1]) {
            floor.clear_around(row, &output, texture);
            let columns = common(columns, &floor.shown_columns(row, &output));
            if columns.is_empty() {
                continue;
            }
            let line = Scanline::new(image, footprint, (columns, row), &paint, batch.order, cache);
            // Blocks lie as they would on an upright output, so that no panel changes a byte.
            let first = line.columns.start - line.columns.start % BLOCK as u32;
            for left in (first..line.columns.end).step_by(PANEL as usize) {
                let start = 4 * floor.offset(texture, left, row);
                let bytes = &mut texture.pixels.as_flattened_mut()[start..];
                let tails = &mut [[0; 4 * BLOCK]; STRIPE];
                let mut stripe = Stripe {
                    bytes,
                    stride: 0,
                    left,
                    top: row,
                    whole_blocks: Blocks::BITS as usize,
                    tails,
                };
                let touched = blocks::touching(&line.columns, &(left..u32::MAX));
                self.painter.draw(simd, &line, [touched, 0], Line::default(), &mut stripe);
            }
        }
    }

    /// Adds the floor that has been gathered, if any, to `batch`.
    pub fn finish(&mut self, batch: &mut Batch) {
        let Some(Gathering { plane, blend, filter, held, cleared, .. }) = self.gathering.take()
        else {
            return;
        };
        if cleared.len() > 2 {
            let clip = Clip([held[0].clone(), cleared.start + 1..cleared.end - 1]);
            let (corner, window) = (held.map(|pixels| pixels.start), Window::new(&plane, &clip));
            batch.add_plane(self.texture.clone(), corner, window, filter, blend);
        }
    }
}

impl Gathering {
    /// Where a pixel of the plane is in `texture`.
    fn offset(&self, texture: &Texture, x: u32, y: u32) -> usize {
        texture.row_start(y - self.held[1].start) + (x - self.held[0].start) as usize
    }

    /// The columns of one row of the plane that lie on or near `output`.
    fn shown_columns(&self, row: u32, output: &[Range<u32>; 2]) -> Range<u32> {
        let origin = self.plane.to_output([0.0, f64::from(row) + 0.5]);
        let along = self.plane.rotation.apply([1.0, 0.0]);
        (0..2).fold(self.held[0].clone(), |columns, a| {
            let edges =
                [f64::from(output[a].start) - f64::from(MARGIN), (output[a].end + MARGIN).into()];
            let [first, last] = crossing(origin[a], along[a], edges);
            common(&columns, &(first as u32..last.ceil() as u32))
        })
    }

    /// Clears the rows up to and around `row` that have not been.
    fn clear_around(&mut self, row: u32, output: &[Range<u32>; 2], texture: &mut Texture) {
        let around = common(&(row.saturating_sub(MARGIN)..row + MARGIN + 1), &self.held[1]);
        let done = if self.cleared.is_empty() { row..row } else { self.cleared.clone() };
        self.cleared = done.start.min(around.start)..done.end.max(around.end);
        for row in (self.cleared.start..done.start).chain(done.end..self.cleared.end) {
            let columns = self.shown_columns(row, output);
            if !columns.is_empty() {
                let start = self.offset(texture, columns.start, row);
                texture.pixels[start..][..columns.len()].fill([0; 4]);
            }
        }
    }
}

/// The columns and rows of `plane` that lie on or near `output`. The columns start with a block.
fn bounds_on(plane: &Plane, output: &[Range<u32>; 2]) -> [Range<u32>; 2] {
    let size = output.clone().map(|pixels| pixels.len() as f64);
    let middle = plane.from_output([0, 1].map(|a| f64::from(output[a].start) + size[a] / 2.0));
    let extent = plane.rotation.bounds(size);
    [0, 1].map(|a| {
        let reach = extent[a] / 2.0 + f64::from(MARGIN);
        let start = (middle[a] - reach) as u32;
        start - start % [BLOCK as u32, 1][a]..(middle[a] + reach).ceil() as u32
    })
}

fn common(a: &Range<u32>, b: &Range<u32>) -> Range<u32> {
    a.start.max(b.start)..a.end.min(b.end)
}
