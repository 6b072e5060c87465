//! The quad budgets, on real art.
#![cfg(all(feature = "fs", feature = "images", feature = "toml"))]

use crankie::View;
use crankie::quads::{Capabilities, Tessellator};

#[test]
#[ignore = "needs ../shared"]
fn real_scenes_take_at_most_two_screens_and_400_quads() {
    for name in ["hills", "night", "dusk"] {
        let path = format!("{}/../../../shared/scenes/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let (mut backdrop, view) = (crankie::load(path).unwrap(), View::new(1920, 1080).unwrap());
        let mut quads = Tessellator::new(Capabilities::default()).unwrap();
        for frame in 0..2000 {
            backdrop.step(0.137).unwrap();
            quads.begin_frame();
            let list = quads.list(&backdrop, &view, ..).unwrap();
            let (count, overdraw) = (list.quad_count(), list.overdraw(&view));
            assert!(count <= 400 && overdraw <= 2.0, "{name}: {count} quads, {overdraw} screens");
            assert_eq!(list.textures.is_empty(), frame > 0);
        }
    }
}
