//! The scenes that turn and change: the cookbook's, and their part of the gallery.

use crankie::looping::{Looper, Misfits};
use crankie::{Backdrop, Loader, Renderer};
use crankie_classics::scene_path;
use crankie_testkit::snippets::{blocks_in, read};
use crankie_testkit::{Difference, Tolerance, assert_close, reference, view};

use crate::{render, render_at};

fn load(folder: &str) -> Backdrop {
    crankie::load(scene_path(folder).join("scene.toml")).unwrap()
}

/// It is opaque, it moves, and it is what the reference renderer draws.
fn assert_lives(name: &str, mut backdrop: Backdrop, with_text: bool) {
    // At a quarter of its size, text is nothing but edges, on which filters differ.
    let view = if with_text { view(960, 540) } else { view(320, 180) };
    let first = render_at(&backdrop, view, 0.0);
    backdrop.seek(7.3).unwrap();
    let later = render(&backdrop, view);
    assert!(later.is_opaque() && Difference::between(&first, &later).most > 10, "{name}");
    // The title card's floor has bright lines a row thick, which halved copies spread a little.
    let line = if name == "title-card" { 16.0 } else { Tolerance::AT_ANY_SCALE.line };
    let tolerance = Tolerance { line, ..Tolerance::AT_ANY_SCALE };
    assert_close(name, &reference(&backdrop, &view), &later, tolerance);
}

fn try_recipes(with_text: bool) {
    let page = read("docs/cookbook.md");
    let recipes: Vec<_> =
        blocks_in(&page, "toml").filter(|recipe| recipe.contains("text =") == with_text).collect();
    assert!(!recipes.is_empty());
    for (index, recipe) in recipes.iter().enumerate() {
        let mut loader = Loader::new("recipe.toml", recipe.as_bytes()).unwrap();
        loader.read_from(|path| std::fs::read(scene_path("runner").join(path)).ok());
        assert_lives(
            &format!("recipe {with_text} {index}"),
            Backdrop::new(loader.finish().unwrap()),
            with_text,
        );
    }
}

#[test]
fn the_recipes_and_the_scenes_work() {
    try_recipes(false);
    for folder in ["drive", "menu", "runner", "snowfall", "space-level"] {
        assert_lives(folder, load(folder), false);
    }
}

#[test]
#[ignore = "needs a system font"]
fn those_with_text_work() {
    try_recipes(true);
    assert_lives("title-card", load("title-card"), true);
}

#[test]
fn seeking_gives_the_frame_that_playing_does() {
    for (folder, start) in [("runner", 9.0), ("space-level", 45.0)] {
        let (mut played, view) = (load(folder), view(160, 120));
        let (mut renderer, mut frame) = (Renderer::new(), crankie::Frame::new(view));
        played.seek(start).unwrap();
        for _ in 0..60 {
            played.step(1.0 / 30.0).unwrap();
            renderer.render(&played, &mut frame.target());
        }
        let found = crankie_testkit::Shot::new(view.size(), frame.bytes());
        assert_close(folder, &render_at(&load(folder), view, start + 2.0), &found, Tolerance::NONE);
    }
}

#[test]
fn they_loop_with_no_dissolve() {
    for (folder, seconds) in [("drive", 12.0), ("menu", 40.0), ("runner", 48.0), ("snowfall", 20.0)]
    {
        let (scene, view) = (load(folder).scene().clone(), view(320, 180));
        let fitted = Looper::new(&scene, &view).fit(seconds, Misfits::Dissolve).unwrap();
        assert_eq!(fitted.dissolve_seconds, 0.0, "{folder}: {:?}", fitted.changes);
        let looped = Backdrop::new(fitted.scene);
        let [start, end] = [1.0, seconds + 1.0].map(|time| render_at(&looped, view, time));
        assert_close(folder, &start, &end, Tolerance { most: 2, mean: 0.01, line: 0.1 });
    }
}
