//! Where scattered pictures stand.

use std::collections::BTreeSet;
use std::sync::Arc;

use crankie_core::Backdrop;
use crankie_core::backend::Shape;
use crankie_testkit::{art, backdrop, for_each_picture, view};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Placed {
    centre: [f64; 2],
    bottom: f64,
    scale: f64,
    flipped: bool,
    picture: usize,
}

fn scene(scatter: &str, keys: &str) -> Backdrop {
    let sprites = "sprites.blink.frames = ['a', 'b']";
    let layer = format!("{sprites}\n[[layer]]\nname = 'tufts'\nscatter = {{ {scatter} }}\n{keys}");
    backdrop(&layer, &[("a", art::ruler([10, 10])), ("b", art::ruler([10, 20]))])
}

/// The pictures whose centres lie in a view of this size, in drawing order.
fn placed(scene: &Backdrop, width: u32, height: u32) -> Vec<Placed> {
    let mut found = Vec::new();
    for_each_picture(scene, &view(width, height), |placement| {
        let Shape::Picture(stamp) = &placement.shape else { return };
        let [x, y] = stamp.axes;
        let centre = [x.start + x.length() / 2.0, y.start + y.length() / 2.0];
        let (bottom, picture) = (y.start + y.length(), Arc::as_ptr(stamp.picture).addr());
        found.push(Placed { centre, bottom, scale: x.texel, flipped: x.flip, picture });
    });
    found.retain(|one| {
        (0.0..width.into()).contains(&one.centre[0])
            && (0.0..height.into()).contains(&one.centre[1])
    });
    found
}

#[test]
fn a_seed_gives_this_arrangement_for_ever() {
    let tufts = |keys: &str| {
        let scatter =
            format!("images = ['a', 'b'], count = 3, area = [0, 0, 200, 100], seed = 7, {keys}");
        placed(&scene(&scatter, ""), 200, 100)
    };
    let centres = |keys| {
        tufts(keys)
            .iter()
            .map(|one| one.centre.map(|at| (at * 1e3).round() / 1e3))
            .collect::<Vec<_>>()
    };
    assert_eq!(centres("scale = [1, 2]"), [[161.323, 53.323], [72.256, 71.512], [12.524, 95.524]]);
    assert_eq!(centres("min_distance = 30"), [[56.0, 20.0], [152.0, 45.0], [92.0, 78.0]]);
    assert_eq!(centres("endless = true"), [[195.0, 19.0], [18.0, 49.0], [131.0, 64.0]]);
    assert!(
        tufts("scale = [1, 2]")
            .iter()
            .map(|one| (one.scale * 1e3).round())
            .eq([1865.0, 1851.0, 1705.0])
    );
}

#[test]
fn the_area_holds_exactly_count_pictures_at_any_distance() {
    for count in [0, 1, 2, 17, 200, 3000] {
        for (more, keys) in [
            ("", ""),
            (", endless = true", ""),
            (", min_distance = 4", "mirror = true"),
            ("", "flip = 'both'"),
        ] {
            let mut scene = scene(
                &format!("images = ['a'], count = {count}, area = [0, 0, 500, 250]{more}"),
                keys,
            );
            for camera in [0.0, -1500.0, 1e9] {
                scene.set_camera(camera, camera).unwrap();
                assert_eq!(placed(&scene, 500, 250).len(), count, "{more} {keys} {camera}");
            }
        }
    }
}

#[test]
fn centres_stay_in_an_area_that_does_not_repeat() {
    for height in [0.0, 30.0] {
        let scatter = format!(
            "images = ['a'], count = 20, area = [50, 40, 200, {height}], min_distance = 10"
        );
        let found = placed(&scene(&scatter, "repeat = 'none'"), 400, 200);
        assert_eq!(found.len(), 20);
        assert!(found.iter().all(|one| (50.0..=250.0).contains(&one.centre[0])
            && (40.0..=40.0 + height).contains(&one.centre[1])));
    }
}

