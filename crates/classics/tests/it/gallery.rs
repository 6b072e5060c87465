use crankie::Backdrop;
use crankie::looping::{Looper, Misfits};
use crankie_classics::scene_path;
use crankie_testkit::{Difference, Tolerance, assert_close, reference, view};

use crate::{render, render_at};

const BUILT_IN: &str = "../crates/cli/builtin";
const GALLERY: [&str; 6] = ["aurora", "balloons", "canyon", "cavern", "downtown", "reef"];

fn load(folder: &str) -> Backdrop {
    crankie::load(scene_path(folder).join("scene.toml")).unwrap()
}

#[test]
fn every_scene_matches_the_reference_renderer() {
    // A quarter of the size at which the smooth art was drawn.
    let gallery = GALLERY.map(|folder| (folder, view(320, 180)));
    for (folder, view) in gallery.into_iter().chain([(BUILT_IN, view(480, 270))]) {
        let mut backdrop = load(folder);
        backdrop.seek(7.3).unwrap();
        let name = format!("gallery-{}", folder.replace(['.', '/'], ""));
        assert_close(
            &name,
            &reference(&backdrop, &view),
            &render(&backdrop, view),
            Tolerance::AT_ANY_SCALE,
        );
    }
}

#[test]
fn every_scene_loops_as_it_is_written_but_for_what_never_repeats() {
    for (folder, seconds, misfits) in [
        ("aurora", 50.0, &[][..]),
        ("balloons", 50.0, &[]),
        ("canyon", 60.0, &[]),
        ("cavern", 50.0, &[]),
        ("downtown", 60.0, &[3, 5]),
        ("reef", 50.0, &[2, 4, 5, 7, 9]),
        ("side-scroller", 42.0, &[1]),
    ] {
        let scene = load(folder).scene().clone();
        let fitted = Looper::new(&scene, &view(1280, 720)).fit(seconds, Misfits::Dissolve).unwrap();
        let changed: Vec<usize> = fitted.changes.iter().flat_map(|change| change.layer).collect();
        assert_eq!(changed, misfits, "{folder}: {:?}", fitted.changes);
    }
}

#[test]
fn the_built_in_scene_loops_in_24_seconds() {
    let (backdrop, view) = (load(BUILT_IN), view(480, 270));
    let start = render_at(&backdrop, view, 1.0);
    assert_close("builtin-loop", &start, &render_at(&backdrop, view, 25.0), Tolerance::NONE);
    assert!(Difference::between(&start, &render_at(&backdrop, view, 13.0)).mean > 5.0);
}

#[test]
fn no_sky_shows_under_the_built_in_land_at_any_shape_camera_or_zoom() {
    let mut backdrop = load(BUILT_IN);
    backdrop.set_visible("sky", false).unwrap();
    for [width, height] in [[90, 210], [320, 90]] {
        for (zoom, camera_y) in [(1.0, 0.0), (0.1, 0.0), (4.0, 0.0), (1.0, 3000.0), (0.3, -3000.0)]
        {
            backdrop.set_zoom(zoom).unwrap();
            backdrop.set_camera(12_345.0, camera_y).unwrap();
            let frame = render(&backdrop, view(width, height));
            for y in height * 4 / 5..height {
                assert!(
                    frame.row(y).iter().all(|pixel| pixel[3] == 255),
                    "row {y}, zoom {zoom}, camera {camera_y}"
                );
            }
        }
    }
}
