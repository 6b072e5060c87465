//! Finds the pictures in a part of a scatter, in drawing order.
//!
//! Where much of the area shows, one repeat of it is sorted once and kept. Otherwise only the cells
//! in view are asked. Both give the same pictures in the same order.

use std::sync::{Arc, Weak};

use super::grid::{Choice, Grid, Seeded, every, thinning};
use super::weather::Weather;
use crate::per_axis;
use crate::random::Hash;

/// An arrangement is kept if it has at most this many pictures, and at least this share of it shows.
const MAX_KEPT: u32 = 1 << 16;
const MIN_SHOWN: f64 = 1.0 / 16.0;
/// How many seeds and spacings of one scatter are kept.
const MAX_VARIANTS: usize = 4;
/// Laps beyond this are not told apart, which keeps indices from overflowing.
const MAX_LAP: f64 = 1e18;

/// The pictures of one lap of a scatter, in drawing order.
struct Arrangement {
    scatter: Weak<()>,
    seed: Hash,
    laps: [f64; 2],
    pictures: Vec<Seeded>,
}

#[derive(Default)]
pub(super) struct Arrangements {
    kept: Vec<Arrangement>,
    found: Vec<Seeded>,
}

impl Arrangements {
    /// Forgets the scatters that are gone.
    pub fn sweep(&mut self) {
        self.kept.retain(|kept| kept.scatter.strong_count() > 0);
    }

    /// Calls `visit` with each picture whose middle may lie within `spans`, and where it does.
    /// Past `max_cells` cells, some are left out.
    pub fn visit(
        &mut self,
        grid: &Grid<'_>,
        weather: &Weather<'_>,
        spans: [[f64; 2]; 2],
        max_cells: f64,
        mut visit: impl FnMut(&Seeded, [f64; 2]),
    ) {
        let scatter = grid.scatter;
        if scatter.speed != [1.0; 2] {
            return self.arrangement(grid).drifting(grid, weather, spans, max_cells, visit);
        }
        let cells = grid.count_cells(spans);
        let shown = cells / f64::from(scatter.cells[0] * scatter.cells[1]);
        if !scatter.endless && scatter.count <= MAX_KEPT && shown >= MIN_SHOWN && cells <= max_cells
        {
            return self.arrangement(grid).steady(grid, weather, spans, visit);
        }
        self.found.clear();
        self.found.reserve(grid.room_for(spans, max_cells, self.found.capacity()));
        grid.find_within(spans, max_cells, &mut self.found);
        self.found.sort_unstable_by(Seeded::drawing_order);
        let shown = self.found.iter().filter(|picture| weather.shows(picture));
        shown.for_each(|picture| visit(picture, picture.position));
    }

    fn arrangement(&mut self, grid: &Grid<'_>) -> &Arrangement {
        let (id, laps) = (&grid.scatter.id, per_axis(|a| grid.lap(a)));
        let is_own = |kept: &Arrangement| kept.scatter.as_ptr() == Arc::as_ptr(id);
        if let Some(index) = self
            .kept
            .iter()
            .position(|kept| is_own(kept) && kept.seed == grid.hash && kept.laps == laps)
        {
            return &self.kept[index];
        }
        self.sweep();
        if self.kept.iter().filter(|kept| is_own(kept)).count() == MAX_VARIANTS {
            self.kept.retain(|kept| !is_own(kept));
        }
        let mut pictures = grid.find_lap();
        // With each bottom edge and middle within the lap, laps follow one another in drawing order.
        for picture in &mut pictures {
            let before = per_axis(|a| match grid.repeats(a) {
                true => ([picture.position[0], picture.bottom][a] / laps[a]).floor() * laps[a],
                false => 0.0,
            });
            picture.position = per_axis(|a| picture.position[a] - before[a]);
            picture.bottom -= before[1];
        }
        pictures.sort_unstable_by(Seeded::drawing_order);
        self.kept.push_mut(Arrangement {
            scatter: Arc::downgrade(id),
            seed: grid.hash,
            laps,
            pictures,
        })
    }
}

impl Arrangement {
    /// The first and last lap along axis `a` that lies within `span`.
    fn laps_within(&self, grid: &Grid<'_>, a: usize, span: [f64; 2]) -> [i64; 2] {
        let lap = |at: f64| (at / self.laps[a]).floor().clamp(-MAX_LAP, MAX_LAP) as i64;
        if grid.repeats(a) { span.map(lap) } else { [0; 2] }
    }

    fn steady(
        &self,
        grid: &Grid<'_>,
        weather: &Weather<'_>,
        spans: [[f64; 2]; 2],
        mut visit: impl FnMut(&Seeded, [f64; 2]),
    ) {
        let bottoms = [spans[1][0], spans[1][1] + weather.reach[1]];
        let [columns, rows] = per_axis(|a| self.laps_within(grid, a, [spans[0], bottoms][a]));
        for top in (rows[0]..=rows[1]).map(|lap| lap as f64 * self.laps[1]) {
            let [first, end] = bottoms
                .map(|edge| self.pictures.partition_point(|picture| top + picture.bottom < edge));
            for level in self.pictures[first..end].chunk_by(|one, next| one.bottom == next.bottom) {
                for left in (columns[0]..=columns[1]).map(|lap| lap as f64 * self.laps[0]) {
                    for picture in level {
                        let x = left + picture.position[0];
                        if x >= spans[0][0] && x <= spans[0][1] && weather.shows(picture) {
                            visit(picture, [x, top + picture.position[1]]);
                        }
                    }
                }
            }
        }
    }

    /// Pictures with their own speeds keep the order that they have at rest, so that none pops in front.
    fn drifting(
        &self,
        grid: &Grid<'_>,
        weather: &Weather<'_>,
        spans: [[f64; 2]; 2],
        max_cells: f64,
        mut visit: impl FnMut(&Seeded, [f64; 2]),
    ) {
        let (repeats, endless) = (per_axis(|a| grid.repeats(a)), grid.scatter.endless);
        let laps_in_view = |a: usize| ((spans[a][1] - spans[a][0]) / self.laps[a]).min(MAX_LAP);
        let counts = per_axis(|a| if repeats[a] { laps_in_view(a) + 1.0 } else { 1.0 });
        let strides = thinning(counts, (max_cells / self.pictures.len().max(1) as f64).max(9.0));
        for picture in self.pictures.iter().filter(|picture| weather.shows(picture)) {
            let drift = weather.drift(picture, self.laps);
            // In an endless scatter it stands somewhere else in each lap.
            let start = per_axis(|a| {
                drift[a] + if endless && repeats[a] { 0.0 } else { picture.position[a] }
            });
            let [columns, rows] = per_axis(|a| {
                let [first, last] = self.laps_within(grid, a, spans[a].map(|edge| edge - start[a]));
                [first + i64::from(repeats[a] && !endless), last]
            });
            for row in every(strides[1], rows) {
                for column in every(strides[0], columns) {
                    let position = per_axis(|a| {
                        let mut laps = [column, row][a] as f64;
                        if endless && repeats[a] {
                            laps += picture
                                .hash
                                .of(Choice::Lap as i64 + a as i64)
                                .of(column)
                                .of(row)
                                .fraction();
                        }
                        start[a] + laps * self.laps[a]
                    });
                    if (0..2).all(|a| position[a] >= spans[a][0] && position[a] <= spans[a][1]) {
                        visit(picture, position);
                    }
                }
            }
        }
    }
}
