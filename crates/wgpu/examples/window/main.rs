//! Plays a scene in a window: `cargo run -p crankie-wgpu --example window -- SCENE`.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use winit::event::{Event, WindowEvent};

#[expect(deprecated, reason = "a closure keeps the example short")]
fn main() -> Result<(), Box<dyn Error>> {
    let mut backdrop = crankie::load(std::env::args().nth(1).ok_or("name a scene file")?)?;

    let events = winit::event_loop::EventLoop::new()?;
    let window = Arc::new(events.create_window(Default::default())?);
    let instance = wgpu::Instance::default();
    let surface = instance.create_surface(window.clone())?;
    let options =
        wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
    let adapter = pollster::block_on(instance.request_adapter(&options))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let mut config =
        surface.get_default_config(&adapter, 0, 0).ok_or("the window has no format")?;
    config.present_mode = wgpu::PresentMode::AutoVsync;

    let mut renderer = crankie_wgpu::Renderer::new(&device, &queue, config.format);
    let start = Instant::now();
    Ok(events.run(|event, events| match event {
        Event::WindowEvent { event: WindowEvent::CloseRequested, .. } => events.exit(),
        Event::WindowEvent { event: WindowEvent::RedrawRequested, .. } => {
            window.request_redraw();
            let size = window.inner_size();
            let Ok(view) = crankie::View::new(size.width, size.height) else { return };
            if [config.width, config.height] != view.size() {
                [config.width, config.height] = view.size();
                surface.configure(&device, &config);
            }
            let wgpu::CurrentSurfaceTexture::Success(screen) = surface.get_current_texture() else {
                return surface.configure(&device, &config);
            };
            let mut encoder = device.create_command_encoder(&Default::default());
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &screen.texture.create_view(&Default::default()),
                    depth_slice: None,
                    resolve_target: None,
                    ops: Default::default(),
                })],
                ..Default::default()
            });

            backdrop.seek(start.elapsed().as_secs_f64()).expect("the time is finite");
            renderer.frame().draw(&mut pass, &backdrop, &view, ..);

            drop(pass);
            queue.submit([encoder.finish()]);
            queue.present(screen);
        }
        _ => {}
    })?)
}
