//! Exit statuses and messages.

use crate::sandbox::{POSTS, Sandbox, fails, succeed};

#[test]
fn a_wrong_call_exits_with_2_and_names_the_cause() {
    let sandbox = Sandbox::new(POSTS);
    for (options, words) in [
        ("", "--output"),
        ("-o a.jpg", ".gif"),
        ("-o a_%04d.gif", "only PNG"),
        ("-o a.png --frames 2", "a_%04d.png"),
        ("-o a.png --size 0x10", "WxH"),
        ("-o a.png --size 16385x10", "16384"),
        ("-o a.png --enlarge 300", "16384"),
        ("-o a.apng --size 16384x16384", "8192x8192"),
        ("-o a.png --zoom 1e30", "zoom"),
        ("-o a.png --time nan", "number"),
        ("-o a.png --camera 3", "X,Y"),
        ("-o a.png --max-size 3MB", ".gif"),
        ("-o a.gif --quality 3", ".mp4"),
        ("-o a.gif --hold", "--loop"),
        ("-o a.gif --fps 0.001", "raise --fps"),
        ("-o - --fps 0", "above 0"),
        ("-o - --fps 1e-300 --frames 2", "latest time"),
        ("-o - --frames 2 --duration 1", "cannot be used with"),
        ("-o - --frames 99999999999", "10000000"),
        ("-o - --duration 1e12", "10000000"),
        ("-o - --loop 1e12", "10000000"),
        ("-o posts.png", "made of"),
        ("posts.png -o a.png", "one scene file"),
    ] {
        fails(&mut sandbox.crankie(&format!("render scene.toml {options}")), 2, words);
    }
    assert!(sandbox.new_files().is_empty());
}

#[test]
fn art_in_place_of_a_scene_points_to_new() {
    let sandbox = Sandbox::new(POSTS);
    fails(&mut sandbox.crankie("check ."), 2, "`crankie new . -o scene.toml`");
    fails(
        &mut sandbox.crankie("pack posts.png -o out"),
        2,
        "`crankie new posts.png -o scene.toml`",
    );
}

#[test]
fn two_pictures_do_not_go_to_one_file_under_two_names() {
    let sandbox = Sandbox::new(POSTS);
    fails(
        &mut sandbox.crankie("check scene.toml --seams a.png --overdraw ./A.png"),
        2,
        "its own file",
    );
    assert!(sandbox.new_files().is_empty());
}

#[test]
fn a_failure_exits_with_1_and_names_the_place() {
    let sandbox = Sandbox::new(&POSTS.replace("velocity", "velocty"));
    fails(&mut sandbox.crankie("render scene.toml -o a.png"), 1, "scene.toml:8:1");
    fails(&mut sandbox.crankie("play scene.toml"), 1, "`velocity`");
    fails(&mut sandbox.crankie("render other.toml -o a.png"), 1, "other.toml");
    fails(&mut sandbox.crankie("render posts.png -o nowhere/a.png"), 1, "no folder nowhere");
}

#[test]
fn a_missing_ffmpeg_is_named_with_the_formats_that_need_none() {
    let sandbox = Sandbox::new(POSTS);
    fails(
        sandbox.crankie("render scene.toml -o a.mp4").env("PATH", sandbox.path("")),
        1,
        "install it, or write .gif",
    );
    assert!(sandbox.new_files().is_empty());
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script =
            succeed(&mut Sandbox::new(POSTS).crankie(&format!("completions {shell}"))).stdout;
        assert!(String::from_utf8(script).unwrap().contains("max-size"), "{shell}");
    }
}
