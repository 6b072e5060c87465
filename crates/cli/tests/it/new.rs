//! `crankie new`.

use std::fs;
use std::path::Path;

use crankie::spec::{Axes, Filter, SceneSpec};

use crate::sandbox::{Pixel, Sandbox, assert_same, fails, said, succeed};

pub const SIZE: [u32; 2] = [120, 60];

/// Layer `depth` of a landscape: 0 is the sky, and the others are ever lower and darker ridges.
pub fn ridge(depth: u32, x: u32, y: u32) -> Pixel {
    let turn = f64::from(x * (depth + 1)) / f64::from(SIZE[0]) * std::f64::consts::TAU;
    let shade = 200 - 40 * depth as u8;
    match depth == 0 || f64::from(y) > f64::from(10 * depth + 5) + 7.0 * turn.sin() {
        true => [shade / 2, shade, shade, 255],
        false => [0; 4],
    }
}

pub fn stacked(depths: u32, x: u32, y: u32) -> Pixel {
    (0..depths).rev().map(|depth| ridge(depth, x, y)).find(|pixel| pixel[3] > 0).unwrap()
}

pub fn add(sandbox: &Sandbox, name: &str, size: [u32; 2], pixel: impl Fn(u32, u32) -> Pixel) {
    let name = format!("pack/{name}.png");
    fs::create_dir_all(sandbox.path(&name).parent().unwrap()).unwrap();
    sandbox.paint(&name, size, pixel);
}

/// A sandbox whose folder `pack` holds ridges with these names, back to front.
pub fn pack(names: &str) -> Sandbox {
    let sandbox = Sandbox::new("");
    for (depth, name) in (0..).zip(names.split(' ')) {
        add(&sandbox, name, SIZE, |x, y| ridge(depth, x, y));
    }
    sandbox
}

/// Writes `scene.toml`, and gives it with what the command said.
pub fn new(sandbox: &Sandbox, arguments: &str) -> (SceneSpec, String) {
    let output = succeed(&mut sandbox.crankie(&format!("new {arguments} -o scene.toml --force")));
    (
        crankie::assets::parse_scene("scene.toml", &sandbox.read("scene.toml")).unwrap(),
        said(&output),
    )
}

pub fn order(spec: &SceneSpec) -> String {
    let images = spec.layers.iter().flat_map(|layer| &layer.image);
    let names = images.map(|name| name.trim_start_matches("pack/").trim_end_matches(".png"));
    names.collect::<Vec<_>>().join(" ")
}

/// The speeds rise toward the front, and the scene is back at its start after the printed time.
pub fn assert_loops(sandbox: &Sandbox, spec: &SceneSpec, said: &str) {
    let speeds = spec.layers.iter().map(|layer| layer.velocity.map_or(0.0, |[x, y]| y - x));
    assert!(speeds.is_sorted_by(|a, b| a < b), "{spec:?}");
    let seconds = said.split("--loop ").nth(1).unwrap().trim_end().trim_end_matches('.');
    let seconds = (seconds.parse::<f64>().unwrap() * 30.0).round() / 30.0;
    assert_same(sandbox.raw(&format!("--time {seconds} --frames 1")), sandbox.raw("--frames 1"));
}

#[test]
fn a_pattern_that_the_shell_left_alone_is_expanded() {
    let sandbox = pack("sky[1] hills[2] ground[3]");
    sandbox.write("pack/._sky.png", "what macOS leaves beside a file");
    let (spec, said) = new(&sandbox, "pack/*[?].PNG");
    assert_eq!(order(&spec), "sky[1] hills[2] ground[3]");
    assert!(!said.contains("Left out"), "{said}");
    let loose = succeed(&mut sandbox.crankie("render pack/*.png -o -"));
    assert_same(loose.stdout, sandbox.raw(""));
    fails(
        &mut sandbox.crankie("render pack/*.jpg -o -"),
        1,
        "there is no file or folder pack/*.jpg",
    );
}

#[test]
fn the_order_comes_from_numbers_names_or_pictures() {
    for names in [
        "layer8 layer9 layer10 layer11",
        "04 03 02 01",
        "Layer_0003_1 Layer_0002_2 Layer_0001_3 Layer_0000_4",
        "sky mountains hills ground",
        "wood-bg wood-far wood-mid wood-front",
        "sky rocks3 rocks2 rocks1",
        "m z a k",
        "back/sky back/hills front/trees front/grass",
        "天空 远景 中景 前景",
    ] {
        let sandbox = pack(names);
        let (spec, said) = new(&sandbox, "pack");
        assert_eq!(order(&spec), names);
        let drawn = (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).flat_map(move |x| stacked(4, x, y)));
        assert_same(sandbox.raw("--frames 1"), drawn.collect::<Vec<u8>>());
        assert_loops(&sandbox, &spec, &said);
    }
}

#[test]
fn numbers_run_either_way_when_no_layer_is_opaque() {
    for (names, expected) in [("sky 1 2 3", "1 2 3"), ("sky 3 2 1", "3 2 1")] {
        let sandbox = pack(names);
        fs::remove_file(sandbox.path("pack/sky.png")).unwrap();
        assert_eq!(order(&new(&sandbox, "pack").0), expected);
    }
}

