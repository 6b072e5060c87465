//! The adapter in a real window, compared with the CPU renderer.

mod guide;

use std::path::Path;
use std::sync::mpsc;

use crankie_macroquad::{Backdrop, Renderer, Speed, View, load, load_with_progress};
use crankie_testkit::{Difference, Shot, Tolerance, art, assert_close, write_host_scenes};
use macroquad::prelude::*;
use macroquad::telemetry::{self, textures_count};

const SIZE: [u32; 2] = [480, 270];

/// macroquad opens one window in a process, so one test holds every check.
#[test]
#[ignore = "needs a display with OpenGL"]
fn everything_is_drawn_as_the_cpu_draws_it() {
    let (finished, outcome) = mpsc::channel();
    let window = Conf { window_width: 480, window_height: 270, ..Default::default() };
    macroquad::Window::from_config(window, async move {
        let folder = tempfile::tempdir().unwrap();
        set_pc_assets_folder(folder.path().to_str().unwrap());
        the_host_scenes(folder.path(), 4096).await;
        the_host_scenes(folder.path(), 128).await;
        control_and_a_fade().await;
        a_preloaded_cut().await;
        a_camera_with_a_viewport().await;
        a_camera_with_a_render_target().await;
        a_turned_camera().await;
        more_quads_than_a_draw_call_holds(folder.path()).await;
        textures_are_freed(folder.path()).await;
        missing_files(folder.path()).await;
        a_draw_that_is_too_large();
        the_side_scroller().await;
        many_sprites_share_a_draw_call().await;
        guide::it_loads_draws_and_follows_a_camera().await.unwrap();
        a_resized_window().await;
        finished.send(()).unwrap();
    });
    outcome.try_recv().expect("the window stayed open to the end");
}

fn cpu(backdrop: &Backdrop, view: View) -> Shot {
    let mut frame = crankie_cpu::Frame::new(view);
    crankie_cpu::Renderer::new().render(backdrop, &mut frame.target());
    Shot::new(view.size(), frame.bytes())
}

/// What has been drawn in this frame, which it then ends.
async fn screen() -> Shot {
    let image = get_screen_data();
    next_frame().await;
    let size = [image.width, image.height].map(u32::from);
    let upside_down = Shot::new(size, &image.bytes);
    Shot::paint(size, |x, y| {
        let [red, green, blue, _] = upside_down.at(x, size[1] - 1 - y);
        [red, green, blue, 255]
    })
}

async fn assert_draws(name: &str, renderer: &mut Renderer, backdrop: &Backdrop, size: [u32; 2]) {
    renderer.begin_frame().unwrap();
    renderer.draw(backdrop, ..).unwrap();
    let (expected, actual) = (cpu(backdrop, View::new(size[0], size[1]).unwrap()), screen().await);
    println!("{name}: {:.2?}", Difference::between(&expected, &actual));
    // Any other size shrinks detailed art, of which single pixels differ more.
    let tolerance = if size == SIZE { Tolerance::FOR_HOST_SCENES } else { Tolerance::AT_ANY_SCALE };
    assert_close(&format!("macroquad {name}"), &expected, &actual, tolerance);
}

async fn the_host_scenes(folder: &Path, texture_limit: u32) {
    let mut renderer = Renderer::with_texture_limit(texture_limit).unwrap();
    for scene in write_host_scenes(folder).unwrap() {
        let mut backdrop = load(&format!("{}.json", scene.name)).await.unwrap();
        backdrop.seek(scene.time).unwrap();
        backdrop.set_camera(scene.camera[0], scene.camera[1]).unwrap();
        backdrop.set_zoom(scene.zoom).unwrap();
        let name = format!("{} in textures of {texture_limit}", scene.name);
        assert_draws(&name, &mut renderer, &backdrop, scene.size).await;
    }
}

fn a_draw_that_is_too_large() {
    let (scene, art) = crankie_testkit::too_large_for_quads();
    let mut renderer = Renderer::new().unwrap();
    let refusal = renderer.draw(&crankie_testkit::backdrop(&scene, &[("a.png", art)]), ..);
    assert!(refusal.unwrap_err().to_string().contains("1.1 GB"));
}

async fn control_and_a_fade() {
    let mut backdrop = load("parallax.json").await.unwrap();
    backdrop.set_speed(5.0, Speed { layer: Some("near"), ramp: 1.0 }).unwrap();
    backdrop.set_opacity("far", 0.5).unwrap();
    backdrop.fade_to(&load("gradient.json").await.unwrap(), 2.0).unwrap();
    backdrop.step(0.7).unwrap();
    assert_draws("fade", &mut Renderer::new().unwrap(), &backdrop, SIZE).await;
}

