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
//! renderer.frame().draw(&mut pass, &backdrop, &view, ..);
//! # Ok(()) }
//! ```

mod instances;
mod pipelines;
mod textures;

use std::ops::RangeBounds;

use crankie_core::quads::{DrawList, Host, Quad, Quads};
use crankie_core::{Backdrop, Error, View};
use instances::{Instance, Instances};
use pipelines::Pipelines;
pub use pipelines::Target;
use textures::{Bound, Textures};

/// Draws backdrops on one kind of [`Target`]. It serves any number of them, and keeps their textures.
pub struct Renderer {
    quads: Quads,
    painter: Painter,
}

impl Renderer {
    /// A renderer for passes that draw on `target`, which may be just a [`wgpu::TextureFormat`].
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: impl Into<Target>) -> Self {
        let texture_limit = device.limits().max_texture_dimension_2d.max(Host::LEAST_TEXTURE_LIMIT);
        let quads = Quads::new(Host { texture_limit, ..Host::default() });
        let (target, textures) = (target.into(), Textures::new(device, queue));
        let pipelines = |target| Pipelines::new(device, textures.layout(), target);
        let painter = Painter {
            device: device.clone(),
            queue: queue.clone(),
            pipelines: pipelines(target.clone()),
            composing: target.is_linear().then(|| pipelines(textures::FORMAT.into())),
            instances: Instances::new(device, queue),
            textures,
            sheets: Vec::new(),
            sheets_used: 0,
        };
        Self { quads: quads.expect("the texture limit is large enough"), painter }
    }

    /// Starts a frame. Submit the passes of the one before first, since its buffers are used again.
    pub fn frame(&mut self) -> Frame<'_> {
        let painter = &mut self.painter;
        self.quads.begin_frame().iter().for_each(|&id| painter.textures.remove(id));
        painter.instances.rewind();
        painter.sheets.truncate(std::mem::take(&mut painter.sheets_used));
        Frame(self)
    }

    /// The bytes of the art's textures.
    pub fn texture_bytes(&self) -> u64 {
        self.quads.texture_bytes()
    }
}

/// The draws of one frame, into any number of passes.
///
/// A draw fills the pass's viewport, whose size its [`View`] must have. It leaves its own pipeline,
/// bind group 0 and vertex buffer 0 set.
pub struct Frame<'a>(&'a mut Renderer);

impl Frame<'_> {
    /// Draws `layers` over what the pass holds. The scene's `background` goes with the first layer.
    pub fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        backdrop: &Backdrop,
        view: &View,
        layers: impl RangeBounds<usize>,
    ) {
        let Renderer { quads, painter } = &mut *self.0;
        let is_backmost = layers.contains(&0);
        painter.draw(pass, quads.list(backdrop, view, layers), view, is_backmost);
    }

    /// Draws one `frame` of the sprite called `name`, with its top-left on the world point `at`.
    pub fn draw_sprite(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        backdrop: &Backdrop,
        view: &View,
        name: &str,
        at: [f64; 2],
        frame: usize,
    ) -> Result<(), Error> {
        let Renderer { quads, painter } = &mut *self.0;
        painter.draw(pass, quads.sprite(backdrop, view, name, at, frame)?, view, false);
        Ok(())
    }
}

struct Painter {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    /// For a target that blends in linear light: the pipelines that blend a scene as it is meant to
    /// be, on a sheet of its own.
    composing: Option<Pipelines>,
    instances: Instances,
    textures: Textures,
    /// One for each composed draw of a frame.
    sheets: Vec<Bound>,
    sheets_used: usize,
}

impl Painter {
    fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        list: DrawList<'_>,
        view: &View,
        is_backmost: bool,
    ) {
        list.textures.iter().for_each(|texture| self.textures.upload(texture));
        if list.quads.is_empty() {
            return;
        }
        let textures = &self.textures;
        let instances = list
            .quads
            .iter()
            .map(|quad| Instance::new(quad, textures.get(quad.texture).size, view));
        let Some(composing) = self.composing.as_mut().filter(|_| is_backmost) else {
            pass.set_vertex_buffer(0, self.instances.write(instances));
            return draw_runs(pass, list.quads, &mut self.pipelines, textures);
        };

        if self.sheets.get(self.sheets_used).is_none_or(|sheet| sheet.size != view.size()) {
            self.sheets.truncate(self.sheets_used);
            self.sheets.push(textures.sheet(view.size()));
        }
        let sheet = &self.sheets[self.sheets_used];
        self.sheets_used += 1;
        let buffer = self.instances.write(instances.chain([Instance::WHOLE]));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut own = sheet.clear_in(&mut encoder);
        own.set_vertex_buffer(0, buffer);
        draw_runs(&mut own, list.quads, composing, textures);
        drop(own);
        self.queue.submit([encoder.finish()]);

        let last = list.quads.len() as u32;
        pass.set_vertex_buffer(0, buffer);
        pass.set_pipeline(self.pipelines.get(Some(Default::default())));
        pass.set_bind_group(0, &sheet.group, &[]);
        pass.draw(0..4, last..last + 1);
    }
}

/// Makes one call for each run of quads that share a texture and a way of blending.
fn draw_runs(
    pass: &mut wgpu::RenderPass<'_>,
    quads: &[Quad],
    pipelines: &mut Pipelines,
    textures: &Textures,
) {
    let blend = |quad: &Quad| (!quad.solid).then_some(quad.blend);
    let mut start = 0;
    for run in quads.chunk_by(|a, b| (a.texture, blend(a)) == (b.texture, blend(b))) {
        let end = start + run.len() as u32;
        pass.set_pipeline(pipelines.get(blend(&run[0])));
        pass.set_bind_group(0, &textures.get(run[0].texture).group, &[]);
        pass.draw(0..4, start..end);
        start = end;
    }
}
