//! `crankie new` on packs as they ship: with frames, halves, copies, planets and mistakes.

use std::fs;
use std::path::Path;

use crankie::spec::{Filter, Frames, SceneSpec};

use crate::new::{SIZE, add, assert_loops, new, order, pack, ridge, stacked};
use crate::sandbox::{Pixel, Sandbox, assert_same, fails, succeed};

fn frame_of(size: [u32; 2], pixel: impl Fn(u32, u32) -> Pixel) -> Vec<u8> {
    (0..size[0] * size[1]).flat_map(|at| pixel(at % size[0], at / size[0])).collect()
}

fn assert_no_findings(sandbox: &Sandbox) {
    let report = succeed(&mut sandbox.crankie("check scene.toml")).stdout;
    let report = String::from_utf8(report).unwrap();
    assert!(report.contains("No findings"), "{report}");
}

fn disc(radius: u32, color: Pixel) -> impl Fn(u32, u32) -> Pixel {
    move |x, y| {
        let [dx, dy] = [x, y].map(|at| (2 * at + 1).abs_diff(2 * radius));
        if dx * dx + dy * dy <= 4 * radius * radius { color } else { [0; 4] }
    }
}

#[test]
fn the_preview_outranks_numbers_and_words() {
    for names in ["sky 1 3 2", "sky ground clouds mountains", "sky rocks_1 clouds_1 rocks_2"] {
        let sandbox = pack(names);
        add(&sandbox, "valley", SIZE, |x, y| stacked(4, x, y));
        let (spec, said) = new(&sandbox, "pack");
        assert_eq!(order(&spec), names);
        assert!(said.contains("as a preview:\n  pack/valley.png"), "{said}");
    }
}

#[test]
fn far_is_behind_near_whatever_they_show() {
    for names in ["sky far-trees near-mountains", "sky fartrees nearhills"] {
        assert_eq!(order(&new(&pack(names), "pack").0), names);
    }
}

#[test]
fn a_layer_that_would_never_show_is_left_out_and_a_hidden_strip_is_raised() {
    let sandbox = pack("1 3");
    add(&sandbox, "2", SIZE, |_, y| if y > 50 { [200, 0, 0, 255] } else { [0; 4] });
    add(&sandbox, "4", SIZE, |x, y| ridge(3, x, y));
    add(&sandbox, "5", SIZE, |x, y| ridge(4, x, y));
    let (spec, said) = new(&sandbox, "pack");
    assert_eq!(order(&spec), "1 3 4 5");
    assert!(said.contains("never be seen:\n  pack/2.png"), "{said}");
    assert_no_findings(&sandbox);

    let sandbox = pack("1");
    add(&sandbox, "2", [120, 12], |x, y| ridge(1, x, y + 12));
    add(&sandbox, "3", [120, 25], |x, y| ridge(2, x, y + 20));
    assert_eq!(order(&new(&sandbox, "pack").0), "1 2 3");
    assert_no_findings(&sandbox);
}

#[test]
fn a_cropped_strip_stands_where_the_preview_has_it() {
    let sandbox = pack("sky");
    add(&sandbox, "hills", [120, 20], |x, y| ridge(1, x, y + 6));
    add(&sandbox, "trees", SIZE, |x, y| ridge(2, x, y));
    add(&sandbox, "preview", SIZE, |x, y| stacked(3, x, y));
    new(&sandbox, "pack");
    assert_same(sandbox.raw("--frames 1"), frame_of(SIZE, |x, y| stacked(3, x, y)));
}

#[test]
fn a_recoloured_layer_and_a_tileset_with_a_layers_name_are_left_out() {
    let sandbox = pack("sky hills trees");
    add(&sandbox, "hills-night", SIZE, |x, y| [0, 0, 40, ridge(1, x, y)[3]]);
    add(&sandbox, "foreground", [112, 48], |x, y| {
        [
            x as u8 / 16,
            50 * (y % 3) as u8 + 9 * (x % 3) as u8,
            0,
            if x / 16 % 2 == 1 { 255 } else { 0 },
        ]
    });
    assert_eq!(order(&new(&sandbox, "pack").0), "sky hills trees");
}

#[test]
fn a_pack_with_no_sky_cannot_be_seen_through() {
    let sandbox = pack("sky hills trees");
    fs::remove_file(sandbox.path("pack/sky.png")).unwrap();
    new(&sandbox, "pack");
    assert!(sandbox.raw("--frames 1").chunks(4).all(|pixel| pixel[3] == 255));
    assert_no_findings(&sandbox);
}