async fn a_preloaded_cut() {
    let (next, mut renderer) = (load("parallax.json").await.unwrap(), Renderer::new().unwrap());
    next_frame().await;
    assert_eq!([(); 2].map(|()| renderer.preload(&next).unwrap()), [false, true]);
    let preloaded = textures_count();
    renderer.draw(&next, ..).unwrap();
    assert_eq!(textures_count(), preloaded);
    next_frame().await;
    assert_draws("preloaded", &mut renderer, &next, SIZE).await;
}

async fn a_camera_with_a_viewport() {
    let (mut backdrop, mut renderer) =
        (load("parallax.json").await.unwrap(), Renderer::new().unwrap());
    let camera = Camera2D {
        target: vec2(1240.25, 165.0),
        zoom: vec2(2.0 / 120.0, 2.0 / 135.0),
        viewport: Some((240, 0, 240, 270)),
        ..Default::default()
    };
    let mut expected = backdrop.clone();
    expected.set_camera(1000.25, 30.0).unwrap();
    let half = cpu(&expected, View::new(240, 270).unwrap().with_engine_scale(2.0).unwrap());
    // macroquad's own drawing stays in order, and in the same world.
    let expected = Shot::paint(SIZE, |x, y| match (x, y) {
        (..240, _) => [0, 0, 0, 255],
        (360..380, 135..155) => [255; 4],
        _ => half.at(x - 240, y),
    });
    set_camera(&camera);
    renderer.follow_camera(&camera, &mut backdrop).unwrap();
    renderer.draw(&backdrop, ..).unwrap();
    draw_rectangle(1240.25, 165.0, 10.0, 10.0, WHITE);
    set_default_camera();
    assert_close("macroquad viewport", &expected, &screen().await, Tolerance::AT_ANY_SCALE);
}

async fn a_camera_with_a_render_target() {
    let (mut backdrop, mut renderer) =
        (load("nearest.json").await.unwrap(), Renderer::new().unwrap());
    let target = render_target(240, 135);
    let area = Rect::new(0.0, 0.0, 480.0, 270.0);
    let camera =
        Camera2D { render_target: Some(target.clone()), ..Camera2D::from_display_rect(area) };
    let expected = cpu(&backdrop, View::new(240, 135).unwrap());
    set_camera(&camera);
    renderer.follow_camera(&camera, &mut backdrop).unwrap();
    renderer.draw(&backdrop, ..).unwrap();
    set_default_camera();
    let upright = DrawTextureParams { flip_y: true, ..Default::default() };
    draw_texture_ex(&target.texture, 0.0, 0.0, WHITE, upright);
    let whole = screen().await;
    let actual = Shot::paint([240, 135], |x, y| whole.at(x, y));
    assert_close("macroquad render target", &expected, &actual, Tolerance::AT_ANY_SCALE);
}

async fn a_turned_camera() {
    let (mut backdrop, mut renderer) =
        (load("parallax.json").await.unwrap(), Renderer::new().unwrap());
    let (target, zoom) = (vec2(270.0, 135.0), 1.0 / vec2(240.0, 135.0));
    let camera = Camera2D { target, zoom, rotation: 20.0, ..Default::default() };
    let mut expected = backdrop.clone();
    expected.set_camera(30.0, 0.0).unwrap();
    // macroquad turns the world, and so the camera the other way.
    expected.set_camera_angle(-20.0).unwrap();
    set_camera(&camera);
    renderer.follow_camera(&camera, &mut backdrop).unwrap();
    renderer.draw(&backdrop, ..).unwrap();
    set_default_camera();
    let pixel = backdrop.to_screen(&renderer.view(), None, [300.0, 100.0]).unwrap();
    assert!(
        DVec2::from(pixel).as_vec2().abs_diff_eq(camera.world_to_screen(vec2(300.0, 100.0)), 0.01)
    );
    let expected = cpu(&expected, View::new(480, 270).unwrap());
    assert_close("macroquad turned", &expected, &screen().await, Tolerance::AT_ANY_SCALE);
}

async fn more_quads_than_a_draw_call_holds(folder: &Path) {
    art::plain([4, 4], [255, 255, 255, 90]).save(&folder.join("dot.png")).unwrap();
    let scene = "size = [480, 270]\nbackground = 'navy'\nfilter = 'nearest'\n\
        [[layer]]\nscatter = { images = ['dot.png'], count = 5000 }";
    std::fs::write(folder.join("many.toml"), scene).unwrap();
    let backdrop = load("many.toml").await.unwrap();
    assert_draws("many quads", &mut Renderer::new().unwrap(), &backdrop, SIZE).await;
}

