//! Finds the few rectangles of a stamp that are neither clear nor hidden.
//!
//! The output is cut into upright strips, and each strip into rows that are the bits of one number.
//! Stamps come front to back, and each marks the cells that it covers.

use std::ops::Range;

use super::outline::{Column, Outline, Rows, rows_between, runs};
use super::shadow::Lie;
use crate::backend::Clip;
use crate::per_axis;

const STRIPS: u32 = 40;
/// The cells that may be drawn for nothing, to save a quad.
const QUAD_COST: u32 = 5;
/// The fewest solid cells that are worth a quad of their own.
const SOLID_COST: u32 = 32;

/// A rectangle to draw, and whether it needs no blending.
pub(super) type Part = (Clip, bool);

/// The output as cells, and which of them are hidden so far.
pub(super) struct Screen {
    size: [u32; 2],
    /// The size of a cell, in pixels.
    cell: [u32; 2],
    hidden: [Rows; STRIPS as usize],
    splits_solid: bool,
    /// Whether solid cells hide what lies behind them.
    hiding: bool,
}

/// Neighbouring strips that are drawn together.
struct Group {
    strips: Range<u32>,
    /// The rows that any of them shows, and those that are solid or hidden in all.
    rows: Column,
    /// How many of its cells do show.
    needed: u32,
}

impl Screen {
    pub fn new(size: [u32; 2], splits_solid: bool, hiding: bool) -> Self {
        let cell = [size[0].div_ceil(STRIPS), size[1].div_ceil(Rows::BITS)];
        Self { size, cell, hidden: [0; STRIPS as usize], splits_solid, hiding }
    }

    /// Whether `clip` is too small to gain from being cut up, or to hide much.
    pub fn dwarfs(&self, clip: &Clip) -> bool {
        clip.0[0].len() * clip.0[1].len() < (self.size[0] * self.size[1] / 64) as usize
    }

    /// Adds `clip` as one part, less the hidden rows at its top and bottom.
    pub fn add_whole(&self, clip: &Clip, parts: &mut Vec<Part>) {
        let [strips, rows] = self.cells_touching(clip);
        let hidden =
            strips.clone().fold(Rows::MAX, |rows, strip| rows & self.hidden[strip as usize]);
        let shown = rows_between(rows.start, rows.end) & !hidden;
        if shown != 0 {
            let rows = shown.trailing_zeros()..Rows::BITS - shown.leading_zeros();
            parts.push((self.pixels_of([strips, rows], clip), false));
        }
    }

    /// Adds the parts of a stamp that show, and then lets it hide what follows if it is `opaque`.
    pub fn add(
        &mut self,
        outline: &Outline,
        lies: &[Lie; 2],
        clip: &Clip,
        opaque: bool,
        parts: &mut Vec<Part>,
    ) {
        let [strips, rows] = self.cells_touching(clip);
        let touched = rows_between(rows.start, rows.end);
        let [full_strips, full_rows] = per_axis(|a| {
            let Range { start, end } = clip.0[a];
            start.div_ceil(self.cell[a])..if end == self.size[a] {
                u32::MAX
            } else {
                end / self.cell[a]
            }
        });
        let hides = if self.hiding { rows_between(full_rows.start, full_rows.end) } else { 0 };
        let shadow_of = |column| lies[1].shadow_of(column, outline, &clip.0[1], self.cell[1]);
        let reached = shadow_of(Column { solid: 0, ..outline.whole }).art & touched;
        // Neighbouring strips often hold the same column.
        let mut last = (Column::default(), Column::default());
        let mut group = Group::at(strips.start);
        for strip in strips {
            let hidden = self.hidden[strip as usize];
            let mut shadow = Column::default();
            if reached & !hidden != 0 {
                let pixels = self.pixels_along(0, strip..strip + 1, clip);
                let mut column = lies[0].column_under(outline, &pixels);
                column.solid = if opaque { column.solid } else { 0 };
                if column != last.0 {
                    last = (column, shadow_of(column));
                }
                shadow = last.1;
            }
            let rows = Column { art: shadow.art & touched & !hidden, solid: shadow.solid | hidden };
            if !group.takes(rows) {
                self.add_group(&group, clip, opaque, parts);
                group = Group::at(strip);
                group.takes(rows);
            }
            if full_strips.contains(&strip) {
                self.hidden[strip as usize] |= shadow.solid & hides;
            }
        }
        self.add_group(&group, clip, opaque, parts);
    }

    fn add_group(&self, group: &Group, clip: &Clip, opaque: bool, parts: &mut Vec<Part>) {
        let Column { art: mut shown, solid: firm } = group.rows;
        if shown == 0 {
            return;
        }
        let cells = |run: &Range<u32>| (run.len() * group.strips.len()) as u32;
        let inside = rows_between(shown.trailing_zeros(), Rows::BITS - shown.leading_zeros());
        for gap in runs(inside & !shown).filter(|gap| cells(gap) <= QUAD_COST) {
            shown |= rows_between(gap.start, gap.end);
        }
        let mut solid = 0;
        for run in runs(if opaque { shown & firm } else { 0 }) {
            let rows = rows_between(run.start, run.end);
            let stands_alone = (rows << 1 | rows >> 1) & !rows & shown == 0;
            if stands_alone || (self.splits_solid && cells(&run) >= SOLID_COST) {
                solid |= rows;
            }
        }
        for (rows, is_solid) in [(solid, true), (shown & !solid, false)] {
            parts.extend(
                runs(rows).map(|run| (self.pixels_of([group.strips.clone(), run], clip), is_solid)),
            );
        }
    }

    fn cells_touching(&self, clip: &Clip) -> [Range<u32>; 2] {
        per_axis(|a| clip.0[a].start / self.cell[a]..clip.0[a].end.div_ceil(self.cell[a]))
    }

    fn pixels_of(&self, cells: [Range<u32>; 2], clip: &Clip) -> Clip {
        Clip(per_axis(|a| self.pixels_along(a, cells[a].clone(), clip)))
    }

    fn pixels_along(&self, a: usize, cells: Range<u32>, clip: &Clip) -> Range<u32> {
        (cells.start * self.cell[a]).max(clip.0[a].start)
            ..(cells.end * self.cell[a]).min(clip.0[a].end)
    }
}

impl Group {
    fn at(strip: u32) -> Self {
        Self { strips: strip..strip, rows: Column::NONE, needed: 0 }
    }

    /// Takes in the next strip, unless that would waste more than the quads that it saves.
    fn takes(&mut self, strip: Column) -> bool {
        if strip.art == 0 && self.needed == 0 {
            self.strips = self.strips.end + 1..self.strips.end + 1;
            return true;
        }
        let (rows, needed) = (self.rows.beside(&strip), self.needed + strip.art.count_ones());
        let wasted = rows.art.count_ones() * (self.strips.len() as u32 + 1) - needed;
        let saved = (rows.art & !(rows.art << 1)).count_ones();
        let fits = self.strips.is_empty() || (strip.art != 0 && wasted <= QUAD_COST * saved);
        if fits {
            *self = Self { strips: self.strips.start..self.strips.end + 1, rows, needed };
        }
        fits
    }
}
