//! Draws crankie's scrolling backgrounds into your own wgpu render pass.
//!
//! ```no_run
//! # fn play(
//! #     device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat, mut pass: wgpu::RenderPass,
//! # ) -> Result<(), Box<dyn std::error::Error>> {
//! let mut backdrop = crankie::load("scene.toml")?;
//! let mut renderer = crankie_wgpu::Renderer::new(device, queue, format);
//!
//! // Each frame:
//! backdrop.step(1.0 / 60.0)?;
//! let view = crankie::View::new(1920, 1080)?;
//! renderer.frame().draw(&mut pass, &backdrop, &view, ..)?;
//! # Ok(()) }
//! ```

mod buffers;
mod painter;
mod pipelines;
mod renderer;
mod textures;

pub use pipelines::Target;
pub use renderer::{Frame, Renderer};
