//! What one item puts into one stripe of rows, and in which blocks that shows.

use std::ops::Range;

use crate::FULL;
use crate::batch::{Batch, Sheet, Source};
use crate::bitmap::{Bitmap, CLEAR_ROW, RowId};
use crate::blocks::Blocks;
use crate::stripe::STRIPE;

/// All that an item's part in one row depends on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Touch {
    /// The two rows of a bitmap that are mixed, or a gradient's colour twice.
    pub rows: [RowId; 2],
    /// The share of the second row.
    pub weight: u16,
    /// How much of the row's height the item covers. It is 0 where the item is clear.
    pub gain: u16,
}

#[derive(Clone, Copy)]
pub struct Stroke {
    pub item: u32,
    /// For each row of the stripe.
    pub touches: [Touch; STRIPE],
    /// The blocks in which it replaces what is behind, and those in which it blends.
    pub solid: Blocks,
    pub blended: Blocks,
}

impl Stroke {
    /// The stroke of item `index` in `rows` of `height`, if it shows in any of the `open` blocks.
    #[inline(always)]
    pub fn new(
        batch: &Batch,
        index: u32,
        rows: Range<u32>,
        height: u32,
        open: Blocks,
    ) -> Option<Self> {
        let item = &batch.items[index as usize];
        let mut stroke = Self { item: index, touches: Default::default(), solid: 0, blended: 0 };
        let reached = rows.start.max(item.rows.start)..rows.end.min(item.rows.end);
        let touches = &mut stroke.touches[(reached.start - rows.start) as usize..][..reached.len()];
        let hides = item.paint.hides() && reached == rows;
        let (touched, solid) = match &item.source {
            Source::Gradient(stops) => {
                let mut opaque = hides;
                for (y, touch) in reached.zip(touches) {
                    let down = (f64::from(y) + 0.5) / f64::from(height);
                    let color = item.paint.gradient_at(&batch.stops[stops.clone()], down);
                    let rows = [u32::from_ne_bytes(batch.order.arrange(color)); 2];
                    *touch = Touch { rows, weight: 0, gain: FULL };
                    opaque &= color[3] == 255;
                }
                (open, if opaque { open } else { 0 })
            }
            Source::Picture(sheet) => touch_sheet(batch, sheet, reached, touches, open, hides),
        };
        (stroke.solid, stroke.blended) = (solid, touched & !solid);
        (touched != 0).then_some(stroke)
    }
}

/// Fills in `touches`, and returns the `open` blocks that are touched and those that are solid.
#[inline(always)]
fn touch_sheet(
    batch: &Batch,
    Sheet { bitmap, columns, down, covered_rows }: &Sheet,
    rows: Range<u32>,
    touches: &mut [Touch],
    open: Blocks,
    hides: bool,
) -> (Blocks, Blocks) {
    let open = open & columns.blocks;
    if open == 0 {
        return (0, 0);
    }
    let (mut touched, mut solid) = (0, if hides { open & !columns.partial } else { 0 });
    let mut last_group = usize::MAX;
    for (y, touch) in rows.zip(touches) {
        let tap = down.tap(y);
        let [upper, lower] = [bitmap.row_at(tap.cell), bitmap.row_at(tap.cell + 1)];
        // Equal rows get equal touches, so that the memo finds them.
        let rows = [
            if tap.weight == FULL { lower } else { upper },
            if tap.weight == 0 { upper } else { lower },
        ];
        let weight = if rows[0] == rows[1] { 0 } else { tap.weight };
        let gain = if covered_rows.contains(&y) { FULL } else { down.gain(y) };
        if gain > 0 && rows != [CLEAR_ROW; 2] {
            *touch = Touch { rows, weight, gain };
        }
        if gain < FULL {
            solid = 0;
        }
        let group = Bitmap::group_at(tap.cell);
        if group != std::mem::replace(&mut last_group, group) {
            let runs = bitmap.runs(group);
            if runs.is_solid() {
                touched = open;
            } else if runs.touched.is_empty() {
                solid = 0;
            } else {
                touched |= columns.runs.touching(runs.touched, &batch.tables.segments) & open;
                solid &= columns.runs.within(runs.solid, &batch.tables.segments);
            }
        }
    }
    (touched, solid)
}
