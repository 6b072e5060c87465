//! What a host can do.

use crate::backend::Paint;
use crate::{Error, KeyPath, Scene};

/// How a host's textures and colours hold alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alpha {
    /// Red, green and blue are multiplied by alpha already. Only this filters exactly.
    #[default]
    Premultiplied,
    /// They are not. Clear texels take the colour of their neighbours, so edges have no fringe.
    Straight,
}

/// What a host can do. The core makes up for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Host {
    /// The longest side of a texture or a [`Sheet`](super::Sheet), in texels: at least 64.
    pub texture_limit: u32,
    /// The kind of alpha in [`Texture::pixels`](super::Texture::pixels) and in a quad's colour.
    pub alpha: Alpha,
    /// Whether it can multiply a quad by a colour. If not, tints are baked into textures, and a
    /// quad's colour is white with an opacity.
    pub tints: bool,
    /// Which blend modes it has, by `Blend as usize`: normal, add, screen and multiply.
    pub blends: [bool; 4],
    /// Whether it gains from drawing without blending. Large solid parts then get their own quads.
    pub splits_solid: bool,
}

impl Default for Host {
    /// A GPU with premultiplied alpha, every blend mode and textures of up to 4,096 texels.
    fn default() -> Self {
        Self {
            texture_limit: 4096,
            alpha: Alpha::Premultiplied,
            tints: true,
            blends: [true; 4],
            splits_solid: true,
        }
    }
}

impl Host {
    /// The smallest [`Host::texture_limit`].
    pub const LEAST_TEXTURE_LIMIT: u32 = 64;

    /// Refuses a scene with a blend mode that this host lacks. Call it when a scene is loaded.
    pub fn check(&self, scene: &Scene) -> Result<(), Error> {
        let mut modes = scene.layers().iter().map(|layer| layer.blend as usize).enumerate();
        let Some((index, mode)) = modes.find(|&(_, mode)| !self.blends[mode]) else {
            return Ok(());
        };
        let name = ["normal", "add", "screen", "multiply"][mode];
        let message = format!("this host cannot blend with `{name}`; choose another mode");
        Err(KeyPath::of("layer").index(index).key("blend").error(message))
    }

    /// The tint that a texture must hold for `paint`.
    pub(super) fn baked_tint(&self, paint: &Paint) -> [u8; 3] {
        if self.tints { [255; 3] } else { paint.tint }
    }

    /// The colour of a quad with `paint` that covers this share of its pixels.
    pub(super) fn color(&self, paint: &Paint, share: f32) -> [u8; 4] {
        let scaled = paint.multiply.map(|channel| (f32::from(channel) * share + 0.5) as u8);
        let [red, green, blue] = if self.tints { paint.tint } else { [255; 3] };
        match self.alpha {
            Alpha::Premultiplied if self.tints => scaled,
            Alpha::Premultiplied => [scaled[3]; 4],
            Alpha::Straight => [red, green, blue, scaled[3]],
        }
    }
}
