//! Scattered pictures with their own speeds, opacities and angles, and those that stand on a floor.

use crankie_core::Backdrop;
use crankie_core::backend::{Instance, Placer, Shape};
use crankie_testkit::{art, backdrop, view};

fn scene_of(scatter: &str, keys: &str) -> Backdrop {
    let toml = format!(
        "size = [400, 300]\nparams.storm = 1\n[[layer]]\nscatter = {{ images = ['a'], count = 200, {scatter} }}\n{keys}"
    );
    backdrop(&toml, &[("a", art::ruler([4, 10]))])
}

/// Those whose middles are in view, in drawing order.
fn instances(scene: &Backdrop) -> Vec<Instance> {
    let mut found = Vec::new();
    Placer::default().place(scene, &view(400, 300), .., &mut |placed| {
        let Shape::Sprites(sprites) = placed.shape else {
            panic!("a scatter is a list of sprites")
        };
        found.extend_from_slice(sprites.instances);
    });
    found.retain(|one| {
        (0.0..400.0).contains(&one.center[0]) && (0.0..300.0).contains(&one.center[1])
    });
    found
}

fn centers(scene: &Backdrop) -> Vec<[f64; 2]> {
    instances(scene).iter().map(|one| one.center).collect()
}

fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[min, max], value| [min.min(value), max.max(value)])
}

#[test]
fn the_new_keys_move_no_picture_at_rest() {
    let weather =
        scene_of("speed = [1, 3], opacity = [0.2, 0.6], angle = [10, 40], spin = [1, 2]", "");
    let (found, plain) = (centers(&weather), centers(&scene_of("seed = 0", "")));
    assert!(found.len() == plain.len() && found.iter().all(|center| plain.contains(center)));
    let [faintest, strongest] = range(instances(&weather).iter().map(|one| one.opacity.into()));
    assert!((51.0..55.0).contains(&faintest) && (149.0..=153.0).contains(&strongest));
    let [least, most] =
        range(instances(&weather).iter().map(|one| one.rotation.sin.asin().to_degrees()));
    assert!((10.0..11.0).contains(&least) && (39.0..40.0).contains(&most));
}

#[test]
fn each_drop_keeps_its_own_speed_and_none_is_lost_in_ten_years() {
    let mut scene = scene_of("speed = [1, 3]", "velocity = [0, 10]");
    let mut fallen = |start: f64| -> Vec<f64> {
        let [before, after] = [start, start + 1.0].map(|seconds| {
            scene.seek(seconds).unwrap();
            centers(&scene)
        });
        assert_eq!([before.len(), after.len()], [200; 2]);
        before
            .iter()
            .zip(after)
            .map(|(before, after)| (after[1] - before[1]).rem_euclid(300.0))
            .collect()
    };
    let (early, late) = (fallen(0.0), fallen(315_360_000.0));
    let [slowest, fastest] = range(early.iter().copied());
    assert!((10.0..10.5).contains(&slowest) && (29.5..30.0).contains(&fastest));
    assert!(early.iter().zip(late).all(|(early, late)| (early - late).abs() < 1.0 / 256.0));
}

#[test]
fn endless_rain_is_as_thick_and_never_the_same() {
    let mut scene = scene_of("speed = 2, endless = true", "velocity = [0, 150]");
    let first = centers(&scene);
    scene.seek(1.0).unwrap();
    let next = centers(&scene);
    assert!(
        first.len() == 200
            && next.len() == 200
            && !next.iter().any(|center| first.contains(center))
    );
}

#[test]
fn raising_the_amount_only_adds_pictures() {
    let (mut scene, mut before) = (scene_of("amount = { by = 'storm' }", ""), Vec::new());
    for (storm, count) in [(-1.0, 0), (0.1, 20), (0.5, 100), (7.0, 200)] {
        scene.set_param("storm", storm).unwrap();
        let shown = centers(&scene);
        assert!(shown.len() == count && before.iter().all(|center| shown.contains(center)));
        before = shown;
    }
}

#[test]
fn twinkle_runs_on_when_flutter_stands_still() {
    let keys = "flutter = { by = [5, 0], period = 3 }, twinkle = { depth = 0.6, period = 2 }";
    let mut scene = scene_of(keys, "speed = 0");
    let before = instances(&scene);
    scene.seek(1.0).unwrap();
    for (before, after) in before.iter().zip(instances(&scene)) {
        assert_eq!(before.center, after.center);
        // Half a period apart, the two lie either side of 1 − depth/2.
        assert!((i32::from(before.opacity) + i32::from(after.opacity) - 357).abs() <= 1);
    }
}

#[test]
fn pictures_stand_on_a_floor_at_its_scale_far_to_near() {
    let flat = centers(&scene_of("seed = 0", "repeat = 'none'"));
    let standing =
        instances(&scene_of("seed = 0", "repeat = 'none'\nperspective = { horizon = 100 }"));
    assert!(standing.len() > 190 && standing.is_sorted_by_key(|one| one.texel[0]));
    for one in standing {
        let k = one.texel[0];
        assert!(
            (one.center[1] + 5.0 * k - (100.0 + 200.0 * k)).abs() < 1e-6,
            "its foot is on the floor"
        );
        let at = [200.0 + (one.center[0] - 200.0) / k, 300.0 - 200.0 * (1.0 / k - 1.0) - 5.0];
        let is_near = |center: &[f64; 2]| (center[0] - at[0]).hypot(center[1] - at[1]) < 1e-6;
        assert!(!(0.0..300.0).contains(&at[1]) || flat.iter().any(is_near));
    }
}
