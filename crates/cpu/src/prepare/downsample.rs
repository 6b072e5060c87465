//! Turns a picture's texels into a bitmap's cells, averaging where it is shrunk.

use std::ops::Range;

use crankie_core::Filter;
use crankie_core::backend::Axis;

use super::cells::{Cells, Wrap};
use super::pages::Pages;
use crate::Pixel;

/// What cells are made from: a picture, or a finer texture.
#[derive(Clone, Copy)]
pub struct Texels<'a> {
    pub size: [u32; 2],
    pub read_row: &'a dyn Fn(u32, &mut [Pixel]),
}

/// For each of a range of cells, the texels that it is the weighted sum of.
struct Weights {
    terms: Vec<(u32, f32)>,
    /// Where each cell's terms start, and where the last one's end.
    starts: Vec<usize>,
}

impl Weights {
    fn new(cells: &Cells, range: Range<i64>) -> Self {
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

    fn cells(&self) -> impl Iterator<Item = &[(u32, f32)]> {
        self.starts.windows(2).map(|span| &self.terms[span[0]..span[1]])
    }
}

fn push_terms(cells: &Cells, cell: i64, terms: &mut Vec<(u32, f32)>) {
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
        let middle = (cell as f64 + 0.5 + Axis::TIE) * size;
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

/// One row of cells.
pub enum Row<'a> {
    New(&'a [Pixel]),
    /// One that is not wanted.
    Skipped,
    /// The same as the row that came at this position.
    Like(usize),
}

/// Calls `emit` with each row of cells in `ranges`. Only those in `pages` are made.
#[inline(always)]
pub fn for_each_row(
    picture: Texels<'_>,
    cells: [Cells; 2],
    ranges: [Range<i64>; 2],
    pages: Pages,
    mut emit: impl FnMut(Row<'_>),
) {
    let [across, down] = [0, 1].map(|a| Weights::new(&cells[a], ranges[a].clone()));
    let mut mixer = RowMixer::new(picture);
    let mut previous = Vec::new();
    let mut row = vec![[0; 4]; across.starts.len() - 1];
    // Where each row of the picture first came alone, as margins and mirrored copies bring it again.
    let mut firsts = vec![None; picture.size[1] as usize];
    for (position, terms) in down.cells().enumerate() {
        if !pages.holds(ranges[1].start + position as i64) {
            previous.clear();
            emit(Row::Skipped);
            continue;
        }
        if let [(y, _)] = terms {
            let first = *firsts[*y as usize].get_or_insert(position);
            if first < position {
                previous.clear();
                emit(Row::Like(first));
                continue;
            }
        }
        let texels = mixer.mix(terms);
        if texels == previous {
            emit(Row::Like(position - 1));
            continue;
        }
        texels.clone_into(&mut previous);
        if cells[0].size == 1.0 {
            // Each cell has one term, but for those in a clear margin.
            let margin =
                if cells[0].clear_margins { ranges[0].start.unsigned_abs() as usize } else { 0 };
            row[margin..]
                .iter_mut()
                .zip(&across.terms)
                .for_each(|(cell, term)| *cell = texels[term.0 as usize]);
        } else {
            row.iter_mut()
                .zip(across.cells())
                .for_each(|(cell, terms)| *cell = average(texels, terms));
        }
        emit(Row::New(&row));
    }
}

#[inline(always)]
fn average(texels: &[Pixel], terms: &[(u32, f32)]) -> Pixel {
    let first = texels[terms[0].0 as usize];
    if terms.iter().all(|&(texel, _)| texels[texel as usize] == first) {
        return first;
    }
    let sum = terms.iter().fold([0.0; 4], |sum: [f32; 4], &(texel, weight)| {
        let texel = texels[texel as usize];
        std::array::from_fn(|channel| sum[channel] + weight * f32::from(texel[channel]))
    });
    sum.map(rounded)
}

/// Rounds a level by pushing its fraction out of the mantissa, which vectorises where `as` does not.
#[inline(always)]
fn rounded(level: f32) -> u8 {
    (level + (1 << 23) as f32).to_bits() as u8
}

/// Makes weighted sums of a picture's rows.
struct RowMixer<'a> {
    picture: Texels<'a>,
    first: Vec<Pixel>,
    other: Vec<Pixel>,
    /// For each channel, the weighted differences from the first row.
    change: Vec<f32>,
    /// Which stretches differ between the rows. Flat and clear ones need no arithmetic.
    differs: Vec<bool>,
}

/// Texels in a stretch.
const STRETCH: usize = 32;

impl<'a> RowMixer<'a> {
    fn new(picture: Texels<'a>) -> Self {
        let width = picture.size[0] as usize;
        let row = vec![[0; 4]; width];
        let (change, differs) = (vec![0.0; 4 * width], vec![false; width.div_ceil(STRETCH)]);
        Self { picture, first: row.clone(), other: row, change, differs }
    }

    #[inline(always)]
    fn mix(&mut self, terms: &[(u32, f32)]) -> &[Pixel] {
        let Some(&(first, _)) = terms.first() else {
            self.first.fill([0; 4]);
            return &self.first;
        };
        (self.picture.read_row)(first, &mut self.first);
        for &(y, weight) in &terms[1..] {
            (self.picture.read_row)(y, &mut self.other);
            let [first, other] =
                [&self.first, &self.other].map(|row| row.as_flattened().chunks(4 * STRETCH));
            let sums = self.change.chunks_mut(4 * STRETCH).zip(&mut self.differs);
            for ((first, other), (change, differs)) in
                first.zip(other).zip(sums).filter(|((a, b), _)| a != b)
            {
                *differs = true;
                for ((&first, &other), change) in first.iter().zip(other).zip(change) {
                    *change += weight * (f32::from(other) - f32::from(first));
                }
            }
        }
        let stretches = self.first.as_flattened_mut().chunks_mut(4 * STRETCH);
        for ((levels, change), differs) in
            stretches.zip(self.change.chunks_mut(4 * STRETCH)).zip(&mut self.differs)
        {
            if std::mem::take(differs) {
                for (level, change) in levels.iter_mut().zip(change) {
                    *level = rounded((f32::from(*level) + std::mem::take(change)).max(0.0));
                }
            }
        }
        &self.first
    }
}
