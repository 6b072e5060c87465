//! `crankie new` on layered files and maps.

use std::path::{Path, PathBuf};

use crankie::spec::{Blend, SceneSpec};

use crate::new::{assert_loops, new};
use crate::sandbox::{Sandbox, assert_same, fails, mean_difference};

/// One group around a sky, a hill, a hidden sketch and a shade.
const ART: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="32"><g id="all">
    <rect id="paper" width="64" height="32" fill="#fff"/>
    <rect id="sky" width="64" height="32" fill="#48c"/>
    <path id="hill" d="M0 24H16V12H40V24H64V32H0Z" fill="#282"/>
    <rect id="sketch" width="9" height="9" display="none"/>
    <rect id="shade" x="8" y="8" width="16" height="20" fill="#888" style="mix-blend-mode:multiply"/>
</g></svg>"##;

fn images(spec: &SceneSpec) -> Vec<&str> {
    spec.layers.iter().filter_map(|layer| layer.image.as_deref()).collect()
}

fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/sources").join(path)
}

#[test]
fn the_first_frame_of_a_layered_file_is_the_artists_picture() {
    let sandbox = Sandbox::new("");
    sandbox.write("art.svg", ART);
    let (spec, said) = new(&sandbox, "art.svg");
    assert_eq!(images(&spec), ["art.svg#sky", "art.svg#hill", "art.svg#shade"]);
    assert_eq!(spec.layers[2].blend, Some(Blend::Multiply));
    assert!(said.contains("never be seen:\n  art.svg#paper"), "{said}");
    let painted = |at: u32| {
        let (x, y) = (at % 64, at / 64);
        let is_hill = y >= 24 || y >= 12 && (16..40).contains(&x);
        let shade = if (8..24).contains(&x) && (8..28).contains(&y) { 0x88 } else { 0xff };
        let color = if is_hill { [0x22, 0x88, 0x22] } else { [0x44, 0x88, 0xcc] };
        let [red, green, blue] = color.map(|channel: u32| ((channel * shade + 127) / 255) as u8);
        [red, green, blue, 255]
    };
    assert_same(sandbox.raw("--frames 1"), (0..64 * 32).flat_map(painted).collect::<Vec<u8>>());
    assert_loops(&sandbox, &spec, &said);
}

#[test]
fn a_file_that_only_its_program_reads_says_what_to_export() {
    let sandbox = Sandbox::new("");
    sandbox.write("art.kra", "PK");
    sandbox.write("cut.psd", "8BPS");
    fails(&mut sandbox.crankie("new art.kra -o a.toml"), 1, "OpenRaster");
    fails(&mut sandbox.crankie("new cut.psd -o a.toml"), 1, "cut.psd");
    fails(&mut sandbox.crankie("new cut.psd -o a.toml --level One"), 2, "LDtk");
    assert_eq!(sandbox.new_files(), ["art.kra", "cut.psd"]);
}

#[test]
fn tile_layers_keep_their_parallax_and_are_named_from_the_scenes_folder() {
    let sandbox = Sandbox::new("");
    std::fs::create_dir(sandbox.path("maps")).unwrap();
    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    sandbox.paint("maps/tiles.png", [4, 2], |x, _| if x < 2 { red } else { blue });
    sandbox.write(
        "maps/map.tmx",
        r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" tilewidth="2" tileheight="2" tilecount="2" columns="2">
        <image source="tiles.png" width="4" height="2"/></tileset>
        <layer name="far" width="2" height="1" parallaxx="0"><data encoding="csv">1,1</data></layer>
        <layer name="near" width="2" height="1"><data encoding="csv">2,0</data></layer></map>"#,
    );
    let (spec, _) = new(&sandbox, "maps");
    assert_eq!(spec.layers[0].parallax.unwrap().0, [0.0, 1.0]);
    assert_eq!(spec.layers[1].map.as_ref().unwrap().file, "maps/map.tmx");
    // With no parallax, the far layer's corner stays in the middle of the view, right of the near tile.
    assert_same(sandbox.raw("--frames 1"), [blue, blue, red, red].repeat(2).concat());
}

#[test]
#[ignore = "needs ../shared"]
fn a_real_photoshop_file_keeps_its_picture() {
    let (sandbox, file) = (Sandbox::new(""), shared("space/parallax-space-backgound.psd"));
    let (spec, _) = new(&sandbox, file.to_str().unwrap());
    assert_eq!(spec.layers.len(), 6);
    let layered = sandbox.raw("--frames 1");
    sandbox.write("scene.toml", &format!("size = [272, 160]\n[[layer]]\nimage = {file:?}"));
    assert!(mean_difference(&layered, &sandbox.raw("--frames 1")) < 0.01);
}

#[test]
#[ignore = "needs ../shared"]
fn a_real_tiled_map_keeps_its_layers_in_place_with_their_parallax() {
    let (sandbox, map) = (Sandbox::new(""), shared("tiled-forest/forest.tmx"));
    let (spec, _) = new(&sandbox, map.to_str().unwrap());
    let parallax = spec.layers.iter().map(|layer| layer.parallax.map_or(1.0, |pair| pair.0[0]));
    assert_eq!(parallax.collect::<Vec<_>>(), [0.12, 0.25, 0.5, 1.0, 1.0]);
    // Its parallax origin is its middle, so no layer is displaced.
    assert!(spec.layers.iter().all(|layer| layer.offset.is_none()));
    let frame = sandbox.raw("--frames 1");
    assert_eq!(frame.len(), 4 * 640 * 256);
    assert!(frame.chunks(4).all(|pixel| pixel[3] == 255));
}

#[test]
#[ignore = "needs ../shared"]
fn a_real_ldtk_project_gives_one_level_and_names_the_others() {
    let (sandbox, project) = (Sandbox::new(""), shared("ldtk/platformer.ldtk"));
    let (first, said) = new(&sandbox, project.to_str().unwrap());
    assert!(first.layers.iter().filter(|layer| layer.map.is_some()).count() >= 2);
    let other = said.split("chooses one):\n  ").nth(1).unwrap().lines().next().unwrap();
    let (second, said) = new(&sandbox, &format!("{} --level {other}", project.display()));
    let map = second.layers.iter().find_map(|layer| layer.map.as_ref()).unwrap();
    assert_eq!(map.level.as_deref(), Some(other));
    assert!(!said.contains(&format!("\n  {other}\n")), "{said}");
}
