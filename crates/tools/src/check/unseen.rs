//! Layers that make no difference to any frame.

use std::collections::BTreeSet;

use crankie::scene::Property;
use crankie::spec::SceneSpec;
use crankie::{Error, Frame, Scene, View};

use super::finding::{Finding, label};
use super::samples::Sample;
use super::subject::Subject;

/// What has shown so far.
pub(super) struct Unseen {
    /// The layers that have changed no pixel.
    layers: Vec<usize>,
    /// The layers that have been within the view, even if hidden.
    in_view: BTreeSet<usize>,
}

impl Unseen {
    /// Starts with a look at the scene in its own shape.
    pub fn new(subject: &mut Subject) -> Result<Self, Error> {
        let (layers, own) = (&subject.spec.layers, subject.own_view()?.size());
        // Telling the layers apart takes two frames for each, so many are first told on a small screen.
        let smaller = (layers.len() as u32 / 8).isqrt();
        let small = (smaller > 1).then(|| own.map(|side| side.div_ceil(smaller)));
        let shown = (0..layers.len()).filter(|&layer| layers[layer].visible != Some(false));
        let mut unseen = Self { layers: shown.collect(), in_view: BTreeSet::new() };
        for [width, height] in small.into_iter().chain([own]) {
            let first = subject.frame(&Sample::default(), View::new(width, height)?)?;
            unseen.look(subject, &Sample::default(), &first)?;
        }
        Ok(unseen)
    }

    /// Looks at one `frame`.
    pub fn look(
        &mut self,
        subject: &mut Subject,
        sample: &Sample,
        frame: &Frame,
    ) -> Result<(), Error> {
        if !self.layers.is_empty() {
            self.in_view.extend(subject.reaches(sample, *frame.view())?.keys());
            self.layers = needless(&self.layers, subject, sample, frame)?;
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
            Some(Finding {
                layer: Some(index),
                message,
                fix: fix.into(),
                edits: Vec::new(),
                details: (),
            })
        };
        self.layers.iter().filter_map(finding).collect()
    }
}

/// Those of `layers` without which `frame` is the same. One drawing can clear them all.
fn needless(
    layers: &[usize],
    subject: &mut Subject,
    sample: &Sample,
    frame: &Frame,
) -> Result<Vec<usize>, Error> {
    if subject.frame_without(layers, sample, *frame.view())?.bytes() == frame.bytes() {
        return Ok(layers.to_vec());
    }
    if layers.len() == 1 {
        return Ok(Vec::new());
    }
    let (back, front) = layers.split_at(layers.len() / 2);
    Ok([needless(back, subject, sample, frame)?, needless(front, subject, sample, frame)?].concat())
}
