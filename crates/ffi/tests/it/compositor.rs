//! Frames drawn into a caller's pixels, against the reference renderer and known values.

use std::ffi::CString;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use crankie_core::Backdrop;
use crankie_ffi::*;
use crankie_testkit::{Shot, Tolerance, assert_close, reference, view, write_host_scenes};

use crate::caller::*;

fn target(pixels: &mut [u8]) -> CrankieTarget {
    let (length, pixels) = (pixels.len(), pixels.as_mut_ptr());
    CrankieTarget { pixels, length, stride: 0, bgra: false, straight_alpha: false }
}

fn two_by_two(scene: &str) -> Box<CrankieBackdrop> {
    let mut backdrop = load_flat(scene, [0, 255, 0, 255]).unwrap();
    assert!(crankie_set_view(Some(&mut backdrop), 2, 2, 1.0, 0.0));
    backdrop
}

#[test]
fn a_frame_matches_the_reference() {
    let folder = tempfile::tempdir().unwrap();
    let scene = &write_host_scenes(folder.path()).unwrap()[0];
    let mut in_rust = Backdrop::new(crankie_assets::load(&scene.path).unwrap());
    in_rust.seek(scene.time).unwrap();
    let (path, [width, height]) = (CString::new(scene.path.to_str().unwrap()).unwrap(), scene.size);
    let mut pixels = vec![7; (4 * width * height) as usize];
    unsafe {
        let mut in_c = crankie_load(path.as_ptr());
        assert!(crankie_seek(in_c.as_deref_mut(), scene.time));
        assert!(crankie_render(in_c.as_deref_mut(), Some(&target(&mut pixels))));
    }
    let (expected, drawn) =
        (reference(&in_rust, &view(width, height)), Shot::new(scene.size, &pixels));
    assert_close("crankie_render", &expected, &drawn, Tolerance::AT_SCALE_ONE);
}

#[test]
fn a_target_has_a_stride_an_order_and_a_kind_of_alpha() {
    let mut backdrop = two_by_two("[[layer]]\ncolor = '#ff000080'");
    for (bgra, straight_alpha, pixel) in [
        (false, false, [128, 0, 0, 128]),
        (true, false, [0, 0, 128, 128]),
        (false, true, [255, 0, 0, 128]),
    ] {
        let mut pixels = [7; 20];
        let target = CrankieTarget { stride: 12, bgra, straight_alpha, ..target(&mut pixels) };
        assert!(unsafe { crankie_render(Some(&mut backdrop), Some(&target)) });
        assert_eq!(pixels, [pixel, pixel, [7; 4], pixel, pixel].as_flattened());
    }
}

#[test]
fn layers_and_sprites_go_over_what_is_there() {
    let scene = "sprites.box.image = 'a.png'\nlayer = [{ color = 'red' }, { color = '#00000080' }]";
    let (mut backdrop, mut pixels) = (two_by_two(scene), [255; 16]);
    unsafe {
        let target = target(&mut pixels);
        assert!(crankie_draw(Some(&mut backdrop), 1, CRANKIE_ALL_LAYERS, Some(&target)));
        assert!(crankie_draw_sprite(
            Some(&mut backdrop),
            c"box".as_ptr(),
            1.0,
            1.0,
            0,
            Some(&target)
        ));
    }
    let grey = [127, 127, 127, 255];
    assert_eq!(pixels, [grey, grey, grey, [0, 255, 0, 255]].as_flattened());
}

#[test]
fn a_preload_says_when_it_is_done_and_draws_nothing() {
    let (mut backdrop, mut pixels) = (two_by_two("[[layer]]\nimage = 'a.png'"), [7; 16]);
    let (handle, target) = (&raw mut *backdrop, target(&mut pixels));
    let mut ready = MaybeUninit::new(false);
    unsafe {
        refused(crankie_preload(handle, null(), Some(&target), Some(&mut ready)), "`next`");
        assert!(!ready.assume_init());
        assert!(crankie_preload(handle, handle, Some(&target), Some(&mut ready)));
        assert!(ready.assume_init());
    }
    assert_eq!(pixels, [7; 16]);
}

#[test]
fn a_wrong_target_or_external_art_is_refused_and_nothing_is_written() {
    let (mut backdrop, mut pixels) = (two_by_two("[[layer]]\ncolor = 'red'"), [7; 16]);
    let whole = target(&mut pixels);
    let external =
        finish_with(start_loading("[[layer]]\nimage = 'a.png'").unwrap(), |loader, at| unsafe {
            crankie_loader_provide_image(
                Some(loader),
                at.path,
                crankie_image_external(1, 4, 4, null(), 0),
            )
        });
    for (target, cause) in [
        (CrankieTarget { length: 15, ..whole }, "16 bytes"),
        (CrankieTarget { stride: 4, ..whole }, "stride"),
        (CrankieTarget { pixels: null_mut(), ..whole }, "null"),
    ] {
        refused(unsafe { crankie_render(Some(&mut backdrop), Some(&target)) }, cause);
    }
    unsafe {
        assert!(crankie_fade_to(&mut *backdrop, &*external.unwrap(), 1.0));
        refused(crankie_render(Some(&mut backdrop), Some(&whole)), "only the host");
    }
    assert_eq!(pixels, [7; 16]);
}
