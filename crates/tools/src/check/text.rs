//! Text that a screen's shape cuts off.

use std::collections::BTreeMap;

use crankie::backend::{Placement, Placer, Shape};
use crankie::spec::SceneSpec;
use crankie::{Rect, View};
use serde::Serialize;

use super::finding::{Finding, SIDES, label};
use super::subject::{Shot, Subject};
use crate::canvas::visible_part;
use crate::edit::Edit;

/// By how many pixels the faint rim of a letter may pass the view's edge.
const SLACK: f64 = 1.0;

/// The details of text that is cut off.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct CutText {
    /// The sides of the view that cut it.
    pub sides: Vec<&'static str>,
    /// The screens on which it never shows whole.
    pub shapes: Vec<&'static str>,
}

/// The text layers.
pub(super) struct Texts(Vec<Text>);

struct Text {
    layer: usize,
    /// The part of its picture that has letters.
    ink: Rect,
    /// The axes along which it is meant to fit: credits and tickers run out of the view.
    stays: [bool; 2],
    /// For each screen in its order, whether the text has shown whole on it.
    whole: Vec<(&'static str, bool)>,
    /// For each screen, the sides of the view that have cut it.
    cut: BTreeMap<&'static str, [[bool; 2]; 2]>,
}

impl Texts {
    pub fn new(subject: &Subject) -> Self {
        let layers = subject.spec.layers.iter().zip(subject.scene().layers()).enumerate();
        let texts =
            layers.filter(|(_, (spec, _))| spec.text.is_some() && spec.perspective.is_none());
        let texts = texts.filter_map(|(layer, (_, settled))| {
            Some(Text {
                layer,
                ink: visible_part(&settled.content.sprites().first()?.frames()[0])?,
                stays: [0, 1].map(|a| settled.velocity[a] == 0.0 && !settled.repeat[a]),
                whole: Vec::new(),
                cut: BTreeMap::new(),
            })
        });
        Self(texts.collect())
    }

    pub fn look(&mut self, &Shot { shape, view, ref backdrop, .. }: &Shot) {
        for text in &mut self.0 {
            if text.whole.last().is_none_or(|last| last.0 != shape) {
                text.whole.push((shape, false));
            }
            let (mut cut, layer) = (None, text.layer);
            Placer::default().place(backdrop, &view, layer..=layer, &mut |placed| {
                if placed.layer == Some(layer) {
                    cut = text.sides_passed(placed, view).or(cut);
                }
            });
            match cut {
                Some([[false, false], [false, false]]) => {
                    *text.whole.last_mut().expect("it was pushed") = (shape, true)
                }
                Some(sides) => _ = text.cut.entry(shape).or_insert(sides),
                None => {}
            }
        }
    }

    pub fn findings(self, spec: &SceneSpec) -> Vec<Finding<CutText>> {
        self.0.iter().filter_map(|text| text.finding(spec)).collect()
    }
}

impl Text {
    /// The sides of the view that its letters reach past.
    fn sides_passed(&self, placed: &Placement<'_>, view: View) -> Option<[[bool; 2]; 2]> {
        let Shape::Picture(picture) = &placed.shape else { return None };
        let edge = |a: usize, end: u32| {
            let (axis, texel) = (picture.axes[a], self.ink.at[a] + end * self.ink.size[a]);
            axis.start + axis.texel * f64::from(if axis.flip { axis.texels - texel } else { texel })
        };
        let corners = [[0, 0], [1, 0], [0, 1], [1, 1]]
            .map(|[x, y]| [edge(0, x), edge(1, y)])
            .map(|corner| placed.plane.map_or(corner, |plane| plane.to_output(corner)));
        Some([0, 1].map(|a| {
            let end = f64::from(view.size()[a]) + SLACK;
            [corners.iter().any(|at| at[a] < -SLACK), corners.iter().any(|at| at[a] > end)]
                .map(|passes| passes && self.stays[a])
        }))
    }

    fn finding(&self, spec: &SceneSpec) -> Option<Finding<CutText>> {
        // Moving text may have been between two of the moments, and text that shows nowhere is unseen.
        let may_be_lost = self.stays == [true; 2] && self.whole.iter().any(|screen| screen.1);
        let shapes = self.whole.iter().filter(|screen| !screen.1).map(|screen| screen.0);
        let shapes: Vec<_> =
            shapes.filter(|shape| may_be_lost || self.cut.contains_key(shape)).collect();
        if shapes.is_empty() {
            return None;
        }
        let cuts = |a: usize, end: usize| {
            shapes.iter().filter_map(|shape| self.cut.get(shape)).any(|cut| cut[a][end])
        };
        let sides = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().filter(|&(a, end)| cuts(a, end));
        let sides: Vec<_> = sides.map(|(a, end)| SIDES[a][end]).collect();
        let how = match sides.is_empty() {
            true => "lies outside the view".into(),
            false => format!("runs past the {} of the view", sides.join(" and ")),
        };

        let written = &spec.layers[self.layer];
        let can_shrink = written.anchor.is_some() && written.scale.is_none();
        let is_too_wide = cuts(0, 0) && cuts(0, 1);
        let fix = match written.anchor {
            Some(_) => {
                "Set `scale = \"shrink\"`, wrap it with `max_width`, or lower its `font_size` or `offset`."
            }
            None => {
                "Give it an `anchor`, so that it follows the view, and `scale = \"shrink\"` if it is too wide."
            }
        };
        let shrink = || Edit::of_layer(self.layer, "scale", "shrink");
        Some(Finding {
            layer: Some(self.layer),
            message: format!(
                "the text of {} {how} at {}",
                label(spec, self.layer),
                shapes.join(", ")
            ),
            fix: fix.into(),
            edits: Vec::from_iter((can_shrink && is_too_wide).then(shrink)),
            details: CutText { sides, shapes },
        })
    }
}
