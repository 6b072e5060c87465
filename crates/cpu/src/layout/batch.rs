//! Placements made ready to be drawn row by row, for one panel of the output.

use std::ops::Range;
use std::sync::Arc;

use crankie_core::backend::{Axis, Gradient, Paint, Placement, Shape, Stop};
use fearless_simd::Simd;

use super::columns::{Columns, Tables};
use crate::prepare::bitmap::Bitmap;
use crate::prepare::cache::Cache;
use crate::prepare::cells::{Cells, Wrap};
use crate::prepare::sampling::Sampling;
use crate::simd::blocks::BLOCK;
use crate::simd::kernels::lanes;
use crate::target::Order;

/// A batch is drawn once it has this many items, or table entries, which bounds its memory.
const MAX_ITEMS: usize = 4096;
const MAX_ENTRIES: usize = 1 << 16;

pub struct Item {
    pub rows: Range<u32>,
    /// Its tint is in the order of the target's channels, unless the item is a gradient.
    pub paint: Paint,
    pub shader: Shader,
    /// Whether it spans much of the panel.
    pub wide: bool,
}

#[expect(clippy::large_enum_variant, reason = "a box would allocate in every frame")]
pub enum Shader {
    /// These of the batch's `stops`.
    Gradient(Range<usize>),
    Picture(Pattern),
}

/// A bitmap, and how it lies on the panel.
pub struct Pattern {
    pub bitmap: Arc<Bitmap>,
    pub columns: Columns,
    pub down: Sampling,
    /// The rows that it covers from top to bottom.
    pub covered_rows: Range<u32>,
}

#[derive(Default)]
pub struct Batch {
    /// The columns of the output that are being drawn.
    pub panel: Range<u32>,
    pub order: Order,
    /// Back to front.
    pub items: Vec<Item>,
    pub stops: Vec<Stop>,
    pub tables: Tables,
}

impl Batch {
    pub fn clear(&mut self) {
        self.items.clear();
        self.stops.clear();
        self.tables.clear();
    }

    /// Whether the batch should be drawn before `next` is added.
    pub fn is_due(&self, next: &Placement<'_>, height: u32) -> bool {
        let entries = self.tables.taps.len().max(self.tables.gains.len());
        // Most rows of a small tile are copies of earlier ones, unless sprites are drawn with them.
        let is_small_tile = |item: &Item| match &item.shader {
            Shader::Picture(Pattern { down, .. }) => {
                down.wrap == Wrap::Wrapped && 4.0 * down.cycle * down.cell < height.into()
            }
            Shader::Gradient(stops) => stops.len() == 1,
        };
        let sprites_follow =
            matches!(self.items.last(), Some(Item { shader: Shader::Picture(_), .. }))
                && !self.is_wide(&next.clip.0[0]);
        self.items.len() >= MAX_ITEMS
            || entries >= MAX_ENTRIES
            || sprites_follow && self.items.iter().all(|item| item.wide && is_small_tile(item))
    }

    fn is_wide(&self, columns: &Range<u32>) -> bool {
        3 * columns.len() > self.panel.len()
    }

    /// Makes room for twice what the last frame held, so that a busier one allocates nothing.
    pub fn leave_room(&mut self) {
        fn leave_room<T>(list: &mut Vec<T>) {
            if list.capacity() < list.len() * 3 / 2 + 256 {
                list.reserve(list.len() + 512);
            }
        }
        leave_room(&mut self.items);
        leave_room(&mut self.tables.shifts);
        leave_room(&mut self.tables.taps);
        leave_room(&mut self.tables.gains);
        leave_room(&mut self.tables.segments);
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, placement: &Placement<'_>, cache: &mut Cache) {
        let [columns, mut rows] = placement.clip.0.clone();
        let pixels = columns.start.max(self.panel.start)..columns.end.min(self.panel.end);
        if pixels.is_empty() {
            return;
        }
        let (mut paint, wide) = (placement.paint, self.is_wide(&pixels));
        let shader = match &placement.shape {
            Shape::Sprites(_) => unreachable!("sprites are added one by one"),
            Shape::Gradient(Gradient { stops, .. }) => {
                self.stops.extend_from_slice(stops);
                Shader::Gradient(self.stops.len() - stops.len()..self.stops.len())
            }
            Shape::Picture(image) => {
                let bitmap = cache.bitmap(simd.level(), image, self.order);
                let across = Sampling::new(&image.axes[0], &bitmap.cells[0], image.filter);
                let down = Sampling::new(&image.axes[1], &bitmap.cells[1], image.filter);
                if down.wrap == Wrap::Clamped {
                    rows = touched_rows(&bitmap, &down, rows);
                }
                if rows.is_empty() {
                    return;
                }
                paint.multiply = self.order.arrange(paint.multiply);
                let pixels = uncut(pixels, &image.axes[0], &bitmap.cells[0], &self.panel);
                let columns =
                    Columns::new(&across, pixels, &self.panel, lanes::<S>(), &mut self.tables);
                let inner = rows.start + 1..rows.end - 1;
                let covered = !inner.is_empty() && down.covers(inner.start, inner.end - 1);
                Shader::Picture(Pattern {
                    bitmap,
                    columns,
                    down,
                    covered_rows: if covered { inner } else { 0..0 },
                })
            }
        };
        self.items.push(Item { rows, paint, shader, wide });
    }
}

/// Leaves out the rows that show only the clear top or bottom of a picture.
fn touched_rows(bitmap: &Bitmap, down: &Sampling, rows: Range<u32>) -> Range<u32> {
    let Range { start, end } = bitmap.touched_rows;
    let first = if start < 0 { 0 } else { down.pixel(start as f64 - 1.0).floor() as u32 };
    let last =
        if end as f64 > down.cycle { u32::MAX } else { (down.pixel(end as f64) + 1.0) as u32 };
    rows.start.max(first)..rows.end.min(last)
}

/// Widens `pixels` to whole blocks on each side where only a clear margin lies beyond them.
#[inline(always)]
fn uncut(mut pixels: Range<u32>, axis: &Axis, cells: &Cells, panel: &Range<u32>) -> Range<u32> {
    if cells.clear_margins && f64::from(pixels.start) <= axis.start {
        pixels.start -= pixels.start % BLOCK as u32;
    }
    if cells.clear_margins && f64::from(pixels.end) >= axis.start + axis.length() {
        pixels.end = pixels.end.next_multiple_of(BLOCK as u32).min(panel.end);
    }
    pixels
}
