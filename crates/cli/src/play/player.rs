//! The scene in play and what is shown over it. It knows nothing of windows.

use std::time::Duration;

use anyhow::Result;
use crankie::{Backdrop, Renderer, Scene, Speed, Target, View};
use crankie_tools::wording::short;

use super::controls::{Action, HELP};
use super::panel::{Corner, Overlay};
use crate::message::say;

/// For how long, while it runs, the window says how to find the keys.
const HINT_FOR: Duration = Duration::from_secs(6);
const HINT: &str = "Press H for the keys";

const MAX_SPEED: f64 = 64.0;
const MAX_ZOOM: f64 = 32.0;

const HELP_PANEL: u32 = 0x10_14_1C;
const ERROR_PANEL: u32 = 0x70_10_18;

/// A scene that a person steers.
pub struct Player {
    backdrop: Backdrop,
    renderer: Renderer,
    speed: f64,
    shows_help: bool,
    hint_left: Duration,
    /// Why the last save did not load.
    error: Option<String>,
}

impl Player {
    /// Plays `scene` from its start.
    pub fn new(scene: Scene) -> Self {
        let (backdrop, renderer) = (Backdrop::new(scene), Renderer::new());
        Self { backdrop, renderer, speed: 1.0, shows_help: false, hint_left: HINT_FOR, error: None }
    }

    /// The scene that is showing.
    pub fn scene(&self) -> &Scene {
        self.backdrop.scene()
    }

    /// Whether the picture stays as it is until something is done.
    pub fn is_paused(&self) -> bool {
        self.backdrop.is_paused()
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
        Ok(self.backdrop.step(time.as_secs_f64())?)
    }

    /// Does what a key asks for, unless that is up to the window.
    pub fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Pause if self.is_paused() => self.backdrop.resume(),
            Action::Pause => self.backdrop.pause(),
            Action::ScaleSpeed(factor) => self.set_speed(self.speed * factor)?,
            Action::Step(seconds) => {
                self.backdrop.resume();
                self.backdrop.step(seconds)?;
                self.backdrop.pause();
            }
            Action::Reset => {
                self.set_speed(1.0)?;
                self.backdrop.set_camera(0.0, 0.0)?;
                self.backdrop.set_zoom(1.0)?;
            }
            Action::Help => self.shows_help = !self.shows_help,
            Action::FullScreen | Action::Quit => {}
        }
        // Whoever has found one key needs no hint, and it would stay for as long as a pause does.
        self.hint_left = Duration::ZERO;
        Ok(())
    }

    fn set_speed(&mut self, speed: f64) -> Result<()> {
        self.speed = speed.abs().clamp(MAX_SPEED.recip(), MAX_SPEED).copysign(speed);
        Ok(self.backdrop.set_speed(self.speed, Speed::default())?)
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
        let parts = [
            self.error.as_ref().map(|_| "error".to_owned()),
            self.is_paused().then(|| "paused".to_owned()),
            (self.speed != 1.0).then(|| format!("speed {}", short(self.speed))),
            (zoom != 1.0).then(|| format!("zoom {}", short(zoom))),
            ([x, y] != [0.0; 2]).then(|| format!("camera {x:.0},{y:.0}")),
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
        } else if !self.hint_left.is_zero() {
            overlay.panel(HINT, Corner::Bottom, HELP_PANEL);
        }
        if let Some(error) = &self.error {
            overlay.panel(error, Corner::Top, ERROR_PANEL);
        }
        Ok(())
    }
}
