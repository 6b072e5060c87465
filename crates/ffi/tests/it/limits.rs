//! Each limit refuses through the ABI. Where a buffer is shorter than its stated size, that also
//! shows that the refusal comes before anything is read.

use crankie_ffi::*;

use crate::caller::*;

#[test]
fn images_and_views_have_a_longest_side() {
    let mut backdrop = load_flat("[[layer]]\ncolor = 'red'", [0; 4]).unwrap();
    for [width, height] in [[16_385, 1], [1, 16_385], [0, 1], [u32::MAX; 2]] {
        refused(crankie_set_view(Some(&mut backdrop), width, height, 1.0, 0.0), "16384");
        unsafe {
            refused(crankie_image_new(width, height, &0, false).is_some(), "16384");
            refused(crankie_image_external(1, width, height, &0, 1).is_some(), "16384");
        }
    }
    refused(unsafe { crankie_image_external(1, 4, 4, &0, 0) }.is_some(), "`block`");
    let host = CrankieCapabilities { max_texture_size: 8, ..CrankieCapabilities::default() };
    refused(crankie_tessellator_new(Some(&host)).is_some(), "64");
}

#[test]
fn a_scene_has_limits() {
    let scatter = "size = [9, 9]\nlayer = [{ scatter = { images = ['a.png'], count = 1000001 } }]";
    refused(load_flat(&"[[layer]]\ncolor = 'red'\n".repeat(257), [0; 4]).is_some(), "256 layers");
    refused(load_flat(scatter, [0; 4]).is_some(), "1000000");
    refused(start_loading(&" ".repeat((4 << 20) + 1)).is_some(), "4 MB");
}

#[test]
fn a_file_has_limits() {
    let provide = |scene: &str, bytes: &[u8]| {
        finish_with(start_loading(scene).unwrap(), |loader, request| unsafe {
            crankie_loader_provide(Some(loader), request.path, bytes.as_ptr(), bytes.len())
        })
    };
    refused(provide("atlases = ['a.plist']", &vec![0; (64 << 20) + 1]).is_some(), "64 MB");
    // These zeros take no memory unless they are read or copied.
    let past_the_limit = vec![0; crankie_assets::limits::FILE_BYTES as usize + 1];
    refused(provide("layer = [{ image = 'a.png' }]", &past_the_limit).is_some(), "1025 MB");
    // A GIF's header and the start of its first frame, which claim 65,535 pixels a side.
    let huge = b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    refused(provide("layer = [{ image = 'a.gif' }]", huge).is_some(), "16384");
}
