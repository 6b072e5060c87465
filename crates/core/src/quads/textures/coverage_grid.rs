//! Where a picture is clear and where it is solid. Each picture is looked at once.

use std::ops::Range;

use crate::backend::Seen;
use crate::{Picture, Piece, per_axis};

/// Cells of a row that are looked at together first, since most such groups are clear or solid.
const GROUP: usize = 8;

/// One bit for each row of cells, from the top.
pub type Rows = u128;

/// The rows from `start` up to `end`.
pub fn rows_between(start: u32, end: u32) -> Rows {
    let from = |row: u32| Rows::MAX.checked_shl(row).unwrap_or(0);
    from(start) & !from(end)
}

/// The unbroken runs among `rows`, from the top.
pub fn runs(mut rows: Rows) -> impl Iterator<Item = Range<u32>> {
    std::iter::from_fn(move || {
        (rows != 0).then(|| {
            // Adding the lowest bit carries through its run.
            let carried = rows.wrapping_add(rows & rows.wrapping_neg());
            let run = rows.trailing_zeros()..carried.trailing_zeros();
            rows &= carried;
            run
        })
    })
}

/// One column of cells.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Column {
    /// The cells in which anything may show.
    pub art: Rows,
    /// The cells that are wholly solid.
    pub solid: Rows,
}

impl Column {
    /// Changes nothing beside another.
    pub const NONE: Self = Self { art: 0, solid: Rows::MAX };

    /// The two as one wider column.
    pub fn beside(self, other: &Self) -> Self {
        Self { art: self.art | other.art, solid: self.solid & other.solid }
    }
}

/// A picture cut into cells.
pub struct CoverageGrid {
    /// The picture's size, in texels.
    pub size: [u32; 2],
    /// The size of a cell, in texels.
    pub cell: [u32; 2],
    pub columns_per_texel: f64,
    pub columns: Vec<Column>,
    /// All columns as one.
    pub whole: Column,
}

impl CoverageGrid {
    pub fn new(picture: &Picture) -> Self {
        let size = picture.size();
        let cell = [size[0].div_ceil(Rows::BITS).clamp(2, 16), size[1].div_ceil(Rows::BITS)];
        let [across, down] = per_axis(|a| size[a].div_ceil(cell[a]) as usize);
        let mut columns = vec![Column::default(); across];
        // Several pieces may share a cell, so its solid texels are counted.
        let mut solid_texels = vec![0; across * down];
        for piece in picture.pieces() {
            let [along, rows] = per_axis(|a| Slice::all(piece, a, cell[a], size[a]));
            for row in &rows {
                let bit: Rows = 1 << row.cell;
                for group in along.chunks(GROUP) {
                    let together = row.seen(piece, group);
                    for (index, slice) in group.iter().enumerate() {
                        let is_even = together.solid || !together.art;
                        let seen =
                            if is_even { together } else { row.seen(piece, &group[index..=index]) };
                        let count = &mut solid_texels[row.cell * across + slice.cell];
                        *count += u32::from(seen.solid) * slice.length * row.length;
                        let column = &mut columns[slice.cell];
                        column.art |= if seen.art { bit } else { 0 };
                        column.solid |= if *count == slice.whole * row.whole { bit } else { 0 };
                    }
                }
            }
        }
        let whole = columns.iter().fold(Column::NONE, Column::beside);
        Self { size, cell, columns_per_texel: 1.0 / f64::from(cell[0]), columns, whole }
    }

    /// Whether all of the picture is solid.
    pub fn is_solid(&self) -> bool {
        self.whole.solid == rows_between(0, self.size[1].div_ceil(self.cell[1]))
    }

    /// Whether anything shows in each column (`a` is 0) or row of cells.
    pub fn occupied(&self, a: usize) -> impl Iterator<Item = bool> {
        (0..self.size[a].div_ceil(self.cell[a])).map(move |index| match a {
            0 => self.columns[index as usize].art != 0,
            _ => self.whole.art >> index & 1 == 1,
        })
    }
}

/// What a piece has of one column or row of cells.
struct Slice {
    /// Which column or row.
    cell: usize,
    /// Where it starts in the piece.
    start: u32,
    length: u32,
    /// The length of the cell, which the picture's edge may cut.
    whole: u32,
}

impl Slice {
    /// The slices along axis `a`, in a picture of `size` texels with cells of `cell`.
    fn all(piece: &Piece, a: usize, cell: u32, size: u32) -> Vec<Self> {
        let (first, end) = (piece.place.at[a], piece.place.at[a] + piece.place.size[a]);
        let mut slices = Vec::new();
        for index in first / cell..end.div_ceil(cell) {
            let (from, to) = (index * cell, size.min((index + 1) * cell));
            let start = from.max(first);
            let (length, whole) = (to.min(end) - start, to - from);
            slices.push(Self { cell: index as usize, start: start - first, length, whole });
        }
        slices
    }

    /// What this row of `piece` holds in `columns`, which lie side by side.
    fn seen(&self, piece: &Piece, columns: &[Self]) -> Seen {
        let (first, last) = (&columns[0], &columns[columns.len() - 1]);
        let size = [last.start + last.length - first.start, self.length];
        piece.image.seen_in(piece.source_rect([first.start, self.start], size))
    }
}
