//! A scene that refers to the layers of a Photoshop, Aseprite, OpenRaster or SVG file.
//!
//! Its first frame is the artist's picture, so nothing is reordered, moved or cropped.

use std::path::{Path, PathBuf};

use crankie::assets::{LayeredFile, SourceLayer};
use crankie::limits::{LAYERS, PIXEL_BYTES};
use crankie::{Blend, Error, Picture, Sprite};

use super::art::Art;
use super::layer::{Design, Item, Placed, Role};
use super::names::Name;
use super::{Draft, Files, LeftOut, Options, Reason, failed, read, scene};

/// Groups are opened until this many layers show, since fewer give little depth.
const MIN_LAYERS: usize = 3;

/// The scene for the file at `path`.
pub fn draft(path: &Path, files: &dyn Files, options: &Options) -> Result<Draft, Error> {
    let shown = path.display().to_string();
    let file = LayeredFile::read(&shown, read(path, files)?).map_err(failed)?;
    let mut draft = Draft { warnings: file.differences().to_vec(), ..Draft::default() };
    let (visible, hidden): (Vec<_>, Vec<_>) =
        opened(file.layers()).into_iter().partition(|it| it.visible);
    if visible.len() > LAYERS {
        let count = visible.len();
        return Err(Error::new(format!(
            "{shown} shows {count} layers, and a scene may have {LAYERS}; group some"
        )));
    }
    let name = files.written(path)?;
    let mut leave_out = |reason, SourceLayer { selector, .. }: &SourceLayer| {
        let (what, picture) = (format!("{shown}#{selector}"), Some(format!("{name}#{selector}")));
        draft.left_out.push(LeftOut { reason, what, picture });
    };
    hidden.iter().for_each(|layer| leave_out(Reason::Hidden, layer));

    // From the front, so that nothing behind an opaque layer has to be drawn.
    let (mut layers, mut blends, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    let (mut bytes, mut is_covered) = (0, false);
    for layer in visible.iter().rev() {
        if is_covered {
            leave_out(Reason::Unseen, layer);
            continue;
        }
        warnings.extend(layer.differences.iter().cloned());
        let sprite = file.render(Some(&layer.selector)).map_err(failed)?;
        bytes += memory(&sprite);
        if bytes > PIXEL_BYTES {
            return Err(Error::new(format!(
                "the layers of {shown} come to over 1 GB of pixels; merge some"
            )));
        }
        let art = measured(layer, &sprite, visible.len());
        if art.marks.is_empty() && !art.is_animated {
            leave_out(Reason::Empty, layer);
            continue;
        }
        is_covered = art.sealed && !art.is_animated && layer.blend == Blend::Normal;
        layers.insert(0, Placed::new(Item { art, name: Name::default(), role: Role::Layer }));
        blends.insert(0, layer.blend);
    }
    draft.warnings.extend(warnings.into_iter().rev());
    let Some(farthest) = layers.first_mut() else {
        return Err(Error::new(format!("{shown} has no layer that shows")));
    };
    if farthest.art.solid {
        farthest.role = Role::Back;
    }

    let design = Design::new(file.size(), &layers);
    let written = |selector: &Path| Ok(format!("{name}#{}", selector.display()));
    scene::write(&mut draft, &layers, design, options.still, &written)?;
    for (layer, blend) in draft.spec.layers.iter_mut().zip(blends) {
        layer.blend = (blend != Blend::Normal).then_some(blend);
    }
    Ok(draft)
}

/// The whole file as one picture, for a pack of several, and whether it is animated.
pub fn flattened(path: &Path, bytes: Vec<u8>) -> Result<(Picture, bool), String> {
    let file = LayeredFile::read(&path.display().to_string(), bytes);
    let sprite = file.and_then(|file| file.render(None)).map_err(|error| error.to_string())?;
    Ok((Picture::clone(&sprite.frames()[0]), sprite.frames().len() > 1))
}

/// The layers, with the largest groups replaced by their members while too few show.
fn opened(mut layers: Vec<SourceLayer>) -> Vec<SourceLayer> {
    let showing = |layers: &[SourceLayer]| layers.iter().filter(|layer| layer.visible).count();
    while showing(&layers) < MIN_LAYERS {
        let room = LAYERS - showing(&layers);
        let groups = layers.iter().enumerate().filter(|(_, layer)| layer.visible);
        let sizes = groups.map(|(at, group)| (showing(&group.parts), at));
        let Some((_, at)) = sizes.filter(|(size, _)| (1..=room).contains(size)).max() else {
            break;
        };
        let parts = std::mem::take(&mut layers[at].parts);
        layers.splice(at..=at, parts);
    }
    layers
}

fn measured(layer: &SourceLayer, sprite: &Sprite, count: usize) -> Art {
    let name = if layer.name.trim().is_empty() { "layer" } else { layer.name.trim() };
    let path = PathBuf::from(format!("{}.png", name.replace(['/', '\\'], "-")));
    let mut art = Art::measure(&path, &sprite.frames()[0], count, false);
    (art.files, art.is_animated) = (vec![layer.selector.clone().into()], sprite.frames().len() > 1);
    art
}

/// The bytes in a sprite's first frame, which is trimmed to what is drawn.
fn memory(sprite: &Sprite) -> u64 {
    sprite.frames()[0].pieces().iter().map(|piece| 4 * piece.image.texels().len() as u64).sum()
}
