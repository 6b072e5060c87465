//! Each key of a layer, by a value worked out on paper.

use crankie_testkit::{art, backdrop, view};

use crate::{GREEN, RED, letters, one_layer, reds, render, top_row};

fn row_of(keys: &str) -> Vec<u8> {
    reds(&render(&one_layer(art::ruler([3, 1]), keys), view(8, 1)), 0)
}

#[test]
fn copies_mirror_flip_and_extend() {
    assert_eq!(row_of("mirror = true"), [0, 1, 2, 2, 1, 0, 0, 1]);
    assert_eq!(row_of("mirror = 'x'\noffset = [1, 0]"), [0, 0, 1, 2, 2, 1, 0, 0]);
    assert_eq!(row_of("flip = 'x'"), [2, 1, 0, 2, 1, 0, 2, 1]);
    assert_eq!(row_of("repeat = 'none'\nextend = true\noffset = [2, 0]"), [0, 0, 0, 1, 2, 2, 2, 2]);
}

#[test]
fn nearest_rounds_halves_up_and_breaks_ties_to_the_right() {
    assert_eq!(row_of("filter = 'nearest'\noffset = [0.5, 0]")[..3], [2, 0, 1]);
    assert_eq!(row_of("filter = 'nearest'\noffset = [-0.5, 0]")[..3], [0, 1, 2]);
    assert_eq!(row_of("filter = 'nearest'\nscale = 1.5")[..5], [0, 1, 1, 2, 0]);
}

#[test]
fn spacing_is_in_scene_units() {
    let scene = one_layer(art::plain([1, 1], GREEN), "scale = 2\nspacing = [3, 0]");
    assert_eq!(top_row(&render(&scene, view(12, 1))), "gg...gg...gg");
}

#[test]
fn an_edge_between_pixels_covers_in_proportion() {
    let scene = one_layer(art::plain([1, 1], RED), "scale = 3\nrepeat = 'y'\noffset = [0.25, 0]");
    assert_eq!(reds(&render(&scene, view(5, 1)), 0), [191, 255, 255, 64, 0]);
}

#[test]
fn each_fit_scales_the_design_rectangle() {
    let fits = [
        ("cover", 50),
        ("contain", 25),
        ("width", 50),
        ("height", 25),
        ("none", 10),
        ("integer", 20),
    ];
    for (fit, side) in fits {
        let scene = format!(
            "size = [20, 20]\nfit = '{fit}'\nalign = 'top-left'\n[[layer]]\nimage = 'a'\nrepeat = 'none'"
        );
        let shot = render(&backdrop(&scene, &[("a", art::plain([10, 10], GREEN))]), view(100, 50));
        assert_eq!(top_row(&shot), "g".repeat(side) + &".".repeat(100 - side), "{fit}");
    }
}

#[test]
fn without_a_size_a_unit_is_a_logical_pixel() {
    let scene =
        one_layer(art::plain([2, 9], GREEN), "repeat = 'none'\nanchor = 'right'\noffset = [-1, 0]");
    assert_eq!(
        top_row(&render(&scene, view(12, 3).with_pixel_ratio(3.0).unwrap())),
        "...gggggg..."
    );
}

#[test]
fn parallax_counts_from_the_origin() {
    let mut scene = one_layer(art::ruler([100, 1]), "parallax = 0.5\norigin = [10, 0]");
    scene.set_camera(50.0, 0.0).unwrap();
    assert_eq!(reds(&render(&scene, view(1, 1)), 0), [20]);
}

#[test]
fn clamp_keeps_edges_out_of_view() {
    let mut tall = one_layer(art::ruler([1, 50]), "repeat = 'x'\nclamp = true");
    for (camera, top) in [(-99.0, 0), (20.0, 20), (99.0, 40)] {
        tall.set_camera(0.0, camera).unwrap();
        assert_eq!(render(&tall, view(1, 10)).at(0, 0)[1], top);
    }
    let mut strip =
        one_layer(art::plain([1, 4], GREEN), "repeat = 'x'\nanchor = 'bottom'\nclamp = true");
    strip.set_camera(0.0, 99.0).unwrap();
    strip.set_zoom(0.5).unwrap();
    assert_eq!(letters(render(&strip, view(1, 8)).pixels), "......gg");
}

#[test]
fn blend_modes_follow_their_formulas() {
    let modes = [
        ("normal", [150, 75, 100]),
        ("add", [200, 125, 200]),
        ("screen", [161, 115, 200]),
        ("multiply", [89, 60, 100]),
    ];
    for (mode, expected) in modes {
        let scene = format!(
            "background = 'rgb(100 100 200)'\n[[layer]]\nimage = 'a'\nopacity = 0.5\ntint = '#ff8000'\nblend = '{mode}'"
        );
        let pixel = render(
            &backdrop(&scene, &[("a", art::plain([1, 1], [200, 100, 50, 255]))]),
            view(1, 1),
        )
        .at(0, 0);
        assert!(
            (0..3).all(|c| pixel[c].abs_diff(expected[c]) <= 1) && pixel[3] == 255,
            "{mode}: {pixel:?}"
        );
    }
}

#[test]
fn a_gradient_runs_down_the_view_whatever_the_camera() {
    let mut scene = backdrop("[[layer]]\ngradient = ['black', 'red']\nvelocity = [0, 9]", &[]);
    scene.set_zoom(3.0).and(scene.set_camera(5.0, 77.0)).and(scene.seek(2.0)).unwrap();
    let shot = render(&scene, view(20, 4));
    assert_eq!([0, 1, 2, 3].map(|y| shot.at(19, y)[0]), [32, 96, 159, 223]);
}
