//! Fitting a scene to a loop.

use crankie_core::backend::{Placer, Shape};
use crankie_core::looping::{Loop, Looper, Misfits};
use crankie_core::{Assets, Backdrop, Image, Scene, Time, View};
use serde_json::{Value, json};

/// A scene whose pictures are named after their widths.
fn scene(layers: Value) -> Scene {
    let sprites = json!({ "blink": { "frames": ["64", "64", "64"], "fps": 2 } });
    let spec = json!({ "size": [640, 360], "sprites": sprites, "layer": layers });
    let sprite =
        |width: u32| Image::from_straight(width, 4, vec![255; 16 * width as usize]).unwrap();
    let sprites =
        [64, 100, 200, 240, 1920].map(|width| (width.to_string(), sprite(width).into())).into();
    Scene::new(&serde_json::from_value(spec).unwrap(), Assets { sprites, ..Default::default() })
        .unwrap()
}

fn looper(scene: &Scene) -> Looper<'_> {
    Looper::new(scene, &View::new(640, 360).unwrap())
}

fn fit(layers: Value, seconds: f64) -> Loop {
    looper(&scene(layers)).fit(seconds, Misfits::Dissolve).unwrap()
}

fn moving(layers: &[(u32, f64)]) -> Value {
    layers
        .iter()
        .map(|(width, speed)| json!({ "image": width.to_string(), "velocity": [-speed, 0] }))
        .collect()
}

fn speeds(fitted: &Loop) -> Vec<f64> {
    fitted.scene.layers().iter().map(|layer| (-layer.velocity[0] * 1e6).round() / 1e6).collect()
}

#[test]
fn unrelated_speeds_get_a_short_loop_that_keeps_their_depth() {
    let fitted = fit(moving(&[(1920, 7.0), (1920, 30.0), (1920, 53.0)]), 40.0);
    assert_eq!(speeds(&fitted), [7.0, 30.0, 48.0]);
    let outcomes: Vec<_> = fitted.changes.iter().map(|change| (change.layer, change.to)).collect();
    assert_eq!(outcomes, [(Some(0), None), (Some(1), None), (Some(2), Some(48.0))]);
    assert_eq!(fitted.dissolve_seconds, 1.0);
}

#[test]
fn a_scene_that_loops_already_is_left_alone() {
    let fitted = fit(moving(&[(100, 10.0), (100, 0.0), (200, 60.0)]), 10.0);
    assert_eq!((speeds(&fitted), fitted.dissolve_seconds), (vec![10.0, 0.0, 60.0], 0.0));
    assert_eq!(fitted.changes, []);
}

#[test]
fn speeds_that_round_alike_are_kept_apart() {
    assert_eq!(
        speeds(&fit(moving(&[(100, 49.0), (100, 50.0), (100, 51.0)]), 10.0)),
        [40.0, 50.0, 60.0]
    );
}

#[test]
fn where_only_one_of_two_can_fit_it_is_the_faster() {
    assert_eq!(speeds(&fit(moving(&[(100, 10.1), (100, 9.9)]), 10.0)), [10.0, 9.9]);
}

#[test]
fn different_speeds_stay_different() {
    // One lap of 1920 would take 168 to 145.45.
    assert_eq!(speeds(&fit(moving(&[(1920, 168.0)]), 13.2)), [145.454545]);
    let [back, front] = speeds(&fit(moving(&[(64, 145.0), (1920, 168.0)]), 13.2))[..] else {
        panic!()
    };
    assert!(front / back > 1.076, "{back} and {front}");
}

#[test]
fn layers_of_one_speed_stay_together() {
    assert_eq!(speeds(&fit(moving(&[(100, 49.0), (200, 49.0)]), 10.0)), [40.0, 40.0]);
    // No speed gives both whole laps, so one keeps up with the other, and dissolves.
    let fitted = fit(moving(&[(100, 11.0), (64, 11.0)]), 10.0);
    assert_eq!(speeds(&fitted), [10.0, 10.0]);
    assert_eq!((fitted.changes[1].to, fitted.changes[1].follows), (None, Some(10.0)));
}

#[test]
fn a_direction_is_kept_within_a_degree() {
    let scene = scene(json!([{ "image": "240", "scale": [1, 60], "velocity": [-34.64, 20] }]));
    let looper = looper(&scene);
    for seconds in 1..=120 {
        let [x, y] =
            looper.fit(seconds.into(), Misfits::Dissolve).unwrap().scene.layers()[0].velocity;
        assert!((y.atan2(-x).to_degrees() - 30.0).abs() <= 1.001, "[{x}, {y}] in {seconds} s");
    }
    // The fewest laps that are within a degree are 5 across and 3 down: 34.99 s at the written speed.
    assert_eq!(looper.best_between(10.0, 0.0, 60.0), Some(34.4));
}

