//! A host that is no more than a loop over batches. It fails if a draw breaks a promise.

use std::collections::HashMap;
use std::ops::RangeBounds;

use crankie_core::quads::{
    Alpha, BlendMode, BlitSource, Capabilities, DrawData, Geometry, Tessellator, Texture, TextureId,
};
use crankie_core::{Backdrop, View};
use crankie_testkit::Shot;

use crate::raster::{Sampler, Surface, lies_within};

/// A GPU, less what `change` takes away.
pub fn gpu_but(change: impl FnOnce(&mut Capabilities)) -> Capabilities {
    let mut capabilities = Capabilities::default();
    change(&mut capabilities);
    capabilities
}

pub fn gpu() -> Capabilities {
    Capabilities::default()
}

pub fn canvas() -> Capabilities {
    gpu_but(|it| (it.geometry, it.tints, it.splits_solid) = (Geometry::Rectangles, false, false))
}

/// A GPU, and then each kind of host that lacks something. Only the last has straight alpha.
pub fn hosts() -> [Capabilities; 4] {
    [
        gpu(),
        gpu_but(|it| (it.max_texture_size, it.max_batch_quads, it.adds_color) = (64, 7, false)),
        canvas(),
        gpu_but(|it| it.alpha = Alpha::Straight),
    ]
}

pub fn tessellator(capabilities: Capabilities) -> Tessellator {
    Tessellator::new(capabilities).unwrap()
}

/// One frame on a new host.
pub fn drawn(capabilities: Capabilities, backdrop: &Backdrop, view: &View) -> Shot {
    Host::new(capabilities).frame(backdrop, view)
}

pub struct Host {
    pub tessellator: Tessellator,
    device: Device,
}

struct Device {
    capabilities: Capabilities,
    textures: HashMap<TextureId, Shot>,
    screen: Surface,
}

impl Host {
    pub fn new(capabilities: Capabilities) -> Self {
        let device =
            Device { capabilities, textures: HashMap::new(), screen: Surface::new([0; 2]) };
        Self { tessellator: tessellator(capabilities), device }
    }

    pub fn frame(&mut self, backdrop: &Backdrop, view: &View) -> Shot {
        self.begin(view);
        self.draw(backdrop, view, ..);
        self.shot()
    }

    pub fn begin(&mut self, view: &View) {
        for id in self.tessellator.begin_frame() {
            self.device.textures.remove(id).expect("a dropped texture exists");
        }
        let held = self.device.textures.values().map(|shot| 4 * shot.pixels.len() as u64);
        assert_eq!(self.tessellator.texture_bytes(), held.sum::<u64>());
        self.device.screen = Surface::new(view.size());
    }

    pub fn draw(&mut self, backdrop: &Backdrop, view: &View, layers: impl RangeBounds<usize>) {
        self.device.draw(self.tessellator.list(backdrop, view, layers).unwrap());
    }

    pub fn draw_sprite(&mut self, backdrop: &Backdrop, view: &View, name: &str, at: [f64; 2]) {
        self.device.draw(self.tessellator.sprite(backdrop, view, name, at, 0).unwrap());
    }

    pub fn shot(&self) -> Shot {
        self.device.screen.shot()
    }
}

impl Device {
    fn draw(&mut self, data: DrawData<'_>) {
        let Self { capabilities, textures, screen } = self;
        for texture in data.textures {
            check_passes(texture, capabilities);
            let made = Shot::new(texture.size, &texture.pixels());
            assert!(textures.insert(texture.id, made).is_none(), "an id is in use");
        }
        check_batches(&data, capabilities);
        let mut scratch = Surface::new(data.scratch_size);
        for batch in data.batches {
            let finished = (batch.texture == TextureId::SCRATCH)
                .then(|| std::mem::replace(&mut scratch, Surface::new(data.scratch_size)));
            let finished = finished.map(|surface| match capabilities.alpha {
                Alpha::Premultiplied => surface.shot(),
                Alpha::Straight => Shot { pixels: surface.shot().straight(), size: surface.size },
            });
            let sampler = Sampler {
                texture: finished.as_ref().unwrap_or_else(|| &textures[&batch.texture]),
                smooth: batch.smooth,
                alpha: capabilities.alpha,
                factors: batch.factors,
            };
            let target = if batch.on_scratch { &mut scratch } else { &mut *screen };
            if capabilities.geometry == Geometry::Rectangles {
                data.rectangles_of(batch).iter().for_each(|one| target.rectangle(one, &sampler));
                continue;
            }
            let vertices = data.vertices_of(batch);
            for triangle in data.indices_of(batch).as_chunks::<3>().0 {
                target.triangle(triangle.map(|index| vertices[usize::from(index)]), &sampler);
            }
        }
    }
}

fn check_batches(data: &DrawData<'_>, capabilities: &Capabilities) {
    let (mut next, max) = (0, capabilities.max_batch_quads);
    for batch in data.batches {
        assert!(batch.first == next && batch.count > 0, "{batch:?}");
        next += batch.count;
        assert_eq!(batch.first / max, (next - 1) / max);
        assert!(capabilities.splits_solid || batch.blend != BlendMode::Opaque);
        let colors: Vec<_> = match capabilities.geometry {
            Geometry::Triangles => {
                data.vertices_of(batch).iter().map(|v| (v.color, v.added)).collect()
            }
            Geometry::Rectangles => {
                data.rectangles_of(batch).iter().map(|r| (r.color, r.added)).collect()
            }
        };
        assert_eq!(batch.plain, colors.iter().all(|&colors| colors == ([255; 4], [0; 4])));
        for (color, added) in colors {
            assert!(capabilities.tints || color[..3].iter().all(|&level| level >= color[3]));
            assert!(capabilities.adds_color || added == [0; 4]);
            let opacity = if capabilities.alpha == Alpha::Straight { 255 } else { color[3] };
            let of_batch =
                batch.added.map(|level| (u32::from(level) * u32::from(opacity) / 255) as u8);
            assert!((0..4).all(|c| of_batch[c].abs_diff(added[c]) <= 3), "{batch:?} {added:?}");
        }
    }
    assert_eq!(next as usize, data.quad_count());
}

/// What a host that carries out the blits itself relies on.
fn check_passes(texture: &Texture, capabilities: &Capabilities) {
    assert_eq!(texture.passes.last().unwrap().size, texture.size);
    for (index, pass) in texture.passes.iter().enumerate() {
        let sides = 1..=capabilities.max_texture_size;
        assert!(pass.size.iter().all(|side| sides.contains(side)), "{:?}", pass.size);
        let mut written = vec![false; (pass.size[0] * pass.size[1]) as usize];
        for blit in texture.blits_of(pass) {
            assert!(lies_within(blit.to.map(|n| n as f32), pass.size));
            let read = blit.index as usize;
            match blit.source {
                BlitSource::Image => assert!(lies_within(blit.from, texture.images[read].size())),
                BlitSource::Pass => {
                    assert!(lies_within(blit.from, texture.passes[..index][read].size))
                }
                BlitSource::Color | BlitSource::HostedImage => {}
            }
            let [left, top, width, height] = blit.to;
            for y in top..top + height {
                let row = &mut written[(y * pass.size[0] + left) as usize..][..width as usize];
                assert!(!row.contains(&true), "blits overlap");
                row.fill(true);
            }
        }
    }
}
