//! The ways in which scrolling goes wrong over time.

use crankie_core::Speed;
use crankie_testkit::{Shot, art, backdrop, view};

use crate::{one_layer, reds, render, render_at};

const TEN_YEARS: f64 = 315_576_000.0;

#[test]
fn wrapping_keeps_the_remainder() {
    let scene = one_layer(art::ruler([512, 1]), "velocity = [-515, 0]");
    assert_eq!(reds(&render_at(&scene, view(3, 1), 1.0), 0), [3, 4, 5]);
}

#[test]
fn reversed_velocity_and_negative_time_leave_no_band() {
    for (velocity, time) in [(10, 3.0), (-10, -3.0)] {
        let scene = one_layer(art::ruler([100, 1]), &format!("velocity = [{velocity}, 0]"));
        let shot = render_at(&scene, view(300, 2), time);
        assert!(shot.is_opaque());
        assert_eq!(reds(&shot, 0)[28..32], [98, 99, 0, 1]);
    }
}

#[test]
fn a_second_is_the_same_in_any_steps() {
    let scene = one_layer(art::noise([50, 9], 1), "velocity = [-37.3, 11.9]");
    for rate in [30, 60, 144] {
        let mut stepped = scene.clone();
        (0..rate).for_each(|_| stepped.step(1.0 / f64::from(rate)).unwrap());
        assert_eq!(render(&stepped, view(64, 9)), render_at(&scene, view(64, 9), 1.0));
    }
}

/// One white column in 128, whose level tells its position to 1/256 pixel.
fn line() -> Shot {
    Shot::paint([128, 1], |x, _| if x == 0 { [255; 4] } else { [0, 0, 0, 255] })
}

#[test]
fn slow_motion_is_as_smooth_after_ten_years() {
    // 18 units a second is 0.3 pixels a frame, and comes round in a whole number of these starts.
    let scene = one_layer(line(), "velocity = [18, 0]");
    for start in [0.0, 604_800.0, TEN_YEARS - TEN_YEARS % 64.0] {
        let mut playing = scene.clone();
        playing.seek(start).unwrap();
        for expected in [[179, 77], [102, 153], [26, 230]] {
            playing.step(1.0 / 60.0).unwrap();
            let found = reds(&render(&playing, view(2, 1)), 0);
            assert!((0..2).all(|x| found[x].abs_diff(expected[x]) <= 1), "{found:?} at {start}");
        }
    }
}

#[test]
fn a_far_camera_is_exact() {
    let mut scene = one_layer(line(), "");
    scene.set_camera(1e9 - 0.25, -1e9).unwrap();
    assert_eq!(reds(&render(&scene, view(3, 1)), 0), [191, 64, 0]);
}

#[test]
fn layers_of_one_velocity_stay_aligned() {
    let layers = "[[layer]]\nimage = 'one'\nvelocity = [-33.3, 0]\n";
    let twice = Shot::paint([140, 1], |x, _| art::ruler([70, 1]).at(x % 70, 0));
    let art = [("one", art::ruler([70, 1])), ("two", twice)];
    let [one, two] = [layers.to_owned(), layers.replace("one", "two")].map(|layers| {
        let mut scene = backdrop(&layers, &art);
        (0..3600).for_each(|_| scene.step(1.001).unwrap());
        render(&scene, view(200, 1))
    });
    assert_eq!(one, two);
}

#[test]
fn changing_speed_does_not_teleport() {
    let mut scene = one_layer(art::ruler([230, 1]), "velocity = [-20, 0]");
    scene.seek(100.0).unwrap();
    scene.set_speed(10.0, Speed::default()).unwrap();
    assert_eq!(reds(&render(&scene, view(1, 1)), 0), [(2000 % 230) as u8]);
    scene.step(0.1).unwrap();
    assert_eq!(reds(&render(&scene, view(1, 1)), 0), [(2020 % 230) as u8]);
}

#[test]
fn pixel_art_only_shifts_and_never_steps_back() {
    for scale in [1.0, 1.1, 2.5, 6.75, 0.7, 0.23] {
        let keys =
            format!("filter = 'nearest'\nvelocity = [-13.7, 0]\nparallax = 0.6\nscale = {scale}");
        let mut scene = one_layer(art::noise([37, 1], 2), &keys);
        let first = render(&scene, view(400, 1));
        for frame in 1..120 {
            scene.step(1.0 / 60.0).unwrap();
            scene.set_camera(f64::from(frame) * 0.37, 0.0).unwrap();
            let moved = f64::from(frame) * (13.7 / 60.0 + 0.6 * 0.37);
            let shift = -(0.5 - moved).floor() as usize;
            assert_eq!(
                render(&scene, view(300, 1)).row(0),
                &first.row(0)[shift..][..300],
                "scale {scale}"
            );
        }
    }
}

#[test]
fn sway_follows_its_sine() {
    let scene =
        one_layer(art::ruler([100, 1]), "sway = { by = [-10, 0], period = 4, phase = 0.25 }");
    let columns =
        [0.0, 1.0, 2.0, TEN_YEARS].map(|time| reds(&render_at(&scene, view(1, 1), time), 0)[0]);
    assert_eq!(columns, [10, 0, 90, 10]);
}

#[test]
fn bands_rise_evenly_in_speed_and_lag_in_sway() {
    let keys = "velocity = [-10, 0]\nbands = { count = 3, speed = [1, 3] }";
    let shot = render_at(&one_layer(art::ruler([100, 6]), keys), view(1, 8), 1.0);
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|y| shot.at(0, y)[0]), [10, 10, 20, 20, 30, 30, 10]);

    let keys = "sway = { by = [-10, 0], period = 4 }\nbands = { count = 3, phase = 0.25 }";
    let shot = render_at(&one_layer(art::ruler([100, 3]), keys), view(1, 3), 1.0);
    assert_eq!([0, 1, 2].map(|y| shot.at(0, y)[0]), [10, 0, 90]);
}
