//! `crankie pack`.

use std::fs;

use serde_json::Value;

use crate::sandbox::{POSTS, SUN, Sandbox, assert_same, fails, mean_difference, succeed};

/// Every kind of picture. `tests/pack` is this scene, packed with `--texture-limit 64`.
const RICH: &str = r##"
size = [96, 48]
background = "#102030"
atlases = ["sheet.json"]

[sprites.blink]
image = "rainbow.png"
rect = [8, 4, 6, 6]
frames = 3
fps = 7
[sprites.fine]
image = "posts.png"
density = 2
[sprites.unused]
image = "posts.png"
rect = [20, 0, 4, 4]

[[layer]]
image = "haze.png"
velocity = [-13.3, 2]
[[layer]]
images = ["turned", "posts.png"]
repeat = "x"
anchor = "bottom"
velocity = [9, 0]
[[layer]]
scatter = { images = ["blink", "fine", "walk"], count = 9, seed = 3 }
"##;

const SHEET: &str = r#"{ "meta": { "app": "aseprite", "image": "rainbow.png",
    "frameTags": [{ "name": "walk", "from": 0, "to": 1 }] }, "frames": {
  "one": { "frame": { "x": 0, "y": 0, "w": 5, "h": 4 }, "duration": 100,
    "spriteSourceSize": { "x": 2, "y": 1, "w": 5, "h": 4 }, "sourceSize": { "w": 9, "h": 9 } },
  "two": { "frame": { "x": 30, "y": 9, "w": 7, "h": 7 }, "duration": 250,
    "spriteSourceSize": { "x": 0, "y": 2, "w": 7, "h": 7 }, "sourceSize": { "w": 9, "h": 9 } },
  "turned": { "frame": { "x": 40, "y": 2, "w": 12, "h": 8 }, "rotated": true, "duration": 100,
    "spriteSourceSize": { "x": 3, "y": 1, "w": 12, "h": 8 }, "sourceSize": { "w": 20, "h": 10 } },
  "enemy_1": { "frame": { "x": 1, "y": 20, "w": 3, "h": 3 }, "duration": 100,
    "spriteSourceSize": { "x": 0, "y": 0, "w": 3, "h": 3 }, "sourceSize": { "w": 3, "h": 3 } } } }"#;

fn rich() -> Sandbox {
    let sandbox = Sandbox::new(RICH);
    sandbox.write("sheet.json", SHEET);
    sandbox.paint("haze.png", [150, 70], |x, y| [x as u8, 3 * y as u8, 255, (x + 2 * y) as u8]);
    sandbox
}

pub fn assert_renders_alike(sandbox: &Sandbox, pack: &str) {
    for view in [
        "",
        "--size 141x77 --camera 5.5,-3 --time 1000",
        "--size 40x30 --zoom 0.7",
        "--camera-angle 20",
    ] {
        let options = format!("--fps 20 --frames 12 {view}");
        let packed = succeed(sandbox.crankie(&format!("render -o - {options}")).arg(pack));
        assert_same(packed.stdout, sandbox.raw(&options));
    }
}

fn packed(sandbox: &Sandbox) -> Value {
    serde_json::from_slice(&sandbox.read("out/scene.json")).unwrap()
}

fn files(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path("out")).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_pack_renders_as_its_source_within_the_texture_limit() {
    let sandbox = rich();
    succeed(&mut sandbox.crankie("pack scene.toml -o out --texture-limit 64"));
    assert_renders_alike(&sandbox, "out/scene.json");
    assert!(packed(&sandbox).get("atlases").is_none());
    for page in files(&sandbox).iter().filter(|name| *name != "scene.json") {
        let picture = sandbox.picture(&format!("out/{page}"));
        assert!(page.ends_with(".png") && picture.width().max(picture.height()) <= 64);
    }
    succeed(&mut sandbox.crankie("pack out/scene.json -o again/nested"));
    assert_renders_alike(&sandbox, "again/nested/scene.json");
}

