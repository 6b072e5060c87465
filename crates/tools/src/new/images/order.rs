//! Puts layers in order, from back to front.
//!
//! Each sign of depth sets a cost on one layer lying behind another, and the cheapest order wins.

use std::collections::BTreeSet;

use crate::new::art::grid;
use crate::new::layer::{Placed, Role};
use crate::new::names::Name;
use crate::seams::difference;
use crate::texel::{Texel, alike, is_opaque, over};

/// The cost of going against the artist's numbers, which outweighs every other sign.
const AGAINST_NUMBERS: f64 = 1e4;
/// The cost of `near` behind `far`, which outweighs all that the pictures suggest.
const AGAINST_PLACES: f64 = 5.0;
/// With little to go by, numbers are taken to rise toward the front, as they do more often.
const FOR_RISING: f64 = 0.2;
/// The most series whose direction is tried on its own.
const MAX_SERIES: usize = 8;

/// What stands in for the sky of a pack that has none.
const HAZE: Texel = [220, 230, 240, 255];

/// What it costs that one layer lies behind another.
pub struct Costs(Vec<Vec<f64>>);

impl Costs {
    pub fn of_order(&self, order: &[usize]) -> f64 {
        let pairs = (0..order.len()).flat_map(|front| (0..front).map(move |back| (back, front)));
        pairs.map(|(behind, front)| self.0[order[behind]][order[front]]).sum()
    }

    /// Moves one layer at a time to its cheapest place, until none moves.
    fn improve(&self, order: &mut Vec<usize>) {
        let mut moved = true;
        while std::mem::take(&mut moved) {
            for from in 0..order.len() {
                let layer = order.remove(from);
                let mut costs = vec![0.0];
                for &passed in order.iter() {
                    let more = self.0[passed][layer] - self.0[layer][passed];
                    costs.push(costs[costs.len() - 1] + more);
                }
                let better =
                    |best: usize, to: usize| if costs[to] < costs[best] - 1e-4 { to } else { best };
                let to = (0..costs.len()).fold(from, better);
                order.insert(to, layer);
                moved |= to != from;
            }
        }
    }
}

/// The likeliest order of the layers, and the costs behind it. The `preview` may be empty.
pub fn likeliest(layers: &[Placed], looks: &[Look], preview: &[Texel]) -> (Vec<usize>, Costs) {
    let sky = layers.iter().position(|layer| layer.role == Role::Back);
    let sign = |behind: usize, front: usize| match sky {
        Some(sky) if sky == front => 1e3 * AGAINST_NUMBERS,
        Some(sky) if sky == behind => 0.0,
        _ => {
            looks[behind].cost_behind(&looks[front], preview)
                + cost_of_names(&layers[behind], &layers[front])
        }
    };
    let all = || 0..layers.len();
    let signs: Vec<Vec<f64>> = all().map(|a| all().map(|b| sign(a, b)).collect()).collect();
    let names: Vec<&Name> = layers.iter().map(|layer| &layer.name).collect();
    let series = series(&names);

    let sorted = |falls: &[bool]| {
        let is_against = |behind: usize, front: usize| {
            let Some(own) = series[behind].filter(|&own| Some(own) == series[front]) else {
                return false;
            };
            let (low, high) = if falls[own] { (front, behind) } else { (behind, front) };
            names[low].numbers > names[high].numbers
        };
        let cost = |a, b| f64::from(u8::from(is_against(a, b))) * AGAINST_NUMBERS + signs[a][b];
        let costs = Costs(all().map(|a| all().map(|b| cost(a, b)).collect()).collect());
        let mut order: Vec<usize> = all().collect();
        order.sort_by_key(|&layer| all().filter(|&other| is_against(layer, other)).count());
        costs.improve(&mut order);
        let falling = falls.iter().filter(|falls| **falls).count();
        let is_mixed = (1..falls.len()).contains(&falling);
        let doubt = FOR_RISING * f64::from(u8::from(falling > 0) + u8::from(is_mixed));
        (costs.of_order(&order) + doubt, order, costs)
    };
    let count = series.iter().flatten().max().map_or(0, |last| last + 1);
    let (mut falls, mut best) = (vec![false; count], sorted(&vec![false; count]));
    let turns = (0..count.min(MAX_SERIES)).filter(|_| count > 1).map(|one| one..one + 1);
    for turned in std::iter::once(0..count).chain(turns) {
        let mut tried = falls.clone();
        tried[turned].iter_mut().for_each(|falls| *falls = !*falls);
        let other = sorted(&tried);
        if other.0 < best.0 {
            (falls, best) = (tried, other);
        }
    }
    (best.1, best.2)
}

