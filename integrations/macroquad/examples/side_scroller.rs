//! A side-scroller: the art loads with progress, and the game's boards run between the layers.

use crankie_macroquad::{Backdrop, Error, Progress, Renderer, load_with_progress};
use macroquad::prelude::*;

/// One part of the game. Boards are stepped and drawn in order.
trait Board {
    fn step(&mut self, seconds: f64);
    fn draw(&self, renderer: &mut Renderer, backdrop: &Backdrop) -> Result<(), Error>;
}

/// A biplane, which the arrow keys fly up and down.
struct Biplane {
    height: f64,
}

impl Board for Biplane {
    fn step(&mut self, seconds: f64) {
        let climb = f64::from(is_key_down(KeyCode::Up)) - f64::from(is_key_down(KeyCode::Down));
        self.height = (self.height + 160.0 * climb * seconds).clamp(0.0, 250.0);
    }

    fn draw(&self, renderer: &mut Renderer, backdrop: &Backdrop) -> Result<(), Error> {
        renderer.draw_sprite(backdrop, "biplane", [160.0, 260.0 - self.height], 0)
    }
}

/// A barrel that rides on the ground for three seconds and explodes, again and again.
struct Barrel {
    age: f64,
}

impl Board for Barrel {
    fn step(&mut self, seconds: f64) {
        self.age += seconds;
    }

    fn draw(&self, renderer: &mut Renderer, backdrop: &Backdrop) -> Result<(), Error> {
        let x = (520.0 + backdrop.travelled("ground")?[0]).rem_euclid(800.0);
        match ((self.age % 4.0 * 12.0) as usize).checked_sub(36) {
            None => renderer.draw_sprite(backdrop, "barrel", [x, 300.0], 0),
            Some(frame) => renderer.draw_sprite(backdrop, "explosion", [x - 16.0, 280.0], frame),
        }
    }
}

async fn show(progress: Progress) {
    let width = screen_width() * progress.fraction() as f32;
    draw_rectangle(0.0, screen_height() / 2.0, width, 8.0, WHITE);
    next_frame().await;
}

fn window() -> Conf {
    Conf { window_title: "Side-scroller".into(), window_height: 450, ..Default::default() }
}

#[macroquad::main(window)]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    set_pc_assets_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes"));
    let mut backdrop = load_with_progress("side-scroller/scene.toml", show).await?;
    backdrop.set_seed("tufts", (miniquad::date::now() * 1000.0) as i64)?;
    let mut renderer = Renderer::new()?;
    let mut boards: [&mut dyn Board; 2] =
        [&mut Barrel { age: 0.0 }, &mut Biplane { height: 140.0 }];
    loop {
        let seconds = get_frame_time().into();
        backdrop.step(seconds)?;
        renderer.begin_frame()?;
        renderer.draw(&backdrop, backdrop.layers(None, Some("ground"))?)?;
        for board in &mut boards {
            board.step(seconds);
            board.draw(&mut renderer, &backdrop)?;
        }
        renderer.draw(&backdrop, backdrop.layers(Some("tufts"), None)?)?;
        next_frame().await;
    }
}
