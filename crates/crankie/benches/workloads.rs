//! Every feature at its usual size and at ten times that, drawn on one thread and listed as quads.
//!
//! `cargo bench -p crankie --features text --bench workloads -- [FEATURE…]`

use std::hint::black_box;

use crankie::quads::{Capabilities, Tessellator};
use crankie::{Backdrop, Frame, Renderer};
use crankie_testkit::view;
use crankie_testkit::workloads::{Workload, time_workloads};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn main() {
    time_workloads("the compositor", |workload| {
        let mut renderer = Renderer::new();
        let mut frame = Frame::new(view(workload.size[0], workload.size[1]));
        playing(workload.clone(), move |backdrop| renderer.render(backdrop, &mut frame.target()))
    });
    time_workloads("quads", |workload| {
        let mut quads = Tessellator::new(Capabilities::default()).unwrap();
        let output = view(workload.size[0], workload.size[1]);
        playing(workload.clone(), move |backdrop| {
            quads.begin_frame();
            for texture in quads.list(backdrop, &output, ..).unwrap().textures {
                black_box(texture.pixels());
            }
        })
    });
}

fn playing(workload: Workload, mut draw: impl FnMut(&Backdrop)) -> impl FnMut(usize) {
    let mut backdrop = crankie::load(&workload.path).unwrap();
    move |frame| {
        backdrop.step(1.0 / 60.0).unwrap();
        if let Some(zoom) = workload.zoom(frame) {
            backdrop.set_zoom(zoom).unwrap();
        }
        draw(&backdrop);
    }
}
