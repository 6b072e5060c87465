//! Finds the picture that lies behind everything, among a pack's opaque ones.

use super::parts::Rejects;
use super::preview;
use crate::new::Reason;
use crate::new::art::{Art, grid};
use crate::new::layer::{Item, Role};

/// How many layers a picture is compared with, to tell whether it shows them stacked.
const MAX_COMPARED: usize = 32;

/// Picks the back among the opaque pictures, and drops those that would cover everything.
pub fn take(layers: &mut Vec<Item>, rejects: &mut Rejects) -> Option<Item> {
    let opaque: Vec<Item> = layers.extract_if(.., |item| item.art.solid).collect();
    let largest = layers.iter().map(|item| &item.art).max_by_key(|art| art.area());
    let height = largest.map_or(0, |art| art.size[1]);
    let first_number = |item: &Item| item.name.numbers.first().copied();
    let mut candidates = Vec::new();
    for item in opaque {
        let likeness = likeness_to_stack(&item.art, layers);
        let numbers = layers.iter().filter_map(first_number);
        let step = first_number(&item).and_then(|own| numbers.map(|n| n.abs_diff(own)).min());
        let shares_height = layers.iter().any(|layer| layer.art.size[1] == item.art.size[1]);
        let is_short = 4 * item.art.size[1] < 3 * height
            && !layers.iter().any(|layer| layer.art.has_shape_of(&item.art) && layer.art.spans());
        let is_sky = item.name.is_back() || item.art.stats.is_plain && item.art.aspect() <= 1.0;
        let doubt = 4.0 * likeness
            + f64::from(u8::from(item.name.may_be_flattened() || item.name.is_sprite()))
            + if shares_height { 0.0 } else { 0.5 }
            + if is_short && !is_sky { 4.0 } else { 0.0 }
            + 0.3 * item.name.nearness().unwrap_or(0.5)
            + 0.1 * step.unwrap_or(3).min(3) as f64
            - 0.01 * (item.art.area() as f64).ln();
        // Beside a taller layer, a picture that could fill a screen is still no strip or tile.
        let is_strip = is_short
            && !is_sky
            && !((1.0..2.5).contains(&item.art.aspect()) && 2 * item.art.size[1] > height);
        candidates.push((doubt, likeness, is_strip, item));
    }
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (has_stack, mut back) = (layers.len() > 1, None::<Item>);
    for (_, likeness, is_strip, item) in candidates {
        let art = &item.art;
        let Some(Item { art: back, .. }) = &back else {
            if likeness > 0.9 && has_stack && item.name.nearness().is_none() {
                rejects.push((Reason::Preview, item.art));
            } else if is_strip {
                layers.push(item);
            } else {
                back = Some(Item { role: Role::Back, ..item });
            }
            continue;
        };
        let is_low = 4 * art.size[1] < 3 * back.size[1].max(height);
        let is_stack = likeness > 0.6 && (art.aspect() < 1.5 * back.aspect() || !is_low);
        if is_stack || item.name.may_be_flattened() {
            rejects.push((Reason::Preview, item.art));
        } else if is_low && !art.has_shape_of(back) {
            layers.push(item);
        } else {
            rejects.push((Reason::OtherBack, item.art));
        }
    }
    back
}

/// How much `art` looks like the tallest of these layers, stacked in any order.
fn likeness_to_stack(art: &Art, layers: &[Item]) -> f64 {
    let layers = || layers.iter().map(|item| &item.art);
    let height = layers().max_by_key(|art| art.area()).map_or(0, |art| art.size[1]);
    let layers: Vec<&Art> =
        layers().filter(|art| art.size[1] == height).take(MAX_COMPARED).collect();
    preview::likeness(grid().map(|[across, down]| {
        let at = move |layer: &Art| [(across * art.aspect() / layer.aspect()).fract(), down];
        (art.near([across, down]), layers.iter().map(move |layer| layer.near(at(layer))))
    }))
}
