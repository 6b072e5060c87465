//! Which cells of a scatter's endless grid hold a picture, and where in them it stands.

use super::LayerTransform;
use crate::per_axis;
use crate::random::Hash;
use crate::scene::Scatter;

/// Cells are shuffled this many at a time, so that the processor can overlap their long sums.
const BATCH: usize = 32;
/// Cells beyond this are not told apart, which keeps indices from overflowing.
const FARTHEST_CELL: f64 = 1e18;

/// What is chosen for each picture. The numbers are part of every seeded arrangement.
enum Choice {
    Cells = -1,
    RowShift = -2,
    Position = 0,
    Flip = 2,
    Scale = 4,
    Phase = 5,
}

/// One picture in view.
pub(super) struct Scattered {
    /// Its bottom edge and its centre's x in art units from the corner, which give the order.
    pub order: [f64; 2],
    /// In pixels.
    pub centre: [f64; 2],
    pub scale: f64,
    pub phase: f64,
    pub sprite: usize,
    pub flip: [bool; 2],
}

/// A cell whose rank is being worked out. The lowest ranks hold the pictures.
#[derive(Clone, Copy, Default)]
struct Candidate {
    column: i64,
    /// The hash of its tile, and those that shuffle that tile's cells.
    hash: [Hash; 2],
    rank: u32,
}

/// A scatter's grid, repeated. Cells are numbered as they lie, from 0 at the layer's corner.
pub(super) struct Field<'a> {
    scatter: &'a Scatter,
    transform: &'a LayerTransform<'a>,
    hash: Hash,
}

impl<'a> Field<'a> {
    pub fn new(scatter: &'a Scatter, transform: &'a LayerTransform<'a>, seed: Option<i64>) -> Self {
        Self { scatter, transform, hash: Hash::new(seed.unwrap_or(scatter.seed)) }
    }

    /// The first and last cell along axis `a` that may have a centre between two positions.
    pub fn cells_between(&self, a: usize, positions: [f64; 2]) -> [i64; 2] {
        let (count, pitch) = (f64::from(self.scatter.cells[a]), self.scatter.pitch[a]);
        if !self.transform.layer.repeat[a] {
            let [first, last] =
                positions.map(|at| ((at + self.scatter.min_distance / 2.0) / pitch).floor());
            return [first.max(0.0).min(count) as i64, last.min(count - 1.0).max(-1.0) as i64];
        }
        positions.map(|at| {
            let tile = (at / self.period(a)).floor();
            let within = ((at - tile * self.period(a)) / pitch).floor().clamp(0.0, count - 1.0);
            (tile * count + within).clamp(-FARTHEST_CELL, FARTHEST_CELL) as i64
        })
    }

    fn period(&self, a: usize) -> f64 {
        self.scatter.size[a] + self.transform.gap[a]
    }

    /// How far a row is slid sideways, so that `min_distance` leaves no lanes. Only a row that
    /// wraps onto itself can slide.
    pub fn row_shift(&self, row: i64) -> f64 {
        let layer = self.transform.layer;
        let wraps = layer.repeat[0] && !layer.mirror[0] && self.transform.gap[0] == 0.0;
        if !wraps || self.scatter.endless {
            return 0.0;
        }
        let (_, row, _) = self.unfold(1, row);
        let fraction = self.hash.of(Choice::RowShift as i64).of(row.into()).fraction();
        let shift = (fraction * self.scatter.pitch[0]).floor();
        if layer.flip[0] { -shift } else { shift }
    }

    /// The tile that a cell lies in, the cell of the plain area that it shows, and whether flipped.
    fn unfold(&self, a: usize, cell: i64) -> (i64, u32, bool) {
        let (count, layer) = (self.scatter.cells[a], self.transform.layer);
        let (tile, within) = (cell.div_euclid(count.into()), cell.rem_euclid(count.into()) as u32);
        let flipped = layer.flip[a] ^ (layer.mirror[a] && tile % 2 != 0);
        (tile, if flipped { count - 1 - within } else { within }, flipped)
    }

    /// Adds the pictures in `columns` of one `row` to `found`, in no particular order.
    pub fn find(
        &self,
        row: i64,
        mut columns: impl Iterator<Item = i64>,
        found: &mut Vec<Scattered>,
    ) {
        let Scatter { cells: [across, down], count, endless, .. } = *self.scatter;
        let (shift, (tile_y, plain_row, _)) = (self.row_shift(row), self.unfold(1, row));
        let (mut batch, mut waiting) = ([Candidate::default(); BATCH], 0);
        loop {
            for column in columns.by_ref().take(BATCH - waiting) {
                let (tile_x, plain_column, _) = self.unfold(0, column);
                let hash = if endless { self.hash.of(tile_x).of(tile_y) } else { self.hash };
                let (hash, rank) =
                    ([hash, hash.of(Choice::Cells as i64)], plain_row * across + plain_column);
                batch[waiting] = Candidate { column, hash, rank };
                waiting += 1;
            }
            if waiting == 0 {
                return;
            }
            for candidate in &mut batch[..waiting] {
                candidate.rank = candidate.hash[1].shuffle_step(candidate.rank, across * down);
            }
            for index in 0..std::mem::take(&mut waiting) {
                let candidate @ Candidate { column, hash, rank } = batch[index];
                if rank < count {
                    found.push(self.picture([column, row], shift, hash[0], rank));
                }
                batch[waiting] = candidate;
                waiting += usize::from(rank >= across * down);
            }
        }
    }

    fn picture(&self, cell: [i64; 2], shift: f64, hash: Hash, rank: u32) -> Scattered {
        let Self { scatter, transform, .. } = *self;
        let unfolded = per_axis(|a| self.unfold(a, cell[a]));
        let roll =
            |choice: Choice, a: usize| hash.of(rank.into()).of(choice as i64 + a as i64).fraction();
        let sprite = rank as usize % scatter.sprites.len();
        let scale =
            scatter.scale[0] + (scatter.scale[1] - scatter.scale[0]) * roll(Choice::Scale, 0);
        let size = scatter.sprites[sprite].size().map(|side| side * scale);
        let position = per_axis(|a| {
            let (tile, cell, flipped) = unfolded[a];
            let margin = if transform.layer.repeat[a] { scatter.min_distance / 2.0 } else { 0.0 };
            let (least, play) = (
                f64::from(cell) * scatter.pitch[a] + margin,
                scatter.pitch[a] - scatter.min_distance,
            );
            let within = centre_within(least, play, size[a], roll(Choice::Position, a));
            let within = if flipped { scatter.size[a] - within } else { within };
            tile as f64 * self.period(a) + (within + [shift, 0.0][a])
        });
        Scattered {
            order: [position[1] + size[1] / 2.0, position[0]],
            centre: per_axis(|a| transform.corner[a] + position[a] * transform.unit[a]),
            scale,
            phase: roll(Choice::Phase, 0),
            sprite,
            flip: per_axis(|a| unfolded[a].2 ^ (scatter.flip[a] && roll(Choice::Flip, a) < 0.5)),
        }
    }
}

/// The centre of a picture of `size`, `fraction` of the way through its `play` from `least`. Where
/// there is room its edge stands on a whole unit, which keeps art crisp and pixel art on one grid.
fn centre_within(least: f64, play: f64, size: f64, fraction: f64) -> f64 {
    let edge = least - size / 2.0;
    // A centre right at an end of the play could coincide with its neighbour's.
    let first = (edge + 1e-6).ceil();
    let choices = (edge + play - 1e-6).ceil() - first;
    if choices < 1.0 {
        least + play * fraction
    } else {
        first + (choices * fraction).floor() + size / 2.0
    }
}
