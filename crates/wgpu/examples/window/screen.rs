//! What any wgpu program has already: a window, a device, and a render pass for each frame.

use std::sync::Arc;
use std::time::Instant;

use winit::event::{Event, WindowEvent};
use winit::event_loop::EventLoop;
use winit::window::Window;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Screen {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    events: EventLoop<()>,
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
}

#[expect(deprecated, reason = "a closure keeps the example short")]
impl Screen {
    pub fn open() -> Result<Self> {
        let events = EventLoop::new()?;
        let window = Arc::new(events.create_window(Default::default())?);
        let instance = wgpu::Instance::default();
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let mut config = surface.get_default_config(&adapter, 0, 0).ok_or("no surface format")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { device, queue, events, window, surface, config })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// Calls `draw` with each frame's pass, its size, and the seconds since the frame before.
    pub fn run(
        self,
        mut draw: impl FnMut(&mut wgpu::RenderPass<'_>, [u32; 2], f64) -> Result<()>,
    ) -> Result<()> {
        let Self { device, queue, events, window, surface, mut config } = self;
        let mut before = Instant::now();
        let mut redraw = || -> Result<()> {
            window.request_redraw();
            let size: [u32; 2] = window.inner_size().into();
            if size.contains(&0) {
                return Ok(());
            }
            if [config.width, config.height] != size {
                [config.width, config.height] = size;
                surface.configure(&device, &config);
            }
            let wgpu::CurrentSurfaceTexture::Success(frame) = surface.get_current_texture() else {
                surface.configure(&device, &config);
                return Ok(());
            };
            let mut encoder = device.create_command_encoder(&Default::default());
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &frame.texture.create_view(&Default::default()),
                    depth_slice: None,
                    resolve_target: None,
                    ops: Default::default(),
                })],
                ..Default::default()
            });
            let elapsed = before.elapsed();
            before += elapsed;
            draw(&mut pass, size, elapsed.as_secs_f64())?;
            drop(pass);
            queue.submit([encoder.finish()]);
            queue.present(frame);
            Ok(())
        };
        let mut outcome = Ok(());
        events.run(|event, events| {
            let Event::WindowEvent { event, .. } = event else { return };
            if event == WindowEvent::RedrawRequested && outcome.is_ok() {
                outcome = redraw();
            }
            if event == WindowEvent::CloseRequested || outcome.is_err() {
                events.exit();
            }
        })?;
        outcome
    }
}
