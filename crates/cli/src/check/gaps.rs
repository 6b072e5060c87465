//! Places where the art runs out.

use std::collections::{BTreeMap, BTreeSet};

use crankie::backend::{Clip, Placer};
use crankie::scene::{Content, Layer};
use crankie::spec::SceneSpec;
use crankie::{Backdrop, Frame, Rect, View};
use serde::Serialize;

use super::{Finding, Subject, label};
use crankie_tools::canvas::Canvas;

const SIDES: [[&str; 2]; 2] = [["left", "right"], ["top", "bottom"]];

/// The details of a gap.
#[derive(Serialize)]
pub struct Gap {
    /// The side of the layer that shows.
    side: Option<&'static str>,
    /// The screens that it shows on.
    shapes: Vec<&'static str>,
}

/// One side of a layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    layer: usize,
    axis: usize,
    end: usize,
}

/// The gaps seen so far.
pub(super) struct Gaps {
    /// Edges where art is cut off, and which are not in the picture as it was designed.
    suspects: BTreeSet<Edge>,
    /// The shapes that show each edge, and under `None` those that can be seen through.
    found: BTreeMap<Option<Edge>, Vec<&'static str>>,
}

impl Gaps {
    pub fn new(backdrop: &Backdrop, designed: &View) -> Self {
        let mut suspects = BTreeSet::new();
        let reaches = reaches(backdrop, designed);
        for (index, layer) in backdrop.scene().layers().iter().enumerate() {
            for (axis, end) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let edge = Edge { layer: index, axis, end };
                let is_meant =
                    reaches.get(&index).is_none_or(|clip| edge.beyond(clip, designed).is_some());
                if !is_meant && edge.is_cut(layer) {
                    suspects.insert(edge);
                }
            }
        }
        Self { suspects, found: BTreeMap::new() }
    }

    /// Looks at the present `frame`, on a screen of this `shape`.
    pub fn look(&mut self, subject: &mut Subject, frame: &Frame, shape: &'static str) {
        let view = frame.view();
        let reaches = reaches(&subject.backdrop, view);
        let has_holes = alphas(frame).fold(255, u8::min) < 250;
        for edge in self.suspects.iter().copied().map(Some).chain(has_holes.then_some(None)) {
            if self.found.get(&edge).is_some_and(|shapes| shapes.contains(&shape)) {
                continue;
            }
            let shows = edge.is_none_or(|edge| {
                let line = reaches.get(&edge.layer).and_then(|clip| edge.beyond(clip, view));
                line.is_some_and(|line| edge.is_uncovered(line, subject, view))
            });
            if shows {
                self.found.entry(edge).or_default().push(shape);
            }
        }
    }

    pub fn findings(self, spec: &SceneSpec) -> Vec<Finding<Gap>> {
        let finding = |(edge, shapes): (Option<Edge>, Vec<&'static str>)| {
            let (side, screens) = (edge.map(|edge| SIDES[edge.axis][edge.end]), shapes.join(", "));
            let (message, fix) = match edge.zip(side) {
                Some((Edge { layer, axis, .. }, side)) => (
                    format!(
                        "{} ends within the view on its {side} side, at {screens}",
                        label(spec, layer)
                    ),
                    format!(
                        "Give it `extend = \"{side}\"`, repeat it along {}, or give the scene {}.",
                        ["x", "y"][axis],
                        match spec.size {
                            Some(_) => ["`fit = \"width\"`", "`fit = \"height\"`"][axis],
                            None => "a `size`",
                        }
                    ),
                ),
                None => (
                    format!("the scene can be seen through at {screens}"),
                    "Unless it goes over something else, give it a `background`, or let an opaque \
                     back layer `repeat` or `extend`."
                        .into(),
                ),
            };
            Finding {
                layer: edge.map(|edge| edge.layer),
                message,
                fix,
                details: Gap { side, shapes },
            }
        };
        self.found.into_iter().map(finding).collect()
    }
}

impl Edge {
    /// Whether the layer is drawn right up to this edge, so that it ends in a straight cut.
    fn is_cut(self, layer: &Layer) -> bool {
        let is_cut = |sprite: &crankie::Sprite| {
            let mut line = Rect { at: [0, 0], size: sprite.texels() };
            let is_last = (self.end == 1) != layer.flip[self.axis];
            line.at[self.axis] = if is_last { line.size[self.axis] - 1 } else { 0 };
            line.size[self.axis] = 1;
            let texels = Canvas::of(&sprite.frames()[0].cropped(line)).texels;
            4 * texels.iter().filter(|texel| texel[3] >= 64).count() >= texels.len()
        };
        matches!(layer.content, Content::Image(_) | Content::Sequence(_))
            && !layer.repeat[self.axis]
            && layer.content.sprites().iter().any(is_cut)
    }

    /// The column or row just past this edge of a layer that covers `clip`, if the view has it.
    fn beyond(self, clip: &Clip, view: &View) -> Option<u32> {
        let covered = &clip.0[self.axis];
        [covered.start.checked_sub(1), Some(covered.end)][self.end]
            .filter(|&line| line < view.size()[self.axis])
    }

    /// Whether the layers in front leave any of that column or row open.
    fn is_uncovered(self, line: u32, subject: &mut Subject, view: &View) -> bool {
        let mut front = Frame::new(*view);
        subject.renderer.draw(&subject.backdrop, self.layer + 1.., &mut front.target());
        let ([width, height], line) = (view.size().map(|side| side as usize), line as usize);
        let (first, step, count) = [(line, width, height), (line * width, 1, width)][self.axis];
        alphas(&front).skip(first).step_by(step).take(count).any(|alpha| alpha < 250)
    }
}

fn alphas(frame: &Frame) -> impl Iterator<Item = u8> {
    frame.bytes().as_chunks::<4>().0.iter().map(|pixel| pixel[3])
}

/// The pixels that each layer in view may touch.
pub fn reaches(backdrop: &Backdrop, view: &View) -> BTreeMap<usize, Clip> {
    let mut reaches: BTreeMap<usize, Clip> = BTreeMap::new();
    Placer::default().place(backdrop, view, .., &mut |placed| {
        let Some(layer) = placed.layer else { return };
        let whole = reaches.entry(layer).or_insert_with(|| placed.clip.clone());
        for (whole, part) in whole.0.iter_mut().zip(&placed.clip.0) {
            *whole = whole.start.min(part.start)..whole.end.max(part.end);
        }
    });
    reaches
}
