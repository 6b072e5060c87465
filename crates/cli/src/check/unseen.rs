//! Layers that make no difference to any frame.

use std::collections::BTreeSet;

use anyhow::Result;
use crankie::spec::SceneSpec;
use crankie::{Frame, Scene};

use super::gaps::reaches;
use super::{Finding, Subject, label};

/// What has shown so far.
pub(super) struct Unseen {
    /// The layers that have changed no pixel.
    layers: Vec<usize>,
    /// The layers that have been within the view, even if hidden.
    in_view: BTreeSet<usize>,
}

impl Unseen {
    pub fn new(spec: &SceneSpec) -> Self {
        Self { layers: (0..spec.layers.len()).collect(), in_view: BTreeSet::new() }
    }

    /// Looks at the present `frame`.
    pub fn look(&mut self, subject: &mut Subject, frame: &Frame) -> Result<()> {
        if !self.layers.is_empty() {
            self.in_view.extend(reaches(&subject.backdrop, frame.view()).keys());
            self.layers = needless(&self.layers, subject, frame)?;
        }
        Ok(())
    }

    pub fn findings(self, spec: &SceneSpec, scene: &Scene) -> Vec<Finding> {
        let finding = |&index: &usize| {
            let layer = &scene.layers()[index];
            let passes_by = (0..2).any(|a| !layer.repeat[a] && layer.velocity[a] != 0.0);
            let (cause, fix) = if layer.opacity < 0.5 / 255.0 || layer.tint.0[3] == 0 {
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
                    "it is outside the view with the camera at 0, 0",
                    "Change its `offset` or `anchor`, unless the camera goes there.",
                )
            };
            let message = format!("{} is never seen: {cause}", label(spec, index));
            Some(Finding { layer: Some(index), message, fix: fix.into(), details: () })
        };
        self.layers.iter().filter_map(finding).collect()
    }
}

/// Those of `layers` without which `frame` is the same. One drawing can clear them all.
fn needless(layers: &[usize], subject: &mut Subject, frame: &Frame) -> Result<Vec<usize>> {
    if subject.frame(*frame.view(), layers)?.bytes() == frame.bytes() {
        return Ok(layers.to_vec());
    }
    if layers.len() == 1 {
        return Ok(Vec::new());
    }
    let (back, front) = layers.split_at(layers.len() / 2);
    Ok([needless(back, subject, frame)?, needless(front, subject, frame)?].concat())
}
