use crankie::{Backdrop, Loader, View};
use crankie_classics::scene_path;
use crankie_testkit::{Shot, Tolerance, assert_close, reference, view};

use crate::{art, render, render_at};

/// The scene less its text, which needs the system's fonts.
fn islands() -> Backdrop {
    let mut spec = Loader::open(scene_path("shooter/scene.toml")).unwrap().spec().clone();
    spec.layers.pop();
    let mut loader = Loader::from_spec(spec).in_folder(scene_path("shooter"));
    loader.read_files(|_| {});
    Backdrop::new(loader.finish().unwrap())
}

fn phone(width: u32, height: u32, ratio: u32) -> View {
    view(width * ratio, height * ratio).with_pixel_ratio(ratio.into()).unwrap()
}

#[test]
fn a_wide_screen_tiles_the_picture_at_its_own_size_and_moves_it_down_60_a_second() {
    let picture = art("shooter/islands.png");
    let expected = Shot::paint([600, 900], |x, y| picture.at(x % 480, (y + 700 - 120) % 700));
    assert_close(
        "shooter-wide",
        &expected,
        &render_at(&islands(), view(600, 900), 2.0),
        Tolerance::NONE,
    );
}

#[test]
fn a_narrow_screen_shrinks_the_picture_to_its_width_and_counts_logical_pixels() {
    // 240 logical pixels halve the picture, and a ratio of 2 brings it back to one texel a pixel.
    let picture = art("shooter/islands.png");
    let expected = Shot::paint([480, 1000], |x, y| picture.at(x, (y + 700 - 120) % 700));
    assert_close(
        "shooter-narrow",
        &expected,
        &render_at(&islands(), phone(240, 500, 2), 1.0),
        Tolerance::NONE,
    );
}

#[test]
fn nothing_flickers_as_a_joint_crosses_a_screen_that_the_picture_does_not_divide() {
    // At 375 wide the picture is 546.875 high, so it comes round after 9.11 s.
    let (mut backdrop, view) = (islands(), phone(375, 667, 1));
    for frame in 544..550 {
        backdrop.seek(f64::from(frame) / 59.94).unwrap();
        let (expected, actual) = (reference(&backdrop, &view), render(&backdrop, view));
        assert_close(
            "shooter-joint",
            &expected,
            &actual,
            Tolerance { line: 2.0, ..Tolerance::AT_ANY_SCALE },
        );
    }
}

#[test]
#[ignore = "needs a system font with Chinese characters"]
fn two_centred_grey_lines_stand_36_and_18_above_the_bottom() {
    let scene = crankie::load(scene_path("shooter/scene.toml")).unwrap();
    for ratio in [2, 3] {
        let view = phone(375, 667, ratio);
        let (with_text, bare) = (render(&scene, view), render(&islands(), view));
        let pixels = (0..667 * ratio).flat_map(|y| (0..375 * ratio).map(move |x| (x, y)));
        let ink: Vec<_> = pixels.filter(|&(x, y)| with_text.at(x, y) != bare.at(x, y)).collect();
        assert!(ink.iter().all(|&(_, y)| y / ratio >= 667 - 36 - 1));
        for top in [667 - 36, 667 - 18] {
            let line = || ink.iter().filter(|&&(_, y)| (top + 2..top + 16).contains(&(y / ratio)));
            let columns = || line().map(|&(x, _)| x / ratio);
            let (left, right) = (columns().min().unwrap(), columns().max().unwrap());
            assert!((left + right).abs_diff(375) <= 4, "the line spans {left} to {right}");
            assert!(right - left > 8 * 16, "the line spans {left} to {right}");
            let darkest = line().map(|&(x, y)| with_text.at(x, y)).min().unwrap();
            assert!(darkest[..3].iter().all(|channel| channel.abs_diff(0x66) < 12), "{darkest:?}");
        }
    }
}
