//! Layers that make no difference to any frame.

use std::collections::BTreeSet;

use crankie::scene::Property;
use crankie::spec::SceneSpec;
use crankie::{Error, Scene};

use super::finding::{Finding, label};
use super::probe::Probe;
use super::subject::{Shot, Subject, without};

/// What has shown so far.
pub(super) struct Unseen {
    /// The layers that have changed no pixel, from the back.
    layers: Vec<usize>,
    /// The layers that have been within the view, even if hidden.
    in_view: BTreeSet<usize>,
}

impl Unseen {
    pub fn new(spec: &SceneSpec) -> Self {
        let shown =
            (0..spec.layers.len()).filter(|&layer| spec.layers[layer].visible != Some(false));
        Self { layers: shown.collect(), in_view: BTreeSet::new() }
    }

    pub fn look(&mut self, subject: &Subject, shot: &Shot, probe: &mut Probe) -> Result<(), Error> {
        if self.layers.is_empty() {
            return Ok(());
        }
        // After the first look, one comparison usually clears all that are left.
        let (all, view) = (0..subject.spec.layers.len(), shot.search_view);
        let some_matter = self.layers.len() == all.len() && self.in_view.is_empty() || {
            probe.draw(0, &shot.backdrop, all.clone(), view);
            probe.draw(1, &without(&shot.backdrop, self.layers.iter().copied())?, all, view);
            probe.frames[0] != probe.frames[1]
        };
        if some_matter {
            let seen = seen(&self.layers, subject, shot, probe)?;
            self.layers.retain(|layer| !seen.contains(layer));
        }
        for &layer in &self.layers {
            if !self.in_view.contains(&layer) && shot.reach(layer).is_some() {
                self.in_view.insert(layer);
            }
        }
        Ok(())
    }

    pub fn findings(self, spec: &SceneSpec, scene: &Scene) -> Vec<Finding> {
        let finding = |&index: &usize| {
            let layer = &scene.layers()[index];
            // Between two keys, a track may take it through the view.
            let is_moved =
                [Property::Offset, Property::Angle].iter().any(|&key| layer.tracks.change(key))
                    || scene.tracks().change(Property::Camera);
            let passes_by =
                is_moved || (0..2).any(|a| !layer.repeat[a] && layer.velocity[a] != 0.0);
            let is_faded =
                [Property::Opacity, Property::Tint].iter().any(|&key| layer.tracks.change(key));
            let (cause, fix) = if !is_faded && (layer.opacity < 0.5 / 255.0 || layer.tint.0[3] == 0)
            {
                (
                    "its `opacity` or `tint` makes it clear",
                    "Raise that, or remove the layer unless a game fades it in.",
                )
            } else if self.in_view.contains(&index) {
                (
                    "it is covered, or clear",
                    "Move it later in the list, which runs back to front, or remove it.",
                )
            } else if passes_by {
                // It may well cross the view between two of the moments that were looked at.
                return None;
            } else {
                (
                    "it is outside the view",
                    "Change its `offset` or `anchor`, or give the camera's range if a game takes it there.",
                )
            };
            let message = format!("{} is never seen: {cause}", label(spec, index));
            Some(Finding::new(Some(index), message, fix, ()))
        };
        self.layers.iter().filter_map(finding).collect()
    }
}

/// Those of `layers` that change a pixel which the layers in front of them leave open.
fn seen(
    layers: &[usize],
    subject: &Subject,
    shot: &Shot,
    probe: &mut Probe,
) -> Result<BTreeSet<usize>, Error> {
    let (covering, view) = (shot.sample.of(&subject.covering)?, shot.search_view);
    // For each pixel, the backmost of `layers` that it is open to.
    let mut depths = vec![u16::MAX; view.size().iter().map(|&side| side as usize).product()];
    let mut open = Vec::new();
    probe.uncover();
    for &layer in layers.iter().rev() {
        if !probe.cover(&covering, layer, view) {
            break;
        }
        for (depth, is_open) in depths.iter_mut().zip(probe.openings()) {
            *depth = if is_open { layer as u16 } else { *depth };
        }
        open.push(layer);
    }

    let (mut seen, mut drawn) = (BTreeSet::new(), 0);
    probe.draw(0, &shot.backdrop, 0..0, view);
    for layer in open.into_iter().rev() {
        probe.draw_over(0, &shot.backdrop, drawn..layer, view);
        match &mut probe.frames {
            _ if layer == 0 => probe.draw(1, &without(&shot.backdrop, [0])?, 0..1, view),
            [after, before] => before.clone_from(after),
        }
        drawn = layer + 1;
        probe.draw_over(0, &shot.backdrop, layer..drawn, view);
        let [after, before] = &probe.frames;
        let mut pixels = after.iter().zip(before).zip(&depths);
        if pixels.any(|((after, before), &depth)| after != before && usize::from(depth) <= layer) {
            seen.insert(layer);
        }
    }
    Ok(seen)
}