#[test]
fn an_order_given_by_hand_is_kept_and_a_shells_is_not() {
    let sandbox = pack("a c b");
    assert_eq!(order(&new(&sandbox, "pack/a.png pack/b.png pack/c.png").0), "a c b");
    let sandbox = pack("z a b");
    assert_eq!(order(&new(&sandbox, "pack/z.png pack/b.png pack/a.png").0), "z b a");
}

#[test]
fn previews_sprites_and_other_sets_are_left_out_and_named() {
    let names = "layers/3 layers/2 layers/1";
    let sandbox = pack(names);
    sandbox.write("pack/license.txt", "");
    sandbox.write("pack/layers/._1.png", "what macOS leaves in archives");
    add(&sandbox, "Preview", [60, 30], |_, _| [9; 4]);
    add(&sandbox, "layers/0", SIZE, |x, y| stacked(3, x, y));
    add(&sandbox, "valley", [240, 120], |x, y| stacked(3, x / 2, y / 2));
    add(&sandbox, "layers/1@2x", [240, 120], |x, y| ridge(2, x / 2, y / 2));
    add(&sandbox, "layers/bird", [12, 9], |x, y| [0, 0, 0, if x == y { 255 } else { 0 }]);
    add(&sandbox, "layers/blank", SIZE, |_, _| [0; 4]);
    add(&sandbox, "small/1", [60, 30], |x, y| ridge(0, 2 * x, 2 * y));
    add(&sandbox, "small/2", [60, 30], |x, y| ridge(1, 2 * x, 2 * y));
    let (spec, said) = new(&sandbox, "pack");
    assert_eq!(order(&spec), names);
    let left_out = said.split_once("Left out").unwrap().1;
    for name in ["Preview", "0.png", "valley", "1@2x", "bird", "blank", "small"] {
        assert!(left_out.contains(name), "{name}: {said}");
    }
}

#[test]
fn strips_stand_on_the_floor_or_hang_from_the_top_and_rough_edges_are_mirrored() {
    let sandbox = pack("sky");
    add(&sandbox, "clouds", [170, 12], |x, y| {
        [255, 255, 255, if x % 40 > 25 && y > 3 && y < 9 { 255 } else { 0 }]
    });
    add(&sandbox, "ground", [100, 10], |x, _| [2 * x as u8, 40, 0, 255]);
    let (spec, said) = new(&sandbox, "pack");
    assert_eq!((order(&spec).as_str(), spec.size), ("sky clouds ground", Some([120.0, 60.0])));
    let keys: Vec<_> = spec
        .layers
        .iter()
        .map(|layer| {
            (layer.offset.as_ref().and_then(|offset| offset.value().copied()), layer.mirror)
        })
        .collect();
    let mirrored = (Some([0.0, 50.0]), Some(Axes::Named([true, false])));
    assert_eq!(keys, [(None, None), (None, None), mirrored]);
    assert_loops(&sandbox, &spec, &said);
}

#[test]
fn a_small_sky_fills_the_scene_and_does_not_make_sprites_layers() {
    for size in [[4, 60], [16, 16], [120, 50]] {
        let sandbox = pack("sky hills trees");
        add(&sandbox, "sky", size, |_, y| [0, 4 * y as u8, 200, 255]);
        add(&sandbox, "bush", [14, 9], |_, y| [0, 90, 0, if y > 5 { 255 } else { 0 }]);
        let (spec, _) = new(&sandbox, "pack");
        assert_eq!((order(&spec).as_str(), spec.size), ("sky hills trees", Some([120.0, 60.0])));
        let frame = sandbox.raw("--frames 1");
        // The gradient is stretched from the top of the scene to its bottom.
        assert_eq!((frame[1], spec.layers[0].scale.is_some()), (0, true));
        assert!(frame.chunks(4).all(|pixel| pixel[3] == 255));
    }
}

#[test]
fn a_folder_of_tiles_and_sprites_is_refused() {
    let sandbox = Sandbox::new("");
    add(&sandbox, "tiles/dirt", [16, 16], |_, _| [90, 60, 0, 255]);
    add(&sandbox, "decor/rock", [16, 16], |x, _| [9, 9, 9, if x == 8 { 255 } else { 0 }]);
    fails(&mut sandbox.crankie("new pack -o a.toml"), 1, "tiles and sprites");
}

#[test]
fn a_tall_pack_that_tiles_upward_rolls_down() {
    let sandbox = Sandbox::new("");
    add(&sandbox, "space", [40, 90], |_, _| [0, 0, 30, 255]);
    add(&sandbox, "stars", [40, 90], |x, y| {
        [255, 255, 255, if x % 9 == 4 && y % 30 == 9 { 255 } else { 0 }]
    });
    let (spec, said) = new(&sandbox, "pack");
    assert!(spec.layers[1].velocity.is_some_and(|[x, y]| x == 0.0 && y > 0.0));
    assert_loops(&sandbox, &spec, &said);
}

