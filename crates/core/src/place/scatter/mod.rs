//! Places the scattered pictures that are in view.

mod arrangement;
mod grid;
mod standing;
mod weather;

use super::bands;
use super::emitter::Emitter;
use crate::backend::Instance;
use crate::layout::Pose;
use crate::scene::Scatter;
use crate::{limits, per_axis};
use arrangement::Arrangements;
use grid::Grid;
use weather::Weather;

/// Zoomed out so far that more cells than this are in view, a scene's scatters are thinned.
const MAX_CELLS: f64 = 4.0 * limits::SCATTERED as f64;
/// A small output is thinned sooner, at this many cells for each pixel, so that its work is small.
const CELLS_PER_PIXEL: f64 = 64.0;

#[derive(Default)]
pub(super) struct Memory {
    arrangements: Arrangements,
    instances: Vec<Instance>,
}

impl Memory {
    pub fn sweep(&mut self) {
        self.arrangements.sweep();
    }
}

pub(super) fn place(
    scatter: &Scatter,
    pose: &Pose<'_>,
    seed: Option<i64>,
    amount: f64,
    memory: &mut Memory,
    emitter: &mut Emitter<'_>,
) {
    let (output, first, whole) = (pose.framing.output, pose.transform(0), pose.clip());
    let for_pixels = CELLS_PER_PIXEL * (output[0] * output[1]).max(1024.0);
    let for_areas = 4.0 * f64::from(scatter.cells[0] * scatter.cells[1]);
    let max_cells = (for_pixels * scatter.share).max(for_areas).min(MAX_CELLS * scatter.share);
    let Memory { arrangements, instances } = memory;
    if let Some(floor) = &pose.floor {
        let (grid, weather) = (
            Grid::new(scatter, &first, seed),
            Weather::new(scatter, pose, &first, amount, emitter.time),
        );
        standing::list(&grid, &weather, floor, max_cells, arrangements, instances);
        return emitter.sprites(&scatter.sprites, instances, &whole);
    }
    for (band, clip) in bands::in_view(first, &whole) {
        let transform = pose.transform(band);
        let (grid, weather) = (
            Grid::new(scatter, &transform, seed),
            Weather::new(scatter, pose, &transform, amount, emitter.time),
        );
        let spans = per_axis(|a| {
            let [start, end] =
                [clip.0[a].start, clip.0[a].end].map(|pixel| transform.position(a, pixel.into()));
            [start - weather.reach[a], end + weather.reach[a]]
        });
        let max_cells = (max_cells * clip.0[1].len() as f64 / transform.surface[1]).max(1.0);
        instances.clear();
        instances.reserve(grid.room_for(spans, max_cells, instances.capacity()));
        arrangements.visit(&grid, &weather, spans, max_cells, |picture, position| {
            instances.extend(weather.instance(picture, position));
        });
        emitter.sprites(&scatter.sprites, instances, &clip);
    }
}
