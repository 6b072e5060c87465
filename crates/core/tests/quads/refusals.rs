//! Draws that are past a limit, or that the host takes back.

use crankie_core::quads::Tessellator;
use crankie_core::{Backdrop, View};
use crankie_testkit::{art, backdrop, too_large_for_quads, view};

use crate::host::{gpu, tessellator};

/// All that a host is told in some frames, in which `upset` comes before each draw of `scenes`.
fn told(scenes: &[(&Backdrop, usize)], mut upset: impl FnMut(&mut Tessellator)) -> Vec<String> {
    let (mut tessellator, mut told) = (tessellator(gpu()), Vec::new());
    for frame in 0..2 {
        told.push(format!("{:?}", tessellator.begin_frame()));
        for &(scene, layers) in scenes {
            upset(&mut tessellator);
            let data = tessellator.list(scene, &view(480, 270), ..layers + frame).unwrap();
            assert!(!data.textures.is_empty() || frame > 0);
            told.push(format!("{:?}", (data.textures, data.batches, data.vertices)));
            told.push(tessellator.texture_bytes().to_string());
        }
    }
    told
}

#[track_caller]
fn assert_refused(large: &Backdrop, output: &View, cause: &str) {
    let plain = backdrop("[[layer]]\nimage = 'a'", &[("a", art::noise([30, 20], 1))]);
    let scenes = [(large, 1), (&plain, 1)];
    let upset = told(&scenes, |tessellator| {
        let refusal = tessellator.list(large, output, ..).map(drop).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    });
    assert!(upset == told(&scenes, |_| {}), "a refused draw has changed a later one");
}

#[test]
fn too_many_textures_are_refused() {
    let (scene, art) = too_large_for_quads();
    assert_refused(&backdrop(&scene, &[("a.png", art)]), &view(480, 270), "1.1 GB of textures");
}

#[test]
fn too_many_quads_are_refused() {
    let layer = "[[layer]]\nimage = 'a'\nopacity = 0.5\nbands = { count = 4096, speed = [1, 2] }\n";
    let mut scene = backdrop(&layer.repeat(128), &[("a", art::noise([64, 4096], 1))]);
    scene.set_camera(1000.5, 0.0).unwrap();
    assert_refused(&scene, &view(16_384, 2048), "4 million quads");
}

#[test]
fn a_refused_draw_uses_up_none_of_its_frame() {
    let (scene, art) = too_large_for_quads();
    let (large, view) = (backdrop(&scene, &[("a.png", art)]), view(480, 270));
    let mut tessellator = tessellator(gpu());
    tessellator.list(&large, &view, ..120).unwrap();
    tessellator.begin_frame();
    // Each half fits a frame, and the textures of the first are there already.
    assert!(tessellator.list(&large, &view, ..).is_err());
    tessellator.list(&large, &view, 120..240).unwrap();
}

#[test]
fn a_cancelled_draw_leaves_no_trace() {
    let art = [("a", art::noise([300, 200], 1)), ("b", art::oval([30, 20], 2))];
    let scene = backdrop("[[layer]]\nimage = 'a'\n[[layer]]\nimage = 'b'", &art);
    let upset = told(&[(&scene, 1)], |tessellator| {
        tessellator.list(&scene, &view(2000, 900), ..).unwrap();
        tessellator.cancel();
    });
    assert!(upset == told(&[(&scene, 1)], |_| {}));
}

#[test]
fn a_very_long_list_is_whole() {
    let layer = "[[layer]]\nimage = 'a'\nopacity = 0.5\nbands = { count = 1024, speed = [1, 2] }\n";
    let mut scene = backdrop(&layer.repeat(40), &[("a", art::noise([64, 1024], 1))]);
    scene.set_camera(1000.5, 0.0).unwrap();
    let (mut tessellator, view) = (tessellator(gpu()), view(8192, 1024));
    let data = tessellator.list(&scene, &view, ..).unwrap();
    assert!(data.quad_count() > 300_000);
    assert_eq!(data.overdraw(&view), 40.0);
    assert_eq!(data.batches.last().unwrap().quads().end, data.quad_count());
}
