//! Random scenes against the reference renderer, on each kind of host.

use crankie_core::quads::Capabilities;
use crankie_testkit::{
    Case, Difference, Features, Scales, Shot, art, assert_close, backdrop, reference, view,
};

use crate::host::{canvas, drawn, gpu, hosts};

/// The levels by which a pixel may lie outside what the reference shows in and around it.
const MAX_STRAY: u8 = 32;

/// `CASES=2000 cargo test -p crankie-core --test quads` looks further.
fn cases(usual: u64, scales: Scales, features: Features) -> impl Iterator<Item = Case> {
    let count = std::env::var("CASES").map_or(usual, |count| count.parse().unwrap());
    (0..count).map(move |seed| Case::with_features(seed, scales, features))
}

/// `actual`, with each channel brought within the range that `expected` has around its pixel.
/// An edge that is a little softer or off stays as it is, and a seam or a crack does not.
fn within_range(expected: &Shot, actual: &Shot) -> Shot {
    let [width, height] = expected.size;
    let around = |at: u32, count: u32| at.saturating_sub(1)..(at + 2).min(count);
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| {
        let near = around(y, height).flat_map(|y| around(x, width).map(move |x| expected.at(x, y)));
        std::array::from_fn(|c| {
            let levels = near.clone().map(|pixel| pixel[c]);
            actual.at(x, y)[c].clamp(levels.clone().min().unwrap(), levels.max().unwrap())
        })
    });
    Shot { size: expected.size, pixels: pixels.collect() }
}

/// The pixels that lie far outside that range.
fn strays(expected: &Shot, actual: &Shot) -> usize {
    let near = within_range(expected, actual);
    let strays = |(a, b): &(&[u8; 4], &[u8; 4])| (0..4).any(|c| a[c].abs_diff(b[c]) > MAX_STRAY);
    near.pixels.iter().zip(&actual.pixels).filter(strays).count()
}

/// Asserts that each host shows each case within `tolerance`, and with at most `max_strays`.
fn compare(
    cases: impl Iterator<Item = Case>,
    hosts: &[Capabilities],
    tolerance: Difference,
    max_strays: usize,
) {
    for case in cases {
        let expected = reference(&case.backdrop, &case.view);
        for host in hosts {
            let name = format!("{}\n{host:?}", case.description);
            let shot = drawn(*host, &case.backdrop, &case.view);
            assert_close(&name, &expected, &shot, tolerance);
            let found = strays(&expected, &shot);
            assert!(found <= max_strays, "{found} stray pixels in {name}");
        }
    }
}

/// A host that filters straight alpha cannot be exact where both colour and alpha are noise.
fn exact_hosts() -> [Capabilities; 3] {
    [hosts()[0], hosts()[1], hosts()[2]]
}

#[test]
fn a_seam_is_found_at_any_angle() {
    let art = [("a", art::noise([40, 30], 1))];
    let expected = reference(&backdrop("[[layer]]\nimage = 'a'\nscale = 1.5", &art), &view(90, 60));
    assert_eq!(strays(&expected, &expected), 0);
    for slope in [0, 1] {
        // Two smoothed edges that meet let a quarter of what lies behind through.
        let mut seamed = expected.clone();
        for y in 0..60 {
            let pixel = &mut seamed.pixels[y * 90 + 10 + slope * y];
            *pixel = pixel.map(|level| level - level / 4);
        }
        assert_eq!(strays(&expected, &seamed), 60);
    }
}

#[test]
fn harsh_art_at_scale_one() {
    let tolerance = Difference { most: 2, mean: 0.6, line: 1.0 };
    compare(cases(100, Scales::One, Features::Plain), &exact_hosts(), tolerance, 0);
    compare(cases(30, Scales::One, Features::Living), &exact_hosts(), Difference::AT_SCALE_ONE, 0);
}

