//! A phone shooter's background: one picture moving down, under two lines of text.

use anyhow::Result;
use crankie::{Backdrop, Renderer, Target};
use crankie_classics::{Game, play, scene_path};

struct Shooter(Backdrop);

impl Game for Shooter {
    fn step(&mut self, seconds: f64) -> Result<()> {
        Ok(self.0.step(seconds)?)
    }

    fn draw(&self, renderer: &mut Renderer, target: &mut Target<'_>) -> Result<()> {
        renderer.render(&self.0, target);
        Ok(())
    }
}

fn main() -> Result<()> {
    let backdrop = crankie::load(scene_path("shooter/scene.toml"))?;
    play("Shooter", [375, 667], Shooter(backdrop))
}
