//! A temporary folder with art and scenes in it, and the command run there.

use std::fs;
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

pub type Pixel = [u8; 4];

/// A sky that stands still, and posts that pass it at 20 units a second.
pub const POSTS: &str = r##"
size = [64, 32]
filter = "nearest"
[[layer]]
color = "#204080"
[[layer]]
image = "posts.png"
velocity = [-20, 0]
"##;

/// Thousands of colours, moving between pixels.
pub const RAINBOW: &str = r#"
size = [64, 32]
[[layer]]
image = "rainbow.png"
velocity = [-7, 0]
"#;

/// A layered file.
pub const SUN: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="32">
  <rect id="sky" width="64" height="32" fill="blue"/><circle id="sun" cx="32" cy="16" r="9" fill="red"/>
</svg>"#;

pub struct Sandbox(TempDir);

impl Sandbox {
    /// Holds `scene.toml`, `posts.png` (40 wide, mostly clear) and `rainbow.png` (64 wide, solid).
    pub fn new(scene: &str) -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("scene.toml", scene);
        sandbox.paint("posts.png", [40, 32], |x, y| {
            if x < 8 && y > 8 { [250, 200, 30 * x as u8, 255] } else { [0; 4] }
        });
        let wave = |x: u32| (x.abs_diff(32) * 4) as u8;
        sandbox
            .paint("rainbow.png", [64, 32], |x, y| [wave(x), 4 * y as u8, 200 - wave(x) / 2, 255]);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: &str) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn paint(&self, name: &str, [width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> Pixel) {
        image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into())
            .save(self.path(name))
            .unwrap();
    }

    /// The names in the folder that it did not start with, hidden ones too.
    pub fn new_files(&self) -> Vec<String> {
        let names = fs::read_dir(self.0.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names
            .filter(|name| !["scene.toml", "posts.png", "rainbow.png"].contains(&&**name))
            .collect();
        names.sort();
        names
    }

    /// Any program, to run in the folder with these space-separated arguments.
    pub fn program(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    pub fn crankie(&self, arguments: &str) -> Command {
        self.program(&command_path(), arguments)
    }

    /// Renders the scene, which must succeed, and returns what the command said.
    pub fn render(&self, options: &str) -> String {
        said(&succeed(&mut self.crankie(&format!("render scene.toml {options}"))))
    }

    /// The scene's raw frames, end to end.
    pub fn raw(&self, options: &str) -> Vec<u8> {
        succeed(&mut self.crankie(&format!("render scene.toml -o - {options}"))).stdout
    }

    pub fn picture(&self, name: &str) -> image::RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }
}

/// The command that was built, or `$CRANKIE`, which may start it in an emulator.
pub fn command_path() -> String {
    std::env::var("CRANKIE").unwrap_or_else(|_| env!("CARGO_BIN_EXE_crankie").into())
}

pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", said(&output));
    output
}

/// Checks that the command exits with `status`, and that its message contains `words`.
pub fn fails(command: &mut Command, status: i32, words: &str) {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{command:?}: {}", said(&output));
    assert!(said(&output).contains(words), "{command:?} should say `{words}`: {}", said(&output));
}

/// The command's messages, with `/` in their paths on every system.
pub fn said(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).replace(MAIN_SEPARATOR, "/")
}

/// Like `assert_eq!`, but a failure names the first difference and does not print every byte.
#[track_caller]
pub fn assert_same(actual: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) {
    let (actual, expected) = (actual.as_ref(), expected.as_ref());
    assert_eq!(actual.len(), expected.len(), "the lengths differ");
    for (at, (actual, expected)) in actual.chunks(4).zip(expected.chunks(4)).enumerate() {
        assert_eq!(actual, expected, "at pixel {at}");
    }
}

pub fn mean_difference(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

/// Waits for something that another process brings about.
#[cfg(unix)]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let came = (0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        holds()
    });
    assert!(came, "waited in vain until {what}");
}
