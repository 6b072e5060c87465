//! A scrolling background that fills the window.

use crankie_macroquad::{Renderer, load};
use macroquad::prelude::*;

#[macroquad::main("Background")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    set_pc_assets_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes"));
    let mut backdrop = load("side-scroller/scene.toml").await?;
    let mut renderer = Renderer::new()?;
    loop {
        backdrop.step(get_frame_time().into())?;
        renderer.begin_frame()?;
        renderer.draw(&backdrop, ..)?;
        next_frame().await;
    }
}