#[test]
fn harsh_art_enlarged() {
    // `sharp` is a whole-number enlargement filtered again, and a `nearest` pixel within a
    // thousandth of a texel's border may take the next texel. Neither makes a stray pixel.
    let is_linear =
        |case: &Case| !["sharp", "nearest"].iter().any(|name| case.description.contains(name));
    let (linear, others): (Vec<_>, Vec<_>) =
        cases(60, Scales::Enlarged, Features::Plain).partition(is_linear);
    compare(linear.into_iter(), &exact_hosts(), Difference { most: 40, mean: 1.0, line: 8.0 }, 0);
    compare(others.into_iter(), &exact_hosts(), Difference { most: 200, mean: 4.5, line: 60.0 }, 0);
}

#[test]
fn smooth_art_at_any_scale() {
    // Shrunk art is averaged and then sampled, so its hard edges are softer than the reference's.
    let tolerance = Difference { most: 64, mean: 1.0, line: 12.0 };
    compare(cases(24, Scales::Any, Features::Plain), &hosts(), tolerance, 0);
    compare(cases(8, Scales::Any, Features::Living), &hosts(), tolerance, 0);
}

#[test]
fn turned_layers() {
    // Snapping moves a hard edge by up to 1/32 of a pixel, so a few pixels change sides.
    let (triangles, edges) = (&hosts()[..2], Difference { most: 255, mean: 0.5, line: 8.0 });
    compare(cases(60, Scales::One, Features::Turned), triangles, edges, 4);
    let scaled = Difference { mean: 1.6, ..edges };
    compare(cases(20, Scales::Enlarged, Features::Turned), triangles, scaled, 4);
    compare(cases(8, Scales::Any, Features::Turned), triangles, scaled, 4);
    // A scratch canvas is sampled twice.
    let twice = Difference { most: 255, mean: 2.2, line: 16.0 };
    compare(cases(8, Scales::Any, Features::Turned), &[canvas()], twice, 10);
}

#[test]
fn floors() {
    // A far row is averaged ahead of time and then sampled, so a whole row may stray.
    // That no row has a seam is tested with the turned layers.
    let tolerance = Difference { most: 128, mean: 1.5, line: 24.0 };
    compare(cases(8, Scales::Any, Features::Floors), &[gpu(), canvas()], tolerance, 150);
}

#[test]
fn extreme_scales_and_gaps_keep_the_promises_of_the_list() {
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in 0..600 {
        let mut pair = |least: f64, most: f64| {
            [(); 2].map(|()| 10_f64.powf(least + (most - least) * rng.f64()))
        };
        let ([width, height], scale, [zoom, _]) =
            (pair(0.0, 2.3), pair(-3.0, 3.0), pair(-3.0, 3.0));
        let spacing = pair(-4.0, 9.0).map(|gap| if rng.bool() { gap } else { 0.0 });
        let content = match seed % 7 {
            0 => "scatter = { images = ['a'], count = 3, area = [0, 0, 70, 40], flip = true }",
            1 => "scatter = { images = ['a'], count = 3, area = [0, 0, 70, 40], angle = [0, 90] }",
            _ => "image = 'a'",
        };
        let scene = format!(
            "[[layer]]\n{content}\nanchor = 'center'\nscale = {scale:?}\nspacing = {spacing:?}\n\
            filter = '{}'\nrepeat = '{}'\nmirror = {}\nextend = {}\n{}",
            ["linear", "nearest", "sharp"][rng.usize(..3)],
            ["both", "x", "y", "none"][rng.usize(..4)],
            rng.bool(),
            rng.bool(),
            ["", "", "angle = 33", "angle = 90", "perspective = { horizon = 5 }"][seed % 5],
        );
        let mut backdrop =
            backdrop(&scene, &[("a", art::plain([width as u32, height as u32], [0, 255, 0, 255]))]);
        backdrop.set_zoom(zoom).unwrap();
        let name = format!("{seed}: {width}×{height} at zoom {zoom}\n{scene}");
        let shot = drawn(hosts()[seed % 3], &backdrop, &view(70, 40));
        assert!(shot.pixels.iter().all(|&pixel| pixel == [0, pixel[3], 0, pixel[3]]), "{name}");
    }
}
