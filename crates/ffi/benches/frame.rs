//! The cost of a frame's step and draw list at 1080p, through the C ABI and through Rust.
//!
//! `SCENE=path cargo bench -p crankie-ffi` times another scene than the side-scroller.

#![allow(unsafe_code)]

use std::ffi::CString;
use std::mem::MaybeUninit;

use crankie_core::quads::{Host, Quads};
use crankie_core::{Backdrop, View};
use crankie_ffi::*;
use divan::Bencher;

fn main() {
    divan::main();
}

fn scene() -> String {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/side-scroller/scene.toml");
    std::env::var("SCENE").unwrap_or_else(|_| usual.into())
}

#[divan::bench(sample_count = 2000)]
fn through_rust(bencher: Bencher) {
    let mut backdrop = Backdrop::new(crankie_assets::load(scene()).unwrap());
    let mut quads = Quads::new(Host { splits_solid: false, ..Host::default() }).unwrap();
    let view = View::new(1920, 1080).unwrap();
    bencher.bench_local(|| {
        backdrop.step(1.0 / 60.0).unwrap();
        quads.begin_frame();
        quads.list(&backdrop, &view, ..).quads.len()
    });
}

#[divan::bench(sample_count = 2000)]
fn through_c(bencher: Bencher) {
    let path = CString::new(scene()).unwrap();
    let backdrop = &mut *unsafe { crankie_load(path.as_ptr()) }.unwrap();
    let quads = &mut *crankie_quads_new(None).unwrap();
    assert!(crankie_set_view(Some(backdrop), 1920, 1080, 1.0, 0.0));
    let (dropped, list) = (&mut MaybeUninit::uninit(), &mut MaybeUninit::uninit());
    bencher.bench_local(|| {
        assert!(crankie_step(Some(backdrop), 1.0 / 60.0));
        assert!(crankie_quads_begin_frame(Some(quads), Some(dropped)));
        assert!(crankie_quads_list(Some(quads), Some(backdrop), 0, CRANKIE_ALL_LAYERS, Some(list)));
    });
}
