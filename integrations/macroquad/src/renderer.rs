//! Hands the core's quads to macroquad's batcher.

use std::ops::RangeBounds;

use crankie_core::quads::{DrawList, Host, Quad, Quads, TextureId};
use crankie_core::{Backdrop, Error, View};
use macroquad::prelude::*;

use crate::materials::material;
use crate::output::Output;

/// macroquad cuts off a mesh that has more indices than its draw calls hold, 5,000 by default.
const QUADS_PER_MESH: usize = 64;

/// Draws any number of backdrops, and keeps their textures.
///
/// Start each frame with [`Renderer::begin_frame`]. A draw goes over what is there, in order with
/// macroquad's own, and leaves the default material set.
pub struct Renderer {
    quads: Quads,
    painter: Painter,
}

struct Painter {
    output: Output,
    /// By [`TextureId`].
    textures: Vec<Option<(Texture2D, [u32; 2])>>,
    mesh: Mesh,
}

impl Renderer {
    /// A renderer whose textures are at most 4,096 texels on a side. Larger art is split.
    pub fn new() -> Result<Self, Error> {
        Self::with_texture_limit(Host::default().texture_limit)
    }

    /// A renderer for a GPU with another limit on a texture's side.
    pub fn with_texture_limit(texture_limit: u32) -> Result<Self, Error> {
        let texture_limit = texture_limit.min(crankie_core::limits::SIDE);
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        let painter = Painter { output: Output::window()?, textures: Vec::new(), mesh };
        Ok(Self { quads: Quads::new(Host { texture_limit, ..Host::default() })?, painter })
    }

    /// Frees the textures that have gone out of use, and fits the draws that follow to the window.
    pub fn begin_frame(&mut self) -> Result<(), Error> {
        for &TextureId(id) in self.quads.begin_frame() {
            self.painter.textures[id as usize] = None;
        }
        self.follow_window()
    }

    /// Fits the draws that follow to the window, for macroquad's default camera.
    pub fn follow_window(&mut self) -> Result<(), Error> {
        self.painter.output = Output::window()?;
        Ok(())
    }

    /// Makes the draws that follow fill `camera`, which must be the one that is set. A scene unit
    /// is then a unit of the camera's world, and `backdrop`'s own camera is moved to match.
    pub fn follow_camera(
        &mut self,
        camera: &Camera2D,
        backdrop: &mut Backdrop,
    ) -> Result<(), Error> {
        self.painter.output = Output::of_camera(camera, backdrop)?;
        Ok(())
    }

    /// The view that is drawn, in device pixels, for the methods of [`Backdrop`] that take one.
    pub fn view(&self) -> View {
        self.painter.output.view
    }

    /// Draws `layers`: all with `..`, or those that [`Backdrop::layers`] gives.
    pub fn draw(&mut self, backdrop: &Backdrop, layers: impl RangeBounds<usize>) {
        let view = self.view();
        self.painter.paint(self.quads.list(backdrop, &view, layers));
    }

    /// Draws `frame` of the scene's sprite `name`, with its top-left at the world point `at`.
    pub fn draw_sprite(
        &mut self,
        backdrop: &Backdrop,
        name: &str,
        at: [f64; 2],
        frame: usize,
    ) -> Result<(), Error> {
        let view = self.view();
        self.painter.paint(self.quads.sprite(backdrop, &view, name, at, frame)?);
        Ok(())
    }
}

impl Painter {
    fn paint(&mut self, list: DrawList<'_>) {
        for new in list.textures {
            let (id, [width, height]) = (new.id.0 as usize, new.size);
            let texture = Texture2D::from_rgba8(width as u16, height as u16, &new.pixels());
            texture.set_filter(if new.smooth { FilterMode::Linear } else { FilterMode::Nearest });
            self.textures.resize(self.textures.len().max(id + 1), None);
            self.textures[id] = Some((texture, new.size));
        }
        let state = |quad: &Quad| (quad.texture, (!quad.solid).then_some(quad.blend));
        for run in list.quads.chunk_by(|one, next| state(one) == state(next)) {
            let (TextureId(id), blend) = state(&run[0]);
            let (texture, size) = self.textures[id as usize].clone().expect("it was made");
            self.mesh.texture = Some(texture);
            gl_use_material(material(blend));
            for quads in run.chunks(QUADS_PER_MESH) {
                self.mesh.vertices.clear();
                self.mesh.indices.clear();
                quads.iter().for_each(|quad| self.push(quad, size));
                draw_mesh(&self.mesh);
            }
        }
        self.mesh.texture = None;
        gl_use_default_material();
    }

    fn push(&mut self, quad: &Quad, texture_size: [u32; 2]) {
        let Output { corner, pixels_per_unit, .. } = self.output;
        let ([x, y, width, height], [left, top, right, bottom]) =
            (quad.dest, quad.uv(texture_size));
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
