//! The pack's own picture of its layers, which outranks the numbers and words in their names.

use super::order::{Costs, Look};
use crate::new::art::{Art, grid};
use crate::seams::difference;
use crate::texel::{Texel, alike, is_opaque, over};

/// The most layers that are reordered to match a preview, and the most previews that are tried.
const MAX_LAYERS: usize = 24;
const MAX_TRIED: usize = 32;
/// A preview shows this share of the layers' opaque parts at least, or it is of something else.
const MIN_LIKENESS: f64 = 0.4;
/// A new order has to give this share of the preview, or the two are only partly alike.
const MIN_MATCH: f64 = 0.7;
/// A change has to put this many points right.
const MIN_MENDED: usize = 4;

/// A preview at the points of the [`grid`]. It is clear where it does not reach.
#[derive(Default)]
pub struct Preview(pub Vec<Texel>);

impl Preview {
    /// Which of the `candidates` best shows these layers in a scene of `size`, if any does.
    pub fn among<'a>(
        candidates: impl Iterator<Item = (usize, &'a Art)>,
        looks: &[Look],
        size: [u32; 2],
    ) -> Option<(usize, Self)> {
        let aspect = f64::from(size[0]) / f64::from(size[1]);
        let tried = candidates.take(MAX_TRIED).map(|(index, art)| {
            let preview =
                Self(grid().map(|[x, y]| art.near([x * aspect / art.aspect(), y])).collect());
            let stack = |at: usize| looks.iter().map(move |look| look.texels[at]);
            let points = preview.0.iter().enumerate().map(|(at, &seen)| (seen, stack(at)));
            (likeness(points), index, preview)
        });
        let best = tried.filter(|it| it.0 >= MIN_LIKENESS).max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((best.1, best.2))
    }

    /// Moves all but the first `fixed` layers to where the preview shows them. Gives those that it
    /// does not show at all.
    pub fn reorder(
        &self,
        order: &mut Vec<usize>,
        fixed: usize,
        looks: &[Look],
        costs: &Costs,
    ) -> Vec<usize> {
        if self.0.is_empty() || order.len() > MAX_LAYERS {
            return Vec::new();
        }
        let movable = fixed..order.len();
        let absent = movable.clone().filter(|&at| self.lacks(order, at, fixed, looks));
        let absent: Vec<usize> = absent.map(|at| order[at]).collect();
        let errors =
            |order: &[usize]| self.errors(order.iter().filter(|i| !absent.contains(i)), looks);
        let mut best = order.clone();
        for _ in movable.clone() {
            let before = errors(&best);
            let pairs = movable.clone().flat_map(|from| movable.clone().map(move |to| (from, to)));
            let gain = |(from, to): (usize, usize)| {
                let order = moved(&best, from, to);
                let [mended, spoiled] = changes(&before, &errors(&order));
                (mended >= MIN_MENDED.max(4 * spoiled)).then(|| (mended - spoiled, order))
            };
            let moves: Vec<_> = pairs.filter(|(from, to)| from != to).filter_map(gain).collect();
            // Of the moves that mend the same thing, the one that the other signs mind least.
            let max_gain = moves.iter().map(|(gain, _)| *gain).max().unwrap_or(0);
            let equals = moves.into_iter().filter(|(gain, _)| 10 * gain >= 9 * max_gain);
            match equals.min_by(|a, b| costs.of_order(&a.1).total_cmp(&costs.of_order(&b.1))) {
                Some((_, order)) => best = order,
                None => break,
            }
        }
        let matching = errors(&best).iter().filter(|&&error| error <= 8).count();
        let reached = self.0.iter().filter(|texel| texel[3] > 0).count();
        if (matching as f64) < MIN_MATCH * reached as f64 {
            return Vec::new();
        }
        *order = best;
        absent
    }

    /// Whether the layer `at` this place makes the stack less like the preview, and would nowhere
    /// make it more so.
    fn lacks(&self, order: &[usize], at: usize, fixed: usize, looks: &[Look]) -> bool {
        let without = self.errors(order.iter().filter(|&&layer| layer != order[at]), looks);
        let with = |to: usize| changes(&without, &self.errors(moved(order, at, to).iter(), looks));
        let helps = |[mended, spoiled]: [usize; 2]| mended >= MIN_MENDED.max(spoiled / 2);
        with(at)[1] >= MIN_MENDED && !(fixed..order.len()).map(with).any(helps)
    }

    /// How far the stack of these layers is from the preview, at each point.
    fn errors<'a>(&self, order: impl Iterator<Item = &'a usize>, looks: &[Look]) -> Vec<u8> {
        let mut stack = vec![[0; 4]; self.0.len()];
        for &layer in order {
            let drawn = stack.iter_mut().zip(&looks[layer].texels).filter(|(_, own)| own[3] > 0);
            drawn.for_each(|(texel, &own)| *texel = over(*texel, own));
        }
        stack.into_iter().zip(&self.0).map(|(own, &seen)| difference(own, seen)).collect()
    }
}

/// Where any layer is opaque, how often a picture shows the colour of one of them. Each point has the
/// picture's texel, and those of the layers.
pub fn likeness(points: impl Iterator<Item = (Texel, impl Iterator<Item = Texel>)>) -> f64 {
    let (mut covered, mut same) = (1, 0);
    for (seen, stack) in points {
        let mut opaque = stack.filter(|&texel| is_opaque(texel)).peekable();
        covered += u32::from(opaque.peek().is_some());
        same += u32::from(opaque.any(|texel| alike(texel, seen)));
    }
    f64::from(same) / f64::from(covered)
}

fn moved(order: &[usize], from: usize, to: usize) -> Vec<usize> {
    let mut order = order.to_vec();
    let layer = order.remove(from);
    order.insert(to, layer);
    order
}

/// How many points became right, and how many wrong.
fn changes(before: &[u8], after: &[u8]) -> [usize; 2] {
    let mended = |from: &[u8], to: &[u8]| {
        from.iter().zip(to).filter(|(from, to)| **to <= 5 && **from >= **to + 6).count()
    };
    [mended(before, after), mended(after, before)]
}
