//! The draw list on real art.
#![cfg(all(feature = "cpu", feature = "fs", feature = "images", feature = "toml"))]

#[allow(dead_code)]
#[path = "../../core/tests/quads/host.rs"]
mod host;
#[path = "../../core/tests/quads/raster.rs"]
mod raster;

use std::path::PathBuf;

use crankie::{Frame, Renderer};
use crankie_testkit::{Difference, Shot, assert_close, view};
use host::{drawn, gpu, tessellator};

fn path_of(name: &str) -> PathBuf {
    format!("{}/../../../shared/scenes/{name}.toml", env!("CARGO_MANIFEST_DIR")).into()
}

#[test]
#[ignore = "needs ../shared"]
fn real_scenes_take_few_screens_and_quads() {
    for (name, max_quads, max_overdraw) in [
        ("hills", 400, 2.0),
        ("night", 400, 2.0),
        ("dusk", 400, 2.0),
        ("turned/night-rolled", 1000, 3.0),
        ("turned/pattern", 400, 2.01),
    ] {
        let (mut backdrop, view, mut tessellator) =
            (crankie::load(path_of(name)).unwrap(), view(1920, 1080), tessellator(gpu()));
        let mut worst = (0, 0.0_f64);
        for frame in 0..1000 {
            backdrop.step(0.277).unwrap();
            tessellator.begin_frame();
            let data = tessellator.list(&backdrop, &view, ..).unwrap();
            worst = (worst.0.max(data.quad_count()), worst.1.max(data.overdraw(&view)));
            assert_eq!(data.textures.is_empty(), frame > 0);
        }
        assert!(worst.0 <= max_quads && worst.1 <= max_overdraw, "{name}: {worst:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shrunk_art_agrees_with_the_compositor() {
    // Each with the zoom at which this view shows a texel of its art as a pixel.
    let view = view(320, 180);
    for (name, unshrunk) in [("night", 6.0), ("dusk", 6.0 / 6.75)] {
        let text = std::fs::read_to_string(path_of(name)).unwrap().replace("nearest", "linear");
        let art = format!("{}/../art/", path_of(name).parent().unwrap().display());
        let path = format!("{}/shrunk-{name}.toml", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, text.replace("../art/", &art.replace('\\', "/"))).unwrap();
        let mut backdrop = crankie::load(path).unwrap();
        for (scale, seconds) in [0.9, 0.7, 0.5, 0.37, 0.25].into_iter().zip([0.0, 1.013].repeat(3))
        {
            backdrop.set_zoom(unshrunk * scale).and(backdrop.seek(seconds)).unwrap();
            let mut frame = Frame::new(view);
            Renderer::new().render(&backdrop, &mut frame.target());
            let (expected, shot) =
                (Shot::new(view.size(), frame.bytes()), drawn(gpu(), &backdrop, &view));
            assert_close(
                &format!("{name} at {scale}"),
                &expected,
                &shot,
                Difference { most: 128, mean: 1.0, line: 16.0 },
            );
        }
    }
}