#[test]
fn planets_pass_now_and_then() {
    let sandbox = pack("space");
    let (red, green) = ([250, 0, 0, 255], [0, 250, 0, 255]);
    add(&sandbox, "big-planet", [30, 30], disc(15, red));
    add(&sandbox, "moon", [10, 10], disc(5, green));
    let (spec, said) = new(&sandbox, "pack");
    assert_eq!(order(&spec), "space moon big-planet");
    assert_loops(&sandbox, &spec, &said);
    let whole = frame_of([30, 30], disc(15, red)).chunks(4).filter(|it| *it == red).count();
    let frames = sandbox.raw("--fps 4 --frames 240");
    let shown = |frame: &[u8]| frame.chunks(4).filter(|it| *it == red).count();
    let counts: Vec<usize> = frames.chunks(4 * 120 * 60).map(shown).collect();
    assert_eq!((counts[0], counts.iter().max()), (whole, Some(&whole)));
    assert!(counts.contains(&0), "{counts:?}");
}

#[test]
fn many_clouds_share_a_layer() {
    let sandbox = pack("sky hills");
    for number in 1..=5 {
        let radius = 3 + number;
        add(&sandbox, &format!("cloud{number}"), [2 * radius; 2], disc(radius, [255; 4]));
    }
    let (spec, said) = new(&sandbox, "pack");
    assert_eq!(spec.layers[1].scatter.as_ref().unwrap().images.len(), 5);
    assert_loops(&sandbox, &spec, &said);
    assert_no_findings(&sandbox);
}

#[test]
fn a_short_strip_of_street_is_a_layer() {
    let sandbox = pack("sky hills");
    add(&sandbox, "street", [16, 8], |x, y| [40 + 9 * y as u8, 40, 40 * (x / 8) as u8, 255]);
    assert_eq!(order(&new(&sandbox, "pack").0), "sky hills street");
    assert_eq!(sandbox.raw("--frames 1")[4 * 120 * 52..][..4], [40, 40, 0, 255]);
}

#[test]
fn numbered_frames_are_one_layer() {
    let sandbox = pack("sky hills");
    for frame in 0..4 {
        add(&sandbox, &format!("water_{frame:04}"), SIZE, |x, y| ridge(3, x + 3 * frame, y));
    }
    let (spec, said) = new(&sandbox, "pack");
    assert_eq!(order(&spec), "sky hills water");
    let files = (0..4).map(|frame| format!("pack/water_{frame:04}.png")).collect();
    assert_eq!(spec.sprites["water"].frames, Some(Frames::List(files)));
    assert_loops(&sandbox, &spec, &said);
}

#[test]
fn halves_are_one_layer_and_one_size_of_them_is_kept() {
    let sandbox = Sandbox::new("");
    for (depth, (side, left)) in (0..2).flat_map(|d| [(d, ("left", 0)), (d, ("right", 60))]) {
        add(&sandbox, &format!("back{depth}-{side}"), [30, 30], |x, y| {
            ridge(depth, left + 2 * x, 2 * y)
        });
        add(&sandbox, &format!("back{depth}-{side}-hd"), [60, 60], |x, y| {
            ridge(depth, left + x, y)
        });
    }
    let (spec, said) = new(&sandbox, "pack");
    let halves = ["pack/back1-left-hd.png", "pack/back1-right-hd.png"].map(String::from).to_vec();
    assert_eq!((spec.layers.len(), &spec.layers[1].images), (2, &Some(halves)));
    assert_same(sandbox.raw("--frames 1"), frame_of(SIZE, |x, y| stacked(2, x, y)));
    assert_loops(&sandbox, &spec, &said);
}

#[test]
fn layers_of_one_shape_get_one_height() {
    let sandbox = Sandbox::new("");
    let shrinks = [2, 1, 2, 4];
    let layer = |depth: usize, x: u32, y: u32| ridge(depth as u32, x, y);
    for (depth, shrink) in shrinks.into_iter().enumerate() {
        let size = SIZE.map(|side| side / shrink);
        add(&sandbox, &format!("bg{depth}"), size, |x, y| layer(depth, x * shrink, y * shrink));
    }
    let (spec, said) = new(&sandbox, "pack");
    let expected = frame_of(SIZE, |x, y| {
        let at = |(depth, by): (usize, u32)| layer(depth, x / by * by, y / by * by);
        shrinks.into_iter().enumerate().rev().map(at).find(|pixel| pixel[3] > 0).unwrap()
    });
    assert_same(sandbox.raw("--frames 1"), expected);
    assert_loops(&sandbox, &spec, &said);
}

