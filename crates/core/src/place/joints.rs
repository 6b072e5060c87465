//! The narrow pictures that span the meeting of two others, so that filtering crosses it.

use std::sync::{Arc, Weak};

use crate::{Picture, Rect, per_axis};

/// How many joints are kept. A shuffle of 16 pictures has this many.
pub(super) const KEPT: usize = 256;

/// A picture as it lies next to another.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub picture: &'a Arc<Picture>,
    pub flip: bool,
}

struct Joint {
    /// Held weakly, these keep their addresses from being used again.
    sides: [(Weak<Picture>, bool); 2],
    axis: usize,
    depth: u32,
    picture: Arc<Picture>,
}

/// Joints that were made lately, the last used last. Renderers know a picture by its address.
#[derive(Default)]
pub(super) struct Joints(Vec<Joint>);

impl Joints {
    /// Forgets the joints of pictures that are gone, and so lets go of their images.
    pub fn sweep(&mut self) {
        self.0.retain(|joint| joint.sides.iter().all(|(side, _)| side.strong_count() > 0));
    }

    /// The last `depth` texels of one side along `axis`, and then the first `depth` of the other.
    pub fn between(&mut self, sides: [Side<'_>; 2], axis: usize, depth: u32) -> &Arc<Picture> {
        let found = self.0.iter().rposition(|joint| {
            let same = |(kept, side): (&(Weak<Picture>, bool), Side<'_>)| {
                kept.0.as_ptr() == Arc::as_ptr(side.picture) && kept.1 == side.flip
            };
            (joint.axis, joint.depth) == (axis, depth) && joint.sides.iter().zip(sides).all(same)
        });
        let joint = match found {
            Some(index) => self.0.remove(index),
            None => {
                self.sweep();
                self.0.drain(..self.0.len().saturating_sub(KEPT - 1));
                let picture = Arc::new(join(sides, axis, depth));
                let sides = sides.map(|side| (Arc::downgrade(side.picture), side.flip));
                Joint { sides, axis, depth, picture }
            }
        };
        self.0.push(joint);
        &self.0[self.0.len() - 1].picture
    }
}

fn join(sides: [Side<'_>; 2], axis: usize, depth: u32) -> Picture {
    let breadth = sides[0].picture.size()[1 - axis];
    let pair = |along: u32, across: u32| per_axis(|a| if a == axis { along } else { across });
    let starts = [sides[0].picture.size()[axis] - depth, 0];
    let parts = [0, 1].map(|index| {
        let Side { picture, flip } = sides[index];
        let lying = Picture::clone(picture).flipped(per_axis(|a| a == axis && flip));
        let end = lying.cropped(Rect { at: pair(starts[index], 0), size: pair(depth, breadth) });
        (end, pair(depth * index as u32, 0))
    });
    Picture::joined(pair(2 * depth, breadth), parts)
}
