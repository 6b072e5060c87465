//! One scene in play, with all that a game has changed about it.

use std::sync::Arc;

use super::handover::Handover;
use super::motion::{Motion, Ramp};
use crate::scene::Layer;
use crate::{Color, Scene, Time, per_axis};

#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub scene: Arc<Scene>,
    pub motion: Motion,
    pub layers: Vec<LayerState>,
    /// The opacity of the whole scene, which rises in a cross-fade.
    pub fade: Ramp,
}

/// What a game has changed about a layer. `None` is as the scene is written.
#[derive(Clone, Debug, Default)]
pub(crate) struct LayerState {
    pub opacity: Option<f64>,
    pub tint: Option<Color>,
    pub hidden: bool,
    pub offset: Option<[f64; 2]>,
    pub seed: Option<i64>,
    pub handover: Option<Handover>,
    /// Distance travelled at a velocity that a reload has since changed.
    pub carried: [f64; 2],
}

impl Stage {
    pub fn new(scene: Arc<Scene>) -> Self {
        let count = scene.layers().len();
        let layers = vec![LayerState::default(); count];
        Self { scene, motion: Motion::new(count), layers, fade: Ramp::ONE }
    }

    pub fn opacity(&self) -> f64 {
        self.fade.at(self.motion.now)
    }

    /// How far its velocity has taken a layer, in scene units.
    pub fn travelled(&self, layer: usize) -> [f64; 2] {
        let (velocity, ticks) = (self.scene.layers()[layer].velocity, self.motion.moved(layer));
        let carried = self.layers[layer].carried;
        per_axis(|a| velocity[a] * ticks / Time::TICKS_PER_SECOND as f64 + carried[a])
    }

    pub fn seek(&mut self, time: Time) {
        self.motion.seek(time);
        self.fade = Ramp::ONE;
        for layer in &mut self.layers {
            (layer.handover, layer.carried) = (None, [0.0; 2]);
        }
    }

    /// This stage with an edited version of its scene, each layer standing where it stood.
    pub fn reloaded(&self, scene: Arc<Scene>) -> Self {
        let formerly = self.recognise(scene.layers());
        let kept = |was: usize| LayerState { handover: None, ..self.layers[was].clone() };
        let layers = formerly.iter().map(|was| was.map(kept).unwrap_or_default()).collect();
        let mut stage =
            Self { scene, motion: self.motion.rearranged(&formerly), layers, fade: self.fade };
        for (index, was) in formerly.into_iter().enumerate() {
            let Some(was) = was else { continue };
            let (before, after) = (self.travelled(was), stage.travelled(index));
            let carried = &mut stage.layers[index].carried;
            *carried = per_axis(|a| carried[a] + (before[a] - after[a]));
        }
        stage
    }

    /// Which present layer each `edited` one is: by name, else by position, else by velocity.
    fn recognise(&self, edited: &[Layer]) -> Vec<Option<usize>> {
        let present = self.scene.layers();
        let recognise = |(index, layer): (usize, &Layer)| {
            let named = layer.name.as_deref().and_then(|name| self.scene.layer_index(name).ok());
            let alike = |was: &usize| present[*was].velocity == layer.velocity;
            let in_place = (present.len() == edited.len()).then_some(index);
            named.or(in_place.filter(alike)).or((0..present.len()).find(alike)).or(in_place)
        };
        edited.iter().enumerate().map(recognise).collect()
    }
}