#[test]
fn min_distance_holds_across_repeating_edges() {
    for seed in 0..12 {
        for (more, keys) in
            [("", ""), (", endless = true", ""), ("", "mirror = true"), ("", "flip = 'x'")]
        {
            let scatter = format!(
                "images = ['a'], count = {}, area = [0, 0, 130, 90], min_distance = 15, seed = {seed}{more}",
                4 * seed + 2
            );
            let found = placed(&scene(&scatter, keys), 300, 200);
            for (index, a) in found.iter().enumerate() {
                let apart = |b: &Placed| {
                    (a.centre[0] - b.centre[0]).hypot(a.centre[1] - b.centre[1]) >= 15.0 - 1e-9
                };
                assert!(found[..index].iter().all(apart), "{scatter} {keys}");
            }
        }
    }
}

#[test]
fn only_an_endless_scatter_differs_between_repeats() {
    for endless in [false, true] {
        let mut scene = scene(
            &format!("images = ['a'], count = 9, area = [0, 0, 128, 128], endless = {endless}"),
            "",
        );
        let centres = |scene: &Backdrop| format!("{:.6?}", placed(scene, 128, 128));
        let first = centres(&scene);
        scene.set_camera(128.0, 0.0).unwrap();
        assert_eq!(centres(&scene) != first, endless);
        scene.set_camera(0.0, 0.0).unwrap();
        assert_eq!(centres(&scene), first);
        scene.set_seed("tufts", 5).unwrap();
        assert_ne!(centres(&scene), first);
    }
}

#[test]
fn pictures_vary_and_are_drawn_by_their_bottom_edges() {
    let found = placed(
        &scene(
            "images = ['a', 'b'], count = 200, area = [0, 0, 300, 100], scale = [0.5, 2], flip = true",
            "",
        ),
        600,
        200,
    );
    assert!(found.is_sorted_by(|a, b| a.bottom <= b.bottom + 1e-9));
    assert!(found.iter().all(|one| (0.5..=2.0).contains(&one.scale)));
    assert!((300..500).contains(&found.iter().filter(|one| one.flipped).count()));
    assert_eq!(found.iter().filter(|one| one.picture == found[0].picture).count(), 400);
}

#[test]
fn animations_start_at_different_frames() {
    let found = placed(&scene("images = ['blink'], count = 30, area = [0, 0, 99, 99]", ""), 99, 99);
    assert_eq!(found.iter().map(|one| one.picture).collect::<BTreeSet<_>>().len(), 2);
}

#[test]
fn every_number_handed_to_a_host_is_about_the_views_size() {
    for content in [
        "image = 'a'",
        "image = 'a'\nrepeat = 'none'\nextend = true",
        "images = ['a', 'a']",
        "scatter = { images = ['a'], count = 9 }",
    ] {
        let mut scene = backdrop(
            &format!("size = [99, 99]\n[[layer]]\n{content}"),
            &[("a", art::ruler([10, 10]))],
        );
        scene.set_camera(1e9, -1e9).unwrap();
        let mut starts = Vec::new();
        for_each_picture(&scene, &view(99, 99), |placement| {
            if let Shape::Picture(stamp) = &placement.shape {
                starts.extend(stamp.axes.map(|axis| axis.start));
            }
        });
        assert!(!starts.is_empty() && starts.iter().all(|start| start.abs() < 200.0), "{content}");
    }
}

#[test]
fn zoomed_far_out_the_work_follows_the_size_of_the_output() {
    let mut scene = scene("images = ['a'], count = 3, area = [0, 0, 2, 2]", "");
    scene.set_zoom(1e-6).unwrap();
    let count = placed(&scene, 11, 17).len();
    assert!((1_000..65_536).contains(&count), "{count}");
}

#[test]
fn a_row_that_is_out_of_view_takes_no_memory_however_long() {
    let mut scene =
        scene("images = ['a'], count = 3, area = [0, 0, 2, 640]", "repeat = 'x'\nscale = 0.001");
    scene.set_camera(0.0, 1e15).and(scene.set_zoom(1e-6)).unwrap();
    let used = allocation_counter::measure(|| assert_eq!(placed(&scene, 70, 10), []));
    assert_eq!(used.bytes_max, 0);
}
