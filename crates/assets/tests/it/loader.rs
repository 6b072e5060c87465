//! The exchange between the loader and its host.

use crankie_assets::{FileKind, Loader};
use crankie_core::scene::Content;
use crankie_core::spec::{LayerSpec, SceneSpec};
use crankie_core::{Image, Sprite};

use crate::fixtures::*;

const TWO_LAYERS: &str = "[[layer]]\nimage = 'a.png'\n[[layer]]\nimages = ['b.png', './a.png']\n";

fn requested(loader: &mut Loader) -> Vec<String> {
    loader.requests().into_iter().map(|request| request.path).collect()
}

#[test]
fn each_file_is_requested_once_and_may_come_in_any_order() {
    let mut loader = Loader::new("art/scene.toml", TWO_LAYERS.as_bytes()).unwrap();
    assert_eq!(requested(&mut loader), ["art/a.png", "art/b.png"]);
    assert!(loader.requests().is_empty());
    loader.provide("art/b.png", png("b"));
    assert_eq!((loader.progress().fraction(), loader.is_ready()), (0.5, false));
    loader.provide("art/b.png", png("x"));
    loader.provide("art/unasked.png", png("x"));
    loader.provide_image("art/a.png", Image::from_straight(1, 1, drawing("a").into_raw()).unwrap());
    assert_eq!((loader.progress().fraction(), loader.is_ready()), (1.0, true));
    let scene = loader.finish().unwrap();
    assert_eq!(["a.png", "b.png", "./a.png"].map(|name| letters(&scene, name)), ["a", "b", "a"]);
}

#[test]
fn an_atlas_leads_to_more_requests_and_progress_never_falls() {
    let scene = b"atlases = ['a.json', 'b.json']\n[[layer]]\nimages = ['one', 'sky.png']";
    let mut loader = Loader::new("scene.toml", scene).unwrap();
    let (mut asked, mut shares) = (Vec::new(), Vec::new());
    while !loader.is_ready() {
        for request in loader.requests() {
            match request.path.as_str() {
                "a.json" => loader.provide("a.json", row_atlas(&["one"], r#""image": "gone.png""#)),
                "b.json" => loader.provide("b.json", row_atlas(&["two"], "")),
                "gone.png" => loader.missing("gone.png"),
                path => loader.provide(path, png("a")),
            }
            shares.push(loader.progress().fraction());
            asked.push((request.path, request.kind));
        }
    }
    let images = asked.iter().filter(|(_, kind)| *kind == FileKind::Image).map(|(path, _)| path);
    assert_eq!(images.collect::<Vec<_>>(), ["gone.png", "b.png", "sky.png", "a.png"]);
    assert!(shares.is_sorted() && shares[shares.len() - 2] < 1.0, "{shares:?}");
    loader.finish().unwrap();
}

#[test]
fn every_missing_file_is_reported_at_once() {
    let layers: String = (0..40).map(|n| format!("[[layer]]\nimage = '{n}.png'\n")).collect();
    let error = load(&[("scene.toml", format!("atlases = ['a.plist']\n{layers}").as_bytes())]);
    let problems = error.unwrap_err().problems;
    assert_eq!(problems.len(), 41);
    assert_says(&problems[0].message, "there is no atlas `a.plist`");
    assert_says(&problems[40].message, "`39.png`");
}

#[test]
fn unanswered_and_failed_requests_are_named() {
    let mut loader = Loader::new("scene.toml", TWO_LAYERS.as_bytes()).unwrap();
    loader.fail("b.png", "HTTP 500");
    let message = loader.finish().unwrap_err().to_string();
    assert_says(&message, "`a.png` was never handed to the loader");
    assert_says(&message, "`b.png` could not be read: HTTP 500");
}

#[test]
fn a_scene_built_in_code_loads_and_its_errors_name_the_key() {
    let layer = LayerSpec { image: Some("a.png".into()), ..LayerSpec::default() };
    let spec = SceneSpec { layers: vec![layer], ..SceneSpec::default() };
    let mut loader = Loader::from_spec(spec.clone());
    loader.read_from(|_| Some(png("ab")));
    assert_eq!(letters(&loader.finish().unwrap(), "a.png"), "ab");

    let mut loader = Loader::from_spec(spec);
    loader.read_from(|_| None::<Vec<u8>>);
    let message = loader.finish().unwrap_err().to_string();
    assert_eq!(message, "layer[0].image: there is no sprite or image `a.png`");
}

#[test]
fn a_host_may_draw_the_text() {
    let mut loader = Loader::new("scene.toml", b"[[layer]]\ntext = \"one\\ntwo\"").unwrap();
    let text = loader.texts()[0].clone();
    assert_eq!((text.lines.len(), crankie_assets::text_density(&text, 30.0)), (2, 4.0));
    let drawn = Sprite::from(Image::from_straight(120, 160, vec![0; 120 * 160 * 4]).unwrap());
    loader.provide_text(text.layer, drawn.with_density(4.0).unwrap());
    let scene = loader.finish().unwrap();
    let Content::Image(sprite) = &scene.layers()[0].content else { panic!("text is a picture") };
    assert_eq!(sprite.size(), [30.0, 40.0]);
}

#[test]
fn scenes_saved_on_windows_give_the_clean_result() {
    let toml = "# 天空\r\n[[layer]]\r\nimage = 'art\\天 空.PNG'\r\n";
    let json = "{\r\n\"$schema\": \"x\", \"layer\": [{\"image\": \"art\\\\天 空.PNG\"}]}\r\n";
    for (name, text) in [("SCENE.TOML", toml), ("SCENE.JSON", json), ("scene.txt", json)] {
        let with_bom = format!("\u{feff}{text}").into_bytes();
        for bytes in
            [text.into(), with_bom, utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]
        {
            let scene = load(&[(name, &bytes), ("art/天 空.PNG", &png("ab"))]).unwrap();
            assert_eq!(letters(&scene, "art\\天 空.PNG"), "ab");
        }
    }
}

#[test]
fn a_scene_past_a_limit_requests_nothing() {
    let layers = "[[layer]]\nimage = 'a.png'\n".repeat(257);
    assert_says(
        &refusal(&[("scene.toml", layers.as_bytes())]),
        "scene.toml:513:1: a scene may have 256",
    );
    let layer = LayerSpec { image: Some("a.png".into()), ..LayerSpec::default() };
    let mut loader =
        Loader::from_spec(SceneSpec { layers: vec![layer; 257], ..SceneSpec::default() });
    assert!(loader.requests().is_empty() && loader.is_ready());
    assert_says(&loader.finish().unwrap_err().to_string(), "a scene may have 256");
    assert_says(&refusal(&[("scene.toml", &vec![b' '; (4 << 20) + 1])]), "4 MB at most");
}

#[test]
fn a_list_past_its_limit_requests_nothing() {
    let names: Vec<String> = (0..=4096).map(|index| format!("{index}.png")).collect();
    for scene in [
        format!("[[layer]]\nimages = {names:?}"),
        format!("[[layer]]\nimages = ['a.png']\nlead_in = {names:?}"),
        format!("[[layer]]\nscatter = {{ images = {names:?}, count = 1 }}"),
        format!("sprites.walk.frames = {names:?}"),
    ] {
        let mut loader = Loader::new("s.toml", scene.as_bytes()).unwrap();
        assert_eq!(requested(&mut loader), [""; 0]);
        assert_says(&loader.finish().unwrap_err().to_string(), "1 to 4096 pictures, not 4097");
    }
}