#[test]
fn pixel_art_is_recognised_enlarged_or_not() {
    assert_eq!(new(&pack("1 2"), "pack").0.filter, Some(Filter::Nearest));
    let (enlarged, smooth) = (Sandbox::new(""), Sandbox::new(""));
    for depth in 0..2 {
        add(&enlarged, &depth.to_string(), [360, 900], |x, y| ridge(depth, x / 15, y / 15));
    }
    assert_eq!(new(&enlarged, "pack").0.filter, Some(Filter::Nearest));
    add(&smooth, "0", SIZE, |x, y| ridge(0, x, y));
    add(&smooth, "1", SIZE, |_, y| [0, 0, 0, 4 * y as u8]);
    assert_eq!(new(&smooth, "pack").0.filter, None);
}

#[test]
fn a_still_scene_has_parallax_and_no_speeds() {
    let (spec, _) = new(&pack("1 2 3 4"), "pack --still");
    assert!(spec.layers.iter().all(|layer| layer.velocity.is_none()));
    let parallax: Vec<f64> = spec.layers.iter().map(|layer| layer.parallax.unwrap().0[0]).collect();
    assert!(parallax.is_sorted_by(|a, b| a < b), "{parallax:?}");
    assert_eq!([parallax[0], parallax[3]], [0.0, 1.0]);
}

#[test]
#[cfg(unix)]
fn any_file_name_works_from_any_folder_in_either_format() {
    let sandbox = pack("a\"b\n#=1 it's-2");
    fs::create_dir_all(sandbox.path("deep/down")).unwrap();
    std::os::unix::fs::symlink("deep/down", sandbox.path("link")).unwrap();
    for scene in ["link/a.toml", "deep/a.JSON"] {
        succeed(&mut sandbox.crankie(&format!("new pack -o {scene}")));
        assert_eq!(crankie::load(sandbox.path(scene)).unwrap().scene().layers().len(), 2);
    }
}

#[test]
fn nothing_is_replaced_unasked_or_written_after_an_error() {
    let sandbox = pack("1 2");
    fails(&mut sandbox.crankie("new pack -o scene.toml"), 1, "--force");
    assert_eq!(sandbox.read("scene.toml"), b"");
    fails(&mut sandbox.crankie("new pack -o pack/1.png --force"), 2, ".toml or .json");
    fails(&mut sandbox.crankie("new nowhere -o a.toml"), 1, "no file or folder nowhere");
    fails(&mut sandbox.crankie("new scene.toml -o a.toml"), 1, "no images");
    sandbox.write("pack/3.png", "not a picture");
    fails(&mut sandbox.crankie("new pack/3.png -o a.toml"), 1, "3.png");
    assert_eq!(sandbox.new_files(), ["pack"]);
}

#[test]
fn a_map_is_imported_with_its_clear_colour_taken_out() {
    let sandbox = Sandbox::new("");
    add(&sandbox, "Keyed", [4, 2], |x, _| if x < 2 { [255, 0, 255, 255] } else { [9, 9, 9, 255] });
    sandbox.write(
        "pack/map.tmx",
        r##"<map width="3" height="1" tilewidth="2" tileheight="2" backgroundcolor="#0000ff">
        <imagelayer name="a" offsetx="1"><image source="keyed.png" trans="ff00ff"/></imagelayer>
        <imagelayer name="b" offsety="9"><image source="keyed.png"/></imagelayer>
        <objectgroup name="Walls"><object x="1" y="1"/></objectgroup></map>"##,
    );
    let (spec, said) = new(&sandbox, "pack/map.tmx");
    assert!(said.contains("`Walls`"), "{said}");
    assert_eq!(spec.layers[0].image.as_deref(), Some("scene-1.png"));
    let (blue, dark) = ([0, 0, 255, 255], [9, 9, 9, 255]);
    assert_same(sandbox.raw("--frames 1"), [blue, blue, blue, dark, dark, blue].repeat(2).concat());

    fs::remove_file(sandbox.path("scene.toml")).unwrap();
    fails(&mut sandbox.crankie("new pack/map.tmx -o scene.toml"), 1, "scene-1.png exists");
    fs::remove_file(sandbox.path("pack/Keyed.png")).unwrap();
    fails(&mut sandbox.crankie("new pack/map.tmx -o a.toml"), 1, "keyed.png");
}

#[test]
#[ignore = "needs ../shared"]
fn real_packs_come_out_as_their_artists_stacked_them() {
    let art = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/art");
    for name in ["hills", "night", "dusk", "jumper"] {
        let (sandbox, folder) = (Sandbox::new(""), art.join(name));
        let (spec, said) = new(&sandbox, folder.to_str().unwrap());
        let listing = fs::read_to_string(folder.join("LAYERS.txt")).unwrap();
        let expected = listing.lines().skip(1).flat_map(|line| line.split('\t').next());
        let images = spec.layers.iter().flat_map(|layer| layer.image.as_ref()?.rsplit('/').next());
        assert_eq!(images.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        assert_eq!(spec.filter.is_some(), name == "dusk");
        assert_loops(&sandbox, &spec, &said);
    }
}
