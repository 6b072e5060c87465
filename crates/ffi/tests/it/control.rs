//! Run-time control and queries, against values worked out from the scene.

use std::ffi::CStr;
use std::ptr::null;

use crankie_ffi::*;

use crate::caller::*;

const SCENE: &str = r#"
size = [200, 100]
sprites.walk = { image = "a.png", rect = [0, 0, 10, 30], frames = 4, fps = 8 }
[[layer]]
name = "road"
image = "a.png"
velocity = [-20, 0]
parallax = 0.5
[[layer]]
name = "tufts"
scatter = { images = ["a.png"], count = 3 }
"#;
const ROAD: *const std::ffi::c_char = c"road".as_ptr();

fn backdrop() -> Box<CrankieBackdrop> {
    load_flat(SCENE, [255; 4]).unwrap()
}

fn state(backdrop: &CrankieBackdrop) -> CrankieState {
    read(|out| crankie_state(Some(backdrop), out))
}

fn travelled(backdrop: &CrankieBackdrop) -> f64 {
    read(|out| unsafe { crankie_travelled(Some(backdrop), ROAD, out) }).x
}

fn quads(backdrop: &CrankieBackdrop) -> Vec<CrankieQuad> {
    let mut quads = crankie_quads_new(None).unwrap();
    let list = frame(&mut quads, backdrop).unwrap();
    items(list.quads, list.quad_count)
}

#[test]
fn time_steps_pauses_and_seeks() {
    let b = &mut *backdrop();
    assert!(crankie_step(Some(b), 1.5) && crankie_pause(Some(b)) && crankie_step(Some(b), 9.0));
    assert_eq!((state(b).time, state(b).paused, travelled(b)), (1.5, true, -30.0));
    assert!(crankie_resume(Some(b)) && crankie_seek(Some(b), -3.0) && crankie_step(Some(b), 1.0));
    assert_eq!(travelled(b), 40.0);
    let copy = crankie_clone(Some(b)).unwrap();
    assert!(crankie_start(Some(b)));
    assert_eq!((state(b).time, state(&copy).time), (0.0, -2.0));
}

#[test]
fn speeds_ramp_and_multiply() {
    let b = &mut *backdrop();
    unsafe {
        assert!(crankie_set_speed(Some(b), ROAD, 3.0, 2.0));
        assert!(crankie_set_speed(Some(b), null(), 2.0, 0.0) && crankie_step(Some(b), 1.0));
        assert_eq!(read(|out| crankie_speed(Some(b), ROAD, out)), 2.0);
    }
    assert!((travelled(b) + 20.0 * 2.0 * 1.5).abs() < 1e-9);
}

#[test]
fn points_go_to_the_screen_and_back() {
    let b = &mut *backdrop();
    assert!(crankie_set_view(Some(b), 400, 200, 1.0, 0.0));
    assert!(crankie_set_camera(Some(b), 10.0, 4.0) && crankie_set_zoom(Some(b), 2.0));
    unsafe {
        let pixel = read(|out| crankie_to_screen(Some(b), null(), 120.0, 54.0, out));
        assert_eq!(pixel, [240.0, 100.0].into());
        let point = read(|out| crankie_from_screen(Some(b), null(), pixel.x, pixel.y, out));
        assert_eq!(point, [120.0, 54.0].into());
        let seen = read(|out| crankie_visible_rect(Some(b), null(), out));
        assert_eq!(seen, CrankieRect { x: 60.0, y: 29.0, width: 100.0, height: 50.0 });
        assert!(crankie_set_view(Some(b), 400, 200, 1.0, 1.0));
        assert_eq!(read(|out| crankie_visible_rect(Some(b), null(), out)).width, 200.0);
    }
}

