//! Stands scattered pictures upright on a floor.

use super::arrangement::Arrangements;
use super::grid::Grid;
use super::weather::Weather;
use crate::backend::Instance;
use crate::layout::Floor;
use crate::place::emitter::level;
use crate::{limits, per_axis};

/// Toward the horizon pictures fade out, before they are smaller than this many pixels or there are
/// more than this many. A scatter of more may show twice its `count`.
const MIN_PIXELS: f64 = 0.5;
const MAX_PICTURES: f64 = 8192.0;
/// A picture taller than the viewer never leaves by the bottom. It goes at this many times the
/// scale of the nearest row.
const MAX_NEARNESS: f64 = 10.0;

/// Lists the pictures in view, far to near.
pub(super) fn list(
    grid: &Grid<'_>,
    weather: &Weather<'_>,
    floor: &Floor,
    max_cells: f64,
    arrangements: &mut Arrangements,
    instances: &mut Vec<Instance>,
) {
    instances.clear();
    let (scatter, flat) = (grid.scatter, grid.transform);
    let size = per_axis(|a| 2.0 * weather.reach[a] * flat.unit[a]);
    let nearest = floor.nearest(flat.surface[1])
        / (1.0 - size[1] / floor.depth.abs()).max(1.0 / MAX_NEARNESS);
    // The floor is searched in slices, each twice as far as the one before.
    let slices = |farthest: f64| {
        let starts = std::iter::successors(Some(farthest), |k| Some(2.0 * k));
        starts.take_while(move |&k| k < nearest).map(move |k| [k, (2.0 * k).min(nearest)])
    };
    let spans = |[far, near]: [f64; 2]| {
        let [one, other] = [far, near].map(|k| floor.flat_y(k));
        let sides = [0.0, flat.surface[0]].map(|x| floor.unproject(x, far)[0]);
        per_axis(|a| {
            let [start, end] =
                [sides, [one.min(other), one.max(other)]][a].map(|pixel| flat.position(a, pixel));
            [start - weather.reach[a], end + weather.reach[a]]
        })
    };
    // From areas and not from cells, so that it stays the same as the floor moves.
    let expected = |slice| {
        let spans = spans(slice);
        let laps = |a: usize| {
            if grid.repeats(a) { (spans[a][1] - spans[a][0]) / grid.period(a) } else { 1.0 }
        };
        f64::from(scatter.count) * laps(0) * laps(1)
    };
    let allowed = MAX_PICTURES
        .max(2.0 * f64::from(scatter.count))
        .min(limits::SCATTERED as f64 * scatter.share);
    let mut farthest = (MIN_PIXELS / size[0].max(size[1])).max(1.0 / limits::FACTOR);
    let count = |farthest| match grid.repeats(1) {
        true => slices(farthest).map(expected).sum(),
        false => 0.0,
    };
    while count(farthest) > allowed {
        farthest *= 1.125;
    }
    let max_cells = max_cells / slices(farthest).count().max(1) as f64;
    for slice @ [far, near] in slices(farthest) {
        let first = instances.len();
        arrangements.visit(grid, weather, spans(slice), max_cells.max(1.0), |picture, position| {
            let Some(mut instance) = weather.instance(picture, position) else { return };
            let half = (picture.bottom - picture.position[1]) * flat.unit[1];
            let Some((foot, k)) = floor.project([instance.center[0], instance.center[1] + half])
            else {
                return;
            };
            let faded = floor.opacity(k) * (k / farthest - 1.0).min(1.0);
            instance.opacity = level(faded * f64::from(instance.opacity) / 255.0);
            let in_view =
                (foot[0] - flat.surface[0] / 2.0).abs() < (flat.surface[0] + k * size[0]) / 2.0;
            if k >= far && k < near && instance.opacity > 0 && in_view {
                // Until they are sorted, they stand at their feet.
                instances.push(Instance {
                    center: foot,
                    texel: instance.texel.map(|texel| texel * k),
                    ..instance
                });
            }
        });
        instances[first..].sort_unstable_by(|a, b| {
            let [a_depth, b_depth] = [a, b].map(|instance| floor.scale_at(instance.center[1]));
            a_depth.total_cmp(&b_depth).then(a.center[0].total_cmp(&b.center[0]))
        });
    }
    for instance in instances {
        let sprite = &scatter.sprites[usize::from(instance.sprite)];
        let up = instance
            .rotation
            .apply([0.0, -instance.texel[1] * sprite.size()[1] * sprite.density() / 2.0]);
        instance.center = per_axis(|a| instance.center[a] + up[a]);
    }
}
