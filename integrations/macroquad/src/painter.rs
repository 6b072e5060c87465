//! Hands draw lists to macroquad's batcher.

use crankie_core::quads::{DrawList, Quad, TextureTable};
use macroquad::prelude::*;

use crate::materials::material;
use crate::output::Output;

/// macroquad cuts off a mesh that has more indices than its draw calls hold, 5,000 by default.
const QUADS_PER_MESH: usize = 64;

pub(crate) struct Painter {
    /// Each with its size.
    pub textures: TextureTable<(Texture2D, [u32; 2])>,
    mesh: Mesh,
}

impl Painter {
    pub fn new() -> Self {
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Self { textures: TextureTable::default(), mesh }
    }

    /// It leaves its last material set, because any change of material ends a draw call.
    pub fn paint(&mut self, list: DrawList<'_>, output: &Output) {
        for new in list.textures {
            let [width, height] = new.size.map(|side| side as u16);
            let texture = Texture2D::from_rgba8(width, height, &new.pixels());
            texture.set_filter(if new.smooth { FilterMode::Linear } else { FilterMode::Nearest });
            self.textures.insert(new.id, (texture, new.size));
        }
        for run in list.runs() {
            let (texture, size) = self.textures[run.texture].clone();
            self.mesh.texture = Some(texture);
            gl_use_material(material(run.blend));
            for quads in run.quads.chunks(QUADS_PER_MESH) {
                self.mesh.vertices.clear();
                self.mesh.indices.clear();
                quads.iter().for_each(|quad| self.push(quad, size, output));
                draw_mesh(&self.mesh);
            }
        }
        self.mesh.texture = None;
    }

    fn push(&mut self, quad: &Quad, texture_size: [u32; 2], output: &Output) {
        let Output { corner, pixels_per_unit, .. } = *output;
        let [x, y, width, height] = quad.dest;
        let [left, top, right, bottom] = quad.uv(texture_size);
        let vertex = |x, y, u, v| Vertex {
            position: (corner + uvec2(x, y).as_dvec2() / pixels_per_unit).as_vec2().extend(0.0),
            uv: vec2(u, v),
            color: quad.color,
            normal: Vec4::ZERO,
        };
        let first = self.mesh.vertices.len() as u16;
        self.mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
        self.mesh.vertices.extend([
            vertex(x, y, left, top),
            vertex(x + width, y, right, top),
            vertex(x + width, y + height, right, bottom),
            vertex(x, y + height, left, bottom),
        ]);
    }
}
