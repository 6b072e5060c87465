//! Frames drawn by crankie and in the usual way, in turns:
//! `cargo bench -p crankie-wgpu --bench layers -- SCENE…`.

#[path = "../../tests/it/gpu.rs"]
mod gpu;
mod usual;

use std::time::Instant;

use crankie_testkit::workloads::median;
use crankie_testkit::{Difference, view};
use crankie_wgpu::Renderer;
use gpu::Gpu;
use usual::Usual;
use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb};
use wgpu::{BufferUsages, Features};

const FRAMES: usize = 7;

fn main() {
    let gpu = Gpu::new(Features::TIMESTAMP_QUERY | Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);
    let info = gpu.device.adapter_info();
    let stamps = info.device_type != wgpu::DeviceType::Cpu
        || std::env::args().any(|flag| flag == "--timestamps");
    let stamps =
        stamps && gpu.device.features().contains(Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);
    println!(
        "{}; median ms by {}",
        info.name,
        if stamps { "timestamp queries" } else { "the clock" }
    );
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let mut backdrop = crankie::load(&path).unwrap();
        for (view, format) in [view(1920, 1080), view(3840, 2160)]
            .into_iter()
            .flat_map(|view| [(view, Rgba8Unorm), (view, Rgba8UnormSrgb)])
        {
            let (mut renderer, mut usual) =
                (Renderer::new(&gpu.device, &gpu.queue, format), Usual::new(&gpu, format));
            let (screens, target) =
                ([(); 2].map(|()| gpu.texture(view.size(), format, 1)), format.into());
            let mut times = [Vec::new(), Vec::new()];
            for _ in 0..FRAMES {
                backdrop.step(1.013).unwrap();
                let ours = || {
                    gpu.pass(&screens[0], &target, |pass| {
                        renderer.frame().draw(pass, &backdrop, &view, ..).unwrap()
                    })
                };
                times[0].push(milliseconds(&gpu, stamps, ours));
                let theirs =
                    || gpu.pass(&screens[1], &target, |pass| usual.draw(pass, &backdrop, &view));
                times[1].push(milliseconds(&gpu, stamps, theirs));
            }
            let [ours, theirs] = times.map(|mut times| median(&mut times));
            let apart = Difference::between(&gpu.shot(&screens[0]), &gpu.shot(&screens[1])).mean;
            let (size, ratio) = (view.size(), ours / theirs);
            println!(
                "{path} {size:?} {format:?}: {ours:.2} against {theirs:.2} = {ratio:.2}; pictures differ by {apart:.2}"
            );
        }
    }
}

/// How long the work that `submit` submits takes.
fn milliseconds(gpu: &Gpu, stamps: bool, submit: impl FnOnce()) -> f64 {
    if !stamps {
        let start = Instant::now();
        submit();
        gpu.wait();
        return start.elapsed().as_secs_f64() * 1e3;
    }
    let queries =
        wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
    let queries = gpu.device.create_query_set(&queries);
    let stamp = |index| {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.write_timestamp(&queries, index);
        gpu.queue.submit([encoder.finish()]);
    };
    stamp(0);
    submit();
    stamp(1);
    let resolved = gpu.buffer(16, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
    let bytes = gpu.read(16, |encoder, buffer| {
        encoder.resolve_query_set(&queries, 0..2, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, buffer, 0, 16);
    });
    let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
    (end - start) as f64 * f64::from(gpu.queue.get_timestamp_period()) / 1e6
}
