//! Where layers stand among the game's sprites.

use std::ops::Range;

use bevy::prelude::*;
use crankie_core::Scene;

use crate::Playing;

/// The z at which layers stand, from the entity's own. By default all are at [`LayerZ::BEHIND`].
#[derive(Component, Clone, Debug)]
pub struct LayerZ {
    back: f32,
    cuts: Vec<(String, f32)>,
}

impl Default for LayerZ {
    fn default() -> Self {
        Self::all(Self::BEHIND)
    }
}

impl LayerZ {
    /// The default z, which is behind sprites that set none.
    pub const BEHIND: f32 = -100.0;

    /// Every layer at one z.
    pub fn all(z: f32) -> Self {
        Self { back: z, cuts: Vec::new() }
    }

    /// Puts `layer` and those in front of it, up to the next that is named, at `z`.
    pub fn from_layer(mut self, layer: impl Into<String>, z: f32) -> Self {
        self.cuts.push((layer.into(), z));
        self
    }

    /// The runs of layers that share a z. A name that `scene` lacks makes no cut.
    pub(crate) fn runs(&self, scene: &Scene) -> Vec<(Range<usize>, f32)> {
        let mut runs: Vec<(Range<usize>, f32)> = vec![(0..0, self.back)];
        for (index, layer) in scene.layers().iter().enumerate() {
            let last = runs.len() - 1;
            match self.cuts.iter().rfind(|(name, _)| layer.name.as_ref() == Some(name)) {
                Some(&(_, z)) if index == 0 => runs[0] = (0..1, z),
                Some(&(_, z)) if z != runs[last].1 => runs.push((index..index + 1, z)),
                _ => runs[last].0.end += 1,
            }
        }
        runs
    }
}

/// Reports the names in a [`LayerZ`] that its scene lacks, when either is new.
pub(crate) fn check_names(backgrounds: Query<(Entity, Ref<LayerZ>, Ref<Playing>)>) {
    for (entity, layer_z, playing) in &backgrounds {
        for (name, _) in layer_z.cuts.iter().filter(|_| layer_z.is_changed() || playing.is_added())
        {
            if let Err(error) = playing.scene().layer_index(name) {
                error!("LayerZ of {entity}: {error}");
            }
        }
    }
}
