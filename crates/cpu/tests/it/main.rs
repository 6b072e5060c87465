//! The compositor, and through it the core, against the reference renderer and known values.

mod animation;
mod control;
mod coverage;
mod floors;
mod geometry;
mod handover;
mod motion;
mod pace;
mod preload;
mod random;
mod seams;
mod sequences;
mod sprites;
mod targets;
mod turning;

use crankie_core::{Backdrop, View};
use crankie_cpu::{Frame, Renderer};
use crankie_testkit::Shot;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];
const FILTERS: [&str; 3] = ["linear", "nearest", "sharp"];

/// How many random scenes of one kind to try.
fn case_count(usual: u64) -> u64 {
    std::env::var("CRANKIE_CASES").map_or(usual, |count| count.parse().unwrap())
}

fn render_with(renderer: &mut Renderer, backdrop: &Backdrop, view: View) -> Shot {
    let mut frame = Frame::new(view);
    renderer.render(backdrop, &mut frame.target());
    Shot::new(view.size(), frame.bytes())
}

fn render(backdrop: &Backdrop, view: View) -> Shot {
    render_with(&mut Renderer::new(), backdrop, view)
}

fn render_at(backdrop: &Backdrop, view: View, seconds: f64) -> Shot {
    let mut backdrop = backdrop.clone();
    backdrop.seek(seconds).unwrap();
    render(&backdrop, view)
}

/// A scene of one layer called `layer`, which shows `art` with these `keys`.
fn one_layer(art: Shot, keys: &str) -> Backdrop {
    let scene = format!("[[layer]]\nname = 'layer'\nimage = 'art'\n{keys}");
    crankie_testkit::backdrop(&scene, &[("art", art)])
}

/// The red channel along a row, which for `art::ruler` is the column of the art.
fn reds(shot: &Shot, y: u32) -> Vec<u8> {
    shot.row(y).iter().map(|pixel| pixel[0]).collect()
}

/// A row as letters: `r`, `g` and `b` for those colours, `.` for clear and `?` for anything else.
fn letters(pixels: impl IntoIterator<Item = [u8; 4]>) -> String {
    let known = [(RED, 'r'), (GREEN, 'g'), (BLUE, 'b'), (CLEAR, '.')];
    let letter =
        |pixel| known.iter().find(|(color, _)| *color == pixel).map_or('?', |found| found.1);
    pixels.into_iter().map(letter).collect()
}

fn top_row(shot: &Shot) -> String {
    letters(shot.row(0).iter().copied())
}

/// Plain red, green and blue pictures called `r`, `g` and `b`.
fn colors(sizes: [[u32; 2]; 3]) -> [(&'static str, Shot); 3] {
    let plain = crankie_testkit::art::plain;
    [("r", plain(sizes[0], RED)), ("g", plain(sizes[1], GREEN)), ("b", plain(sizes[2], BLUE))]
}

/// A black and white chequerboard with squares of this `side`.
fn checks(side: u32) -> Shot {
    Shot::paint([64, 64], |x, y| {
        if (x / side + y / side).is_multiple_of(2) { [255; 4] } else { [0, 0, 0, 255] }
    })
}
