//! A scene from a pack of layers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use crankie::Filter;
use crankie::limits::LAYERS;
use crankie::limits::PIXEL_BYTES;
use crankie::spec::{Axes, Extend, Fit, LayerSpec, Pair, SceneSpec};

use super::art::{Grain, is_pixel_art};
use super::select::{Item, Selection};
use super::speeds::Speeds;
use super::{Draft, files, names, order};
use crate::wording::short;

/// The scene for these files and folders, to be saved in `folder`.
pub fn draft(inputs: &[PathBuf], folder: &Path, still: bool) -> Result<Draft> {
    let paths = files::images(inputs)?;
    let chosen = paths == inputs && is_by_hand(inputs);
    let Selection { back, mut layers, previews, left_out } = Selection::new(&paths, chosen)?;
    let count = layers.len() + back.iter().len();
    ensure!(count <= LAYERS, "{count} images look like layers, and a scene may have {LAYERS}");
    let bytes: u64 = back.iter().chain(&layers).map(|item| 4 * item.art.area()).sum();
    ensure!(bytes <= PIXEL_BYTES, "the layers come to over 1 GB of pixels; use smaller ones");
    let size = design_size(back.iter().chain(&layers));
    let starts_at_back = back.as_ref().is_none_or(|back| back.art.path == paths[0]);
    if starts_at_back && chosen {
        layers.sort_by_key(|item| inputs.iter().position(|input| *input == item.art.path));
    } else {
        order::sort(&mut layers, back.as_ref(), &previews, size);
    }

    // The sky stands still, which makes the loop shorter, unless there is nothing else to move.
    let has_back = back.is_some();
    let resting = usize::from(has_back && !layers.is_empty());
    let stack: Vec<Item> = back.into_iter().chain(layers).collect();
    let rolls = |item: &Item| item.art.tiles[1] && item.art.size[0] == size[0];
    let axis = usize::from(size[1] > size[0] && stack.iter().all(rolls));
    let period = |item: &Item| item.art.size[axis] * if item.art.tiles[axis] { 1 } else { 2 };
    let periods: Vec<u32> = stack[resting..].iter().map(period).collect();
    let Speeds { seconds, distances } = Speeds::new(&periods, size[axis]);

    let along = |value: f64| [0, 1].map(|a| if a == axis { value } else { 0.0 });
    let only_axis = Axes::Named([axis == 0, axis == 1]);
    // Side-scrollers head right and shooters head up, so the art moves left or down.
    let direction = [-1.0, 1.0][axis];
    let mut used_names = BTreeSet::new();
    let mut layers = Vec::new();
    for (Item { art, name }, &distance) in
        stack.iter().zip([0; 1][..resting].iter().chain(&distances))
    {
        let is_low_back = has_back && layers.is_empty() && axis == 0 && art.size[1] < size[1];
        let top = if axis == 0 && !is_low_back { art.top(size[1], name.is_airy()) } else { 0 };
        let velocity = along(direction * distance as f64 / seconds as f64);
        layers.push(LayerSpec {
            name: Some(names::stem(&art.path)).filter(|name| used_names.insert(name.clone())),
            image: Some(files::written(&art.path, folder)?),
            repeat: Some(if is_low_back && art.tiles[1] {
                Axes::Named([true; 2])
            } else {
                only_axis
            }),
            extend: (is_low_back && !art.tiles[1]).then_some(Extend([[false; 2], [false, true]])),
            mirror: (!art.tiles[axis]).then_some(only_axis),
            offset: (top > 0).then_some([0.0, top.into()].into()),
            velocity: (distance > 0 && !still).then_some(velocity),
            parallax: Some(Pair(along(short(
                distance as f64 / distances[distances.len() - 1] as f64,
            )))),
            ..LayerSpec::default()
        });
    }
    let grains: Vec<Grain> = stack.iter().map(|item| item.art.grain).collect();
    let spec = SceneSpec {
        size: Some(size.map(f64::from)),
        fit: Some([Fit::Height, Fit::Width][axis]),
        filter: is_pixel_art(&grains).then_some(Filter::Nearest),
        layers,
        ..SceneSpec::default()
    };
    let remark = match still {
        true => "The layers move with the camera only.".into(),
        false => format!("It loops exactly in {seconds} s: render it with --loop {seconds}."),
    };
    Ok(Draft { spec, remark, left_out, inputs: paths, ..Draft::default() })
}

/// As high as the highest layer, and as wide as the back. A back that is only a narrow strip gives
/// way to the narrowest layer that would fill a screen.
fn design_size<'a>(back_first: impl Iterator<Item = &'a Item>) -> [u32; 2] {
    let sizes: Vec<[u32; 2]> = back_first.map(|item| item.art.size).collect();
    let [widest, height] = [0, 1].map(|a| sizes.iter().map(|size| size[a]).fold(1, u32::max));
    let fills = |width: &u32| *width >= height.min(widest);
    let narrowest = sizes.iter().map(|size| size[0]).filter(fills).min();
    [Some(sizes[0][0]).filter(fills).or(narrowest).unwrap_or(widest), height]
}

/// Whether somebody chose this order of files. A shell's `*` sorts them, in one of three ways.
fn is_by_hand(files: &[PathBuf]) -> bool {
    let names = || files.iter().map(|file| file.to_string_lossy());
    let folded = || names().map(|name| name.to_lowercase());
    let bare = folded().map(|name| name.replace(|c: char| !c.is_alphanumeric(), ""));
    !(names().is_sorted() || folded().is_sorted() || bare.is_sorted())
}
