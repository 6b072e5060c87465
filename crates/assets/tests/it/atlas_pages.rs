//! Finding an atlas's pages, on a host that can only say "missing".

use crankie_assets::Loader;
use image::{ImageFormat, RgbaImage};

use crate::fixtures::*;

const SCENE: (&str, &[u8]) = ("s.toml", b"atlases = ['art/ui.json']");

fn naming(page: &str) -> Vec<u8> {
    row_atlas(&["f"], &format!(r#""image": "{page}""#))
}

#[test]
fn a_page_is_sought_under_each_of_its_likely_names() {
    for (written, stored) in [
        ("pages/p.png", "art/pages/p.png"),
        (r"pages\\p.png", "art/pages/p.png"),
        ("build/p.png", "art/p.png"),
        ("/Users/artist/p.png", "art/p.png"),
        (r"C:\\Art\\P.PNG", "art/p.png"),
        ("sheet.png", "art/ui.png"),
    ] {
        let files = [
            SCENE,
            ("art/ui.json", &naming(written)),
            (stored, &png("p")),
            ("art/ui.png", &png("x")),
        ];
        assert_eq!(letters(&load(&files).unwrap(), "f"), "p", "{written}");
    }
    let message = refusal(&[SCENE, ("art/ui.json", &naming("x/p.png"))]);
    assert_says(&message, "its page is missing; tried `art/x/p.png`, `art/p.png`, `art/ui.png`");
}

#[test]
fn atlases_with_the_same_wrong_page_name_each_find_their_own() {
    let (a, b) = (naming("sheet.png"), row_atlas(&["g"], r#""image": "sheet.png""#));
    let scene = b"atlases = ['a.json', 'b.json']";
    let files = [
        ("s.toml", &scene[..]),
        ("a.json", &a),
        ("b.json", &b),
        ("a.png", &png("a")),
        ("b.png", &png("b")),
    ];
    let scene = load(&files).unwrap();
    assert_eq!(["f", "g"].map(|name| letters(&scene, name)), ["a", "b"]);
}

#[test]
fn the_atlas_name_stands_in_only_for_a_single_page() {
    let atlas = b"one.png\nf\nbounds:0,0,1,1\n\ntwo.png\ng\nbounds:0,0,1,1";
    let error = load(&[SCENE, ("art/ui.json", atlas), ("art/ui.png", &png("x"))]).unwrap_err();
    assert_eq!(error.problems.len(), 2);
    assert_says(&error.to_string(), "there is no page `art/two.png`");
}

#[test]
fn a_multipack_brings_in_its_other_files() {
    let first = row_atlas(&["go_1"], r#""related_multi_packs": ["ui-1.json"]"#);
    let second = row_atlas(&["go_2"], r#""related_multi_packs": ["ui.json"]"#);
    let (a, b) = (png("a"), png("b"));
    let files = [
        SCENE,
        ("art/ui.json", &first),
        ("art/ui-1.json", &second),
        ("art/ui.png", &a),
        ("art/ui-1.png", &b),
    ];
    assert_eq!(letters(&load(&files).unwrap(), "go"), "a b");
}

#[test]
fn a_page_may_be_a_data_uri() {
    let escaped: String = png("d").iter().map(|byte| format!("%{byte:02x}")).collect();
    let atlas = naming(&format!("data:image/png,{escaped}"));
    assert_eq!(letters(&load(&[SCENE, ("art/ui.json", &atlas)]).unwrap(), "f"), "d");
    let message = refusal(&[SCENE, ("art/ui.json", &naming("data:image/png;base64,aGVsbG8="))]);
    assert_says(&message, "the page `data:…` is not a PNG");
}

#[test]
fn a_premultiplied_page_is_not_multiplied_again() {
    let page = encode(RgbaImage::from_pixel(1, 1, [100, 50, 130, 128].into()), ImageFormat::Png);
    let plist = "<plist><dict><key>frames</key><dict><key>f</key><dict><key>frame</key>\
        <string>{{0,0},{1,1}}</string></dict></dict><key>metadata</key><dict><key>format</key>\
        <integer>2</integer><key>target</key><dict><key>premultipliedAlpha</key><true/>\
        <key>textureFileName</key><string>p</string>\
        <key>textureFileExtension</key><string>.png</string></dict></dict></dict></plist>";
    for atlas in ["p.png\npma: true\nf\nbounds:0,0,1,1", plist] {
        let mut loader = Loader::new(SCENE.0, SCENE.1).unwrap();
        loader.provide("art/ui.json", atlas);
        let request = loader.requests().remove(0);
        assert_eq!((request.path.as_str(), request.premultiplied), ("art/p.png", true));
        loader.provide(&request.path, &page[..]);
        let scene = loader.finish().unwrap();
        assert_eq!(texels(&scene.sprite("f").unwrap().frames()[0]), [[100, 50, 128, 128]]);
    }
}

#[test]
fn a_gpu_texture_page_asks_for_a_png() {
    let by_name = refusal(&[SCENE, ("art/ui.json", &naming("p.PKM"))]);
    assert_says(&by_name, "`p.PKM` is a GPU texture");
    let by_content = refusal(&[SCENE, ("art/ui.json", &naming("p.png")), ("art/p.png", b"PKM 10")]);
    assert_says(&by_content, "export it as a PNG");
}
