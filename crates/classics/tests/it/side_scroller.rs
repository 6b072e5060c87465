#[path = "../../examples/side-scroller.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod program;

use crankie_classics::{Game, scene_path};
use crankie_testkit::{Shot, Tolerance, assert_close, reference, view};

use crate::{art, render, screenshot};
use program::SideScroller;

fn after(seconds: f64, seed: i64) -> Shot {
    let mut game = SideScroller::load(seed, |_| {}).unwrap();
    game.step(seconds).unwrap();
    screenshot(&game, view(800, 450))
}

/// Fails unless every solid texel of a rectangle of the sheet shows, with its corner at `at`.
#[track_caller]
fn assert_shows(screen: &Shot, [left, top, width, height]: [u32; 4], at: [u32; 2]) {
    let sheet = art("side-scroller/sheet.png");
    let texels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let solid: Vec<_> = texels.filter(|(x, y)| sheet.at(left + x, top + y)[3] == 255).collect();
    assert!(!solid.is_empty());
    for (x, y) in solid {
        assert_eq!(screen.at(at[0] + x, at[1] + y), sheet.at(left + x, top + y), "texel {x}, {y}");
    }
}

#[test]
fn progress_rises_to_all_three_images() {
    let mut reports = Vec::new();
    SideScroller::load(0, |progress| reports.push((progress.done, progress.total))).unwrap();
    assert!(reports.is_sorted() && reports.len() >= 3, "{reports:?}");
    assert_eq!(reports.last(), Some(&(3, 3)));
}

#[test]
fn the_ground_keeps_its_period_of_70_and_moves_left_20_a_second() {
    let (screen, tile) = (after(2.0, 0), art("side-scroller/ground.png"));
    for (x, y) in (0..800).flat_map(|x| (410..450).map(move |y| (x, y))) {
        assert_eq!(screen.at(x, y), tile.at((x + 40) % 70, y - 290));
    }
}

#[test]
fn the_background_matches_the_reference_renderer() {
    let (mut backdrop, view) =
        (crankie::load(scene_path("side-scroller/scene.toml")).unwrap(), view(800, 450));
    backdrop.seek(12.34).unwrap();
    assert_close(
        "side-scroller",
        &reference(&backdrop, &view),
        &render(&backdrop, view),
        Tolerance::AT_ANY_SCALE,
    );
}

#[test]
fn a_new_seed_moves_the_tufts_and_nothing_else() {
    let (first, again, other) = (after(0.0, 1), after(0.0, 1), after(0.0, 2));
    assert_close("same-seed", &first, &again, Tolerance::NONE);
    let changed: Vec<u32> = (0..450).filter(|&y| first.row(y) != other.row(y)).collect();
    assert!(changed.len() > 100 && changed.iter().all(|y| (268..408).contains(y)), "{changed:?}");
}

#[test]
fn boards_draw_sprites_by_name_and_keep_to_the_ground() {
    assert_shows(&after(0.0, 0), [80, 64, 96, 56], [180, 150]);
    assert_shows(&after(2.0, 0), [176, 64, 32, 36], [550 - 40, 330]);
}

#[test]
fn the_explosion_runs_through_the_strip() {
    // At these times the ground stands on a whole pixel.
    for (seconds, frame, moved) in [(2.5, 0, 50), (2.75, 6, 55), (2.9, 9, 58)] {
        assert_shows(&after(seconds, 0), [64 * frame, 0, 64, 64], [534 - moved, 316]);
    }
}
