//! Draw lists say in C what they say in Rust.

use std::ptr::null;

use crankie_core::quads::{BlendMode, BlitSource, Capabilities, Tessellator};
use crankie_core::{Backdrop, View};
use crankie_ffi::*;

use crate::caller::*;

#[test]
fn lists_and_pixels_are_those_of_the_core() {
    let mut in_rust = Backdrop::new(crankie_assets::load(scene_path("side-scroller")).unwrap());
    let (mut core, view) =
        (Tessellator::new(Capabilities::default()).unwrap(), View::new(700, 333).unwrap());
    let mut in_c = load("side-scroller");
    let host = CrankieCapabilities { splits_solid: true, ..CrankieCapabilities::default() };
    let mut tessellator = crankie_tessellator_new(Some(&host)).unwrap();
    assert!(crankie_set_view(Some(&mut in_c), 700, 333, 1.0, 0.0));
    for frame_number in 0..3 {
        in_rust.step(0.37).unwrap();
        assert!(crankie_step(Some(&mut in_c), 0.37));
        core.begin_frame();
        let (expected, list) =
            (core.list(&in_rust, &view, ..).unwrap(), frame(&mut tessellator, &in_c).unwrap());

        assert_eq!(items(list.batches, list.batch_count), expected.batches);
        assert_eq!(items(list.vertices, 4 * list.quad_count), expected.vertices);
        assert_eq!(items(list.indices, list.index_count), expected.indices);
        assert_eq!(list.texture_count as usize, expected.textures.len());
        assert_eq!(list.texture_count > 0, frame_number == 0, "a steady frame has no textures");
        for (made, wanted) in items(list.textures, list.texture_count).iter().zip(expected.textures)
        {
            assert!(items(made.pixels, made.width * made.height * 4) == wanted.pixels());
        }
    }
}

#[test]
fn a_preloaded_scene_needs_no_texture_in_its_first_draw() {
    let (backdrop, mut tessellator) =
        (load("side-scroller"), crankie_tessellator_new(None).unwrap());
    let mut preload = || {
        let list =
            read(|out| crankie_tessellator_preload(Some(&mut tessellator), Some(&backdrop), out));
        assert_eq!(list.batch_count, 0);
        list.texture_count
    };
    assert!(preload() > 0);
    while preload() > 0 {}
    assert_eq!(frame(&mut tessellator, &backdrop).unwrap().texture_count, 0);
}

#[test]
fn a_draw_that_is_too_large_fails_and_the_next_one_works() {
    let (scene, art) = crankie_testkit::too_large_for_quads();
    let backdrop = finish_with(start_loading(&scene).unwrap(), |loader, request| unsafe {
        let image = crankie_image_new(1200, 1200, art.pixels.as_ptr().cast(), true);
        crankie_loader_provide_image(Some(loader), request.path, image)
    });
    let (backdrop, mut tessellator) = (backdrop.unwrap(), crankie_tessellator_new(None).unwrap());
    refused(frame(&mut tessellator, &backdrop).is_some(), "1.1 GB of textures");
    let list =
        read(|out| crankie_tessellator_list(Some(&mut tessellator), Some(&backdrop), 0, 1, out));
    assert!(list.texture_count > 0 && list.quad_count > 0);
}

#[test]
fn a_sprite_is_listed_where_it_is_asked_for() {
    let backdrop = load_flat("sprites.box.image = 'a.png'", [255; 4]).unwrap();
    let mut tessellator = crankie_tessellator_new(None).unwrap();
    let mut sprite = |name: &std::ffi::CStr| {
        try_read(|out| unsafe {
            crankie_tessellator_sprite(
                Some(&mut tessellator),
                Some(&backdrop),
                name.as_ptr(),
                7.0,
                9.0,
                0,
                out,
            )
        })
    };
    refused(sprite(c"bax").is_some(), "did you mean `box`");
    let list = sprite(c"box").unwrap();
    assert_eq!(boxes(&list), [[7.0, 9.0, 47.0, 39.0]]);
}

#[test]
fn the_textures_of_a_scene_that_has_gone_are_dropped() {
    let backdrop = load_flat("layer = [{ image = 'a.png' }]", [255; 4]).unwrap();
    let mut tessellator = crankie_tessellator_new(None).unwrap();
    let list = frame(&mut tessellator, &backdrop).unwrap();
    let made = items(list.textures, list.texture_count)[0].id;
    crankie_free(Some(backdrop));
    let dropped = (0..10_000).any(|_| {
        let dropped = read(|out| crankie_tessellator_begin_frame(Some(&mut tessellator), out));
        items(dropped.ids, dropped.count).contains(&made)
    });
    assert!(dropped);
}

