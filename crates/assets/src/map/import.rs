//! A whole map as a scene, with its layers' parallax, offset, opacity and tint.

use std::collections::{BTreeMap, BTreeSet};

use crankie_core::limits::{DESCRIPTION_BYTES, LAYERS, MAP_FILES};
use crankie_core::spec::{Axes, Fit, LayerSpec, MapSpec, Pair, Scale, SceneSpec};
use crankie_core::{Blend, Color};

use super::file::{EditorFile, NO_MAP};
use super::ldtk::{Level, Project};
use super::tiled::TiledFile;
use super::tiled::model::{Kind, LayerProps, Map, MapObject};
use crate::error::{LoadError, Problem};
use crate::paths;
use crate::selector::LayerNames;
use crate::text_file::TextFile;

/// The design rectangle is also the default output, so it takes in only this much of a large map.
const MAX_SIDE: f64 = 4096.0;

/// What a Tiled map or a level of an LDtk project holds for a scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImportedMap {
    /// The visible layers, which stand as in the editor when its view is centred on `camera + size/2`.
    /// The map and its pictures are named relative to the map; embedded ones are `data:` URIs.
    pub scene: SceneSpec,
    /// For each of those layers that is an image, the colour that Tiled shows as clear. A scene has no key
    /// for it, so the caller has to clear it in the picture.
    pub clear_colors: Vec<Option<Color>>,
    /// What the scene lacks, such as ``tile layer `Ground`, which is hidden``.
    pub left_out: Vec<String>,
    /// All the levels of an LDtk project.
    pub levels: Vec<String>,
}

/// Reads a Tiled map, or the first level of an LDtk project, from that file alone.
pub fn import_map(path: &str, bytes: &[u8]) -> Result<ImportedMap, LoadError> {
    import_level(path, bytes, None, |_| None)
}

/// Like [`import_map`], with a choice of level. `read` is asked for a level that has a file of its own, and
/// for Tiled's templates, by paths relative to the map.
pub fn import_level(
    path: &str,
    bytes: &[u8],
    level: Option<&str>,
    mut read: impl FnMut(&str) -> Option<Vec<u8>>,
) -> Result<ImportedMap, LoadError> {
    let (file, blame) = (paths::file_name(path), |why: String| Problem::in_file(path, why));
    let imported = match parse(path, bytes)? {
        EditorFile::Tiled(TiledFile::Map(_)) if level.is_some() => {
            Err("a Tiled map has no levels".into())
        }
        EditorFile::Tiled(TiledFile::Map(map)) => {
            let mut known = BTreeMap::new();
            let mut is_tile = |template: &str| {
                known.len() > MAP_FILES
                    || *known.entry(paths::resolve("", template)).or_insert_with_key(|path| {
                        let template = read(path).and_then(|bytes| parse(path, &bytes).ok());
                        !matches!(
                            template,
                            Some(EditorFile::Tiled(TiledFile::Template(
                                _,
                                MapObject { gid: None, .. }
                            )))
                        )
                    })
            };
            from_tiled(&map, file, &mut is_tile)
        }
        EditorFile::Project(project) => {
            match project.level("", level).map_err(|why| blame(format!("the project {why}")))? {
                (level, None) => from_ldtk(&project, level, file),
                (_, Some(own)) => {
                    let bytes = read(&own).ok_or_else(|| {
                        blame(format!("the level's file `{own}` could not be read"))
                    })?;
                    match parse(&paths::resolve(path, &own), &bytes)? {
                        EditorFile::Level(level) => from_ldtk(&project, &level, file),
                        _ => Err(format!("`{own}` is no level")),
                    }
                }
            }
        }
        _ => Err(NO_MAP.into()),
    };
    Ok(imported.map_err(blame)?)
}

fn parse(path: &str, bytes: &[u8]) -> Result<EditorFile, Problem> {
    if bytes.len() > DESCRIPTION_BYTES {
        return Err(Problem::in_file(
            path,
            format!("a map may be {} MB at most", DESCRIPTION_BYTES >> 20),
        ));
    }
    EditorFile::read(&TextFile::decode(path, bytes)?)
}