#[test]
fn layers_and_sprites_are_described() {
    let b = &*backdrop();
    assert_eq!((state(b).layer_count, state(b).size), (2, [200.0, 100.0].into()));
    assert!(crankie_layer_name(Some(b), 2).is_null());
    unsafe {
        assert_eq!(CStr::from_ptr(crankie_layer_name(Some(b), 1)), c"tufts");
        let layers = read(|out| crankie_layers(Some(b), c"tufts".as_ptr(), null(), out));
        assert_eq!(layers, CrankieLayers { start: 1, end: 2 });
        let walk = read(|out| crankie_sprite_info(Some(b), c"walk".as_ptr(), out));
        assert_eq!(walk, CrankieSprite { size: [10.0, 30.0].into(), period: 0.5, frame_count: 4 });
    }
}

#[test]
fn layer_settings_reach_the_quads() {
    let (b, tufts) = (&mut *backdrop(), c"tufts".as_ptr());
    unsafe {
        let before = quads(b);
        assert!(crankie_set_seed(Some(b), tufts, -7.0));
        assert_ne!(quads(b), before);
        assert!(crankie_set_visible(Some(b), tufts, false));
        assert!(crankie_set_tint(Some(b), ROAD, c"#ff8000".as_ptr()));
        assert!(quads(b).iter().all(|quad| quad.color == [255, 128, 0, 255]));
        assert!(crankie_set_tint_rgba(Some(b), ROAD, 0, 100, 200, 255));
        assert!(crankie_set_opacity(Some(b), ROAD, 0.2));
        assert_eq!(quads(b)[0].color, [0, 20, 40, 51]);
        let before = quads(b);
        assert!(crankie_set_offset(Some(b), ROAD, 3.0, 0.0));
        assert_ne!(quads(b), before);
    }
}

#[test]
fn a_fade_and_a_reload_take_the_other_scene() {
    let b = &mut *backdrop();
    let edited = load_flat(&SCENE.replace("-20", "-50"), [255; 4]).unwrap();
    assert!(crankie_step(Some(b), 1.0) && unsafe { crankie_reload(b, &*edited) });
    assert!(crankie_step(Some(b), 1.0));
    assert_eq!(travelled(b), -70.0);

    let night = load_flat("[[layer]]\nname = 'night'\ncolor = 'navy'", [0; 4]).unwrap();
    assert!(unsafe { crankie_fade_to(b, &*night, 2.0) });
    crankie_free(Some(night));
    assert_eq!(unsafe { CStr::from_ptr(crankie_layer_name(Some(b), 0)) }, c"night");
    assert!(state(b).fading && crankie_step(Some(b), 2.0) && !state(b).fading);
    let itself: *mut CrankieBackdrop = b;
    assert!(unsafe { crankie_fade_to(itself, itself, 1.0) });
}

#[test]
fn a_handover_is_done_once_the_old_art_has_left() {
    let b = &mut *backdrop();
    let done = |b: &_| read(|out| unsafe { crankie_is_handed_over(Some(b), ROAD, out) });
    assert!(unsafe { crankie_hand_over(b, ROAD, null(), c"walk".as_ptr()) });
    assert!(crankie_step(Some(b), 9.0) && !done(b));
    assert!(crankie_step(Some(b), 3.5) && done(b));
}

#[test]
fn a_wrong_call_names_its_cause_and_changes_nothing() {
    let b = &mut *backdrop();
    let before = (state(b), quads(b));
    unsafe {
        refused(crankie_set_speed(Some(b), c"raod".as_ptr(), 2.0, 0.0), "did you mean `road`");
        refused(crankie_set_visible(Some(b), null(), false), "`layer` is null");
        refused(crankie_set_visible(Some(b), c"\xb5\xc0".as_ptr(), false), "not UTF-8");
        refused(crankie_set_tint(Some(b), ROAD, c"reddish".as_ptr()), "not a CSS colour");
        refused(crankie_hand_over(b, ROAD, null(), c"wlak".as_ptr()), "`walk`");
        refused(crankie_fade_to(b, null(), 1.0), "is null");
        refused(crankie_travelled(Some(b), ROAD, None), "is null");
        refused(crankie_step(None, 1.0), "`backdrop` is null");
        refused(crankie_set_seed(Some(b), c"tufts".as_ptr(), 0.5), "whole number");
    }
    assert_eq!((state(b), quads(b)), before);
}
