//! Which cells of a scatter's endless grid hold a picture, and where in them it stands.

use std::cmp::Ordering;

use crate::layout::LayerTransform;
use crate::per_axis;
use crate::random::Hash;
use crate::scene::Scatter;

/// Cells are shuffled this many at a time, so that the processor can overlap their long sums.
const BATCH: usize = 32;
/// Cells beyond this are not told apart, which keeps indices from overflowing.
const MAX_CELL: f64 = 1e18;

/// What is chosen for each picture. The numbers are part of every seeded arrangement.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Cells = -1,
    RowShift = -2,
    Position = 0,
    Flip = 2,
    Scale = 4,
    Phase = 5,
    Speed = 6,
    Opacity = 7,
    Angle = 8,
    Spin = 9,
    Flutter = 10,
    Twinkle = 11,
    Lap = 12,
}

/// One picture at rest. Positions are in art units from the layer's corner.
pub(super) struct Seeded {
    /// Its middle.
    pub position: [f64; 2],
    pub bottom: f64,
    pub scale: f64,
    /// The source of its other choices.
    pub hash: Hash,
    /// From 0 up to the scatter's count, in no order of place.
    pub rank: u32,
    pub sprite: u16,
    pub flip: [bool; 2],
}

impl Seeded {
    /// A number from 0 up to 1.
    #[inline]
    pub fn roll(&self, choice: Choice) -> f64 {
        self.hash.of(choice as i64).fraction()
    }

    #[inline]
    pub fn between(&self, choice: Choice, [min, max]: [f64; 2]) -> f64 {
        if min == max { min } else { min + (max - min) * self.roll(choice) }
    }

    pub fn drawing_order(&self, other: &Self) -> Ordering {
        let across = || self.position[0].total_cmp(&other.position[0]);
        self.bottom.total_cmp(&other.bottom).then_with(across).then(self.sprite.cmp(&other.sprite))
    }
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
pub(super) struct Grid<'a> {
    pub scatter: &'a Scatter,
    pub transform: &'a LayerTransform<'a>,
    pub hash: Hash,
}

impl<'a> Grid<'a> {
    pub fn new(scatter: &'a Scatter, transform: &'a LayerTransform<'a>, seed: Option<i64>) -> Self {
        Self { scatter, transform, hash: Hash::new(seed.unwrap_or(scatter.seed)) }
    }

    /// The first and last cell along axis `a` that may have a centre between two positions.
    fn cells_between(&self, a: usize, positions: [f64; 2]) -> [i64; 2] {
        let (count, pitch) = (f64::from(self.scatter.cells[a]), self.scatter.pitch[a]);
        if !self.transform.layer.repeat[a] {
            let [first, last] =
                positions.map(|at| ((at + self.scatter.min_distance / 2.0) / pitch).floor());
            return [first.max(0.0).min(count) as i64, last.min(count - 1.0).max(-1.0) as i64];
        }
        positions.map(|at| {
            let tile = (at / self.period(a)).floor();
            let within = ((at - tile * self.period(a)) / pitch).floor().clamp(0.0, count - 1.0);
            (tile * count + within).clamp(-MAX_CELL, MAX_CELL) as i64
        })
    }

    pub fn repeats(&self, a: usize) -> bool {
        self.transform.layer.repeat[a]
    }

    /// The tiles along axis `a` after which it looks the same again.
    fn tiles_to_a_lap(&self, a: usize) -> u32 {
        1 + u32::from(self.transform.layer.mirror[a])
    }

    /// The length of those tiles.
    pub fn lap(&self, a: usize) -> f64 {
        f64::from(self.tiles_to_a_lap(a)) * self.period(a)
    }

    fn counts(&self, spans: [[f64; 2]; 2]) -> [f64; 2] {
        per_axis(|a| self.cells_between(a, spans[a]))
            .map(|[first, last]| (last - first + 1).max(0) as f64)
    }

    pub fn count_cells(&self, spans: [[f64; 2]; 2]) -> f64 {
        self.counts(spans).iter().product()
    }

    /// What an empty list of `capacity` should reserve, so that no later frame has to grow it.
    pub fn room_for(&self, spans: [[f64; 2]; 2], max_cells: f64, capacity: usize) -> usize {
        let occupied = f64::from(self.scatter.count)
            / f64::from(self.scatter.cells[0] * self.scatter.cells[1]);
        let counts = self.counts(spans);
        let expected =
            counts.iter().map(|count| count + 2.0).product::<f64>().min(max_cells) * occupied;
        if !counts.contains(&0.0) && capacity < (1.2 * expected) as usize + 32 {
            (1.5 * expected) as usize + 64
        } else {
            0
        }
    }

