//! Keeps track of what is hidden, and groups the cells that are not into a few rectangles.
//!
//! The output is cut into upright strips, and each strip into rows that are the bits of one number.
//! Items come front to back, and each marks the cells that it covers.

use std::ops::Range;

use crate::backend::Clip;
use crate::per_axis;
use crate::quads::textures::coverage_grid::{Column, Rows, rows_between, runs};

pub const STRIPS: u32 = 40;
/// The cells that may be drawn for nothing, to save a quad.
const QUAD_COST: u32 = 5;
/// The fewest solid cells that are worth a quad of their own.
const SOLID_COST: u32 = 32;

/// A rectangle of the output in which an item shows.
pub struct Part {
    pub clip: Clip,
    /// Whether it needs no blending.
    pub solid: bool,
    /// The index of the item.
    pub item: u32,
}

impl Part {
    pub fn new(clip: Clip, solid: bool) -> Self {
        Self { clip, solid, item: 0 }
    }
}

/// The output as cells, and which of them are hidden so far.
pub struct OcclusionGrid {
    pub size: [u32; 2],
    /// The size of a cell, in pixels.
    pub cell: [u32; 2],
    hidden: [Rows; STRIPS as usize],
    splits_solid: bool,
    /// Whether solid cells hide what lies behind them.
    occlusion: bool,
    /// The thin solid items that have last come, one on top of the next, as one.
    stack: Clip,
}

/// Neighbouring strips that are drawn together.
struct Group {
    strips: Range<u32>,
    /// The rows that any of them shows, and those that are solid or hidden in all.
    rows: Column,
    /// How many of its cells do show.
    needed: u32,
}

impl OcclusionGrid {
    pub fn new(size: [u32; 2], splits_solid: bool, occlusion: bool) -> Self {
        let cell = [size[0].div_ceil(STRIPS), size[1].div_ceil(Rows::BITS)];
        Self {
            size,
            cell,
            hidden: [0; STRIPS as usize],
            splits_solid,
            occlusion,
            stack: Clip::whole([0; 2]),
        }
    }

    /// Whether `clip` is too small to gain from being cut up, or to hide much.
    pub fn dwarfs(&self, clip: &Clip) -> bool {
        clip.0[0].len() * clip.0[1].len() < (self.size[0] * self.size[1] / 64) as usize
    }

    /// The rows of pixels outside which nothing is hidden, if anything is.
    pub fn rows_with_hidden(&self) -> Option<Range<u32>> {
        let rows = self.hidden.iter().fold(0, |all, rows| all | rows);
        let [first, end] = [rows.trailing_zeros(), Rows::BITS - rows.leading_zeros()];
        (rows != 0).then(|| first * self.cell[1]..end * self.cell[1])
    }

    /// Whether all that `clip` has of the output is hidden.
    pub fn hides(&self, Clip(pixels): &Clip) -> bool {
        self.shown_rows(&Clip(per_axis(|a| pixels[a].start..pixels[a].end.min(self.size[a])))) == 0
    }

    /// Adds `clip` as one part, less the hidden rows at its top and bottom.
    pub fn add_whole(&self, clip: &Clip, solid: bool, parts: &mut Vec<Part>) {
        let shown = self.shown_rows(clip);
        if shown != 0 {
            let rows = shown.trailing_zeros()..Rows::BITS - shown.leading_zeros();
            let pixels = [clip.0[0].clone(), self.pixels_along(1, rows, clip)];
            parts.push(Part::new(Clip(pixels), solid));
        }
    }

    /// Lets a solid item that may be thinner than a cell hide what it covers with its neighbours.
    pub fn hide_rows(&mut self, clip: &Clip) {
        let ([columns, rows], stack) = (&clip.0, &mut self.stack.0);
        if stack[0] == *columns && (rows.end == stack[1].start || rows.start == stack[1].end) {
            stack[1] = rows.start.min(stack[1].start)..rows.end.max(stack[1].end);
        } else {
            stack.clone_from(&clip.0);
        }
        let (strips, covered) = self.cells_covered(&self.stack);
        if !strips.is_empty() && covered & !self.hidden[strips.start as usize] != 0 {
            strips.for_each(|strip| self.hidden[strip as usize] |= covered);
        }
    }

    /// Adds the parts of an item that show within `clip`, and lets it hide what follows if it is
    /// `opaque`. `column_of` gives what it has in a strip, of which only some rows are still open.
    pub fn add(
        &mut self,
        clip: &Clip,
        opaque: bool,
        parts: &mut Vec<Part>,
        mut column_of: impl FnMut(u32, Rows) -> Column,
    ) {
        let [strips, rows] = self.cells_touching(clip);
        let touched = rows_between(rows.start, rows.end);
        let (full_strips, full_rows) = self.cells_covered(clip);
        let mut group = Group::at(strips.start);
        for strip in strips {
            let hidden = self.hidden[strip as usize];
            let own = column_of(strip, touched & !hidden);
            let rows = Column { art: own.art & touched & !hidden, solid: own.solid | hidden };
            if !group.takes(rows) {
                self.add_group(&group, clip, opaque, parts);
                group = Group::at(strip);
                group.takes(rows);
            }
            if opaque && full_strips.contains(&strip) {
                self.hidden[strip as usize] |= own.solid & full_rows;
            }
        }
        self.add_group(&group, clip, opaque, parts);
    }

    fn shown_rows(&self, clip: &Clip) -> Rows {
        let [strips, rows] = self.cells_touching(clip);
        let hidden = strips.fold(Rows::MAX, |rows, strip| rows & self.hidden[strip as usize]);
        rows_between(rows.start, rows.end) & !hidden
    }

    /// The strips and the rows of the cells that something solid within `clip` can hide.
    fn cells_covered(&self, clip: &Clip) -> (Range<u32>, Rows) {
        let [strips, rows] = per_axis(|a| {
            let (Range { start, end }, cell) = (clip.0[a].clone(), self.cell[a]);
            start.div_ceil(cell)..if end == self.size[a] { end.div_ceil(cell) } else { end / cell }
        });
        (strips, if self.occlusion { rows_between(rows.start, rows.end) } else { 0 })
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
                runs(rows).map(|run| {
                    Part::new(self.pixels_of([group.strips.clone(), run], clip), is_solid)
                }),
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
