//! Turned layers: seams, edges, culling and sparkle.

use crankie_testkit::{Shot, Tolerance, art, assert_close, backdrop, reference, view};

use crate::{FILTERS, checks, one_layer, render, render_at};

const ANGLES: [f64; 6] = [0.3, 8.0, 45.0, 90.0, 133.0, -180.0];

#[test]
fn no_seam_or_hole_shows_at_any_angle() {
    let art = art::plain([37, 20], [200, 150, 100, 128]);
    let layers = [
        "image = 'a'",
        "image = 'a'\nmirror = true",
        "image = 'a'\nrepeat = 'none'\nextend = true",
        "image = 'a'\nbands = { count = 7, speed = [1, 2] }",
        "images = ['a', 'a', 'a']\nshuffle = 1",
    ];
    for (layer, angle) in layers.into_iter().flat_map(|layer| ANGLES.map(|angle| (layer, angle))) {
        for (filter, scale) in FILTERS.into_iter().zip([0.31, 1.0, 2.5]) {
            let keys = format!(
                "[[layer]]\n{layer}\nangle = {angle}\nscale = {scale}\nfilter = '{filter}'\nvelocity = [-7, 3]"
            );
            let shot = render_at(&backdrop(&keys, &[("a", art.clone())]), view(150, 70), 3e8 + 0.4);
            assert!(shot.pixels.iter().all(|pixel| *pixel == art.at(0, 0)), "{keys}");
        }
    }
}

#[test]
fn a_quarter_turn_shows_the_texels_themselves() {
    let art = art::noise([40, 40], 1);
    for filter in FILTERS {
        let scene = one_layer(art.clone(), &format!("angle = 90\nfilter = '{filter}'"));
        let turned = Shot::paint([100, 60], |x, y| art.at(y % 40, 39 - x % 40));
        assert_close(filter, &turned, &render(&scene, view(100, 60)), Tolerance::NONE);
    }
}

#[test]
fn outer_edges_cover_in_proportion() {
    for angle in [8, 30, 45] {
        let keys = format!("repeat = 'none'\noffset = [30.2, 30.7]\nangle = {angle}");
        let shot = render(&one_layer(art::plain([60, 40], [255; 4]), &keys), view(130, 110));
        let alphas = || shot.pixels.iter().map(|pixel| f64::from(pixel[3]) / 255.0);
        assert!((alphas().sum::<f64>() - 2400.0).abs() < 10.0);
        // About one pixel for each of the outline's is covered in part.
        assert!((140..290).contains(&alphas().filter(|alpha| alpha.fract() > 0.0).count()));
    }
}

#[test]
fn large_clear_and_solid_parts_are_culled_without_a_trace() {
    let art = [("back", art::noise([50, 50], 1)), ("front", art::ridge([260, 220], 2))];
    let ways =
        ["", "mirror = true", "flip = 'both'", "spacing = 45", "spacing = 0.5", "scale = 1.7"];
    for (keys, angle) in ways.into_iter().zip([8, 45, 100, -30, 200, 71]) {
        let layers = format!(
            "[[layer]]\nimage = 'back'\n[[layer]]\nimage = 'front'\nangle = {angle}\n{keys}"
        );
        let (scene, output) = (backdrop(&layers, &art), view(400, 250));
        assert_close(
            keys,
            &reference(&scene, &output),
            &render(&scene, output),
            Tolerance::AT_SCALE_ONE,
        );
    }
}

#[test]
fn shrunk_art_does_not_sparkle() {
    for scale in ["0.05", "0.23", "0.4", "{ keys = [[0, 0.3], [1, 0.1]] }"] {
        let scene = one_layer(checks(1), &format!("scale = {scale}\nspin = 40\nangle = 5"));
        for time in [0.0, 0.3, 0.5] {
            let shot = render_at(&scene, view(100, 30), time);
            assert!(shot.pixels.iter().all(|pixel| pixel[0].abs_diff(128) <= 4), "{scale}");
        }
    }
}

#[test]
fn a_shrunk_picture_extends_its_outermost_texels() {
    let art = Shot::paint([64, 64], |_, y| if y == 63 { [255; 4] } else { [0, 0, 0, 255] });
    for scale in ["0.2", "{ keys = [[0, 0.2], [1, 0.1]] }"] {
        let keys = format!("repeat = 'x'\nextend = 'bottom'\nangle = 3\nscale = {scale}");
        assert_eq!(render(&one_layer(art.clone(), &keys), view(60, 60)).at(30, 50), [255; 4]);
    }
}