    /// Adds the pictures within `spans` to `found`, from at most about `max_cells` cells.
    pub fn find_within(&self, spans: [[f64; 2]; 2], max_cells: f64, found: &mut Vec<Seeded>) {
        let counts = self.counts(spans);
        if counts.contains(&0.0) {
            return;
        }
        let strides = thinning(counts, max_cells);
        for row in every(strides[1], self.cells_between(1, spans[1])) {
            let shift = self.row_shift(row);
            let columns = self.cells_between(0, spans[0].map(|edge| edge - shift));
            self.find(row, every(strides[0], columns), found);
        }
    }

    /// All pictures of the first lap.
    pub fn find_lap(&self) -> Vec<Seeded> {
        let [columns, rows] =
            per_axis(|a| i64::from(self.tiles_to_a_lap(a) * self.scatter.cells[a]));
        let mut found = Vec::new();
        (0..rows).for_each(|row| self.find(row, every(1, [0, columns - 1]), &mut found));
        found
    }

    pub fn period(&self, a: usize) -> f64 {
        self.scatter.size[a] + self.transform.gap[a]
    }

    /// How far a row is slid sideways, so that `min_distance` leaves no lanes. Only a row that
    /// wraps onto itself can slide.
    fn row_shift(&self, row: i64) -> f64 {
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
    fn find(&self, row: i64, mut columns: impl Iterator<Item = i64>, found: &mut Vec<Seeded>) {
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

    fn picture(&self, cell: [i64; 2], shift: f64, hash: Hash, rank: u32) -> Seeded {
        let Self { scatter, transform, .. } = *self;
        let unfolded = per_axis(|a| self.unfold(a, cell[a]));
        let hash = hash.of(rank.into());
        let roll = |choice: Choice, a: usize| hash.of(choice as i64 + a as i64).fraction();
        let sprite = rank as usize % scatter.sprites.len();
        let scale =
            scatter.scale[0] + (scatter.scale[1] - scatter.scale[0]) * roll(Choice::Scale, 0);
        let size = scatter.sprites[sprite].size().map(|side| side * scale);
        let position = per_axis(|a| {
            let (tile, cell, flipped) = unfolded[a];
            let margin = if transform.layer.repeat[a] { scatter.min_distance / 2.0 } else { 0.0 };
            let (min, play) = (
                f64::from(cell) * scatter.pitch[a] + margin,
                scatter.pitch[a] - scatter.min_distance,
            );
            let within = center_within(min, play, size[a], roll(Choice::Position, a));
            let within = if flipped { scatter.size[a] - within } else { within };
            tile as f64 * self.period(a) + (within + [shift, 0.0][a])
        });
        Seeded {
            position,
            bottom: position[1] + size[1] / 2.0,
            scale,
            hash,
            rank,
            sprite: sprite as u16,
            flip: per_axis(|a| unfolded[a].2 ^ (scatter.flip[a] && roll(Choice::Flip, a) < 0.5)),
        }
    }
}

/// The centre of a picture of `size`, `fraction` of the way through its `play` from `min`. Where
/// there is room its edge stands on a whole unit, which keeps art crisp and pixel art on one grid.
fn center_within(min: f64, play: f64, size: f64, fraction: f64) -> f64 {
    let edge = min - size / 2.0;
    // A centre right at an end of the play could coincide with its neighbour's.
    let first = (edge + 1e-6).ceil();
    let choices = (edge + play - 1e-6).ceil() - first;
    if choices < 1.0 {
        min + play * fraction
    } else {
        first + (choices * fraction).floor() + size / 2.0
    }
}

/// Every how many columns and rows to take, so that about `max` cells are left.
pub(super) fn thinning(counts: [f64; 2], max: f64) -> [i64; 2] {
    let mut strides = [1.0_f64; 2];
    while (counts[0] / strides[0]).ceil() * (counts[1] / strides[1]).ceil() > max {
        let denser = usize::from(counts[1] / strides[1] > counts[0] / strides[0]);
        strides[denser] *= 2.0;
    }
    strides.map(|stride| stride as i64)
}

/// The multiples of `stride` from `first` to `last`: the same ones wherever the view stands.
pub(super) fn every(stride: i64, [first, last]: [i64; 2]) -> impl Iterator<Item = i64> {
    let steps = if stride == 1 {
        first..last + 1
    } else {
        (first + stride - 1).div_euclid(stride)..last.div_euclid(stride) + 1
    };
    steps.map(move |index| index * stride)
}
