//! Tells the layers of one background from the previews and sprites beside them.

use std::path::Path;

use crankie::Error;

use super::art::{Art, Form, alike, grid, is_opaque};
use super::names::Name;
use super::parts::{self, Rejects, grouped, shared_path, split_count};
use super::{Reason, sets};

/// How many layers a picture is compared with, to tell whether it shows them stacked.
const MAX_COMPARED: usize = 32;
/// With more lone objects than this, those of one kind share a layer.
const MAX_LONE_LAYERS: usize = 3;

/// The part that a picture plays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The opaque picture behind everything.
    Back,
    /// Its copies lie end to end.
    Layer,
    /// It passes now and then, like a planet.
    Lone,
}

/// A picture, its name and its part.
pub struct Item {
    pub art: Art,
    pub name: Name,
    pub role: Role,
}

/// The back, if there is one, and then the other layers. If the pictures were `chosen` one by one,
/// none is taken for a sprite.
pub fn layers(pictures: Vec<Art>, chosen: bool, rejects: &mut Rejects) -> Result<Vec<Item>, Error> {
    let mut items = named(pictures);
    reject(&mut items, rejects, Reason::Empty, |item| item.art.marks.is_empty());
    if items.is_empty() {
        return Err(Error::new("nothing is drawn on any of the images"));
    }
    if !items.iter().all(|item| item.name.is_preview()) {
        reject(&mut items, rejects, Reason::Preview, |item| item.name.is_preview());
    }
    if !chosen {
        drop_named_sprites(&mut items, rejects)?;
    }
    let mut pictures = parts::merged(items.into_iter().map(|item| item.art).collect(), rejects);
    sets::keep_one(&mut pictures, rejects);

    let mut layers = named(pictures);
    let back = take_back(&mut layers, rejects);
    let mut layers = cast(back.as_ref().map(|back| &back.art), layers, chosen, rejects);
    if !chosen {
        drop_variants(&mut layers, rejects);
    }
    let items = back.into_iter().chain(layers).collect();
    let mut items = with_flocks(items);
    // What the layers alone have in common tells nothing about their order.
    let names = Name::of_all(items.iter().map(|item| item.art.path.as_path()));
    items.iter_mut().zip(names).for_each(|(item, name)| item.name = name);
    Ok(items)
}

fn named(pictures: Vec<Art>) -> Vec<Item> {
    let names = Name::of_all(pictures.iter().map(|art| art.path.as_path()));
    let items = pictures.into_iter().zip(names);
    items.map(|(art, name)| Item { art, name, role: Role::Layer }).collect()
}

fn reject(items: &mut Vec<Item>, to: &mut Rejects, reason: Reason, is: impl Fn(&Item) -> bool) {
    to.extend(items.extract_if(.., |item| is(item)).map(|item| (reason, item.art)));
}

/// A picture that is named as a sprite is a layer only if it is drawn across a layer's canvas.
fn drop_named_sprites(items: &mut Vec<Item>, rejects: &mut Rejects) -> Result<(), Error> {
    let others = items.iter().filter(|item| !item.name.is_sprite());
    let canvases: Vec<[u32; 2]> = others.map(|item| item.art.size).collect();
    let fills_a_screen =
        |item: &Item| item.art.solid && item.art.size[0].max(item.art.size[1]) >= 160;
    let backs = || items.iter().filter(|item| item.art.solid);
    // In a game's own folders, the layers may lie under `sprites` too.
    if backs().all(|item| item.name.is_sprite()) && backs().any(fills_a_screen) {
        items.iter_mut().for_each(|item| item.name = Name::of_file(&item.art.path));
    } else if backs().next().is_some()
        && backs().all(|item| item.name.is_sprite())
        && !items
            .iter()
            .any(|item| !item.name.is_sprite() && item.art.spans() && item.art.size[0] >= 100)
    {
        return Err(Error::new(
            "these look like tiles and sprites, not layers; write a scene with `scatter` for them",
        ));
    }
    let is_sprite = |Item { art, name, .. }: &Item| {
        let fits = canvases.contains(&art.size) && art.spans() && art.tiles[0];
        name.is_sprite() && !fits && (art.solid || !Name::of_file(&art.path).is_lone())
    };
    if !items.iter().all(is_sprite) {
        reject(items, rejects, Reason::Sprite, is_sprite);
    }
    Ok(())
}

/// Picks the back among the opaque pictures, and drops those that would cover everything.
fn take_back(layers: &mut Vec<Item>, rejects: &mut Rejects) -> Option<Item> {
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
        let is_sky = item.name.is_back() || item.art.grain.is_plain && item.art.aspect() <= 1.0;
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

/// Where any layer is opaque, how often `art` shows the colour of one of them.
fn likeness_to_stack(art: &Art, layers: &[Item]) -> f64 {
    let layers = || layers.iter().map(|item| &item.art);
    let height = layers().max_by_key(|art| art.area()).map_or(0, |art| art.size[1]);
    let layers: Vec<&Art> =
        layers().filter(|art| art.size[1] == height).take(MAX_COMPARED).collect();
    let (mut covered, mut same) = (1, 0);
    for [across, down] in grid() {
        let at = |layer: &Art| [(across * art.aspect() / layer.aspect()).fract(), down];
        let texels = layers.iter().map(|layer| layer.near(at(layer)));
        let mut opaque = texels.filter(|&texel| is_opaque(texel)).peekable();
        covered += u32::from(opaque.peek().is_some());
        same += u32::from(opaque.any(|texel| alike(texel, art.near([across, down]))));
    }
    f64::from(same) / f64::from(covered)
}

/// Gives each picture its role, and leaves out those that have none.
fn cast(back: Option<&Art>, items: Vec<Item>, chosen: bool, rejects: &mut Rejects) -> Vec<Item> {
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
    if art.grain.is_sheet && own_height != height && !art.spans() {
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

/// Of layers that differ only in colour, as `hills` and `hills-night` do, keeps the plainest name.
fn drop_variants(layers: &mut Vec<Item>, rejects: &mut Rejects) {
    let rank = |art: &Art| (art.path.as_os_str().len(), art.path.clone());
    let is_variant = |Item { art, .. }: &Item| {
        let is_same = |other: &&Art| {
            if art.solid { art.is_copy_of(other) } else { art.has_outline_of(other) }
        };
        layers.iter().map(|item| &item.art).filter(is_same).any(|other| rank(other) < rank(art))
    };
    let variants: Vec<_> =
        layers.iter().filter(|it| is_variant(it)).map(|it| it.art.path.clone()).collect();
    reject(layers, rejects, Reason::Copy, |item| variants.contains(&item.art.path));
}

/// Puts `cloud1`, `cloud2` and so on in one layer, where there are many lone objects.
fn with_flocks(mut items: Vec<Item>) -> Vec<Item> {
    let is_single = |item: &Item| item.role == Role::Lone && item.art.form == Form::Single;
    if items.iter().filter(|item| is_single(item)).count() <= MAX_LONE_LAYERS {
        return items;
    }
    let lone = items.extract_if(.., |item| is_single(item)).map(|item| item.art).collect();
    let kind = |art: &Art| (art.path.parent().map(Path::to_owned), split_count(&art.path).0);
    for ((folder, words), mut flock) in grouped(lone, kind) {
        // The tallest stands for them all.
        flock.sort_by_key(|art| std::cmp::Reverse(art.size[1]));
        let art = match flock.len() {
            1 => flock.remove(0),
            _ => Art::of_parts(shared_path(folder, &words), Form::Flock, &flock),
        };
        items.push(Item { art, name: Name::default(), role: Role::Lone });
    }
    items
}
