//! A map from a cocos2d atlas that stands still while it fades in, and then moves down.
//! Give `nearest.toml` as the argument to see it move by whole pixels.

use anyhow::Result;
use crankie::{Backdrop, Loader, Renderer, Speed, Target};
use crankie_classics::{Game, play, scene_path};

const TRANSITION_SECONDS: f64 = 1.5;

pub(crate) struct ScrollingMap(Backdrop);

impl ScrollingMap {
    pub(crate) fn enter(file: &str) -> Result<Self> {
        let mut map = crankie::load(scene_path("scrolling-map").join(file))?;
        map.set_speed(0.0, Speed::default())?;
        let menu = Loader::new("menu.toml", b"[[layer]]\ncolor = '#14283c'")?.finish()?;
        let mut backdrop = Backdrop::new(menu);
        backdrop.fade_to(&map, TRANSITION_SECONDS)?;
        Ok(Self(backdrop))
    }
}

impl Game for ScrollingMap {
    fn step(&mut self, seconds: f64) -> Result<()> {
        let was_fading = self.0.is_fading();
        self.0.step(seconds)?;
        if was_fading && !self.0.is_fading() {
            self.0.set_speed(1.0, Speed::default())?;
        }
        Ok(())
    }

    fn draw(&self, renderer: &mut Renderer, target: &mut Target<'_>) -> Result<()> {
        renderer.render(&self.0, target);
        Ok(())
    }
}

fn main() -> Result<()> {
    let file = std::env::args().nth(1).unwrap_or_else(|| "scene.toml".into());
    play("Scrolling map", [400, 710], ScrollingMap::enter(&file)?)
}
