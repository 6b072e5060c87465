//! Picture tests of the classic backgrounds, the gallery and the built-in scene.

mod gallery;
mod living;
mod scrolling_map;
mod shooter;
mod side_scroller;

use crankie::{Backdrop, Frame, Renderer, View};
use crankie_classics::Game;
use crankie_testkit::Shot;

fn render(backdrop: &Backdrop, view: View) -> Shot {
    let mut frame = Frame::new(view);
    Renderer::new().render(backdrop, &mut frame.target());
    Shot::new(view.size(), frame.bytes())
}

fn render_at(backdrop: &Backdrop, view: View, seconds: f64) -> Shot {
    let mut backdrop = backdrop.clone();
    backdrop.seek(seconds).unwrap();
    render(&backdrop, view)
}

fn screenshot(game: &impl Game, view: View) -> Shot {
    let mut frame = Frame::new(view);
    game.draw(&mut Renderer::new(), &mut frame.target()).unwrap();
    Shot::new(view.size(), frame.bytes())
}

/// The pixels of a PNG under `scenes/`, with no scene involved.
fn art(file: &str) -> Shot {
    let bytes = std::fs::read(crankie_classics::scene_path(file)).unwrap();
    let image = crankie::assets::decode_image(&bytes).unwrap();
    Shot::new(image.size(), image.texels().as_flattened())
}
