//! How many quads, pixels and texels a frame takes.

use crankie_core::Backdrop;
use crankie_core::backend::Placer;
use crankie_testkit::{Shot, art, backdrop, view};

use crate::host::{gpu, tessellator};

/// The quads, overdraw and texture bytes of a first frame.
fn cost(backdrop: &Backdrop, [width, height]: [u32; 2]) -> (usize, f64, u64) {
    let (mut quads, view) = (tessellator(gpu()), view(width, height));
    let list = quads.list(backdrop, &view, ..).unwrap();
    (list.quad_count(), list.overdraw(&view), quads.texture_bytes())
}

#[test]
fn any_tile_at_any_zoom_takes_at_most_400_quads() {
    for size in [[1, 1], [3, 3], [1, 40], [70, 50], [300, 260]] {
        let art = [("a", art::noise(size, 1))];
        for filter in ["linear", "nearest", "sharp"] {
            for keys in [
                "",
                "mirror = true",
                "spacing = [2.5, 1]",
                "spacing = [0, 3]\nmirror = true",
                "spacing = 900",
            ] {
                let scene = format!(
                    "[[layer]]\nimage = 'a'\nfilter = '{filter}'\noffset = [0.3, 0.4]\n{keys}"
                );
                let mut backdrop = backdrop(&scene, &art);
                for zoom in [1e-6, 0.003, 0.05, 0.12, 0.3, 0.6, 0.9, 1.0, 2.5, 20.0] {
                    backdrop.set_zoom(zoom).unwrap();
                    for output in [[1920, 1080], [3840, 2160], [1170, 2532]] {
                        let (quads, _, bytes) = cost(&backdrop, output);
                        assert!(
                            quads <= 400,
                            "{quads} quads: {size:?} at {zoom} on {output:?}\n{scene}"
                        );
                        assert!(
                            bytes < 6 << 20 || filter == "sharp",
                            "{bytes} bytes: {size:?} at {zoom}\n{scene}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_landscape_is_drawn_little_more_than_once() {
    let ridges = (0..8).map(|index| {
        format!(
            "[[layer]]\nimage = 'ridge'\nrepeat = 'x'\nextend = 'bottom'\noffset = [{}.5, {}]\n",
            index * 170,
            index * 90
        )
    });
    let scene = format!("[[layer]]\ngradient = ['navy', 'pink']\n{}", ridges.collect::<String>());
    let (quads, overdraw, _) =
        cost(&backdrop(&scene, &[("ridge", art::ridge([1300, 600], 1))]), [1920, 1080]);
    assert!(quads <= 400 && (1.0..1.6).contains(&overdraw), "{quads} quads, {overdraw} screens");
}

#[test]
fn only_a_normal_layer_at_full_opacity_hides() {
    let (art, view) = ([("a", art::noise([200, 200], 1))], view(400, 300));
    let overdraw = |keys: &str, hiding| {
        let backdrop =
            backdrop(&format!("background = 'red'\n[[layer]]\nimage = 'a'\n{keys}"), &art);
        let mut quads = tessellator(gpu());
        quads.set_occlusion(hiding);
        quads.list(&backdrop, &view, ..).unwrap().overdraw(&view)
    };
    assert_eq!(overdraw("", true), 1.0);
    assert_eq!(overdraw("", false), 2.0);
    assert_eq!(overdraw("opacity = 0.99", true), 2.0);
    assert_eq!(overdraw("blend = 'multiply'", true), 2.0);
}

#[test]
fn textures_leave_out_what_is_clear_or_too_fine_to_see() {
    let cave =
        Shot::paint([1000, 1000], |_, y| if (100..900).contains(&y) { [0; 4] } else { [255; 4] });
    let mut backdrop = backdrop("[[layer]]\nimage = 'a'\nrepeat = 'x'", &[("a", cave)]);
    let art_bytes = 4 * 1000 * 200;
    assert!(cost(&backdrop, [1920, 1080]).2 < art_bytes * 12 / 10);
    backdrop.set_zoom(0.25).unwrap();
    assert!(cost(&backdrop, [1920, 1080]).2 < art_bytes / 16 * 15 / 10);
}

#[test]
fn scattered_pictures_are_one_quad_each_from_one_texture() {
    let art = [("a", art::noise([30, 20], 1)), ("b", art::noise([16, 40], 2))];
    let scene = "size = [960, 540]\n[[layer]]\nrepeat = 'none'\n\
        scatter = { images = ['a', 'b'], count = 100, scale = [0.4, 1.5], area = [50, 50, 800, 400] }";
    let mut quads = tessellator(gpu());
    let list = quads.list(&backdrop(scene, &art), &view(1920, 1080), ..).unwrap();
    assert_eq!((list.quad_count(), list.textures.len()), (100, 1));
}

/// A scene of 256 layers, each with the keys that `layer` gives for its index.
fn crowded(sprites: &str, layer: impl Fn(usize) -> String, art: Shot) -> Backdrop {
    let layers: String = (0..256).map(|index| format!("[[layer]]\n{}\n", layer(index))).collect();
    backdrop(&format!("{sprites}\n{layers}"), &[("a", art)])
}

#[test]
fn many_layers_of_tiny_pictures_share_one_bound() {
    for keys in [
        "scatter = { images = ['a'], count = 1000, area = [0, 0, 4, 4], scale = 0.03 }",
        "images = ['a', 'a']\nshuffle = 1\nscale = 0.02\nbands = { count = 16384, speed = [1, 2] }",
    ] {
        let (scene, mut count) = (crowded("", |_| keys.into(), art::waves([64, 64], 1)), 0);
        Placer::default().place(&scene, &view(1280, 720), 7..9, &mut |placed| {
            count += if let crankie_core::backend::Shape::Sprites(all) = placed.shape {
                all.instances.len()
            } else {
                1
            }
        });
        assert!((1000..25_000).contains(&count), "two of 256 layers of {keys} place {count}");
    }
}

#[test]
fn one_small_image_cannot_be_enlarged_into_gigabytes() {
    let sprite = |index| format!("sprites.s{index} = {{ image = 'a', rect = [0, 0, 500, 500] }}\n");
    let layer = |index| format!("image = 's{index}'\nscale = 8\nfilter = 'sharp'\nopacity = 0.5");
    let scene =
        crowded(&(0..256).map(sprite).collect::<String>(), layer, art::waves([500, 500], 1));
    let (mut quads, output) = (tessellator(gpu()), view(640, 360));
    for frame in 0..3 {
        quads.begin_frame();
        let list = quads.list(&scene, &output, ..).unwrap();
        assert_eq!((list.overdraw(&output), list.textures.is_empty()), (256.0, frame > 0));
    }
    assert!(quads.texture_bytes() < 1 << 30, "{} bytes", quads.texture_bytes());
}
