//! The window, on an X server of its own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;

use image::RgbaImage;

use crate::sandbox::{POSTS, Sandbox, eventually, fails, succeed};

const SKY: [u8; 4] = [0x20, 0x40, 0x80, 255];

/// A process that does not outlive its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = rustix::process::kill_process(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::TERM,
        );
        _ = self.0.wait();
    }
}

/// `crankie play` in a window of 640×320 logical pixels.
struct Desk {
    crankie: Running,
    _server: Running,
    sandbox: Sandbox,
    display: String,
    window: String,
}

impl Desk {
    fn new(scene: &str, pixel_ratio: &str) -> Self {
        let sandbox = Sandbox::new(scene);
        let mut server =
            sandbox.program("Xvfb", "-displayfd 1 -noreset -nolisten tcp -screen 0 1280x720x24");
        let mut server = Running(
            server.stderr(Stdio::null()).stdout(Stdio::piped()).spawn().expect("Xvfb is installed"),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let mut crankie = sandbox.crankie("play scene.toml --size 640x320");
        crankie
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", pixel_ratio);
        let crankie = Running(crankie.stderr(Stdio::null()).spawn().unwrap());
        let mut desk = Self { crankie, _server: server, sandbox, display, window: String::new() };
        desk.window = desk
            .run("timeout", "30 xdotool search --sync --onlyvisible --name crankie")
            .trim()
            .into();
        desk.xdotool("windowfocus --sync WINDOW");
        desk
    }

    fn paused(scene: &str) -> Self {
        let desk = Self::new(scene, "1");
        desk.press("space", "paused");
        desk
    }

    fn run(&self, program: &str, arguments: &str) -> String {
        let mut command = self.sandbox.program(program, &arguments.replace("WINDOW", &self.window));
        String::from_utf8(succeed(command.env("DISPLAY", &self.display)).stdout).unwrap()
    }

    fn xdotool(&self, arguments: &str) -> String {
        self.run("xdotool", arguments)
    }

    fn await_title(&self, words: &str) {
        eventually(&format!("the title has `{words}`"), || {
            self.xdotool("getwindowname WINDOW").contains(words)
        });
        // The title is set just before the frame is shown.
        std::thread::sleep(Duration::from_millis(200));
    }

    fn press(&self, keys: &str, title: &str) {
        self.xdotool(&format!("key {keys}"));
        self.await_title(title);
    }

    fn screenshot(&self) -> RgbaImage {
        self.run("import", "-silent -window WINDOW PNG24:shot.png");
        self.sandbox.picture("shot.png")
    }

    /// Saves as many editors do.
    fn save_by_rename(&self, scene: &str) {
        self.sandbox.write("scene.toml~", scene);
        fs::rename(self.sandbox.path("scene.toml~"), self.sandbox.path("scene.toml")).unwrap();
    }

    /// How often the window's thread has woken up.
    fn wake_ups(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.crankie.0.id())).unwrap();
        status
            .lines()
            .find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"))
            .unwrap()
            .trim()
            .parse()
            .unwrap()
    }
}

fn still_posts() -> String {
    POSTS.replace("-20", "0")
}

