//! What every layered format is read into: a tree of layers whose pixels are not decoded yet.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crankie_core::limits::{GROUP_DEPTH, SOURCE_LAYERS};

use super::blend::BlendMode;
use super::raster::Bounds;
use crate::color::ToSrgb;
use crate::error::unusable;
use crate::selector::{LayerNames, shown};

#[derive(Default)]
pub(super) struct Document {
    pub size: [u32; 2],
    /// Back to front, with each group before its members.
    pub layers: Vec<Layer>,
    /// The seconds of each frame. A still has none.
    pub durations: Vec<f64>,
    /// Named animations, each with its frames in playing order.
    pub tags: Vec<(String, Vec<usize>)>,
    /// Layers are mixed in the file's own colour space, and converted afterwards.
    pub to_srgb: Option<ToSrgb>,
    /// See [`BlendMode::apply`].
    pub blends_eagerly: bool,
    /// The whole picture as the paint program saved it, with everything that we cannot draw.
    pub merged: Option<Cel>,
    /// How every picture of this file differs from what its maker sees.
    pub differences: Vec<String>,
}

pub(super) struct Layer {
    pub name: String,
    pub visible: bool,
    pub opacity: u8,
    pub mode: BlendMode,
    /// Whether it shows only where the nearest layer behind it that is not clipped does.
    pub clipped: bool,
    pub masks: Vec<Mask>,
    /// By frame. A still is frame 0.
    pub cels: BTreeMap<usize, Cel>,
    /// How many groups it is in.
    pub depth: usize,
    /// How many layers it holds, at any depth.
    pub descendants: usize,
    /// What it has that is not drawn. Each goes on from the layer's name, and says what to do.
    pub differences: Vec<String>,
}

/// Decodes straight RGBA.
pub(super) type Decode = dyn Fn() -> Result<Vec<[u8; 4]>, String> + Send + Sync;

/// The pixels of one layer in one frame.
#[derive(Clone)]
pub(super) struct Cel {
    /// It may reach past the canvas.
    pub bounds: Bounds,
    pub opacity: u8,
    /// How many layers it is moved to the front by.
    pub z_index: i16,
    /// Linked cels share it.
    pub decode: Arc<Decode>,
}

/// Gives the coverage of each pixel of some bounds.
pub(super) type Cover = dyn Fn(Bounds) -> Result<Vec<u8>, String> + Send + Sync;

pub(super) struct Mask {
    /// The pixels that it decodes, whatever is asked for.
    pub stored: u64,
    /// How many times it goes over the pixels that are asked for.
    pub passes: u64,
    /// How much of the layer it hides where it covers nothing.
    pub density: u8,
    pub cover: Box<Cover>,
}

impl Layer {
    pub fn new(name: String, depth: usize) -> Self {
        Self {
            name,
            visible: true,
            opacity: 255,
            mode: BlendMode::Normal,
            clipped: false,
            masks: Vec::new(),
            cels: BTreeMap::new(),
            depth,
            descendants: 0,
            differences: Vec::new(),
        }
    }

    /// Whether it hands its members' pixels on as they are.
    pub fn is_plain(&self) -> bool {
        self.opacity == 255 && self.masks.is_empty()
    }
}

impl Document {
    pub fn new(size: [u32; 2]) -> Result<Self, String> {
        crankie_core::Image::check_size(size).map_err(unusable)?;
        Ok(Self { size, ..Self::default() })
    }

    pub fn push(&mut self, layer: Layer) -> Result<(), String> {
        if self.layers.len() == SOURCE_LAYERS {
            return Err(format!("has more than {SOURCE_LAYERS} layers; merge some"));
        }
        if layer.depth > GROUP_DEPTH {
            return Err(format!("has groups more than {GROUP_DEPTH} deep; ungroup some"));
        }
        self.layers.push(layer);
        Ok(())
    }

    /// Works out from the layers' depths what each holds.
    pub fn link(&mut self) {
        let mut open: Vec<usize> = Vec::new();
        for index in 0..self.layers.len() {
            open.retain(|&group| self.layers[group].depth < self.layers[index].depth);
            open.iter().for_each(|&group| self.layers[group].descendants += 1);
            open.push(index);
        }
    }

    pub fn names(&self) -> LayerNames<'_> {
        LayerNames(self.layers.iter().map(|layer| (&*layer.name, layer.depth)).collect())
    }

    pub fn all(&self) -> Range<usize> {
        0..self.layers.len()
    }

    /// Everything that a group holds.
    pub fn within(&self, group: usize) -> Range<usize> {
        group + 1..group + 1 + self.layers[group].descendants
    }

    /// The outermost layers of `range`, back to front.
    pub fn members(&self, range: Range<usize>) -> impl Iterator<Item = usize> + '_ {
        let end = range.end;
        let next = move |&index: &usize| Some(self.within(index).end).filter(|&next| next < end);
        std::iter::successors(range.min(), next)
    }

    /// Those members, each followed by the visible ones that are clipped to it.
    pub fn chains(&self, range: Range<usize>) -> Vec<Vec<usize>> {
        let mut chains: Vec<Vec<usize>> = Vec::new();
        for index in self.members(range) {
            match (chains.last_mut(), &self.layers[index]) {
                (Some(chain), Layer { clipped: true, visible, .. }) => {
                    chain.extend(visible.then_some(index))
                }
                _ => chains.push(vec![index]),
            }
        }
        chains
    }

    /// The layers in the same group as this one, and all that they hold.
    pub fn around(&self, index: usize) -> Range<usize> {
        let group = (0..index).rfind(|&group| self.within(group).contains(&index));
        group.map_or(self.all(), |group| self.within(group))
    }

    /// Whether some layer here has a blend mode that works on what is behind all of them.
    pub fn mixes_with_backdrop(&self, range: Range<usize>) -> bool {
        let visible = |chain: &&Vec<usize>| self.layers[chain[0]].visible;
        self.chains(range).iter().filter(visible).any(|chain| match self.layers[chain[0]].mode {
            BlendMode::PassThrough => self.mixes_with_backdrop(self.within(chain[0])),
            mode => mode != BlendMode::Normal,
        })
    }

    /// What is not drawn of a chain, and of all that shows in it.
    pub fn differences_in(&self, chain: &[usize], found: &mut Vec<String>) {
        let base = &self.layers[chain[0]];
        if chain.len() > 1
            && base.mode == BlendMode::PassThrough
            && self.mixes_with_backdrop(self.within(chain[0]))
        {
            found.push(format!(
                "group `{}` has layers clipped to it, which keeps its blend modes from reaching behind it; merge them",
                shown(&base.name)
            ));
        }
        for &index in chain {
            let Layer { name, differences, .. } = &self.layers[index];
            found.extend(differences.iter().map(|what| format!("layer `{}` {what}", shown(name))));
            self.differences_among(self.within(index), found);
        }
    }

    pub fn differences_among(&self, range: Range<usize>, found: &mut Vec<String>) {
        for chain in self.chains(range).iter().filter(|chain| self.layers[chain[0]].visible) {
            self.differences_in(chain, found);
        }
    }
}
