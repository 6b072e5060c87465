//! Too much and broken input, given to C programs that may take 2 GB.

mod sources;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use tempfile::TempDir;

use crate::caller::scene_path;
use crate::programs::{PROGRAMS, run};

/// A refusal that holds no more than this has come before the memory was taken.
const LITTLE_MEGABYTES: u32 = 400;

fn capped(program: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -v 2097152 && exec "$@""#, "sh"]).arg(PROGRAMS.join(program));
    shell
}

/// A folder of files for scenes to name. It starts with `a.png`, of 64×64 texels.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        crankie_testkit::art::noise([64, 64], 1).save(&folder.path().join("a.png")).unwrap();
        folder
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), bytes).unwrap();
    }

    /// Writes a whole GIF of a few bytes, which is `side` texels each way.
    fn write_square(&self, name: &str, side: u16) {
        let (side, frame) = (side.to_le_bytes(), b"\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0");
        self.write(name, [&b"GIF89a"[..], &side, &side, frame, b"\x02\x02D\x01\0;"].concat());
    }

    /// Writes `start`, and then zeros that take no room on the disk.
    fn write_sparse(&self, name: &str, start: &[u8], length: u64) {
        self.write(name, start);
        let file = fs::File::options().write(true).open(self.path().join(name));
        file.unwrap().set_len(length).unwrap();
    }

    /// The most megabytes held, and the refusal if there was one. `first_frame.c` explains `way`.
    #[track_caller]
    fn first_frame(&self, scene: &str, way: &str) -> (u32, String) {
        self.write("scene.toml", scene);
        let mut program = capped("first_frame");
        let began = Instant::now();
        let printed = run(program.arg(self.path().join("scene.toml")).arg(way));
        let (megabytes, refusal) = printed.split_once('\n').unwrap();
        let cause = refusal.lines().next().unwrap_or("not refused");
        println!("{:.0?}, {megabytes} MB, by {way}: {cause:.200}", began.elapsed());
        (megabytes.parse().unwrap(), refusal.to_owned())
    }

    /// Asserts that `scene` is refused early, from disk and from memory, with `cause` named.
    #[track_caller]
    fn refuses(&self, scene: &str, cause: &str) {
        for way in ["disk", "memory"] {
            let (megabytes, refusal) = self.first_frame(scene, way);
            assert!(refusal.contains(cause), "`{cause}` is not in: {refusal:.999}");
            assert!(megabytes <= LITTLE_MEGABYTES, "{megabytes} MB were taken for: {refusal:.999}");
        }
    }
}

/// `count` items, with commas between them.
fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

fn layers(count: usize, keys: impl Fn(usize) -> String) -> String {
    format!("layer = [{}]", list(count, |index| format!("{{ {} }}", keys(index))))
}

fn layer(keys: &str) -> String {
    layers(1, |_| keys.to_owned())
}

#[test]
#[ignore = "needs CMake and SDL2"]
fn every_wrong_number_is_refused_at_run_time() {
    run(capped("numbers").arg(scene_path("side-scroller")));
}

#[test]
#[ignore = "needs CMake and SDL2"]
fn each_limit_of_a_scene_refuses() {
    let folder = Folder::new();
    folder.write_square("wide.gif", 16_385);
    folder.refuses(&layer("image = 'wide.gif'"), "16384");
    folder.refuses(&layers(257, |_| "color = 'red'".into()), "256 layers");
    folder.refuses(&format!("layer = [{}]", "{},".repeat(1_390_000)), "256 layers");
    folder.refuses(&" ".repeat((4 << 20) + 1), "4 MB");
    let scatter = "scatter = { images = ['a.png'], count = 1000001, area = [0, 0, 9e9, 9e9] }";
    folder.refuses(&layer(scatter), "1000000");
    let pictures = list(4097, |_| "'a.png'".into());
    folder.refuses(&layer(&format!("images = [{pictures}]")), "4096");
    folder.refuses(&format!("sprites.s.frames = [{pictures}]"), "4096");
    folder.refuses(&layer("image = 'a.png', bands = { count = 16385 }"), "16384");
    folder.refuses(&layer(&format!("text = '{}'", "a".repeat(65_537))), "65536 bytes");
    let fonts = list(65, |index| format!("'Family {index}'"));
    folder.refuses(&layer(&format!("text = 'a', font = [{fonts}]")), "64 fonts");
}

#[test]
#[ignore = "needs CMake and SDL2"]
fn each_limit_of_tracks_and_effects_refuses() {
    let folder = Folder::new();
    let keys = list(4097, |index| format!("[{index}, 1]"));
    folder.refuses(&format!("zoom = {{ keys = [{keys}] }}"), "4096 keys");
    let colors = list(4097, |_| "'red'".into());
    folder.refuses(&layer(&format!("gradient = [{colors}]")), "4096 colours");
    let params = list(257, |index| format!("p{index} = 0"));
    folder.refuses(&format!("params = {{ {params} }}"), "256");
    folder.refuses(&layer("image = 'a.png', blur = 257"), "256");
    folder.refuses(&layer("image = 'a.png', blur = 200, scale = 0.1"), "256");
    folder.refuses(&layer("text = 'a', outline = { width = 257 }"), "256");
}

