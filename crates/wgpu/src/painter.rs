//! Turns batches into draw calls.

use crankie_core::quads::{BlendMode, ClipTransform, DrawData, TextureId, Vertex};
use crankie_core::{Error, View};

use crate::buffers::{Buffers, Mesh};
use crate::pipelines::{Pipelines, Target};
use crate::textures::{BoundTexture, Textures};

pub struct Painter {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    /// For a target that blends in linear light: the pipelines that blend a scene as it is meant to
    /// be, in an offscreen texture.
    offscreen_pipelines: Option<Pipelines>,
    buffers: Buffers,
    pub textures: Textures,
    /// One for each such draw of a frame.
    offscreen: Vec<BoundTexture>,
    offscreen_used: usize,
}

impl Painter {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target) -> Self {
        let (textures, is_linear) = (Textures::new(device, queue), target.is_linear());
        let pipelines = Pipelines::new(device, textures.layout(), target);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            offscreen_pipelines: is_linear.then(|| pipelines.for_offscreen()),
            pipelines,
            buffers: Buffers::new(device, queue),
            textures,
            offscreen: Vec::new(),
            offscreen_used: 0,
        }
    }

    pub fn begin_frame(&mut self, dropped: &[TextureId]) {
        self.textures.table.remove(dropped);
        self.buffers.rewind();
        self.offscreen.truncate(std::mem::take(&mut self.offscreen_used));
    }

    /// Draws straight into `pass`.
    pub fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        data: DrawData<'_>,
        view: &View,
    ) -> Result<(), Error> {
        self.textures.upload(data.textures);
        if !data.batches.is_empty() {
            let transform = ClipTransform::of_view(view);
            let mesh = self.buffers.write(transform, &[data.vertices], data.indices)?;
            draw_batches(pass, data, &mesh, &mut self.pipelines, &self.textures);
        }
        Ok(())
    }

    /// Draws by way of an offscreen texture, where the target needs that and the batches allow it.
    pub fn draw_backmost(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        data: DrawData<'_>,
        view: &View,
    ) -> Result<(), Error> {
        let is_worthwhile = |_: &_| !data.batches.is_empty() && data.stands_alone(view);
        let Some(pipelines) = self.offscreen_pipelines.as_mut().filter(is_worthwhile) else {
            return self.draw(pass, data, view);
        };
        self.textures.upload(data.textures);
        let vertices = [data.vertices, &Vertex::covering(view)];
        let mesh = self.buffers.write(ClipTransform::of_view(view), &vertices, data.indices)?;
        if self.offscreen.get(self.offscreen_used).is_none_or(|spare| spare.size != view.size()) {
            self.offscreen.truncate(self.offscreen_used);
            self.offscreen.push(self.textures.offscreen(view.size()));
        }
        let offscreen = &self.offscreen[self.offscreen_used];
        self.offscreen_used += 1;

        let mut encoder = self.device.create_command_encoder(&Default::default());
        draw_batches(&mut offscreen.clear_in(&mut encoder), data, &mesh, pipelines, &self.textures);
        self.queue.submit([encoder.finish()]);

        mesh.bind(pass);
        pass.set_pipeline(self.pipelines.get(BlendMode::Normal));
        pass.set_bind_group(0, &offscreen.group, &[]);
        mesh.draw(pass, data.quad_count() as u32, 1);
        Ok(())
    }
}

fn draw_batches(
    pass: &mut wgpu::RenderPass<'_>,
    data: DrawData<'_>,
    mesh: &Mesh<'_>,
    pipelines: &mut Pipelines,
    textures: &Textures,
) {
    mesh.bind(pass);
    for batch in data.batches {
        pass.set_pipeline(pipelines.get(batch.blend));
        pass.set_bind_group(0, &textures.table[batch.texture].group, &[]);
        mesh.draw(pass, batch.first, batch.count);
    }
}
