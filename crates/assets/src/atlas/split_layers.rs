//! Aseprite sheets that were exported with "Split Layers". Their tags count the sprite's frames, each of
//! which lies in the sheet once for every layer.

use std::collections::BTreeMap;
use std::sync::Arc;

use crankie_core::{Image, Picture};
use serde::Deserialize;

use super::AtlasFrame;
use crate::paths;
use crate::texel::mul_div_255;

/// An entry of `meta.layers`.
#[derive(Deserialize)]
pub(super) struct LayerInfo {
    #[serde(default)]
    name: String,
    #[serde(rename = "blendMode")]
    blend_mode: Option<String>,
}

/// For each frame of the sprite, the sheet's frames from back to front, or why they cannot be stacked. There
/// is nothing if the layers are not split.
pub(super) fn stacks(
    frames: &[AtlasFrame],
    layers: &[LayerInfo],
    tags: &[&str],
) -> Option<Result<Vec<Vec<usize>>, String>> {
    let layers = &layers[..layers.len().min(256)];
    let (mut order, mut counts) = (Vec::new(), BTreeMap::new());
    let mut stacks: BTreeMap<u64, Vec<(usize, usize)>> = BTreeMap::new();
    for (index, frame) in frames.iter().enumerate() {
        let layer = layer_of(&frame.name, layers, tags)?;
        let (depth, count) = counts.entry(layer).or_insert_with(|| {
            order.push(layer);
            (order.len(), 0)
        });
        // Empty frames may have been left out, so the number in the name comes before the count.
        let numbered = paths::stem(&frame.name).rsplit_once(layer).map_or("", |(_, after)| after);
        let digits = &numbered[numbered.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        stacks.entry(digits.parse().unwrap_or(*count)).or_default().push((*depth, index));
        *count += 1;
    }
    if order.len() < 2 {
        return None;
    }
    stacks.values_mut().for_each(|stack| stack.sort_unstable());
    let mixes = |info: &LayerInfo| {
        order.contains(&&*info.name)
            && info.blend_mode.as_deref().is_some_and(|mode| mode != "normal")
    };
    let repeats = |stack: &Vec<(usize, usize)>| stack.windows(2).any(|pair| pair[0].0 == pair[1].0);
    if layers.iter().any(mixes) || stacks.values().any(repeats) {
        return Some(Err(format!(
            "the layers are split, and cannot be put together again; {REMEDY}"
        )));
    }
    Some(Ok(stacks
        .into_values()
        .map(|stack| stack.into_iter().map(|(_, index)| index).collect())
        .collect()))
}

const REMEDY: &str = "export the sheet without \"Split Layers\", or use the .aseprite file itself";

/// The layer in a frame's name: `hero (Body) 3.aseprite` by default, or a listed name in any other form.
fn layer_of<'a>(name: &'a str, layers: &'a [LayerInfo], tags: &[&str]) -> Option<&'a str> {
    let listed = || layers.iter().map(|layer| &*layer.name).filter(|layer| !layer.is_empty());
    let bracketed = name
        .rsplit_once(')')
        .and_then(|(before, _)| before.rsplit_once('('))
        .map(|(_, inner)| inner);
    let is_layer = |inner: &&str| {
        let is_other = tags.iter().take(256).any(|tag| tag == inner)
            || inner.bytes().all(|byte| byte.is_ascii_digit());
        if layers.is_empty() { !is_other } else { listed().any(|layer| layer == *inner) }
    };
    let is_word = |layer: &&str| {
        let is_edge = |next: Option<char>| next.is_none_or(|next| !next.is_alphabetic());
        name.rsplit_once(layer).is_some_and(|(before, after)| {
            is_edge(before.chars().last()) && is_edge(after.chars().next())
        })
    };
    bracketed.filter(is_layer).or_else(|| {
        listed()
            .filter(is_word)
            .max_by_key(|layer| (name.rfind(layer).map(|at| at + layer.len()), layer.len()))
    })
}

/// Draws pictures over one another. `budget` is the bytes that may still be taken.
pub(crate) fn flatten(stack: &[&Picture], budget: &mut u64) -> Result<Arc<Picture>, String> {
    if stack
        .iter()
        .flat_map(|picture| picture.pieces())
        .any(|piece| piece.image.host_id().is_some())
    {
        return Err(format!(
            "this host cannot put split layers together; run `crankie pack`, {REMEDY}"
        ));
    }
    let [width, height] =
        [0, 1].map(|a| stack.iter().fold(1, |max, picture| picture.size()[a].max(max)));
    let bytes = 4 * u64::from(width) * u64::from(height) * stack.len() as u64;
    *budget = budget
        .checked_sub(bytes)
        .ok_or(format!("its split layers are too large to put together; {REMEDY}"))?;
    let mut texels = vec![[0_u8; 4]; width as usize * height as usize];
    for picture in stack {
        let mut row = vec![[0; 4]; picture.size()[0] as usize];
        for (y, target) in (0..picture.size()[1]).zip(texels.chunks_mut(width as usize)) {
            picture.read_row(y, &mut row);
            for (under, over) in target.iter_mut().zip(&row) {
                let kept = |level| mul_div_255(level, 255 - over[3]);
                *under = std::array::from_fn(|c| over[c].saturating_add(kept(under[c])));
            }
        }
    }
    let image = Image::from_premultiplied(width, height, texels.into_flattened())
        .map_err(|error| error.message)?;
    Ok(Arc::new(Picture::whole(Arc::new(image))))
}
