//! Getting a scene's pictures ready over the frames before a cut.

use crankie_core::Backdrop;
use crankie_cpu::{Frame, Renderer};
use crankie_testkit::{Case, Features, Scales, Shot, art, backdrop, view};

use crate::{RED, case_count, one_layer, render, render_with};

/// Three pictures of over 4 MB each once they are prepared: upright, shrunk and turned.
fn large() -> Backdrop {
    let scene =
        "layer = [{ image = 'a' }, { image = 'b', scale = 0.9 }, { image = 'c', angle = 9 }]";
    let art = |seed| Shot::paint([1400, 1000], |x, y| [(x ^ y) as u8, (y / 4) as u8, seed, 99]);
    backdrop(scene, &[("a", art(1)), ("b", art(2)), ("c", art(3))])
}

#[test]
fn each_call_prepares_a_part_and_the_cut_then_nothing() {
    let (mut playing, next) = (one_layer(art::plain([4, 4], RED), ""), large());
    let (mut renderer, mut frame) = (Renderer::new(), Frame::new(view(200, 100)));
    playing.set_zoom(0.95).unwrap();
    renderer.render(&playing, &mut frame.target());
    let before = frame.bytes().to_vec();
    let calls = (1..100).find(|_| renderer.preload(&playing, &next, &frame.target()));
    assert!(calls > Some(6), "an upright picture takes several calls: {calls:?}");
    assert!(frame.bytes() == before, "it draws nothing");

    playing.fade_to(&next, 0.0).unwrap();
    let cut = allocation_counter::measure(|| renderer.render(&playing, &mut frame.target()));
    assert!(cut.bytes_total < 1 << 18, "{cut:?}");
    assert!(Shot::new([200, 100], frame.bytes()) == render(&playing, *frame.view()));
}

#[test]
fn the_scene_in_play_zooms_as_it_would_have() {
    let (mut playing, next, output) = (large(), large(), view(200, 100));
    let [mut plain, mut preloading] = [(); 2].map(|()| Renderer::new());
    for step in 0..4 {
        playing.set_zoom(0.9_f64.powi(step)).unwrap();
        let expected = render_with(&mut plain, &playing, output);
        assert!(render_with(&mut preloading, &playing, output) == expected, "step {step}");
        preloading.preload(&playing, &next, &Frame::new(output).target());
    }
}

#[test]
fn random_scenes_are_the_same_after_it() {
    for features in [Features::Living, Features::Turned, Features::Floors] {
        for seed in 0..case_count(20) {
            let Case { backdrop, view, description } =
                Case::with_features(seed, Scales::Any, features);
            let mut renderer = Renderer::new();
            let mut frame = Frame::new(view);
            assert!((0..9).any(|_| renderer.preload(&backdrop, &backdrop, &frame.target())));
            let drawn = render_with(&mut renderer, &backdrop, view);
            assert!(drawn == render(&backdrop, view), "{description}");
        }
    }
}
