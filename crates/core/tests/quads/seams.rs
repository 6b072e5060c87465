//! The ways in which tiles drawn as sprites are known to go wrong.

use std::sync::Arc;

use crankie_core::backend::Coverage;
use crankie_core::quads::{BlendMode, BlitSource, Tessellator};
use crankie_core::{Assets, Backdrop, Image, Picture, Rect, Scene, Sprite, Turn};
use crankie_testkit::{Difference, Shot, art, assert_close, backdrop, reference, view};

use crate::host::{Host, drawn, gpu, gpu_but, hosts, tessellator};

const GREEN: [u8; 4] = [0, 255, 0, 255];

/// A scene of one layer, with these further keys, that shows `picture`.
fn layer_of(picture: Picture, keys: &str) -> Backdrop {
    let spec =
        serde_json::from_str(&format!(r#"{{"layer": [{{"image": "a", {keys}}}]}}"#)).unwrap();
    let sprites = [("a".to_owned(), Sprite::still(picture))].into();
    Backdrop::new(Scene::new(&spec, Assets { sprites, ..Assets::default() }).unwrap())
}

fn whole(shot: &Shot) -> Picture {
    Picture::whole(Arc::new(shot.image()))
}

fn assert_all_hosts_show(backdrop: &Backdrop, size: [u32; 2], color: [u8; 4]) {
    for host in hosts() {
        let shot = drawn(host, backdrop, &view(size[0], size[1]));
        assert_close("one colour", &art::plain(size, color), &shot, Difference::NONE);
    }
}

#[test]
fn no_dark_line_lies_between_copies() {
    for filter in ["linear", "sharp", "nearest"] {
        let keys = format!(r#""scale": 1.004, "offset": [0.5, 0.5], "filter": "{filter}""#);
        assert_all_hosts_show(
            &layer_of(whole(&art::plain([100, 100], GREEN)), &keys),
            [330, 120],
            GREEN,
        );
    }
}

#[test]
fn atlas_neighbours_never_bleed_in() {
    let page =
        Shot::paint(
            [39, 39],
            |x, y| if (x / 13, y / 13) == (1, 1) { GREEN } else { [255, 0, 0, 255] },
        );
    for scale in [0.004, 0.13, 0.5, 0.77, 1.0, 3.3, 40.0] {
        for filter in ["linear", "sharp", "nearest"] {
            let frame = whole(&page).cropped(Rect::from([13; 4]));
            let keys = format!(r#""scale": {scale}, "offset": [0.3, 0.6], "filter": "{filter}""#);
            assert_all_hosts_show(&layer_of(frame, &keys), [90, 50], GREEN);
        }
    }
}

#[test]
fn the_bottom_row_does_not_show_on_top() {
    let ground = Shot::paint([40, 30], |_, y| if y < 15 { [0; 4] } else { GREEN });
    let backdrop = layer_of(whole(&ground), r#""repeat": "x", "scale": 2.5, "offset": [0.3, 4.5]"#);
    for host in hosts() {
        let shot = drawn(host, &backdrop, &view(120, 90));
        assert!((0..38).all(|y| shot.row(y).iter().all(|&pixel| pixel == [0; 4])));
        assert_eq!(shot.at(100, 60), GREEN);
    }
}

#[test]
fn turned_and_trimmed_frames_tile_like_the_original() {
    let page = Arc::new(art::patches([60, 60], 3).image());
    for turn in [Turn::None, Turn::Clockwise, Turn::CounterClockwise] {
        let frame =
            Picture::from_atlas(page.clone(), [5, 7, 50, 30].into(), turn, [64, 64], [9, 4]);
        let backdrop = layer_of(frame.unwrap(), r#""offset": [0.3, 0.6], "mirror": "x""#);
        for host in &hosts()[..3] {
            let (view, tolerance) = (view(200, 140), Difference::AT_SCALE_ONE);
            assert_close(
                "frame",
                &reference(&backdrop, &view),
                &drawn(*host, &backdrop, &view),
                tolerance,
            );
        }
    }
}

#[test]
fn nearest_leaves_texels_unchanged() {
    let backdrop = layer_of(whole(&art::ruler([100, 60])), r#""filter": "nearest", "scale": 6.75"#);
    // A centre on a border, which this scale has, takes the texel to the right or below.
    let texel = |pixel: u32, count: u32| ((4 * pixel + 2) / 27 % count) as u8;
    let expected = Shot::paint([800, 420], |x, y| [texel(x, 100), texel(y, 60), 0, 255]);
    for host in hosts() {
        assert_close(
            "ruler",
            &expected,
            &drawn(host, &backdrop, &view(800, 420)),
            Difference::NONE,
        );
    }
}

#[test]
fn a_white_shape_has_no_dark_fringe() {
    let shape =
        Shot::paint(
            [20, 20],
            |x, y| if x.abs_diff(10) + y.abs_diff(10) < 7 { [255; 4] } else { [0; 4] },
        );
    for scale in [0.3, 1.0, 3.7] {
        let backdrop =
            layer_of(whole(&shape), &format!(r#""scale": {scale}, "offset": [0.5, 0.5]"#));
        let shot = drawn(hosts()[3], &backdrop, &view(80, 80));
        assert!(shot.pixels.iter().all(|pixel| pixel[0] == pixel[3]));
        assert!(shot.pixels.iter().any(|pixel| (50..200).contains(&pixel[3])));
    }
}

#[test]
fn art_above_the_texture_limit_is_split_with_no_seam() {
    for (scale, tolerance) in [(1.0, Difference::AT_SCALE_ONE), (0.6, Difference::AT_ANY_SCALE)] {
        let art =
            if scale == 1.0 { art::noise([5789, 12], 1) } else { art::waves([11_000, 60], 1) };
        let backdrop = layer_of(whole(&art), &format!(r#""scale": {scale}, "offset": [0.4, 0]"#));
        let view = view(7000, 12);
        assert_close(
            "wide",
            &reference(&backdrop, &view),
            &drawn(gpu(), &backdrop, &view),
            tolerance,
        );
    }
}

#[test]
fn any_output_is_covered_at_any_zoom() {
    let mut backdrop = layer_of(whole(&art::plain([70, 64], GREEN)), r#""velocity": [7, -3]"#);
    backdrop.seek(-3.0).unwrap();
    backdrop.set_camera(1e9 + 0.3, -1e9).unwrap();
    for zoom in [1e-6, 0.001, 0.1, 1.0, 1000.0, 1e6] {
        backdrop.set_zoom(zoom).unwrap();
        for size in [[1, 1], [3840, 5], [3, 1440]] {
            assert_all_hosts_show(&backdrop, size, GREEN);
        }
    }
}

#[test]
fn shrunk_detail_does_not_sparkle() {
    for side in [2, 3, 64, 101] {
        let level = |x, y| if (x + y) % 2 == 0 { 255 } else { 0 };
        let chequer = Shot::paint([side, side], |x, y| [level(x, y), 0, 0, 255]);
        let mean = f64::from((side * side).div_ceil(2)) / f64::from(side * side) * 255.0;
        for (scale, gaps) in [(0.01, 0.0), (0.13, 0.0), (0.0007, 0.37)] {
            let keys =
                format!(r#""scale": {scale}, "spacing": {}"#, gaps * scale * f64::from(side));
            let share = 1.0 / ((1.0 + gaps) * (1.0 + gaps));
            let even = [[(mean * share) as u8, 0, 0, (255.0 * share) as u8]; 60 * 40];
            let shot = drawn(gpu(), &layer_of(whole(&chequer), &keys), &view(60, 40));
            let (name, tolerance) =
                (format!("{side} {keys}"), Difference { most: 8, mean: 2.0, line: 3.0 });
            assert_close(&name, &Shot::new([60, 40], even.as_flattened()), &shot, tolerance);
        }
    }
}

#[test]
fn shrunk_art_extends_its_outermost_texels() {
    let hem = Shot::paint([80, 80], |_, y| if y == 79 { GREEN } else { [255, 0, 0, 255] });
    for keys in [r#""scale": 0.1, "repeat": "none""#, r#""scale": [1, 0.03], "repeat": "x""#] {
        let keys = format!(r#"{keys}, "extend": true"#);
        for host in hosts() {
            let shot = drawn(host, &layer_of(whole(&hem), &keys), &view(40, 40));
            assert!((12..40).flat_map(|y| shot.row(y)).all(|&pixel| pixel == GREEN), "{keys}");
        }
    }
}

#[test]
fn a_sprite_is_drawn_like_a_layer() {
    let art = [("a", art::patches([30, 20], 5))];
    let (backdrop, view) = (
        backdrop("[[layer]]\nimage = 'a'\nrepeat = 'none'\noffset = [7.3, 4.5]", &art),
        view(50, 40),
    );
    let mut host = Host::new(gpu());
    host.begin(&view);
    host.draw_sprite(&backdrop, &view, "a", [7.3, 4.5]);
    assert_close("sprite", &reference(&backdrop, &view), &host.shot(), Difference::AT_SCALE_ONE);
    assert_eq!(
        host.tessellator.sprite(&backdrop, &view, "a", [0.5; 2], 9).unwrap().quad_count(),
        1
    );
    assert!(host.tessellator.sprite(&backdrop, &view, "b", [0.0; 2], 0).is_err());
}

#[test]
fn a_host_is_told_what_it_cannot_do() {
    let backdrop =
        backdrop("[[layer]]\ncolor = 'red'\n[[layer]]\ncolor = 'red'\nblend = 'screen'", &[]);
    let host = gpu_but(|it| it.blends[2] = false);
    let message = host.check(backdrop.scene()).unwrap_err().to_string();
    assert_eq!(
        message,
        "layer[1].blend: this host cannot blend with `screen`; choose another mode"
    );
    assert_eq!(gpu().check(backdrop.scene()), Ok(()));
    assert_eq!(
        tessellator(host).list(&backdrop, &view(4, 4), ..).unwrap_err().to_string(),
        message
    );
    assert!(Tessellator::new(gpu_but(|it| it.max_texture_size = 63)).is_err());
    assert!(Tessellator::new(gpu_but(|it| it.max_batch_quads = 0)).is_err());
}

#[test]
fn a_hosted_image_needs_only_its_coverage() {
    let list = |coverage| {
        let image = Image::hosted(64, 256, 7, coverage).unwrap();
        let (backdrop, view) =
            (layer_of(Picture::whole(Arc::new(image)), r#""repeat": "x""#), view(64, 256));
        let mut quads = tessellator(gpu());
        let list = quads.list(&backdrop, &view, ..).unwrap();
        let mut blits = list.textures.iter().flat_map(|texture| &texture.blits);
        assert!(blits.all(|blit| (blit.source, blit.index) == (BlitSource::HostedImage, 7)));
        (list.overdraw(&view), list.batches.iter().any(|batch| batch.blend == BlendMode::Opaque))
    };
    assert_eq!(list(None), (1.0, false));
    let (overdraw, solid) = list(Some(Coverage::new(64, vec![0, 0, 9, 255])));
    assert!((0.5..0.52).contains(&overdraw) && solid);
    assert!(Image::hosted(64, 256, 7, Some(Coverage::new(64, vec![0; 3]))).is_err());
    assert!(Image::hosted(64, 256, 7, Some(Coverage::new(0, vec![0; 64 * 256]))).is_err());
}
