//! What each way of showing a scene costs per pixel, beside the plain one.
//!
//! `cargo bench -p crankie --features parallel --bench views -- [SCENE…]`. Give absolute paths.

mod timing;

use std::path::{Path, PathBuf};

use crankie::spec::SceneSpec;
use crankie::{Backdrop, Blend, Filter, Loader, View};
use timing::Case;

fn main() {
    let given = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let mut paths: Vec<PathBuf> = given.map(PathBuf::from).collect();
    if paths.is_empty() {
        paths.push(Path::new(env!("CARGO_MANIFEST_DIR")).join("../cli/builtin/scene.toml"));
    }
    for path in paths {
        timing::compare(&path.file_name().unwrap().to_string_lossy(), cases(&path));
    }
}

fn cases(path: &Path) -> Vec<Case> {
    let mut loader = Loader::open(path).unwrap();
    loader.read_files(|_| {});
    let (spec, assets) = (loader.spec().clone(), loader.assets().unwrap());
    let changed = |change: &dyn Fn(&mut SceneSpec)| {
        let mut spec = spec.clone();
        change(&mut spec);
        Backdrop::new(crankie::Scene::new(&spec, assets.clone()).unwrap())
    };
    let plain = || changed(&|_| {});
    let [width, height] = plain().scene().default_output();
    let view = |width, height| View::new(width, height).unwrap();
    let (own, middle) = (view(width, height), spec.layers.len() / 2);
    let tinted = changed(&|spec| {
        spec.layers[middle].tint = Some(crankie::Color([255, 192, 128, 255]).into())
    });
    let blended = changed(&|spec| spec.layers[middle].blend = Some(Blend::Screen));
    let zoom = |backdrop: &mut Backdrop| {
        backdrop.set_zoom(1.0 + 0.3 * (backdrop.time().seconds() * 3.0).sin()).unwrap();
    };
    let mut cases = vec![
        Case::copy(own),
        Case::playing("plain", plain(), own),
        Case::playing("360×640", plain(), view(360, 640)),
        Case::playing("3840×2160", plain(), view(3840, 2160)),
        Case::playing(
            "fractional period, smaller",
            plain(),
            view(width * 9 / 10 + 3, height * 9 / 10),
        ),
        Case::playing(
            "fractional period, larger",
            plain(),
            view(width * 11 / 10 + 3, height * 11 / 10),
        ),
        Case::playing("sharp", changed(&|spec| spec.filter = Some(Filter::Sharp)), own),
        Case::playing("one layer tinted", tinted, own),
        Case::playing("one layer screened", blended, own),
        Case::playing("two threads", plain(), own).on_threads(2),
        Case::controlled("zoom changes every frame", plain(), own, zoom),
    ];
    cases
        .extend(avx2().map(|renderer| Case::with_renderer("AVX2", renderer, plain(), own, |_| {})));
    cases
}

/// A renderer that uses no more than most x86 processors have.
fn avx2() -> Option<crankie::Renderer> {
    #[cfg(target_arch = "x86_64")]
    return fearless_simd::Level::new()
        .as_avx2()
        .map(|avx2| crankie::Renderer::with_level(fearless_simd::Level::Avx2(avx2)));
    #[cfg(not(target_arch = "x86_64"))]
    None
}