#[test]
fn a_blend_mode_that_the_host_lacks_is_an_error() {
    let backdrop = load_flat("layer = [{ image = 'a.png', blend = 'screen' }]", [9; 4]).unwrap();
    let missing_blends = 1 << BlendMode::Screen as u32;
    let host = CrankieCapabilities { missing_blends, ..CrankieCapabilities::default() };
    let mut tessellator = crankie_tessellator_new(Some(&host)).unwrap();
    refused(crankie_tessellator_check(Some(&tessellator), Some(&backdrop)), "layer[0].blend");
    refused(frame(&mut tessellator, &backdrop).is_some(), "layer[0].blend");
}

#[test]
fn external_images_come_back_as_blits() {
    let loader = start_loading("layer = [{ image = 'a.png', tint = '#804020' }]").unwrap();
    let backdrop = finish_with(loader, |loader, request| unsafe {
        let image = crankie_image_external(77, 900, 500, null(), 0);
        crankie_loader_provide_image(Some(loader), request.path, image)
    });
    let backdrop = backdrop.unwrap();
    let host = CrankieCapabilities {
        makes_textures: true,
        cannot_tint: true,
        ..CrankieCapabilities::default()
    };
    let mut tessellator = crankie_tessellator_new(Some(&host)).unwrap();
    let list = frame(&mut tessellator, &backdrop).unwrap();
    let texture = items(list.textures, list.texture_count)[0];
    assert_eq!((texture.pixels, texture.tint), (null(), [0x80, 0x40, 0x20]));
    let passes = items(texture.passes, texture.pass_count);
    assert_eq!(passes[passes.len() - 1].size, [texture.width, texture.height]);
    let blit = items(texture.blits, 1)[0];
    assert_eq!((blit.source, blit.index), (BlitSource::HostedImage, 77));

    let own = load_flat("layer = [{ image = 'a.png' }]", [10, 20, 30, 255]).unwrap();
    let texture = items(frame(&mut tessellator, &own).unwrap().textures, 1)[0];
    let (blit, image) = (items(texture.blits, 1)[0], items(texture.images, 1)[0]);
    assert_eq!(
        (blit.source, blit.index, image.width, image.height),
        (BlitSource::Image, 0, 40, 30)
    );
    assert_eq!(items(image.rgba, 40 * 30 * 4), [10, 20, 30, 255].repeat(40 * 30));

    let mut wants_pixels = crankie_tessellator_new(None).unwrap();
    for _ in 0..2 {
        refused(frame(&mut wants_pixels, &backdrop).is_some(), "`makes_textures`");
    }
    assert!(frame(&mut wants_pixels, &own).is_some_and(|data| data.texture_count == 1));
}

#[test]
fn a_host_of_rectangles_gets_them_in_its_own_color() {
    let backdrop = load_flat("layer = [{ image = 'a.png', repeat = 'none' }]", [255; 4]).unwrap();
    let host = CrankieCapabilities { rectangles: true, straight_alpha: true, ..Default::default() };
    let mut tessellator = crankie_tessellator_new(Some(&host)).unwrap();
    assert!(crankie_tessellator_set_color(Some(&mut tessellator), 255, 0, 255, 128));
    let data = frame(&mut tessellator, &backdrop).unwrap();
    let [rectangle] = items(data.rectangles, data.quad_count)[..] else { panic!("{data:?}") };
    assert_eq!((rectangle.dest, rectangle.color), ([0.0, 0.0, 40.0, 30.0], [255, 0, 255, 128]));
}

#[test]
fn the_textures_of_a_cancelled_draw_are_listed_again() {
    let backdrop = load_flat("layer = [{ image = 'a.png' }]", [255; 4]).unwrap();
    let mut tessellator = crankie_tessellator_new(None).unwrap();
    assert_eq!(frame(&mut tessellator, &backdrop).unwrap().texture_count, 1);
    assert!(crankie_tessellator_cancel(Some(&mut tessellator)));
    let counts = [(); 2].map(|()| frame(&mut tessellator, &backdrop).unwrap().texture_count);
    assert_eq!(counts, [1, 0]);
}

#[test]
fn the_shader_is_that_of_the_core() {
    let shader = unsafe { std::ffi::CStr::from_ptr(crankie_glsl_fragment()) };
    assert_eq!(shader.to_str(), Ok(crankie_core::quads::GLSL_FRAGMENT));
}
