//! One scene in play, with all that a game has changed about it.

mod handover;
mod motion;
mod overrides;

use std::sync::Arc;

use crate::backend::Stop;
use crate::scene::{self, Layer, Property, Track};
use crate::track::Value;
use crate::{Scene, Time, per_axis};
pub(crate) use handover::{Handover, Stretch};
use motion::Motion;
pub(crate) use motion::Ramp;
pub(crate) use overrides::{Override, Overrides};

#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub scene: Arc<Scene>,
    pub motion: Motion,
    pub layers: Vec<LayerState>,
    /// What a game has set each parameter to.
    pub params: Vec<Option<Override>>,
    /// The opacity of the whole scene, which rises in a cross-fade.
    pub fade: Ramp,
}

/// What a game has changed about a layer. `None` is as the scene is written.
#[derive(Clone, Debug, Default)]
pub(crate) struct LayerState {
    pub overrides: Overrides,
    pub visible: Option<bool>,
    pub seed: Option<i64>,
    pub handover: Option<Handover>,
    /// Distance travelled at a velocity that a reload has since changed.
    pub carried: [f64; 2],
}

impl Stage {
    pub fn new(scene: Arc<Scene>) -> Self {
        let count = scene.layers().len();
        let layers = vec![LayerState::default(); count];
        let params = vec![None; scene.params().len()];
        Self { scene, motion: Motion::new(count), layers, params, fade: Ramp::ONE }
    }

    pub fn opacity(&self) -> f64 {
        self.fade.at(self.motion.now)
    }

    /// The value that one of a layer's keys has now.
    pub fn layer_value(&self, index: usize, property: Property) -> Value {
        let layer = &self.scene.layers()[index];
        self.layers[index].overrides.value(property, self.motion.now, || {
            let track = layer.tracks.get(property);
            track
                .map_or_else(|| layer.written(property), |track| property.clamp(self.sample(track)))
        })
    }

    /// The value that the scene gives one of its own keys now.
    pub fn scene_value(&self, property: Property) -> Value {
        let track = self.scene.tracks().get(property);
        track.map_or_else(
            || self.scene.written(property),
            |track| property.clamp(self.sample(track)),
        )
    }

    /// Replaces `stops` with those that a fill has now, where it is `written` as these.
    pub fn stops(&self, index: usize, written: &[Stop], stops: &mut Vec<Stop>) {
        let tracks = &self.scene.layers()[index].tracks;
        stops.clear();
        if let Some(track) = tracks.get(Property::Gradient) {
            let cursor = track.cursor(self.input(track)[0]);
            stops.extend(scene::stops(written.len(), |slot| track.value_at(cursor, slot)));
        } else if let Some(track) = tracks.get(Property::Color) {
            stops.push(Stop { color: self.sample(track), position: 0.0 });
        } else {
            stops.extend_from_slice(written);
        }
    }

    pub fn param(&self, index: usize) -> Value {
        let written = || self.sample(&self.scene.params()[index].track);
        self.params[index].map_or_else(written, |set| set.value(self.motion.now, written))
    }

    /// The position of the parameter of this name and kind, if the scene has one.
    pub fn param_like(&self, name: &str, is_color: bool) -> Option<usize> {
        self.scene
            .params()
            .iter()
            .position(|param| param.name == name && param.is_color == is_color)
    }

    /// Takes over by name what has been set in `other`, where nothing is set here.
    pub fn inherit_params(&mut self, other: &Self) {
        let ahead = self.motion.now - other.motion.now;
        for (param, set) in other.scene.params().iter().zip(&other.params) {
            if let Some(index) = self.param_like(&param.name, param.is_color) {
                self.params[index] = self.params[index].or(set.map(|set| set.shifted(ahead)));
            }
        }
    }

    fn sample(&self, track: &Track) -> Value {
        track.value(self.input(track))
    }

    fn input(&self, track: &Track) -> Value {
        track.by().map_or([self.motion.now.seconds(); 4], |by| self.param(by))
    }

    /// The seconds of motion that a layer's speeds have come to.
    pub fn clock(&self, layer: usize) -> f64 {
        self.motion.moved(&self.scene, layer) / Time::TICKS_PER_SECOND as f64
    }

    /// The factor at which a layer's clock runs now.
    pub fn pace(&self, layer: usize) -> f64 {
        let written = self.scene.speed_of(layer).map_or(1.0, |track| self.sample(track)[0]);
        written * self.motion.factor(&self.scene, layer)
    }

    /// How far its velocity has taken a layer, in scene units.
    pub fn travelled(&self, layer: usize) -> [f64; 2] {
        let (velocity, ticks) =
            (self.scene.layers()[layer].velocity, self.motion.moved(&self.scene, layer));
        let carried = self.layers[layer].carried;
        per_axis(|a| velocity[a] * ticks / Time::TICKS_PER_SECOND as f64 + carried[a])
    }

    pub fn seek(&mut self, time: Time) {
        self.motion.seek(&self.scene, time);
        self.params.iter_mut().flatten().for_each(Override::finish);
        self.fade = Ramp::ONE;
        for layer in &mut self.layers {
            (layer.handover, layer.carried) = (None, [0.0; 2]);
            layer.overrides.iter_mut().for_each(Override::finish);
        }
    }

    /// This stage with an edited version of its scene, each layer standing where it stood.
    pub fn reloaded(&self, scene: Arc<Scene>) -> Self {
        let formerly = self.match_layers(scene.layers());
        let kept = |was: usize| LayerState { handover: None, ..self.layers[was].clone() };
        let layers = formerly.iter().map(|was| was.map(kept).unwrap_or_default()).collect();
        let motion = self.motion.rearranged(&self.scene, &scene, &formerly);
        let params = vec![None; scene.params().len()];
        let mut stage = Self { scene, motion, layers, params, fade: self.fade };
        stage.inherit_params(self);
        for (index, was) in formerly.into_iter().enumerate() {
            let Some(was) = was else { continue };
            let (before, after) = (self.travelled(was), stage.travelled(index));
            let carried = &mut stage.layers[index].carried;
            let (old, new) = (&self.scene.layers()[was], &stage.scene.layers()[index]);
            // Along an axis with ends, travel that is kept would leave the layer out of its place.
            let keeps = |a: usize| new.repeat[a] || (!old.repeat[a] && new.velocity[a] != 0.0);
            *carried =
                per_axis(|a| if keeps(a) { carried[a] + (before[a] - after[a]) } else { 0.0 });
        }
        stage
    }

    /// Which present layer each `edited` one is: by name, else by position, else by velocity.
    fn match_layers(&self, edited: &[Layer]) -> Vec<Option<usize>> {
        let present = self.scene.layers();
        let former = |(index, layer): (usize, &Layer)| {
            let named = layer.name.as_deref().and_then(|name| self.scene.layer_index(name).ok());
            let alike = |was: &usize| present[*was].velocity == layer.velocity;
            let in_place = (present.len() == edited.len()).then_some(index);
            named.or(in_place.filter(alike)).or((0..present.len()).find(alike)).or(in_place)
        };
        edited.iter().enumerate().map(former).collect()
    }
}
