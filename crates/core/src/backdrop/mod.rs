//! A scene in play: its time, its camera, and what a game changes while it runs.

mod handover;
mod queries;
mod settings;

use std::sync::Arc;

use crate::number::{DURATION, FACTOR};
use crate::scene::Property;
use crate::stage::{Override, Overrides, Ramp, Stage};
use crate::track::Value;
use crate::view::Framing;
use crate::{Error, Scene, Time, View, per_axis};
pub use handover::Art;
pub use settings::Setting;

/// How many scenes may still show under the one that is fading in.
const MAX_FADING: usize = 3;

/// A scene in play. A call that fails leaves it as it was, and cloning it copies no art.
#[derive(Clone, Debug)]
pub struct Backdrop {
    pub(crate) stage: Stage,
    /// The scenes that a cross-fade is covering, back to front.
    pub(crate) fading: Vec<Stage>,
    /// What a game has set the camera's position, zoom and angle to. It runs on the clock of `stage`.
    camera: Overrides,
    camera_offset: [f64; 2],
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
    /// The scene at time 0, running.
    pub fn new(scene: impl Into<Arc<Scene>>) -> Self {
        let stage = Stage::new(scene.into());
        Self {
            stage,
            fading: Vec::new(),
            camera: Overrides::default(),
            camera_offset: [0.0; 2],
            paused: false,
        }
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
    /// Ramps and fades finish and handovers are undone; speeds and set values stay for what follows.
    pub fn seek(&mut self, seconds: f64) -> Result<(), Error> {
        Time::from_seconds(seconds).map(|time| self.seek_to(time))
    }

    /// Like [`Backdrop::seek`], to an exact tick.
    pub fn seek_to(&mut self, time: Time) {
        self.stage.seek(time);
        self.camera.iter_mut().for_each(Override::finish);
        self.fading.clear();
    }

    /// Multiplies the clock of velocity, spin, sway and flutter by `factor` from now on, with no jump.
    /// Tracks and animations keep their rate, and a layer with its own `speed` ignores the scene's.
    pub fn set_speed(&mut self, factor: f64, change: Speed<'_>) -> Result<(), Error> {
        let layer = change.layer.map(|name| self.scene().layer_index(name)).transpose()?;
        let ramp = Time::from_seconds(DURATION.check("ramp", change.ramp)?)?;
        FACTOR.check("speed", factor)?;
        self.stage.motion.set_speed(&self.stage.scene, layer, factor, ramp);
        if layer.is_none() {
            self.fading
                .iter_mut()
                .for_each(|stage| stage.motion.set_speed(&stage.scene, None, factor, ramp));
        }
        Ok(())
    }

    /// Cross-fades to `next` over `seconds`. Its scene, time and speeds take over at once, so layer
    /// names now mean its layers. A camera that was set and a pause stay, and so do set
    /// parameters that it has too.
    pub fn fade_to(&mut self, next: &Self, seconds: f64) -> Result<(), Error> {
        let length = Time::from_seconds(DURATION.check("fade", seconds)?)?;
        let fade = Ramp::new(0.0, 1.0, next.stage.motion.now, length);
        let covered = std::mem::replace(&mut self.stage, Stage { fade, ..next.stage.clone() });
        self.stage.inherit_params(&covered);
        let ahead = self.time() - covered.motion.now;
        self.camera.iter_mut().for_each(|set| *set = set.shifted(ahead));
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

    /// The camera's position, zoom or angle for one of the scenes in play.
    fn camera_value(&self, stage: &Stage, property: Property) -> Value {
        self.camera.value(property, self.time(), || stage.scene_value(property))
    }

    pub(crate) fn framing(&self, stage: &Stage, view: &View) -> Framing {
        let value = |property| self.camera_value(stage, property);
        let at = value(Property::Camera);
        let camera = per_axis(|a| at[a] + self.camera_offset[a]);
        let framing = Framing::new(&stage.scene, view, camera, value(Property::Zoom)[0]);
        Framing { angle: value(Property::CameraAngle)[0], ..framing }
    }
}
