//! What one item puts into one stripe of rows, and in which blocks that shows.

use std::ops::Range;

use crankie_core::Blend;
use crankie_core::backend::Gradient;
use fearless_simd::Simd;

use super::coverage::Coverage;
use super::lines::Lines;
use crate::layout::batch::{Batch, Item, Shader};
use crate::layout::floor;
use crate::layout::pattern::Pattern;
use crate::prepare::bitmap::{CLEAR_ROW, RowId};
use crate::prepare::index::WINDOW;
use crate::simd::blocks::{self, Blocks, STRIPE};
use crate::{FULL, Pixel};

/// All that an item's part in one row depends on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct RowTap {
    /// The two rows of a bitmap that are mixed, or a gradient's colour twice.
    pub rows: [RowId; 2],
    /// The share of the second row.
    pub weight: u16,
    /// How much of the row's height the item covers. It is 0 where the item is clear.
    pub gain: u16,
}

impl RowTap {
    /// The tap of `pattern` in row `y`, its first cell along y, and how much of the row it covers.
    #[inline(always)]
    pub fn of(Pattern { bitmap, down, covered_rows, .. }: &Pattern, y: u32) -> (Self, i64, u16) {
        let tap = down.tap(y);
        let [upper, lower] = [bitmap.row_at(tap.cell), bitmap.row_at(tap.cell + 1)];
        // Equal rows get equal taps, so that they are drawn only once.
        let rows = [
            if tap.weight == FULL { lower } else { upper },
            if tap.weight == 0 { upper } else { lower },
        ];
        let weight = if rows[0] == rows[1] { 0 } else { tap.weight };
        let gain = if covered_rows.contains(&y) { FULL } else { down.gain(y) };
        let shows = gain > 0 && rows != [CLEAR_ROW; 2];
        (if shows { Self { rows, weight, gain } } else { Self::default() }, tap.cell, gain)
    }
}

#[derive(Clone, Copy)]
pub struct Span {
    pub item: u32,
    /// For each line of the stripe.
    pub taps: [RowTap; STRIPE],
    pub coverage: Coverage,
    /// Whether it is unlikely to put the same into any other row.
    pub is_unique: bool,
}

impl Span {
    /// The span of item `index` in `lines`, if it shows in any of the `open` blocks.
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        batch: &Batch,
        index: u32,
        lines: &Lines,
        open: Blocks,
    ) -> Option<Self> {
        let (item, height) = (&batch.items[index as usize], batch.size[1]);
        let mut span = Self {
            item: index,
            taps: Default::default(),
            coverage: Coverage::default(),
            is_unique: !matches!(item.shader, Shader::Gradient(_)),
        };
        let (rows, firsts) = (lines.rows(), lines.firsts());
        let is_whole = item.rows.start <= rows.start && item.rows.end >= rows.end;
        let above = |row: u32| firsts.iter().filter(|&&first| first < row).count();
        let own =
            if is_whole { 0..firsts.len() } else { above(item.rows.start)..above(item.rows.end) };
        let (reached, taps) = (&firsts[own.clone()], &mut span.taps[own]);
        let hides = item.paint.hides() && is_whole;
        span.coverage = match &item.shader {
            Shader::Gradient(stops) => {
                let (mut opaque, color_at) = (hides, row_colors(batch, item, stops));
                for (&y, row_tap) in reached.iter().zip(taps) {
                    let color = color_at(y);
                    *row_tap =
                        RowTap { rows: [u32::from_ne_bytes(color); 2], weight: 0, gain: FULL };
                    opaque &= color[3] == 255;
                }
                Coverage { touched: open, solid: if opaque { open } else { 0 }, flat: open }
            }
            Shader::Picture(pattern) => {
                let coverage = tap_pattern(batch, pattern, reached, taps, open, hides);
                let steps_on = matches!(taps, [first, second, .., before, last] if first != second && before != last);
                span.is_unique = steps_on && !pattern.down.recurs_within(height);
                coverage
            }
            Shader::Rotated(index) => Coverage::of_rotated(
                simd,
                &batch.rotated[*index],
                &batch.panel,
                rows.start,
                open,
                hides,
            ),
            Shader::Floor(range) => {
                let scanlines = floor::in_rows(&batch.scanlines[range.clone()], &rows);
                Coverage::of_floor(scanlines, &batch.panel, &rows, open)
            }
            Shader::Sprites(list) => Coverage {
                touched: open & blocks::touching(&list.columns, &batch.panel),
                ..Coverage::default()
            },
        };
        (span.coverage.touched != 0).then_some(span)
    }

    /// The blocks in which, over so many transparent `lines`, it leaves just its own pixels.
    #[inline(always)]
    pub fn overwritable(&self, batch: &Batch, lines: usize) -> Blocks {
        let fills_rows = self.taps[..lines].iter().all(|tap| tap.gain > 0);
        let needs_ground = batch.items[self.item as usize].paint.blend == Blend::Multiply;
        if fills_rows && !needs_ground { self.coverage.touched } else { 0 }
    }
}

/// The function that gives each row's colour, for an `item` that is a gradient of these `stops`.
#[inline(always)]
pub fn row_colors(batch: &Batch, item: &Item, stops: &Range<usize>) -> impl Fn(u32) -> Pixel {
    let gradient =
        Gradient { stops: &batch.stops[stops.clone()], top: 0.0, height: batch.size[1].into() };
    let color_at =
        move |y: u32| batch.order.arrange(item.paint.apply(gradient.color_at(f64::from(y) + 0.5)));
    let plain = (stops.len() == 1).then(|| color_at(0));
    #[inline(always)]
    move |y| plain.unwrap_or_else(|| color_at(y))
}

/// Fills in `taps`, and returns the `open` blocks that they cover.
#[inline(always)]
fn tap_pattern(
    batch: &Batch,
    pattern @ Pattern { bitmap, columns, .. }: &Pattern,
    rows: &[u32],
    taps: &mut [RowTap],
    open: Blocks,
    hides: bool,
) -> Coverage {
    let open = open & columns.blocks;
    if open == 0 {
        return Coverage::default();
    }
    let (whole, map, segments) =
        (open & !columns.partial, &columns.block_map, &batch.tables.segments);
    let (mut touched, mut solid, mut flat) = (0, if hides { whole } else { 0 }, whole);
    let mut window = 0..0;
    for (&y, tap) in rows.iter().zip(taps) {
        let (cell, gain);
        (*tap, cell, gain) = RowTap::of(pattern, y);
        if gain < FULL {
            solid = 0;
        }
        if !window.contains(&cell) {
            window = cell..cell + WINDOW as i64 - 1;
            let intervals = bitmap.intervals_from(cell);
            touched |= map.touching(intervals.touched, segments) & open;
            if solid != 0 {
                solid &= map.within(intervals.solid, segments);
            }
            flat &= map.within(intervals.flat, segments);
        }
    }
    flat &= touched & !map.joins;
    // A lone flat block is as quickly sampled.
    Coverage { touched, solid, flat: flat & (flat << 1 | flat >> 1) }
}
