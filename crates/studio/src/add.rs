//! More art for a scene that is being edited.

use std::path::PathBuf;

use crankie::assets::{is_layered_file, is_map_file, split_source};
use crankie::spec::{Anchor, Animated, Axes, LayerSpec, Pair, Scale, SceneSpec};
use crankie::{Error, KeyPath, Loader};
use crankie_tools::edit::{Change, Edit, apply_to_text};
use crankie_tools::new::{Draft, Options, guess};

use crate::failed;
use crate::project::{Project, stem, unused};
use crate::start::Started;

/// How much faster a new picture moves than the fastest one behind it.
const SPEED_STEP: f64 = 1.25;
/// The seconds in which the first picture that moves crosses the scene.
const FIRST_CROSSING: f64 = 20.0;
const DEFAULT_SIZE: [f64; 2] = [1280.0, 720.0];

/// The scene with layers in front: for one picture, or as `crankie new` stacks these files.
pub fn add(project: &Project, text: &str, paths: &[String]) -> Result<Started, Error> {
    let scene = project.parse(text)?;
    let size = scene.size.unwrap_or(DEFAULT_SIZE);
    let mut draft = match paths {
        [path] if is_one_picture(path) => {
            let mut draft = Draft::default();
            draft.spec.layers.push(picture_layer(project, &scene, size, project.name_of(path))?);
            draft
        }
        _ => guess(&Vec::from_iter(paths.iter().map(PathBuf::from)), project, &Options::default())?,
    };
    let mut added = std::mem::take(&mut draft.spec);
    if let Some(own) = added.size.filter(|own| own[1] != size[1]) {
        added.layers.iter_mut().for_each(|layer| resize(layer, size[1] / own[1]));
    }
    let text = apply_to_text(text, &merged(scene, added)?)?;
    Ok(Started::new(project, draft, text))
}

fn is_one_picture(path: &str) -> bool {
    split_source(path).1.is_some() || !is_layered_file(path) && !is_map_file(path)
}

/// A layer that fits the scene, and outruns those behind it.
fn picture_layer(
    project: &Project,
    scene: &SceneSpec,
    size: [f64; 2],
    name: String,
) -> Result<LayerSpec, Error> {
    let mut layer = LayerSpec { image: Some(name.clone()), ..LayerSpec::default() };
    let alone = SceneSpec { layers: vec![layer.clone()], ..SceneSpec::default() };
    let mut loader = Loader::from_spec(alone);
    project.feed(&mut loader);
    let assets = loader.assets().map_err(failed)?;
    let own = assets.sprites.get(&name).map_or(size, |sprite| sprite.size());

    let art = scene.layers.iter().filter(|layer| layer.scatter.is_none());
    let speed = |[x, y]: &[f64; 2]| x.hypot(*y);
    let moving = art.filter_map(|layer| layer.velocity).filter(|it| speed(it) > 0.0);
    let velocity = match moving.max_by(|a, b| speed(a).total_cmp(&speed(b))) {
        Some(fastest) => fastest.map(|part| short(part * SPEED_STEP)),
        None => [short(-size[0] / FIRST_CROSSING), 0.0],
    };
    let along = usize::from(velocity[1].abs() > velocity[0].abs());
    let across = 1 - along;

    // The same canvas at another size is scaled to the scene, and so is what would not fit.
    let is_same_shape = (own[0] / own[1] * size[1] / size[0] - 1.0).abs() < 0.02;
    let is_scaled = is_same_shape || own[across] > size[across];
    let scale = if is_scaled { size[across] / own[across] } else { 1.0 };
    layer.name = Some(stem(&name).into());
    layer.velocity = Some(velocity);
    layer.repeat = Some(Axes::Named([along == 0, along == 1]));
    layer.scale = (scale != 1.0).then_some(Animated::Value(Scale::By([scale; 2])));
    if own[along] * scale < size[along] / 3.0 {
        let mut gap = [0.0; 2];
        gap[along] = (size[along] - own[along] * scale).round();
        (layer.anchor, layer.spacing) = (Some(Anchor::Center), Some(Pair(gap)));
    } else if along == 0 && own[1] * scale < size[1] - 0.5 {
        layer.anchor = Some(Anchor::BottomLeft);
    }
    Ok(layer)
}

/// Moves a guessed layer to a scene that is `factor` times as large.
fn resize(layer: &mut LayerSpec, factor: f64) {
    let times = |pair: &mut [f64; 2]| *pair = pair.map(|part| part * factor);
    if layer.color.is_some() {
        return;
    }
    layer.velocity.iter_mut().for_each(times);
    layer.spacing.iter_mut().for_each(|Pair(gap)| times(gap));
    if let Some(Animated::Value(offset)) = &mut layer.offset {
        times(offset);
    }
    if let Animated::Value(Scale::By(scale)) =
        layer.scale.get_or_insert(Animated::Value(Scale::By([1.0; 2])))
    {
        times(scale);
    }
}

/// The changes that put `added` in front of `scene`, under names that are free there.
fn merged(mut scene: SceneSpec, mut added: SceneSpec) -> Result<Vec<Change>, Error> {
    let mut changes = Vec::new();
    for (name, sprite) in added.sprites {
        let free = unused(&name, |name| scene.sprites.get(name).is_some_and(|it| *it != sprite));
        for layer in added.layers.iter_mut().filter(|layer| layer.image.as_ref() == Some(&name)) {
            layer.image = Some(free.clone());
        }
        changes.push(Edit::new(KeyPath::of("sprites").key(&free), crate::reply(&sprite)?).into());
        scene.sprites.insert(free, sprite);
    }
    for mut layer in added.layers {
        let is_taken = |name: &str| scene.layers.iter().any(|it| it.name.as_deref() == Some(name));
        layer.name = layer.name.map(|name| unused(&name, is_taken));
        layer.filter = layer.filter.or(added.filter.filter(|&own| Some(own) != scene.filter));
        let key = KeyPath::of("layer").index(scene.layers.len());
        changes.push(Change::Insert { key, value: crate::reply(&layer)? });
        scene.layers.push(layer);
    }
    Ok(changes)
}

fn short(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
