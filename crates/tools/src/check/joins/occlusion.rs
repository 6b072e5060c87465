//! Drops the seams that the layers in front always cover.
//!
//! The layer is drawn with marks in place of its art. Where it can move along the seam's axis, the
//! marks run the picture's whole length, so that no moment has to catch the seam in an opening.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use crankie::scene::Layer;
use crankie::{Assets, Backdrop, Error, Image, Picture, Scene, Sprite};

use super::Candidate;
use super::findings::{Join, merge_mirrors};
use crate::canvas::bounds;
use crate::check::finding::Finding;
use crate::check::probe::{Probe, clear};
use crate::check::samples::Sample;
use crate::check::subject::Subject;
use crate::seams::seam_outside;

/// Neither white nor black, which some blend modes could not tell from nothing.
const MARK: [u8; 4] = [200, 40, 130, 255];
/// How many times a seam is judged again without the part that proved to be covered.
const MAX_ROUNDS: usize = 4;

/// Marks by their size, axis, span and whether only the ends are marked. Many layers share one.
type Marks = BTreeMap<([u32; 2], usize, [u32; 2], bool), Arc<Picture>>;

/// A seam that has not been seen yet.
struct Case<'a> {
    /// Its place among the candidates.
    index: usize,
    candidate: &'a Candidate,
    layer: usize,
    /// The spans that proved to be covered, and last the one that is looked for.
    spans: Vec<[u32; 2]>,
}

pub fn keep_visible(
    candidates: Vec<Candidate>,
    flat: &Scene,
    subject: &Subject,
    samples: &[Sample],
    probe: &mut Probe,
) -> Result<Vec<Finding<Join>>, Error> {
    let cases = candidates.iter().enumerate().rev().filter_map(|(index, candidate)| {
        let (layer, join) = (candidate.finding.layer?, &candidate.finding.details);
        let (sprites, across) = (flat.layers()[layer].content.sprites(), 1 - join.adjacency.axis);
        let is_level = sprites.iter().all(|it| it.texels()[across] == sprites[0].texels()[across]);
        let is_behind = layer + 1 < flat.layers().len();
        let can_be_marked = is_behind && is_level && subject.spec.layers[layer].text.is_none();
        can_be_marked.then(|| Case { index, candidate, layer, spans: vec![join.span] })
    });
    let (mut cases, mut shows) = (Vec::from_iter(cases), vec![true; candidates.len()]);
    for _ in 0..MAX_ROUNDS {
        cases = always_covered(cases, flat, subject, samples, probe)?;
        // The worst stretch is covered, but a milder one may lie elsewhere.
        cases.retain_mut(|Case { index, candidate, spans, .. }| {
            let ends = candidate.finding.details.adjacency.sides.each_ref().map(|side| side.end);
            let rest = candidate.profiles.as_ref().and_then(|[before, after]| {
                seam_outside((before, ends[0]), (after, ends[1]), spans)
            });
            spans.extend(rest.map(|rest| rest.span));
            shows[*index] = rest.is_some();
            rest.is_some()
        });
    }
    let shown = candidates.into_iter().zip(shows).filter(|(_, shows)| *shows);
    let mut findings = Vec::from_iter(shown.map(|(candidate, _)| candidate.finding));
    merge_mirrors(&mut findings);
    Ok(findings)
}

/// Those of the `cases`, which run from front to back, that come into view and never show.
fn always_covered<'a>(
    cases: Vec<Case<'a>>,
    flat: &Scene,
    subject: &Subject,
    samples: &[Sample],
    probe: &mut Probe,
) -> Result<Vec<Case<'a>>, Error> {
    let (mut marks, mut left) = (Marks::new(), Vec::new());
    for case in cases {
        left.push((marked_layer(&case, flat, subject, samples, &mut marks)?, case, false));
    }
    for shot in subject.shots(samples) {
        if left.is_empty() {
            break;
        }
        let shot = shot?;
        let (covering, view) = (shot.sample.of(&subject.covering)?, shot.search_view);
        probe.uncover();
        clear(&mut probe.frames[1], view);
        let mut is_open = true;
        for (marked, case, came_into_view) in std::mem::take(&mut left) {
            is_open = is_open && probe.cover(&covering, case.layer, view);
            if !is_open && came_into_view {
                left.push((marked, case, true));
                continue;
            }
            probe.draw(0, &shot.sample.of(&marked)?, 0..1, view);
            if !is_open || probe.difference(view).is_none() {
                left.push((marked, case, came_into_view || probe.frames[0] != probe.frames[1]));
            }
        }
    }
    Ok(left.into_iter().filter(|(.., came_into_view)| *came_into_view).map(|it| it.1).collect())
}

/// A scene of only the case's layer, with marks in place of its art.
fn marked_layer(
    case: &Case,
    flat: &Scene,
    subject: &Subject,
    samples: &[Sample],
    marks: &mut Marks,
) -> Result<Backdrop, Error> {
    let (settled, mut spec) = (&flat.layers()[case.layer], subject.spec.clone());
    let (axis, span) =
        (case.candidate.finding.details.adjacency.axis, case.spans[case.spans.len() - 1]);
    let mut layer = spec.layers.swap_remove(case.layer);
    let ends_only = layer.image.is_some() && stands_still(settled, axis, samples);
    let lists = [&mut layer.lead_in, &mut layer.images].into_iter().flatten().flatten();
    let mut assets = Assets::default();
    let names = layer.image.iter_mut().chain(lists).enumerate();
    for ((index, name), sprite) in names.zip(settled.content.sprites()) {
        let picture = match marks.entry((sprite.texels(), axis, span, ends_only)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(mark(sprite.texels(), axis, span, ends_only)?.into()),
        };
        *name = index.to_string();
        let sprite = Sprite::still(picture.clone()).with_density(sprite.density())?;
        assets.sprites.insert(name.clone(), sprite);
    }
    (layer.opacity, layer.tint, layer.haze, layer.blend) = (None, None, None, None);
    (layer.visible, spec.background) = (None, None);
    spec.layers = vec![layer];
    spec.sprites.clear();
    Scene::new(&spec, assets).map(Backdrop::new)
}

/// Whether the layer's joins along `axis` stay where they are. Games move the camera along x, but
/// along y only if they say so.
fn stands_still(layer: &Layer, axis: usize, samples: &[Sample]) -> bool {
    let is_moved = |sample: &Sample| sample.controls.camera.is_some_and(|at| at[axis] != 0.0);
    let follows = layer.parallax[axis] != 0.0 && (axis == 0 || samples.iter().any(is_moved));
    layer.velocity[axis] == 0.0 && layer.spin == 0.0 && !follows
}

/// A clear picture, marked in `span`: along all of `axis`, or at its two `ends_only`.
fn mark(size: [u32; 2], axis: usize, span: [u32; 2], ends_only: bool) -> Result<Picture, Error> {
    let mut mark = bounds(size);
    (mark.at[1 - axis], mark.size[1 - axis]) = (span[0], span[1] + 1 - span[0]);
    let mut far = mark.at;
    let has_two = ends_only && size[axis] > 1;
    if has_two {
        (mark.size[axis], far[axis]) = (1, size[axis] - 1);
    }
    let [width, height] = mark.size;
    let image =
        Image::from_premultiplied(width, height, MARK.repeat(width as usize * height as usize))?;
    let picture = Picture::whole(Arc::new(image));
    let places = [mark.at, far].into_iter().take(1 + usize::from(has_two));
    Ok(Picture::joined(size, places.map(|at| (picture.clone(), at))))
}
