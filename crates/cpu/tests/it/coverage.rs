//! The ways in which a background fails to fill the screen.

use crankie_testkit::{Shot, art, backdrop, view};

use crate::{GREEN, RED, one_layer, reds, render, render_at, top_row};

#[test]
fn a_small_tile_covers_a_wide_view() {
    let shot = render(&one_layer(art::ruler([64, 64]), ""), view(3840, 3));
    assert!((0..3840).all(|x| shot.at(x, 2) == [(x % 64) as u8, 2, 0, 255]));
}

#[test]
fn no_zoom_or_size_leaves_a_hole() {
    for filter in ["linear", "nearest", "sharp"] {
        let keys = format!("filter = '{filter}'\nvelocity = [-7, 3]\nmirror = 'y'");
        let mut scene = one_layer(art::noise([70, 33], 1), &keys);
        scene.seek(1.013).unwrap();
        for zoom in [1e-6, 0.003, 0.1, 0.77, 1.0, 40.0, 1e6] {
            scene.set_zoom(zoom).unwrap();
            for (width, height) in [(1, 1), (5120, 14), (13, 1440)] {
                assert!(
                    render(&scene, view(width, height)).is_opaque(),
                    "{filter} {zoom} {width}×{height}"
                );
            }
        }
    }
}

#[test]
fn zoom_keeps_the_centre_of_the_view() {
    let mut scene = one_layer(art::ruler([250, 250]), "filter = 'nearest'");
    scene.set_camera(1e6, 1e6).unwrap();
    for zoom in [1.0, 1.5, 2.0] {
        scene.set_zoom(zoom).unwrap();
        assert_eq!(render(&scene, view(100, 60)).at(50, 30), [50, 30, 0, 255]);
    }
}

#[test]
fn the_period_need_not_divide_the_view() {
    let scene = one_layer(art::noise([70, 4], 1), "velocity = [-20, 0]");
    let row = reds(&render_at(&scene, view(800, 4), 1.013), 1);
    assert_eq!(row[70..], row[..730]);
}

#[test]
fn a_fractional_period_is_never_rounded() {
    let art = Shot::paint([100, 1], |x, _| if x == 0 { RED } else { GREEN });
    let shot = render(&one_layer(art, "scale = 1.004\nfilter = 'nearest'"), view(10_050, 1));
    assert_eq!(top_row(&shot).rfind('r'), Some(10_040));
}

#[test]
fn a_decoration_goes_on_across_the_wrap() {
    for seed in 0..20 {
        let scatter =
            format!("{{ images = ['tuft'], count = 1, seed = {seed}, area = [0, 0, 50, 50] }}");
        let scene = format!("filter = 'nearest'\n[[layer]]\nscatter = {scatter}");
        let shot =
            render(&backdrop(&scene, &[("tuft", art::plain([40, 40], GREEN))]), view(50, 50));
        assert_eq!(shot.pixels.iter().filter(|pixel| **pixel == GREEN).count(), 40 * 40);
    }
}

#[test]
fn shrunk_art_that_fills_the_view_is_solid_to_its_edges() {
    for anchor in ["top-left", "bottom-right"] {
        let scene = one_layer(
            art::noise([333, 217], 1),
            &format!("scale = 'cover'\nrepeat = 'none'\nanchor = '{anchor}'"),
        );
        for width in 90..110 {
            assert!(render(&scene, view(width, 64)).is_opaque(), "{anchor} {width}");
        }
    }
}

#[test]
fn a_far_zoom_draws_every_kind_of_content_in_bounded_time() {
    let layers = [
        "images = ['a', 'b']\nshuffle = 1",
        "images = ['a', 'b']\nspacing = 1\nlead_in = ['b']\nvelocity = [3, 0]",
        "image = 'a'\nspacing = 1\nbands = { count = 16000, speed = [1, 2] }",
        "scatter = { images = ['a'], count = 20, area = [0, 0, 10, 10], endless = true }",
    ];
    for layer in layers {
        let art = [("a", art::plain([8, 8], RED)), ("b", art::plain([5, 8], RED))];
        let mut scene = backdrop(&format!("filter = 'nearest'\n[[layer]]\n{layer}"), &art);
        scene.set_zoom(1e-6).unwrap();
        scene.set_camera(1e15, -1e15).unwrap();
        let shot = render(&scene, view(64, 32));
        assert!(shot.pixels.iter().all(|pixel| pixel[1] == 0 && pixel[0] == pixel[3]), "{layer}");
    }
}
