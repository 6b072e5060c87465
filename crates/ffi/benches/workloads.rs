//! Every feature at its usual size and at ten times that, through the C ABI: a load, and then a
//! step and a draw list, with the pixels of its new textures, for each frame.
//!
//! `cargo bench -p crankie-ffi --bench workloads -- [FEATURE…]`

#![allow(unsafe_code)]

use std::ffi::CString;
use std::mem::MaybeUninit;

use crankie_ffi::*;
use crankie_testkit::workloads::time_workloads;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn main() {
    time_workloads("the C ABI", |workload| {
        let (workload, [width, height]) = (workload.clone(), workload.size);
        let path = CString::new(workload.path.to_str().unwrap()).unwrap();
        let mut backdrop = unsafe { crankie_load(path.as_ptr()) }.unwrap();
        let mut quads = crankie_quads_new(None).unwrap();
        move |frame| {
            let (backdrop, quads) = (&mut *backdrop, &mut *quads);
            let (dropped, list) = (&mut MaybeUninit::uninit(), &mut MaybeUninit::uninit());
            assert!(
                crankie_step(Some(backdrop), 1.0 / 60.0)
                    && crankie_set_view(Some(backdrop), width, height, 1.0, 0.0)
                    && crankie_set_zoom(Some(backdrop), workload.zoom(frame).unwrap_or(1.0))
                    && crankie_quads_begin_frame(Some(quads), Some(dropped))
            );
            let all = CRANKIE_ALL_LAYERS;
            assert!(crankie_quads_list(Some(quads), Some(backdrop), 0, all, Some(list)));
        }
    });
}
