//! Gaps where a layer's art is cut off, and the cut comes into view.
//!
//! A cut shows if `extend` on that side would change the frame, which holds at any angle.

use std::collections::BTreeMap;
use std::ops::Range;

use crankie::backend::Clip;
use crankie::scene::{Content, Layer};
use crankie::spec::{Extend, SceneSpec};
use crankie::{Backdrop, Error, Rect, Sprite, View};

use super::finding::{AXES, Finding, Gap, SIDES, label};
use super::samples::Sample;
use super::subject::{Reach, Subject, difference};
use crate::canvas::Canvas;
use crate::edit::Edit;

/// Edges where art is cut off, and which are not in the picture as it was designed.
pub(super) struct Edges(Vec<Edge>);

/// One side of a layer.
struct Edge {
    layer: usize,
    axis: usize,
    end: usize,
    /// The scene with this side extended, once it is needed.
    extended: Option<Backdrop>,
    gap: Option<Gap>,
}

impl Edges {
    pub fn new(subject: &mut Subject) -> Result<Self, Error> {
        let (start, designed) = (Sample::default(), subject.own_view()?);
        let mut edges = Vec::new();
        for (layer, reach) in subject.reaches(&start, designed)? {
            for (axis, end) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let mut edge = Edge { layer, axis, end, extended: None, gap: None };
                let is_text = subject.spec.layers[layer].text.is_some();
                if is_text || !edge.is_cut(&subject.scene().layers()[layer]) {
                    continue;
                }
                let is_meant = match &reach {
                    Reach::Upright(clip) => edge.is_within(clip, designed),
                    Reach::Slanted => {
                        edge.beyond(subject, layer..layer + 1, &start, designed)?.is_some()
                    }
                };
                edges.extend((!is_meant).then_some(edge));
            }
        }
        Ok(Self(edges))
    }

    /// Looks at one frame on a screen of this `shape`.
    pub fn look(
        &mut self,
        subject: &mut Subject,
        sample: &Sample,
        view: View,
        shape: &'static str,
    ) -> Result<(), Error> {
        let is_open = |edge: &&mut Edge| !edge.gap.iter().any(|gap| gap.shapes.contains(&shape));
        let open: Vec<&mut Edge> = self.0.iter_mut().filter(is_open).collect();
        if open.is_empty() {
            return Ok(());
        }
        let reaches = subject.reaches(sample, view)?;
        for edge in open {
            let may_show = reaches.get(&edge.layer).is_some_and(|reach| match reach {
                Reach::Upright(clip) => edge.is_within(clip, view),
                Reach::Slanted => true,
            });
            let with_front = edge.layer..subject.spec.layers.len();
            if may_show && let Some(rect) = edge.beyond(subject, with_front, sample, view)? {
                let (side, place) = (Some(SIDES[edge.axis][edge.end]), sample.place(view, rect));
                edge.gap.get_or_insert(Gap { side, shapes: Vec::new(), place }).shapes.push(shape);
            }
        }
        Ok(())
    }

    pub fn findings(self, spec: &SceneSpec) -> Vec<Finding<Gap>> {
        // Each layer's edit holds all of its sides, so that one does not undo another.
        let mut extents = BTreeMap::new();
        for edge in self.0.iter().filter(|edge| edge.gap.is_some()) {
            let written = spec.layers[edge.layer].extend.unwrap_or_default();
            extents.entry(edge.layer).or_insert(written).0[edge.axis][edge.end] = true;
        }
        let finding = |Edge { layer, axis, end, gap, .. }| {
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
        self.0.into_iter().filter_map(finding).collect()
    }
}

impl Edge {
    /// Whether the layer is drawn right up to this edge, so that it ends in a straight cut.
    fn is_cut(&self, layer: &Layer) -> bool {
        let is_cut = |sprite: &Sprite| {
            let mut line = Rect { at: [0, 0], size: sprite.texels() };
            let is_last = (self.end == 1) != layer.flip[self.axis];
            line.at[self.axis] = if is_last { line.size[self.axis] - 1 } else { 0 };
            line.size[self.axis] = 1;
            let texels = Canvas::of(&sprite.frames()[0].cropped(line)).texels;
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

    /// The pixels past this edge that these `layers` leave open.
    fn beyond(
        &mut self,
        subject: &mut Subject,
        layers: Range<usize>,
        sample: &Sample,
        view: View,
    ) -> Result<Option<[u32; 4]>, Error> {
        let extended = match &mut self.extended {
            Some(extended) => extended,
            none => none.insert(subject.variant(BTreeMap::new(), |spec| {
                let layer = &mut spec.layers[self.layer];
                layer.extend.get_or_insert(Extend::default()).0[self.axis][self.end] = true;
            })?),
        };
        let [written, extended] = [sample.of(&subject.backdrop)?, sample.of(extended)?]
            .map(|backdrop| subject.layers(&backdrop, layers.clone(), view));
        // The row at a floor's horizon is a mean of all that lies beyond, whichever side that is.
        let is_floor = subject.spec.layers[self.layer].perspective.is_some();
        Ok(difference(&written, &extended).filter(|rect| !is_floor || rect[3] > 1))
    }
}
