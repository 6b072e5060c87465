//! Places the scattered pictures that are in view, and looks at no others.

use super::{Pen, Stance, alone};
use crate::random::Dice;
use crate::scene::Scatter;
use crate::{Clip, limits, per_axis};

/// Zoomed out so far that more cells than this are in view, a scatter is thinned.
const MOST_CELLS: f64 = 4.0 * limits::SCATTERED as f64;
/// A small output is thinned sooner, at this many cells for each pixel, so that its work is small.
const CELLS_PER_PIXEL: f64 = 64.0;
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
    order: [f64; 2],
    /// In pixels.
    centre: [f64; 2],
    scale: f64,
    phase: f64,
    sprite: usize,
    flip: [bool; 2],
}

pub(super) fn place(
    scatter: &Scatter,
    stance: &Stance<'_>,
    seed: Option<i64>,
    clip: &Clip,
    found: &mut Vec<Scattered>,
    pen: &mut Pen<'_>,
) {
    found.clear();
    let field = Field { scatter, stance, dice: Dice::new(seed.unwrap_or(scatter.seed)) };
    let spans = per_axis(|a| {
        let position = |pixel: u32| (f64::from(pixel) - stance.corner[a]) / stance.unit[a];
        [position(clip.0[a].start) - scatter.reach[a], position(clip.0[a].end) + scatter.reach[a]]
    });
    let rows = field.cells_between(1, spans[1]);
    let counts =
        [field.cells_between(0, spans[0]), rows].map(|[first, last]| (last - first + 1) as f64);
    if counts[0] < 1.0 || counts[1] < 1.0 {
        return;
    }
    let share = f64::from(clip.0[1].end - clip.0[1].start) / stance.output[1];
    let for_pixels = CELLS_PER_PIXEL * (stance.output[0] * stance.output[1]).max(1024.0);
    let for_areas = 4.0 * f64::from(scatter.cells[0] * scatter.cells[1]);
    let strides = thinning(counts, for_pixels.max(for_areas).min(MOST_CELLS) * share);
    // Room for the most that can show, so that no later frame has to grow the list.
    let occupied = f64::from(scatter.count) / f64::from(scatter.cells[0] * scatter.cells[1]);
    let [across, down] = per_axis(|a| (counts[a] + 2.0) / strides[a] as f64);
    let expected = (across * down).min(MOST_CELLS) * occupied;
    if found.capacity() < (1.2 * expected) as usize + 32 {
        found.reserve((1.5 * expected) as usize + 64);
    }
    for row in every(strides[1], rows) {
        let shift = field.row_shift(row);
        let columns = field.cells_between(0, spans[0].map(|edge| edge - shift));
        found.extend(
            every(strides[0], columns).filter_map(|column| field.picture_in([column, row], shift)),
        );
    }
    found.sort_unstable_by(|a, b| {
        a.order[0]
            .total_cmp(&b.order[0])
            .then(a.order[1].total_cmp(&b.order[1]))
            .then(a.sprite.cmp(&b.sprite))
    });
    for picture in found.iter() {
        let sprite = &scatter.sprites[picture.sprite];
        let axes = per_axis(|a| {
            let (texel, texels) =
                (stance.unit[a] * picture.scale / sprite.density(), sprite.texels()[a]);
            alone(
                picture.centre[a] - texel * f64::from(texels) / 2.0,
                texel,
                texels,
                picture.flip[a],
            )
        });
        pen.stamp(sprite.frame_at(pen.time, picture.phase), axes, clip);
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

/// Every how many columns and rows to take, so that about `most` cells are left.
fn thinning(counts: [f64; 2], most: f64) -> [i64; 2] {
    let mut strides = [1.0_f64; 2];
    while (counts[0] / strides[0]).ceil() * (counts[1] / strides[1]).ceil() > most {
        let denser = usize::from(counts[1] / strides[1] > counts[0] / strides[0]);
        strides[denser] *= 2.0;
    }
    strides.map(|stride| stride as i64)
}

/// The multiples of `stride` from `first` to `last`: the same ones wherever the view stands.
fn every(stride: i64, [first, last]: [i64; 2]) -> impl Iterator<Item = i64> {
    ((first + stride - 1).div_euclid(stride)..=last.div_euclid(stride))
        .map(move |index| index * stride)
}

/// A scatter's grid, repeated. Cells are numbered as they lie, from 0 at the layer's corner.
struct Field<'a> {
    scatter: &'a Scatter,
    stance: &'a Stance<'a>,
    dice: Dice,
}

impl Field<'_> {
    /// The first and last cell along axis `a` that may have a centre between two positions.
    fn cells_between(&self, a: usize, positions: [f64; 2]) -> [i64; 2] {
        let (count, pitch) = (f64::from(self.scatter.cells[a]), self.scatter.pitch[a]);
        if !self.stance.layer.repeat[a] {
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
        self.scatter.size[a] + self.stance.gap[a]
    }

    /// How far a row is slid sideways, so that `min_distance` leaves no lanes. Only a row that
    /// wraps onto itself can slide.
    fn row_shift(&self, row: i64) -> f64 {
        let layer = self.stance.layer;
        let wraps = layer.repeat[0] && !layer.mirror[0] && self.stance.gap[0] == 0.0;
        if !wraps || self.scatter.endless {
            return 0.0;
        }
        let (_, row, _) = self.unfold(1, row);
        let fraction = self.dice.of(Choice::RowShift as i64).of(row.into()).fraction();
        let shift = (fraction * self.scatter.pitch[0]).floor();
        if layer.flip[0] { -shift } else { shift }
    }

    /// The tile that a cell lies in, the cell of the plain area that it shows, and whether flipped.
    fn unfold(&self, a: usize, cell: i64) -> (i64, u32, bool) {
        let (count, layer) = (self.scatter.cells[a], self.stance.layer);
        let (tile, within) = (cell.div_euclid(count.into()), cell.rem_euclid(count.into()) as u32);
        let flipped = layer.flip[a] ^ (layer.mirror[a] && tile % 2 != 0);
        (tile, if flipped { count - 1 - within } else { within }, flipped)
    }

    fn picture_in(&self, cell: [i64; 2], shift: f64) -> Option<Scattered> {
        let Self { scatter, stance, .. } = *self;
        let unfolded = per_axis(|a| self.unfold(a, cell[a]));
        let [(tile_x, column, _), (tile_y, row, _)] = unfolded;
        let dice = if scatter.endless { self.dice.of(tile_x).of(tile_y) } else { self.dice };
        let [columns, rows] = scatter.cells;
        let rank = dice.of(Choice::Cells as i64).shuffled(row * columns + column, columns * rows);
        if rank >= scatter.count {
            return None;
        }
        let roll =
            |choice: Choice, a: usize| dice.of(rank.into()).of(choice as i64 + a as i64).fraction();
        let sprite = rank as usize % scatter.sprites.len();
        let scale =
            scatter.scale[0] + (scatter.scale[1] - scatter.scale[0]) * roll(Choice::Scale, 0);
        let size = scatter.sprites[sprite].size().map(|side| side * scale);
        let position = per_axis(|a| {
            let (tile, cell, flipped) = unfolded[a];
            let margin = if stance.layer.repeat[a] { scatter.min_distance / 2.0 } else { 0.0 };
            let (least, play) = (
                f64::from(cell) * scatter.pitch[a] + margin,
                scatter.pitch[a] - scatter.min_distance,
            );
            let within = centre_within(least, play, size[a], roll(Choice::Position, a));
            let within = if flipped { scatter.size[a] - within } else { within };
            tile as f64 * self.period(a) + (within + [shift, 0.0][a])
        });
        Some(Scattered {
            order: [position[1] + size[1] / 2.0, position[0]],
            centre: per_axis(|a| stance.corner[a] + position[a] * stance.unit[a]),
            scale,
            phase: roll(Choice::Phase, 0),
            sprite,
            flip: per_axis(|a| unfolded[a].2 ^ (scatter.flip[a] && roll(Choice::Flip, a) < 0.5)),
        })
    }
}
