//! Draws that are past a limit.

use crankie_core::quads::Host;
use crankie_core::{Backdrop, View};
use crankie_testkit::{
    Difference, art, assert_close, backdrop, reference, too_large_for_quads, view,
};

use crate::batcher::Batcher;

/// Asserts that the draw lists nothing, and that the next one in its frame is right.
#[track_caller]
fn assert_refused(large: &Backdrop, output: &View, cause: &str) {
    let (mut host, small) = (Batcher::new(Host::default()), view(48, 27));
    let plain = backdrop("[[layer]]\nimage = 'a'", &[("a", art::noise([30, 20], 1))]);
    for _ in 0..2 {
        host.begin(&small);
        let held = host.quads.texture_bytes();
        let list = host.quads.list(large, output, ..);
        assert!(list.quads.is_empty() && list.textures.is_empty());
        assert_eq!(host.quads.texture_bytes(), held);
        host.draw(&plain, &small, ..);
        assert_close(cause, &reference(&plain, &small), &host.shot(), Difference::AT_SCALE_ONE);
        let refusal = host.quads.check_draws().unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    // The textures that the refused draws wanted are still reported when they come to be used.
    host.begin(&small);
    let list = host.quads.list(large, output, ..1);
    let is_new = |id| list.textures.iter().any(|texture| texture.id == id);
    assert!(!list.quads.is_empty() && list.quads.iter().all(|quad| is_new(quad.texture)));
    host.quads.check_draws().unwrap();
}

#[test]
fn too_many_textures_are_refused() {
    let (scene, art) = too_large_for_quads();
    assert_refused(&backdrop(&scene, &[("a.png", art)]), &view(480, 270), "1.1 GB of textures");
}

#[test]
fn too_many_quads_are_refused() {
    let layer = "[[layer]]\nimage = 'a'\nopacity = 0.5\nbands = { count = 4096, speed = [1, 2] }\n";
    let mut scene = backdrop(&layer.repeat(256), &[("a", art::noise([64, 4096], 1))]);
    scene.set_camera(1000.5, 0.0).unwrap();
    assert_refused(&scene, &view(4096, 4096), "4 million quads");
}
