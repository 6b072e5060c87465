//! The scene in play and what is shown over it. It knows nothing of windows.

use std::time::Duration;

use anyhow::Result;
use crankie::{Backdrop, Renderer, Scene, Setting, Target, Time, View};
use crankie_tools::controls::tracks;
use crankie_tools::wording::short;

use super::keys::{Action, HELP};
use super::panel::{Corner, Overlay};
use super::params;
use crate::message::say;

/// For how long, while it runs, the window says how to find the keys.
const HINT_FOR: Duration = Duration::from_secs(6);
const HINT: &str = "Press H for the keys";

const MAX_SPEED: f64 = 64.0;
const MAX_ZOOM: f64 = 32.0;

/// The time that the window's width stands for, in a scene with no tracks.
const SCRUB_SECONDS: f64 = 60.0;

const HELP_PANEL: u32 = 0x10_14_1C;
const ERROR_PANEL: u32 = 0x70_10_18;

/// A scene that a person steers.
pub struct Player {
    backdrop: Backdrop,
    renderer: Renderer,
    /// A factor on the passing of time, so that tracks and animations follow it too.
    speed: f64,
    /// The index of the parameter that the keys change, while they are listed.
    picked: Option<usize>,
    shows_help: bool,
    hint_left: Duration,
    /// Why the last save did not load.
    error: Option<String>,
}

impl Player {
    /// Plays on from where `backdrop` stands.
    pub fn new(backdrop: Backdrop) -> Self {
        Self {
            backdrop,
            renderer: Renderer::new(),
            speed: 1.0,
            picked: None,
            shows_help: false,
            hint_left: HINT_FOR,
            error: None,
        }
    }

    /// The scene that is showing.
    pub fn scene(&self) -> &Scene {
        self.backdrop.scene()
    }

    /// Whether the picture stays as it is until something is done.
    pub fn is_paused(&self) -> bool {
        self.backdrop.is_paused()
    }

    /// The scene's time, in seconds.
    pub fn time(&self) -> f64 {
        self.backdrop.time().seconds()
    }

    /// Takes the outcome of a save. A broken one leaves the last good scene playing.
    pub fn reload(&mut self, scene: Result<Scene>) {
        self.error =
            scene.map(|scene| self.backdrop.reload(scene)).err().map(|error| format!("{error:#}"));
        say(self.error.as_ref().map_or("Reloaded.".into(), |error| format!("error: {error}")));
    }

    /// Lets time pass.
    pub fn advance(&mut self, time: Duration) -> Result<()> {
        self.hint_left = self.hint_left.saturating_sub(time);
        Ok(self.backdrop.step(time.as_secs_f64() * self.speed)?)
    }

