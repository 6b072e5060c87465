//! Tracks, parameters and setters, against values worked out on paper.

use crankie_core::{Backdrop, Color, Param, Setting, Speed};
use crankie_testkit::{art, backdrop, reference, try_scene, view};

fn scene_of(toml: &str) -> Backdrop {
    backdrop(toml, &[("a", art::plain([8, 8], [200, 100, 50, 255]))])
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-6 + expected.abs() * 1e-13, "{found} is not {expected}");
}

fn number(scene: &Backdrop, name: &str) -> f64 {
    let Ok(Param::Number(number)) = scene.param(name) else { panic!("{name} is no number") };
    number
}

fn at(track: &str, seconds: f64) -> f64 {
    let mut scene = scene_of(&format!("params.p = {{ {track} }}"));
    scene.seek(seconds).unwrap();
    number(&scene, "p")
}

#[test]
fn each_ease_reaches_a_key_in_its_way_and_the_ends_hold() {
    for (ease, quarter) in
        [("linear", 4.0), ("smooth", 2.5), ("in", 1.0), ("out", 7.0), ("step", 0.0)]
    {
        for track in [
            format!("keys = [[2, 0], [6, 16]], ease = '{ease}'"),
            format!("keys = [[2, 0], [6, 16, '{ease}']]"),
        ] {
            for (seconds, expected) in [(-9.0, 0.0), (3.0, quarter), (6.0, 16.0), (1e8, 16.0)] {
                assert_near(at(&track, seconds), expected);
            }
        }
    }
}

#[test]
fn a_period_leads_back_to_the_first_key_or_jumps_there() {
    for (seconds, back, jump) in
        [(1.0, 0.0, 0.0), (4.0, 4.0, 6.0), (5.0, 0.0, 0.0), (0.0, 4.0, 6.0), (4e8 + 2.0, 4.0, 2.0)]
    {
        assert_near(at("keys = [[1, 0], [3, 8]], period = 4", seconds), back);
        assert_near(at("keys = [[1, 0], [5, 8]], period = 4", seconds), jump);
    }
    // A tenth is no binary number, and no jump may come late for that.
    for tenths in 0..300 {
        let track = "keys = [[0, 0], [0.1, 1], [0.2, 2]], period = 0.3, ease = 'step'";
        assert_near(at(track, f64::from(tenths) / 10.0), f64::from(tenths % 3));
    }
}

#[test]
fn colours_mix_premultiplied_and_haze_comes_after_tint() {
    let mut scene = scene_of(
        "params = { storm = 0.5, light = { keys = [[0, 'red'], [2, '#00f0']] } }
         layer = [{ image = 'a', tint = '#ff8000', haze = { keys = [[0, '#00f0'], [1, 'blue']], by = 'storm' } }]",
    );
    scene.seek(1.0).unwrap();
    assert_eq!(scene.param("light").unwrap(), Param::Color(Color([255, 0, 0, 128])));
    assert_eq!(reference(&scene, &view(1, 1)).at(0, 0), [100, 25, 128, 255]);
}

const SPEEDS: &str = "speed = { keys = [[0, 1], [2, 3, 'smooth'], [3, 0, 'in'], [4, 2, 'step']], period = 5, ease = 'out' }
    layer = [
        { name = 'road', image = 'a', velocity = [1, 0] },
        { name = 'rain', image = 'a', velocity = [1, 0], speed = 2 },
    ]";
/// The integral over one period: 4 + 2 + 0 + 4/3.
const LAP: f64 = 22.0 / 3.0;

#[test]
fn distance_is_the_exact_integral_of_speed_ten_years_on() {
    let mut scene = scene_of(SPEEDS);
    for (seconds, road) in [
        (2.0, 4.0),
        (3.5, 6.0),
        (5.0, LAP),
        (-5.0, -LAP),
        (315_360_002.0, 63_072_000.0 * LAP + 4.0),
    ] {
        scene.seek(seconds).unwrap();
        assert_near(scene.travelled("road").unwrap()[0], road);
        assert_near(scene.travelled("rain").unwrap()[0], 2.0 * seconds);
    }
}

#[test]
fn set_speeds_multiply_a_track_exactly_at_any_frame_rate() {
    let written = |seconds| at(SPEEDS[9..].split_once('}').unwrap().0, seconds);
    let factor = |t: f64| (1.0 + (t / 23.0).min(1.0)) * (1.0 - (t / 17.0).min(1.0) / 2.0);
    // Two of Gauss's points in each eighth of a second, none of which holds a key.
    let nodes = (0..240).flat_map(|step| {
        [-1.0, 1.0].map(|side| (f64::from(step) + 0.5 + side / 12_f64.sqrt()) / 8.0)
    });
    let expected: f64 = nodes.map(|t| written(t + 1.0) * factor(t) / 16.0).sum();
    for frames in [1, 7, 1800] {
        let mut scene = scene_of(SPEEDS);
        scene.step(1.0).unwrap();
        let start = scene.travelled("road").unwrap()[0];
        scene.set_speed(2.0, Speed { layer: None, ramp: 23.0 }).unwrap();
        scene.set_speed(0.5, Speed { layer: Some("road"), ramp: 17.0 }).unwrap();
        (0..frames).for_each(|_| scene.step(30.0 / f64::from(frames)).unwrap());
        let found = scene.travelled("road").unwrap()[0] - start;
        assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
        assert_near(scene.travelled("rain").unwrap()[0], 62.0);
    }
}

