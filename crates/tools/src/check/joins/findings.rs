//! Words the seams of one layer, with their fixes.

use crankie::KeyPath;
use crankie::assets::{is_data_uri, shown_path};
use crankie::scene::Layer;
use crankie::spec::{Axes, SceneSpec};
use serde::Serialize;
use serde_json::{Value, json};

use super::adjacency::{Adjacency, Hairlines, Side};
use crate::canvas::bounds;
use crate::check::finding::{AXES, Finding, SIDES, label};
use crate::edit::Edit;
use crate::hairlines::Flaw;
use crate::paths::{IMAGE_EXTENSIONS, has_extension};
use crate::seams::Seam;
use crate::wording::counted;

/// The details of a seam.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Join {
    /// The direction in which the pictures follow one another: `x` or `y`.
    pub axis: &'static str,
    /// The names of the two.
    pub pictures: [String; 2],
    /// The first and the last row, or column, where the step is large.
    pub span: [u32; 2],
    /// The largest step, in levels.
    pub step: u8,
    /// For a hairline, what is wrong with it.
    pub hairline: Option<Flaw>,
    /// For a hairline, `[x, y, width, height]` of the picture without it.
    pub rect: Option<[u32; 4]>,
    #[serde(skip)]
    pub(super) adjacency: Adjacency,
}

/// Words the findings of one layer.
#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    pub spec: &'a SceneSpec,
    pub layer: usize,
}

impl<'a> Writer<'a> {
    /// The key that names one of the layer's pictures, and the name. Text has none.
    fn picture(self, sprite: usize) -> Option<(KeyPath, &'a str)> {
        let (written, key) =
            (&self.spec.layers[self.layer], KeyPath::of("layer").index(self.layer));
        let listed = |list: &str, names: &'a Option<Vec<String>>| {
            let list = key.key(list);
            names.iter().flatten().enumerate().map(move |(at, name)| (list.index(at), &**name))
        };
        let lone = written.image.as_deref().map(|name| (key.key("image"), name));
        let lists = listed("lead_in", &written.lead_in).chain(listed("images", &written.images));
        lone.into_iter().chain(lists).nth(sprite)
    }

    pub fn hairline(self, sprite: usize, both: &Hairlines, axis: usize) -> Option<Finding<Join>> {
        let ((hairline, picture), (key, name)) = (both[axis].as_ref()?, self.picture(sprite)?);
        let whole = bounds(picture.size());
        let kept =
            (0..2).fold(whole, |rect, a| both[a].as_ref().map_or(rect, |it| it.0.crop(rect, a)));
        let rect = [kept.at[0], kept.at[1], kept.size[0], kept.size[1]];

        let mut cropped = if is_data_uri(name) { "embedded".into() } else { name.to_owned() };
        // A sprite may stand in for the file or frame of its own name, but not for another sprite.
        while self.spec.sprites.contains_key(&cropped) {
            cropped += "-cropped";
        }
        let definition = json!({ "image": name, "rect": rect });
        let mut edits = vec![Edit::new(KeyPath::of("sprites").key(&cropped), definition)];
        let (quoted, shown) = (Value::from(&*cropped), Value::from(shown_path(name)));
        let mut fix = format!(
            "Crop it: under `[sprites]`, add `{quoted} = {{ image = {shown}, rect = {rect:?} }}`"
        );
        if cropped != name {
            fix += &format!(", and name {quoted} in the layer");
            edits.push(Edit::new(key, cropped));
        }

        let flaw = match hairline.flaw {
            Flaw::Clear => "clear",
            Flaw::Faint => "faint",
            Flaw::OffColor => "off-colour",
        };
        let lines = (0..2).filter(|&end| hairline.lines[end] > 0).map(|end| {
            let noun = format!("{flaw} {}", ["column", "row"][axis]);
            format!("{} at its {}", counted(hairline.lines[end] as usize, &noun), SIDES[axis][end])
        });
        let (shown, lines) = (shown_path(name), Vec::from_iter(lines).join(" and "));
        let sides = [1, 0].map(|end| Side { sprite, picture: picture.clone(), end });
        Some(Finding {
            layer: Some(self.layer),
            message: format!(
                "{}: `{shown}` has {lines}, so a line runs through the art where it repeats",
                label(self.spec, self.layer)
            ),
            fix: fix + ".",
            edits,
            details: Join {
                axis: AXES[axis],
                pictures: [shown.into(), shown.into()],
                span: hairline.span,
                step: hairline.step,
                hairline: Some(hairline.flaw),
                rect: Some(rect),
                adjacency: Adjacency { axis, sides },
            },
        })
    }

    pub fn mismatch(self, settled: &Layer, seam: Seam, adjacency: Adjacency) -> Finding<Join> {
        let name = |side: &Side| self.picture(side.sprite).map_or("text", |it| shown_path(it.1));
        let pictures = adjacency.sides.each_ref().map(name);
        let edges = adjacency.sides.each_ref().map(|side| SIDES[adjacency.axis][side.end]);
        let (axis, other) = (AXES[adjacency.axis], AXES[1 - adjacency.axis]);
        let (mut edits, mut mirror) = (Vec::new(), settled.mirror);
        mirror[adjacency.axis] = true;

        let (what, fix) = if self.spec.layers[self.layer].images.is_some() {
            let what = format!(
                "the {} edge of `{}` does not meet the {} edge of `{}`",
                edges[0], pictures[0], edges[1], pictures[1]
            );
            (what, "Repaint those edges, or keep the pictures apart with `spacing`.".into())
        } else {
            edits.push(Edit::of_layer(self.layer, "mirror", json!(Axes::Named(mirror))));
            let is_still_file = has_extension(pictures[0].as_ref(), &IMAGE_EXTENSIONS)
                && !self.spec.sprites.contains_key(pictures[0])
                && self.spec.atlases.is_empty()
                && settled.content.sprites()[0].frames().len() == 1;
            let mut fix = match is_still_file {
                true => format!(
                    "Make it tile with `crankie seamless {} --axis {axis} -o OUT.png`",
                    Value::from(pictures[0])
                ),
                false => "Repaint those edges".into(),
            };
            fix += &format!(", or set `mirror = \"{axis}\"`");
            if settled.repeat == [true; 2] {
                fix += &format!("; if it need not repeat along {axis}, set `repeat = \"{other}\"`");
            }
            (format!("its {} edge does not meet its {} edge", edges[0], edges[1]), fix + ".")
        };
        let (Seam { span: [from, to], step, .. }, lines) =
            (seam, ["rows", "columns"][adjacency.axis]);
        Finding {
            layer: Some(self.layer),
            message: format!(
                "{}: {what}, by up to {step} levels in {lines} {from} to {to}",
                label(self.spec, self.layer)
            ),
            fix,
            edits,
            details: Join {
                axis,
                pictures: pictures.map(String::from),
                span: seam.span,
                step,
                hairline: None,
                rect: None,
                adjacency,
            },
        }
    }
}

/// One key serves both axes, so the edits of a layer that needs both mirrored must agree.
pub(super) fn merge_mirrors(findings: &mut [Finding<Join>]) {
    let is_mirror =
        |finding: &Finding<Join>| finding.details.rect.is_none() && !finding.edits.is_empty();
    for of_layer in findings.chunk_by_mut(|a, b| a.layer == b.layer) {
        if let [first, second] =
            &mut Vec::from_iter(of_layer.iter_mut().filter(|it| is_mirror(it)))[..]
        {
            (first.edits[0].value, second.edits[0].value) = ("both".into(), "both".into());
        }
    }
}
