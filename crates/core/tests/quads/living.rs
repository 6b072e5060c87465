//! Colours that change, and weather.

use crankie_core::{Backdrop, Color};
use crankie_testkit::{Difference, art, assert_close, backdrop, reference, view};

use crate::host::{Host, canvas, drawn, gpu, gpu_but, hosts, tessellator};

const DAY: &str = "
size = [320, 180]
params.light = { keys = [[0, 'white'], [5, '#446']], period = 10 }
params.mist = { keys = [[0, '#abc0'], [5, '#789a']], period = 10 }
background = { by = 'light' }
[[layer]]
gradient = { keys = [[0, ['#10204000', ['orange', 0.7]]], [5, ['#4080c0', ['#fff8', 0.9]]]], period = 10 }
[[layer]]
image = 'ridge'
repeat = 'x'
anchor = 'bottom'
velocity = [-30, 0]
tint = { by = 'light' }
haze = { by = 'mist' }
opacity = { keys = [[0, 0], [5, 1]], period = 10 }
[[layer]]
scatter = { images = ['oval'], count = 30, scale = [0.2, 0.6], speed = [0.5, 2], spin = [-90, 90], opacity = [0.3, 1] }
velocity = [-20, 90]
tint = { by = 'light' }
haze = { by = 'mist' }
[[layer]]
color = { by = 'mist' }
opacity = 0.3
";

fn day() -> Backdrop {
    backdrop(DAY, &[("ridge", art::ridge([300, 100], 1)), ("oval", art::oval([40, 30], 2))])
}

#[test]
fn every_host_shows_the_colours_of_each_moment() {
    for capabilities in hosts().into_iter().chain([gpu_but(|it| it.tints = false)]) {
        let (mut scene, mut host, view) = (day(), Host::new(capabilities), view(320, 180));
        for _ in 0..4 {
            scene.step(1.9).unwrap();
            let tolerance = Difference { most: 40, mean: 0.6, line: 1.5 };
            assert_close("day", &reference(&scene, &view), &host.frame(&scene, &view), tolerance);
        }
    }
}

#[test]
fn changing_colours_make_no_texture_and_allocate_nothing() {
    let (mut scene, mut tessellator, view) = (day(), tessellator(gpu()), view(640, 360));
    tessellator.list(&scene, &view, ..).unwrap();
    let counted = allocation_counter::measure(|| {
        for frame in 0..700 {
            scene.step(1.0 / 30.0).unwrap();
            assert!(tessellator.begin_frame().is_empty());
            assert!(tessellator.list(&scene, &view, ..).unwrap().textures.is_empty(), "{frame}");
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn baking_changing_colours_takes_bounded_memory() {
    let (mut scene, mut tessellator, view) = (day(), tessellator(canvas()), view(640, 360));
    for _ in 0..1500 {
        scene.step(1.0 / 60.0).unwrap();
        tessellator.begin_frame();
        assert!(tessellator.list(&scene, &view, ..).unwrap().textures.len() <= 4);
        assert!(tessellator.texture_bytes() < 16 << 20);
    }
}

#[test]
fn a_pulse_makes_no_texture_after_its_first_frame() {
    let layer = "[[layer]]\nimage = 'a'\nscale = { keys = [[0, 1], [1, 0.3]], period = 2 }";
    let mut scene = backdrop(layer, &[("a", art::waves([600, 400], 1))]);
    let (mut tessellator, view) = (tessellator(gpu()), view(640, 360));
    for frame in 0..1000 {
        scene.step(1.0 / 30.0).unwrap();
        tessellator.begin_frame();
        assert!(tessellator.list(&scene, &view, ..).unwrap().textures.is_empty() || frame == 0);
    }
}

#[test]
fn rain_is_one_batch_with_a_quad_for_each_drop() {
    for keys in ["", "angle = 12"] {
        let layer = "[[layer]]\nscatter = { images = ['a'], count = 2000, speed = [0.7, 1.3], scale = [0.6, 1] }";
        let scene = format!("size = [1920, 1080]\n{layer}\nvelocity = [0, 900]\n{keys}");
        let scene = backdrop(&scene, &[("a", art::plain([2, 24], [255; 4]))]);
        let mut tessellator = tessellator(gpu());
        let data = tessellator.list(&scene, &view(1920, 1080), ..).unwrap();
        assert!((1900..2200).contains(&data.quad_count()), "{}", data.quad_count());
        assert_eq!((data.batches.len(), data.textures.len()), (1, 1));
    }
}

#[test]
fn pictures_behind_a_solid_layer_are_left_out() {
    let layers = "size = [960, 540]\n[[layer]]\nscatter = { images = ['star'], count = 1000 }\n\
        [[layer]]\nimage = 'wall'\nrepeat = 'x'\nanchor = 'bottom'";
    let art = [("star", art::oval([6, 6], 1)), ("wall", art::waves([100, 405], 2))];
    let (scene, view) = (backdrop(layers, &art), view(960, 540));
    assert!(tessellator(gpu()).list(&scene, &view, ..).unwrap().quad_count() < 350);
    let shot = drawn(gpu(), &scene, &view);
    assert_close("stars", &reference(&scene, &view), &shot, Difference::AT_SCALE_ONE);
}

#[test]
fn a_whole_draw_takes_a_colour() {
    let art = [("a", art::ridge([60, 40], 1))];
    let layers =
        |keys: &str| format!("[[layer]]\ncolor = 'teal'\n{keys}\n[[layer]]\nimage = 'a'\n{keys}");
    let expected = reference(&backdrop(&layers("tint = '#ff804080'"), &art), &view(90, 40));
    for capabilities in &hosts()[..3] {
        let mut host = Host::new(*capabilities);
        host.tessellator.set_color(Color([255, 128, 64, 128]));
        let shot = host.frame(&backdrop(&layers(""), &art), &view(90, 40));
        assert_close("colour", &expected, &shot, Difference::AT_SCALE_ONE);
    }
}
