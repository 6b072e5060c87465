//! A scene from a Tiled map.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use crankie::assets::{ImportedMap, import_map, is_data_uri};
use crankie::limits::DESCRIPTION_BYTES;
use crankie::{Filter, Loader};

use super::art::{Grain, is_pixel_art};
use super::{Draft, files};
use crate::canvas::Canvas;
use crate::paths::folder_of;

const REMARK: &str = "The layers stand as in Tiled when its view is centred on camera + size/2.";

/// The scene for the image layers of the map at `path`, to be saved as `output`.
pub fn draft(path: &Path, output: &Path) -> Result<Draft> {
    let (shown, mut bytes) = (path.display().to_string(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(DESCRIPTION_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {shown}"))?;
    let ImportedMap { scene: mut spec, clear_colors, left_out, .. } = import_map(&shown, &bytes)?;
    ensure!(
        !spec.layers.is_empty(),
        "{shown} has no image layer that shows, and tile and object layers are not imported"
    );

    let mut loader = Loader::from_spec(spec.clone()).in_folder(folder_of(path));
    loader.read_files(|_| {});
    let mut inputs = loader.paths();
    inputs.push(path.to_owned());
    let scene =
        loader.finish().map_err(|error| anyhow!("in the image layers of {shown}: {error}"))?;

    let (mut pictures, mut grains, mut names) = (Vec::new(), Vec::new(), BTreeMap::new());
    for ((layer, loaded), clear) in spec.layers.iter_mut().zip(scene.layers()).zip(clear_colors) {
        let (source, clear) = (layer.image.take().unwrap_or_default(), clear.map(|color| color.0));
        if let Some(name) = names.get(&(source.clone(), clear)) {
            layer.image = Some(String::clone(name));
            continue;
        }
        let picture = &loaded.content.sprites()[0].frames()[0];
        let image = &picture.pieces()[0].image;
        grains.push(Grain::of(image));
        let is_keyed = clear.is_some_and(|color| image.texels().contains(&color));
        let file = if is_keyed || is_data_uri(&source) {
            let mut canvas = Canvas::of(picture);
            canvas
                .texels
                .iter_mut()
                .filter(|texel| Some(**texel) == clear)
                .for_each(|texel| *texel = [0; 4]);
            let stem = output.file_stem().unwrap_or_default().to_string_lossy();
            let file = output.with_file_name(format!("{stem}-{}.png", pictures.len() + 1));
            pictures.push((file.clone(), canvas));
            file
        } else {
            folder_of(path).join(&source)
        };
        let name = files::written(&file, folder_of(output))?;
        layer.image = Some(name.clone());
        names.insert((source, clear), name);
    }
    spec.filter = is_pixel_art(&grains).then_some(Filter::Nearest);
    let left_out = left_out.into_iter().map(|what| ("from the map", what)).collect();
    Ok(Draft { spec, remark: REMARK.into(), left_out, pictures, inputs })
}
