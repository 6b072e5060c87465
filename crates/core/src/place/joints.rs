//! The narrow pictures that span the meeting of two others, so that filtering crosses it.

use std::sync::{Arc, Weak};

use crate::blur::Blur;
use crate::scene::Sequence;
use crate::{Picture, Rect, per_axis};

/// Up to this many joints are kept even if they are not in use.
const ALWAYS_KEPT: usize = 512;

/// A picture as it lies next to another.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub picture: &'a Arc<Picture>,
    pub flip: bool,
    /// What a blurred picture was made from, and how.
    sharp: Option<(&'a Picture, Blur)>,
}

impl<'a> Side<'a> {
    /// One `frame` of the sprite at `index` in a sequence.
    pub fn new(sequence: &'a Sequence, index: usize, frame: usize, flip: bool) -> Self {
        let sharp = sequence
            .sharp
            .as_ref()
            .map(|(sprites, blur)| (&*sprites[index].frames()[frame], *blur));
        Self { picture: &sequence.sprites[index].frames()[frame], flip, sharp }
    }

    fn source(&self) -> &Picture {
        self.sharp.map_or(self.picture, |sharp| sharp.0)
    }
}

/// The address and the flip of each side, the axis and the depth.
type Key = [usize; 6];

struct Joint {
    key: Key,
    /// Held weakly, these keep their addresses from being used again.
    sides: [Weak<Picture>; 2],
    picture: Arc<Picture>,
    /// Whether it was asked for since room was last made.
    used: bool,
}

/// Joints that were made lately. Renderers know a picture by its address.
#[derive(Default)]
pub(super) struct Joints {
    /// In the order of their keys.
    kept: Vec<Joint>,
    /// The count at which room is made. It follows the number in use, so those are never made twice.
    crowded_at: usize,
}

impl Joints {
    /// Forgets the joints of pictures that are gone, and so lets go of their images.
    pub fn sweep(&mut self) {
        self.kept.retain(|joint| joint.sides.iter().all(|side| side.strong_count() > 0));
    }

    /// The last `depth` texels of one side along `axis`, and then the first `depth` of the other.
    pub fn between(&mut self, sides: [Side<'_>; 2], axis: usize, depth: u32) -> &Arc<Picture> {
        let [before, after] = sides.map(|side| Arc::as_ptr(side.picture).addr());
        let key = [before, after, sides[0].flip.into(), sides[1].flip.into(), axis, depth as usize];
        let place = |kept: &[Joint]| kept.partition_point(|joint| joint.key < key);
        let mut at = place(&self.kept);
        if self.kept.get(at).is_none_or(|joint| joint.key != key) {
            self.make_room();
            at = place(&self.kept);
            let picture = Arc::new(join(sides, axis, depth));
            let sides = sides.map(|side| Arc::downgrade(side.picture));
            self.kept.insert(at, Joint { key, sides, picture, used: true });
        }
        self.kept[at].used = true;
        &self.kept[at].picture
    }

    fn make_room(&mut self) {
        self.sweep();
        if self.kept.len() >= self.crowded_at.max(ALWAYS_KEPT) {
            self.kept.retain_mut(|joint| std::mem::take(&mut joint.used));
            self.crowded_at = self.kept.len() * 3 / 2;
        }
    }
}

fn join(sides: [Side<'_>; 2], axis: usize, depth: u32) -> Picture {
    let breadth = sides[0].source().size()[1 - axis];
    let pair = |along: u32, across: u32| per_axis(|a| if a == axis { along } else { across });
    let starts = [sides[0].source().size()[axis] - depth, 0];
    let parts = [0, 1].map(|index| {
        let (picture, flip) = (sides[index].source(), sides[index].flip);
        let lying = Picture::clone(picture).flipped(per_axis(|a| a == axis && flip));
        let end = lying.cropped(Rect { at: pair(starts[index], 0), size: pair(depth, breadth) });
        (end, pair(depth * index as u32, 0))
    });
    let joint = Picture::joined(pair(2 * depth, breadth), parts);
    // Loading has blurred both sides, so this works too.
    sides[0].sharp.and_then(|(_, blur)| blur.apply(&joint).ok()).unwrap_or(joint)
}
