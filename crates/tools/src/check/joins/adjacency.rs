//! Every place where a layer puts two edges together.

use std::sync::Arc;

use crankie::Picture;
use crankie::scene::{Content, Layer, Sequence};

use crate::hairlines::Hairline;

/// In a long shuffled list, how many followers of each picture are tried.
const MAX_FOLLOWERS: usize = 64;

/// The hairlines of a sprite along each axis, with the frame that has them.
pub(super) type Hairlines = [Option<(Hairline, Arc<Picture>)>; 2];

/// Two pictures that touch along `axis`.
#[derive(Clone, Debug)]
pub(super) struct Adjacency {
    pub axis: usize,
    pub sides: [Side; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Side {
    /// Which of the layer's pictures it is.
    pub sprite: usize,
    pub picture: Arc<Picture>,
    /// 0 if it is its left or top edge that touches, and 1 if the opposite one.
    pub end: usize,
}

/// Whether the layer's pictures touch others, or copies of themselves, along `axis`.
pub(super) fn touch(layer: &Layer, axis: usize) -> bool {
    layer.spacing[axis] == 0.0
        && match &layer.content {
            Content::Sequence(row) => {
                layer.repeat[axis] || row.axis == axis && row.sprites.len() > 1
            }
            Content::Image(_) => layer.repeat[axis],
            _ => false,
        }
}

/// The edges that touch, but for those that a mirror matches.
pub(super) fn of(layer: &Layer) -> Vec<Adjacency> {
    let mut adjacencies = Vec::new();
    for axis in (0..2).filter(|&axis| touch(layer, axis)) {
        match &layer.content {
            Content::Sequence(row) if row.axis == axis => {
                adjacencies.extend(neighbours(row, layer))
            }
            Content::Image(_) | Content::Sequence(_)
                if layer.repeat[axis] && !layer.mirror[axis] =>
            {
                for (sprite, art) in layer.content.sprites().iter().enumerate() {
                    adjacencies.extend(art.frames().iter().map(|frame| Adjacency {
                        axis,
                        sides: [1, 0].map(|end| Side { sprite, picture: frame.clone(), end }),
                    }));
                }
            }
            _ => {}
        }
    }
    adjacencies
}

/// The pictures of a sequence that can come next to each other.
fn neighbours(row: &Sequence, layer: &Layer) -> Vec<Adjacency> {
    let (axis, first, count) = (row.axis, row.lead_in, row.round().len());
    let sprite_at = |position: usize| {
        if position < first { position } else { first + (position - first) % count }
    };
    // After two rounds, a mirrored sequence has shown each pair both ways round.
    let joints = if layer.repeat[axis] { first + 2 * count } else { first + count - 1 };
    let mut adjacencies = Vec::new();
    for position in 0..joints {
        let is_drawn = row.shuffle.is_some() && position + 1 >= first;
        for follower in
            position + 1..=position + if is_drawn { count.min(MAX_FOLLOWERS) } else { 1 }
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
            adjacencies.push(Adjacency { axis, sides });
        }
    }
    adjacencies
}