    /// Does what a key asks for, unless that is up to the window.
    pub fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Pause if self.is_paused() => self.backdrop.resume(),
            Action::Pause => self.backdrop.pause(),
            Action::ScaleSpeed(factor) => {
                let speed = self.speed * factor;
                self.speed = speed.abs().clamp(MAX_SPEED.recip(), MAX_SPEED).copysign(speed);
            }
            Action::Step(seconds) => {
                self.skip(seconds)?;
                self.backdrop.pause();
            }
            Action::Skip(seconds) => self.skip(seconds)?,
            Action::Rewind => self.backdrop.seek(0.0)?,
            Action::Turn(degrees) => {
                self.backdrop.set_camera_angle((self.backdrop.camera_angle() + degrees) % 360.0)?
            }
            Action::NextParam => {
                let next = self.picked.map_or(0, |picked| picked + 1);
                self.picked = Some(next).filter(|&next| next < self.scene().params().len().max(1));
            }
            Action::NudgeParam(steps) => {
                params::nudge(&mut self.backdrop, *self.picked.get_or_insert(0), steps)?
            }
            Action::Reset => self.reset()?,
            Action::Help => self.shows_help = !self.shows_help,
            Action::FullScreen | Action::Quit => {}
        }
        // Whoever has found one key needs no hint, and it would stay for as long as a pause does.
        self.hint_left = Duration::ZERO;
        Ok(())
    }

    fn skip(&mut self, seconds: f64) -> Result<()> {
        let was_paused = self.is_paused();
        self.backdrop.resume();
        self.backdrop.step(seconds)?;
        if was_paused {
            self.backdrop.pause();
        }
        Ok(())
    }

    fn reset(&mut self) -> Result<()> {
        (self.speed, self.picked) = (1.0, None);
        let scene = self.backdrop.scene().clone();
        let params = scene.params().iter().map(|param| Setting::Param(&param.name, None));
        let camera = [Setting::Camera(None), Setting::Zoom(None), Setting::CameraAngle(None)];
        Ok(params.chain(camera).try_for_each(|setting| self.backdrop.set(setting, 0.0))?)
    }

    /// Pauses at the moment that lies a `share` of the way through the scene's longest track.
    pub fn scrub(&mut self, share: f64) -> Result<()> {
        let by_time = tracks(self.scene()).filter(|(_, it)| it.by().is_none() && it.changes());
        let lengths = by_time.filter_map(|(_, track)| track.period().or(track.keys().last()));
        let length = lengths.filter(|&length| length > 0.0).reduce(f64::max);
        let length = length.unwrap_or(SCRUB_SECONDS).min(Time::MAX_SECONDS);
        self.backdrop.pause();
        Ok(self.backdrop.seek(length * share.clamp(0.0, 1.0))?)
    }

    /// Moves the camera so that the world follows the pointer from one pixel to another.
    pub fn drag(&mut self, view: &View, from: [f64; 2], to: [f64; 2]) -> Result<()> {
        let (from, to) = (
            self.backdrop.from_screen(view, None, from)?,
            self.backdrop.from_screen(view, None, to)?,
        );
        let [x, y] = self.backdrop.camera();
        Ok(self.backdrop.set_camera(x + from[0] - to[0], y + from[1] - to[1])?)
    }

    /// Zooms in by notches of a wheel, or out.
    pub fn zoom(&mut self, notches: f64) -> Result<()> {
        // Going by the logarithm, as many notches back come to exactly 1 again.
        let doublings = ((self.backdrop.zoom().log2() + notches / 8.0) * 4096.0).round() / 4096.0;
        Ok(self.backdrop.set_zoom(doublings.exp2().clamp(MAX_ZOOM.recip(), MAX_ZOOM))?)
    }

    /// Whatever differs from plain playing, for the title bar.
    pub fn status(&self) -> Vec<String> {
        let (zoom, [x, y]) = (self.backdrop.zoom(), self.backdrop.camera());
        let angle = self.backdrop.camera_angle();
        let parts = [
            self.error.as_ref().map(|_| "error".to_owned()),
            self.is_paused().then(|| "paused".to_owned()),
            (self.speed != 1.0).then(|| format!("speed {}", short(self.speed))),
            (zoom != 1.0).then(|| format!("zoom {}", short(zoom))),
            ([x, y] != [0.0; 2]).then(|| format!("camera {x:.0},{y:.0}")),
            (angle != 0.0).then(|| format!("angle {angle:.0}")),
            self.picked.and_then(|picked| params::assignment(&self.backdrop, picked)),
        ];
        parts.into_iter().flatten().collect()
    }

    /// Fills a window's pixels. What is see-through in the scene shows black.
    pub fn draw(&mut self, view: &View, pixels: &mut [u32]) -> Result<()> {
        let [width, _] = view.size();
        let target = Target::new(bytemuck::cast_slice_mut(pixels), *view)?;
        self.renderer.render(&self.backdrop, &mut target.bgra());

        let mut overlay =
            Overlay { pixels, width: width as usize, pixel_ratio: view.pixel_ratio() };
        if self.shows_help {
            overlay.panel(HELP, Corner::Bottom, HELP_PANEL);
        } else if let Some(picked) = self.picked {
            overlay.panel(&params::list(&self.backdrop, picked), Corner::Bottom, HELP_PANEL);
        } else if !self.hint_left.is_zero() {
            overlay.panel(HINT, Corner::Bottom, HELP_PANEL);
        }
        if let Some(error) = &self.error {
            overlay.panel(error, Corner::Top, ERROR_PANEL);
        }
        Ok(())
    }
}
