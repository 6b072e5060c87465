//! `blur`, against a Gaussian that is summed the slow way.

use std::sync::Arc;

use crankie_core::{Assets, Scene};
use crankie_testkit::{Shot, Tolerance, art, assert_close, backdrop, reference, try_scene, view};

const SIZE: [u32; 2] = [120, 90];

fn drawn(keys: &str) -> Shot {
    let art = [
        ("a", art::patches([60, 45], 1)),
        ("b", art::patches([60, 45], 2)),
        ("tall", art::patches([60, 90], 3)),
    ];
    reference(&backdrop(&format!("[[layer]]\n{keys}"), &art), &view(SIZE[0], SIZE[1]))
}

/// `beyond` says which pixel stands in for one outside the frame, along an axis.
fn gaussian(sharp: &Shot, sigma: f64, beyond: impl Fn(usize, i32) -> i32) -> Shot {
    let taps = -(4.0 * sigma) as i32..=(4.0 * sigma) as i32;
    let weight = |tap: i32| (-f64::from(tap * tap) / (2.0 * sigma * sigma)).exp();
    let total: f64 = taps.clone().map(weight).sum();
    let pixel = |index: u32| {
        let (x, y, mut sum) = ((index % SIZE[0]) as i32, (index / SIZE[0]) as i32, [0.0; 4]);
        for (dx, dy) in taps.clone().flat_map(|dy| taps.clone().map(move |dx| (dx, dy))) {
            let texel = sharp.at(beyond(0, x + dx) as u32, beyond(1, y + dy) as u32);
            let share = weight(dx) * weight(dy) / total / total;
            sum = std::array::from_fn(|c| sum[c] + share * f64::from(texel[c]));
        }
        sum.map(|level| level.round() as u8)
    };
    Shot { size: SIZE, pixels: (0..SIZE[0] * SIZE[1]).map(pixel).collect() }
}

#[test]
fn it_wraps_where_the_layer_repeats_clamps_across_and_grows_around_a_lone_picture() {
    for (keys, wraps) in [
        ("image = 'a'", [true; 2]),
        ("image = 'a'\nmirror = true", [true; 2]),
        ("image = 'tall'\nrepeat = 'x'\noffset = [7, 0]", [true, false]),
        ("image = 'a'\nrepeat = 'none'\noffset = [30, 20]", [false; 2]),
        (
            "image = 'a'\nrepeat = 'none'\noffset = [30, 20]\nextend = 'bottom'\nflip = 'y'",
            [false; 2],
        ),
        ("image = 'a'\nspacing = [60, 45]\noffset = [-9, 50]", [true; 2]),
        ("images = ['a', 'b']\noffset = [30, 0]", [true; 2]),
        ("scatter = { images = ['a'], count = 1, area = [0, 0, 120, 90] }", [true; 2]),
    ] {
        for sigma in [1.5, 3.0] {
            let beyond = |a: usize, at: i32| {
                if wraps[a] {
                    at.rem_euclid(SIZE[a] as i32)
                } else {
                    at.clamp(0, SIZE[a] as i32 - 1)
                }
            };
            let (expected, found) =
                (gaussian(&drawn(keys), sigma, beyond), drawn(&format!("{keys}\nblur = {sigma}")));
            assert_close(
                &format!("blur {sigma} {keys}"),
                &expected,
                &found,
                Tolerance { most: 4, mean: 0.6, line: 1.5 },
            );
        }
    }
}

#[test]
fn it_is_in_scene_units_and_keeps_solid_art_solid() {
    let sharp = drawn("image = 'a'\nscale = 2\nfilter = 'nearest'");
    let expected = gaussian(&sharp, 5.0, |a, at| at.rem_euclid(SIZE[a] as i32));
    let found = drawn("image = 'a'\nscale = 2\nfilter = 'nearest'\nblur = 5");
    assert_close("blur scaled", &expected, &found, Tolerance { most: 5, mean: 1.0, line: 2.0 });
    let solid =
        backdrop("layer = [{ image = 'a', blur = 200 }]", &[("a", art::waves([900, 40], 1))]);
    assert!(reference(&solid, &view(900, 40)).is_opaque());
    assert!(solid.scene().sprite("a").is_err(), "the sharp picture takes no memory");
}

#[test]
fn a_revised_scene_blurs_only_what_has_changed() {
    let spec = |blurs: [u32; 2]| {
        let layers = blurs.map(|blur| serde_json::json!({ "image": "a", "blur": blur }));
        serde_json::from_value(serde_json::json!({ "layer": layers })).unwrap()
    };
    let sprites = [("a".to_owned(), art::patches([60, 45], 1).image().into())].into();
    let assets = Assets { sprites, ..Assets::default() };
    let first = Scene::new(&spec([2, 3]), assets.clone()).unwrap();
    let revised = first.revised(&spec([2, 4]), assets.clone()).unwrap();
    let fresh = Scene::new(&spec([2, 4]), assets).unwrap();
    let picture = |scene: &Scene, layer: usize| {
        scene.layers()[layer].content.sprites()[0].frames()[0].clone()
    };
    assert!(Arc::ptr_eq(&picture(&first, 0), &picture(&revised, 0)));
    let texels = |scene| picture(scene, 1).pieces()[0].image.texels().to_vec();
    assert!(texels(&revised) == texels(&fresh) && texels(&revised) != texels(&first));
}

#[test]
fn too_much_is_refused() {
    for keys in ["blur = 257", "blur = -1", "blur = 9, scale = 0.01", "blur = 99, spacing = 1"] {
        let error = try_scene(
            &format!("layer = [{{ image = 'a', {keys} }}]"),
            &[("a", art::ruler([8, 8]))],
        );
        assert_eq!(error.unwrap_err().key.to_string(), "layer[0].blur", "{keys}");
    }
}
