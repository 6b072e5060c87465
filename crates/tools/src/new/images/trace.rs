//! Finds where a strip or a lone object stands, by tracing its outline in the pack's preview.

use crate::new::art::{Art, Form};
use crate::new::layer::{Below, Design, Placed, Role};
use crate::texel::{Texel, alike, is_opaque};

/// At how many columns the outline is tried.
const COLUMNS: u32 = 32;
/// The most places that are tried across and down the preview.
const MAX_PLACES: [f64; 2] = [576.0, 324.0];
/// The share of the outline that has to show.
const MIN_SHOWN: f64 = 0.45;

/// Moves each layer that is lower than the scene to the height at which one of the `previews` has it.
pub fn place(layers: &mut [Placed], previews: &[&Art], design: Design) {
    let is_free = |layer: &&mut Placed| {
        // A tree may stand on tiles that only the preview has.
        let floats = layer.role == Role::Lone && layer.name.is_airy();
        (floats || layer.role == Role::Layer)
            && layer.size[1] < design.size[1]
            && layer.art.form != Form::Scatter
    };
    for layer in layers.iter_mut().filter(is_free).filter(|_| design.axis == 0) {
        let Some(top) = previews.iter().find_map(|preview| top_in(preview, layer, design)) else {
            continue;
        };
        let has_foot = layer.role == Role::Layer && layer.art.edges[1][1] > 0.9;
        if has_foot && top + layer.size[1] < design.size[1] {
            layer.below = Below::Extended;
        }
        layer.offset[1] = top;
    }
}

/// The top of `layer` in a `preview` that is as high as the scene.
fn top_in(preview: &Art, layer: &Placed, design: Design) -> Option<u32> {
    let height = f64::from(design.size[1]);
    let size = [preview.aspect() * height, height];
    let steps = [0, 1].map(|a| (size[a] / MAX_PLACES[a]).ceil());
    // Thumbnails of large pictures are coarse, so the outline is looked at from a little way off.
    let margin = if steps[1] > 1.0 { steps[1] } else { 0.0 };
    let own = |x: f64, y: f64| {
        layer.art.near([x / f64::from(layer.size[0]), y / f64::from(layer.size[1])])
    };
    let point = |column: u32| {
        let width = f64::from(layer.size[0]).min(size[0]);
        let x = ((f64::from(column) + 0.5) / f64::from(COLUMNS) * width).floor() + 0.5;
        let y = (1..layer.size[1]).map(|y| f64::from(y) + 0.5).find(|&y| is_opaque(own(x, y)))?;
        (own(x, y - 1.0 - margin)[3] == 0).then(|| ([x, y], own(x, y + margin)))
    };
    let outline: Vec<([f64; 2], Texel)> = (0..COLUMNS).filter_map(point).collect();
    let period = if layer.role == Role::Lone { size[0] } else { f64::from(layer.size[0]) };
    let shown = |[left, top]: [f64; 2]| {
        let seen =
            |x: f64, y: f64| preview.near([(left + x) % period / size[0], (top + y) / height]);
        let shows = |&&([x, y], color): &&([f64; 2], Texel)| {
            alike(color, seen(x, y + margin)) && !alike(color, seen(x, y - 1.0 - margin))
        };
        outline.iter().filter(shows).count()
    };
    let along =
        |a: usize, end: f64| (0..(end / steps[a]) as u32).map(move |i| f64::from(i) * steps[a]);
    let places = along(1, height).flat_map(|top| along(0, period).map(move |left| [left, top]));
    let (count, [_, top]) = places.map(|at| (shown(at), at)).max_by_key(|(count, _)| *count)?;
    (count >= 8 && count as f64 >= MIN_SHOWN * outline.len() as f64).then_some(top as u32)
}
