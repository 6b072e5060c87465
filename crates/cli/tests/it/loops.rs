//! `--loop`: no hitch at the loop point, and a report of what changed.

use crate::sandbox::{POSTS, Sandbox, assert_same, mean_difference};

const FRAME: usize = 64 * 32 * 4;

/// The posts in front of a rainbow too slow to lap.
fn with_slow_rainbow() -> String {
    POSTS.replace(
        "color = \"#204080\"",
        "name = 'sky'\nimage = 'rainbow.png'\nvelocity = [-3, 0]\nfilter = 'linear'",
    )
}

#[test]
fn a_fitted_loop_is_the_scene_at_the_nudged_speed_without_its_last_frame() {
    let sandbox = Sandbox::new(POSTS);
    let said = sandbox.render("--loop 2.5 -o a.gif");
    assert!(
        said.contains("layer[1]: speed 20 -> 16 units/s (-20.0%)") && !said.contains("dissolve"),
        "{said}"
    );
    let looped = sandbox.raw("--loop 2.5");
    sandbox.write("scene.toml", &POSTS.replace("-20", "-16"));
    let plain = sandbox.raw("--frames 76");
    assert_same(&looped, &plain[..75 * FRAME]);
    assert_same(&looped[..FRAME], &plain[75 * FRAME..]);
}

#[test]
fn a_bare_loop_is_the_shortest_that_keeps_the_speeds() {
    let said = Sandbox::new(POSTS).render("--loop -o a.gif");
    assert!(said.contains("A loop of 1.967 s, 59 frames") && said.contains("(+1.7%)"), "{said}");
    assert!(said.contains("--loop 2 would keep"), "{said}");
}

#[test]
fn a_still_of_a_loop_is_not_announced_as_many_frames() {
    let sandbox = Sandbox::new(POSTS);
    let said = sandbox.render("--loop 2 -o a.png");
    assert!(said.contains("one frame") && !said.contains("60 frames"), "{said}");
    assert_eq!(sandbox.new_files(), ["a.png"]);
}

#[test]
fn a_dissolve_is_the_weighted_sum_of_two_frames_a_loop_apart() {
    let sandbox = Sandbox::new(&with_slow_rainbow());
    let said = sandbox.render("--loop 4 -o a.gif");
    assert!(said.contains("layer `sky`: speed 3 units/s is kept, and dissolves"), "{said}");
    assert!(said.contains("needs no dissolve is --loop 17.067"), "{said}");
    assert!(!sandbox.render("--loop 17.067 -o a.gif").contains("dissolve"));

    let looped = sandbox.raw("--loop 4");
    assert_same(&looped[..91 * FRAME], sandbox.raw("--frames 91"));
    let (late, early) = (sandbox.raw("--time 3.5"), sandbox.raw("--time -0.5"));
    let halfway: Vec<u8> = late
        .iter()
        .zip(early)
        .map(|(&a, b)| (u16::from(a) + u16::from(b)).div_ceil(2) as u8)
        .collect();
    assert_same(&looped[105 * FRAME..][..FRAME], halfway);
    assert!(mean_difference(&looped[119 * FRAME..], &sandbox.raw("--time -0.0333333333")) < 0.1);
}

#[test]
fn a_dissolve_over_nothing_fades_without_darkening() {
    let sandbox = Sandbox::new(
        "size = [64, 32]\nfilter = 'nearest'\n[[layer]]\nimage = 'posts.png'\nvelocity = [-4, 0]",
    );
    let halfway = sandbox.raw("--loop 4 --first-frame 105");
    assert!(halfway.chunks(4).any(|pixel| pixel[3] == 128));
    assert!(halfway.chunks(4).all(|pixel| pixel[3] == 0 || pixel[..2] == [250, 200]));
}

#[test]
fn hold_keeps_what_does_not_fit_still() {
    let sandbox = Sandbox::new(&with_slow_rainbow());
    let held = sandbox.raw("--loop 4 --hold");
    sandbox.write("scene.toml", &with_slow_rainbow().replace("[-3, 0]", "[0, 0]"));
    assert_same(held, sandbox.raw("--duration 4"));
}

#[test]
fn every_kind_of_motion_runs_on_into_the_start() {
    let sandbox = Sandbox::new(
        r#"size = [64, 32]
        sprites.blink = { image = "rainbow.png", rect = [0, 0, 8, 8], frames = 5, fps = 7 }
        [[layer]]
        image = "rainbow.png"
        velocity = [31, -15.6]
        mirror = true
        [[layer]]
        images = ["posts.png", "blink", "posts.png"]
        spacing = [3, 0]
        velocity = [-53, 0]
        sway = { by = [2, 3], period = 1.7 }
        [[layer]]
        image = "posts.png"
        velocity = [-70, 0]
        bands = { count = 3, speed = [0.45, 1] }
        [[layer]]
        scatter = { images = ["blink"], count = 4 }
        velocity = [-90, 0]"#,
    );
    assert!(!sandbox.render("--loop 8 -o a.gif").contains("dissolve"));
    assert!(mean_difference(&sandbox.raw("--time 0.31"), &sandbox.raw("--time 8.31")) > 5.0);
    let [first, next] =
        ["0.31", "8.31"].map(|time| sandbox.raw(&format!("--loop 8 --time {time} --frames 3")));
    assert!(mean_difference(&first, &next) < 0.01);
}
