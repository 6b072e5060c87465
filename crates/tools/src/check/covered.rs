//! Drops the seams that the layers in front always cover.
//!
//! The layer is drawn with marks in place of its art. Where it can move along the seam's axis, the
//! marks run the picture's whole length, so that no moment has to catch the seam in an opening.

use std::collections::BTreeMap;
use std::sync::Arc;

use crankie::scene::Layer;
use crankie::{Error, Image, Picture, Rect, Scene, Sprite, View};

use super::finding::Finding;
use super::join_findings::Join;
use super::joins::Suspect;
use super::samples::{SCREENS, Sample};
use super::subject::{Subject, difference, pixels};
use crate::seams::seam_outside;

/// Neither white nor black, which some blend modes could not tell from nothing.
const MARK: [u8; 4] = [200, 40, 130, 255];
/// How many times a seam is judged again without the part that proved to be covered.
const MAX_ROUNDS: usize = 4;

pub(super) fn keep_visible(
    suspects: Vec<Suspect>,
    flat: &Scene,
    subject: &mut Subject,
    samples: &[Sample],
) -> Result<Vec<Finding<Join>>, Error> {
    let mut findings = Vec::new();
    for suspect in suspects {
        if shows(&suspect, flat, subject, samples)? {
            findings.push(suspect.finding);
        }
    }
    // One key serves both axes, so the edits of a layer that needs both must agree.
    let is_mirror =
        |finding: &Finding<Join>| finding.details.rect.is_none() && !finding.edits.is_empty();
    for of_layer in findings.chunk_by_mut(|a, b| a.layer == b.layer) {
        if let [first, second] =
            &mut Vec::from_iter(of_layer.iter_mut().filter(|it| is_mirror(it)))[..]
        {
            (first.edits[0].value, second.edits[0].value) = ("both".into(), "both".into());
        }
    }
    Ok(findings)
}

fn shows(
    suspect: &Suspect,
    flat: &Scene,
    subject: &mut Subject,
    samples: &[Sample],
) -> Result<bool, Error> {
    let (Some(layer), join) = (suspect.finding.layer, &suspect.finding.details) else {
        return Ok(true);
    };
    let mut hidden = vec![join.span];
    for round in 0..MAX_ROUNDS {
        if !is_covered(
            layer,
            &flat.layers()[layer],
            join.meeting.axis,
            hidden[round],
            subject,
            samples,
        )? {
            return Ok(true);
        }
        // The worst stretch is covered, but a milder one may lie elsewhere.
        let rest = suspect.profiles.as_ref().and_then(|[before, after]| {
            let ends = join.meeting.sides.each_ref().map(|side| side.end);
            seam_outside((before, ends[0]), (after, ends[1]), &hidden)
        });
        let Some(rest) = rest else { return Ok(false) };
        hidden.push(rest.span);
    }
    Ok(true)
}

/// Whether this `span` of the layer's seams comes into view, and never shows.
fn is_covered(
    layer: usize,
    settled: &Layer,
    axis: usize,
    span: [u32; 2],
    subject: &mut Subject,
    samples: &[Sample],
) -> Result<bool, Error> {
    let (count, written) = (subject.spec.layers.len(), &subject.spec.layers[layer]);
    let sprites = settled.content.sprites();
    let is_level = sprites.iter().all(|it| it.texels()[1 - axis] == sprites[0].texels()[1 - axis]);
    if layer + 1 == count || written.text.is_some() || !is_level {
        return Ok(false);
    }
    let is_fixed = written.image.is_some() && stands_still(settled, axis, samples);
    let name = |sprite: usize| format!("\0mark {sprite}");
    let marks = sprites
        .iter()
        .enumerate()
        .map(|(index, sprite)| Ok((name(index), marked(sprite, axis, span, is_fixed)?)));
    let marks = marks.collect::<Result<BTreeMap<_, _>, Error>>()?;
    let variant = subject.variant(marks, |spec| {
        spec.background = None;
        let layer = &mut spec.layers[layer];
        let lists = [&mut layer.lead_in, &mut layer.images].into_iter().flatten().flatten();
        layer.image.iter_mut().chain(lists).enumerate().for_each(|(at, it)| *it = name(at));
        (layer.opacity, layer.tint, layer.haze, layer.blend) = (None, None, None, None);
        layer.visible = None;
    })?;

    let mut came_into_view = false;
    for (_, [width, height]) in SCREENS {
        let view = View::new(width, height)?;
        for sample in samples {
            let backdrop = sample.of(&variant)?;
            let [with, without] =
                [layer, layer + 1].map(|first| subject.layers(&backdrop, first..count, view));
            if difference(&with, &without).is_some() {
                return Ok(false);
            }
            came_into_view = came_into_view
                || pixels(&subject.layers(&backdrop, layer..layer + 1, view))
                    .iter()
                    .any(|it| it[3] > 0);
        }
    }
    Ok(came_into_view)
}

/// Whether the layer's joins along `axis` stay where they are. Games move the camera along x, but
/// along y only if they say so.
fn stands_still(layer: &Layer, axis: usize, samples: &[Sample]) -> bool {
    let is_moved = |sample: &Sample| sample.controls.camera.is_some_and(|at| at[axis] != 0.0);
    let follows = layer.parallax[axis] != 0.0 && (axis == 0 || samples.iter().any(is_moved));
    layer.velocity[axis] == 0.0 && layer.spin == 0.0 && !follows
}

/// A clear sprite like this one, marked in `span`: along all of `axis`, or at its two `ends_only`.
fn marked(sprite: &Sprite, axis: usize, span: [u32; 2], ends_only: bool) -> Result<Sprite, Error> {
    let size = sprite.texels();
    let mut mark = Rect { at: [0, 0], size };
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
    Sprite::still(Picture::joined(size, places.map(|at| (picture.clone(), at))))
        .with_density(sprite.density())
}
