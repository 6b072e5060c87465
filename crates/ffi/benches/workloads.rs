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
        let mut tessellator = crankie_tessellator_new(None).unwrap();
        move |frame| {
            let (backdrop, tessellator) = (&mut *backdrop, &mut *tessellator);
            let (dropped, list) = (&mut MaybeUninit::uninit(), &mut MaybeUninit::uninit());
            assert!(
                crankie_step(Some(backdrop), 1.0 / 60.0)
                    && crankie_set_view(Some(backdrop), width, height, 1.0, 0.0)
                    && crankie_set_zoom(Some(backdrop), workload.zoom(frame).unwrap_or(1.0))
                    && crankie_tessellator_begin_frame(Some(tessellator), Some(dropped))
            );
            let all = CRANKIE_ALL_LAYERS;
            assert!(crankie_tessellator_list(
                Some(tessellator),
                Some(backdrop),
                0,
                all,
                Some(list)
            ));
        }
    });
}
