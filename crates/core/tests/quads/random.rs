//! Random scenes against the reference renderer, on each kind of host.

use crankie_core::quads::{Alpha, Capabilities};
use crankie_testkit::{Case, Difference, Scales, art, assert_close, backdrop, reference, view};

use crate::host::{drawn, hosts};

/// `CASES=2000 cargo test -p crankie-core --test quads` looks further.
fn cases(usual: u64, scales: Scales) -> impl Iterator<Item = Case> {
    let count = std::env::var("CASES").map_or(usual, |count| count.parse().unwrap());
    (0..count).map(move |seed| Case::new(seed, scales))
}

fn compare(case: &Case, hosts: impl IntoIterator<Item = Capabilities>, tolerance: Difference) {
    let expected = reference(&case.backdrop, &case.view);
    for host in hosts {
        let name = format!("{}\n{host:?}", case.description);
        assert_close(&name, &expected, &drawn(host, &case.backdrop, &case.view), tolerance);
    }
}

/// A host that filters straight alpha cannot be exact where both colour and alpha are noise.
fn exact_hosts() -> impl Iterator<Item = Capabilities> {
    hosts().into_iter().filter(|host| host.alpha == Alpha::Premultiplied)
}

#[test]
fn harsh_art_at_scale_one() {
    cases(100, Scales::One)
        .for_each(|case| compare(&case, exact_hosts(), Difference::AT_SCALE_ONE));
}

#[test]
fn harsh_art_enlarged() {
    // `sharp` is a whole-number enlargement filtered again, and a `nearest` pixel within a
    // thousandth of a texel's border may take the next texel. Noise shows both at their worst.
    let tolerance = Difference { most: 255, mean: 6.0, line: 255.0 };
    for case in cases(60, Scales::Enlarged) {
        let is_linear = !["sharp", "nearest"].iter().any(|name| case.description.contains(name));
        let linear = Difference { most: 64, mean: 2.0, line: 32.0 };
        compare(&case, exact_hosts(), if is_linear { linear } else { tolerance });
    }
}

#[test]
fn smooth_art_at_any_scale() {
    // The hard edges of shrunk pictures are filtered by another kernel than the reference's.
    let tolerance = Difference { line: 20.0, ..Difference::AT_ANY_SCALE };
    for case in cases(24, Scales::Any) {
        compare(&case, hosts(), tolerance);
    }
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
        let scene = format!(
            "[[layer]]\nimage = 'a'\nanchor = 'center'\nscale = {scale:?}\nspacing = {spacing:?}\n\
            filter = '{}'\nrepeat = '{}'\nmirror = {}\nextend = {}",
            ["linear", "nearest", "sharp"][rng.usize(..3)],
            ["both", "x", "y", "none"][rng.usize(..4)],
            rng.bool(),
            rng.bool(),
        );
        let mut backdrop =
            backdrop(&scene, &[("a", art::plain([width as u32, height as u32], [0, 255, 0, 255]))]);
        backdrop.set_zoom(zoom).unwrap();
        println!("{seed}: {width}×{height} at zoom {zoom}\n{scene}");
        let shot = drawn(hosts()[seed % 2], &backdrop, &view(70, 40));
        assert!(shot.pixels.iter().all(|&pixel| pixel == [0, pixel[3], 0, pixel[3]]));
    }
}
