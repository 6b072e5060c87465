//! Tells the layers of one background from the previews and sprites beside them.

use std::path::Path;

use crankie::Error;

use super::parts::{self, Rejects, grouped, shared_path, split_count};
use super::roles::assign;
use super::{back, sets};
use crate::new::Reason;
use crate::new::art::{Art, Form};
use crate::new::layer::{Item, Role};
use crate::new::names::Name;

/// With more lone objects than this, those of one kind share a layer.
const MAX_LONE_LAYERS: usize = 3;

/// The back, if there is one, and then the other layers. If the pictures were `chosen` one by one,
/// none is taken for a sprite.
pub fn layers(pictures: Vec<Art>, chosen: bool, rejects: &mut Rejects) -> Result<Vec<Item>, Error> {
    let mut items = named(pictures);
    reject(&mut items, rejects, Reason::Empty, |item| {
        item.art.marks.is_empty() && !item.art.is_animated
    });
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
    let back = back::take(&mut layers, rejects);
    let mut layers = assign(back.as_ref().map(|back| &back.art), layers, chosen, rejects);
    if !chosen {
        drop_variants(&mut layers, rejects);
    }
    let items = back.into_iter().chain(layers).collect();
    let mut items = with_scatters(items);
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
    let are_backs_sprites = backs().next().is_some() && backs().all(|item| item.name.is_sprite());
    let is_layer =
        |item: &Item| !item.name.is_sprite() && item.art.spans() && item.art.size[0] >= 100;
    if are_backs_sprites && backs().any(fills_a_screen) {
        // In a game's own folders, the layers may lie under `sprites` too.
        items.iter_mut().for_each(|item| item.name = Name::of_file(&item.art.path));
    } else if are_backs_sprites && !items.iter().any(is_layer) {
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
fn with_scatters(mut items: Vec<Item>) -> Vec<Item> {
    let is_single = |item: &Item| item.role == Role::Lone && item.art.form == Form::Single;
    if items.iter().filter(|item| is_single(item)).count() <= MAX_LONE_LAYERS {
        return items;
    }
    let lone = items.extract_if(.., |item| is_single(item)).map(|item| item.art).collect();
    let kind = |art: &Art| (art.path.parent().map(Path::to_owned), split_count(&art.path).0);
    for ((folder, words), mut kin) in grouped(lone, kind) {
        // The tallest stands for them all.
        kin.sort_by_key(|art| std::cmp::Reverse(art.size[1]));
        let art = match kin.len() {
            1 => kin.remove(0),
            _ => Art::of_parts(shared_path(folder, &words), Form::Scatter, &kin),
        };
        items.push(Item { art, name: Name::default(), role: Role::Lone });
    }
    items
}
