//! Loading from the file system.

use std::fs;

use crankie_assets::{Loader, Progress};
use tempfile::TempDir;

use crate::fixtures::*;

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

#[test]
fn files_are_read_beside_the_scene_with_progress() {
    let scene = b"[[layer]]\nimages = ['../art/a.png', 'b.png', 'c.png']";
    let image = png("a");
    let folder = folder(&[
        ("x/s.toml", scene),
        ("art/a.png", &image),
        ("x/b.png", &image),
        ("x/c.png", &image),
    ]);
    let mut loader = Loader::open(folder.path().join("x/s.toml")).unwrap();
    let mut reports = Vec::new();
    loader.read_files(|progress| reports.push(progress));
    assert!(reports.is_sorted_by(|a, b| a.done < b.done), "{reports:?}");
    assert_eq!(reports.last(), Some(&Progress::new(3, 3)));
    assert_eq!(loader.paths().iter().filter(|path| path.is_file()).count(), 4);
    assert_eq!(letters(&loader.finish().unwrap(), "../art/a.png"), "a");
}

#[test]
fn a_name_in_the_wrong_letter_case_loads_as_it_does_on_windows() {
    let scene = b"atlases = ['ui.json']\n[[layer]]\nimage = 'sky.png'";
    let atlas = row_atlas(&["one"], r#""image": "C:\\Art\\PAGE.png""#);
    let folder = folder(&[
        ("s.toml", scene),
        ("UI.JSON", &atlas),
        ("Page.PNG", &png("p")),
        ("Sky.PNG", &png("s")),
    ]);
    let scene = crankie_assets::load(folder.path().join("s.toml")).unwrap();
    assert_eq!(["one", "sky.png"].map(|name| letters(&scene, name)), ["p", "s"]);
}

#[test]
fn a_misspelt_file_gets_the_nearest_name_and_is_still_watched() {
    let folder =
        folder(&[("s.toml", b"[[layer]]\nimage = 'art/hils.png'"), ("art/hills.png", b"")]);
    let mut loader = Loader::open(folder.path().join("s.toml")).unwrap();
    loader.read_files(|_| {});
    assert!(loader.paths().contains(&folder.path().join("art/hils.png")));
    assert_says(&loader.finish().unwrap_err().to_string(), "did you mean `art/hills.png`?");
    let error = crankie_assets::load(folder.path().join("s.tml")).unwrap_err();
    assert_says(&error.to_string(), "there is no such file; did you mean `s.toml`?");
}

#[test]
fn a_problem_in_an_atlas_shows_its_whole_path() {
    let folder = folder(&[("s.toml", b"atlases = ['a.json']"), ("a.json", b"{\n\"frames\": 3}")]);
    let message = crankie_assets::load(folder.path().join("s.toml")).unwrap_err().to_string();
    assert_says(&message, &format!("{}:2:11: ", folder.path().join("a.json").display()));
}

#[cfg(unix)]
#[test]
fn a_parent_folder_is_the_real_one_behind_a_link() {
    let folder =
        folder(&[("pack/x/s.toml", b"[[layer]]\nimage = '../a.png'"), ("pack/a.png", &png("a"))]);
    std::os::unix::fs::symlink("pack/x", folder.path().join("link")).unwrap();
    let scene = crankie_assets::load(folder.path().join("link/s.toml")).unwrap();
    assert_eq!(letters(&scene, "../a.png"), "a");
}

#[test]
fn a_name_that_macos_has_decomposed_is_found() {
    let folder = folder(&[
        ("s.toml", "[[layer]]\nimage = '\u{c9}t\u{e9}.png'".as_bytes()),
        ("e\u{301}te\u{301}.png", &png("e")),
    ]);
    let scene = crankie_assets::load(folder.path().join("s.toml")).unwrap();
    assert_eq!(letters(&scene, "\u{c9}t\u{e9}.png"), "e");
}

#[test]
fn the_wrong_letter_case_is_found_among_many_missing_files() {
    let names: Vec<String> = (0..40).map(|index| format!("gone{index}.png")).collect();
    let scene = format!("[[layer]]\nimages = {names:?}\n[[layer]]\nimage = 'Sky.PNG'");
    let folder = folder(&[("s.toml", scene.as_bytes()), ("sky.png", &png("a"))]);
    let problems = crankie_assets::load(folder.path().join("s.toml")).unwrap_err().problems;
    assert_eq!(problems.len(), 40);
    assert!(problems.iter().all(|problem| problem.message.contains("`gone")));
}

#[test]
fn image_files_count_together_before_they_are_read() {
    let folder =
        folder(&[("s.toml", b"[[layer]]\nimages = ['a.png', 'b.png']"), ("a.png", &png("a"))]);
    // Alone it is just within the limit. It takes no room on the disk.
    let file = fs::File::create(folder.path().join("b.png")).unwrap();
    file.set_len(crankie_assets::limits::FILE_BYTES).unwrap();
    let refusal = crankie_assets::load(folder.path().join("s.toml")).unwrap_err().to_string();
    assert_says(&refusal, "`b.png` could not be read: it may be 1025 MB at most, with the");
}
