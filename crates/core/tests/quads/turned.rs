//! Turned layers and floors.

use crankie_core::Backdrop;
use crankie_testkit::{Difference, Shot, art, assert_close, backdrop, reference, view};

use crate::host::{canvas, drawn, gpu, hosts, tessellator};

/// Drawn twice it is denser, and drawn never it is clear, so every crack and overlap shows.
const GLASS: [u8; 4] = [0, 255, 0, 128];

/// Layers that cover every pixel once, each cut into quads in another way.
const COVERING: [&str; 9] = [
    "image = 'a'",
    "image = 'a'\nscale = 0.37\nmirror = true",
    "image = 'wide'\nscale = [1.3, 2.1]\nfilter = 'nearest'",
    "image = 'a'\nrepeat = 'x'\nextend = true\nscale = 1.7\nfilter = 'sharp'",
    "image = 'a'\nrepeat = 'none'\nextend = true",
    "images = ['a', 'wide', 'a']\nshuffle = 3",
    "image = 'a'\nbands = { count = 13, speed = [0.5, 2] }",
    "image = 'a'\nperspective = { horizon = -300 }",
    "gradient = ['#00ff0080', '#00ff0080', '#00ff0080']",
];

fn rolled(layers: &str, art: &[(&str, Shot)], degrees: f64) -> Backdrop {
    backdrop(&format!("camera_angle = {degrees}\n{layers}"), art)
}

#[test]
fn no_pixel_is_missed_or_drawn_twice_at_any_angle() {
    let art = [("a", art::plain([45, 40], GLASS)), ("wide", art::plain([130, 40], GLASS))];
    let (mut rng, size) = (fastrand::Rng::with_seed(1), [211, 130]);
    let angles = [0.0, 1e-4, 0.01, 45.0, 89.99, 90.0, 180.0, 270.0];
    let angles: Vec<_> = angles.into_iter().chain((0..16).map(|_| 360.0 * rng.f64())).collect();
    for (keys, degrees) in COVERING.iter().flat_map(|keys| angles.iter().map(move |&to| (keys, to)))
    {
        let mut scene = rolled(&format!("[[layer]]\n{keys}"), &art, degrees);
        scene.set_camera(500.0 * rng.f64(), 50.0 * rng.f64()).unwrap();
        for host in &hosts()[..3] {
            let (name, shot) = (format!("{degrees} {keys}"), drawn(*host, &scene, &view(211, 130)));
            assert_close(&name, &art::plain(size, GLASS), &shot, Difference::NONE);
        }
    }
}

#[test]
fn solid_layers_hide_only_what_they_cover() {
    let art = [("ridge", art::ridge([500, 300], 1)), ("oval", art::oval([400, 260], 2))];
    let layers = "background = 'red'\n[[layer]]\nimage = 'ridge'\nangle = 12\n\
        [[layer]]\nimage = 'oval'\nrepeat = 'none'\nanchor = 'center'\n\
        [[layer]]\nimage = 'ridge'\nrepeat = 'x'\nanchor = 'bottom'\noffset = [0, 80]";
    for (degrees, host) in
        [3.0, 45.0, 90.0, 200.0].into_iter().flat_map(|to| [(to, gpu()), (to, canvas())])
    {
        let (scene, view) = (rolled(layers, &art, degrees), view(640, 360));
        let mut all = crate::host::Host::new(host);
        all.tessellator.set_occlusion(false);
        let rounding = Difference { most: 3, mean: 0.05, line: 0.5 };
        assert_close("hidden", &all.frame(&scene, &view), &drawn(host, &scene, &view), rounding);
    }
}

#[test]
fn outer_edges_are_smooth() {
    // The small picture has a clear gutter, and the large one has strips that fade out.
    for (side, degrees) in [(40, 17.0), (300, 17.0), (300, 45.0), (300, -1.0)] {
        let layer = "[[layer]]\nimage = 'a'\nrepeat = 'none'\nanchor = 'center'";
        let scene = rolled(layer, &[("a", art::plain([side; 2], [255; 4]))], degrees);
        let (shot, view) = (drawn(gpu(), &scene, &view(440, 440)), view(440, 440));
        let area = shot.pixels.iter().map(|pixel| f64::from(pixel[3]) / 255.0).sum::<f64>();
        assert!((area - f64::from(side * side)).abs() < 0.15 * f64::from(side), "{area}");
        let tolerance = Difference { most: 64, mean: 0.1, line: 4.0 };
        assert_close("edges", &reference(&scene, &view), &shot, tolerance);
    }
}

