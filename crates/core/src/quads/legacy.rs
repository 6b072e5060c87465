//! The earlier draw list, until its last user has moved to [`Tessellator`].
#![allow(missing_docs)]

use std::ops::RangeBounds;

use super::{Alpha, BlendMode, Capabilities, DrawData, Geometry, Tessellator, Texture, TextureId};
use crate::{Backdrop, Blend, Error, Scene, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Host {
    pub texture_limit: u32,
    pub alpha: Alpha,
    pub tints: bool,
    pub blends: [bool; 4],
    pub splits_solid: bool,
}

impl Default for Host {
    fn default() -> Self {
        let (alpha, blends) = (Alpha::Premultiplied, [true; 4]);
        Self { texture_limit: 4096, alpha, tints: true, blends, splits_solid: true }
    }
}

impl Host {
    pub const LEAST_TEXTURE_LIMIT: u32 = 64;

    pub fn check(&self, scene: &Scene) -> Result<(), Error> {
        Capabilities { blends: self.blends, ..Capabilities::default() }.check(scene)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    pub texture: TextureId,
    pub source: [f32; 4],
    pub dest: [u32; 4],
    pub color: [u8; 4],
    pub blend: Blend,
    pub flip: [bool; 2],
    pub solid: bool,
}

impl Quad {
    pub fn uv(&self, texture_size: [u32; 2]) -> [f32; 4] {
        std::array::from_fn(|side| {
            let a = side % 2;
            let far = (side >= 2) != self.flip[a];
            (self.source[a] + if far { self.source[a + 2] } else { 0.0 }) / texture_size[a] as f32
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run<'a> {
    pub texture: TextureId,
    pub blend: Option<Blend>,
    pub quads: &'a [Quad],
}

#[derive(Clone, Copy, Debug)]
pub struct DrawList<'a> {
    pub textures: &'a [Texture],
    pub quads: &'a [Quad],
    data: Option<DrawData<'a>>,
}

impl<'a> DrawList<'a> {
    pub fn overdraw(&self, view: &View) -> f64 {
        self.data.map_or(0.0, |data| data.overdraw(view))
    }

    pub fn stands_alone(&self, view: &View) -> bool {
        self.data.is_none_or(|data| data.stands_alone(view))
    }

    pub fn runs(&self) -> impl Iterator<Item = Run<'a>> + use<'a> {
        let state = |quad: &Quad| (quad.texture, (!quad.solid).then_some(quad.blend));
        self.quads.chunk_by(move |one, next| state(one) == state(next)).map(move |quads| {
            let (texture, blend) = state(&quads[0]);
            Run { texture, blend, quads }
        })
    }

    fn new(data: Option<DrawData<'a>>, quads: &'a mut Vec<Quad>) -> Self {
        use Blend::{Add, Multiply, Normal, Screen};
        quads.clear();
        let Some(data) = data else { return Self { textures: &[], quads, data } };
        for batch in data.batches.iter().filter(|batch| batch.texture != TextureId::SCRATCH) {
            quads.extend(data.rectangles_of(batch).iter().map(|rectangle| Quad {
                texture: batch.texture,
                source: rectangle.source,
                dest: rectangle.dest.map(|pixels| pixels as u32),
                color: rectangle.color,
                blend: [Normal, Add, Screen, Multiply, Normal][batch.blend as usize],
                flip: [rectangle.transform[0] < 0.0, rectangle.transform[3] < 0.0],
                solid: batch.blend == BlendMode::Opaque,
            }));
        }
        Self { textures: data.textures, quads, data: Some(data) }
    }
}

pub struct Quads {
    host: Host,
    tessellator: Tessellator,
    quads: Vec<Quad>,
    refusal: Option<Error>,
}

impl Quads {
    pub fn new(host: Host) -> Result<Self, Error> {
        let tessellator = Tessellator::new(Capabilities {
            max_texture_size: host.texture_limit,
            geometry: Geometry::Rectangles,
            alpha: host.alpha,
            tints: host.tints,
            adds_color: false,
            splits_solid: host.splits_solid,
            ..Capabilities::default()
        })?;
        Ok(Self { host, tessellator, quads: Vec::with_capacity(1024), refusal: None })
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    pub fn set_hiding(&mut self, hiding: bool) {
        self.tessellator.set_occlusion(hiding);
    }

    pub fn begin_frame(&mut self) -> &[TextureId] {
        self.tessellator.begin_frame()
    }

    pub fn list(
        &mut self,
        backdrop: &Backdrop,
        view: &View,
        layers: impl RangeBounds<usize>,
    ) -> DrawList<'_> {
        let data = self.tessellator.list(backdrop, view, layers);
        DrawList::new(data.map_err(|error| self.refusal = Some(error)).ok(), &mut self.quads)
    }

    pub fn sprite(
        &mut self,
        backdrop: &Backdrop,
        view: &View,
        name: &str,
        at: [f64; 2],
        frame: usize,
    ) -> Result<DrawList<'_>, Error> {
        let data = self.tessellator.sprite(backdrop, view, name, at, frame)?;
        Ok(DrawList::new(Some(data), &mut self.quads))
    }

    pub fn check_draws(&mut self) -> Result<(), Error> {
        self.refusal.take().map_or(Ok(()), Err)
    }

    pub fn texture_bytes(&self) -> u64 {
        self.tessellator.texture_bytes()
    }
}