fn from_tiled(
    map: &Map,
    file: &str,
    is_tile: &mut dyn FnMut(&str) -> bool,
) -> Result<ImportedMap, String> {
    let mut import = Import::new(map.pixels(), map.background);
    let (origin, corner) = (map.signed_origin(), map.extent().0);
    let pivot = [0, 1].map(|a| import.center[a] + origin[a]);
    let mut groups: Vec<LayerProps> = Vec::new();
    for (layer, selector) in map.layers.iter().zip(map.names().selectors()) {
        groups.truncate(layer.depth);
        let mut props = groups.last().map_or(layer.props, |group| layer.props.within(group));
        let name = layer.name.escape_debug();
        let image = layer.image.as_deref().filter(|image| !image.is_empty());
        let mut shows = |object: &MapObject| {
            object.gid.is_some() || object.template.as_deref().is_some_and(&mut *is_tile)
        };
        let (kind, lack) = match layer.kind {
            Kind::Group => {
                groups.push(props);
                if layer.blend() != Some(Blend::Normal) {
                    import.left_out.push(format!("the blend mode of group `{name}`"));
                }
                continue;
            }
            Kind::Image => ("image", image.is_none().then_some("has no picture")),
            Kind::Tiles => ("tile", layer.chunks.is_empty().then_some("is empty")),
            Kind::Objects => {
                ("object", (!layer.objects.iter().any(&mut shows)).then_some("has no tiles"))
            }
        };
        let slanted =
            (layer.kind != Kind::Image && !map.is_orthogonal()).then_some("is not orthogonal");
        if let Some(why) = (!props.visible).then_some("is hidden").or(lack).or(slanted) {
            import.left_out.push(format!("{kind} layer `{name}`, which {why}"));
            continue;
        }
        if layer.blend().is_none() {
            import
                .left_out
                .push(format!("the blend mode `{}` of `{name}`", layer.mode.escape_debug()));
        }
        let mut spec = LayerSpec {
            blend: layer.blend().filter(|&blend| blend != Blend::Normal),
            ..LayerSpec::default()
        };
        if layer.kind == Kind::Image {
            (spec.image, spec.repeat) =
                (image.map(|image| paths::resolve("", image)), Some(Axes::Named(layer.repeat)));
        } else {
            spec.map = Some(MapSpec { file: file.to_owned(), layer: Some(selector), level: None });
            props.offset = [0, 1].map(|a| props.offset[a] + corner[a] as f64 * map.tile_size[a]);
        }
        import.add(&layer.name, placed(spec, &props, pivot), layer.clear_color)?;
    }
    Ok(import.finish(Vec::new()))
}

fn from_ldtk(project: &Project, level: &Level, file: &str) -> Result<ImportedMap, String> {
    let size = level.size().map(f64::from);
    let mut import = Import::new(size, level.background);
    let plain = LayerProps {
        offset: [0.0; 2],
        parallax: [1.0; 2],
        opacity: 1.0,
        visible: true,
        tint: Color::WHITE,
    };
    let scaled = |by: [f64; 2]| (by != [1.0; 2]).then_some(Scale::By(by.map(tidy)).into());
    if let (Some(image), Some(place)) = (&level.bg_rel_path, &level.background_place) {
        let offset = [0, 1].map(|a| place.top_left_px[a] - place.crop_rect[a] * place.scale[a]);
        let (image, repeat) = (Some(paths::resolve("", image)), Some(Axes::Named([false; 2])));
        let spec = LayerSpec { image, repeat, scale: scaled(place.scale), ..LayerSpec::default() };
        import.add(
            "Background",
            placed(spec, &LayerProps { offset, ..plain }, import.center),
            None,
        )?;
    }
    let layers = level.layers();
    let selectors = LayerNames(layers.iter().map(|layer| (&*layer.name, 0)).collect()).selectors();
    for (layer, selector) in layers.into_iter().zip(selectors) {
        if layer.visible == Some(false) || !layer.has_tiles() {
            let why = if layer.has_tiles() { "is hidden" } else { "has no tiles" };
            import.left_out.push(format!("layer `{}`, which {why}", layer.name.escape_debug()));
            continue;
        }
        // A far layer either shrinks, or lines up when the view is on the level's middle.
        let definition = project.definition(layer);
        let factor = [definition.parallax_factor_x, definition.parallax_factor_y];
        let (scale, middle) = if definition.parallax_scaling {
            ((1.0 - factor[0]).max(0.01), 0.0)
        } else {
            (1.0, 0.5)
        };
        let offset =
            [0, 1].map(|a| [layer.offset_x, layer.offset_y][a] - middle * size[a] * factor[a]);
        let props = LayerProps {
            offset,
            parallax: factor.map(|factor| 1.0 - factor),
            opacity: layer.opacity,
            ..plain
        };
        let map = MapSpec {
            file: file.to_owned(),
            layer: Some(selector),
            level: Some(level.identifier.clone()),
        };
        let spec = LayerSpec { map: Some(map), scale: scaled([scale; 2]), ..LayerSpec::default() };
        import.add(&layer.name, placed(spec, &props, import.center), None)?;
    }
    Ok(import.finish(project.level_names()))
}