async fn textures_are_freed(folder: &Path) {
    std::fs::write(folder.join("sky.toml"), "[[layer]]\nimage = 'sky.png'").unwrap();
    next_frame().await;
    let before = textures_count();
    let mut renderer = Renderer::new().unwrap();
    renderer.draw(&load("sky.toml").await.unwrap(), ..).unwrap();
    assert!(textures_count() > before);
    for _ in 0..4 {
        next_frame().await;
        renderer.begin_frame().unwrap();
    }
    assert_eq!(textures_count(), before, "after the backdrop is dropped");

    // That is more renderers than macroquad has room for materials.
    let backdrop = load("tiny-tile.json").await.unwrap();
    let mut renderers: Vec<_> = (0..40).map(|_| Renderer::new().unwrap()).collect();
    renderers.iter_mut().for_each(|renderer| renderer.draw(&backdrop, ..).unwrap());
    drop(renderers);
    next_frame().await;
    assert_eq!(textures_count(), before, "after the renderers are dropped");
}

async fn missing_files(folder: &Path) {
    let scene = "[[layer]]\nimage = 'gone.png'\n[[layer]]\nimage = 'lost.png'";
    std::fs::write(folder.join("bad.toml"), scene).unwrap();
    let error = load("bad.toml").await.unwrap_err().to_string();
    for part in ["bad.toml:2:", "gone.png", "bad.toml:4:", "lost.png"] {
        assert!(error.contains(part), "{part:?} is not in: {error}");
    }
    let error = load("absent.toml").await.unwrap_err().to_string();
    assert_eq!(error, "absent.toml: could not be read: it was not found");
}

async fn the_side_scroller() {
    set_pc_assets_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes"));
    let mut steps = Vec::new();
    let loading = load_with_progress("side-scroller/scene.toml", async |progress| {
        steps.push((progress.done, progress.total));
        next_frame().await;
    });
    let mut backdrop = loading.await.unwrap();
    assert_eq!(steps, [(0, 3), (1, 3), (2, 3), (3, 3)]);
    backdrop.set_seed("tufts", 5).unwrap();
    backdrop.step(3.21).unwrap();

    let mut renderer = Renderer::new().unwrap();
    let (mut cpu, mut frame) =
        (crankie_cpu::Renderer::new(), crankie_cpu::Frame::new(renderer.view()));
    let behind = backdrop.layers(None, Some("ground")).unwrap();
    renderer.draw(&backdrop, behind.clone()).unwrap();
    cpu.draw(&backdrop, behind.clone(), &mut frame.target());
    for index in 0..12 {
        let at = [index as f64 * 65.5, 270.0];
        renderer.draw_sprite(&backdrop, "explosion", at, index).unwrap();
        cpu.draw_sprite(&backdrop, "explosion", at, index, &mut frame.target()).unwrap();
    }
    renderer.draw(&backdrop, behind.end..).unwrap();
    cpu.draw(&backdrop, behind.end.., &mut frame.target());
    let expected = Shot::new(SIZE, frame.bytes());
    assert_close("macroquad side-scroller", &expected, &screen().await, Tolerance::AT_ANY_SCALE);
    assert!(renderer.draw_sprite(&backdrop, "implosion", [0.0; 2], 0).is_err());
}

async fn many_sprites_share_a_draw_call() {
    let (backdrop, mut renderer) =
        (load("side-scroller/scene.toml").await.unwrap(), Renderer::new().unwrap());
    let copies = (0..300).map(|index| ([index as f64 * 2.5, (index % 17 * 20) as f64], index));
    for (at, frame) in copies.clone() {
        renderer.draw_sprite(&backdrop, "explosion", at, frame).unwrap();
    }
    telemetry::capture_frame();
    let one_by_one = screen().await;
    renderer.draw_sprites(&backdrop, "explosion", copies).unwrap();
    assert_close("macroquad sprites", &one_by_one, &screen().await, Tolerance::NONE);
    assert_eq!(telemetry::drawcalls().len(), 1);
}

async fn a_resized_window() {
    let (backdrop, mut renderer) =
        (load("side-scroller/scene.toml").await.unwrap(), Renderer::new().unwrap());
    request_new_screen_size(601.0, 400.0);
    let start = get_time();
    while screen_width() != 601.0 {
        assert!(get_time() - start < 60.0, "the window kept its size");
        next_frame().await;
    }
    next_frame().await;
    assert_draws("resized", &mut renderer, &backdrop, [601, 400]).await;
}
