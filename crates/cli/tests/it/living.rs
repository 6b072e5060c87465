//! Turning, tracks, parameters and weather, through `render`, `check` and `pack`.

use serde_json::json;

use crate::check::{check, check_with, found};
use crate::pack::assert_renders_alike;
use crate::sandbox::{POSTS, Sandbox, assert_same, fails, mean_difference, succeed};

const STORM: &str = r##"
size = [64, 32]
params = { storm = 0, light = "white" }
[[layer]]
image = "rainbow.png"
tint = { by = "light" }
[[layer]]
image = "posts.png"
opacity = { by = "storm" }
"##;

/// Everything that comes round, at rates that do not fit 8 s as they are.
const PERIODIC: &str = r##"
size = [64, 32]
params.light = { keys = [[0, "white"], [1.5, "#446"]], period = 3.7, ease = "smooth" }
speed = { keys = [[0, 1], [1, 2]], period = 2.6 }
camera_angle = { keys = [[0, -4], [3, 4]], period = 7.1 }
[[layer]]
image = "rainbow.png"
tint = { by = "light" }
velocity = [-11, 0]
spin = 33
[[layer]]
image = "posts.png"
perspective = { horizon = 12, fade = 3 }
velocity = [0, 23]
blur = 0.6
[[layer]]
velocity = [-9, 40]
speed = 0.9
[layer.scatter]
images = ["posts.png"]
count = 12
scale = [0.1, 0.2]
speed = [0.6, 1.4]
spin = [-90, 90]
flutter = { by = [2, 0], period = 1.3 }
twinkle = { depth = 0.5, period = 0.7 }
"##;

#[test]
fn options_give_the_frames_of_a_scene_that_writes_the_same() {
    let sandbox = Sandbox::new(STORM);
    let (plain, set) =
        (sandbox.raw(""), sandbox.raw("--set storm=0.5 --set light=#f80 --camera-angle -30"));
    let written = STORM.replace("storm = 0", "storm = 0.5").replace("white", "#f80");
    sandbox
        .write("scene.toml", &format!("camera_angle = -30\ncamera = [3, 4]\nzoom = 2\n{written}"));
    assert!(mean_difference(&plain, &set) > 10.0 && sandbox.raw("") != set);
    assert_same(set, sandbox.raw("--camera 0,0 --zoom 1"));

    for (option, words) in [
        ("strom=1", "did you mean `storm`"),
        ("storm=red", "number"),
        ("storm", "NAME=VALUE"),
        ("storm=lots", "a number or a colour"),
    ] {
        fails(
            &mut sandbox.crankie(&format!("render scene.toml -o a.png --set {option}")),
            2,
            words,
        );
    }
}

#[test]
fn spin_floors_tracks_and_weather_loop_with_no_dissolve() {
    let sandbox = Sandbox::new(PERIODIC);
    let said = sandbox.render("--loop 8 --frames 1 -o a.gif");
    assert!(!said.contains("dissolve") && said.contains("parameter `light`"), "{said}");
    assert!(mean_difference(&sandbox.raw("--time 0.31"), &sandbox.raw("--time 8.31")) > 5.0);
    let [first, next] =
        ["0.31", "8.31"].map(|time| sandbox.raw(&format!("--loop 8 --time {time} --frames 3")));
    assert!(mean_difference(&first, &next) < 0.01);
}

#[test]
fn a_track_that_ends_gives_the_length_and_dissolves_in_a_loop_unless_it_is_set() {
    let sandbox =
        Sandbox::new(&STORM.replace("storm = 0", "storm = { keys = [[0.5, 0], [2, 1]] }"));
    assert!(sandbox.render("--fps 2 --time 0.5 -o a_%d.png").contains("1.5 s, to the end"));
    assert_eq!(sandbox.new_files(), ["a_0.png", "a_1.png", "a_2.png"]);
    let said = sandbox.render("--loop 1 --fps 2 -o a.gif");
    assert!(said.contains("parameter `storm` ends at 2 s, and dissolves"), "{said}");
    assert!(!sandbox.render("--loop 1 --fps 2 --set storm=1 -o a.gif").contains("dissolve"));
}

#[test]
fn check_looks_at_the_moments_and_values_that_keys_name() {
    assert_eq!(check(&Sandbox::new(STORM))["unseen"], json!([]));
    let flash = "opacity = { keys = [[20, 0], [20.1, 1], [20.2, 0]] }";
    assert_eq!(check(&Sandbox::new(&format!("{POSTS}{flash}")))["unseen"], json!([]));

    let lifted = |track: &str| {
        let scene = "size = [64, 32]\nfit = 'height'\nparams.tide = 0\n\
                     [[layer]]\nimage = 'rainbow.png'\nrepeat = 'x'\n";
        let keys = "keys = [[20, [0, 0]], [21, [0, -4]], [22, [0, 0]]]";
        check(&Sandbox::new(&format!("{scene}offset = {{ {keys}{track} }}")))["gaps"][1].clone()
    };
    let (by_time, by_tide) = (lifted(""), lifted(", by = 'tide'"));
    assert_eq!((&by_time["side"], &by_time["place"]["time"]), (&json!("bottom"), &json!(21.0)));
    assert_eq!(by_tide["place"]["params"], json!({ "tide": 21.0 }));
}

#[test]
fn check_finds_the_corners_that_a_turn_opens_and_the_sky_above_a_floor() {
    let scene = "size = [64, 32]\nfit = 'height'\nbackground = 'red'\n\
                 [[layer]]\nimage = 'rainbow.png'\nrepeat = 'x'\n";
    let sandbox = Sandbox::new(scene);
    let sides = |options| found(&check_with(&sandbox, options), "gaps", "side");
    assert_eq!(sides("--camera-angle 0..180"), json!(["top", "bottom"]));
    sandbox.write("scene.toml", &format!("{scene}spin = 10"));
    assert_eq!(sides(""), json!(["top", "bottom"]));
    sandbox.write("scene.toml", &format!("{scene}spin = 10\nextend = true"));
    assert_eq!(sides(""), json!([]));

    let floor = "size = [64, 32]\nfit = 'height'\n[[layer]]\nimage = 'rainbow.png'\nperspective.horizon = 16";
    sandbox.write("scene.toml", floor);
    assert_eq!(check(&sandbox)["gaps"][0]["place"]["rect"], json!([0, 0, 360, 420]));
}

#[test]
fn a_pack_keeps_it_all() {
    for scene in [PERIODIC, STORM] {
        let sandbox = Sandbox::new(scene);
        // The second pack knows the first for its own.
        for _ in 0..2 {
            succeed(&mut sandbox.crankie("pack scene.toml -o out"));
        }
        assert_renders_alike(&sandbox, "out/scene.json");
    }
}