#[test]
#[ignore = "needs CMake and SDL2"]
fn each_limit_of_atlases_refuses() {
    let folder = Folder::new();
    let atlases = |count| format!("atlases = [{}]", list(count, |index| format!("'{index}.json'")));
    folder.refuses(&atlases(1025), "1024 atlases");
    folder.write("0.json", vec![b' '; (64 << 20) + 1]);
    folder.refuses(&atlases(1), "64 MB");
    let frame = |name: String| format!(r#""{name}":{{"frame":{{"x":0,"y":0,"w":8,"h":8}}}}"#);
    let page = |n| format!(r#"{{"image":"{n}.png","frames":{{{}}}}}"#, frame(format!("f{n}")));
    let pages = list(257, page);
    folder.write("0.json", format!(r#"{{"textures":[{pages}]}}"#));
    folder.refuses(&atlases(1), "256 pages");
    for file in 0..3 {
        let frames = list(84_000, |n| frame(format!("{file}-{n}")));
        let atlas = format!(r#"{{"frames":{{{frames}}},"meta":{{"image":"a.png"}}}}"#);
        folder.write(&format!("{file}.json"), atlas);
    }
    folder.refuses(&atlases(3), "250000 frames");
}

#[test]
#[ignore = "needs CMake, SDL2 and system fonts"]
fn products_of_legal_values_are_refused() {
    let folder = Folder::new();
    (0..256).for_each(|index| folder.write_square(&format!("{index}.gif"), 16_384));
    folder.refuses(&layers(256, |index| format!("image = '{index}.gif'")), "1 GB");
    folder.refuses(&layer("text = 'Huge', font_size = 1e6"), "16384");
    folder.refuses(&layers(256, |_| "text = 'W', font_size = 9000".into()), "1 GB");
    let scatter = |count, side| {
        format!(
            "scatter = {{ images = ['a.png'], count = {count}, area = [0, 0, {side}, {side}] }}"
        )
    };
    folder.refuses(&layer(&scatter(1_000_000, 1.0)), "deep");
    folder.refuses(&layers(256, |_| scatter(1_000_000, 1e6)), "1000000");
    folder.refuses("sprites.s = { image = 'a.png', frames = 4000000000 }", "frames");
    let [frames, uses] = ["'a.png'", "'s'"].map(|name| list(4096, |_| name.into()));
    let animations = layer(&format!("images = [{uses}]"));
    folder.refuses(&format!("sprites.s.frames = [{frames}]\n{animations}"), "frames in all");
}

#[test]
#[ignore = "needs CMake and SDL2"]
fn legal_scenes_that_outgrow_the_memory_are_refused() {
    let folder = Folder::new();
    let images = layers(3, |index| format!("image = '{index}.png'"));
    let (_, refusal) = folder.first_frame(&images, "16384");
    assert!(refusal.contains("memory"), "{refusal}");

    // The program maps the file before it hands it over.
    folder.write_sparse("a.ttf", &[], 1 << 30);
    let (_, refusal) = folder.first_frame(&layer("text = 'a', font = 'a.ttf'"), "memory");
    assert!(refusal.contains("memory"), "{refusal}");

    // The largest image fits, but not its textures beside it.
    folder.write_square("a.gif", 16_384);
    let (_, refusal) = folder.first_frame(&layer("image = 'a.gif'"), "disk");
    assert!(refusal.contains("memory for this scene's textures"), "{refusal}");
}

#[test]
#[ignore = "needs CMake and SDL2"]
fn the_busiest_legal_scenes_are_listed() {
    let folder = Folder::new();
    let scatter = "scatter = { images = ['a.png'], count = 1000, area = [0, 0, 4, 4], \
                   scale = [0.03, 0.03] }";
    let sequence = "images = ['a.png', 'a.png'], shuffle = 1, scale = 0.02, opacity = 0.5, \
                    bands = { count = 16384, speed = [1, 2] }";
    for keys in [scatter, sequence] {
        assert_eq!(folder.first_frame(&layers(256, |_| keys.into()), "disk").1, "");
    }
}

#[test]
#[ignore = "needs CMake and SDL2"]
fn impossible_scenes_are_refused() {
    let folder = Folder::new();
    for number in ["nan", "inf", "-inf", "1e16"] {
        for key in ["velocity", "offset", "parallax", "scale", "spacing"] {
            folder.refuses(&layer(&format!("image = 'a.png', {key} = [{number}, 1]")), key);
        }
        folder.refuses(&format!("size = [{number}, 9]"), "size");
    }
    folder.refuses("sprites = { a.image = 'b', b.frames = ['a'] }", "refer to each other");
    folder.refuses("sprites.s = { image = 'a.png', rect = [60, 0, 8, 8] }", "within");
    folder.refuses("sprites.s = { image = 'a.png', rect = [4294967295, 0, 8, 8] }", "within");
    let frame = r#"{"x":60,"y":0,"w":8,"h":8}"#;
    let atlas = format!(r#"{{"frames":{{"f":{{"frame":{frame}}}}},"meta":{{"image":"a.png"}}}}"#);
    folder.write("a.json", atlas);
    folder.refuses(&format!("atlases = ['a.json']\n{}", layer("image = 'f'")), "within");
}

#[test]
#[ignore = "needs CMake, SDL2 and system fonts"]
fn cut_off_files_are_refused() {
    let folder = Folder::new();
    let write_half = |name: &str, whole: &Path| {
        let bytes = fs::read(whole).unwrap();
        folder.write(name, &bytes[..bytes.len() / 2]);
    };
    let art = image::open(folder.path().join("a.png")).unwrap().into_rgb8();
    for name in ["b.png", "b.jpg", "b.webp", "b.gif", "b.bmp", "b.tga"] {
        art.save(folder.path().join(name)).unwrap();
        write_half(name, &folder.path().join(name));
        folder.refuses(&layer(&format!("image = '{name}'")), "cut off");
    }
    write_half("a.plist", &scene_path("scrolling-map").with_file_name("atlas.plist"));
    folder.refuses("atlases = ['a.plist']", "a.plist");
    write_half("a.ttf", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf".as_ref());
    folder.refuses(&layer("text = 'Hello', font = 'a.ttf'"), "a.ttf");
    folder.refuses("[[layer]]\nimage = 'a.p", "scene.toml:2:");
}
