//! Atlases that real tools exported, kept in `shared/atlases` beside the repository.

use std::fs;
use std::path::PathBuf;

use crankie_assets::{LoadError, Loader, decode_image};
use crankie_core::Scene;
use crankie_core::spec::SceneSpec;

use crate::fixtures::texels;

fn shared(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/atlases").join(path)
}

/// Loads every atlas in a folder.
fn open(folder: &str) -> Result<Scene, LoadError> {
    let names = fs::read_dir(shared(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    let is_atlas =
        |name: &String| [".json", ".plist", ".atlas", ".xml"].iter().any(|end| name.ends_with(end));
    let atlases = names.map(|name| name.into_string().unwrap()).filter(is_atlas).collect();
    let spec = SceneSpec { atlases, ..SceneSpec::default() };
    let mut loader = Loader::from_spec(spec).in_folder(shared(folder));
    loader.read_files(|_| {});
    loader.finish()
}

fn frames(scene: &Scene, name: &str) -> Vec<Vec<[u8; 4]>> {
    scene.sprite(name).unwrap().frames().iter().map(|frame| texels(frame)).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn frames_match_their_originals() {
    for (folder, count, levels) in [
        ("plist0/grossini", 14, 0),
        ("plist1/grossini", 14, 60),
        ("plist2/zwoptex-grossini", 14, 0),
        ("plist3/grossini-aliases", 14, 0),
        ("plist3/zwoptex-grossini", 14, 0),
        ("json-array/melon-platformer", 24, 1),
        ("starling-xml/kenney-items", 59, 3),
    ] {
        let scene = open(folder).unwrap();
        let mut compared = 0;
        for name in scene.sprites().keys() {
            let path = shared(folder).join("originals").join(name.replace("generic_", ""));
            let Ok(original) = fs::read(path) else { continue };
            let original = decode_image(&original).unwrap();
            assert_eq!(scene.sprite(name).unwrap().texels(), original.size(), "{folder} {name}");
            let near = |(a, b): (&[u8; 4], &[u8; 4])| {
                a[3] == b[3] && (0..3).all(|c| a[c].abs_diff(b[c]) <= levels)
            };
            assert!(
                frames(&scene, name)[0].iter().zip(original.texels()).all(near),
                "{folder} {name}"
            );
            compared += 1;
        }
        assert_eq!(compared, count, "{folder}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_libgdx_packing_gives_the_same_frames() {
    let plain = open("gdx-old/flame-plain").unwrap();
    assert_eq!((plain.sprites().len(), frames(&plain, "robot_walk").len()), (13, 8));
    for form in ["gdx-old", "gdx-new"] {
        for packing in ["flame-multipage", "flame-trimmed"] {
            let scene = open(&format!("{form}/{packing}")).unwrap();
            for name in plain.sprites().keys() {
                assert!(frames(&scene, name) == frames(&plain, name), "{form}/{packing} {name}");
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn animations_have_their_frames_size_and_length() {
    for (folder, name, count, size, frame_seconds) in [
        ("aseprite/beetle", "Loop", 4, [64, 64], 0.5),
        ("aseprite/beetle", "Animation 2", 2, [64, 64], 0.5),
        ("aseprite/chopper", "chopper", 4, [48, 48], 0.1),
        ("aseprite/paladin", "paladin", 270, [90, 80], 0.083),
        ("aseprite/paladin", "War Cry", 16, [90, 80], 0.083),
        ("phaser-multi/player", "Jump Loop", 6, [280, 240], 1.0 / 12.0),
        ("plist3/grossini-aliases", "grossini_dance", 14, [85, 121], 1.0 / 12.0),
        ("plist3/grossini-aliases", "dance_14", 1, [85, 121], 1.0 / 12.0),
        ("starling-xml/starling-demo-1x", "flight", 14, [220, 220], 1.0 / 12.0),
    ] {
        let scene = open(folder).unwrap();
        let sprite = scene.sprite(name).unwrap();
        assert_eq!((sprite.frames().len(), sprite.texels()), (count, size), "{name}");
        assert!((sprite.period() - frame_seconds * count as f64).abs() < 1e-9, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn known_frames_lie_where_their_files_say() {
    for (folder, name, source, at, size) in [
        ("aseprite/paladin", "0", Some([457, 303]), [22, 32], [39, 34]),
        ("gdx-new/flame-trimmed", "robot_fall", Some([0, 497]), [6, 65], [185, 189]),
        ("starling-xml/starling-demo-1x", "flight_03", None, [15, 36], [193, 144]),
    ] {
        let scene = open(folder).unwrap();
        let piece = &scene.sprite(name).unwrap().frames()[0].pieces()[0];
        assert_eq!((piece.place.at, piece.place.size), (at, size), "{name}");
        assert!(source.is_none_or(|source| source == piece.source), "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_other_exports_load_or_are_refused_as_they_should() {
    for (folder, count) in [("json-array/melon-ui-multipack", 146), ("json-hash/volcano-ui", 3)] {
        let scene = open(folder).unwrap();
        let stills = scene.sprites().values().filter(|sprite| sprite.frames().len() == 1);
        let mut pictures: Vec<_> =
            stills.map(|sprite| std::sync::Arc::as_ptr(&sprite.frames()[0])).collect();
        pictures.sort_unstable();
        pictures.dedup();
        assert_eq!(pictures.len(), count, "{folder}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_zipped_pvr_page_holds_the_same_dancer_in_four_bits() {
    let (pvr, png) = (open("plist2/grossini-pvr-gz").unwrap(), open("plist0/grossini").unwrap());
    for name in (1..=14).map(|number| format!("grossini_dance_{number:02}.png")) {
        let (ours, theirs) = (frames(&pvr, &name).concat(), frames(&png, &name).concat());
        let pairs = ours.as_flattened().iter().zip(theirs.as_flattened());
        let error: f64 = pairs.map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
        assert!(error / (ours.len() as f64 * 4.0) < 3.0, "{name}");
    }
}