#[test]
fn a_hairline_is_cropped() {
    let sandbox = pack("sky");
    add(&sandbox, "hills", [121, 60], |x, y| if x == 120 { [0; 4] } else { ridge(1, x, y) });
    let (spec, said) = new(&sandbox, "pack");
    let rect = spec.sprites["pack/hills.png"].rect.unwrap().map(|number| number.0);
    assert_eq!((rect, spec.layers[1].mirror), ([0, 0, 120, 60], None));
    assert_loops(&sandbox, &spec, &said);
    assert_no_findings(&sandbox);
}

#[test]
fn two_sets_in_one_folder_are_told_apart() {
    let sandbox = pack("cave_1 cave_2 cave_3");
    add(&sandbox, "wood_1", SIZE, |_, _| [0, 90, 0, 255]);
    add(&sandbox, "wood_2", SIZE, |x, y| ridge(4, x, y));
    assert_eq!(order(&new(&sandbox, "pack").0), "cave_1 cave_2 cave_3");
}

fn assert_steps_evenly(spec: &SceneSpec) {
    assert_eq!(spec.filter, Some(Filter::Nearest));
    for [speed, _] in spec.layers.iter().filter_map(|layer| layer.velocity) {
        for step in [speed / 30.0, speed / 60.0] {
            assert!(
                step.fract() == 0.0 || (step.recip() - step.recip().round()).abs() < 1e-9,
                "{speed}"
            );
        }
    }
}

#[test]
fn pixel_art_steps_evenly_even_with_a_retouched_layer_or_odd_widths() {
    let sandbox = pack("1 2");
    add(&sandbox, "3", SIZE, |x, y| {
        [9, 9, 9, (y.saturating_sub(30) * 5 + x.abs_diff(60) / 4) as u8]
    });
    let (spec, said) = new(&sandbox, "pack");
    assert_steps_evenly(&spec);
    assert_loops(&sandbox, &spec, &said);
    let fitted = sandbox.render("--loop -o loop.gif --size 12x6");
    assert!(!fitted.contains("dissolve"), "{fitted}");

    let sandbox = pack("0");
    for (depth, width) in (1..).zip([131, 173, 199, 211]) {
        add(&sandbox, &depth.to_string(), [width, 60], |x, y| ridge(depth, x * 120 / width, y));
    }
    let (spec, _) = new(&sandbox, "pack");
    assert_steps_evenly(&spec);
    assert!(spec.layers[1..].is_sorted_by(|a, b| a.velocity > b.velocity), "{spec:?}");
}

#[test]
fn a_broken_file_is_named_and_left_out() {
    let sandbox = pack("1 2 3");
    let whole = sandbox.read("pack/3.png");
    fs::write(sandbox.path("pack/3.png"), &whole[..whole.len() / 2]).unwrap();
    let (spec, said) = new(&sandbox, "pack");
    assert_eq!(order(&spec), "1 2");
    assert!(
        said.contains("cannot be read:\n  pack/3.png: the image is damaged or cut off"),
        "{said}"
    );
}

#[test]
fn a_lone_picture_gets_a_seamless_copy() {
    let sandbox = Sandbox::new("");
    sandbox.paint("photo.png", [200, 80], |x, y| [x as u8, (x * y % 61) as u8, 3 * y as u8, 255]);
    let before = sandbox.read("photo.png");
    let (spec, said) = new(&sandbox, "photo.png");
    assert_eq!((order(&spec).as_str(), spec.layers[0].mirror), ("scene-1", None));
    assert_eq!(sandbox.read("photo.png"), before);
    assert_loops(&sandbox, &spec, &said);
    assert_no_findings(&sandbox);

    fs::rename(sandbox.path("photo.png"), sandbox.path("a-1.png")).unwrap();
    fails(&mut sandbox.crankie("new a-1.png -o a.toml --force"), 1, "one of the inputs");
    assert_eq!(sandbox.read("a-1.png"), before);
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_cases_come_out_right() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    for (folder, names) in [
        ("cases/frames", "sky hills water"),
        ("cases/sizes", "bg1 bg2 bg3 bg4"),
        ("cases/halves", "back-0 back-1"),
        ("cases/slit", "sky edges-half-clear last-column-clear"),
        ("sources/space/layers", "backgound stars far-planets ring-planet big-planet"),
    ] {
        let sandbox = Sandbox::new("");
        let (spec, _) = new(&sandbox, shared.join(folder).to_str().unwrap());
        let own = spec.layers.iter().flat_map(|layer| &layer.name);
        let own: Vec<&str> = own.map(|name| name.trim_start_matches("parallax-space-")).collect();
        assert_eq!(own.join(" "), names);
        assert_no_findings(&sandbox);
    }
}
