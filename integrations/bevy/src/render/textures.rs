//! The textures that the core asks for, and those that the plugin draws into.

use bevy::prelude::*;
use bevy::render::render_resource::binding_types::{sampler, texture_2d};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use crankie_core::quads::{Texture, TextureTable};

/// Premultiplied sRGB, which the GPU is not to convert.
pub(super) const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// A texture with its sampler.
pub(super) struct BoundTexture {
    pub size: [u32; 2],
    pub view: TextureView,
    pub group: BindGroup,
}

pub(super) struct Textures {
    device: RenderDevice,
    queue: RenderQueue,
    layout: BindGroupLayout,
    /// Nearest, then bilinear.
    samplers: [Sampler; 2],
    pub table: TextureTable<BoundTexture>,
}

/// The layout of a [`BoundTexture`]'s group.
pub(super) fn layout() -> BindGroupLayoutDescriptor {
    let entries = (
        texture_2d(TextureSampleType::Float { filterable: true }),
        sampler(SamplerBindingType::Filtering),
    );
    let entries = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries);
    BindGroupLayoutDescriptor::new("crankie", &entries)
}

impl FromWorld for Textures {
    fn from_world(world: &mut World) -> Self {
        let device = world.resource::<RenderDevice>();
        let sampler =
            |filter| SamplerDescriptor { mag_filter: filter, min_filter: filter, ..default() };
        Self {
            device: device.clone(),
            queue: world.resource::<RenderQueue>().clone(),
            layout: world.resource::<PipelineCache>().get_bind_group_layout(&layout()),
            samplers: [FilterMode::Nearest, FilterMode::Linear]
                .map(|filter| device.create_sampler(&sampler(filter))),
            table: default(),
        }
    }
}

impl Textures {
    pub fn upload(&mut self, textures: &[Texture]) {
        for new in textures {
            let bound = self.create(new.size, new.smooth, Some(&new.pixels()));
            self.table.insert(new.id, bound);
        }
    }

    /// A texture to draw into, and then from.
    pub fn offscreen(&self, size: [u32; 2]) -> BoundTexture {
        self.create(size, true, None)
    }

    fn create(&self, size: [u32; 2], smooth: bool, pixels: Option<&[u8]>) -> BoundTexture {
        let written = pixels.map_or(TextureUsages::RENDER_ATTACHMENT, |_| TextureUsages::COPY_DST);
        let descriptor = TextureDescriptor {
            label: Some("crankie"),
            size: Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::TEXTURE_BINDING | written,
            view_formats: &[],
        };
        let (device, queue) = (&self.device, &self.queue);
        let texture = match pixels {
            Some(pixels) => device.create_texture_with_data(queue, &descriptor, default(), pixels),
            None => device.create_texture(&descriptor),
        };
        let view = texture.create_view(&default());
        let entries = BindGroupEntries::sequential((&view, &self.samplers[usize::from(smooth)]));
        let group = device.create_bind_group("crankie", &self.layout, &entries);
        BoundTexture { size, view, group }
    }
}