#[test]
fn a_rolled_landscape_is_drawn_little_more_than_once() {
    let ridges = (0..8).map(|index| {
        let offset = [index * 170, index * 90];
        format!(
            "[[layer]]\nimage = 'ridge'\nrepeat = 'x'\nextend = 'bottom'\noffset = {offset:?}\n"
        )
    });
    let layers = format!("[[layer]]\ngradient = ['navy', 'pink']\n{}", ridges.collect::<String>());
    let (art, view) = ([("ridge", art::ridge([1300, 600], 1))], view(1920, 1080));
    for degrees in [1.0, 8.0, 45.0, 90.0, 160.0] {
        let mut tessellator = tessellator(gpu());
        let data = tessellator.list(&rolled(&layers, &art, degrees), &view, ..).unwrap();
        let (quads, overdraw) = (data.quad_count(), data.overdraw(&view));
        assert!(quads <= 800 && overdraw < 2.2, "{degrees}: {quads} quads, {overdraw} screens");
    }
}

#[test]
fn a_floor_takes_one_quad_for_each_row() {
    for size in [[3, 3], [70, 70], [256, 256], [1024, 512], [1920, 1080]] {
        let art = [("a", art::waves(size, 1))];
        for keys in
            ["", "mirror = true", "repeat = 'y'\nanchor = 'top'", "filter = 'nearest'\nscale = 4"]
        {
            let layer =
                format!("[[layer]]\nimage = 'a'\nperspective = {{ horizon = 540 }}\n{keys}");
            let mut scene = backdrop(&format!("{layer}\nvelocity = [37, 90]"), &art);
            let (mut tessellator, view) = (tessellator(gpu()), view(1920, 1080));
            for frame in 0..20 {
                scene.step(1.7).unwrap();
                tessellator.begin_frame();
                let data = tessellator.list(&scene, &view, ..).unwrap();
                let (quads, batches) = (data.quad_count(), data.batches.len());
                assert!(quads <= 1000 && batches <= 16, "{quads} in {batches}: {size:?} {keys}");
                assert_eq!(data.textures.is_empty(), frame > 0);
            }
        }
    }
}

#[test]
fn a_solid_floor_hides_the_sky() {
    let layers = "background = 'navy'\n[[layer]]\nimage = 'a'\nperspective = { horizon = 540 }";
    let (scene, view) = (backdrop(layers, &[("a", art::waves([64, 64], 1))]), view(1920, 1080));
    assert!(tessellator(gpu()).list(&scene, &view, ..).unwrap().overdraw(&view) < 1.02);
}

#[test]
fn shrunk_detail_does_not_sparkle_as_it_turns() {
    let chequer = Shot::paint([64, 64], |x, y| [255 * ((x + y) % 2) as u8, 0, 0, 255]);
    for (scale, degrees) in [(0.45, 30.0), (0.3, 45.0), (0.11, 7.0)] {
        let layer = format!("[[layer]]\nimage = 'a'\nscale = {scale}");
        let scene = rolled(&layer, &[("a", chequer.clone())], degrees);
        for host in [gpu(), canvas()] {
            let (even, grain) = (
                art::plain([90, 60], [128, 0, 0, 255]),
                Difference { most: 12, mean: 1.0, line: 1.5 },
            );
            assert_close(&layer, &even, &drawn(host, &scene, &view(90, 60)), grain);
        }
    }
}

#[test]
fn a_chequered_floor_fades_to_grey_as_the_reference_does() {
    let level = |x, y| if (x / 32 + y / 32) % 2 == 0 { 230 } else { 30 };
    let chequer = Shot::paint([64, 64], |x, y| [level(x, y), level(x, y), level(x, y), 255]);
    let layer =
        "[[layer]]\nimage = 'a'\nperspective = { horizon = 0, fade = 20 }\noffset = [5, 40.5]";
    let (scene, view) = (backdrop(layer, &[("a", chequer)]), view(160, 150));
    let tolerance = Difference { most: 64, mean: 2.5, line: 28.0 };
    assert_close("chequer", &reference(&scene, &view), &drawn(gpu(), &scene, &view), tolerance);
}

#[test]
fn far_rows_do_not_sparkle() {
    let chequer = Shot::paint([16, 16], |x, y| [255 * ((x / 2 + y / 2) % 2) as u8, 0, 0, 255]);
    let layer = "[[layer]]\nimage = 'a'\nperspective = { horizon = 0 }\nvelocity = [3, 7]";
    let mut scene = backdrop(layer, &[("a", chequer)]);
    for host in [gpu(), canvas(), gpu(), gpu()] {
        scene.step(0.37).unwrap();
        let shot = drawn(host, &scene, &view(320, 200));
        // Up here a pixel spans more than four squares.
        let far = (0..65).flat_map(|y| shot.row(y));
        let worst = far.map(|pixel| pixel[0].abs_diff(128)).max().unwrap();
        assert!(worst <= 16, "{worst}");
    }
}
