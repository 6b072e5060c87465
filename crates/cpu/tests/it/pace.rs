//! What is prepared over several frames, and what stands in for it meanwhile.

use crankie_cpu::Renderer;
use crankie_testkit::{Shot, Tolerance, art, assert_close, reference, view};

use crate::{RED, one_layer, render, render_with};

/// It takes several draws to prepare.
fn large_art() -> Shot {
    Shot::paint([1500, 1000], |x, y| [(x / 6) as u8, (y / 4) as u8, ((x + y) % 2) as u8, 255])
}

#[test]
fn a_smooth_zoom_stays_close_and_then_settles_on_the_exact_picture() {
    let (mut scene, output) =
        (one_layer(art::ridge([400, 300], 1), "mirror = true"), view(150, 100));
    let mut renderer = Renderer::new();
    for step in 0..20 {
        scene.set_zoom(0.9_f64.powi(step)).unwrap();
        let tolerance = Tolerance { mean: 2.5, line: 30.0, ..Tolerance::AT_ANY_SCALE };
        let shot = render_with(&mut renderer, &scene, output);
        assert_close("zoom", &reference(&scene, &output), &shot, tolerance);
    }
    let settled = (0..40).map(|_| render_with(&mut renderer, &scene, output)).last();
    assert_eq!(settled, Some(render(&scene, output)));
}

#[test]
fn a_zoom_starts_from_the_bitmap_at_scale_one_and_keeps_its_edges() {
    let art = Shot::paint([6000, 400], |x, y| [(x / 24) as u8, (y / 2) as u8, (y % 2) as u8, 255]);
    for (filter, tolerance) in [("linear", Tolerance::AT_ANY_SCALE), ("nearest", Tolerance::NONE)] {
        let keys = format!("filter = '{filter}'\nrepeat = 'x'\noffset = [-99, 20]");
        let (mut scene, output) = (one_layer(art.clone(), &keys), view(40, 440));
        let mut renderer = Renderer::new();
        let whole = allocation_counter::measure(|| _ = render_with(&mut renderer, &scene, output));
        scene.set_zoom(0.97).unwrap();
        let expected = reference(&scene, &output);
        let part = allocation_counter::measure(|| {
            assert_close(&keys, &expected, &render_with(&mut renderer, &scene, output), tolerance);
        });
        assert!(part.bytes_current < whole.bytes_current / 2, "{filter}");
    }
}

#[test]
fn large_art_fades_in_from_a_preview_and_soon_is_exact() {
    let (mut scene, output) = (one_layer(art::plain([4, 4], RED), ""), view(200, 100));
    let mut renderer = Renderer::new();
    render_with(&mut renderer, &scene, output);
    scene.fade_to(&one_layer(large_art(), "scale = 0.7\noffset = [-99, -99]"), 1.0).unwrap();
    scene.step(0.2).unwrap();
    // A renderer's first draw is exact: a fifth of the art's (35, 53, 0) over red.
    let exact = render(&scene, output);
    assert!(exact.at(50, 50).iter().zip([211, 11, 0, 255]).all(|(a, b)| a.abs_diff(b) <= 1));
    let shots: Vec<Shot> = (0..12).map(|_| render_with(&mut renderer, &scene, output)).collect();
    assert_close("preview", &exact, &shots[0], Tolerance { most: 3, ..Tolerance::AT_SCALE_ONE });
    assert!(shots[0] != exact && shots[2] == shots[0], "the work is spread over draws");
    assert!(shots[11] == exact);
}

#[test]
fn a_cut_and_a_jump_in_size_are_exact_at_once() {
    let (mut scene, mut renderer) = (one_layer(art::plain([4, 4], RED), ""), Renderer::new());
    render_with(&mut renderer, &scene, view(64, 64));
    scene.fade_to(&one_layer(large_art(), "scale = 'width'"), 0.0).unwrap();
    for output in [view(64, 64), view(150, 100)] {
        assert!(render_with(&mut renderer, &scene, output) == render(&scene, output));
    }
}

#[test]
fn shrunk_pixel_art_shows_the_same_texels_once_its_copies_are_prepared() {
    for scale in [0.334, 0.4003, 0.375, 0.5] {
        for keys in [
            "",
            "mirror = true",
            "repeat = 'x'\nflip = 'x'",
            "bands = { count = 3, speed = [1, 2] }",
        ] {
            let keys = format!("filter = 'nearest'\nscale = {scale}\nvelocity = [-230, 9]\n{keys}");
            let (mut scene, output) = (one_layer(art::patches([451, 30], 3), &keys), view(220, 24));
            let mut renderer = Renderer::new();
            for frame in 1..=60 {
                scene.step(1.0 / 60.0).unwrap();
                let shot = render_with(&mut renderer, &scene, output);
                if frame % 12 == 0 {
                    assert_close(&keys, &reference(&scene, &output), &shot, Tolerance::NONE);
                }
            }
        }
    }
}

#[test]
fn a_small_change_is_exact_at_once_if_the_renderer_is_told_to_settle() {
    let (mut scene, output) = (one_layer(large_art(), "scale = 0.7"), view(200, 100));
    let mut renderer = Renderer::new();
    render_with(&mut renderer, &scene, output);
    scene.set_zoom(0.9).unwrap();
    let exact = render(&scene, output);
    assert!(render_with(&mut renderer, &scene, output) != exact);
    renderer.settle();
    assert!(render_with(&mut renderer, &scene, output) == exact);
}
