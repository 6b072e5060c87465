//! Where a picture is clear and where it is solid. Each picture is looked at once.

use std::ops::Range;

use crate::{Picture, Rect, per_axis};

/// One bit for each row of cells, from the top.
pub(super) type Rows = u128;

/// The rows from `start` up to `end`.
pub(super) fn rows_between(start: u32, end: u32) -> Rows {
    let from = |row: u32| Rows::MAX.checked_shl(row).unwrap_or(0);
    from(start) & !from(end)
}

/// The unbroken runs among `rows`, from the top.
pub(super) fn runs(mut rows: Rows) -> impl Iterator<Item = Range<u32>> {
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
pub(super) struct Column {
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
pub(super) struct Outline {
    /// The picture's size, in texels.
    pub size: [u32; 2],
    /// The size of a cell, in texels.
    pub cell: [u32; 2],
    pub columns_per_texel: f64,
    pub columns: Vec<Column>,
    /// All columns as one.
    pub whole: Column,
}

impl Outline {
    pub fn new(picture: &Picture) -> Self {
        let size = picture.size();
        let cell = [size[0].div_ceil(Rows::BITS).clamp(2, 16), size[1].div_ceil(Rows::BITS)];
        let [across, down] = per_axis(|a| size[a].div_ceil(cell[a]) as usize);
        let mut columns = vec![Column::default(); across];
        // Several pieces may share a cell, so its solid texels are counted.
        let mut solid_texels = vec![0; across * down];
        let whole = Rect { at: [0, 0], size };
        for piece in picture.pieces() {
            let place = piece.place;
            let cells =
                |a: usize| place.at[a] / cell[a]..(place.at[a] + place.size[a]).div_ceil(cell[a]);
            for index in cells(1).flat_map(|row| cells(0).map(move |column| [column, row])) {
                let within = |rect: Rect| {
                    let at = per_axis(|a| rect.at[a].max(index[a] * cell[a]));
                    let end = |a: usize| (rect.at[a] + rect.size[a]).min((index[a] + 1) * cell[a]);
                    Rect { at, size: per_axis(|a| end(a) - at[a]) }
                };
                let part = within(place);
                let offset = per_axis(|a| part.at[a] - place.at[a]);
                let seen = piece.image.seen_in(piece.source_rect(offset, part.size));
                let [column, row] = index.map(|index| index as usize);
                let count = &mut solid_texels[row * across + column];
                *count += u32::from(seen.solid) * part.size[0] * part.size[1];
                let solid = *count == within(whole).size.iter().product::<u32>();
                columns[column].art |= Rows::from(seen.art) << row;
                columns[column].solid |= Rows::from(solid) << row;
            }
        }
        let whole = columns.iter().fold(Column::NONE, Column::beside);
        Self { size, cell, columns_per_texel: 1.0 / f64::from(cell[0]), columns, whole }
    }

    /// Whether anything shows in each column (`a` is 0) or row of cells.
    pub fn occupied(&self, a: usize) -> impl Iterator<Item = bool> {
        (0..self.size[a].div_ceil(self.cell[a])).map(move |index| match a {
            0 => self.columns[index as usize].art != 0,
            _ => self.whole.art >> index & 1 == 1,
        })
    }
}
