//! A scene from a pack of pictures, or from one.
//!
//! Once each picture is measured, `parts` makes one of copies, halves and frames; `sets` picks one
//! background; `select`, with `back` and `roles`, tells its layers from the rest; `layout` and `trace`
//! place them; `order` and `preview` sort them; and `unseen` finds the hidden.

mod back;
mod layout;
mod order;
mod parts;
mod preview;
mod roles;
mod select;
mod sets;
mod trace;
mod unseen;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crankie::assets::{decode_image, is_animated};
use crankie::limits::{LAYERS, PIXEL_BYTES};
use crankie::{Color, Error, Picture};

use self::order::Look;
use self::parts::Rejects;
use self::preview::Preview;
use super::art::{Art, Form};
use super::layer::{Design, Placed, Role};
use super::{Draft, Files, LeftOut, Options, Reason, is_layered, layered, scene};
use crate::canvas::bounds;
use crate::parallel;
use crate::seamless::seamless;

/// The most previews in which a layer is sought.
const MAX_TRACED: usize = 3;
/// What shows behind a few stars.
const NIGHT: [u8; 3] = [8, 10, 28];

/// The scene for these images.
pub fn draft(paths: &[PathBuf], files: &dyn Files, options: &Options) -> Result<Draft, Error> {
    let mut draft = Draft::default();
    let pictures = measured(paths, files, &mut draft.left_out)?;
    let chosen = options.named && is_by_hand(paths);
    let mut rejects = Rejects::new();
    let items = select::layers(pictures, chosen, &mut rejects)?;
    if items.len() > LAYERS {
        let count = items.len();
        return Err(Error::new(format!(
            "{count} images look like layers, and a scene may have {LAYERS}"
        )));
    }
    let bytes = |art: &Art| {
        4 * art.area() * if art.form == Form::Sequence { 1 } else { art.files.len() as u64 }
    };
    if items.iter().map(|item| bytes(&item.art)).sum::<u64>() > PIXEL_BYTES {
        return Err(Error::new("the layers come to over 1 GB of pixels; use smaller ones"));
    }
    let is_wide = |(reason, art): &(Reason, Art)| *reason == Reason::Preview && art.aspect() > 1.2;
    let (mut layers, design) = layout::place(items, rejects.iter().any(is_wide));

    let previews = rejects.iter().filter(|(reason, art)| *reason == Reason::Preview && art.solid);
    let previews: Vec<&Art> = previews.map(|(_, art)| art).take(MAX_TRACED).collect();
    trace::place(&mut layers, &previews, design);

    let position = |layer: &Placed| paths.iter().position(|path| layer.art.files.contains(path));
    if chosen && (layers[0].role != Role::Back || position(&layers[0]) == Some(0)) {
        layers.sort_by_cached_key(position);
    } else {
        layers = sorted(layers, design, &mut rejects);
    }
    let hidden = unseen::take(&mut layers, design);
    rejects.extend(hidden.into_iter().map(|layer| (Reason::Unseen, layer.art)));
    for (reason, art) in &rejects {
        draft.left_out.extend(art.files.iter().map(|file| LeftOut::file(*reason, file, files)));
    }

    let mut original = None;
    if let [lone] = &mut layers[..] {
        original = make_seamless(lone, design, files, options, &mut draft);
    }
    scene::write(&mut draft, &layers, design, options.still, &|path| files.written(path))?;
    draft.spec.background = background(&layers[0]).map(Into::into);
    if let Some(original) = original {
        draft.layers[0] += &format!(", a seamless copy of {}", original.display());
    }
    Ok(draft)
}

/// The file's first frame, and whether it has more.
fn read(path: &Path, files: &dyn Files) -> Result<(Picture, bool), String> {
    files.written(path).map_err(|error| error.to_string())?;
    let bytes = files.read(path)?;
    if is_layered(path) {
        return layered::flattened(path, bytes);
    }
    let image = decode_image(&bytes).map_err(|error| error.to_string())?;
    Ok((Picture::whole(Arc::new(image)), is_animated(&bytes)))
}

