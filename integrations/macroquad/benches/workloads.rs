//! Every feature at its usual size and at ten times that, to the end of macroquad's OpenGL calls:
//! first into one pixel, so that the driver has nothing to fill, and then as whole frames.
//!
//! `cargo bench --bench workloads -- [FEATURE…]`, with a display.

use crankie_macroquad::{Backdrop, Renderer};
use crankie_testkit::workloads::time_workloads;
use macroquad::prelude::*;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[macroquad::main("Workloads")]
async fn main() {
    for (title, is_whole) in [("macroquad, one pixel", false), ("macroquad, drawn", true)] {
        time_workloads(title, |workload| {
            let (workload, [width, height]) = (workload.clone(), workload.size);
            let mut backdrop = Backdrop::new(crankie_assets::load(&workload.path).unwrap());
            let mut renderer = Renderer::new().unwrap();
            let design = Vec2::from(backdrop.scene().size().unwrap().map(|side| side as f32));
            let camera_on = |target| Camera2D {
                render_target: Some(target),
                ..Camera2D::from_display_rect(Rect::new(0.0, 0.0, design.x, design.y))
            };
            let (screen, pixel) = (render_target(width, height), render_target(1, 1));
            let drawn = if is_whole { screen.clone() } else { pixel };
            let (followed, set) = (camera_on(screen), camera_on(drawn.clone()));
            move |frame| {
                backdrop.step(1.0 / 60.0).unwrap();
                backdrop.set_zoom(workload.zoom(frame).unwrap_or(1.0)).unwrap();
                renderer.begin_frame().unwrap();
                set_camera(&set);
                renderer.follow_camera(&followed, &mut backdrop).unwrap();
                renderer.draw(&backdrop, ..).unwrap();
                // Changing the camera sends the draw calls, and reading waits for them.
                set_default_camera();
                drawn.texture.get_texture_data();
            }
        });
    }
}
