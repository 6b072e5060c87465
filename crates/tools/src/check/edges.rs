//! Gaps where a layer's art is cut off, and the cut comes into view.
//!
//! A cut shows if `extend` on that side would change the frame, which holds at any angle.

use std::collections::{BTreeMap, BTreeSet};

use crankie::backend::Clip;
use crankie::scene::{Content, Layer};
use crankie::spec::SceneSpec;
use crankie::{Backdrop, Error, Sprite, View};

use super::finding::{AXES, Finding, Gap, SIDES, label};
use super::probe::Probe;
use super::subject::{Reach, Shot, Subject};
use crate::canvas::Canvas;
use crate::edit::Edit;

/// Edges where art is cut off, and which are not in the picture as it was designed.
pub(super) struct Edges {
    /// From back to front.
    edges: Vec<Edge>,
    /// For each side that is cut anywhere, the scene with it extended on all of those layers.
    extended: BTreeMap<[usize; 2], Backdrop>,
}

/// One side of a layer.
struct Edge {
    layer: usize,
    axis: usize,
    end: usize,
    gap: Option<Gap>,
}

impl Edges {
    pub fn new(subject: &Subject, designed: &Shot, probe: &mut Probe) -> Result<Self, Error> {
        let mut edges = Vec::new();
        for (layer, settled) in subject.scene().layers().iter().enumerate() {
            let sides = [(0, 0), (0, 1), (1, 0), (1, 1)];
            let sides = sides.map(|(axis, end)| Edge { layer, axis, end, gap: None });
            let is_art = subject.spec.layers[layer].text.is_none();
            edges.extend(sides.into_iter().filter(|edge| is_art && edge.is_cut(settled)));
        }
        let mut extended = BTreeMap::new();
        for side @ [axis, end] in BTreeSet::from_iter(edges.iter().map(Edge::side)) {
            let extend = |spec: &mut SceneSpec| {
                for edge in edges.iter().filter(|edge| edge.side() == side) {
                    spec.layers[edge.layer].extend.get_or_insert_default().0[axis][end] = true;
                }
            };
            extended.insert(side, subject.variant(extend)?);
        }
        edges.retain(|edge| match designed.reach(edge.layer) {
            None => false,
            Some(Reach::Upright(clip)) => !edge.is_within(&clip, designed.view),
            Some(Reach::Slanted) => {
                // It counts even if it is hidden, so the cover is left empty.
                probe.uncover();
                probe.cover(&designed.backdrop, subject.spec.layers.len(), designed.view);
                edge.beyond(designed, &extended[&edge.side()], designed.view, probe).is_none()
            }
        });
        Ok(Self { edges, extended })
    }

    pub fn look(&mut self, subject: &Subject, shot: &Shot, probe: &mut Probe) -> Result<(), Error> {
        let may_show = |edge: &Edge| {
            !edge.gap.iter().any(|gap| gap.shapes.contains(&shot.shape))
                && shot.reach(edge.layer).is_some_and(|reach| match reach {
                    Reach::Upright(clip) => edge.is_within(&clip, shot.view),
                    Reach::Slanted => true,
                })
        };
        let candidates = (0..self.edges.len()).rev().filter(|&edge| may_show(&self.edges[edge]));
        let mut found =
            self.showing(candidates.collect(), subject, shot, shot.search_view, probe)?;
        if shot.search_view != shot.view {
            // A first sighting is confirmed, and measured, at full size.
            let first = found.extract_if(.., |(edge, _)| self.edges[*edge].gap.is_none());
            let first = first.map(|(edge, _)| edge).collect();
            found.extend(self.showing(first, subject, shot, shot.view, probe)?);
        }
        for (edge, rect) in found {
            let Edge { axis, end, ref mut gap, .. } = self.edges[edge];
            let (side, place) = (Some(SIDES[axis][end]), shot.sample.place(shot.view, rect));
            gap.get_or_insert(Gap { side, shapes: Vec::new(), place }).shapes.push(shot.shape);
        }
        Ok(())
    }