#[test]
fn a_setter_ramps_from_what_shows_and_none_restores_the_track() {
    let mut scene = scene_of("zoom = { keys = [[0, 1], [10, 11]] }\nparams.p = 0");
    scene.step(1.0).unwrap();
    scene.set(Setting::Zoom(Some(4.0)), 2.0).and(scene.step(1.0)).unwrap();
    assert_near(scene.zoom(), 3.0);
    scene.set(Setting::Zoom(None), 2.0).and(scene.step(1.0)).unwrap();
    assert_near(scene.zoom(), 3.5);
    scene.set(Setting::Param("p", Some(8.0.into())), 100.0).and(scene.seek(5.0)).unwrap();
    assert_eq!((scene.zoom().round(), number(&scene, "p")), (6.0, 8.0));
    assert!(scene.set_param("p", Color::BLACK).is_err() && scene.set_param("p", f64::NAN).is_err());
}

#[test]
fn a_fade_carries_set_parameters_and_their_ramps_over_by_name() {
    let mut scene = scene_of("params = { storm = 0, other = 1 }");
    scene.seek(100.0).and(scene.set(Setting::Param("storm", Some(4.0.into())), 4.0)).unwrap();
    scene
        .step(1.0)
        .and(scene.fade_to(&scene_of("params = { storm = 9, other = 2 }"), 5.0))
        .unwrap();
    scene.step(1.0).unwrap();
    assert_eq!([number(&scene, "storm"), number(&scene, "other")], [2.0, 2.0]);
}

#[test]
fn a_scale_track_grows_about_the_hinge_or_the_middle_and_does_not_race() {
    let mut scene = scene_of(
        "size = [100, 100]
         layer = [{ name = 'a', image = 'a', repeat = 'x', offset = [0, 10], velocity = [-8, 0], scale = { keys = [[0, 2], [1, 6]] } }]",
    );
    scene.seek(10.0).unwrap();
    // The art in the middle is what would be there at scale 2, and the hinge stays at y = 18.
    assert_eq!(scene.to_screen(&view(100, 100), Some("a"), [130.0, 18.0]).unwrap(), [50.0, 18.0]);
    assert_eq!(scene.to_screen(&view(100, 100), Some("a"), [131.0, 10.0]).unwrap(), [53.0, -6.0]);
}

#[test]
fn a_reload_keeps_no_travel_along_an_axis_that_has_ends() {
    let going = |keys| scene_of(&format!("layer = [{{ name = 'a', image = 'a', {keys} }}]"));
    let mut scene = going("repeat = 'y', velocity = [0, -9]");
    scene.step(5.0).unwrap();
    scene.reload(going("repeat = 'x', velocity = [-9, 0]").scene().clone());
    assert_eq!(scene.travelled("a").unwrap(), [0.0; 2]);
}

#[test]
fn a_bad_track_is_refused_at_its_place() {
    for (toml, expected) in [
        ("zoom = { keys = [[1, 1], [1, 2]] }", "zoom.keys[1]: keys must rise"),
        ("zoom = { keys = [] }", "zoom.keys: a track takes 1 to 4096 keys"),
        ("zoom = { keys = [[0, 1], [1, 0]] }", "zoom.keys[1]: `zoom` must be from"),
        ("zoom = { keys = [[0, 1], [5, 2]], period = 4 }", "zoom.period: the keys span 5"),
        ("zoom = {}", "zoom: a track takes `keys`, `by` or both"),
        (
            "params.storm = 0\nzoom = { by = 'strom' }",
            "zoom.by: there is no parameter `strom`; did you mean `storm`?",
        ),
        (
            "params = { a = { by = 'b' }, b = { by = 'a' } }",
            "params.a.by: parameters run by each other",
        ),
        ("params.a = { keys = [[0, 1], [1, 'red']] }", "params.a.keys[1]: the keys of a parameter"),
        (
            "params.c = 'red'\nzoom = { by = 'c' }",
            "zoom.by: `zoom` takes a number, and `c` is a colour",
        ),
        ("params.n = 1\nbackground = { by = 'n' }", "background.by: `background` takes a colour"),
        ("params.n = 1\nspeed = { by = 'n' }", "speed.by: a `speed` track runs by the time only"),
        (
            "layer = [{ gradient = { keys = [[0, ['red']], [1, ['red', 'blue']]] } }]",
            "layer[0].gradient.keys[1]: the gradients",
        ),
        (
            "layer = [{ gradient = [['red', 0.6], ['blue', 0.5]] }]",
            "layer[0].gradient: the positions",
        ),
        (
            "layer = [{ color = 'red', scale = { keys = [[0, 'cover']] } }]",
            "layer[0].scale.keys[0]: in a track",
        ),
    ] {
        let error = try_scene(toml, &[]).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{toml} gives {error}");
    }
}
