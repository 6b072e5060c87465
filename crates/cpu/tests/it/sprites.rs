//! Scattered pictures, which have kernels of their own.

use crankie_testkit::{Tolerance, art, assert_close, backdrop, reference, view};

use crate::render;

fn assert_like_reference(layer: &str, scatter: &str, output: [u32; 2]) {
    let art = [
        ("back", art::noise([30, 30], 1)),
        ("small", art::patches([5, 23], 2)),
        ("round", art::oval([70, 50], 3)),
        ("large", art::oval([290, 260], 4)),
        ("front", art::ridge([200, 150], 5)),
    ];
    let layers = format!(
        "size = [310, 150]\nfit = 'none'
        [[layer]]\nimage = 'back'\nrepeat = 'x'\nextend = true
        [[layer]]\nvelocity = [-37, 11]\n{layer}
        scatter = {{ images = ['small', 'round', 'small', 'round', 'large'], count = 9, flip = 'both', {scatter} }}
        [[layer]]\nimage = 'front'\noffset = [0, 40]\nrepeat = 'x'"
    );
    let (mut scene, output) = (backdrop(&layers, &art), view(output[0], output[1]));
    scene.seek(1.013).unwrap();
    let name = format!("{layer} {scatter}");
    assert_close(
        &name,
        &reference(&scene, &output),
        &render(&scene, output),
        Tolerance::AT_SCALE_ONE,
    );
}

#[test]
fn every_kernel_matches_the_reference_between_other_layers() {
    let layers = [
        "",
        "filter = 'sharp'\nscale = 2",
        "tint = '#f84c'\nhaze = '#08f6'\nblend = 'screen'",
        "angle = 25",
    ];
    for layer in layers {
        for scatter in ["", "opacity = [0.2, 1]", "scale = [1, 1.6]", "spin = [-90, 90]"] {
            assert_like_reference(layer, scatter, [301, 150]);
        }
    }
}

#[test]
fn pixel_art_shows_its_own_texels() {
    for (scale, scatter) in [(1.0, ""), (3.0, ""), (2.5, ""), (0.3, ""), (1.0, "scale = [1, 2]")] {
        assert_like_reference(&format!("filter = 'nearest'\nscale = {scale}"), scatter, [301, 150]);
    }
}

#[test]
fn they_are_cut_by_bands_panels_and_narrow_outputs() {
    for scatter in ["", "scale = [1, 1.6]", "spin = [-90, 90]"] {
        assert_like_reference("bands = { count = 4, speed = [1, 2] }", scatter, [301, 150]);
        for output in [[2130, 30], [7, 150], [45, 150]] {
            assert_like_reference("", scatter, output);
        }
    }
}

#[test]
fn crowds_show_just_what_is_not_hidden() {
    let art = [
        ("round", art::oval([110, 80], 3)),
        ("block", art::noise([50, 20], 1)),
        ("front", art::ridge([200, 150], 5)),
    ];
    let (sky, wall) = ("gradient = ['navy', 'pink']", "image = 'block'");
    let front = "[[layer]]\nimage = 'front'\noffset = [0, 40]\nrepeat = 'x'";
    let cases = [
        (sky, "", "", "", [301, 150]),
        (sky, "filter = 'nearest'", "", "", [2130, 70]),
        (sky, "tint = '#f84'", "opacity = [0.99, 1]", "", [301, 150]),
        (sky, "bands = { count = 3, speed = [1, 2] }", "", "", [301, 150]),
        (wall, "filter = 'nearest'", "", front, [301, 150]),
        ("color = '#f008'", "blend = 'screen'", "", "", [301, 150]),
    ];
    for (back, layer, scatter, front, [width, height]) in cases {
        let layers = format!(
            "size = [310, 150]\nfit = 'none'\n[[layer]]\n{back}
            [[layer]]\nvelocity = [-37, 11]\n{layer}
            scatter = {{ images = ['round', 'block'], count = 40, flip = 'both', {scatter} }}\n{front}"
        );
        let (mut scene, output) = (backdrop(&layers, &art), view(width, height));
        scene.seek(1.013).unwrap();
        let (expected, drawn) = (reference(&scene, &output), render(&scene, output));
        assert_close(&layers, &expected, &drawn, Tolerance::AT_SCALE_ONE);
    }
}
