//! Splits a file into pictures that a scene can stack.

use std::ops::Range;

use crankie_core::Blend;

use super::blend::BlendMode;
use super::document::Document;
use crate::selector::shown;

/// A layer or a group of a layered file, as a scene would show it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SourceLayer {
    /// Its name in the file, which others may share. It may be empty.
    pub name: String,
    /// What follows the `#` to name it alone. Its picture has its opacity, its masks and the layers
    /// that are clipped to it.
    pub selector: String,
    /// Whether it shows in the artist's picture.
    pub visible: bool,
    /// Its blend mode, or `Normal` for one that a scene lacks.
    pub blend: Blend,
    /// How it differs from the artist's picture. Each names the layer, and says what to do.
    pub differences: Vec<String>,
    /// The members of a group, if stacking them in its place gives the same picture.
    pub parts: Vec<SourceLayer>,
}

pub(super) fn split(
    document: &Document,
    range: Range<usize>,
    selectors: &[String],
) -> Vec<SourceLayer> {
    let mut layers = Vec::new();
    for chain in document.chains(range) {
        let (layer, members) = (&document.layers[chain[0]], document.within(chain[0]));
        let is_plain = layer.is_plain() && chain.len() == 1 && layer.differences.is_empty();
        let mixes = document.mixes_with_backdrop(members.clone());
        let reaches_out = mixes && layer.mode == BlendMode::PassThrough;
        let can_split = is_plain && (reaches_out || layer.mode.is_normal() && !mixes);
        let parts = if can_split { split(document, members, selectors) } else { Vec::new() };
        // As one picture, such a group would lose its members' blend modes.
        if reaches_out && can_split && layer.visible {
            layers.extend(parts);
            continue;
        }

        let mut differences = Vec::new();
        document.differences_in(&chain, &mut differences);
        let mut differs =
            |what: &str| differences.push(format!("layer `{}` {what}", shown(&layer.name)));
        if layer.mode.in_scene().is_none() {
            differs(&format!(
                "has the blend mode {:?}, which a scene lacks; merge it with what is behind it, or \
                 use Normal, Multiply, Screen or Add",
                layer.mode
            ));
        }
        if reaches_out && !can_split {
            differs(
                "holds layers whose blend modes reach behind it; take them out of the group, or give \
                 it full opacity and no mask",
            );
        }
        if layer.cels.values().any(|cel| cel.z_index != 0) {
            differs(
                "has cels with a z-index, which cannot pass other layers of a scene; group them",
            );
        }
        layers.push(SourceLayer {
            name: layer.name.clone(),
            selector: selectors[chain[0]].clone(),
            visible: layer.visible,
            blend: layer.mode.in_scene().unwrap_or(Blend::Normal),
            differences,
            parts: if reaches_out { Vec::new() } else { parts },
        });
    }
    layers
}
