//! Sprites, and which of their frames shows when.

use crankie_core::Time;
use crankie_cpu::{Frame, Renderer};
use crankie_testkit::{Shot, art, backdrop, view};

use crate::{colors, render, render_at, top_row};

#[test]
fn exporting_at_the_sprites_rate_shows_each_frame_once() {
    for fps in [25.0, 12.0, 11.0, 29.97, 7.3] {
        let sprite = format!(
            "sprites.count = {{ image = 'strip', rect = [3, 0, 1, 1], frames = 13, fps = {fps} }}"
        );
        let mut scene = backdrop(
            &format!("{sprite}\n[[layer]]\nimage = 'count'"),
            &[("strip", art::ruler([20, 1]))],
        );
        for frame in (-30..30_i32).chain(90_000_000..90_000_030) {
            scene.seek_to(Time::from_seconds(f64::from(frame) / fps).unwrap());
            assert_eq!(
                i32::from(render(&scene, view(1, 1)).at(0, 0)[0]),
                3 + frame.rem_euclid(13),
                "{fps} fps"
            );
        }
    }
}

#[test]
fn frames_may_have_their_own_durations() {
    let scene = "sprites.blink = { frames = ['r', 'g', 'b'], durations = [0.5, 0.1, 1] }\n[[layer]]\nimage = 'blink'";
    let scene = backdrop(scene, &colors([[1, 1]; 3]));
    let shown =
        [0.0, 0.49, 0.5, 0.6, 1.59, 1.6].map(|time| top_row(&render_at(&scene, view(1, 1), time)));
    assert_eq!(shown.concat(), "rrgbbr");
}

#[test]
fn a_single_sprite_stands_in_the_world() {
    let mut scene = backdrop("sprites.blink.frames = ['r', 'g', 'b']", &colors([[2, 1]; 3]));
    scene.set_camera(10.0, 0.0).unwrap();
    let (mut renderer, mut frame) = (Renderer::new(), Frame::new(view(8, 1)));
    for (x, index) in [(9.0, 0), (12.0, 1), (16.0, 5), (1e12, 0)] {
        renderer.draw_sprite(&scene, "blink", [x, 0.0], index, &mut frame.target()).unwrap();
    }
    assert_eq!(top_row(&Shot::new([8, 1], frame.bytes())), "r.gg..bb");

    let error =
        renderer.draw_sprite(&scene, "blnik", [0.0; 2], 0, &mut frame.target()).unwrap_err();
    assert_eq!(error.message, "there is no sprite `blnik`; did you mean `blink`?");
    assert!(
        renderer.draw_sprite(&scene, "blink", [f64::NAN, 0.0], 0, &mut frame.target()).is_err()
    );
}

#[test]
fn dense_art_takes_fewer_units() {
    let scene =
        "sprites.fine = { image = 'g', density = 4 }\n[[layer]]\nimage = 'fine'\nrepeat = 'y'";
    assert_eq!(top_row(&render(&backdrop(scene, &colors([[12, 4]; 3])), view(5, 1))), "ggg..");
}
