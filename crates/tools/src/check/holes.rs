//! Gaps where the scene can be seen through.

use crankie::scene::Property;
use crankie::spec::SceneSpec;

use super::finding::{Finding, Gap, label};
use super::probe::Probe;
use super::subject::Shot;
use crate::texel::{OPAQUE, Texel, is_opaque, min_alpha};

/// The first hole that was seen, and the layer that leaves it open.
#[derive(Default)]
pub(super) struct Holes(Option<(Gap, Option<usize>)>);

impl Holes {
    pub fn look(&mut self, shot: &Shot, probe: &mut Probe) {
        let is_known = self.0.as_ref().is_some_and(|(gap, _)| gap.shapes.contains(&shot.shape));
        let Some(rect) = (!is_known).then(|| find(shot, probe)).flatten() else { return };
        match &mut self.0 {
            Some((gap, _)) => gap.shapes.push(shot.shape),
            None => {
                let place = shot.sample.place(shot.view, rect);
                let gap = Gap { side: None, shapes: vec![shot.shape], place };
                self.0 = Some((gap, bordering_layer(shot, probe, rect)));
            }
        }
    }

    pub fn finding(self, spec: &SceneSpec) -> Option<Finding<Gap>> {
        let (gap, layer) = self.0?;
        let name = layer.map(|layer| label(spec, layer));
        let message = format!(
            "the scene can be seen through at {}: {}{}",
            gap.shapes.join(", "),
            name.as_ref().map_or(String::new(), |name| format!("{name} leaves it open ")),
            gap.place
        );
        let fix = format!(
            "Unless it goes over something else, give it a `background`, or make {} opaque \
                 and let it `repeat` or `extend`.",
            name.as_deref().unwrap_or("a back layer")
        );
        Some(Finding::new(layer, message, fix, gap))
    }
}

/// The largest hole, if there is one. The probe's first frame is then the whole picture.
fn find(shot: &Shot, probe: &mut Probe) -> Option<[u32; 4]> {
    let (scene, view) = (shot.backdrop.scene(), shot.view);
    if is_opaque(scene.background().0) && scene.tracks().get(Property::Background).is_none() {
        return None;
    }
    // The first few layers nearly always close the picture.
    let mut drawn = 1;
    probe.draw(0, &shot.backdrop, 0..drawn, view);
    while drawn < scene.layers().len() {
        probe.frames[0].chunks(1024).find(|pixels| min_alpha(pixels) < OPAQUE)?;
        probe.draw_over(0, &shot.backdrop, drawn..4 * drawn, view);
        drawn *= 4;
    }
    largest_hole(&probe.frames[0], view.size()[0] as usize)
}

/// The longest run of rows with a hole, and within those the longest run of columns.
fn largest_hole(frame: &[Texel], width: usize) -> Option<[u32; 4]> {
    let rows = || frame.chunks(width);
    let open_rows: Vec<bool> = rows().map(|row| min_alpha(row) < OPAQUE).collect();
    let [y, height] = longest_run(&open_rows)?;
    let mut open_columns = vec![false; width];
    for row in rows().skip(y).take(height) {
        open_columns.iter_mut().zip(row).for_each(|(open, pixel)| *open |= !is_opaque(*pixel));
    }
    let [x, width] = longest_run(&open_columns)?;
    Some([x, y, width, height].map(|side| side as u32))
}

/// The start and the length of the first of the longest runs of `true`.
fn longest_run(flags: &[bool]) -> Option<[usize; 2]> {
    let (mut start, mut best) = (0, [0, 0]);
    for run in flags.chunk_by(|a, b| a == b) {
        if run[0] && run.len() > best[1] {
            best = [start, run.len()];
        }
        start += run.len();
    }
    (best[1] > 0).then_some(best)
}

/// The backmost layer that draws a good part of the rim of the hole within `rect`: it is the one
/// that runs out. A scene that is translucent all over has no rim, and there the hole itself counts.
fn bordering_layer(shot: &Shot, probe: &mut Probe, rect: [u32; 4]) -> Option<usize> {
    let [x, y, width, height] = rect.map(|side| side as usize);
    let (all, stride) = (&probe.frames[0], shot.view.size()[0] as usize);
    let inside = (y..y + height).flat_map(|y| y * stride + x..y * stride + x + width);
    let hole = inside.filter(|&at| !is_opaque(all[at]));
    let around = |at: usize| {
        let (left, right) = (!at.is_multiple_of(stride), at % stride + 1 < stride);
        [left.then(|| at - 1), right.then_some(at + 1), at.checked_sub(stride), Some(at + stride)]
    };
    let rim = hole.clone().flat_map(around).flatten();
    let mut rim: Vec<usize> =
        rim.filter(|&at| all.get(at).is_some_and(|&it| is_opaque(it))).collect();
    if rim.is_empty() {
        rim = hole.collect();
    }

    let mut best = (0, None);
    for layer in 0..shot.backdrop.scene().layers().len() {
        if shot.reach(layer).is_none() {
            continue;
        }
        probe.draw(0, &shot.backdrop, layer..layer + 1, shot.view);
        let drawn: usize = rim.iter().map(|&at| usize::from(probe.frames[0][at][3])).sum();
        if 4 * drawn >= 255 * rim.len() {
            return Some(layer);
        }
        best = if drawn > best.0 { (drawn, Some(layer)) } else { best };
    }
    best.1
}