#[test]
fn the_best_length_is_the_shortest_within_two_percent_or_else_the_least_changed() {
    let best = |layers: &[(u32, f64)]| looper(&scene(moving(layers))).best_between(50.0, 0.0, 60.0);
    // These loop as they are in 24 s.
    assert_eq!(best(&[(240, 10.0), (240, 20.0), (240, 50.0)]), Some(23.54));
    assert_eq!(best(&[(1920, 30.0)]), Some(60.0));
    // Laps of 50 s and 20 s. One and three of them in 55 s are 9.1% slow and 9.1% fast.
    assert_eq!(best(&[(200, 4.0), (200, 10.0)]), Some(55.0));
}

#[test]
fn any_fit_has_whole_laps_small_changes_and_the_same_depth() {
    let mut state = 7_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    for _ in 0..500 {
        let layer = |_| ([64, 100, 200, 1920][below(4)], below(120) as f64);
        let layers: Vec<(u32, f64)> = (0..9).map(layer).collect();
        let seconds = 1.0 + below(600) as f64 / 10.0;
        let fitted = fit(moving(&layers), seconds);
        let after = speeds(&fitted);
        for (index, &(width, before)) in layers.iter().enumerate() {
            let laps = after[index] * seconds / f64::from(width);
            if fitted
                .changes
                .iter()
                .any(|change| change.layer == Some(index) && change.to.is_none())
            {
                let mut peers =
                    layers.iter().zip(&after).enumerate().filter(|(at, _)| *at != index);
                assert!(after[index] == before || peers.any(|(_, (peer, _))| peer.1 == before));
            } else {
                assert!((laps - laps.round()).abs() < 1e-5, "{layers:?} in {seconds} s");
            }
            assert!((after[index] - before).abs() <= before * 0.250_001);
            for (&(_, other), &other_after) in layers.iter().zip(&after).filter(|it| it.0.1 > 0.0) {
                if other == before {
                    assert_eq!(other_after, after[index], "{layers:?} in {seconds} s");
                } else if other < before {
                    assert!(after[index] / other_after >= (before / other).sqrt() - 1e-5);
                }
            }
        }
    }
}

#[test]
fn a_lap_counts_scale_spacing_mirrors_and_sequences() {
    for (mut layer, lap) in [
        (json!({ "image": "100", "scale": 2, "spacing": [30, 0] }), 230.0),
        (json!({ "image": "100", "scale": "width" }), 640.0),
        (json!({ "image": "100", "mirror": "x" }), 200.0),
        (json!({ "images": ["100", "64"], "spacing": [3, 0], "mirror": "x" }), 170.0),
        (json!({ "images": ["100", "64", "100"], "mirror": "x" }), 528.0),
        (json!({ "scatter": { "images": ["64"], "count": 3, "area": [0, 0, 500, 90] } }), 500.0),
    ] {
        layer["velocity"] = json!([-lap * 1.1, 0]);
        assert_eq!(speeds(&fit(json!([layer]), 1.0)), [lap], "{layer}");
    }
}

#[test]
fn content_that_never_repeats_dissolves_or_is_held() {
    for mut layer in [
        json!({ "image": "100", "repeat": "y" }),
        json!({ "images": ["100", "200"], "shuffle": 1 }),
        json!({ "images": ["100"], "lead_in": ["200"] }),
        json!({ "scatter": { "images": ["64"], "count": 3, "endless": true } }),
    ] {
        layer["velocity"] = json!([-300, 0]);
        let scene = scene(json!([layer]));
        let [dissolved, held] =
            [Misfits::Dissolve, Misfits::Hold].map(|way| looper(&scene).fit(10.0, way).unwrap());
        assert_eq!((speeds(&dissolved), dissolved.dissolve_seconds), (vec![300.0], 1.0));
        assert_eq!((speeds(&held), held.dissolve_seconds), (vec![0.0], 0.0));
        assert_eq!(looper(&scene).nearest_exact(10.0, 30.0, 3600.0), None);
    }
}

