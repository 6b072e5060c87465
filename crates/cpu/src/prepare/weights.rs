//! Which texels each cell of a bitmap is made from, along one axis.

use std::ops::Range;

use crankie_core::Filter;
use crankie_core::backend::Axis;

use super::cells::{Cells, Wrap};

/// A texel and its share.
pub type Term = (u32, f32);

/// For each of a range of cells, the texels that it is the weighted sum of.
pub struct Weights {
    terms: Vec<Term>,
    /// Where each cell's terms start, and where the last one's end.
    starts: Vec<usize>,
}

impl Weights {
    pub fn new(cells: &Cells, range: Range<i64>) -> Self {
        let mut weights = Self { terms: Vec::new(), starts: vec![0] };
        for cell in range {
            let first = weights.terms.len();
            push_terms(cells, cell, &mut weights.terms);
            let terms = &mut weights.terms[first..];
            let total: f64 = terms.iter().map(|&(_, weight)| f64::from(weight)).sum();
            terms.iter_mut().for_each(|(_, weight)| *weight /= total as f32);
            weights.starts.push(weights.terms.len());
        }
        weights
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The terms of some `cells`, which count from the first of the range.
    #[inline(always)]
    pub fn of(&self, cells: Range<usize>) -> &[Term] {
        &self.terms[self.starts[cells.start]..self.starts[cells.end]]
    }
}

fn push_terms(cells: &Cells, cell: i64, terms: &mut Vec<Term>) {
    let (texels, size) = (i64::from(cells.texels), cells.size);
    if cells.clear_margins && !(0..texels).contains(&cell) {
        return;
    }
    if cells.pure_margins && !(0..cells.per_copy()).contains(&cell) {
        return terms.push((cells.texel_at(if cell < 0 { 0 } else { texels }), 1.0));
    }
    if size == 1.0 {
        return terms.push((cells.texel_at(cell), 1.0));
    }
    if cells.filter == Filter::Nearest {
        let middle = (cell as f64 - cells.phase + 0.5 + Axis::TIE) * size;
        return terms.push((cells.texel_at(middle.floor() as i64), 1.0));
    }
    if cells.wrap == Wrap::Wrapped && size > 4.0 * texels as f64 {
        // So many copies lie under the cell that it is the picture's mean.
        return terms.extend((0..cells.texels).map(|texel| (texel, 1.0)));
    }
    let copy = if cells.wrap == Wrap::Spaced { cell.div_euclid(cells.per_copy()) } else { 0 };
    let centre = ((cell - copy * cells.per_copy()) as f64 + 0.5) * size;
    let tent = cells.filter == Filter::Linear;
    let radius = if tent { size } else { size / 2.0 };
    let mut reached = (centre - radius).floor() as i64..(centre + radius).ceil() as i64;
    if cells.wrap != Wrap::Wrapped {
        reached = reached.start.clamp(0, texels - 1)..reached.end.clamp(1, texels);
    }
    terms.extend(reached.map(|position| {
        let distance = (position as f64 + 0.5 - centre).abs();
        let weight = if tent { 1.0 - distance / size } else { (radius + 0.5 - distance).min(1.0) };
        // A cell beyond the picture still takes the outermost texel.
        (cells.texel_at(copy * texels + position), weight.max(1e-9) as f32)
    }));
}
