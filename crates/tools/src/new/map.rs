//! A scene from a Tiled map or a level of an LDtk project.

use std::collections::BTreeMap;
use std::path::Path;

use crankie::assets::{import_level, is_data_uri};
use crankie::scene::Content;
use crankie::spec::SceneSpec;
use crankie::{Error, Filter, Loader, Picture, Scene};

use super::{Draft, Files, LeftOut, Options, Reason, failed, read};
use crate::canvas::Canvas;
use crate::pixel_art::{PixelStats, is_pixel_art};
use crate::texel::Texel;

const TILED: &str = "The layers stand as in Tiled when its view is centred on camera + size/2.";
const LDTK: &str = "The layers stand as in LDtk, and move with the camera.";
const KEYED: &str = "an image layer has a transparent colour; make a scene with `crankie new`";
/// How many tiles of a layer are looked at, to tell whether they are pixel art.
const MAX_TILES: usize = 32;

/// The scene for the map at `path`.
pub fn draft(path: &Path, files: &dyn Files, options: &Options) -> Result<Draft, Error> {
    let (shown, folder) = (path.display().to_string(), path.parent().unwrap_or(Path::new("")));
    let beside = |name: &str| files.read(&folder.join(name)).ok();
    let level = options.level.as_deref();
    let imported = import_level(&shown, &read(path, files)?, level, beside).map_err(failed)?;
    let mut spec = imported.scene;
    if spec.layers.is_empty() {
        return Err(Error::new(format!("{shown} has no layer that shows")));
    }
    let remark = if imported.levels.is_empty() { TILED } else { LDTK };
    let mut draft = Draft { remark: remark.into(), ..Draft::default() };
    let scene = load(&spec, folder, files, &mut draft.warnings);
    let scene = scene.map_err(|why| Error::new(format!("in {shown}: {why}")))?;

    let (mut stats, mut names) = (Vec::new(), BTreeMap::new());
    let clear_colors = imported.clear_colors.into_iter().chain(std::iter::repeat(None));
    for ((layer, loaded), clear) in spec.layers.iter_mut().zip(scene.layers()).zip(clear_colors) {
        if let (Some(map), Content::Map(tiles)) = (&mut layer.map, &loaded.content) {
            let objects = tiles.objects().iter().map(|object| &object.sprite);
            let sprites = tiles.tiles().iter().map(|tile| &tile.sprite).chain(objects);
            stats.extend(sprites.take(MAX_TILES).map(|sprite| PixelStats::of(&sprite.frames()[0])));
            map.file = files.written(path)?;
            let name = map.layer.as_ref().or(layer.name.as_ref());
            draft.layers.push(format!("layer `{}` of {}", name.map_or("", |name| name), map.file));
        } else if let Some(image) = &mut layer.image {
            let key = (image.clone(), clear.map(|color| color.0));
            if !names.contains_key(&key) {
                let picture = &loaded.content.sprites()[0].frames()[0];
                stats.push(PixelStats::of(picture));
                let name = match (cleared(picture, key.1), &options.output) {
                    (Some(canvas), Some(output)) => {
                        files.written(&draft.add_picture(output, canvas))?
                    }
                    (Some(_), None) => return Err(Error::new(format!("in {shown}: {KEYED}"))),
                    (None, _) if !is_data_uri(image) => files.written(&folder.join(&image))?,
                    (None, Some(output)) => {
                        files.written(&draft.add_picture(output, Canvas::of(picture)))?
                    }
                    (None, None) => image.clone(),
                };
                names.insert(key.clone(), name);
            }
            image.clone_from(&names[&key]);
            draft.layers.push(image.clone());
        } else {
            draft.layers.push(layer.name.clone().unwrap_or("a colour".into()));
        }
    }
    spec.filter = is_pixel_art(stats.into_iter()).then_some(Filter::Nearest);

    let chosen = level.or(imported.levels.first().map(String::as_str));
    let others = imported.levels.iter().filter(|other| Some(other.as_str()) != chosen);
    draft.left_out.extend(others.map(|what| LeftOut::new(Reason::OtherLevel, what.clone())));
    draft
        .left_out
        .extend(imported.left_out.into_iter().map(|what| LeftOut::new(Reason::FromMap, what)));
    Ok(Draft { spec, ..draft })
}

/// The picture without `color`, if it has any of that.
fn cleared(picture: &Picture, color: Option<Texel>) -> Option<Canvas> {
    let (color, mut canvas) = (color?, Canvas::of(picture));
    canvas.texels.contains(&color).then(|| {
        canvas.texels.iter_mut().filter(|texel| **texel == color).for_each(|texel| *texel = [0; 4]);
        canvas
    })
}

/// Loads a scene whose files are in `folder`, so that one that would not open is never written.
fn load(
    spec: &SceneSpec,
    folder: &Path,
    files: &dyn Files,
    warnings: &mut Vec<String>,
) -> Result<Scene, String> {
    let mut loader = Loader::from_spec(spec.clone());
    loop {
        let requests = loader.requests();
        if requests.is_empty() {
            let (scene, problems) =
                loader.finish_with_warnings().map_err(|error| error.to_string())?;
            warnings.extend(problems.into_iter().map(|problem| problem.message));
            return Ok(scene);
        }
        for request in requests {
            let path = folder.join(&request.path);
            let siblings = || files.siblings(&path);
            match files.read(&path) {
                Ok(bytes) => loader.provide(&request.path, bytes),
                Err(why) if siblings().iter().any(|name| path.ends_with(name)) => {
                    loader.fail(&request.path, &why);
                }
                Err(_) => loader.missing_among(&request.path, &siblings()),
            }
        }
    }
}
