//! Turns a picture's texels into a bitmap's cells, row by row, averaging where it is shrunk.

use std::ops::Range;

use super::cells::Cells;
use super::pace::cost;
use super::pages::Pages;
use super::texels::{RowMixer, Texels, rounded};
use super::weights::{Term, Weights};
use crate::Pixel;

/// The most cells in a group.
const GROUP: usize = 32;

/// One row of cells.
pub enum Row<'a> {
    New(&'a [Pixel]),
    /// One that is not wanted.
    Skipped,
    /// The same as the row that came at this position.
    Like(usize),
}

/// Neighbouring cells of a row. Drawn art is mostly flat, so most groups need no arithmetic.
struct Group {
    cells: Range<usize>,
    /// The texels that they are made from.
    texels: Range<usize>,
    /// Whether the cells are just those texels, in their order.
    is_copy: bool,
}

pub struct Downsampler {
    across: Weights,
    down: Weights,
    groups: Vec<Group>,
    /// The cell along y of the first row, and the rows that are wanted.
    top: i64,
    pages: Pages,
    /// How many rows have come.
    position: usize,
    mixer: RowMixer,
    /// The last new row, the texels that it was made from, and its position.
    row: Vec<Pixel>,
    previous: Vec<Pixel>,
    previous_position: Option<usize>,
    /// Where each row of the picture first came alone, as margins and mirrored copies bring it again.
    firsts: Vec<Option<usize>>,
}

impl Downsampler {
    /// For the cells in `ranges`. Only the rows in `pages` are made.
    pub fn new(cells: [Cells; 2], ranges: [Range<i64>; 2], pages: Pages) -> Self {
        let [across, down] = [0, 1].map(|a| Weights::new(&cells[a], ranges[a].clone()));
        let [width, height] = cells.map(|cells| cells.texels as usize);
        Self {
            groups: groups(&across),
            top: ranges[1].start,
            pages,
            position: 0,
            mixer: RowMixer::new(width),
            row: vec![[0; 4]; across.len()],
            previous: vec![[0; 4]; width],
            previous_position: None,
            firsts: vec![None; height],
            across,
            down,
        }
    }

    /// The next row, if there is one. It adds the [`cost`] to `work`.
    #[inline(always)]
    pub fn next(&mut self, source: Texels<'_>, work: &mut usize) -> Option<Row<'_>> {
        let position = Some(self.position).filter(|&position| position < self.down.len())?;
        self.position += 1;
        if !self.pages.holds(self.top + position as i64) {
            return Some(Row::Skipped);
        }
        let terms = self.down.of(position..position + 1);
        if let [(y, _)] = terms
            && let first = *self.firsts[*y as usize].get_or_insert(position)
            && first < position
        {
            return Some(Row::Like(first));
        }
        let texels = self.mixer.mix(source, terms, work);
        if let Some(earlier) = self.previous_position.filter(|_| texels == self.previous) {
            return Some(Row::Like(earlier));
        }
        for group in &self.groups {
            let (own, cells) = (&texels[group.texels.clone()], &mut self.row[group.cells.clone()]);
            if group.is_copy {
                cells.copy_from_slice(own);
            } else if own == &self.previous[group.texels.clone()] {
                // The cells of the last new row are still there.
            } else if own[1..] == own[..own.len() - 1] {
                cells.fill(own[0]);
            } else {
                *work += cost::AVERAGE * self.across.of(group.cells.clone()).len();
                for (cell, index) in cells.iter_mut().zip(group.cells.clone()) {
                    *cell = average(texels, self.across.of(index..index + 1));
                }
            }
        }
        self.previous.copy_from_slice(texels);
        self.previous_position = Some(position);
        Some(Row::New(&self.row))
    }
}

/// Groups all cells but those of a clear margin, which have no terms and stay clear.
fn groups(across: &Weights) -> Vec<Group> {
    let has_terms = |cell: &usize| !across.of(*cell..cell + 1).is_empty();
    let first = (0..across.len()).find(has_terms).unwrap_or(0);
    let end = (0..across.len()).rfind(has_terms).map_or(0, |last| last + 1);
    let mut groups: Vec<Group> = Vec::new();
    for cells in (first..end).step_by(GROUP).map(|start| start..end.min(start + GROUP)) {
        let read = across.of(cells.clone()).iter().map(|&(texel, _)| texel as usize);
        let texels = read.clone().min().unwrap_or(0)..read.clone().max().unwrap_or(0) + 1;
        let is_copy = texels.len() == cells.len() && read.eq(texels.clone());
        match groups.last_mut() {
            Some(last) if is_copy && last.is_copy && last.texels.end == texels.start => {
                (last.cells.end, last.texels.end) = (cells.end, texels.end);
            }
            _ => groups.push(Group { cells, texels, is_copy }),
        }
    }
    groups
}

#[inline(always)]
fn average(texels: &[Pixel], terms: &[Term]) -> Pixel {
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
