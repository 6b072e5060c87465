//! Seams: every place where a layer puts two edges together is looked at.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use crankie::assets::shown_path;
use crankie::scene::{Content, Layer, Sequence};
use crankie::spec::{LayerSpec, SceneSpec};
use crankie::{Picture, Scene};
use rayon::prelude::*;
use serde::Serialize;

use super::{Finding, label};
use crankie_tools::seams::{Profile, Seam, seam};

/// How many seams of one layer are reported, the worst first.
const MOST_IN_A_LAYER: usize = 8;
/// In a long shuffled list, how many followers of each picture are tried.
const MOST_FOLLOWERS: usize = 64;

/// The details of a seam.
#[derive(Serialize)]
pub struct Join {
    /// The direction in which the pictures follow one another.
    axis: &'static str,
    pictures: [String; 2],
    /// The first and the last row, or column, where the step is large.
    pub(super) span: [u32; 2],
    /// The largest step, in levels.
    step: u8,
    #[serde(skip)]
    pub(super) meeting: Meeting,
}

/// Two pictures that touch along `axis`.
pub(super) struct Meeting {
    pub axis: usize,
    pub sides: [Side; 2],
}

#[derive(Clone)]
pub(super) struct Side {
    /// Which of the layer's pictures it is.
    sprite: usize,
    pub picture: Arc<Picture>,
    /// 0 if it is its left or top edge that touches, and 1 if the opposite one.
    pub end: usize,
}

pub(super) fn find(spec: &SceneSpec, scene: &Scene) -> Vec<Finding<Join>> {
    let meetings: Vec<Vec<Meeting>> = scene.layers().iter().map(meetings).collect();
    let key = |side: &Side, axis: usize| (Arc::as_ptr(&side.picture).addr(), axis);
    let sides =
        meetings.iter().flatten().flat_map(|at| at.sides.iter().map(|side| (side, at.axis)));
    let needed: HashMap<_, _> =
        sides.map(|(side, axis)| (key(side, axis), &side.picture)).collect();
    let profiles: HashMap<_, _> =
        needed.into_par_iter().map(|(key, picture)| (key, Profile::new(picture, key.1))).collect();

    let mut findings = Vec::new();
    for (layer, meetings) in meetings.into_iter().enumerate() {
        let judge = |at: Meeting| {
            let [before, after] =
                at.sides.each_ref().map(|side| (&profiles[&key(side, at.axis)], side.end));
            Some((seam(before, after)?, at))
        };
        let mut seams: Vec<(Seam, Meeting)> = meetings.into_par_iter().filter_map(judge).collect();
        // An animation's worst frame stands for all.
        let pair = |at: &Meeting| (at.axis, at.sides.each_ref().map(|side| side.sprite));
        seams.sort_by_key(|(seam, at)| (pair(at), Reverse(seam.contrast)));
        seams.dedup_by_key(|(_, at)| pair(at));
        seams.sort_by_key(|(seam, _)| Reverse(seam.contrast));
        seams.truncate(MOST_IN_A_LAYER);
        findings.extend(seams.into_iter().map(|(seam, at)| finding(spec, layer, seam, at)));
    }
    findings
}

fn meetings(layer: &Layer) -> Vec<Meeting> {
    let mut meetings = Vec::new();
    for axis in (0..2).filter(|&axis| layer.spacing[axis] == 0.0) {
        match &layer.content {
            Content::Sequence(row) if row.axis == axis => meetings.extend(neighbours(row, layer)),
            Content::Image(_) | Content::Sequence(_)
                if layer.repeat[axis] && !layer.mirror[axis] =>
            {
                for (sprite, art) in layer.content.sprites().iter().enumerate() {
                    meetings.extend(art.frames().iter().map(|frame| Meeting {
                        axis,
                        sides: [1, 0].map(|end| Side { sprite, picture: frame.clone(), end }),
                    }));
                }
            }
            _ => {}
        }
    }
    meetings
}

/// The pictures of a sequence that can come next to each other.
fn neighbours(row: &Sequence, layer: &Layer) -> Vec<Meeting> {
    let (axis, first, count) = (row.axis, row.lead_in, row.round().len());
    let sprite_at = |position: usize| {
        if position < first { position } else { first + (position - first) % count }
    };
    // After two rounds, a mirrored sequence has shown each pair both ways round.
    let joints = if layer.repeat[axis] { first + 2 * count } else { first + count - 1 };
    let mut meetings = Vec::new();
    for position in 0..joints {
        let is_drawn = row.shuffle.is_some() && position + 1 >= first;
        for follower in
            position + 1..=position + if is_drawn { count.min(MOST_FOLLOWERS) } else { 1 }
        {
            let mut sides = [(position, 0), (follower, 1)].map(|(at, later)| {
                let is_flipped =
                    layer.flip[axis] ^ (layer.mirror[axis] && (position + later) % 2 == 1);
                let (sprite, end) =
                    (sprite_at(at), usize::from((later == 0) ^ is_flipped ^ row.backwards));
                Side { sprite, picture: row.sprites[sprite].frames()[0].clone(), end }
            });
            if row.backwards {
                sides.reverse();
            }
            meetings.push(Meeting { axis, sides });
        }
    }
    meetings
}

fn finding(spec: &SceneSpec, layer: usize, seam: Seam, meeting: Meeting) -> Finding<Join> {
    let LayerSpec { image, lead_in, images, .. } = &spec.layers[layer];
    let names: Vec<&String> =
        image.iter().chain([lead_in, images].into_iter().flatten().flatten()).collect();
    let pictures = meeting
        .sides
        .each_ref()
        .map(|side| names.get(side.sprite).map_or("text", |name| shown_path(name)));
    let edges = meeting
        .sides
        .each_ref()
        .map(|side| [["left", "right"], ["top", "bottom"]][meeting.axis][side.end]);
    let (axis, other, lines) = [("x", "y", "rows"), ("y", "x", "columns")][meeting.axis];
    let ([from, to], step) = (seam.span, seam.step);
    let what = match images {
        None => format!("its {} edge does not meet its {} edge", edges[0], edges[1]),
        Some(_) => format!(
            "the {} edge of `{}` does not meet the {} edge of `{}`",
            edges[0], pictures[0], edges[1], pictures[1]
        ),
    };
    let repeat = spec.layers[layer].repeat.map_or([true; 2], |axes| axes.or([true; 2]));
    let fix = match images {
        None if repeat == [true; 2] => format!(
            "Repaint those edges, or set `mirror = \"{axis}\"`; if it need not repeat along {axis}, \
             set `repeat = \"{other}\"`."
        ),
        None => format!("Repaint those edges, or set `mirror = \"{axis}\"`."),
        Some(_) => "Repaint those edges, or keep the pictures apart with `spacing`.".into(),
    };
    Finding {
        layer: Some(layer),
        message: format!(
            "{}: {what}, by up to {step} levels in {lines} {from} to {to}",
            label(spec, layer)
        ),
        fix,
        details: Join {
            axis,
            pictures: pictures.map(String::from),
            span: seam.span,
            step,
            meeting,
        },
    }
}
