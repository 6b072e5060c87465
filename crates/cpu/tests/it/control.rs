//! What a game changes while it runs, as it shows.

use crankie_core::Color;
use crankie_cpu::{Frame, Renderer};
use crankie_testkit::{Shot, art, backdrop, view};

use crate::{BLUE, GREEN, RED, colors, one_layer, render, top_row};

#[test]
fn a_layer_can_be_faded_tinted_moved_and_hidden() {
    let mut scene =
        one_layer(art::plain([1, 1], [255; 4]), "repeat = 'none'\noffset = [5, 0]\nopacity = 0.1");
    scene.set_opacity("layer", 1.0).unwrap();
    scene.set_tint("layer", Color(GREEN)).unwrap();
    scene.set_offset("layer", 2.0, 0.0).unwrap();
    assert_eq!(top_row(&render(&scene, view(4, 1))), "..g.");
    scene.set_visible("layer", false).unwrap();
    assert_eq!(top_row(&render(&scene, view(4, 1))), "....");
}

#[test]
fn a_cross_fade_draws_the_new_scene_over_the_old() {
    let mut scene = one_layer(art::plain([4, 4], RED), "");
    scene.fade_to(&one_layer(art::plain([4, 4], BLUE), ""), 2.0).unwrap();
    let mut seen = Vec::new();
    for _ in 0..3 {
        seen.push((render(&scene, view(40, 1)).at(20, 0), scene.is_fading()));
        scene.step(1.0).unwrap();
    }
    assert_eq!(seen, [(RED, true), ([127, 0, 128, 255], true), (BLUE, false)]);
}

#[test]
fn a_fade_can_start_during_another_without_a_jump() {
    let mut scene = one_layer(art::plain([4, 4], RED), "");
    scene.fade_to(&one_layer(art::plain([4, 4], BLUE), ""), 2.0).unwrap();
    scene.step(1.0).unwrap();
    let before = render(&scene, view(4, 4));
    scene.fade_to(&one_layer(art::plain([4, 4], GREEN), ""), 1.0).unwrap();
    assert_eq!(render(&scene, view(4, 4)), before);
    scene.step(1.0).unwrap();
    assert_eq!(top_row(&render(&scene, view(4, 4))), "gggg");
}

#[test]
fn the_game_draws_between_ranges_of_layers() {
    let layers = "background = 'red'\nlayer = [
        { name = 'back', image = 'g', repeat = 'none', offset = [1, 0] },
        { name = 'front', image = 'g', repeat = 'none', offset = [4, 0] },
    ]";
    let scene = backdrop(layers, &colors([[1, 1], [2, 1], [3, 1]]));
    let (mut renderer, mut frame) = (Renderer::new(), Frame::new(view(7, 1)));
    renderer.draw(&scene, scene.layers(None, Some("back")).unwrap(), &mut frame.target());
    renderer.draw_sprite(&scene, "b", [2.0, 0.0], 0, &mut frame.target()).unwrap();
    renderer.draw(&scene, scene.layers(Some("front"), None).unwrap(), &mut frame.target());
    assert_eq!(top_row(&Shot::new([7, 1], frame.bytes())), "rgbbggr");
}

#[test]
fn a_point_on_a_layer_stays_on_its_texel() {
    let keys = "velocity = [-13, 2]\nparallax = 0.5\nscale = 4\nfilter = 'nearest'";
    let mut scene = one_layer(art::ruler([200, 200]), keys);
    scene.set_camera(30.0, 10.0).and(scene.set_zoom(1.7)).and(scene.seek(2.3)).unwrap();
    let output = view(300, 200);
    let [x, y] = scene.to_screen(&output, Some("layer"), [4.0 * 50.5, 4.0 * 20.5]).unwrap();
    assert_eq!(render(&scene, output).at(x as u32, y as u32), [50, 20, 0, 255]);
}
