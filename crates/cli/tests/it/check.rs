//! `crankie check`.

use serde_json::{Value, json};

use crate::sandbox::{POSTS, Pixel, Sandbox, fails, succeed};

pub fn check(sandbox: &Sandbox) -> Value {
    check_with(sandbox, "")
}

pub fn check_with(sandbox: &Sandbox, options: &str) -> Value {
    let output = succeed(&mut sandbox.crankie(&format!("check scene.toml --json {options}")));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The value of `key` in each finding of a kind.
pub fn found(report: &Value, kind: &str, key: &str) -> Value {
    report[kind].as_array().unwrap().iter().map(|finding| finding[key].clone()).collect()
}

fn noise(x: u32, y: u32) -> u8 {
    let mixed = (x * 7919 + y * 104_729).wrapping_mul(0x9e37_79b1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24) as u8
}

fn grey(level: u8) -> Pixel {
    [level, level, level, 255]
}

fn below(horizon: f64, y: u32) -> Pixel {
    if f64::from(y) > horizon { [20, 90, 40, 255] } else { [0; 4] }
}

#[test]
fn seams_are_judged_against_the_pictures_own_texture() {
    type Paint = fn(u32, u32) -> Pixel;
    let cases: [(&str, bool, Paint); 9] = [
        ("noise", false, |x, y| [noise(x, y), noise(y, x), noise(x + 200, y), 255]),
        ("stars", false, |x, y| grey(if noise(x, y) > 252 { 255 } else { 0 })),
        ("checks", false, |x, y| grey(if (x / 100 + y / 50) % 2 == 0 { 255 } else { 0 })),
        ("bricks", false, |x, y| grey(if x % 50 < 2 || y % 20 < 2 { 40 } else { 180 })),
        ("waves", false, |x, y| below(50.0 + 40.0 * (f64::from(x) * 0.094_248).sin(), y)),
        ("ramp", true, |x, _| grey(x as u8)),
        ("faint ramp", true, |x, _| grey(100 + x as u8 / 12)),
        ("noisy ramp", true, |x, y| grey(noise(x, y) / 4 + x as u8 / 4)),
        ("slope", true, |x, y| below(40.0 + f64::from(x) / 20.0, y)),
    ];
    let mut scene = String::from("size = [20, 10]\n");
    let sandbox = Sandbox::new("");
    for (name, _, paint) in cases {
        sandbox.paint(&format!("{name}.png"), [200, 100], paint);
        scene += &format!(
            "[[layer]]\nimage = '{name}.png'\nrepeat = 'x'\nvelocity = [1, 0]\nopacity = 0.1\n"
        );
    }
    sandbox.write("scene.toml", &scene);
    let seams = cases.iter().filter(|case| case.1).map(|case| vec![format!("{}.png", case.0); 2]);
    let report = check(&sandbox);
    assert_eq!(found(&report, "seams", "pictures"), json!(seams.collect::<Vec<_>>()));
    assert_eq!(report["seams"][3]["span"], json!([41, 49]));
}

#[test]
fn only_edges_that_touch_can_be_seams() {
    let sandbox = Sandbox::new(
        &r#"size = [64, 32]
        layer = [
          { image = "rainbow.png" },
          { image = "up.png", repeat = "x", mirror = true },
          { image = "up.png", repeat = "x", spacing = [4, 0] },
          { images = ["up.png", "down.png"], repeat = "x" },
          { images = ["up.png", "down.png"], repeat = "x", shuffle = 1 },
          { images = ["rainbow.png"], lead_in = ["down.png"], repeat = "x" },
        ]"#
        .replace(" },", ", opacity = 0.2 },"),
    );
    sandbox.paint("up.png", [64, 32], |x, _| grey(4 * x as u8));
    sandbox.paint("down.png", [64, 32], |x, _| grey(252 - 4 * x as u8));
    let report = check(&sandbox);
    assert_eq!(found(&report, "seams", "layer"), json!([0, 4, 4, 5]));
    assert_eq!(found(&report, "seams", "axis"), json!(["y", "x", "x", "x"]));
    assert_eq!(report["seams"][3]["pictures"], json!(["down.png", "rainbow.png"]));
}

#[test]
fn gaps_name_the_side_and_the_shapes_and_the_fix_closes_them() {
    let scene = "size = [64, 32]\nfit = 'width'\n[[layer]]\nimage = 'rainbow.png'\nrepeat = 'x'\n";
    let sandbox = Sandbox::new(scene);
    let report = check(&sandbox);
    assert_eq!(found(&report, "gaps", "side"), json!([null, "top", "bottom"]));
    assert_eq!(report["gaps"][2]["shapes"], json!(["9:21", "9:16", "3:4", "1:1", "4:3", "16:9"]));

    // A background fills the hole, but the picture still ends in a line. A layer in front hides that.
    let floor =
        "[[layer]]\nimage = 'rainbow.png'\nrepeat = 'x'\noffset = [0, 20]\nextend = 'bottom'";
    sandbox.write("scene.toml", &format!("background = 'navy'\n{scene}{floor}"));
    assert_eq!(found(&check(&sandbox), "gaps", "side"), json!(["top"]));
    sandbox.write("scene.toml", &format!("{scene}extend = true"));
    assert_eq!(check(&sandbox)["gaps"], json!([]));
}

#[test]
fn a_hole_has_a_layer_and_a_place() {
    let sandbox = Sandbox::new(
        r#"size = [64, 32]
        fit = "height"
        layer = [
          { image = "posts.png", repeat = "x" },
          { name = "sky", image = "rainbow.png", repeat = "x", offset = [0, 8] },
        ]"#,
    );
    let hole = &check(&sandbox)["gaps"][0];
    assert_eq!(hole["layer"], 1);
    assert_eq!(hole["place"], json!({ "rect": [0, 0, 360, 210], "size": [360, 840], "time": 0.0 }));
    assert!(hole["message"].as_str().unwrap().contains("`sky` leaves it open at the top"));
}

#[test]
fn a_range_for_the_camera_finds_the_gaps_that_it_opens() {
    let scene = "size = [64, 32]\nfit = 'height'\nbackground = 'red'\n\
                 [[layer]]\nimage = 'rainbow.png'\nrepeat = 'x'\n";
    let sandbox = Sandbox::new(scene);
    let sides = |options| found(&check_with(&sandbox, options), "gaps", "side");
    assert_eq!(sides("--camera -500..9000,0"), json!([]));
    assert_eq!(sides("--camera 0,0..4"), json!(["bottom"]));
    assert_eq!(sides("--camera 0,-4..0"), json!(["top"]));
    assert_eq!(sides("--zoom 0.5..2"), json!(["top", "bottom"]));
    sandbox.write("scene.toml", &format!("{scene}clamp = true"));
    assert_eq!(sides("--camera 0,-4..4"), json!([]));
}

#[test]
fn layers_that_never_show_are_found() {
    let sandbox = Sandbox::new(
        r#"size = [64, 32]
        layer = [
          { color = "red" },
          { image = "posts.png", velocity = [3, 0] },
          { image = "rainbow.png" },
          { image = "posts.png", opacity = 0 },
          { image = "posts.png", repeat = "none", offset = [900, 0] },
          { image = "posts.png", repeat = "none", offset = [900, 0], velocity = [-40, 0] },
          { image = "posts.png", blend = "multiply" },
        ]"#,
    );
    let report = check(&sandbox);
    assert_eq!(found(&report, "unseen", "layer"), json!([0, 1, 3, 4]));
    for (index, cause) in ["covered", "covered", "opacity", "outside"].iter().enumerate() {
        assert!(report["unseen"][index]["message"].as_str().unwrap().contains(cause));
    }
}

#[test]
fn among_many_layers_only_the_covered_one_is_unseen() {
    // Each is one texel, which the first look, on a small screen, may well miss.
    let speck = |x, keys| {
        format!("[[layer]]\nimage = 'speck.png'\nrepeat = 'none'\noffset = [{x}, 9]\n{keys}\n")
    };
    let specks: String = (0..100).map(|index| speck(9 * index, "")).collect();
    let sandbox =
        Sandbox::new(&format!("background = 'black'\n{specks}{}", speck(63, "scale = 2")));
    sandbox.paint("speck.png", [1, 1], |_, _| [255; 4]);
    assert_eq!(found(&check(&sandbox), "unseen", "layer"), json!([7]));
}

#[test]
fn the_cost_counts_what_is_drawn() {
    let veils = "[[layer]]\ncolor = '#ffffff20'\n".repeat(4);
    let sandbox = Sandbox::new(&format!("size = [64, 32]\n[[layer]]\ncolor = 'red'\n{veils}"));
    let report = check(&sandbox);
    assert_eq!((&report["quads"], &report["overdraw"]), (&json!(5), &json!(5.0)));
    assert!(report["texture_bytes"].as_u64().unwrap() > 0);
    assert!(report["costly"][0]["message"].as_str().unwrap().contains("overdraw"));
    succeed(&mut sandbox.crankie("check scene.toml --size 30x20 --overdraw heat.png"));
    let heat = sandbox.picture("heat.png");
    assert_eq!(heat.dimensions(), (30, 20));
    assert!(heat.pixels().all(|pixel| pixel.0 == [220, 40, 40, 255]));
}

#[test]
fn a_scene_that_quad_hosts_refuse_is_a_finding() {
    let (scene, art) = crankie_testkit::too_large_for_quads();
    // Off to the side, the layers count for the cost, but the search for gaps need not draw them.
    let scene = scene.replace("opacity = 0.5", "repeat = 'none'\noffset = [3000, 0]");
    let sandbox = Sandbox::new(&format!("fit = 'none'\n{scene}"));
    art.save(&sandbox.path("a.png")).unwrap();
    let report = succeed(&mut sandbox.crankie("check scene.toml --size 9000x3000")).stdout;
    let report = String::from_utf8(report).unwrap();
    assert!(report.contains("cost: a frame needs over 1.1 GB") && !report.contains("0 quads"));
    assert_eq!(check_with(&sandbox, "--size 9000x3000")["quads"], Value::Null);
}

#[test]
fn the_seam_picture_puts_the_edges_side_by_side() {
    let sandbox = Sandbox::new("size = [64, 64]\n[[layer]]\nimage = 'up.png'");
    sandbox.paint("up.png", [64, 64], |x, _| grey(4 * x as u8));
    let output = succeed(&mut sandbox.crankie("check scene.toml --seams seams.png"));
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains("mirror = \"x\"") && report.contains("crankie seamless \"up.png\""));
    let picture = sandbox.picture("seams.png");
    let middle = picture.width() / 2;
    assert_eq!(
        [picture[(middle - 1, middle)].0, picture[(middle, middle)].0],
        [grey(252), grey(0)]
    );
}

#[test]
fn only_a_failure_sets_the_exit_status() {
    let sandbox = Sandbox::new(POSTS);
    fails(&mut sandbox.crankie("check scene.toml --seams posts.png"), 1, "one of the inputs");
    fails(&mut sandbox.crankie("check scene.toml --seams a.jpg"), 2, ".png");
    sandbox.write("scene.toml", "[[layer]]\nimage = 'post.png'");
    fails(&mut sandbox.crankie("check scene.toml"), 1, "did you mean `posts.png`");
}

#[test]
fn pictures_that_stand_a_little_apart_in_a_row_are_no_finding() {
    let scene = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/downtown/scene.toml");
    let report = succeed(Sandbox::new("").crankie("check").arg(scene)).stdout;
    assert!(report.starts_with(b"No findings"), "{}", String::from_utf8_lossy(&report));
}
