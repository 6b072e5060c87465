//! A scene in play: its time, its camera, and what a game changes while it runs.

mod handover;
mod motion;
mod queries;
mod stage;

use std::sync::Arc;

use crate::number::{DISTANCE, DURATION, FACTOR, FRACTION, POSITIVE};
use crate::view::Framing;
use crate::{Color, Error, Scene, Time, View};
pub use handover::Art;
use motion::Ramp;
use stage::LayerState;
pub(crate) use stage::Stage;

/// How many scenes may still show under the one that is fading in.
const MAX_FADING: usize = 3;

/// A scene in play. A call that fails leaves it as it was, and cloning it copies no art.
#[derive(Clone, Debug)]
pub struct Backdrop {
    pub(crate) stage: Stage,
    /// The scenes that a cross-fade is covering, back to front.
    pub(crate) fading: Vec<Stage>,
    camera: [f64; 2],
    zoom: f64,
    paused: bool,
}

/// What a change of speed applies to, and how long it takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Speed<'a> {
    /// The name of one layer. With none, the whole scene; the two factors multiply.
    pub layer: Option<&'a str>,
    /// The seconds over which the speed changes evenly.
    pub ramp: f64,
}

impl Backdrop {
    /// The scene at time 0, running, with the camera at 0 and no zoom.
    pub fn new(scene: impl Into<Arc<Scene>>) -> Self {
        let stage = Stage::new(scene.into());
        Self { stage, fading: Vec::new(), camera: [0.0; 2], zoom: 1.0, paused: false }
    }

    /// Lets `seconds` pass, unless paused.
    pub fn step(&mut self, seconds: f64) -> Result<(), Error> {
        let elapsed = Time::from_seconds(seconds)?;
        if self.paused {
            return Ok(());
        }
        for stage in self.fading.iter_mut().chain([&mut self.stage]) {
            stage.motion.now = stage.motion.now + elapsed;
        }
        self.drop_covered_scenes();
        Ok(())
    }

    /// Runs from time 0.
    pub fn start(&mut self) {
        self.seek_to(Time::ZERO);
        self.resume();
    }

    /// Makes [`Backdrop::step`] do nothing.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Goes on from where it was paused.
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Shows the frame at `seconds` as the scene is written, whatever the speeds have been.
    /// Ramps and fades finish and handovers are undone; speeds stay set for what follows.
    pub fn seek(&mut self, seconds: f64) -> Result<(), Error> {
        Time::from_seconds(seconds).map(|time| self.seek_to(time))
    }

    /// Like [`Backdrop::seek`], to an exact tick.
    pub fn seek_to(&mut self, time: Time) {
        self.stage.seek(time);
        self.fading.clear();
    }

    /// Multiplies velocity and sway by `factor` from now on, with no jump. Animations keep their rate.
    pub fn set_speed(&mut self, factor: f64, change: Speed<'_>) -> Result<(), Error> {
        let layer = change.layer.map(|name| self.scene().layer_index(name)).transpose()?;
        let ramp = Time::from_seconds(DURATION.check("ramp", change.ramp)?)?;
        FACTOR.check("speed", factor)?;
        self.stage.motion.set_speed(layer, factor, ramp);
        if layer.is_none() {
            self.fading.iter_mut().for_each(|stage| stage.motion.set_speed(None, factor, ramp));
        }
        Ok(())
    }

    /// Moves the camera, in scene units.
    pub fn set_camera(&mut self, x: f64, y: f64) -> Result<(), Error> {
        self.camera = DISTANCE.check_pair("camera", [x, y])?;
        Ok(())
    }

    /// Zooms about the middle of the view. 2 is twice as large.
    pub fn set_zoom(&mut self, zoom: f64) -> Result<(), Error> {
        self.zoom = POSITIVE.check("zoom", zoom)?;
        Ok(())
    }

    /// Replaces a layer's `opacity`.
    pub fn set_opacity(&mut self, layer: &str, opacity: f64) -> Result<(), Error> {
        self.layer_state(layer)?.opacity = Some(FRACTION.check("opacity", opacity)?);
        Ok(())
    }

    /// Replaces a layer's `tint`.
    pub fn set_tint(&mut self, layer: &str, tint: Color) -> Result<(), Error> {
        self.layer_state(layer)?.tint = Some(tint);
        Ok(())
    }

    /// Shows or hides a layer. A hidden one goes on moving.
    pub fn set_visible(&mut self, layer: &str, visible: bool) -> Result<(), Error> {
        self.layer_state(layer)?.hidden = !visible;
        Ok(())
    }

    /// Replaces a layer's `offset`.
    pub fn set_offset(&mut self, layer: &str, x: f64, y: f64) -> Result<(), Error> {
        self.layer_state(layer)?.offset = Some(DISTANCE.check_pair("offset", [x, y])?);
        Ok(())
    }

    /// Replaces the seed of a layer's `scatter` or `shuffle`.
    pub fn set_seed(&mut self, layer: &str, seed: i64) -> Result<(), Error> {
        let index = self.scene().layer_index(layer)?;
        if self.scene().layers()[index].content.seed().is_none() {
            return Err(Error::new(format!(
                "layer `{layer}` has no `scatter` or `shuffle` to seed"
            )));
        }
        self.stage.layers[index].seed = Some(seed);
        Ok(())
    }

    /// Cross-fades to `next` over `seconds`. Its scene, time and speeds take over at once, so layer
    /// names now mean its layers. The camera, the zoom and a pause stay.
    pub fn fade_to(&mut self, next: &Self, seconds: f64) -> Result<(), Error> {
        let length = Time::from_seconds(DURATION.check("fade", seconds)?)?;
        let fade = Ramp::new(0.0, 1.0, next.stage.motion.now, length);
        let covered = std::mem::replace(&mut self.stage, Stage { fade, ..next.stage.clone() });
        self.fading.push(covered);
        if self.fading.len() > MAX_FADING {
            // The backmost scene is the opaque one, so the one on top of it goes.
            self.fading.remove(1);
        }
        self.drop_covered_scenes();
        Ok(())
    }

    /// Swaps in an edited version of the scene. Nothing jumps, even where a velocity has changed.
    pub fn reload(&mut self, scene: impl Into<Arc<Scene>>) {
        self.stage = self.stage.reloaded(scene.into());
    }

    fn drop_covered_scenes(&mut self) {
        if self.stage.opacity() == 1.0 {
            self.stage.fade = Ramp::ONE;
            self.fading.clear();
        }
    }

    fn layer_state(&mut self, layer: &str) -> Result<&mut LayerState, Error> {
        let index = self.scene().layer_index(layer)?;
        Ok(&mut self.stage.layers[index])
    }

    pub(crate) fn framing(&self, stage: &Stage, view: &View) -> Framing {
        Framing::new(&stage.scene, view, self.camera, self.zoom)
    }
}
