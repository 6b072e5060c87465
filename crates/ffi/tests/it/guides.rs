//! The examples of the guides to C and cocos2d-x.

use std::fs;
use std::process::Command;

use crankie_testkit::snippets::{assert_shown, blocks_in, in_checkout, read};

use crate::programs::{library_setting, run};

/// All that the page has in `language`, which the tests below run as it stands.
fn of_the_c_guide(language: &str) -> String {
    blocks_in(&read("docs/c.md"), language).collect()
}

#[test]
fn the_c_guide_shows_only_what_is_run() {
    let code = include_str!("../c/guide.c");
    assert_shown("docs/c.md", &[code, &of_the_c_guide("sh"), &of_the_c_guide("cmake")]);
}

#[test]
fn the_cocos2d_x_guides_show_its_examples() {
    let files = ["CMakeLists.txt", "example/ScrollingMap.h", "example/SideScroller.h"];
    let [cmake, map, side_scroller] =
        files.map(|name| read(&format!("integrations/cocos2d-x/{name}")));
    let scene = read("scenes/scrolling-map/scene.toml");
    for page in ["docs/cocos2d-x.md", "docs/cocos2d-x.zh-CN.md"] {
        assert_shown(page, &[&cmake, &map, &side_scroller, &scene]);
    }
}

#[test]
#[ignore = "needs CMake"]
fn a_new_project_links_the_library_and_runs_the_c_guide() {
    let (folder, checkout) = (tempfile::tempdir().unwrap(), in_checkout("."));
    let project = "cmake_minimum_required(VERSION 3.15)\nproject(game C)\n\
                   add_executable(game path/to/crankie/crates/ffi/tests/c/guide.c)\n";
    let project = project.to_owned() + &of_the_c_guide("cmake");
    let project = project.replace("path/to/crankie", checkout.to_str().unwrap());
    fs::write(folder.path().join("CMakeLists.txt"), project).unwrap();
    run(Command::new("cmake").args([".", &library_setting()]).current_dir(&folder));
    run(Command::new("cmake").args(["--build", "."]).current_dir(&folder));
    run(Command::new(folder.path().join("game")).current_dir(checkout));
}

#[cfg(unix)]
#[test]
#[ignore = "needs CMake, SDL2 and a display"]
fn the_commands_of_the_c_guide_build_and_play() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["crates", "scenes"] {
        std::os::unix::fs::symlink(in_checkout(name), folder.path().join(name)).unwrap();
    }
    for line in of_the_c_guide("sh").lines() {
        let line = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["cmake", "-S", ..] => format!("{line} \"$0\""),
            ["cmake", ..] => line.to_owned(),
            // It plays until its window is closed.
            _ => format!("timeout 2 {line}; [ $? = 124 ]"),
        };
        run(Command::new("sh").args(["-c", &line, &library_setting()]).current_dir(&folder));
    }
}