    /// Those of the `candidates`, which run from front to back, that show in `view`, and where.
    fn showing(
        &self,
        candidates: Vec<usize>,
        subject: &Subject,
        shot: &Shot,
        view: View,
        probe: &mut Probe,
    ) -> Result<Vec<(usize, [u32; 4])>, Error> {
        let (covering, mut found) = (shot.sample.of(&subject.covering)?, Vec::new());
        let extended = self.extended.iter().map(|(&side, it)| Ok((side, shot.sample.of(it)?)));
        let extended = extended.collect::<Result<BTreeMap<_, _>, Error>>()?;
        probe.uncover();
        for index in candidates {
            let edge = &self.edges[index];
            if !probe.cover(&covering, edge.layer, view) {
                break;
            }
            let rect = edge.beyond(shot, &extended[&edge.side()], view, probe);
            found.extend(rect.map(|rect| (index, rect)));
        }
        Ok(found)
    }

    pub fn findings(self, spec: &SceneSpec) -> Vec<Finding<Gap>> {
        // Each layer's edit holds all of its sides, so that one does not undo another.
        let mut extents = BTreeMap::new();
        for edge in self.edges.iter().filter(|edge| edge.gap.is_some()) {
            let written = spec.layers[edge.layer].extend.unwrap_or_default();
            extents.entry(edge.layer).or_insert(written).0[edge.axis][edge.end] = true;
        }
        let finding = |Edge { layer, axis, end, gap }| {
            let (gap, side): (Gap, _) = (gap?, SIDES[axis][end]);
            let otherwise = match (gap.place.controls.camera, spec.size) {
                (Some(_), _) => "set `clamp = true`",
                (_, None) => "give the scene a `size`",
                _ => {
                    ["give the scene `fit = \"width\"`", "give the scene `fit = \"height\"`"][axis]
                }
            };
            Some(Finding {
                layer: Some(layer),
                message: format!(
                    "{} ends within the view on its {side} side, at {}: {}",
                    label(spec, layer),
                    gap.shapes.join(", "),
                    gap.place
                ),
                fix: format!(
                    "Give it `extend = \"{side}\"`, repeat it along {}, or {otherwise}.",
                    AXES[axis]
                ),
                edits: vec![Edit::of_layer(layer, "extend", serde_json::json!(extents[&layer]))],
                details: gap,
            })
        };
        self.edges.into_iter().filter_map(finding).collect()
    }
}

impl Edge {
    fn side(&self) -> [usize; 2] {
        [self.axis, self.end]
    }

    /// Whether the layer is drawn right up to this edge, so that it ends in a straight cut.
    fn is_cut(&self, layer: &Layer) -> bool {
        let is_cut = |sprite: &Sprite| {
            let is_last = (self.end == 1) != layer.flip[self.axis];
            let at = if is_last { sprite.texels()[self.axis] - 1 } else { 0 };
            let texels = Canvas::of_strip(&sprite.frames()[0], self.axis, at..at + 1).texels;
            4 * texels.iter().filter(|texel| texel[3] >= 64).count() >= texels.len()
        };
        matches!(layer.content, Content::Image(_) | Content::Sequence(_))
            && !layer.repeat[self.axis]
            && !layer.extend[self.axis][self.end]
            && layer.content.sprites().iter().any(is_cut)
    }

    /// Whether the view goes on past this edge of an upright layer that covers `clip`.
    fn is_within(&self, clip: &Clip, view: View) -> bool {
        let covered = &clip.0[self.axis];
        [covered.start > 0, covered.end < view.size()[self.axis]][self.end]
    }

    /// The pixels past this edge that the probe's cover leaves open.
    fn beyond(
        &self,
        shot: &Shot,
        extended: &Backdrop,
        view: View,
        probe: &mut Probe,
    ) -> Option<[u32; 4]> {
        probe.draw(0, &shot.backdrop, self.layer..self.layer + 1, view);
        probe.draw(1, extended, self.layer..self.layer + 1, view);
        // The row at a floor's horizon is a mean of all that lies beyond, whichever side that is.
        let is_floor = extended.scene().layers()[self.layer].perspective.is_some();
        probe.difference(view).filter(|rect| !is_floor || rect[3] > 1)
    }
}
