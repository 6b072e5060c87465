//! Every feature at its usual size and at ten times that: first the CPU's time to list a frame and
//! record its commands, and then the whole frame, drawn to its end.
//!
//! `cargo bench -p crankie-wgpu --bench workloads -- [FEATURE…]`

#[path = "../tests/it/gpu.rs"]
#[expect(dead_code, reason = "no picture is read back")]
mod gpu;

use crankie_testkit::view;
use crankie_testkit::workloads::time_workloads;
use crankie_wgpu::{Renderer, Target};
use gpu::Gpu;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn main() {
    let gpu = &Gpu::new(wgpu::Features::empty());
    let target = &Target::from(wgpu::TextureFormat::Rgba8Unorm);
    println!("{}", gpu.device.adapter_info().name);
    for (title, is_drawn) in [("wgpu, recorded", false), ("wgpu, drawn", true)] {
        time_workloads(title, |workload| {
            let (workload, view) = (workload.clone(), view(workload.size[0], workload.size[1]));
            let mut backdrop = crankie::load(&workload.path).unwrap();
            let mut renderer = Renderer::new(&gpu.device, &gpu.queue, target.clone());
            let screen = gpu.texture(view.size(), target.format, 1);
            move |frame| {
                backdrop.step(1.0 / 60.0).unwrap();
                backdrop.set_zoom(workload.zoom(frame).unwrap_or(1.0)).unwrap();
                let commands = gpu.record(&screen, target, |pass| {
                    renderer.frame().draw(pass, &backdrop, &view, ..).unwrap();
                });
                // With no commands, this still sends the frame's vertices and new textures.
                gpu.queue.submit(is_drawn.then_some(commands));
                if is_drawn || frame == 0 {
                    gpu.wait();
                }
            }
        });
    }
}
