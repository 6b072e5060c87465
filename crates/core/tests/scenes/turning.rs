//! Turned layers and floors: where their points show, and that the placer agrees with the formulas.

use crankie_core::Backdrop;
use crankie_testkit::{Tolerance, art, assert_close, backdrop, reference, try_scene, view};

fn scene_of(top: &str, keys: &str) -> Backdrop {
    let layer = format!("size = [200, 100]\n{top}\n[[layer]]\nname = 'a'\n{keys}");
    backdrop(&layer, &[("a", art::waves([40, 20], 1))])
}

#[track_caller]
fn assert_shows(scene: &Backdrop, layer: Option<&str>, point: [f64; 2], pixel: [f64; 2]) {
    let view = view(200, 100);
    let found = [
        scene.to_screen(&view, layer, point).unwrap(),
        scene.from_screen(&view, layer, pixel).unwrap(),
    ];
    let mut pairs = found.as_flattened().iter().zip([pixel, point].concat());
    assert!(pairs.all(|(found, expected)| (found - expected).abs() < 1e-4), "{found:?}");
}

#[test]
fn a_pattern_travels_along_its_own_axes_and_a_lone_picture_drifts_straight() {
    for (repeat, middle) in [("both", [20.0, 16.0]), ("none", [26.0, 10.0])] {
        let mut scene = scene_of(
            "",
            &format!("image = 'a'\nrepeat = '{repeat}'\nspin = 45\nvelocity = [3, 0]"),
        );
        scene.seek(2.0).unwrap();
        assert_shows(&scene, Some("a"), [20.0, 10.0], middle);
        assert_shows(&scene, Some("a"), [30.0, 10.0], [middle[0], middle[1] + 10.0]);
    }
}

#[test]
fn the_camera_turns_the_picture_the_other_way_as_far_as_a_layer_follows() {
    let scene = scene_of("camera_angle = 90\nzoom = 2", "image = 'a'\nfollow_angle = 2");
    assert_shows(&scene, None, [110.0, 50.0], [100.0, 30.0]);
    assert_shows(&scene, Some("a"), [110.0, 50.0], [80.0, 50.0]);
    assert_eq!(scene.visible_rect(&view(200, 100), None).unwrap(), [75.0, 0.0, 50.0, 100.0]);
}

#[test]
fn a_floor_halves_where_it_is_twice_as_far() {
    let mut scene = scene_of("", "image = 'a'\nperspective = { horizon = 20 }\nvelocity = [0, 8]");
    assert_shows(&scene, Some("a"), [140.0, 100.0], [140.0, 100.0]);
    assert_shows(&scene, Some("a"), [140.0, 20.0], [120.0, 60.0]);
    scene.seek(10.0).and(scene.set_camera(40.0, 33.0)).unwrap();
    assert_shows(&scene, Some("a"), [140.0, 20.0], [100.0, 100.0]);
    assert!(scene.from_screen(&view(200, 100), Some("a"), [9.0, 19.0]).is_err());
}

/// The reference draws an `image` by the formulas, and a shuffle of one picture where the placer puts it.
#[test]
fn the_placer_agrees_with_the_formulas_ten_years_on() {
    for (top, keys) in [
        (
            "",
            "angle = 31\npivot = [0.2, 0.9]\nvelocity = [-7, 3]\nsway = { by = [5, 3], period = 4, phase = [0, 0.25] }",
        ),
        (
            "camera = [1e9, -30]\ncamera_angle = 200\nzoom = 1.5",
            "spin = 7\nparallax = 1e-7\nvelocity = [-7, 0]\nrepeat = 'x'",
        ),
        (
            "camera_angle = 12",
            "velocity = [-7, 0]\nbands = { count = 4, speed = [1, 2] }\nfilter = 'nearest'",
        ),
        ("camera = [33, 0]", "perspective = { horizon = 20.3, fade = 50 }\nvelocity = [0, 9]"),
        ("", "perspective = { horizon = 80, near = 10, fade = 50 }\nvelocity = [0, -9]"),
    ] {
        let [expected, found] = ["image = 'a'", "images = ['a']\nshuffle = 1"].map(|content| {
            let mut scene = scene_of(top, &format!("{content}\n{keys}"));
            scene.seek(315_360_000.3).unwrap();
            reference(&scene, &view(200, 100))
        });
        assert_close(
            &format!("placed {keys}"),
            &expected,
            &found,
            Tolerance { most: 255, mean: 0.5, line: 3.0 },
        );
    }
}

#[test]
fn a_floor_that_turns_or_has_no_depth_is_refused() {
    for (keys, key) in [
        ("spin = 1", "spin"),
        ("angle = 3", "angle"),
        ("perspective.near = 9", "perspective.horizon"),
    ] {
        let error =
            try_scene(&format!("[[layer]]\ncolor = 'red'\nperspective.horizon = 9\n{keys}"), &[]);
        assert_eq!(error.unwrap_err().key.to_string(), format!("layer[0].{key}"));
    }
}
