//! Pictures end to end.

use crankie_core::Backdrop;
use crankie_testkit::{backdrop, view};

use crate::{colors, letters, render, render_at, top_row};

fn sequence(keys: &str) -> Backdrop {
    backdrop(&format!("[[layer]]\nname = 'row'\n{keys}"), &colors([[1, 1], [2, 2], [3, 3]]))
}

#[test]
fn pictures_follow_in_order_both_ways() {
    let scene = sequence("images = ['r', 'g', 'b']\nrepeat = 'x'\nvelocity = [-1, 0]");
    assert_eq!(top_row(&render(&scene, view(13, 1))), "rggbbbrggbbbr");
    assert_eq!(top_row(&render_at(&scene, view(8, 1), -4.0)), "gbbbrggb");
    assert_eq!(top_row(&render_at(&scene, view(8, 1), 6e8 + 1.0)), "ggbbbrgg");
}

#[test]
fn the_faster_axis_carries_them() {
    let scene = sequence("images = ['r', 'g', 'b']\nvelocity = [1, -2]");
    assert_eq!(letters(render(&scene, view(1, 8)).pixels), "rggbbbrg");
}

#[test]
fn the_anchor_lines_them_up() {
    let shot = render(
        &sequence("images = ['r', 'g', 'b']\nrepeat = 'x'\nanchor = 'bottom-left'"),
        view(6, 3),
    );
    assert_eq!(letters(shot.pixels), ["...bbb", ".ggbbb", "rggbbb"].concat());
}

#[test]
fn spacing_parts_them_and_no_repeat_lays_them_once() {
    let scene = sequence("images = ['r', 'g']\nspacing = [2, 0]\nrepeat = 'x'");
    assert_eq!(top_row(&render(&scene, view(10, 1))), "r..gg..r..");
    let scene = sequence("images = ['r', 'g']\nrepeat = 'none'\noffset = [2, 0]");
    assert_eq!(top_row(&render(&scene, view(8, 1))), "..rgg...");
}

#[test]
fn a_lead_in_comes_once_and_first() {
    let scene = sequence("images = ['g']\nlead_in = ['b', 'r']\nrepeat = 'x'\nvelocity = [-1, 0]");
    assert_eq!(top_row(&render_at(&scene, view(12, 1), -2.0)), "ggbbbrgggggg");

    let scene = sequence(
        "images = ['g']\nlead_in = ['b', 'r']\nrepeat = 'y'\nvelocity = [0, 1]\nanchor = 'bottom-left'",
    );
    assert_eq!(letters(render_at(&scene, view(1, 8), 0.0).pixels), "ggggrbbb");
    assert_eq!(letters(render_at(&scene, view(1, 8), 3.0).pixels), "gggggggr");
}

#[test]
fn a_shuffle_is_rigid_fair_and_fixed_by_its_seed() {
    let mut scene =
        sequence("images = ['r', 'g', 'b']\nshuffle = 7\nrepeat = 'x'\nvelocity = [-1, 0]");
    let long = top_row(&render(&scene, view(600, 1)));
    assert_eq!(&long[..24], "ggbbbrggrbbbrbbbggrggbbb");
    assert_eq!(top_row(&render_at(&scene, view(100, 1), 433.0)), long[433..533]);
    assert_eq!(['r', 'g', 'b'].map(|color| long.matches(color).count()), [100, 200, 300]);
    let rounds: std::collections::BTreeSet<_> = long.as_bytes().chunks(6).collect();
    assert_eq!(rounds.len(), 6, "every order of three comes up");

    scene.set_seed("row", 8).unwrap();
    assert_ne!(top_row(&render(&scene, view(600, 1))), long);
}
