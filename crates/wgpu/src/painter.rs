//! Turns draw lists into draw calls.

use crankie_core::quads::{DrawList, TextureId};
use crankie_core::{Blend, View};

use crate::instances::{Instance, Instances};
use crate::pipelines::{Pipelines, Target};
use crate::textures::{Bound, Textures};

pub struct Painter {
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
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target) -> Self {
        let (textures, is_linear) = (Textures::new(device, queue), target.is_linear());
        let pipelines = Pipelines::new(device, textures.layout(), target);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            composing: is_linear.then(|| pipelines.for_sheets()),
            pipelines,
            instances: Instances::new(device, queue),
            textures,
            sheets: Vec::new(),
            sheets_used: 0,
        }
    }

    pub fn begin_frame(&mut self, dropped: &[TextureId]) {
        self.textures.table.remove(dropped);
        self.instances.rewind();
        self.sheets.truncate(std::mem::take(&mut self.sheets_used));
    }

    /// Draws straight into `pass`.
    pub fn draw(&mut self, pass: &mut wgpu::RenderPass<'_>, list: DrawList<'_>, view: &View) {
        list.textures.iter().for_each(|texture| self.textures.upload(texture));
        if !list.quads.is_empty() {
            pass.set_vertex_buffer(0, self.instances.write(instances(list, &self.textures, view)));
            draw_runs(pass, list, &mut self.pipelines, &self.textures);
        }
    }

    /// Draws by way of a sheet, where the target needs that and the quads allow it.
    pub fn draw_backmost(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        list: DrawList<'_>,
        view: &View,
    ) {
        let is_worthwhile = |_: &_| !list.quads.is_empty() && list.stands_alone(view);
        let Some(composing) = self.composing.as_mut().filter(is_worthwhile) else {
            return self.draw(pass, list, view);
        };
        list.textures.iter().for_each(|texture| self.textures.upload(texture));
        if self.sheets.get(self.sheets_used).is_none_or(|sheet| sheet.size != view.size()) {
            self.sheets.truncate(self.sheets_used);
            self.sheets.push(self.textures.sheet(view.size()));
        }
        let sheet = &self.sheets[self.sheets_used];
        self.sheets_used += 1;

        let instances = instances(list, &self.textures, view).chain([Instance::WHOLE]);
        let buffer = self.instances.write(instances);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut on_sheet = sheet.clear_in(&mut encoder);
        on_sheet.set_vertex_buffer(0, buffer);
        draw_runs(&mut on_sheet, list, composing, &self.textures);
        drop(on_sheet);
        self.queue.submit([encoder.finish()]);

        let whole = list.quads.len() as u32;
        pass.set_vertex_buffer(0, buffer);
        pass.set_pipeline(self.pipelines.get(Some(Blend::Normal)));
        pass.set_bind_group(0, &sheet.group, &[]);
        pass.draw(0..4, whole..whole + 1);
    }
}

fn instances(list: DrawList, textures: &Textures, view: &View) -> impl Iterator<Item = Instance> {
    list.quads.iter().map(|quad| Instance::new(quad, textures.table[quad.texture].size, view))
}

fn draw_runs(
    pass: &mut wgpu::RenderPass<'_>,
    list: DrawList<'_>,
    pipelines: &mut Pipelines,
    textures: &Textures,
) {
    let mut start = 0;
    for run in list.runs() {
        let end = start + run.quads.len() as u32;
        pass.set_pipeline(pipelines.get(run.blend));
        pass.set_bind_group(0, &textures.table[run.texture].group, &[]);
        pass.draw(0..4, start..end);
        start = end;
    }
}
