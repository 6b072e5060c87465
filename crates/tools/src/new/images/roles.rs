//! The part that each picture plays in the scene.

use super::parts::Rejects;
use crate::new::Reason;
use crate::new::art::Art;
use crate::new::layer::{Item, Role};
use crate::new::names::Name;

/// Gives each picture its role, and leaves out those that have none.
pub fn assign(
    back: Option<&Art>,
    items: Vec<Item>,
    chosen: bool,
    rejects: &mut Rejects,
) -> Vec<Item> {
    let largest = items.iter().map(|item| &item.art).max_by_key(|art| art.area());
    // A sky may be a narrow strip or a small tile, which says nothing of the scene's width.
    let is_swatch = |back: &&Art| {
        largest.is_some_and(|layer| layer.spans() && layer.area() > 4 * back.area())
            && back.size[0] <= back.size[1]
            && largest.is_some_and(|layer| layer.size[1] >= back.size[1])
    };
    let Some(canvas) = back.filter(|back| !is_swatch(back)).or(largest).cloned() else {
        return items;
    };
    let is_strict = items.iter().filter(|item| item.art.size == canvas.size).count() >= 3;
    let mut kept = Vec::new();
    for item in items {
        match role(&item, &canvas, is_strict).or(chosen.then_some(Role::Lone)) {
            Some(role) => kept.push(Item { role, ..item }),
            None => rejects.push((Reason::Sprite, item.art)),
        }
    }
    kept
}

/// Tells layers, lone objects and sprites apart by their size on the `canvas`, edges and names. A pack
/// `is_strict` if its layers are drawn on that whole canvas.
fn role(Item { art, name, .. }: &Item, canvas: &Art, is_strict: bool) -> Option<Role> {
    let ([width, height], [own_width, own_height]) = (canvas.size, art.size);
    let screen = width.max(height);
    let is_numbered = name.numbers.iter().any(|&number| number < 10_000);
    let is_known = name.nearness().is_some() || is_numbered;
    let sides = art.edges[0][0].min(art.edges[0][1]);
    let is_terrain = name.nearness().is_some() && !name.is_lone();
    let is_long = art.aspect() >= 2.5 && (is_terrain || art.tiles[0]);
    let is_band = sides > 0.3 && (is_long || name.is_ground()) || sides > 0.75 && is_terrain;
    let is_object = !art.solid && own_height <= height && art.size != canvas.size;
    if is_object && name.is_lone() && 2 * own_width < screen && !is_band {
        return Some(Role::Lone);
    }
    if art.stats.is_sheet && own_height != height && !art.spans() {
        return None;
    }
    let is_layer = own_height == height
        || own_width == width && width >= height
        || is_band
        || is_known && 4 * own_width >= 3 * screen
        || art.spans()
            && 2 * own_width >= screen
            && (is_known || own_height < 2 * height && !is_strict)
        || is_numbered && name.words.is_empty() && 2 * own_width >= screen
        || art.has_shape_of(canvas) && (art.spans() && !art.solid || is_numbered);
    let is_among_layers = is_numbered && name.words.is_empty()
        || art.path.parent().is_some_and(|folder| Name::of_file(folder).holds_layers());
    let is_landmark = (is_terrain || is_among_layers) && 4 * own_height >= height
        || is_among_layers && name.place().is_some();
    match is_layer {
        true => Some(Role::Layer),
        false => (is_object && (name.is_lone() || is_landmark)).then_some(Role::Lone),
    }
}