#[test]
fn with_no_display_it_points_to_render() {
    let sandbox = Sandbox::new(POSTS);
    let mut command = sandbox.crankie("play scene.toml");
    fails(
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET"),
        1,
        "crankie render",
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn it_moves_pauses_idles_and_quits() {
    let mut desk = Desk::new(POSTS, "1");
    let first = desk.screenshot();
    eventually("the picture moves", || desk.screenshot() != first);
    desk.press("Up Up Down r space", "(paused, speed -2)");
    let (picture, wake_ups) = (desk.screenshot(), desk.wake_ups());
    std::thread::sleep(Duration::from_millis(700));
    assert!(desk.wake_ups() - wake_ups < 3);
    assert!(desk.screenshot() == picture);
    desk.xdotool("key h");
    eventually("the keys show", || desk.screenshot() != picture);
    desk.xdotool("key q");
    assert!(desk.crankie.0.wait().unwrap().success());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn it_shows_what_render_draws_after_a_drag_a_zoom_and_a_resize() {
    let desk = Desk::paused(&still_posts());
    let shows =
        |options: &str| eventually(options, || *desk.screenshot() == *desk.sandbox.raw(options));
    shows("--size 640x320");
    desk.xdotool(
        "mousemove --window WINDOW 300 100 mousedown 1 mousemove --window WINDOW 230 120 mouseup 1",
    );
    shows("--size 640x320 --camera 7,-2");
    desk.xdotool("click --repeat 4 --delay 10 4");
    desk.await_title("zoom");
    let title = desk.xdotool("getwindowname WINDOW");
    let zoom: f64 =
        title.split("zoom ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
    assert!(zoom > 1.0, "{title}");
    desk.xdotool("key 0 windowsize WINDOW 333 444");
    shows("--size 333x444");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn it_turns_the_camera_scrubs_the_time_and_changes_parameters() {
    let tracks = "opacity = { by = 'fog' }\ntint = { keys = [[0, 'white'], [8, 'blue']] }";
    let desk = Desk::paused(&format!("params.fog = 1\n{POSTS}{tracks}"));
    let shows = |options: &str| {
        let options = format!("--size 640x320 {options}");
        eventually(&options, || *desk.screenshot() == *desk.sandbox.raw(&options))
    };
    desk.press("Home period period period comma bracketright bracketright", "at 2 s");
    shows("--time 2 --camera-angle 10");
    desk.press("j j j", "fog=0.7");
    desk.xdotool("key Tab mousemove --window WINDOW 480 100 click 3");
    shows("--time 6 --camera-angle 10 --set fog=0.7");
    desk.xdotool("key 0");
    shows("--time 6");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn it_draws_every_pixel_of_a_dense_screen() {
    let desk = Desk::new("[[layer]]\nimage = 'rainbow.png'", "2");
    desk.press("space", "paused");
    assert!(*desk.screenshot() == *desk.sandbox.raw("--size 1280x640 --pixel-ratio 2"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn saving_reloads_without_a_jump_and_a_broken_save_keeps_the_scene() {
    let desk = Desk::new(POSTS, "1");
    desk.press("Right Right Right Right Right", "paused");
    let before = desk.screenshot();
    let bottom_row =
        |picture: &RgbaImage| picture.rows().next_back().unwrap().copied().collect::<Vec<_>>();

    desk.save_by_rename(&POSTS.replace("velocity", "velocty"));
    desk.await_title("error");
    assert!(desk.screenshot() != before && bottom_row(&desk.screenshot()) == bottom_row(&before));

    desk.sandbox.write("scene.toml", &POSTS.replace("-20", "-77"));
    desk.await_title("(paused)");
    assert!(desk.screenshot() == before);

    desk.sandbox.paint("posts.png", [40, 32], |_, _| [0; 4]);
    eventually("the image reloads", || desk.screenshot().pixels().all(|pixel| pixel.0 == SKY));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn files_that_a_reload_names_are_watched_even_before_their_folder_exists() {
    let desk = Desk::paused(POSTS);
    desk.save_by_rename(&POSTS.replace("posts.png", "new/deep/flat.png"));
    desk.await_title("error");
    fs::create_dir_all(desk.sandbox.path("new/deep")).unwrap();
    for colour in [[1, 2, 3, 255], [9, 8, 7, 255]] {
        desk.sandbox.paint("new/deep/flat.png", [4, 4], |_, _| colour);
        eventually("the new image shows", || {
            desk.screenshot().pixels().all(|pixel| pixel.0 == colour)
        });
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn saving_a_layered_file_reloads_it() {
    let desk = Desk::paused(POSTS);
    desk.save_by_rename("size = [64, 32]\n[[layer]]\nimage = 'art.svg#sun'");
    for (name, color) in [("red", [255, 0, 0, 255]), ("lime", [0, 255, 0, 255])] {
        desk.sandbox.write("art.svg", &crate::sandbox::SUN.replace("red", name));
        eventually("the new sun shows", || desk.screenshot()[(320, 160)].0 == color);
    }
}
