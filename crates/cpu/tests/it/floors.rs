//! Floors and ceilings.

use crankie_testkit::{Tolerance, art, assert_close, backdrop, reference, view};

use crate::{FILTERS, checks, one_layer, render, render_at};

const FLOOR: &str = "perspective = { horizon = 20, near = 100 }\nvelocity = [13, 40]\n";

#[test]
fn smooth_art_matches_the_reference_however_it_lies() {
    let ways = [
        "",
        "mirror = true",
        "flip = 'both'",
        "repeat = 'y'\noffset = [100, 0]",
        "repeat = 'y'\noffset = [100, 0]\nextend = true\nflip = 'x'",
        "spacing = [30, 0]\nmirror = 'x'",
        "scale = 3\nfilter = 'sharp'",
        "tint = '#f84c'\nhaze = '#08f6'",
    ];
    let planes = ["horizon = 20, near = 100", "horizon = 110, near = 30, fade = 25"];
    for (keys, plane) in ways.into_iter().flat_map(|keys| planes.map(|plane| (keys, plane))) {
        for camera_angle in [0, 17] {
            let layers = format!(
                "camera_angle = {camera_angle}\n[[layer]]\ncolor = 'navy'\n[[layer]]\nimage = 'a'\nperspective = {{ {plane} }}\nvelocity = [13, 40]\n{keys}"
            );
            let (mut scene, output) =
                (backdrop(&layers, &[("a", art::waves([90, 70], 1))]), view(211, 130));
            scene.seek(1.3).unwrap();
            // The reference lets far gaps alias, which are averaged here.
            let tolerance = match keys.contains("spacing") {
                true => Tolerance { mean: 4.0, line: 35.0, ..Tolerance::AT_ANY_SCALE },
                false => Tolerance::AT_ANY_SCALE,
            };
            assert_close(&layers, &reference(&scene, &output), &render(&scene, output), tolerance);
        }
    }
}

#[test]
fn no_seam_or_hole_shows_below_the_horizon() {
    let art = art::plain([37, 20], [200, 150, 100, 128]);
    for (filter, keys) in FILTERS.into_iter().zip(["", "mirror = true", "flip = 'x'"]) {
        let scene = one_layer(art.clone(), &format!("{FLOOR}filter = '{filter}'\n{keys}"));
        let shot = render_at(&scene, view(2100, 130), 3e8);
        let (above, below) = shot.pixels.split_at(20 * 2100);
        assert!(above.iter().all(|pixel| *pixel == [0; 4]));
        assert!(below.iter().all(|pixel| *pixel == art.at(0, 0)), "{filter}");
    }
}

#[test]
fn far_rows_are_averaged_whatever_the_filter() {
    for filter in FILTERS {
        let scene = one_layer(checks(4), &format!("{FLOOR}filter = '{filter}'"));
        for time in [0.0, 0.3, 0.5] {
            let shot = render_at(&scene, view(200, 100), time);
            assert!((20..45).flat_map(|y| shot.row(y)).all(|pixel| pixel[0].abs_diff(128) <= 4));
            assert!(
                shot.row(99).iter().chain(shot.row(97)).any(|pixel| pixel[0] > 240),
                "near rows stay crisp"
            );
        }
    }
}

#[test]
fn a_floor_and_a_ceiling_turn_with_the_camera_across_panels() {
    let layer =
        |near| format!("[[layer]]\nimage = 'a'\nperspective = {{ horizon = 20, near = {near} }}\n");
    let layers = format!("camera_angle = 1\n{}{}", layer(60), layer(-20));
    let (scene, output) =
        (backdrop(&layers, &[("a", art::plain([9, 9], [255; 4]))]), view(2200, 40));
    let shot = render(&scene, output);
    // Only the horizon, where both have a smooth edge, lets anything through.
    let open = |x| (0..40).filter(|&y| shot.at(x, y) != [255; 4]).count();
    assert!((0..2200).all(|x| open(x) <= 2));
}