struct Import {
    scene: SceneSpec,
    center: [f64; 2],
    names: BTreeSet<String>,
    clear_colors: Vec<Option<Color>>,
    left_out: Vec<String>,
}

impl Import {
    fn new(size: [f64; 2], background: Option<Color>) -> Self {
        let size = size.map(|side| side.clamp(1.0, MAX_SIDE));
        let background = background.map(Into::into);
        let scene = SceneSpec {
            size: Some(size),
            fit: Some(Fit::None),
            background,
            ..SceneSpec::default()
        };
        let (names, clear_colors, left_out) = Default::default();
        Self { scene, center: size.map(|side| side / 2.0), names, clear_colors, left_out }
    }

    fn add(
        &mut self,
        name: &str,
        layer: LayerSpec,
        clear_color: Option<Color>,
    ) -> Result<(), String> {
        if self.scene.layers.len() == LAYERS {
            return Err(format!("a scene may have {LAYERS} layers; hide some of the map's"));
        }
        // Tiled lets layers share a name, and a scene does not.
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let mut candidates = std::iter::once(name.to_owned()).chain(numbered);
        let name = if name.is_empty() {
            None
        } else {
            candidates.find(|name| self.names.insert(name.clone()))
        };
        self.scene.layers.push(LayerSpec { name, ..layer });
        self.clear_colors.push(clear_color);
        Ok(())
    }

    fn finish(self, levels: Vec<String>) -> ImportedMap {
        ImportedMap {
            scene: self.scene,
            clear_colors: self.clear_colors,
            left_out: self.left_out,
            levels,
        }
    }
}

/// The editors move a layer by `(1 − parallax)·(view centre ± origin)`. With the camera at 0, the sum in
/// brackets is `pivot`; from there on, a scene's parallax moves the layer alike.
fn placed(layer: LayerSpec, props: &LayerProps, pivot: [f64; 2]) -> LayerSpec {
    let parallax = props.parallax.map(tidy);
    let offset = [0, 1].map(|a| tidy(props.offset[a] + (1.0 - parallax[a]) * pivot[a]));
    let opacity = tidy(props.opacity.clamp(0.0, 1.0));
    LayerSpec {
        offset: (offset != [0.0; 2]).then_some(offset.into()),
        parallax: (parallax != [1.0; 2]).then_some(Pair(parallax)),
        // They zoom near and far layers alike.
        follow_zoom: (parallax[0].max(parallax[1]) != 1.0).then_some(1.0),
        opacity: (opacity != 1.0).then_some(opacity.into()),
        tint: (props.tint != Color::WHITE).then_some(props.tint.into()),
        ..layer
    }
}

/// Sums and products of decimals would otherwise be written with seventeen digits.
fn tidy(number: f64) -> f64 {
    (number * 1e9).round() / 1e9
}
