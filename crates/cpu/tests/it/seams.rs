//! The ways in which lines and fringes appear.

use std::sync::Arc;

use crankie_core::spec::SceneSpec;
use crankie_core::{Assets, Backdrop, Picture, Scene, Sprite, Turn};
use crankie_testkit::{Shot, art, backdrop, view};

use crate::{CLEAR, FILTERS, GREEN, RED, checks, one_layer, reds, render, render_at, top_row};

const SCALES: [f64; 7] = [0.07, 0.31, 0.77, 1.0, 1.004, 2.5, 9.0];

fn every_way() -> impl Iterator<Item = String> {
    let keys =
        |scale, filter| format!("scale = {scale}\nfilter = '{filter}'\noffset = [0.5, 0.3]\n");
    SCALES.into_iter().flat_map(move |scale| FILTERS.map(|filter| keys(scale, filter)))
}

#[test]
fn no_line_shows_between_copies() {
    for color in [[200, 150, 100, 255], [200, 150, 100, 128]] {
        let art = art::plain([100, 20], color);
        for keys in every_way() {
            let shot = render(&one_layer(art.clone(), &keys), view(1000, 50));
            assert!(shot.pixels.iter().all(|pixel| *pixel == art.at(0, 0)), "{keys}");
        }
    }
}

#[test]
fn no_line_shows_between_the_pictures_of_a_sequence() {
    let color = [200, 150, 100, 128];
    let art = [("a", art::plain([100, 20], color)), ("b", art::plain([7, 20], color))];
    for keys in every_way() {
        let scene = backdrop(&format!("[[layer]]\nimages = ['a', 'b']\nshuffle = 3\n{keys}"), &art);
        assert!(
            render(&scene, view(1000, 30)).pixels.iter().all(|pixel| *pixel == art[0].1.at(0, 0)),
            "{keys}"
        );
    }
}

#[test]
fn an_atlas_neighbour_never_bleeds_in() {
    let sheet = Shot::paint([60, 60], |x, y| if x / 20 == 1 && y / 20 == 1 { GREEN } else { RED });
    for keys in every_way() {
        for repeat in ["both", "none"] {
            let sprite = "sprites.frame = { image = 'sheet', rect = [20, 20, 20, 20] }";
            let scene =
                format!("{sprite}\n[[layer]]\nimage = 'frame'\nrepeat = '{repeat}'\n{keys}");
            let shot = render(&backdrop(&scene, &[("sheet", sheet.clone())]), view(200, 60));
            assert!(shot.pixels.iter().all(|pixel| pixel[0] == 0), "{keys}");
            assert!(shot.pixels.iter().any(|pixel| pixel[1] > 0), "{keys}");
        }
    }
}

#[test]
fn the_bottom_row_never_shows_on_top() {
    let art = Shot::paint([30, 200], |_, y| if y < 100 { CLEAR } else { GREEN });
    for keys in every_way() {
        let shot = render(&one_layer(art.clone(), &format!("repeat = 'x'\n{keys}")), view(64, 4));
        assert!(shot.pixels.iter().all(|pixel| *pixel == CLEAR), "{keys}");
    }
}

fn tiled(picture: Picture) -> Backdrop {
    let mut spec = SceneSpec::default();
    spec.layers
        .push(crankie_core::spec::LayerSpec { image: Some("frame".into()), ..Default::default() });
    let sprites = [("frame".to_owned(), Sprite::still(picture))].into();
    Backdrop::new(Scene::new(&spec, Assets { sprites, ..Default::default() }).unwrap())
}

#[test]
fn a_turned_frame_tiles_like_the_original() {
    let upright = art::noise([30, 50], 1);
    let pages = [
        (Turn::Clockwise, Shot::paint([50, 30], |x, y| upright.at(y, 49 - x))),
        (Turn::CounterClockwise, Shot::paint([50, 30], |x, y| upright.at(29 - y, x))),
    ];
    for (turn, page) in pages {
        let frame = Picture::from_atlas(
            Arc::new(page.image()),
            [0, 0, 50, 30].into(),
            turn,
            [30, 50],
            [0, 0],
        );
        let shot = render(&tiled(frame.unwrap()), view(100, 120));
        assert_eq!(shot, Shot::paint([100, 120], |x, y| upright.at(x % 30, y % 50)));
    }
}

#[test]
fn a_trimmed_frame_keeps_its_untrimmed_period() {
    let page = Arc::new(art::plain([40, 1], GREEN).image());
    let frame =
        Picture::from_atlas(page, [0, 0, 40, 1].into(), Turn::None, [64, 1], [10, 0]).unwrap();
    let period = format!("{}{}{}", ".".repeat(10), "g".repeat(40), ".".repeat(14));
    assert_eq!(top_row(&render(&tiled(frame), view(192, 1))), period.repeat(3));
}

#[test]
fn nearest_leaves_texels_unchanged() {
    let art = art::noise([100, 60], 1);
    assert_eq!(
        render(&one_layer(art.clone(), "filter = 'nearest'\noffset = [0.3, -0.5]"), view(100, 60)),
        art
    );
}

#[test]
fn a_white_shape_has_a_white_edge() {
    let straight =
        Shot::paint(
            [40, 40],
            |x, y| if x.abs_diff(20) + y.abs_diff(20) < 15 { [255; 4] } else { CLEAR },
        );
    for keys in every_way() {
        let shot = render(&one_layer(straight.clone(), &keys), view(100, 100));
        assert!(
            shot.pixels.iter().all(|&[red, green, blue, alpha]| [red, green, blue] == [alpha; 3]),
            "{keys}"
        );
    }
}

#[test]
fn shrunk_art_does_not_sparkle() {
    for scale in [0.05, 0.23, 0.4] {
        let scene = one_layer(checks(1), &format!("scale = {scale}\nvelocity = [-1, 0.7]"));
        for time in [0.0, 0.3, 0.5] {
            assert!(
                reds(&render_at(&scene, view(100, 3), time), 1)
                    .iter()
                    .all(|red| red.abs_diff(128) <= 3)
            );
        }
    }
}

#[test]
fn sharp_mixes_only_the_pixel_on_an_edge() {
    let stripes = Shot::paint([2, 1], |x, _| if x == 0 { RED } else { GREEN });
    let shot = render(
        &one_layer(stripes, "filter = 'sharp'\nscale = 3.5\noffset = [0.25, 0]"),
        view(8, 1),
    );
    assert_eq!(reds(&shot, 0), [191, 255, 255, 191, 0, 0, 0, 191]);
}
