//! Seams: hairlines, and edges that touch and do not meet.

mod adjacency;
mod close_ups;
mod findings;
mod occlusion;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use crankie::scene::Content;
use crankie::spec::SceneSpec;
use crankie::{Rect, Scene, Sprite};

use self::adjacency::{Adjacency, Hairlines, Side};
pub(super) use self::close_ups::close_ups;
pub use self::findings::Join;
use self::findings::Writer;
pub(super) use self::occlusion::keep_visible;
use crate::canvas::bounds;
use crate::check::finding::Finding;
use crate::seams::{Profile, Seam, seam};
use crate::{hairlines, parallel};

/// How many seams of one layer are reported, the worst first.
const MAX_PER_LAYER: usize = 8;

/// A seam that may yet prove to be covered, with the profiles that it was judged by.
pub(super) struct Candidate {
    pub finding: Finding<Join>,
    pub profiles: Option<[Arc<Profile>; 2]>,
}

pub(super) fn find(spec: &SceneSpec, scene: &Scene) -> Vec<Candidate> {
    let all_hairlines: Vec<Vec<Hairlines>> =
        parallel::map(scene.layers().iter().zip(&spec.layers), |(layer, written)| {
            let axes = [0, 1].map(|axis| written.text.is_none() && adjacency::touch(layer, axis));
            layer.content.sprites().iter().map(|sprite| hairlines_of(sprite, axes)).collect()
        });
    let mut all_adjacencies: Vec<Vec<Adjacency>> =
        scene.layers().iter().map(adjacency::of).collect();
    let mut profiles = Profiles::default();
    profiles.add(
        all_adjacencies.iter().map(Vec::as_slice).zip(all_hairlines.iter().map(Vec::as_slice)),
    );

    let mut candidates = Vec::new();
    for (layer, mut hairlines) in all_hairlines.into_iter().enumerate() {
        let (settled, writer) = (&scene.layers()[layer], Writer { spec, layer });
        let adjacencies = std::mem::take(&mut all_adjacencies[layer]);
        let mut seams = profiles.judge(&adjacencies, &hairlines);
        if matches!(settled.content, Content::Sequence(_)) {
            // Houses in a row may stand a little apart. Pieces of one picture would meet once cropped.
            for Adjacency { axis, sides } in seams.iter().map(|seam| &seam.1) {
                sides.iter().for_each(|side| hairlines[side.sprite][*axis] = None);
            }
            profiles.add([(&adjacencies[..], &hairlines[..])]);
            seams = profiles.judge(&adjacencies, &hairlines);
        }
        let lines = hairlines.iter().enumerate().flat_map(|(sprite, both)| {
            (0..2).filter_map(move |axis| writer.hairline(sprite, both, axis))
        });
        candidates
            .extend(lines.take(MAX_PER_LAYER).map(|finding| Candidate { finding, profiles: None }));

        // An animation's worst frame stands for all.
        let pair = |at: &Adjacency| (at.axis, at.sides.each_ref().map(|side| side.sprite));
        seams.sort_by_key(|(seam, at, _)| (pair(at), Reverse(seam.contrast)));
        seams.dedup_by_key(|(_, at, _)| pair(at));
        seams.sort_by_key(|(seam, ..)| Reverse(seam.contrast));
        candidates.extend(seams.into_iter().take(MAX_PER_LAYER).map(|(seam, at, profiles)| {
            Candidate { finding: writer.mismatch(settled, seam, at), profiles: Some(profiles) }
        }));
    }
    candidates
}

/// Profiles of pictures without their hairlines, so that cropping brings no new finding to light.
#[derive(Default)]
struct Profiles(HashMap<(usize, usize, Rect), Arc<Profile>>);

impl Profiles {
    fn key(side: &Side, axis: usize, hairlines: &[Hairlines]) -> (usize, usize, Rect) {
        let whole = bounds(side.picture.size());
        let hairline = hairlines[side.sprite][axis].as_ref();
        (
            Arc::as_ptr(&side.picture).addr(),
            axis,
            hairline.map_or(whole, |it| it.0.crop(whole, axis)),
        )
    }

    /// Measures what the adjacencies of these layers need.
    fn add<'a>(&mut self, layers: impl IntoIterator<Item = (&'a [Adjacency], &'a [Hairlines])>) {
        let mut needed = HashMap::new();
        for (adjacencies, hairlines) in layers {
            for Adjacency { axis, sides } in adjacencies {
                needed
                    .extend(sides.iter().map(|it| (Self::key(it, *axis, hairlines), &it.picture)));
            }
        }
        needed.retain(|key, _| !self.0.contains_key(key));
        self.0.extend(parallel::map(needed, |(key @ (_, axis, rect), picture)| {
            (key, Arc::new(Profile::new(&picture.cropped(rect), axis)))
        }));
    }

    fn judge(
        &self,
        adjacencies: &[Adjacency],
        hairlines: &[Hairlines],
    ) -> Vec<(Seam, Adjacency, [Arc<Profile>; 2])> {
        let judged = parallel::map(adjacencies, |at| {
            let pair =
                at.sides.each_ref().map(|side| &self.0[&Self::key(side, at.axis, hairlines)]);
            let found = seam((pair[0], at.sides[0].end), (pair[1], at.sides[1].end))?;
            Some((found, at.clone(), pair.map(Arc::clone)))
        });
        judged.into_iter().flatten().collect()
    }
}

fn hairlines_of(sprite: &Sprite, axes: [bool; 2]) -> Hairlines {
    [0, 1].map(|axis| {
        let mut frames = sprite.frames().iter().filter(|_| axes[axis]);
        frames.find_map(|frame| Some((hairlines::find(frame, axis)?, frame.clone())))
    })
}
