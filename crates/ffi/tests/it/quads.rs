//! Draw lists say in C what they say in Rust.

use std::ptr::null;

use crankie_core::quads::{Host, Quads};
use crankie_core::{Backdrop, View};
use crankie_ffi::*;

use crate::caller::*;

#[test]
fn lists_and_pixels_are_those_of_the_core() {
    let mut in_rust = Backdrop::new(crankie_assets::load(scene_path("side-scroller")).unwrap());
    let (mut lister, view) = (Quads::new(Host::default()).unwrap(), View::new(700, 333).unwrap());
    let mut in_c = load("side-scroller");
    let host = CrankieHost { splits_solid: true, ..CrankieHost::default() };
    let mut quads = crankie_quads_new(Some(&host)).unwrap();
    assert!(crankie_set_view(Some(&mut in_c), 700, 333, 1.0, 0.0));
    for frame_number in 0..3 {
        in_rust.step(0.37).unwrap();
        assert!(crankie_step(Some(&mut in_c), 0.37));
        lister.begin_frame();
        let (expected, list) =
            (lister.list(&in_rust, &view, ..), frame(&mut quads, &in_c).unwrap());

        let listed = items(list.quads, list.quad_count);
        let wanted =
            expected.quads.iter().map(|q| (q.texture.0, q.source, q.dest, q.flip, q.solid));
        assert!(listed.iter().map(|q| (q.texture, q.source, q.dest, q.flip, q.solid)).eq(wanted));
        assert_eq!(list.texture_count as usize, expected.textures.len());
        assert_eq!(list.texture_count > 0, frame_number == 0, "a steady frame has no textures");
        for (made, wanted) in items(list.textures, list.texture_count).iter().zip(expected.textures)
        {
            assert!(items(made.pixels, made.width * made.height * 4) == wanted.pixels());
        }
    }
}

#[test]
fn a_draw_that_is_too_large_fails_and_the_next_one_works() {
    let (scene, art) = crankie_testkit::too_large_for_quads();
    let backdrop = finish_with(start_loading(&scene).unwrap(), |loader, request| unsafe {
        let image = crankie_image_new(1200, 1200, art.pixels.as_ptr().cast(), true);
        crankie_loader_provide_image(Some(loader), request.path, image)
    });
    let (backdrop, mut quads) = (backdrop.unwrap(), crankie_quads_new(None).unwrap());
    refused(frame(&mut quads, &backdrop).is_some(), "1.1 GB of textures");
    let list = read(|out| crankie_quads_list(Some(&mut quads), Some(&backdrop), 0, 1, out));
    assert!(list.texture_count > 0 && list.quad_count > 0);
}

#[test]
fn a_sprite_is_listed_where_it_is_asked_for() {
    let backdrop = load_flat("sprites.box.image = 'a.png'", [255; 4]).unwrap();
    let mut quads = crankie_quads_new(None).unwrap();
    let mut sprite = |name: &std::ffi::CStr| {
        try_read(|out| unsafe {
            crankie_quads_sprite(Some(&mut quads), Some(&backdrop), name.as_ptr(), 7.0, 9.0, 0, out)
        })
    };
    refused(sprite(c"bax").is_some(), "did you mean `box`");
    let list = sprite(c"box").unwrap();
    let dests: Vec<_> = items(list.quads, list.quad_count).iter().map(|quad| quad.dest).collect();
    assert_eq!(dests, [[7, 9, 40, 30]]);
}

#[test]
fn the_textures_of_a_scene_that_has_gone_are_dropped() {
    let backdrop = load_flat("layer = [{ image = 'a.png' }]", [255; 4]).unwrap();
    let mut quads = crankie_quads_new(None).unwrap();
    let list = frame(&mut quads, &backdrop).unwrap();
    let made = items(list.textures, list.texture_count)[0].id;
    crankie_free(Some(backdrop));
    let dropped = (0..10_000).any(|_| {
        let dropped = read(|out| crankie_quads_begin_frame(Some(&mut quads), out));
        items(dropped.ids, dropped.count).contains(&made)
    });
    assert!(dropped);
}

#[test]
fn a_blend_mode_that_the_host_lacks_is_an_error() {
    let backdrop = load_flat("layer = [{ image = 'a.png', blend = 'screen' }]", [9; 4]).unwrap();
    let missing_blends = 1 << CrankieBlend::Screen as u32;
    let host = CrankieHost { missing_blends, ..CrankieHost::default() };
    let mut quads = crankie_quads_new(Some(&host)).unwrap();
    refused(crankie_quads_check(Some(&quads), Some(&backdrop)), "layer[0].blend");
    refused(frame(&mut quads, &backdrop).is_some(), "layer[0].blend");
}

#[test]
fn external_images_come_back_as_copies() {
    let loader = start_loading("layer = [{ image = 'a.png', tint = '#804020' }]").unwrap();
    let backdrop = finish_with(loader, |loader, request| unsafe {
        let image = crankie_image_external(77, 900, 500, null(), 0);
        crankie_loader_provide_image(Some(loader), request.path, image)
    });
    let backdrop = backdrop.unwrap();
    let host = CrankieHost { makes_textures: true, cannot_tint: true, ..CrankieHost::default() };
    let mut quads = crankie_quads_new(Some(&host)).unwrap();
    let list = frame(&mut quads, &backdrop).unwrap();
    let texture = items(list.textures, list.texture_count)[0];
    assert_eq!((texture.pixels, texture.tint), (null(), [0x80, 0x40, 0x20]));
    let sheets = items(texture.sheets, texture.sheet_count);
    let (first, last) = (sheets[0], sheets[sheets.len() - 1]);
    assert_eq!([last.width, last.height], [texture.width, texture.height]);
    let copy = items(first.copies, first.copy_count)[0];
    assert_eq!((copy.source, copy.index), (CrankieSource::Image, 77));

    refused(frame(&mut quads, &load("side-scroller")).is_some(), "needs external images");
    let mut wants_pixels = crankie_quads_new(None).unwrap();
    for _ in 0..2 {
        refused(frame(&mut wants_pixels, &backdrop).is_some(), "`makes_textures`");
    }
}
