//! The names that atlases offer, and their animations.

use crankie_assets::LoadError;
use crankie_core::Scene;

use crate::fixtures::*;

const ASEPRITE: &str = r#""app": "http://www.aseprite.org/""#;

/// A scene that shows `name`, with atlases `a.json` on page `abcd` and `b.json` on page `wxyz`.
fn showing(name: &str, a: &[u8], b: &[&str]) -> Result<Scene, LoadError> {
    let scene = format!("atlases = ['a.json', 'b.json']\n[[layer]]\nimage = '{name}'");
    load(&[
        ("s.toml", scene.as_bytes()),
        ("a.json", a),
        ("a.png", &png("abcd")),
        ("b.json", &row_atlas(&[b, &["spare"]].concat(), "")),
        ("b.png", &png("wxyz")),
        ("loose.png", &png("l")),
    ])
}

fn shown(name: &str, a: &[&str], b: &[&str]) -> String {
    showing(name, &row_atlas(a, ""), b)
        .map_or_else(|error| error.to_string(), |scene| letters(&scene, name))
}

#[test]
fn an_extension_may_be_left_out_or_added() {
    assert_eq!(shown("coin", &["coin.png"], &[]), "a");
    assert_eq!(shown("coin.png", &["coin"], &[]), "a");
    assert_eq!(shown("coin", &["coin.png", "coin"], &[]), "b");
    assert_eq!(shown("loose.png", &["loose"], &[]), "l");
    assert_eq!(shown("loose.png", &["loose.png"], &[]), "a");
    assert_says(
        &shown("coin", &["coin.png", "coin.jpg"], &[]),
        "could mean `coin.png` or `coin.jpg`",
    );
}

#[test]
fn numbered_frames_play_in_order_of_their_numbers() {
    assert_eq!(shown("walk", &["walk10.png", "walk2.png", "walk1.png", "wall3.png"], &[]), "c b a");
    assert_eq!(shown("run/left", &["run/left/02", "run/left/01"], &[]), "b a");
    assert_eq!(shown("fly", &["fly (2).png", "fly (1).png"], &[]), "b a");
    assert_eq!(shown("walk", &["walk_1", "walk_3"], &["walk_2"]), "a w b");
    assert_eq!(shown("grass", &["grass1.png", "grass2.png", "grass.png"], &[]), "c");
}

#[test]
fn a_name_in_two_atlases_must_be_qualified() {
    assert_says(&shown("idle", &["idle"], &["idle"]), "write `a.json#idle` or `b.json#idle`");
    assert_eq!(shown("b.json#idle", &["idle"], &["idle"]), "w");
    assert_eq!(shown("b.json#go", &["go1", "go2"], &["go1", "go2"]), "w x");
    let scene = showing("spare", &row_atlas(&["idle"], ""), &["idle"]).unwrap();
    assert_eq!(letters(&scene, "a.json#idle"), "a");
}

#[test]
fn an_unknown_name_gets_the_nearest_known_one() {
    assert_says(
        &shown("explosoin", &["explosion_1", "explosion_2"], &[]),
        "did you mean `explosion`?",
    );
}

#[test]
fn aseprite_tags_keep_file_order_direction_and_durations() {
    for (direction, expected) in [
        ("forward", "b c d"),
        ("reverse", "d c b"),
        ("pingpong", "b c d c"),
        ("pingpong_reverse", "d c b c"),
    ] {
        let tags = format!(
            r#"{ASEPRITE}, "frameTags": [
                {{"name": "go", "from": 1, "to": 3, "direction": "{direction}", "repeat": "2"}},
                {{"name": "one", "from": 0, "to": 0, "direction": "{direction}"}}]"#
        );
        let scene = showing("go", &row_atlas(&["8", "9", "10", "11"], &tags), &[]).unwrap();
        assert_eq!(
            ["go", "one", "a"].map(|name| letters(&scene, name)),
            [expected, "a", "a b c d"]
        );
        let tenths = scene.sprite("a").unwrap().durations().map(|seconds| (seconds * 10.0).round());
        assert_eq!(tenths.collect::<Vec<_>>(), [1.0, 2.0, 3.0, 4.0]);
    }
}

#[test]
fn tags_that_do_not_match_the_frames_are_refused_when_used() {
    let tags =
        r#""frameTags": [{"name": "go", "from": 0, "to": 1}, {"name": "far", "from": 2, "to": 5}]"#;
    let atlas = row_atlas(&["x", "y"], &format!("{ASEPRITE}, {tags}"));
    assert_says(&showing("go", &atlas, &[]).unwrap_err().to_string(), "the sheet has 2 frames");
    assert_eq!(letters(&showing("y", &atlas, &[]).unwrap(), "y"), "b");
}

#[test]
fn pixi_animations_are_read() {
    let atlas = String::from_utf8(row_atlas(&["open", "shut"], "")).unwrap();
    let atlas = atlas.replacen('{', r#"{"animations": {"blink": ["shut", "open", "open"]},"#, 1);
    assert_eq!(letters(&showing("blink", atlas.as_bytes(), &[]).unwrap(), "blink"), "b a a");
}

#[test]
fn a_libgdx_sequence_is_sorted_by_index_across_pages() {
    let atlas = b"a.png\ngo\nindex:10\nbounds:0,0,1,1\ngo\nindex:0\nbounds:1,0,1,1\n\n\
        b.png\ngo\nbounds:0,0,1,1\nindex:2";
    let scene = showing("go", atlas, &[]).unwrap();
    assert_eq!(["go", "go_10"].map(|name| letters(&scene, name)), ["b w a", "a"]);
}

#[test]
fn aseprite_frames_that_a_tool_has_sorted_get_their_order_back() {
    let sorted = ["f 0", "f 1", "f 10", "f 2", "f 3", "f 4", "f 5", "f 6", "f 7", "f 8", "f 9"];
    let atlas = row_atlas(&sorted, ASEPRITE);
    let files = [
        ("s.toml", &b"atlases = ['a.json']"[..]),
        ("a.json", &atlas),
        ("a.png", &png("01X23456789")),
    ];
    assert_eq!(letters(&load(&files).unwrap(), "a"), "0 1 2 3 4 5 6 7 8 9 X");
}

#[test]
fn a_sheet_with_split_layers_plays_them_together() {
    let names = ["a (back) 0.ase", "a (back) 1.ase", "a (top) 0.ase", "a (top) 1.ase"];
    let sheet = |meta: &str| {
        let tags = r#""app": "aseprite", "frameTags": [{"name": "walk", "from": 0, "to": 1}]"#;
        row_atlas(&names, &format!("{tags}{meta}"))
    };
    let (scene, page) =
        (("s.toml", &b"atlases = ['a.json']\n[[layer]]\nimage = 'walk'"[..]), png("bc.t"));
    for meta in ["", r#", "layers": [{"name": "back"}, {"name": "top", "blendMode": "normal"}]"#] {
        let scene = load(&[scene, ("a.json", &sheet(meta)), ("a.png", &page)]).unwrap();
        assert_eq!([letters(&scene, "walk"), letters(&scene, "a")], ["b t"; 2]);
    }
    let mixing = sheet(r#", "layers": [{"name": "back"}, {"name": "top", "blendMode": "screen"}]"#);
    assert_says(
        &refusal(&[scene, ("a.json", &mixing), ("a.png", &page)]),
        "without \"Split Layers\"",
    );
}
