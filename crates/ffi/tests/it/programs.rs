//! Programs in C, built by CMake against the header and both libraries.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crankie_testkit::{Shot, Tolerance, assert_close, write_host_scenes};

use crate::caller::scene_path;

pub static PROGRAMS: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c-programs");
    run(Command::new("cmake")
        .args(["-S", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/c"), "-B"])
        .arg(&folder)
        .arg(library_setting()));
    run(Command::new("cmake").arg("--build").arg(&folder));
    folder
});

/// Tells CMake to use the libraries that Cargo has left beside this test.
pub fn library_setting() -> String {
    let test = std::env::current_exe().unwrap();
    format!("-DCRANKIE_LIBRARY_DIR={}", test.parent().unwrap().display())
}

/// Runs a command that must succeed, and gives all that it printed.
#[track_caller]
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}\n{printed}");
    printed
}

/// The `crankie` command: `$CRANKIE`, or else this workspace's.
fn crankie() -> Command {
    std::env::var_os("CRANKIE").map(Command::new).unwrap_or_else(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--quiet", "--package", "crankie-cli", "--"]);
        cargo
    })
}

fn open(path: &Path) -> Shot {
    let picture = image::open(path).unwrap().into_rgba8();
    Shot { size: picture.dimensions().into(), pixels: picture.as_raw().as_chunks().0.to_vec() }
}

#[test]
#[ignore = "needs CMake, SDL2 and a display"]
fn the_sdl2_example_draws_what_the_command_renders() {
    let folder = tempfile::tempdir().unwrap();
    let (rendered, drawn) = (folder.path().join("rendered.png"), folder.path().join("drawn.bmp"));
    for scene in write_host_scenes(folder.path()).unwrap() {
        let [width, height] = scene.size.map(|side| side.to_string());
        let [time, x, y, zoom] =
            [scene.time, scene.camera[0], scene.camera[1], scene.zoom].map(|n| n.to_string());
        let view = ["--time", &time, "--camera", &format!("{x},{y}"), "--zoom", &zoom];
        run(crankie().arg("render").arg(&scene.path).arg("-o").arg(&rendered).args(view));
        let mut play = Command::new(PROGRAMS.join("sdl2/play"));
        run(play.arg(&scene.path).arg(&drawn).args([width, height, time, x, y, zoom]));
        let name = format!("sdl2 {}", scene.name);
        assert_close(&name, &open(&rendered), &open(&drawn), Tolerance::FOR_HOST_SCENES);
    }
}

#[test]
#[ignore = "needs CMake, SDL2 and valgrind"]
fn no_handle_leaks_or_is_used_after_it_is_freed() {
    let scene = scene_path("side-scroller");
    run(Command::new(PROGRAMS.join("lifetimes_static")).arg(&scene));
    run(Command::new("valgrind")
        .args([
            "--leak-check=full",
            "--errors-for-leak-kinds=definite,indirect",
            "--error-exitcode=1",
        ])
        .arg(PROGRAMS.join("lifetimes_shared"))
        .arg(&scene));
}

#[test]
#[ignore = "needs CMake, SDL2, valgrind and a display"]
fn the_sdl2_example_leaks_nothing_of_ours() {
    let folder = tempfile::tempdir().unwrap();
    let report = run(Command::new("valgrind")
        .args([
            "--leak-check=full",
            "--show-leak-kinds=definite,indirect",
            "--undef-value-errors=no",
        ])
        .arg(PROGRAMS.join("sdl2/play"))
        .arg(scene_path("side-scroller"))
        .arg(folder.path().join("drawn.bmp"))
        .args(["160", "90", "1", "0", "0", "1"]));
    assert!(report.contains("HEAP SUMMARY"), "{report}");
    // X11 and the graphics driver have leaks of their own.
    let ours = ["crankie_", "create_texture"];
    assert!(!ours.iter().any(|name| report.contains(&format!(": {name}"))), "{report}");
}
