//! Run-time control and queries, against values worked out from the scene.

use std::ffi::CStr;
use std::ptr::null;

use crankie_core::quads::Vertex;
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

fn quads(backdrop: &CrankieBackdrop) -> Vec<Vertex> {
    let mut tessellator = crankie_tessellator_new(None).unwrap();
    let list = frame(&mut tessellator, backdrop).unwrap();
    items(list.vertices, 4 * list.quad_count)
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

const WEATHER: &str = r##"
size = [200, 100]
zoom = { keys = [[0, 1], [10, 3]] }
params = { storm = 0.25, light = "#102030" }
layer = [{ name = "road", image = "a.png" }]
"##;

fn set(backdrop: &mut CrankieBackdrop, key: &CStr, name: &CStr, values: &[f64], ramp: f64) -> bool {
    let name = if name.is_empty() { null() } else { name.as_ptr() };
    let (first, count) = (values.as_ptr(), values.len() as u32);
    unsafe { crankie_set(Some(backdrop), key.as_ptr(), name, first, count, ramp) }
}

fn param(backdrop: &CrankieBackdrop, name: &CStr) -> CrankieParam {
    read(|out| unsafe { crankie_param(Some(backdrop), name.as_ptr(), out) })
}

#[test]
fn a_setting_ramps_and_is_restored() {
    let b = &mut *load_flat(WEATHER, [255; 4]).unwrap();
    assert!(
        set(b, c"params", c"storm", &[1.25], 2.0) && set(b, c"camera_angle", c"", &[40.0], 4.0)
    );
    assert!(set(b, c"params", c"light", &[1.0, 2.0, 300.0, 255.0], 0.0));
    assert!(crankie_set_zoom(Some(b), 7.0) && crankie_step(Some(b), 1.0));
    assert_eq!(
        (param(b, c"storm").number, state(b).camera_angle, state(b).zoom),
        (0.75, 10.0, 7.0)
    );
    assert_eq!(param(b, c"light").color, [1, 2, 255, 255]);
    assert!(set(b, c"zoom", c"", &[], 0.0) && set(b, c"params", c"light", &[], 0.0));
    assert!(crankie_seek(Some(b), 5.0));
    assert_eq!((state(b).zoom, param(b, c"light").color), (2.0, [16, 32, 48, 255]));

    let names = [0, 1].map(|index| unsafe { CStr::from_ptr(crankie_param_name(Some(b), index)) });
    assert_eq!((names, crankie_param_name(Some(b), 2)), ([c"light", c"storm"], null()));
}

#[test]
fn haze_reaches_the_vertices() {
    let b = &mut *load_flat(WEATHER, [255; 4]).unwrap();
    assert!(unsafe { crankie_set_haze(Some(b), ROAD, c"#ff000080".as_ptr()) });
    assert_eq!((quads(b)[0].color, quads(b)[0].added), ([127, 127, 127, 255], [128, 0, 0, 0]));
    assert!(set(b, c"haze", c"road", &[], 0.0));
    assert_eq!((quads(b)[0].color, quads(b)[0].added), ([255; 4], [0; 4]));
}

#[test]
fn a_wrong_setting_is_refused() {
    let b = &mut *load_flat(WEATHER, [255; 4]).unwrap();
    refused(set(b, c"opactiy", c"road", &[1.0], 0.0), "did you mean `opacity`");
    refused(set(b, c"opacity", c"", &[1.0], 0.0), "needs a `name`");
    refused(set(b, c"offset", c"road", &[1.0], 0.0), "`count` of 2, not 1");
    refused(set(b, c"tint", c"road", &[f64::NAN; 4], 0.0), "0 to 255");
    refused(set(b, c"zoom", c"", &[2.0], -1.0), "ramp");
    unsafe {
        refused(crankie_set_param(Some(b), c"light".as_ptr(), 1.0), "takes a colour");
        refused(
            crankie_set_color(Some(b), c"params".as_ptr(), c"strom".as_ptr(), c"red".as_ptr(), 0.0),
            "`storm`",
        );
        refused(crankie_set(Some(b), c"zoom".as_ptr(), null(), null(), 1, 0.0), "`values` is null");
    }
}

#[test]
fn a_camera_and_a_canvas_are_fitted() {
    let fit = read(|out| crankie_fit_camera(400.0, 300.0, 0.0, -2.0, 2.0, 0.0, out));
    assert_eq!((fit.width, fit.height, fit.scale, fit.angle), (400, 300, 2.0, 90.0));
    assert_eq!(fit.transform.map(|n| (n * 1e6).round() / 1e6), [0.0, 0.5, -0.5, 0.0, 75.0, -100.0]);
    let fit =
        read(|out| crankie_fit_canvas(2.0, 0.0, 0.0, 2.0, 0.0, 0.0, 5.0, 0.0, 30.0, 20.0, out));
    assert_eq!((fit.width, fit.height, fit.transform[4], fit.aligned), (60, 40, 10.0, true));
}
