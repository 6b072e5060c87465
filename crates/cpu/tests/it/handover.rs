//! New art scrolling in.

use crankie_core::Backdrop;
use crankie_testkit::{backdrop, view};

use crate::{colors, render, top_row};

fn ground(keys: &str) -> Backdrop {
    let scene = format!("[[layer]]\nname = 'ground'\nrepeat = 'x'\n{keys}");
    backdrop(&scene, &colors([[4, 1], [3, 1], [2, 1]]))
}

fn hand_over(scene: &mut Backdrop, name: &str) {
    let art = scene.scene().art(name).unwrap();
    scene.hand_over(&view(10, 1), "ground", &art).unwrap();
}

/// What shows after `seconds` more, and whether the handover is done.
fn later(scene: &mut Backdrop, seconds: f64) -> (String, bool) {
    scene.step(seconds).unwrap();
    (top_row(&render(scene, view(10, 1))), scene.is_handed_over(&view(10, 1), "ground").unwrap())
}

#[test]
fn new_art_follows_the_last_tile_in_view() {
    let mut scene = ground("image = 'r'\nvelocity = [-1, 0]");
    hand_over(&mut scene, "g");
    assert_eq!(later(&mut scene, 2.0), ("rrrrrrrrrr".into(), false));
    assert_eq!(later(&mut scene, 3.0), ("rrrrrrrggg".into(), false));
    assert_eq!(later(&mut scene, 6.0), ("rggggggggg".into(), false));
    assert_eq!(later(&mut scene, 1.0), ("gggggggggg".into(), true));
}

#[test]
fn it_comes_from_the_side_that_art_arrives_from() {
    let mut scene = ground("image = 'r'\nvelocity = [1, 0]\noffset = [1, 0]");
    hand_over(&mut scene, "g");
    assert_eq!(later(&mut scene, 5.0), ("ggrrrrrrrr".into(), false));
    assert_eq!(later(&mut scene, 8.0), ("gggggggggg".into(), true));
}

#[test]
fn a_second_handover_waits_for_a_whole_tile_of_the_first() {
    let mut scene = ground("image = 'r'\nvelocity = [-1, 0]");
    hand_over(&mut scene, "g");
    later(&mut scene, 3.0);
    hand_over(&mut scene, "b");
    assert_eq!(later(&mut scene, 5.0), ("rrrrgggbbb".into(), false));
}

#[test]
fn art_that_never_showed_is_replaced() {
    let mut scene = ground("image = 'r'\nvelocity = [-1, 0]");
    (0..1000).for_each(|_| hand_over(&mut scene, "g"));
    hand_over(&mut scene, "b");
    assert_eq!(later(&mut scene, 5.0), ("rrrrrrrbbb".into(), false));
}

#[test]
fn a_sequence_hands_over_between_two_pictures() {
    let mut scene = ground("images = ['r', 'g']\nvelocity = [-1, 0]");
    hand_over(&mut scene, "b");
    assert_eq!(later(&mut scene, 4.0), ("gggrrrrbbb".into(), false));
}

#[test]
fn the_meeting_has_no_seam_between_pixels() {
    let mut scene = ground("image = 'r'\nvelocity = [-1, 0]\nscale = 1.1");
    hand_over(&mut scene, "g");
    for _ in 0..40 {
        assert!(later(&mut scene, 0.37).0.chars().all(|letter| "rg".contains(letter)));
    }
}

#[test]
fn a_layer_without_tiles_refuses() {
    let mut scene = ground("color = 'red'");
    let art = scene.scene().art("g").unwrap();
    assert!(scene.hand_over(&view(10, 1), "ground", &art).unwrap_err().message.contains("`image`"));
}