/// The series that each name is numbered in. The numbers count all layers, unless some come twice
/// as in `clouds1`, `clouds2`, `rocks1`: then each kind has its own, in its own direction.
fn series(names: &[&Name]) -> Vec<Option<usize>> {
    let numbered = || names.iter().filter(|name| !name.numbers.is_empty());
    let mut seen = BTreeSet::new();
    let repeats = numbered().filter(|name| !seen.insert(&name.numbers)).count();
    // Photoshop and many artists put the number first, and may give two layers the same.
    let is_one = repeats == 0 || 4 * repeats < seen.len() && seen.len() > 4;
    let kinds: BTreeSet<&Vec<String>> = numbered().map(|name| &name.words).collect();
    let of = |name: &&Name| match is_one {
        _ if name.numbers.is_empty() => None,
        true => Some(0),
        false => kinds.iter().position(|kind| **kind == name.words),
    };
    names.iter().map(of).collect()
}

fn cost_of_names(behind: &Placed, front: &Placed) -> f64 {
    let nearer = |of: fn(&Name) -> Option<f64>| {
        of(&behind.name).zip(of(&front.name)).map_or(0.0, |(own, other)| own - other)
    };
    // Near clouds may still be behind far hills.
    let is_against = nearer(Name::place) > 0.0 && (!behind.name.is_airy() || front.name.is_airy());
    let are_grounded = !behind.name.is_airy() && !front.name.is_airy();
    let place = |layer: &Placed| layer.name.place().unwrap_or(0.5);
    let are_lone = behind.role == Role::Lone && front.role == Role::Lone;
    (12.0 * nearer(Name::nearness)).clamp(0.0, 1.5)
        + if is_against { AGAINST_PLACES } else { 0.0 }
        + if are_grounded && place(behind) > place(front) { 0.7 } else { 0.0 }
        + if are_lone && behind.art.area() > front.art.area() { 0.5 } else { 0.0 }
}

/// A layer as it looks in the first frame.
pub struct Look {
    /// One for each point of the [`grid`]. A lone object has none, as its place is made up.
    pub texels: Vec<Texel>,
    /// The sum of its alphas.
    weight: f64,
    /// How far down its centre of weight is, from 0 to 1.
    lowness: f64,
    /// How far it differs from the sky, in levels. Clouds stand out at any distance, and have none.
    contrast: Option<f64>,
}

impl Look {
    /// The looks of layers of which the first may be the back.
    pub fn of_all(layers: &[Placed], scene: [u32; 2]) -> Vec<Self> {
        let texels = |layer: &Placed| -> Vec<Texel> {
            grid().map(|at| layer.at([0, 1].map(|a| at[a] * f64::from(scene[a])))).collect()
        };
        let sky = match layers[0].role {
            Role::Back => texels(&layers[0]),
            _ => grid().map(|_| HAZE).collect(),
        };
        let look = |layer: &Placed| {
            let mut texels = texels(layer);
            let alphas = || texels.iter().map(|texel| f64::from(texel[3]));
            let weight = alphas().sum::<f64>().max(1.0);
            let lowness =
                alphas().zip(grid()).map(|(alpha, [_, y])| alpha * y).sum::<f64>() / weight;
            let steps = texels.iter().zip(&sky).map(|(&own, &sky)| difference(over(sky, own), sky));
            let contrast = alphas().zip(steps).map(|(alpha, step)| alpha * f64::from(step));
            let contrast = (!layer.name.is_airy()).then(|| contrast.sum::<f64>() / weight);
            if layer.role == Role::Lone {
                texels.fill([0; 4]);
            }
            Self { texels, weight, lowness, contrast }
        };
        layers.iter().map(look).collect()
    }

    /// How unlikely it is that this layer lies behind `front`.
    fn cost_behind(&self, front: &Self, preview: &[Texel]) -> f64 {
        let (mut hidden, mut shown) = (0.0, 0.0);
        for (at, (&own, &other)) in self.texels.iter().zip(&front.texels).enumerate() {
            hidden += f64::from(own[3]) * f64::from(other[3]) / 255.0 / self.weight;
            let compete = is_opaque(own) && is_opaque(other) && !alike(own, other);
            shown +=
                f64::from(u8::from(compete && preview.get(at).is_some_and(|&it| alike(own, it))));
        }
        let clearer = self.contrast.zip(front.contrast).map_or(0.0, |(own, other)| own - other);
        // Nobody draws a layer to be hidden. What is near stands lower, and has less of the sky's haze.
        1.5 * hidden.powi(4)
            + 0.5 * hidden
            + (2.0 * (self.lowness - front.lowness)).clamp(0.0, 0.3)
            + (clearer / 60.0).clamp(0.0, 0.8)
            + 3.0 * shown / (shown + 32.0)
    }
}
