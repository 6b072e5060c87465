//! The path down the overlap along which the picture's two ends differ least.

use super::Style;
use crate::canvas::Canvas;
use crate::texel::Texel;

/// What each texel of the path costs at least, which keeps it from wandering.
const LENGTH_COST: f32 = 0.5;

/// A picture with its right end laid over its left.
pub struct Ends<'a> {
    pub canvas: &'a Canvas,
    /// How many columns lie over each other.
    pub overlap: usize,
    /// The width of the result.
    pub period: usize,
    pub height: usize,
    /// Over how many texels a slope is measured, so that a large photo's grain does not count.
    pub reach: usize,
}

impl<'a> Ends<'a> {
    pub fn new(canvas: &'a Canvas, overlap: usize) -> Self {
        let [width, height] = canvas.size.map(|side| side as usize);
        let reach = 1 + width.min(height) / 800;
        Self { canvas, overlap, period: width - overlap, height, reach }
    }

    pub fn row(&self, y: usize) -> &'a [Texel] {
        let width = self.period + self.overlap;
        &self.canvas.texels[y * width..][..width]
    }

    /// The texels that would lie before and after a cut here: the right end's and the left end's.
    pub fn pair(&self, x: usize, y: usize) -> [Texel; 2] {
        let row = self.row(y);
        [row[self.period + x], row[x]]
    }

    /// How much a cut here would show.
    pub fn cost(&self, x: usize, y: usize, style: Style) -> f32 {
        let gap = |x, y| {
            let [before, after] = self.pair(x, y);
            std::array::from_fn(|c| f32::from(before[c]) - f32::from(after[c]))
        };
        let beside = gap(x.saturating_sub(self.reach), y);
        let above = gap(x, y.saturating_sub(self.reach));
        LENGTH_COST + mismatch(gap(x, y), [beside, above], style)
    }
}

/// How much a `gap` between two colours shows, given the gaps `nearby`. An even gap is only a
/// difference in light, which can be spread; one that changes is an outline that does not meet.
pub fn mismatch(gap: [f32; 4], nearby: [[f32; 4]; 2], style: Style) -> f32 {
    let length = |v: [f32; 4]| (v[0].abs() + v[1].abs() + v[2].abs()) / 3.0 + v[3].abs();
    let change = |other: [f32; 4]| length(std::array::from_fn(|c| gap[c] - other[c]));
    let (size, change) = (length(gap), change(nearby[0]) + change(nearby[1]));
    // One large gap shows more than many small ones.
    if style.keeps_colors {
        size + change / 4.0
    } else {
        size * (0.1 + size / 100.0) + change / 2.0
    }
}

/// A path from the top of the overlap to its bottom.
pub struct Cut {
    /// For each row, the first column that is taken from the picture's left end.
    pub columns: Vec<usize>,
    pub cost: f32,
}

impl Cut {
    /// The cheapest path. If the picture wraps, it ends in the column where it began.
    pub fn best(ends: &Ends, style: Style) -> Self {
        let free = Self::search(ends, style, None);
        if style.wraps { Self::search(ends, style, Some(free.columns[0])) } else { free }
    }

    /// Every texel that the path passes, with those of its level stretches.
    pub fn texels(&self) -> impl Iterator<Item = [usize; 2]> {
        self.columns.iter().enumerate().flat_map(|(y, &x)| {
            let above = self.columns[y.saturating_sub(1)];
            (x.min(above + 1)..=x.max(above.saturating_sub(1))).map(move |x| [x, y])
        })
    }

    fn search(ends: &Ends, style: Style, pinned: Option<usize>) -> Self {
        // The outermost columns are often a border, and leave no room to feather.
        let margin = ends.overlap / 16 + usize::from(ends.overlap > 3);
        let width = ends.overlap - 2 * margin;
        let start = |x| if pinned.is_none_or(|at| at == x + margin) { 0.0 } else { f32::INFINITY };
        let mut totals: Vec<f32> = (0..width).map(start).collect();
        let mut costs = vec![0.0; width];
        // For each texel, the column in which the best path to it left the row above.
        let mut entries = vec![0_u16; width * ends.height];
        for (y, entries) in entries.chunks_mut(width).enumerate() {
            for x in 0..width {
                costs[x] = ends.cost(margin + x, y, style);
                totals[x] += costs[x];
                entries[x] = x as u16;
            }
            let rightward = (1..width).map(|x| (x - 1, x));
            for (from, to) in rightward.chain((1..width).rev().map(|x| (x, x - 1))) {
                if totals[from] + costs[to] < totals[to] {
                    (totals[to], entries[to]) = (totals[from] + costs[to], entries[from]);
                }
            }
        }
        let cheapest = (0..width).min_by(|&a, &b| totals[a].total_cmp(&totals[b]));
        let mut x = pinned.map(|at| at - margin).or(cheapest).unwrap_or(0);
        let mut cut = Self { columns: vec![0; ends.height], cost: totals[x] };
        for (column, entries) in cut.columns.iter_mut().zip(entries.chunks(width)).rev() {
            *column = margin + x;
            x = entries[x].into();
        }
        cut
    }
}
