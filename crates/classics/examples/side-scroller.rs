//! A side-scroller whose own boards step and draw in the same loop, between the scene's layers.

use anyhow::Result;
use crankie::{Backdrop, Loader, Progress, Renderer, Target};
use crankie_classics::{Game, play, scene_path};

/// One part of the game.
trait Board {
    fn step(&mut self, seconds: f64);
    /// What to draw: a sprite's name, its top-left corner and its frame.
    fn draw(&self, backdrop: &Backdrop) -> Result<(&'static str, [f64; 2], usize)>;
}

/// Flies on the spot. The number is its age in seconds.
struct Biplane(f64);

impl Board for Biplane {
    fn step(&mut self, seconds: f64) {
        self.0 += seconds;
    }

    fn draw(&self, _: &Backdrop) -> Result<(&'static str, [f64; 2], usize)> {
        Ok(("biplane", [180.0, 150.0 + 40.0 * self.0.sin()], 0))
    }
}

/// Stands on the ground, and blows up every three seconds.
struct Barrel(f64);

impl Board for Barrel {
    fn step(&mut self, seconds: f64) {
        self.0 = (self.0 + seconds) % 3.0;
    }

    fn draw(&self, backdrop: &Backdrop) -> Result<(&'static str, [f64; 2], usize)> {
        let x = (600.0 + backdrop.travelled("ground")?[0]).rem_euclid(900.0) - 50.0;
        Ok(match self.0 - 2.5 {
            ..0.0 => ("barrel", [x, 330.0], 0),
            burning => ("explosion", [x - 16.0, 316.0], (burning * 24.0) as usize),
        })
    }
}

pub(crate) struct SideScroller {
    backdrop: Backdrop,
    /// From back to front, each with the layer that it goes over.
    boards: Vec<(&'static str, Box<dyn Board>)>,
}

impl SideScroller {
    pub(crate) fn load(seed: i64, on_progress: impl FnMut(Progress) + Send) -> Result<Self> {
        let mut loader = Loader::open(scene_path("side-scroller/scene.toml"))?;
        loader.read_files(on_progress);
        let mut backdrop = Backdrop::new(loader.finish()?);
        backdrop.set_seed("tufts", seed)?;
        Ok(Self {
            backdrop,
            boards: vec![("hills", Box::new(Biplane(0.0))), ("tufts", Box::new(Barrel(0.0)))],
        })
    }
}

impl Game for SideScroller {
    fn step(&mut self, seconds: f64) -> Result<()> {
        self.boards.iter_mut().for_each(|(_, board)| board.step(seconds));
        Ok(self.backdrop.step(seconds)?)
    }

    fn draw(&self, renderer: &mut Renderer, target: &mut Target<'_>) -> Result<()> {
        let mut drawn = 0;
        for (layer, board) in &self.boards {
            let behind = self.backdrop.layers(None, Some(layer))?.end;
            renderer.draw(&self.backdrop, drawn..behind, target);
            let (sprite, corner, frame) = board.draw(&self.backdrop)?;
            renderer.draw_sprite(&self.backdrop, sprite, corner, frame, target)?;
            drawn = behind;
        }
        renderer.draw(&self.backdrop, drawn.., target);
        Ok(())
    }
}

fn main() -> Result<()> {
    let report = |files: Progress| eprintln!("loaded {} of {}", files.done, files.total);
    play("Side-scroller", [800, 450], SideScroller::load(fastrand::i64(0..1 << 32), report)?)
}
