//! Room in the WebAssembly module's memory, through which JavaScript passes strings and bytes.

use std::alloc::{Layout, alloc, dealloc};

fn layout(length: usize) -> Option<Layout> {
    Layout::from_size_align(length.max(1), align_of::<f64>()).ok()
}

/// Takes `length` bytes, aligned for any struct of this ABI. Null means that memory has run out.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_alloc(length: usize) -> *mut u8 {
    layout(length).map_or(std::ptr::null_mut(), |layout| unsafe { alloc(layout) })
}

/// Gives back what `crankie_alloc` gave for the same `length`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_dealloc(pointer: *mut u8, length: usize) {
    if let Some(layout) = layout(length).filter(|_| !pointer.is_null()) {
        unsafe { dealloc(pointer, layout) }
    }
}
