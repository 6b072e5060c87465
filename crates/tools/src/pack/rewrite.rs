//! The scene file of a pack: the same layers, with every picture defined as pieces of pages.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use crankie::assets::is_data_uri;
use crankie::spec::{Axes, Frames, LayerSpec, Pair, PieceSpec, SceneSpec, SpriteSpec, Whole};
use crankie::{Assets, Error, Image, Picture, Scene, Sprite};

use super::cuts::Cuts;
use super::names::PAGE;
use super::pages::Pages;
use crate::canvas::Canvas;

/// Sprites by the names that they have in the pack.
pub type Sprites = BTreeMap<String, Sprite>;

/// The scene without atlases, text or sprite definitions, and the sprites that it has to define:
/// those that its layers use, its own, and those called `wanted`.
pub fn self_contained<'a>(
    source: &'a SceneSpec,
    scene: &Scene,
    assets: &Assets,
    mut wanted: BTreeSet<&'a str>,
) -> Result<(SceneSpec, Sprites), Error> {
    let mut spec =
        SceneSpec { schema: None, atlases: Vec::new(), sprites: BTreeMap::new(), ..source.clone() };
    wanted.extend(source.sprites.keys().map(String::as_str));
    let named = |name: &str| (name.to_owned(), scene.sprites()[name].clone());
    let mut sprites: Sprites = wanted.into_iter().map(named).collect();
    let taken = |name: &str| scene.sprites().contains_key(name);

    for (index, (layer, settled)) in spec.layers.iter_mut().zip(scene.layers()).enumerate() {
        for (position, name) in picture_names(layer).enumerate() {
            let (_, sprite) = named(name);
            // Such a name holds the whole picture over again.
            if is_data_uri(name) {
                *name = unused(format!("embedded-{index}-{position}"), taken);
            }
            sprites.insert(name.clone(), sprite);
        }
        if layer.text.take().is_some() {
            let name = unused(format!("text-{index}"), taken);
            sprites.insert(name.clone(), in_one_piece(&assets.texts[&index])?);
            *layer = LayerSpec {
                image: Some(name),
                color: None,
                font: None,
                font_size: None,
                font_weight: None,
                outline: None,
                max_width: None,
                line_height: None,
                text_align: None,
                // A picture has other defaults for these than text has.
                repeat: Some(Axes::Named(settled.repeat)),
                parallax: Some(Pair(settled.parallax)),
                filter: Some(settled.filter),
                follow_angle: layer.follow_angle.or(Some(0.0)),
                ..layer.clone()
            };
        }
    }
    Ok((spec, sprites))
}

/// Text may have a piece for each letter, which the scene file would have to list.
fn in_one_piece(text: &Sprite) -> Result<Sprite, Error> {
    let [picture] = text.frames() else { return Ok(text.clone()) };
    let Canvas { size: [width, height], texels } = Canvas::of(picture);
    let image = Image::from_premultiplied(width, height, texels.into_flattened())?;
    Sprite::from(image).with_density(text.density())?.with_margin(text.margin())
}

/// Fills in the `sprites` table, and gives the file names of the pages.
pub fn define_sprites(
    spec: &mut SceneSpec,
    sprites: &Sprites,
    cuts: &Cuts,
    pages: &Pages,
) -> Vec<String> {
    let taken = |name: &str| sprites.contains_key(name);
    let files = (0..).map(|number| PAGE.name(number)).filter(|name| !taken(name));
    let files: Vec<String> = files.take(pages.contents.len()).collect();
    let pieced = |frame: &Picture| {
        let pieces = cuts.parts_of(frame).map(|part| {
            let (slot, [width, height]) = (pages.slots[part.cut], cuts.pictures[part.cut].size());
            let rect = [slot.at[0], slot.at[1], width, height].map(Whole);
            PieceSpec { image: files[slot.page].clone(), rect, at: part.at.map(Whole) }
        });
        let (size, pieces) = (Some(frame.size().map(Whole)), Some(pieces.collect()));
        SpriteSpec { size, pieces, ..SpriteSpec::default() }
    };

    let mut frame_names = HashMap::new();
    for (name, sprite) in sprites {
        let mut defined = match sprite.frames() {
            [still] => pieced(still),
            frames => {
                let names = frames.iter().map(|frame| {
                    let fresh = unused(format!("frame-{}", frame_names.len()), taken);
                    let name = frame_names.entry(Arc::as_ptr(frame)).or_insert(fresh);
                    spec.sprites.entry(name.clone()).or_insert_with(|| pieced(frame));
                    name.clone()
                });
                SpriteSpec { frames: Some(Frames::List(names.collect())), ..timing(sprite) }
            }
        };
        defined.density = Some(sprite.density()).filter(|&density| density != 1.0);
        defined.margin = (sprite.margin() != [0; 2]).then(|| sprite.margin().map(Whole));
        spec.sprites.insert(name.clone(), defined);
    }
    files
}

fn picture_names(layer: &mut LayerSpec) -> impl Iterator<Item = &mut String> {
    let scattered = layer.scatter.as_mut().map(|scatter| &mut scatter.images);
    let lists = [layer.images.as_mut(), layer.lead_in.as_mut(), scattered];
    layer.image.iter_mut().chain(lists.into_iter().flatten().flatten())
}

fn unused(mut name: String, taken: impl Fn(&str) -> bool) -> String {
    while taken(&name) {
        name.push('_');
    }
    name
}

fn timing(sprite: &Sprite) -> SpriteSpec {
    // Durations come back as differences of sums, which are a little off.
    let alike = |a: f64, b: f64| (a - b).abs() <= sprite.period() * 1e-15;
    let tidy = |seconds: f64| {
        Some((seconds * 1e6).round() / 1e6)
            .filter(|&round| alike(round, seconds))
            .unwrap_or(seconds)
    };
    let durations: Vec<f64> = sprite.durations().map(tidy).collect();
    if durations.iter().all(|&seconds| alike(seconds, durations[0])) {
        SpriteSpec { fps: Some(1.0 / durations[0]), ..SpriteSpec::default() }
    } else {
        SpriteSpec { durations: Some(durations), ..SpriteSpec::default() }
    }
}
