//! The few lines that every C caller writes.

use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;
use std::path::PathBuf;

use crankie_ffi::*;
use crankie_testkit::snippets::in_checkout;

pub fn last_error() -> String {
    unsafe { CStr::from_ptr(crankie_last_error()) }.to_str().unwrap().to_owned()
}

/// Asserts that a call failed, with `words` in its message.
#[track_caller]
pub fn refused(succeeded: bool, words: &str) {
    assert!(!succeeded, "the call succeeded, but should have said `{words}`");
    assert!(last_error().contains(words), "`{words}` is not in: {}", last_error());
}

/// The answer of a call that writes one, if it does.
pub fn try_read<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> bool) -> Option<T> {
    let mut answer = MaybeUninit::uninit();
    call(Some(&mut answer)).then(|| unsafe { answer.assume_init() })
}

#[track_caller]
pub fn read<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> bool) -> T {
    try_read(call).unwrap_or_else(|| panic!("{}", last_error()))
}

pub fn items<T: Clone>(first: *const T, count: u32) -> Vec<T> {
    unsafe { std::slice::from_raw_parts(first, count as usize) }.to_vec()
}

pub fn scene_path(name: &str) -> PathBuf {
    in_checkout(&format!("scenes/{name}/scene.toml"))
}

pub fn load(name: &str) -> Box<CrankieBackdrop> {
    let path = CString::new(scene_path(name).to_str().unwrap()).unwrap();
    unsafe { crankie_load(path.as_ptr()) }.unwrap_or_else(|| panic!("{}", last_error()))
}

pub fn start_loading(toml: &str) -> Option<Box<CrankieLoader>> {
    unsafe { crankie_loader_new(c"art/scene.toml".as_ptr(), toml.as_ptr(), toml.len()) }
}

/// Answers each request of `loader` in turn, and finishes.
pub fn finish_with(
    mut loader: Box<CrankieLoader>,
    mut answer: impl FnMut(&mut CrankieLoader, CrankieRequest) -> bool,
) -> Option<Box<CrankieBackdrop>> {
    while let Some(request) = try_read(|out| crankie_loader_next_request(Some(&mut loader), out)) {
        assert!(answer(&mut loader, request), "{}", last_error());
    }
    crankie_loader_finish(Some(loader))
}

/// Loads a scene all of whose images are 40×30 texels of one colour.
pub fn load_flat(toml: &str, rgba: [u8; 4]) -> Option<Box<CrankieBackdrop>> {
    finish_with(start_loading(toml)?, |loader, request| unsafe {
        let image = crankie_image_new(40, 30, rgba.repeat(40 * 30).as_ptr(), false);
        crankie_loader_provide_image(Some(loader), request.path, image)
    })
}

/// One frame of all layers.
pub fn frame(
    tessellator: &mut CrankieTessellator,
    backdrop: &CrankieBackdrop,
) -> Option<CrankieDrawData> {
    read(|out| crankie_tessellator_begin_frame(Some(tessellator), out));
    try_read(|out| {
        crankie_tessellator_list(Some(tessellator), Some(backdrop), 0, CRANKIE_ALL_LAYERS, out)
    })
}

/// The left, top, right and bottom of each quad of an upright draw.
pub fn boxes(data: &CrankieDrawData) -> Vec<[f32; 4]> {
    let vertices = items(data.vertices, 4 * data.quad_count);
    let corners = vertices.chunks(4).map(|quad| (quad[0].position, quad[2].position));
    corners.map(|([left, top], [right, bottom])| [left, top, right, bottom]).collect()
}
