//! The manual's scenes load, its commands run and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crankie::{Image, Loader, Picture, Sprite};
use crankie_testkit::snippets::blocks_in;

use crate::sandbox::{Sandbox, succeed};

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files =
        [root.join("docs"), root].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|kind| kind == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn its_scenes_load() {
    let sheet = Arc::new(Image::from_straight(800, 64, vec![255; 800 * 64 * 4]).unwrap());
    let mut loaded = 0;
    for (path, text) in pages() {
        for scene in blocks_in(&text, "toml").filter(|block| block.contains("[[layer]]")) {
            let mut spec = crankie::assets::parse_scene("scene.toml", scene.as_bytes())
                .unwrap_or_else(|error| panic!("{path:?}: {error}"));
            // A plain sheet stands in for every file, atlas frame and text.
            spec.atlases.clear();
            spec.layers.retain(|layer| layer.map.is_none());
            let mut loader = Loader::from_spec(spec);
            for request in loader.requests() {
                loader.provide_image(&request.path, sheet.clone());
            }
            for text in loader.texts().to_vec() {
                loader.provide_text(text.layer, Sprite::still(Picture::whole(sheet.clone())));
            }
            loader.finish().unwrap_or_else(|error| panic!("{path:?}: {error}"));
            loaded += 1;
        }
    }
    assert!(loaded >= 4, "only {loaded} scenes were found");
}

#[test]
#[ignore = "needs ffmpeg"]
fn its_commands_run_on_a_folder_of_layers() {
    let pages = pages();
    let lines = pages.iter().flat_map(|(_, text)| blocks_in(text, "sh")).flat_map(str::lines);
    let commands =
        lines.filter_map(|line| line.strip_prefix("crankie ")?.split(['#', '|', '>']).next());
    let mut commands: Vec<_> = commands
        .filter(|command| command.contains("forest") && !command.starts_with("play"))
        .collect();
    commands.sort();
    commands.dedup();
    assert!(commands.len() >= 8, "only {commands:?} were found");
    for command in commands {
        let sandbox = Sandbox::new("");
        fs::create_dir(sandbox.path("forest")).unwrap();
        for (name, top) in [("sky.png", 0), ("hills.png", 16), ("trees.png", 28)] {
            sandbox.paint(name, [64, 36], |_, y| {
                [90, 200 - 5 * top as u8, 60, if y >= top { 255 } else { 0 }]
            });
            fs::copy(sandbox.path(name), sandbox.path("forest").join(name)).unwrap();
        }
        if !command.starts_with("new") {
            succeed(&mut sandbox.crankie("new forest -o forest.toml"));
        }
        // A few frames show that the options are right.
        let brief = if command.contains("--size") { " --frames 3" } else { "" };
        succeed(&mut sandbox.crankie(&format!("{command}{brief}")));
    }
}

#[test]
fn its_links_lead_to_files() {
    for (path, text) in pages() {
        let prose: String =
            text.split("```").step_by(2).flat_map(|part| part.split('`').step_by(2)).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| !link.is_empty() && !link.contains("://")) {
            assert!(path.parent().unwrap().join(link).exists(), "{path:?} links to {link}");
        }
    }
}
