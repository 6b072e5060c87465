//! The examples of `docs/macroquad.md`, word for word. Its first is the `background` example.

use crankie_macroquad::{Renderer, load_with_progress};
use crankie_testkit::snippets::{assert_shown, dependencies};
use crankie_testkit::{Tolerance, assert_close};
use macroquad::prelude::*;

use crate::{cpu, screen};

#[test]
fn the_page_shows_this_code() {
    let example = include_str!("../../examples/background.rs");
    assert_shown(
        "docs/macroquad.md",
        &[include_str!("guide.rs"), example, &dependencies("macroquad")],
    );
}

pub async fn it_loads_draws_and_follows_a_camera() -> Result<(), Box<dyn std::error::Error>> {
    let backdrop = load_with_progress("side-scroller/scene.toml", async |progress| {
        draw_rectangle(0.0, 0.0, screen_width() * progress.fraction() as f32, 8.0, WHITE);
        next_frame().await;
    })
    .await?;

    let (mut backdrop, mut renderer, [x, y], frame) = (backdrop, Renderer::new()?, [50.0; 2], 4);
    renderer.draw(&backdrop, backdrop.layers(None, Some("ground"))?)?;
    draw_circle(x, y, 20.0, RED);
    renderer.draw_sprite(&backdrop, "explosion", [300.0, 280.0], frame)?;
    renderer.draw(&backdrop, backdrop.layers(Some("tufts"), None)?)?;
    assert_eq!(screen().await.at(50, 50), <[u8; 4]>::from(RED));

    let expected = cpu(&backdrop, renderer.view());
    let camera = Camera2D {
        target: vec2(400.0, 225.0),
        zoom: 1.0 / vec2(400.0, 225.0),
        ..Default::default()
    };
    set_camera(&camera);
    renderer.follow_camera(&camera, &mut backdrop)?;
    renderer.draw(&backdrop, ..)?;
    set_default_camera();
    assert_close("macroquad guide", &expected, &screen().await, Tolerance::AT_ANY_SCALE);
    Ok(())
}