#[test]
fn packs_of_this_format_go_on_opening() {
    assert_renders_alike(&rich(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pack/scene.json"));
}

/// `tests/living-pack` has tracks, turns, a floor, weather, blur, maps, text and animation. The release
/// that brought those wrote it, and drew the frames that `living-pack.png` holds one below another.
#[test]
fn a_pack_with_tracks_floors_weather_and_maps_goes_on_giving_its_frames() {
    const ROW: usize = 4 * 128;
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/living-pack");
    let expected = image::open(format!("{pack}.png")).unwrap().into_rgba8().into_raw();
    let (sandbox, call) = (Sandbox::new(""), "render --fps 0.8 --frames 4 -o -");
    let actual = succeed(sandbox.crankie(call).arg(format!("{pack}/scene.json"))).stdout;
    assert_eq!(actual.len(), expected.len());
    // Rounding may change, but a snowflake that has moved shows in its block of 8 by 8 pixels.
    for (top, left) in (0..4 * 96).step_by(8).flat_map(|y| (0..128).step_by(8).map(move |x| (y, x)))
    {
        let block = |frames: &[u8]| -> Vec<u8> {
            frames
                .chunks(ROW)
                .skip(top)
                .take(8)
                .flat_map(|row| &row[4 * left..][..32])
                .copied()
                .collect()
        };
        let difference = mean_difference(&block(&actual), &block(&expected));
        assert!(difference < 3.0, "by {difference} levels at {left}, {top}");
    }
}

#[test]
fn every_translucent_colour_survives() {
    let sandbox = Sandbox::new("size = [256, 256]\n[[layer]]\nimage = 'all.png'");
    sandbox.paint("all.png", [256, 256], |x, y| [x as u8, 255 - x as u8, 0, y as u8]);
    succeed(&mut sandbox.crankie("pack scene.toml -o out"));
    assert_renders_alike(&sandbox, "out/scene.json");
}

#[test]
#[ignore = "needs system fonts"]
fn text_becomes_a_picture_that_behaves_as_text() {
    let text = "[[layer]]\ntext = \"Hi\\nthere\"\ncolor = 'gold'\nfont_size = 11\nanchor = 'center'\n\
         outline = { width = 2, color = 'black' }\nfont_weight = 700\nmax_width = 40\nblur = 0.5";
    let sandbox = Sandbox::new(&format!("{POSTS}{text}"));
    succeed(&mut sandbox.crankie("pack scene.toml -o out"));
    assert!(packed(&sandbox)["layer"][2].get("text").is_none());
    assert_renders_alike(&sandbox, "out/scene.json");
}

#[test]
fn a_picture_that_shows_only_blurred_is_packed_sharp() {
    let sandbox = Sandbox::new(&format!("{POSTS}blur = 2"));
    succeed(&mut sandbox.crankie("pack scene.toml -o out"));
    assert_eq!(sandbox.picture("out/page-0.png").dimensions(), (8, 23));
    assert_renders_alike(&sandbox, "out/scene.json");
}

#[test]
fn layered_files_and_maps_become_json_and_png() {
    let sandbox = Sandbox::new(
        r#"size = [64, 32]
        layer = [
          { image = "art.svg#sun", velocity = [-3, 0] },
          { map = { file = "level.tmx", layer = "ground" }, repeat = "x", velocity = [-7, 0] },
          { map = { file = "level.tmx", layer = "things" } },
        ]"#,
    );
    sandbox.write("art.svg", SUN);
    // Tile 3 is animated, and the large number is tile 2, flipped.
    sandbox.write(
        "level.tmx",
        r#"<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
          <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="8" columns="4">
            <image source="rainbow.png" width="64" height="32"/>
            <tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="7" duration="150"/></animation></tile>
          </tileset>
          <tileset firstgid="9" tilewidth="100" tileheight="9" tilecount="1" columns="0">
            <tile id="0"><image source="long.png" width="100" height="9"/></tile>
          </tileset>
          <layer name="ground" width="4" height="2"><data encoding="csv">0,0,3,0,1,2147483650,5,6</data></layer>
          <objectgroup name="things"><object id="1" gid="9" x="3" y="12" width="50" height="9" rotation="10"/></objectgroup>
        </map>"#,
    );
    sandbox.paint("long.png", [100, 9], |x, y| [x as u8, 9, 9, 25 * y as u8]);
    for _ in 0..2 {
        succeed(&mut sandbox.crankie("pack scene.toml -o out --texture-limit 64"));
    }
    assert_eq!(files(&sandbox)[..2], ["map-0.json", "map-1.json"]);
    assert_renders_alike(&sandbox, "out/scene.json");

    sandbox.write("scene.toml", POSTS);
    succeed(&mut sandbox.crankie("pack scene.toml -o out"));
    assert_eq!(files(&sandbox), ["page-0.png", "scene.json"]);
}

#[test]
fn an_animated_file_becomes_frames_on_pages() {
    let sandbox = Sandbox::new(POSTS);
    sandbox.render("--frames 5 --fps 10 -o posts.gif");
    sandbox.write("scene.toml", "size = [64, 32]\n[[layer]]\nimage = 'posts.gif'");
    succeed(&mut sandbox.crankie("pack scene.toml -o out"));
    assert_eq!(files(&sandbox), ["page-0.png", "scene.json"]);
    assert_eq!(packed(&sandbox)["sprites"]["posts.gif"]["frames"].as_array().unwrap().len(), 5);
    assert_renders_alike(&sandbox, "out/scene.json");
}

#[test]
#[ignore = "needs system fonts"]
fn every_command_names_a_font_that_it_replaced() {
    let sandbox = Sandbox::new(&format!("{POSTS}[[layer]]\ntext = 'Hi'\nfont = 'No Such Face'"));
    for call in ["pack scene.toml -o out", "check scene.toml", "render scene.toml -o a.png"] {
        let said = crate::sandbox::said(&succeed(&mut sandbox.crankie(call)));
        assert!(said.contains("warning: ") && said.contains("No Such Face"), "{call}: {said}");
    }
}

#[test]
fn atlas_frames_are_kept_when_used_or_asked_for() {
    let sandbox = rich();
    let has = |name: &str| packed(&sandbox)["sprites"].get(name).is_some();
    succeed(&mut sandbox.crankie("pack scene.toml -o out"));
    assert!(has("unused") && has("turned") && !has("enemy_1"));
    succeed(&mut sandbox.crankie("pack scene.toml -o out --keep enemy_*"));
    assert!(has("enemy_1") && !has("one"));
    fails(&mut sandbox.crankie("pack scene.toml -o out --keep enemi_1"), 1, "`enemy_1`");
}

#[test]
fn pages_of_an_earlier_pack_go_and_other_files_stay() {
    let sandbox = rich();
    succeed(&mut sandbox.crankie("pack scene.toml -o out --texture-limit 64"));
    sandbox.write("out/page-99.png", "mine");
    succeed(&mut sandbox.crankie("pack scene.toml -o out"));
    assert_eq!(files(&sandbox), ["page-0.png", "page-99.png", "scene.json"]);
}

#[test]
fn a_picture_may_be_named_like_a_page() {
    let sandbox = Sandbox::new(&POSTS.replace("posts", "page-0"));
    fs::rename(sandbox.path("posts.png"), sandbox.path("page-0.png")).unwrap();
    succeed(&mut sandbox.crankie("pack scene.toml -o ."));
    assert_renders_alike(&sandbox, "scene.json");
}

#[test]
#[cfg(unix)]
fn inputs_are_never_replaced() {
    use std::os::unix::fs::symlink;

    let sandbox = Sandbox::new(POSTS);
    succeed(&mut sandbox.crankie("pack scene.toml -o out"));
    let before = [sandbox.read("out/scene.json"), sandbox.read("out/page-0.png")];
    symlink("out", sandbox.path("link")).unwrap();
    symlink("out/page-0.png", sandbox.path("art.png")).unwrap();
    sandbox.write("linked.toml", "[[layer]]\nimage = 'art.png'");
    for call in [
        "out/scene.json -o out",
        "out/scene.json -o link",
        "link/scene.json -o out/../out",
        "linked.toml -o out",
    ] {
        fails(&mut sandbox.crankie(&format!("pack {call}")), 1, "one of the inputs");
    }
    assert_eq!([sandbox.read("out/scene.json"), sandbox.read("out/page-0.png")], before);
    assert_eq!(files(&sandbox), ["page-0.png", "scene.json"]);
}

#[test]
fn what_no_pack_wrote_is_never_replaced() {
    let sandbox = Sandbox::new(POSTS);
    let pack = || sandbox.crankie("pack scene.toml -o out");
    let refuses = |name: &str| {
        let (path, names) = (format!("out/{name}"), files(&sandbox));
        let before = sandbox.read(&path);
        fails(&mut pack(), 1, name);
        assert_eq!((sandbox.read(&path), files(&sandbox)), (before, names));
        fs::remove_file(sandbox.path(&path)).unwrap();
    };
    fs::create_dir(sandbox.path("out")).unwrap();
    for text in [
        "{ \"layer\": [{ \"color\": \"#ff0000\" }] }\n",
        "{\"layer\":[{\"color\":\"red\"}]}\n",
        "{\"layer\":[{\"image\":\"page-0.png\"}]}\n",
        "{\"rooms\":3}\n",
        "",
    ] {
        sandbox.write("out/scene.json", text);
        refuses("scene.json");
    }
    sandbox.paint("out/page-0.png", [9, 9], |_, _| [255; 4]);
    refuses("page-0.png");

    // A pack's own file that somebody has changed is theirs.
    succeed(&mut pack());
    sandbox.paint("out/page-0.png", [9, 9], |_, _| [255; 4]);
    refuses("page-0.png");
    succeed(&mut pack());
    sandbox.write("out/scene.json", &serde_json::to_string_pretty(&packed(&sandbox)).unwrap());
    refuses("scene.json");
}

#[test]
fn a_pack_of_the_first_release_is_replaced() {
    let sandbox = Sandbox::new(POSTS);
    fs::create_dir(sandbox.path("out")).unwrap();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pack")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), sandbox.path("out").join(file.file_name())).unwrap();
    }
    succeed(&mut sandbox.crankie("pack scene.toml -o out"));
    assert_eq!(files(&sandbox), ["page-0.png", "scene.json"]);
    assert_renders_alike(&sandbox, "out/scene.json");
}
