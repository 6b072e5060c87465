//! Cuts a rectangle of an image into cells, each of which one patch draws with no wrapping.

use super::segments::{Segment, SpanAxis};
use crate::backend::Clip;
use crate::per_axis;
use crate::quads::colors::{Colors, mixed};
use crate::quads::memory::reserve_spare;
use crate::quads::queue::{Item, Knot, Queue, QueuedImage};
use crate::quads::textures::{Patch, Variant};

/// A rectangle of the output or a plane, over which texels and colours change evenly.
#[derive(Clone, Copy)]
pub struct Cell {
    /// Along x and along y.
    pub sides: [Segment; 2],
    /// At its top and its bottom.
    pub colors: [Colors; 2],
}

impl Cell {
    /// Whether the picture covers all of its pixels.
    pub fn is_whole(&self) -> bool {
        self.sides.iter().all(|side| side.coverage == [1.0; 2])
    }
}

/// An item's image, ready to be cut.
pub struct ImageCells<'a> {
    pub variant: &'a Variant,
    axes: [SpanAxis; 2],
    colors: Colors,
    knots: &'a [Knot],
}

impl<'a> ImageCells<'a> {
    /// Cells that are to be `turned` meet where copies do, and others on whole pixels.
    pub fn new(queue: &'a Queue, item: &Item, image: &QueuedImage, turned: bool) -> Self {
        let variant = &queue.cache.variants[image.variant];
        let axes = per_axis(|a| SpanAxis::new(&image.axes[a], &variant.plan, a, turned));
        let knots = &queue.knots[image.knots.start as usize..image.knots.end as usize];
        Self { variant, axes, colors: item.colors, knots }
    }
}

/// The working memory for cutting.
#[derive(Default)]
pub struct Cutter([Vec<Segment>; 2]);

impl Cutter {
    pub fn reserve_spare(&mut self) {
        self.0.iter_mut().for_each(|segments| reserve_spare(segments, 64));
    }

    /// Calls `visit` with the cells that `patch` draws of `clip`.
    pub fn cut(
        &mut self,
        image: &ImageCells<'_>,
        patch: &Patch,
        clip: &Clip,
        visit: &mut dyn FnMut(&Cell),
    ) {
        let [columns, rows] = &mut self.0;
        image.axes[1].cut(&patch.window[1], &clip.0[1], rows);
        if rows.is_empty() {
            return;
        }
        image.axes[0].cut(&patch.window[0], &clip.0[0], columns);
        let mut visit_row = |row, colors| {
            columns.iter().for_each(|&column| visit(&Cell { sides: [column, row], colors }));
        };
        for &row in rows.iter() {
            if image.knots.is_empty() {
                visit_row(row, [image.colors; 2]);
            }
            for [from, to] in image.knots.array_windows() {
                let pixels = [from.y.max(row.pixels[0]), to.y.min(row.pixels[1])];
                if pixels[0] < pixels[1] && from.color[3].max(to.color[3]) >= 0.5 {
                    let color = |y| mixed([from.color, to.color], (y - from.y) / (to.y - from.y));
                    visit_row(Segment { pixels, ..row }, pixels.map(color).map(Colors::of_fill));
                }
            }
        }
    }
}