/// The pictures that can be read. The others are left out, unless that leaves none.
fn measured(
    paths: &[PathBuf],
    files: &dyn Files,
    broken: &mut Vec<LeftOut>,
) -> Result<Vec<Art>, Error> {
    let measure = |path: &PathBuf| {
        let (picture, is_animated) =
            read(path, files).map_err(|why| format!("{}: {why}", path.display()))?;
        let mut art = Art::measure(path, &picture, paths.len(), !is_animated);
        art.is_animated = is_animated;
        Ok(art)
    };
    let mut pictures = Vec::new();
    for result in parallel::map(paths, measure) {
        match result {
            Ok(art) => pictures.push(art),
            Err(what) => broken.push(LeftOut::new(Reason::Broken, what)),
        }
    }
    match broken.first() {
        Some(first) if pictures.is_empty() => Err(Error::new(format!("cannot use {}", first.what))),
        _ => Ok(pictures),
    }
}

/// Whether somebody chose this order of files. A shell's `*` sorts them, in one of three ways.
fn is_by_hand(files: &[PathBuf]) -> bool {
    let names = || files.iter().map(|file| file.to_string_lossy());
    let folded = || names().map(|name| name.to_lowercase());
    let bare = folded().map(|name| name.replace(|c: char| !c.is_alphanumeric(), ""));
    !(names().is_sorted() || folded().is_sorted() || bare.is_sorted())
}

/// The layers from back to front. Any opaque picture that was left out may be their preview.
fn sorted(layers: Vec<Placed>, design: Design, rejects: &mut Rejects) -> Vec<Placed> {
    let looks = Look::of_all(&layers, design.size);
    let backs = usize::from(layers[0].role == Role::Back);
    rejects.sort_by_key(|(reason, _)| *reason);
    let candidates = rejects.iter().map(|(_, art)| art).enumerate().filter(|(_, art)| art.solid);
    let preview =
        Preview::among(candidates, &looks[backs..], design.size).map(|(index, preview)| {
            rejects[index].0 = Reason::Preview;
            preview
        });
    let preview = preview.unwrap_or_default();
    let (mut order, costs) = order::likeliest(&layers, &looks, &preview.0);
    let absent = preview.reorder(&mut order, backs, &looks, &costs);

    // Among numbered layers, one with no number that the preview lacks is an advertisement.
    let numbered = layers.iter().filter(|layer| !layer.name.numbers.is_empty()).count();
    let is_numbered = 4 * numbered >= 3 * layers.len();
    let mut unsorted: Vec<Option<Placed>> = layers.into_iter().map(Some).collect();
    let mut sorted = Vec::new();
    for (index, layer) in order.into_iter().filter_map(|i| Some((i, unsorted[i].take()?))) {
        let is_nameless = layer.name.numbers.is_empty() && layer.name.nearness().is_none();
        if is_numbered && is_nameless && absent.contains(&index) {
            rejects.push((Reason::Preview, layer.art));
        } else {
            sorted.push(layer);
        }
    }
    sorted
}

/// Replaces a scene's only picture with a copy that tiles, if it needs one. Gives the original's path.
fn make_seamless(
    lone: &mut Placed,
    design: Design,
    files: &dyn Files,
    options: &Options,
    draft: &mut Draft,
) -> Option<PathBuf> {
    let (original, output) = (lone.art.path.clone(), options.output.as_ref()?);
    if lone.art.form != Form::Single || design.axis == 1 || lone.size != lone.art.size {
        return None;
    }
    let (picture, _) = read(&original, files).ok().filter(|(_, is_animated)| !is_animated)?;
    let picture = picture.cropped(lone.art.crops[0]);
    let made = seamless(&picture, [true, false]).ok().filter(|made| made.joined[0])?;
    lone.size = made.canvas.size;
    lone.art.crops[0] = bounds(lone.size);
    (lone.art.size, lone.art.tiles[0]) = (lone.size, true);
    lone.art.files = vec![draft.add_picture(output, made.canvas)];
    Some(original)
}

/// A colour for wherever the farthest layer can be seen through: its own, with the haze of distance.
fn background(farthest: &Placed) -> Option<Color> {
    let art = &farthest.art;

    let [red, green, blue] = match art.color() {
        _ if farthest.role == Role::Back && art.sealed => return None,
        // In the very same colour, a plain layer would itself make no difference.
        color if art.solid => color.map(|channel| channel as u8 ^ 2),
        color
            if art.mean[3] < 10.0
                && color.iter().sum::<f64>() > 300.0
                && !farthest.name.is_lone() =>
        {
            NIGHT
        }
        // White clouds and snow need a blue sky.
        color if color.iter().all(|&channel| channel > 190.0) => [120, 176, 232],
        color => color.map(|channel| (channel + (255.0 - channel) * 0.6) as u8),
    };
    Some(Color([red, green, blue, u8::MAX]))
}
