//! Hands batches to macroquad as meshes.

use crankie_core::quads::{DrawData, Texture, TextureTable};
use macroquad::prelude::*;

use crate::materials::material;
use crate::output::Output;

pub(crate) struct Painter {
    pub textures: TextureTable<Texture2D>,
    mesh: Mesh,
}

impl Painter {
    pub fn new() -> Self {
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Self { textures: TextureTable::default(), mesh }
    }

    pub fn upload(&mut self, textures: &[Texture]) {
        for new in textures {
            let [width, height] = new.size.map(|side| side as u16);
            let texture = Texture2D::from_rgba8(width, height, &new.pixels());
            texture.set_filter(if new.smooth { FilterMode::Linear } else { FilterMode::Nearest });
            self.textures.insert(new.id, texture);
        }
    }

    /// It leaves its last material set, because any change of material ends a draw call.
    pub fn paint(&mut self, data: DrawData<'_>, output: &Output) {
        self.upload(data.textures);
        for batch in data.batches {
            self.mesh.vertices.clear();
            self.mesh.vertices.extend(data.vertices_of(batch).iter().map(|vertex| Vertex {
                position: output.to_world(vertex.position.into()).extend(0.0),
                uv: vertex.uv.into(),
                color: vertex.color,
                normal: vertex.added.map(f32::from).into(),
            }));
            data.indices_of(batch).clone_into(&mut self.mesh.indices);
            self.mesh.texture = Some(self.textures[batch.texture].clone());
            gl_use_material(material(batch.blend));
            draw_mesh(&self.mesh);
        }
        self.mesh.texture = None;
    }
}
