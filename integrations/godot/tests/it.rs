//! The add-on in real Godot, compared with the CPU renderer. `$GODOT` is the program.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crankie_core::{Backdrop, View};
use crankie_testkit::snippets::{assert_shown, in_checkout, read};
use crankie_testkit::{HostScene, Shot, Tolerance, art, assert_close, view, write_host_scenes};
use tempfile::TempDir;

const SIZE: [u32; 2] = [480, 270];
const SCENES: [(&str, &str); 3] = [
    ("white.toml", "layer = [{ color = 'white' }]"),
    ("broken.toml", "[[layer]]\nimage = 'gone.png'"),
    (
        "lights.toml",
        "size = [480, 270]\nbackground = '#204'\n[[layer]]\nblend = 'screen'\nopacity = 0.6\n\
         scatter = { images = ['oval.png'], count = 200 }",
    ),
];

/// A project that has the add-on.
struct Project {
    folder: TempDir,
    scenes: Vec<HostScene>,
}

impl Project {
    fn of(source: &str) -> Self {
        let folder = TempDir::new().unwrap();
        copy_files(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join(source),
            &folder.path().join("game"),
        );
        let scenes = write_host_scenes(&folder.path().join("game/art")).unwrap();
        let project = Self { folder, scenes };
        for (name, text) in SCENES {
            fs::write(project.path("game/art").join(name), text).unwrap();
        }
        run(Command::new(env!("CARGO_BIN_EXE_install")).arg(project.path("game")));
        // The editor would write this when it first opens the project.
        fs::create_dir(project.path("game/.godot")).unwrap();
        let list = "res://addons/crankie/crankie.gdextension\n";
        fs::write(project.path("game/.godot/extension_list.cfg"), list).unwrap();
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs Godot in `folder`, and gives all that it printed.
    fn godot(&self, folder: &str, arguments: &[&str]) -> String {
        let mut godot = Command::new(std::env::var_os("GODOT").unwrap_or("godot".into()));
        for home in ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            godot.env(home, self.path("home"));
        }
        // A script that fails stops, and the game would run on.
        godot.args(["--audio-driver", "Dummy", "--quit-after", "3000"]);
        run(godot.args(arguments).current_dir(self.path(folder)))
    }

    fn backdrop(&self, name: &str) -> Backdrop {
        let mut it = Backdrop::new(crankie_assets::load(self.path("game/art").join(name)).unwrap());
        it.seek(1.013).unwrap();
        it
    }

    #[track_caller]
    fn assert_shot(&self, name: &str, expected: &Shot) {
        let actual = Shot::new(SIZE, &fs::read(self.path(name)).expect(name));
        assert_close(&format!("godot {name}"), expected, &actual, Tolerance::FOR_HOST_SCENES);
    }
}

fn copy_files(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().path()) {
        if file.is_file() {
            fs::copy(&file, to.join(file.file_name().unwrap())).unwrap();
        }
    }
}

#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && !printed.contains("SCRIPT ERROR"), "{command:?}\n{printed}");
    printed
}

fn cpu(backdrop: &Backdrop, view: View) -> Shot {
    let mut frame = crankie_cpu::Frame::new(view);
    crankie_cpu::Renderer::new().render(backdrop, &mut frame.target());
    Shot::new(SIZE, frame.bytes())
}

#[test]
fn the_page_shows_the_example() {
    assert_shown("docs/godot.md", &[&read("integrations/godot/example/main.gd")]);
}

#[test]
#[ignore = "needs Godot and a display"]
fn an_exported_game_draws_the_host_scenes() {
    let project = Project::of("tests/project");
    project.godot("game", &["--headless", "--export-pack", "Linux", "../game.pck"]);
    // An export puts the library beside the program.
    let library = "addons/crankie/bin/linux-x86_64";
    copy_files(&project.path("game").join(library), &project.path(library));
    let printed = project.godot("", &["--main-pack", "game.pck", "--", ".", "host_scenes"]);
    assert!(!printed.contains("ERROR"), "{printed}");
    for scene in &project.scenes {
        let mut expected = project.backdrop(&format!("{}.json", scene.name));
        // Godot's vectors are `f32`.
        let [x, y] = scene.camera.map(|position| f64::from(position as f32));
        expected.seek(scene.time).and(expected.set_camera(x, y)).unwrap();
        expected.set_zoom(scene.zoom).unwrap();
        project.assert_shot(scene.name, &cpu(&expected, view(480, 270)));
    }
}

#[test]
#[ignore = "needs Godot and a display"]
fn it_follows_the_camera_and_the_tree_and_takes_control() -> Result<(), crankie_core::Error> {
    let (project, whole) = (Project::of("tests/project"), view(480, 270));
    let tests = ["cameras", "parts", "blending", "control", "preloading", "reloading"];
    let printed = project.godot("game", &[&["--", ".."], &tests[..]].concat());
    for line in [
        "point (100.0, 200.0)",
        "saved 0.25",
        "restored 0.5065 false",
        "paused true moves false",
        "paused false moves true",
        "did you mean `storm`",
        "art/broken.toml:2:",
        "textures made ahead true, at the cut false",
        "reloaded at 1.013",
    ] {
        assert!(printed.contains(line), "{line:?} is not in:\n{printed}");
    }
    let counts = ["refused true", "ERROR"].map(|word| printed.matches(word).count());
    assert_eq!(counts, [2, 2], "{printed}");

    let at_rest = project.backdrop("parallax.json");
    project.assert_shot("while_preloaded", &art::plain(SIZE, [255; 4]));
    project.assert_shot("preloaded", &cpu(&at_rest, whole));
    let mut seen = at_rest.clone();
    seen.set_camera(50.5, -10.0)?;
    project.assert_shot("moved", &cpu(&seen, whole));
    seen.set_zoom(2.0).and(seen.set_camera_angle(20.0))?;
    project.assert_shot("turned", &cpu(&seen, whole));
    let mut seen = at_rest.clone();
    seen.set_camera(20.0, 0.0)?;
    project.assert_shot("stretched", &cpu(&seen, whole));
    seen.set_camera(130.0 - 240.0, 67.5 - 135.0)?;
    project.assert_shot("unit_size", &cpu(&seen, whole.with_engine_scale(2.0)?));

    let mut pixels = art::plain(SIZE, [255, 0, 0, 255]).pixels.concat();
    let (mut target, mut renderer) =
        (crankie_cpu::Target::new(&mut pixels, whole)?, crankie_cpu::Renderer::new());
    renderer.draw_sprite(&at_rest, "blink", [99.5, 150.0], 1, &mut target)?;
    renderer.draw(&at_rest, 2.., &mut target);
    project.assert_shot("parts", &Shot::new(SIZE, &pixels));

    project.assert_shot("lights", &cpu(&project.backdrop("lights.toml"), whole));
    project.assert_shot("modulated", &art::plain(SIZE, [128, 64, 0, 255]));
    let mut stormy = project.backdrop("tracks.json");
    stormy.set_param("storm", 0.25)?;
    project.assert_shot("tweened", &cpu(&stormy, whole));
    Ok(())
}

#[test]
#[ignore = "needs Godot and a display"]
fn the_example_plays() {
    let project = Project::of("example");
    copy_files(&in_checkout("scenes/side-scroller"), &project.path("game/side-scroller"));
    let printed = project.godot("game", &["--quit-after", "10"]);
    assert!(!printed.contains("ERROR"), "{printed}");
}
