//! What a host can do.

use crate::{Error, KeyPath, Scene, limits};

/// How a host's textures and colours hold alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alpha {
    /// Red, green and blue are multiplied by alpha already. Only this filters exactly.
    #[default]
    Premultiplied,
    /// They are not. Clear texels take the colour of their neighbours, so edges have no fringe.
    Straight,
}

/// What a host draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Geometry {
    /// Triangles with a colour at each [`Vertex`](super::Vertex).
    #[default]
    Triangles,
    /// [`Rectangle`](super::Rectangle)s of one colour each, as a 2D canvas does. Turned layers go
    /// by way of a scratch canvas.
    Rectangles,
}

/// What a host can do. The core makes up for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// The longest side of a texture or a [`Pass`](super::Pass), in texels: at least 64.
    pub max_texture_size: u32,
    /// No batch crosses a multiple of this many quads: 1 to [`limits::BATCH_QUADS`].
    pub max_batch_quads: u32,
    /// Whether it takes vertices or rectangles.
    pub geometry: Geometry,
    /// The kind of alpha in [`Texture::pixels`](super::Texture::pixels) and in colours.
    pub alpha: Alpha,
    /// Whether it can multiply a quad by a colour. If not, tint and haze are baked into textures,
    /// and a quad's colour is white with an opacity.
    pub tints: bool,
    /// Whether it heeds a quad's `added` colour. If not, hazy layers are baked into textures.
    pub adds_color: bool,
    /// Which blend modes it has, by `Blend as usize`: normal, add, screen and multiply.
    pub blends: [bool; 4],
    /// Whether it gains from drawing without blending. Solid parts then get batches of their own.
    pub splits_solid: bool,
}

impl Default for Capabilities {
    /// A GPU with premultiplied alpha, every blend mode and textures of up to 4,096 texels.
    fn default() -> Self {
        Self {
            max_texture_size: 4096,
            max_batch_quads: 8192,
            geometry: Geometry::Triangles,
            alpha: Alpha::Premultiplied,
            tints: true,
            adds_color: true,
            blends: [true; 4],
            splits_solid: true,
        }
    }
}

impl Capabilities {
    /// Refuses a scene with a blend mode that this host lacks, as listing it would.
    pub fn check(&self, scene: &Scene) -> Result<(), Error> {
        let mut modes = scene.layers().iter().map(|layer| layer.blend as usize).enumerate();
        let Some((index, mode)) = modes.find(|&(_, mode)| !self.blends[mode]) else {
            return Ok(());
        };
        let name = ["normal", "add", "screen", "multiply"][mode];
        let message = format!("this host cannot blend with `{name}`; choose another mode");
        Err(KeyPath::of("layer").index(index).key("blend").error(message))
    }

    /// Refuses sizes that are too small, and lowers those that are larger than is ever needed.
    pub(super) fn checked(self) -> Result<Self, Error> {
        let (size, min) = (self.max_texture_size, limits::MIN_TEXTURE_SIZE);
        if size < min {
            return Err(Error::new(format!(
                "the texture limit must be at least {min}, not {size}"
            )));
        }
        if self.max_batch_quads == 0 {
            return Err(Error::new("a batch must have room for at least 1 quad"));
        }
        Ok(Self {
            max_texture_size: size.min(limits::SIDE),
            max_batch_quads: self.max_batch_quads.min(limits::BATCH_QUADS),
            ..self
        })
    }
}
