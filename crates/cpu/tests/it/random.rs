//! Random scenes. `CRANKIE_CASES=10000` tries more of them.

use crankie_testkit::{
    Case, Features, Scales, Shot, Tolerance, art, assert_close, reference, view,
};

use crate::{case_count, one_layer, render};

fn cases(scales: Scales, features: Features, usual: u64) -> impl Iterator<Item = Case> {
    (0..case_count(usual)).map(move |seed| Case::with_features(seed, scales, features))
}

fn assert_like_reference(scales: Scales, features: Features, count: u64, tolerance: Tolerance) {
    for Case { backdrop, view, description } in cases(scales, features, count) {
        assert_close(
            &description,
            &reference(&backdrop, &view),
            &render(&backdrop, view),
            tolerance,
        );
    }
}

#[test]
fn harsh_art_at_scale_one_matches_the_reference() {
    assert_like_reference(Scales::One, Features::Plain, 400, Tolerance::AT_SCALE_ONE);
}

#[test]
fn harsh_art_enlarged_matches_the_reference() {
    assert_like_reference(Scales::Enlarged, Features::Plain, 400, Tolerance::AT_SCALE_ONE);
}

#[test]
fn smooth_art_at_any_scale_matches_the_reference() {
    // Scaling once and then shifting softens a hard edge of shrunk art by one more pixel, and
    // this art is so small that its edges are much of it.
    assert_like_reference(
        Scales::Any,
        Features::Plain,
        80,
        Tolerance { mean: 2.0, line: 40.0, ..Tolerance::AT_ANY_SCALE },
    );
}

#[test]
fn harsh_art_with_tracks_haze_and_weather_matches_the_reference() {
    for scales in [Scales::One, Scales::Enlarged] {
        assert_like_reference(scales, Features::Living, 100, Tolerance::AT_SCALE_ONE);
    }
}

#[test]
fn harsh_art_turned_matches_the_reference() {
    // Where a pixel's centre is within a hundred-thousandth of a texel's edge, `nearest` may pick either.
    for scales in [Scales::One, Scales::Enlarged] {
        assert_like_reference(
            scales,
            Features::Turned,
            100,
            Tolerance { most: 255, ..Tolerance::AT_SCALE_ONE },
        );
    }
}

#[test]
fn smooth_art_turned_at_any_scale_matches_the_reference() {
    assert_like_reference(
        Scales::Any,
        Features::Turned,
        16,
        Tolerance { mean: 2.0, line: 12.0, ..Tolerance::AT_ANY_SCALE },
    );
}

#[test]
fn smooth_art_on_floors_matches_the_reference() {
    // The reference lets the outer edges of far rows alias, which are averaged here.
    assert_like_reference(
        Scales::Any,
        Features::Floors,
        8,
        Tolerance { mean: 2.5, line: 40.0, ..Tolerance::AT_ANY_SCALE },
    );
}

#[test]
fn shrunk_pixel_art_shows_exactly_the_texels_under_the_centres() {
    let ways = [
        "",
        "mirror = true",
        "repeat = 'none'",
        "repeat = 'y'\nextend = true\nflip = 'both'",
        "spacing = 8",
    ];
    for scale in [0.125, 0.375, 0.4, 0.5, 0.7, 0.75, 0.333, 0.0025] {
        for keys in ways {
            let keys = format!("filter = 'nearest'\nscale = {scale}\nvelocity = [7, -3]\n{keys}");
            let mut scene = one_layer(art::patches([400, 80], 3), &keys);
            scene.seek(1.3).unwrap();
            let output = view(500, 70);
            assert_close(
                &keys,
                &reference(&scene, &output),
                &render(&scene, output),
                Tolerance::NONE,
            );
        }
    }
}

#[test]
fn runs_of_one_colour_that_touch_keep_their_own_colours() {
    // Each row has runs of 40 to 67 texels, whose ends shift every 20 rows.
    let art = Shot::paint([411, 60], |x, y| {
        let run = x / (40 + y / 20 * 9 + x / 200 * 9);
        [(run * 53) as u8, (y * 4) as u8, 90, [255, 255, 130][run as usize % 3]]
    });
    let paints = ["", "tint = '#ff8040c0'", "blend = 'screen'", "mirror = true", "repeat = 'none'"];
    for (filter, scale) in [
        ("linear", 1.0),
        ("linear", 1.7),
        ("sharp", 2.3),
        ("nearest", 1.0),
        ("nearest", 0.61),
        ("nearest", 0.27),
    ] {
        for paint in paints {
            let keys = format!("filter = '{filter}'\nscale = {scale}\nvelocity = [-7, 3]\n{paint}");
            let mut scene = one_layer(art.clone(), &keys);
            for seconds in [0.0, 1.013, 2.3] {
                scene.seek(seconds).unwrap();
                let (expected, actual) =
                    (reference(&scene, &view(1003, 40)), render(&scene, view(1003, 40)));
                assert_close(
                    &keys,
                    &expected,
                    &actual,
                    Tolerance { most: 2, ..Tolerance::AT_SCALE_ONE },
                );
            }
        }
    }
}
