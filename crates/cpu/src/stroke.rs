//! What one item puts into one stripe of rows, and in which blocks that shows.

use std::ops::Range;

use crankie_core::backend::Gradient;

use crate::FULL;
use crate::batch::{Batch, Sheet, Source};
use crate::bitmap::{CLEAR_ROW, RowId};
use crate::blocks::Blocks;
use crate::index::WINDOW;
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
    pub cover: Cover,
    /// Whether it is unlikely to put the same into any other row.
    pub is_unique: bool,
}

/// The blocks of a stripe in which a stroke shows.
#[derive(Clone, Copy, Default)]
pub struct Cover {
    pub touched: Blocks,
    /// Those in which it replaces what is behind.
    pub solid: Blocks,
    /// Those in which each row has one colour, which neighbours among them share.
    pub flat: Blocks,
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
        let mut stroke = Self {
            item: index,
            touches: Default::default(),
            cover: Cover::default(),
            is_unique: false,
        };
        let reached = rows.start.max(item.rows.start)..rows.end.min(item.rows.end);
        let touches = &mut stroke.touches[(reached.start - rows.start) as usize..][..reached.len()];
        let hides = item.paint.hides() && reached == rows;
        stroke.cover = match &item.source {
            Source::Gradient(stops) => {
                let mut opaque = hides;
                for (y, touch) in reached.zip(touches) {
                    let gradient = Gradient {
                        stops: &batch.stops[stops.clone()],
                        top: 0.0,
                        height: height.into(),
                    };
                    let color = item.paint.apply(gradient.color_at(f64::from(y) + 0.5));
                    let rows = [u32::from_ne_bytes(batch.order.arrange(color)); 2];
                    *touch = Touch { rows, weight: 0, gain: FULL };
                    opaque &= color[3] == 255;
                }
                Cover { touched: open, solid: if opaque { open } else { 0 }, flat: open }
            }
            Source::Picture(sheet) => {
                let cover = touch_sheet(batch, sheet, reached, touches, open, hides);
                let steps_on = matches!(touches, [first, second, .., before, last] if first != second && before != last);
                stroke.is_unique = steps_on && !sheet.down.recurs_within(height);
                cover
            }
        };
        (stroke.cover.touched != 0).then_some(stroke)
    }
}

/// Fills in `touches`, and returns the `open` blocks that they cover.
#[inline(always)]
fn touch_sheet(
    batch: &Batch,
    Sheet { bitmap, columns, down, covered_rows }: &Sheet,
    rows: Range<u32>,
    touches: &mut [Touch],
    open: Blocks,
    hides: bool,
) -> Cover {
    let open = open & columns.blocks;
    if open == 0 {
        return Cover::default();
    }
    let (whole, map, segments) = (open & !columns.partial, &columns.runs, &batch.tables.segments);
    let (mut touched, mut solid, mut flat) = (0, if hides { whole } else { 0 }, whole);
    let mut window = 0..0;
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
        if !window.contains(&tap.cell) {
            window = tap.cell..tap.cell + WINDOW as i64 - 1;
            let runs = bitmap.runs_from(tap.cell);
            touched |= map.touching(runs.touched, segments) & open;
            solid &= map.within(runs.solid, segments);
            flat &= map.within(runs.flat, segments);
        }
    }
    flat &= touched & !map.joins;
    // A lone flat block is as quickly sampled.
    Cover { touched, solid, flat: flat & (flat << 1 | flat >> 1) }
}
