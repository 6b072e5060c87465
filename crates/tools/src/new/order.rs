//! Puts layers in order, from back to front.
//!
//! Each sign of depth sets a cost on one layer lying behind another, and the cheapest order wins.

use std::collections::BTreeSet;

use super::art::{Art, is_opaque};
use super::names::Name;
use super::select::Item;
use crate::canvas::Texel;
use crate::seams::difference;

/// The cost of going against the artist's numbers, which outweighs every other sign.
const AGAINST_NUMBERS: f64 = 1e4;

/// With little to go by, numbers are taken to rise toward the front, as they do more often.
const FOR_RISING: f64 = 0.2;

/// Points spread over a picture, in shares of its width and height.
pub fn grid() -> impl Iterator<Item = [f64; 2]> {
    // Each column has rows of its own, so that a thin strip is not missed.
    let point = |index: u32| [f64::from(index % 64) + 0.5, (f64::from(index) + 0.5) / 64.0];
    (0..64 * 64).map(move |index| point(index).map(|at| at / 64.0))
}

/// Whether two colours are the same, but for lossy saving.
pub fn alike(a: Texel, b: Texel) -> bool {
    difference(a, b) <= 8
}

/// Sorts the `layers` that go over `back` in a scene of `size`.
pub fn sort(layers: &mut Vec<Item>, back: Option<&Item>, previews: &[Art], size: [u32; 2]) {
    let look = |item: &Item| Look::of(item, size);
    let (looks, sky): (Vec<Look>, _) = (layers.iter().map(look).collect(), back.map(look));
    let aspect = f64::from(size[0]) / f64::from(size[1]);
    let preview = previews.iter().find(|art| (art.aspect() / aspect - 1.0).abs() < 0.01);
    let preview: Vec<Texel> =
        preview.iter().flat_map(|art| grid().map(|at| art.near(at))).collect();
    let row = |behind: &Look| -> Vec<f64> {
        looks.iter().map(|front| behind.cost_behind(front, sky.as_ref(), &preview)).collect()
    };
    let signs: Vec<Vec<f64>> = looks.iter().map(row).collect();

    let numbering = Numbering::new(layers.iter().chain(back).map(|item| &item.name).collect());
    let orders = [true, false].map(|rising| {
        let against = |behind, front| AGAINST_NUMBERS * numbering.objects(behind, front, rising);
        let cost = |behind: usize, front: usize| signs[behind][front] + against(behind, front);
        let mut order: Vec<usize> = (0..layers.len()).collect();
        order.sort_by_key(|&layer| &layers[layer].name.numbers);
        if !rising {
            order.reverse();
        }
        let of_back = back.map(|_| order.iter().map(|&front| against(layers.len(), front)).sum());
        (improve(&mut order, cost) + of_back.unwrap_or(0.0), order)
    });
    let [rising, falling] = orders;
    let (_, order) = if falling.0 < rising.0 - FOR_RISING { falling } else { rising };
    let mut unsorted: Vec<Option<Item>> = layers.drain(..).map(Some).collect();
    layers.extend(order.into_iter().filter_map(|layer| unsorted[layer].take()));
}

/// Moves one layer at a time to its cheapest place, until none moves. Gives the order's cost.
fn improve(order: &mut Vec<usize>, cost: impl Fn(usize, usize) -> f64) -> f64 {
    let mut moved = true;
    while std::mem::take(&mut moved) {
        for from in 0..order.len() {
            let layer = order.remove(from);
            let mut costs = vec![0.0];
            for &passed in order.iter() {
                costs.push(costs[costs.len() - 1] + cost(passed, layer) - cost(layer, passed));
            }
            let better =
                |best: usize, to: usize| if costs[to] < costs[best] - 1e-6 { to } else { best };
            let to = (0..costs.len()).fold(from, better);
            order.insert(to, layer);
            moved |= to != from;
        }
    }
    let pairs = (0..order.len()).flat_map(|front| (0..front).map(move |behind| (behind, front)));
    pairs.map(|(behind, front)| cost(order[behind], order[front])).sum()
}

/// The numbers in the names, which may run in either direction.
struct Numbering<'a> {
    names: Vec<&'a Name>,
    /// Whether they count all layers, and not each kind apart as in `clouds1`, `clouds2`, `rocks1`.
    is_one_series: bool,
}

impl<'a> Numbering<'a> {
    fn new(names: Vec<&'a Name>) -> Self {
        let mut seen = BTreeSet::new();
        let mut numbers = names.iter().map(|name| &name.numbers).filter(|list| !list.is_empty());
        Self { is_one_series: numbers.all(|list| seen.insert(list)), names }
    }

    /// 1 if the numbers forbid this order, and otherwise 0.
    fn objects(&self, behind: usize, front: usize, rising: bool) -> f64 {
        let (behind, front) = (self.names[behind], self.names[front]);
        let are_counted = !behind.numbers.is_empty()
            && !front.numbers.is_empty()
            && (self.is_one_series || behind.words == front.words);
        let (low, high) = if rising { (behind, front) } else { (front, behind) };
        f64::from(u8::from(are_counted && low.numbers > high.numbers))
    }
}

/// A layer as it stands in the scene.
struct Look {
    /// One for each point of the [`grid`].
    texels: Vec<Texel>,
    nearness: Option<f64>,
    /// The sum of its alphas.
    weight: f64,
    /// How far down its centre of weight is, from 0 to 1.
    lowness: f64,
}

impl Look {
    fn of(Item { art, name }: &Item, scene: [u32; 2]) -> Self {
        let corner = [0, art.top(scene[1], name.is_airy())];
        let within = |at: [f64; 2], a: usize| {
            (at[a] * f64::from(scene[a]) - f64::from(corner[a])) / f64::from(art.size[a])
        };
        let texels: Vec<Texel> =
            grid().map(|at| art.near([within(at, 0), within(at, 1)])).collect();
        let alphas = || texels.iter().map(|texel| f64::from(texel[3]));
        let weight = alphas().sum::<f64>().max(1.0);
        let lowness = alphas().zip(grid()).map(|(alpha, [_, y])| alpha * y).sum::<f64>() / weight;
        Self { nearness: name.nearness(), weight, lowness, texels }
    }

    /// How unlikely it is that this layer lies behind `front`.
    fn cost_behind(&self, front: &Self, sky: Option<&Self>, preview: &[Texel]) -> f64 {
        let (mut hidden, mut overlap, mut shown, mut clearer) = (0.0, 1.0, 0.0, 0.0);
        for (at, (&own, &other)) in self.texels.iter().zip(&front.texels).enumerate() {
            hidden += f64::from(own[3]) * f64::from(other[3]) / 255.0 / self.weight;
            if !is_opaque(own) || !is_opaque(other) || alike(own, other) {
                continue;
            }
            overlap += 1.0;
            shown += f64::from(u8::from(preview.get(at).is_some_and(|&seen| alike(own, seen))));
            let from_sky = |texel| sky.map_or(0, |sky| difference(texel, sky.texels[at]));
            clearer += f64::from(u8::from(from_sky(own) > from_sky(other)));
        }
        let nearer = self.nearness.zip(front.nearness).map_or(0.0, |(own, other)| own - other);
        // Nobody draws a layer to be hidden. What is near stands lower, and has less of the sky's haze.
        1.5 * hidden.powi(4)
            + 0.5 * hidden
            + (12.0 * nearer).clamp(0.0, 1.5)
            + (2.0 * (self.lowness - front.lowness)).clamp(0.0, 0.3)
            + 0.4 * clearer / (overlap + 8.0)
            + 3.0 * shown / (shown + 16.0)
    }
}
