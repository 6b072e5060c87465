//! A scene made up for images that have no scene file.

use std::path::PathBuf;

use anyhow::{Context, Result};
use crankie::spec::{Anchor, Axes, Filter, Fit, LayerSpec, SceneSpec};
use crankie::{Loader, Scene, Sprite};

/// The front layer's speed, in heights of the scene a second.
const FRONT_SPEED: f64 = 0.15;

/// Art up to this many texels high is taken for pixel art, and kept crisp when enlarged.
const PIXEL_ART_HEIGHT: f64 = 400.0;

/// Stacks the images back to front, each faster than the one behind.
pub fn scene(paths: &[PathBuf]) -> Result<Scene> {
    let names = paths.iter().map(|path| {
        path.to_str().with_context(|| format!("{} is not valid Unicode", path.display()))
    });
    let mut names = names.collect::<Result<Vec<_>>>()?;
    let layer = |name: &str| LayerSpec { image: Some(name.into()), ..Default::default() };
    let layers = names.iter().map(|name| layer(name)).collect();
    let mut loader = Loader::from_spec(SceneSpec { layers, ..Default::default() });
    loader.read_files(|_| {});
    let supplies = loader.supplies()?;
    let sprite = |name: &str| &supplies.sprites[name];

    // Half of all packs are numbered from the front, and a solid picture can only be the back.
    if is_solid(sprite(names[names.len() - 1])) && !is_solid(sprite(names[0])) {
        names.reverse();
    }
    let height = names.iter().map(|name| sprite(name).size()[1]).fold(1.0, f64::max);
    let layers = names.iter().zip(1..).map(|(name, rank)| {
        let nearness = (f64::from(rank) / names.len() as f64).powi(2);
        LayerSpec {
            repeat: Some(Axes::Named([true, false])),
            anchor: Some(Anchor::BottomLeft),
            velocity: Some([-FRONT_SPEED * height * nearness, 0.0]),
            parallax: Some(crankie::spec::Pair([nearness, 0.0])),
            follow_zoom: Some(1.0),
            ..layer(name)
        }
    });
    let spec = SceneSpec {
        size: Some([sprite(names[0]).size()[0], height]),
        fit: Some(Fit::Height),
        filter: (height <= PIXEL_ART_HEIGHT).then_some(Filter::Sharp),
        layers: layers.collect(),
        ..Default::default()
    };
    Ok(Scene::new(&spec, supplies)?)
}

fn is_solid(sprite: &Sprite) -> bool {
    sprite.frames()[0]
        .pieces()
        .iter()
        .all(|piece| piece.image.texels().iter().all(|pixel| pixel[3] == u8::MAX))
}