#[test]
fn every_band_makes_whole_laps() {
    let bands = json!({ "count": 4, "speed": [0.37, 1.0] });
    let fitted = fit(json!([{ "image": "100", "velocity": [-103, 0], "bands": bands }]), 10.0);
    let layer = &fitted.scene.layers()[0];
    let laps = [0, 1, 2, 3]
        .map(|band| (layer.bands.speed_of(band) * layer.velocity[0] * 1e5).round() / -1e6);
    assert_eq!(laps, [4.0, 6.0, 8.0, 10.0]);
}

#[test]
fn sways_and_animations_get_whole_cycles() {
    let layer = json!([{ "image": "blink", "sway": { "by": [0, 5], "period": 2.2 } }]);
    let fitted = fit(layer.clone(), 4.0);
    let fitted = &fitted.scene.layers()[0];
    assert_eq!(fitted.sway.unwrap().period, 2.0);
    assert!((fitted.content.sprites()[0].period() - 4.0 / 3.0).abs() < 1e-12);

    let held = looper(&scene(layer)).fit(0.5, Misfits::Hold).unwrap();
    assert_eq!(held.scene.layers()[0].content.sprites()[0].frames().len(), 1);
    let mut backdrop = Backdrop::new(held.scene);
    backdrop.seek_to(Time(123_456_789));
    Placer::default().place(&backdrop, &View::new(640, 360).unwrap(), .., &mut |placement| {
        let Shape::Picture(stamp) = &placement.shape else { panic!("there is no fill") };
        assert_eq!(stamp.axes[1].start, 0.0);
    });
}

#[test]
fn searches_find_the_shortest_and_the_nearest_exact_length() {
    let scene = scene(moving(&[(100, 10.0), (100, 30.0)]));
    let looper = looper(&scene);
    assert_eq!(looper.shortest_exact(30.0, 60.0), Some(8.0));
    assert_eq!(looper.shortest_exact(30.0, 7.9), None);
    assert_eq!(looper.nearest_exact(3.0, 30.0, 60.0), Some(8.0));
    assert_eq!(looper.nearest_exact(15.0, 10.0, 60.0), Some(16.0));
    assert_eq!(looper.best_between(10.0, 5.0, 15.0), Some(9.9));
}

#[test]
fn the_dissolve_rises_from_nothing_to_everything_at_the_end() {
    let fitted = fit(moving(&[(1920, 7.0)]), 10.0);
    assert_eq!(
        [0.0, 9.0, 9.5, 10.0].map(|seconds| fitted.dissolve_at(seconds)),
        [0.0, 0.0, 0.5, 1.0]
    );
}

#[test]
fn a_spin_makes_whole_turns_and_a_speed_counts_for_travel() {
    let layers = json!([
        { "image": "100", "spin": -40 },
        { "image": "100", "velocity": [-11, 0], "speed": 2 },
        // Its mean speed is 2 too, so this layer keeps pace with the one before.
        { "image": "100", "velocity": [-11, 0], "speed": { "keys": [[0, 1], [2, 3]], "period": 4.5 } },
    ]);
    let fitted = fit(layers, 10.0);
    assert!((fitted.scene.layers()[0].spin + 36.0).abs() < 1e-9);
    assert_eq!((speeds(&fitted), fitted.dissolve_seconds), (vec![0.0, 10.0, 10.0], 0.0));
    assert!((fitted.scene.speed_of(2).unwrap().integral(10.0) - 20.0).abs() < 1e-9);
}

#[test]
fn a_track_that_ends_dissolves_or_is_held_with_all_that_it_drives() {
    let speed = json!({ "keys": [[0, 2], [7, 0]] });
    let scene = scene(json!([{ "image": "100", "velocity": [-11, 0], "speed": speed }]));
    assert_eq!(looper(&scene).end(), Some(7.0));
    let [dissolved, held] =
        [Misfits::Dissolve, Misfits::Hold].map(|way| looper(&scene).fit(10.0, way).unwrap());
    assert_eq!((speeds(&dissolved), dissolved.dissolve_seconds), (vec![11.0], 1.0));
    assert_eq!((speeds(&held), held.dissolve_seconds), (vec![10.0], 0.0));
}

#[test]
fn weather_fits_any_loop_and_asks_for_one_that_is_long_enough() {
    let scatter = json!({ "images": ["64"], "count": 30, "speed": [0.5, 1.5] });
    let scene = scene(json!([{ "scatter": scatter, "velocity": [0, 200] }]));
    assert!(looper(&scene).is_exact(0.7));
    // Half of a lap of 360 is a tenth of 1,800.
    assert_eq!(looper(&scene).best_between(30.0, 0.0, 60.0), Some(9.0));
}
