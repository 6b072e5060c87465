#[path = "../../examples/scrolling-map.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod program;

use crankie_classics::{Game, scene_path};
use crankie_testkit::{Shot, Tolerance, assert_close, reference, view};

use crate::{art, render, screenshot};
use program::ScrollingMap;

const FILES: [&str; 2] = ["scene.toml", "nearest.toml"];

/// The atlas frame after it has moved down by `moved`, at the bottom of a 640×1136 screen.
fn map(moved: u32) -> Shot {
    let page = art("scrolling-map/atlas.png");
    Shot::paint([640, 1136], |x, y| page.at(x, (y + 1136 - moved) % 1136))
}

#[test]
fn it_stands_still_during_the_transition_and_then_moves_down_120_a_second() {
    for file in FILES {
        let (mut game, view) = (ScrollingMap::enter(file).unwrap(), view(640, 1136));
        game.step(0.75).unwrap();
        let (still, menu) = (map(0), [0x14, 0x28, 0x3c, 255]);
        let halfway = Shot::paint(view.size(), |x, y| {
            std::array::from_fn(|i| still.at(x, y)[i].midpoint(menu[i]))
        });
        assert_close("map-halfway", &halfway, &screenshot(&game, view), Tolerance::AT_SCALE_ONE);
        game.step(0.75).unwrap();
        assert_close("map-entered", &still, &screenshot(&game, view), Tolerance::NONE);
        game.step(2.0).unwrap();
        assert_close("map-moved", &map(240), &screenshot(&game, view), Tolerance::NONE);
    }
}

#[test]
fn it_starts_at_the_bottom_left_of_a_shorter_screen() {
    let (backdrop, whole) =
        (crankie::load(scene_path("scrolling-map/scene.toml")).unwrap(), map(0));
    let expected = Shot::paint([640, 960], |x, y| whole.at(x, y + 1136 - 960));
    assert_close("map-short", &expected, &render(&backdrop, view(640, 960)), Tolerance::NONE);
}

#[test]
fn neither_filter_shows_a_dark_line_or_the_magenta_beside_the_frame() {
    for file in FILES {
        let mut backdrop = crankie::load(scene_path("scrolling-map").join(file)).unwrap();
        backdrop.seek(3.217).unwrap();
        for view in [view(375, 667), view(750, 400)] {
            let frame = render(&backdrop, view);
            assert!(frame.is_opaque());
            let tolerance = Tolerance { line: 3.0, ..Tolerance::AT_ANY_SCALE };
            assert_close("map-scaled", &reference(&backdrop, &view), &frame, tolerance);
            let [width, height] = view.size();
            let greener_than_blue =
                |y| matches!(frame.at(width - 1, y), [_, green, blue, _] if green > blue);
            assert!((0..height).all(greener_than_blue));
        }
    }
}
