//! A scene from a Tiled map.

use std::collections::BTreeMap;
use std::path::Path;

use crankie::assets::{import_map, is_data_uri};
use crankie::spec::SceneSpec;
use crankie::{Error, Filter, Loader, Scene};

use super::grain::{Grain, is_pixel_art};
use super::{Draft, Files, LeftOut, Options, Reason};
use crate::canvas::Canvas;

const REMARK: &str = "The layers stand as in Tiled when its view is centred on camera + size/2.";
const KEYED: &str =
    "has a picture with a transparent colour; make a scene of it with `crankie new`";

/// The scene for the map at `path`.
pub fn draft(path: &Path, files: &dyn Files, options: &Options) -> Result<Draft, Error> {
    let (shown, folder) = (path.display().to_string(), path.parent().unwrap_or(Path::new("")));
    let bytes =
        files.read(path).map_err(|why| Error::new(format!("cannot read {shown}: {why}")))?;
    let imported = import_map(&shown, &bytes).map_err(|error| Error::new(error.to_string()))?;
    let mut spec = imported.scene;
    if spec.layers.is_empty() {
        return Err(Error::new(format!("{shown} has no layer that shows")));
    }
    let scene =
        load(&spec, folder, files).map_err(|why| Error::new(format!("in {shown}: {why}")))?;

    let mut draft = Draft { remark: REMARK.into(), ..Draft::default() };
    let (mut grains, mut names) = (Vec::new(), BTreeMap::new());
    let layers = spec.layers.iter_mut().zip(scene.layers());
    for ((layer, loaded), clear) in layers.zip(imported.clear_colors) {
        if let Some(map) = &mut layer.map {
            map.file = files.written(path)?;
            draft.layers.push(map.file.clone());
            continue;
        }
        let (source, clear) = (layer.image.take().unwrap_or_default(), clear.map(|color| color.0));
        let name = match names.get(&(source.clone(), clear)) {
            Some(name) => String::clone(name),
            None => {
                let picture = &loaded.content.sprites()[0].frames()[0];
                grains.push(Grain::of(picture));
                let mut canvas = Canvas::of(picture);
                let keyed = canvas.texels.iter_mut().filter(|texel| Some(**texel) == clear);
                let is_keyed = keyed.map(|texel| *texel = [0; 4]).count() > 0;
                match &options.output {
                    Some(output) if is_keyed || is_data_uri(&source) => {
                        files.written(&draft.add_picture(output, canvas))?
                    }
                    None if is_keyed => return Err(Error::new(format!("{shown} {KEYED}"))),
                    None if is_data_uri(&source) => source.clone(),
                    _ => files.written(&folder.join(&source))?,
                }
            }
        };
        draft.layers.push(name.clone());
        layer.image = Some(name.clone());
        names.insert((source, clear), name);
    }
    spec.filter = is_pixel_art(grains.into_iter()).then_some(Filter::Nearest);
    let from_map = |what| LeftOut { reason: Reason::FromMap, what };
    draft.left_out.extend(imported.left_out.into_iter().map(from_map));
    Ok(Draft { spec, ..draft })
}

/// Loads a scene whose files are in `folder`, so that one that would not open is never written.
fn load(spec: &SceneSpec, folder: &Path, files: &dyn Files) -> Result<Scene, String> {
    let mut loader = Loader::from_spec(spec.clone());
    loop {
        let requests = loader.requests();
        if requests.is_empty() {
            return loader.finish().map_err(|error| error.to_string());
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
