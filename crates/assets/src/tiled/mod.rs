//! The image layers of Tiled maps, as a scene.

mod model;
mod tmj;
mod tmx;

use std::collections::BTreeSet;

use crankie_core::limits::{DESCRIPTION_BYTES, LAYERS};
use crankie_core::spec::{Axes, Fit, LayerSpec, Pair, SceneSpec};
use crankie_core::{Blend, Color};

use crate::error::{LoadError, Problem};
use crate::paths;
use crate::source::Source;
use model::{Kind, Layer, Look, Map};

/// The design rectangle is also the default output, so it takes in only this much of a large map.
const LARGEST_SIDE: f64 = 4096.0;

/// What a Tiled map holds for a scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImportedMap {
    /// The visible image layers, which stand as in Tiled when its view is centred on
    /// `camera + size/2`. Pictures are named relative to the map; embedded ones are `data:` URIs.
    pub scene: SceneSpec,
    /// For each of those layers, the colour that Tiled shows as clear. A scene has no key for it,
    /// so the caller has to clear it in the picture.
    pub clear_colors: Vec<Option<Color>>,
    /// What the scene lacks, such as ``tile layer `Ground` ``.
    pub left_out: Vec<String>,
}

/// Reads a `.tmx` or `.tmj` map. `path` is for messages. Tilesets are not needed.
pub fn import_map(path: &str, bytes: &[u8]) -> Result<ImportedMap, LoadError> {
    if bytes.len() > DESCRIPTION_BYTES {
        let most = DESCRIPTION_BYTES >> 20;
        return Err(Problem::in_file(path, format!("a map may be {most} MB at most")).into());
    }
    let source = Source::decode(path, bytes)?;
    let is_json = source.text.trim_start().starts_with('{');
    let map = if is_json { tmj::read(&source)? } else { tmx::read(&source)? };
    Ok(import(&map).map_err(|why| source.problem(why))?)
}

fn import(map: &Map) -> Result<ImportedMap, String> {
    let size = map.pixels().map(|side| side.clamp(1.0, LARGEST_SIDE));
    let scene = SceneSpec {
        size: Some(size),
        fit: Some(Fit::None),
        background: map.background.map(Into::into),
        ..SceneSpec::default()
    };
    let mut imported = ImportedMap { scene, clear_colors: Vec::new(), left_out: Vec::new() };
    let origin = map.signed_origin();
    let pivot = [0, 1].map(|a| size[a] / 2.0 + origin[a]);
    let mut names = BTreeSet::new();
    let mut groups: Vec<Look> = Vec::new();
    for layer in &map.layers {
        groups.truncate(layer.depth);
        let look = groups.last().map_or(layer.look, |group| layer.look.within(group));
        let name = layer.name.escape_debug();
        let mut leave_out = |what| imported.left_out.push(what);
        let image = match (layer.kind, layer.image.as_deref()) {
            (Kind::Group, _) => {
                groups.push(look);
                if layer.blend() != Some(Blend::Normal) {
                    leave_out(format!("the blend mode of group `{name}`"));
                }
                continue;
            }
            (Kind::Image, Some(image)) if look.visible && !image.is_empty() => image,
            (kind, _) => {
                leave_out(match kind {
                    Kind::Tiles => format!("tile layer `{name}`"),
                    Kind::Objects => format!("object layer `{name}`"),
                    _ if look.visible => format!("image layer `{name}`, which has no picture"),
                    _ => format!("image layer `{name}`, which is hidden"),
                });
                continue;
            }
        };
        if layer.blend().is_none() {
            leave_out(format!("the blend mode `{}` of `{name}`", layer.mode.escape_debug()));
        }
        if imported.scene.layers.len() == LAYERS {
            return Err(format!("a scene may have {LAYERS} layers; hide some of the map's"));
        }
        imported.clear_colors.push(layer.clear_color);
        imported.scene.layers.push(LayerSpec {
            name: unused_name(&layer.name, &mut names),
            image: Some(paths::resolve("", image)),
            ..placed(layer, &look, pivot)
        });
    }
    Ok(imported)
}

/// Tiled moves a layer by `(1 − parallax)·(view centre ± origin)`. With the camera at 0, the sum in
/// brackets is `pivot`; from there on, a scene's parallax moves the layer alike.
fn placed(layer: &Layer, look: &Look, pivot: [f64; 2]) -> LayerSpec {
    // Sums and products of decimals would otherwise be written with seventeen digits.
    let tidy = |number: f64| (number * 1e9).round() / 1e9;
    let parallax = look.parallax.map(tidy);
    let offset = [0, 1].map(|a| tidy(look.offset[a] + (1.0 - parallax[a]) * pivot[a]));
    let opacity = tidy(look.opacity.clamp(0.0, 1.0));
    LayerSpec {
        repeat: Some(Axes::Named(layer.repeat)),
        offset: (offset != [0.0; 2]).then_some(offset.into()),
        parallax: (parallax != [1.0; 2]).then_some(Pair(parallax)),
        // Tiled zooms near and far layers alike.
        follow_zoom: (parallax[0].max(parallax[1]) != 1.0).then_some(1.0),
        opacity: (opacity != 1.0).then_some(opacity.into()),
        tint: (look.tint != Color::WHITE).then_some(look.tint.into()),
        blend: layer.blend().filter(|&blend| blend != Blend::Normal),
        ..LayerSpec::default()
    }
}

/// Tiled lets layers share a name, and a scene does not.
fn unused_name(name: &str, used: &mut BTreeSet<String>) -> Option<String> {
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut candidates = std::iter::once(name.to_owned()).chain(numbered);
    if name.is_empty() { None } else { candidates.find(|name| used.insert(name.clone())) }
}
