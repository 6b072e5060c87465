//! Changes to the text of scenes.

use crankie_tools::edit::{Change, apply_to_text};
use serde_json::{Value, json};

const SCENE: &str = "\
# A forest.
size = [640.0, 360]   # wide

# the sky
[[layer]]
image = 'sky.png'
sway = { by = [1, 0], period = 2 }

[[layer]] # trees
name = 'trees'
[layer.scatter]
count = 5 # few
images = ['a']

[sprites.a]
image = 'a.png'
";

fn edited(text: &str, changes: Value) -> String {
    apply_to_text(text, &serde_json::from_value::<Vec<Change>>(changes).unwrap()).unwrap()
}

fn set(text: &str, key: Value, value: Value) -> String {
    edited(text, json!([{ "op": "set", "key": key, "value": value }]))
}

#[test]
fn only_the_value_that_is_set_changes() {
    for (key, value, old, new) in [
        (json!(["size"]), json!([640, 360]), "", ""),
        (json!(["size", 1]), json!(200.0), "360", "200"),
        (json!(["layer", 0, "image"]), json!("天.png"), "'sky.png'", "\"天.png\""),
        (json!(["layer", 0, "sway", "phase"]), json!(0.5), "= 2 }", "= 2, phase = 0.5 }"),
        (json!(["layer", 0, "sway", "period"]), json!(null), ", period = 2", ""),
        (json!(["layer", 1, "bands", "count"]), json!(3), "s'\n", "s'\nbands = { count = 3 }\n"),
        (json!(["layer", 1, "scatter"]), json!({ "count": 6, "images": ["a"] }), "= 5", "= 6"),
        (json!(["params", "storm"]), json!(0), "a.png'\n", "a.png'\n\n[params]\nstorm = 0\n"),
        (json!(["size"]), json!(null), "size = [640.0, 360]   # wide\n", ""),
        (json!(["layer", 7, "sway", "by"]), json!(null), "", ""),
    ] {
        let expected = SCENE.replacen(old, new, 1);
        assert_eq!(set(SCENE, key.clone(), value.clone()), expected);
        let windows = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
        assert_eq!(set(&windows(SCENE), key, value), windows(&expected));
    }
}

#[test]
fn a_layer_takes_its_comments_and_tables_along() {
    let [head, sky, trees, sprites] = SCENE.split("\n\n").collect::<Vec<_>>()[..] else { panic!() };
    let new = "[[layer]]\nname = \"veil\"\ncolor = \"red\"\nblend = \"add\"";
    let veil = json!({ "blend": "add", "color": "red", "name": "veil" });
    for (change, blocks) in [
        (json!({ "op": "move", "key": ["layer", 0], "to": 1 }), &[trees, sky][..]),
        (json!({ "op": "remove", "key": ["layer", 0] }), &[trees]),
        (json!({ "op": "remove", "key": ["layer", 1] }), &[sky]),
        (json!({ "op": "insert", "key": ["layer", 0], "value": veil }), &[new, sky, trees]),
        (json!({ "op": "insert", "key": ["layer", 2], "value": veil }), &[sky, trees, new]),
    ] {
        let expected = [head, &blocks.join("\n\n"), sprites].join("\n\n");
        assert_eq!(edited(SCENE, json!([change])), expected);
    }
    let first = json!([{ "op": "insert", "key": ["layer", 0], "value": veil }]);
    assert_eq!(edited("speed = 2\n", first), format!("speed = 2\n\n{new}\n"));
    let swap = json!([{ "op": "move", "key": ["layer", 1], "to": 0 }]);
    let bare = |blocks: [&str; 2]| format!("# A forest.\n\n{}\n", blocks.join("\n\n"));
    assert_eq!(edited(&bare([sky, trees]), swap), bare([trees, sky]));
}

#[test]
fn inline_lists_and_json_keep_their_lines() {
    let changes = json!([
        { "op": "insert", "key": ["layer", 2], "value": { "text": "c" } },
        { "op": "move", "key": ["layer", 2], "to": 0 },
        { "op": "remove", "key": ["layer", 1] },
        { "op": "set", "key": ["layer", 1, "text"], "value": "d" },
    ]);
    assert_eq!(
        edited("layer = [\n  { text = 'a' },\n  { text = 'b' },\n]\n", changes.clone()),
        "layer = [\n  { text = \"c\" },\n  { text = \"d\" },\n]\n"
    );
    let json = |layers| format!("{{\n\t\"speed\":1.0,\n\t\"layer\": [\n\t\t{layers}\n\t]\n}}");
    assert_eq!(
        edited(&json("{\"text\":\"a\"},\n\t\t{\"text\":\"b\"}"), changes),
        json("{\n\t\t\t\"text\": \"c\"\n\t\t},\n\t\t{\"text\":\"d\"}")
    );
    let made = set(r#"{"size": [1, 2], "params": null}"#, json!(["params", "a"]), json!(1.0));
    let made = set(&made, json!(["size", 1]), json!(3));
    let expected = json!({ "size": [1, 3], "params": { "a": 1 } });
    assert_eq!(serde_json::from_str::<Value>(&made).unwrap(), expected);
}

#[test]
fn a_place_that_the_scene_lacks_is_named() {
    for text in [SCENE, r#"{ "size": [1, 2], "layer": [{}] }"#] {
        for change in [
            json!({ "op": "set", "key": ["layer", 9, "text"], "value": "a" }),
            json!({ "op": "set", "key": ["size", "text"], "value": "a" }),
            json!({ "op": "insert", "key": ["layer", 9], "value": {} }),
            json!({ "op": "move", "key": ["layer", 0], "to": 9 }),
        ] {
            let error = apply_to_text(text, &[serde_json::from_value(change).unwrap()]);
            assert!(error.unwrap_err().to_string().contains("no such place"));
        }
    }
}
