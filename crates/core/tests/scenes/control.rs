//! Time, speed and the camera, as a game changes and reads them.

use crankie_core::{Backdrop, Color, Speed};
use crankie_testkit::{art, backdrop, view};

const LAYERS: &str = "size = [200, 100]
    layer = [
        { name = 'hills', image = 'a', velocity = [-2, 0], parallax = 0.5 },
        { name = 'road', image = 'a', velocity = [-10, 1] },
    ]";

fn scene_of(layers: &str) -> Backdrop {
    backdrop(layers, &[("a", art::ruler([8, 8]))])
}

#[track_caller]
fn assert_travelled(scene: &Backdrop, layer: &str, expected: f64) {
    let found = scene.travelled(layer).unwrap()[0];
    assert!((found - expected).abs() < 1e-6, "{layer} travelled {found}, not {expected}");
}

#[test]
fn ramps_give_the_same_distance_at_any_frame_rate() {
    for rate in [1, 30, 144] {
        let mut scene = scene_of(LAYERS);
        scene.set_speed(3.0, Speed { layer: None, ramp: 2.0 }).unwrap();
        scene.set_speed(0.0, Speed { layer: Some("road"), ramp: 4.0 }).unwrap();
        (0..5 * rate).for_each(|_| scene.step(1.0 / f64::from(rate)).unwrap());
        // ∫₀² (1 + t) dt + 3·3 for the hills, and ∫₀² (1 + t)(1 − t/4) dt + ∫₂⁴ 3(1 − t/4) dt.
        assert_travelled(&scene, "hills", -2.0 * 13.0);
        assert_travelled(&scene, "road", -10.0 * (17.0 / 6.0 + 1.5));
    }
}

#[test]
fn a_ramp_can_be_interrupted_without_a_jump() {
    let mut scene = scene_of(LAYERS);
    scene.set_speed(5.0, Speed { layer: None, ramp: 4.0 }).and(scene.step(1.0)).unwrap();
    scene.set_speed(0.0, Speed { layer: None, ramp: 1.0 }).unwrap();
    assert_eq!(scene.speed(None), Ok(2.0));
    assert_travelled(&scene, "road", -15.0);
    scene.step(9.0).unwrap();
    assert_travelled(&scene, "road", -25.0);
}

#[test]
fn changes_leave_no_state_behind() {
    let mut scene = scene_of(LAYERS);
    let allocated = allocation_counter::measure(|| {
        for frame in 0..10_000 {
            scene
                .set_speed(f64::from(frame % 7), Speed { layer: Some("road"), ramp: 1.0 })
                .unwrap();
            scene.set_opacity("road", 0.5).and(scene.set_zoom(2.0)).and(scene.step(0.01)).unwrap();
        }
    });
    assert_eq!(allocated.count_total, 0);
}

#[test]
fn pause_holds_and_seek_shows_the_scene_as_written() {
    let mut scene = scene_of(LAYERS);
    scene.set_speed(2.0, Speed::default()).and(scene.step(1.0)).unwrap();
    scene.pause();
    scene.step(5.0).unwrap();
    assert_travelled(&scene, "road", -20.0);
    scene.seek(7.0).unwrap();
    assert_travelled(&scene, "road", -70.0);
    scene.resume();
    scene.step(1.0).unwrap();
    assert_travelled(&scene, "road", -90.0);
    scene.pause();
    scene.start();
    scene.step(1.0).unwrap();
    assert_travelled(&scene, "road", -20.0);
}

#[test]
fn a_wrong_call_changes_nothing() {
    let mut scene = scene_of(LAYERS);
    scene.step(1.0).unwrap();
    let (before, other) = (format!("{scene:?}"), scene.clone());
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        let results = [
            scene.step(bad),
            scene.seek(bad),
            scene.set_speed(bad, Speed::default()),
            scene.set_speed(2.0, Speed { layer: None, ramp: bad }),
            scene.set_camera(1.0, bad),
            scene.set_zoom(bad),
            scene.set_opacity("road", bad * f64::MAX),
            scene.set_offset("road", 1.0, bad),
            scene.fade_to(&other, bad),
            scene.set_seed("road", 1),
            scene.set_visible("raod", false),
            scene.set_speed(2.0, Speed { layer: Some("raod"), ramp: 0.0 }),
        ];
        assert!(results.iter().all(Result::is_err), "{results:?}");
    }
    let error = scene.set_tint("raod", Color::BLACK).unwrap_err();
    assert_eq!(error.message, "there is no layer `raod`; did you mean `road`?");
    assert!(scene.layers(Some("road"), Some("hills")).is_err());
    assert_eq!(format!("{scene:?}"), before);
}

#[test]
fn points_go_to_and_from_the_screen() {
    let (mut scene, output) = (scene_of(LAYERS), view(400, 200));
    scene.set_camera(1000.0, 0.0).and(scene.set_zoom(2.0)).and(scene.seek(3.0)).unwrap();
    assert_eq!(scene.to_screen(&output, None, [1100.0, 50.0]), Ok([200.0, 100.0]));
    assert_eq!(scene.visible_rect(&output, None), Ok([1050.0, 25.0, 100.0, 50.0]));
    assert_eq!(scene.to_screen(&output, Some("road"), [1130.0, 47.0]), Ok([200.0, 100.0]));
    assert_eq!(scene.from_screen(&output, Some("road"), [204.0, 100.0]), Ok([1131.0, 47.0]));
}

#[test]
fn an_engines_camera_replaces_the_fit() {
    let output = view(400, 400).with_engine_scale(0.5).unwrap();
    assert_eq!(scene_of(LAYERS).visible_rect(&output, None), Ok([-300.0, -350.0, 800.0, 800.0]));
}

#[test]
fn a_reload_does_not_jump_where_a_velocity_changed() {
    let mut scene = scene_of(LAYERS);
    scene.step(100.0).unwrap();
    scene.reload(scene_of(&LAYERS.replace("-10", "-30")).scene().clone());
    assert_travelled(&scene, "road", -1000.0);
    scene.step(1.0).unwrap();
    assert_travelled(&scene, "road", -1030.0);
    assert_travelled(&scene, "hills", -202.0);
}
