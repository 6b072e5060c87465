//! Loading from memory and from disk, and with a host that decodes and draws for itself.

use std::ffi::CStr;
use std::fs;
use std::ptr::null;

use crankie_ffi::*;

use crate::caller::*;

#[test]
fn an_atlas_leads_to_its_page_and_progress_completes() {
    let scene = scene_path("scrolling-map");
    let loader = start_loading(&fs::read_to_string(&scene).unwrap()).unwrap();
    let mut seen = Vec::new();
    let backdrop = finish_with(loader, |loader, request| unsafe {
        let path = CStr::from_ptr(request.path).to_str().unwrap();
        let bytes = fs::read(scene.with_file_name(path.strip_prefix("art/").unwrap())).unwrap();
        let taken = crankie_loader_provide(Some(loader), request.path, bytes.as_ptr(), bytes.len());
        let progress = read(|out| crankie_loader_progress(Some(loader), out));
        seen.push((request.kind, progress.done, progress.total));
        taken
    });
    assert_eq!(seen, [(CrankieFileKind::Atlas, 1, 2), (CrankieFileKind::Image, 2, 2)]);
    let state = read(|out| crankie_state(backdrop.as_deref(), out));
    assert_eq!(state, read(|out| crankie_state(Some(&load("scrolling-map")), out)));
    assert_eq!(state.size, [640.0, 1136.0].into());
}

#[test]
fn every_bad_file_is_reported_at_once() {
    let loader = start_loading("[[layer]]\nimages = ['gone.png', 'locked.png', 'empty.png']");
    let backdrop = finish_with(loader.unwrap(), |loader, CrankieRequest { path, .. }| unsafe {
        match CStr::from_ptr(path).to_bytes() {
            b"art/gone.png" => crankie_loader_missing(Some(loader), path),
            b"art/locked.png" => crankie_loader_fail(Some(loader), path, c"no access".as_ptr()),
            _ => crankie_loader_provide(Some(loader), path, null(), 0),
        }
    });
    for words in ["art/scene.toml:2:", "gone.png", "no access", "empty.png"] {
        refused(backdrop.is_some(), words);
    }
}

#[test]
fn wrong_scenes_and_arguments_are_refused() {
    refused(start_loading("[[layer]]\nvelocty = [1, 0]").is_some(), "`velocity`");
    refused(start_loading("\"a\\u0000b\" = 1").is_some(), "art/scene.toml:1:");
    refused(
        crankie_loader_finish(start_loading("layer = [{ image = 'a.png' }]")).is_some(),
        "a.png",
    );
    refused(crankie_loader_finish(None).is_some(), "`loader` is null");
    unsafe {
        refused(crankie_load(c"no such scene.toml".as_ptr()).is_some(), "no such file");
        refused(crankie_load(null()).is_some(), "`path` is null");
        refused(crankie_loader_new(c"a.json".as_ptr(), null(), 9).is_some(), "`bytes` is null");
        let failed_ftell = crankie_loader_new(c"a.json".as_ptr(), b"{}".as_ptr(), usize::MAX);
        refused(failed_ftell.is_some(), "negative length");
    }
}

#[test]
fn a_host_can_draw_the_text() {
    let scene = "size = [100, 100]\n[[layer]]\ncolor = 'red'\n[[layer]]\ntext = \"你好\\nHi\"\n\
                 font = ['Serif', 'Sans']\nline_height = 10\ntext_align = 'right'\ncolor = 'blue'\n\
                 outline = { width = 2, color = 'lime' }\nfont_weight = 700\nmax_width = 90";
    let mut loader = start_loading(scene).unwrap();
    let text = read(|out| crankie_loader_text(Some(&mut loader), 0, out));
    assert!(try_read(|out| crankie_loader_text(Some(&mut loader), 1, out)).is_none());
    let strings = unsafe { [CStr::from_ptr(text.lines), CStr::from_ptr(text.fonts)] };
    assert_eq!(strings, [c"你好\nHi", c"Serif\nSans"]);
    assert_eq!((text.font_size, text.line_height), (16.0, 10.0));
    assert_eq!((text.align, text.color), (CrankieAlign::Right, [0, 0, 255, 255]));
    assert_eq!((text.outline_width, text.outline_color), (2.0, [0, 255, 0, 255]));
    assert_eq!((text.weight, text.max_width), (700, 90.0));
    assert_eq!(crankie_loader_text_density(Some(&loader), 0, 30.0), 4.0);

    let drawn = unsafe { crankie_image_new(120, 80, [128; 120 * 80 * 4].as_ptr(), true) };
    assert!(crankie_loader_provide_text(Some(&mut loader), 0, drawn, 4.0));
    let backdrop = crankie_loader_finish(Some(loader)).unwrap();
    let mut tessellator = crankie_tessellator_new(None).unwrap();
    let list =
        read(|out| crankie_tessellator_list(Some(&mut tessellator), Some(&backdrop), 1, 2, out));
    let area =
        boxes(&list).into_iter().map(|[left, top, right, bottom]| (right - left) * (bottom - top));
    assert_eq!(area.sum::<f32>(), 30.0 * 20.0);
}

#[test]
fn a_host_can_decode_an_animation() {
    let loader = start_loading("sprites.blink.image = 'a.gif'").unwrap();
    let backdrop = finish_with(loader, |loader, request| unsafe {
        let mut frames = [1, 2].map(|id| crankie_image_external(id, 4, 4, null(), 0));
        let (frames, seconds) = (frames.as_mut_ptr(), [0.25, 0.5]);
        crankie_loader_provide_frames(Some(loader), request.path, frames, seconds.as_ptr(), 2)
    });
    let sprite =
        read(|out| unsafe { crankie_sprite_info(backdrop.as_deref(), c"blink".as_ptr(), out) });
    assert_eq!((sprite.frame_count, sprite.period), (2, 0.75));
}

#[cfg(feature = "text")]
#[test]
#[ignore = "needs an installed font"]
fn a_replaced_font_is_a_warning() {
    let backdrop = load_flat("[[layer]]\ntext = 'Hi'\nfont = 'No Such Face'", [0; 4]).unwrap();
    let [first, second] = [0, 1].map(|index| crankie_warning(Some(&backdrop), index));
    assert!(!first.is_null() && second.is_null());
    let first = unsafe { CStr::from_ptr(first) }.to_str().unwrap();
    assert!(first.contains("No Such Face") && first.contains("art/scene.toml:"), "{first}");
    assert!(crankie_warning(Some(&load("side-scroller")), 0).is_null());
}
