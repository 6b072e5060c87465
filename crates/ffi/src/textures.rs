//! New textures: finished pixels, or the passes from which the host builds them.

use std::ptr::null;

use crankie_core::Image;
use crankie_core::quads::{Blit, BlitSource, Pass, Texture};

/// A texture to create, with no mipmaps and no wrapping.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrankieTexture {
    /// How batches name it. Ids are small and dense, so they can index an array.
    pub id: u32,
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// Whether it is sampled bilinearly, and not at the nearest texel.
    pub smooth: bool,
    /// RGB to multiply the last pass by. `pixels` have it already.
    pub tint: [u8; 3],
    /// RGB that is then added to it, with straight alpha. `pixels` have it already.
    pub added: [u8; 3],
    /// RGBA in rows from the top, with the host's kind of alpha; null if the host `makes_textures`.
    pub pixels: *const u8,
    /// The passes that such a host makes in order. The last is the texture.
    pub passes: *const Pass,
    /// How many there are.
    pub pass_count: u32,
    /// The blits of all passes.
    pub blits: *const Blit,
    /// What blits from `CRANKIE_BLIT_SOURCE_IMAGE` read, by their `index`.
    pub images: *const CrankiePixels,
}

/// An image that crankie holds.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrankiePixels {
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// Premultiplied RGBA, in rows from the top.
    pub rgba: *const u8,
}

/// The textures of the last draw, and what they point to apart from the core's own.
#[derive(Default)]
pub(crate) struct NewTextures {
    host_makes_them: bool,
    textures: Vec<CrankieTexture>,
    pixels: Vec<Vec<u8>>,
    images: Vec<Vec<CrankiePixels>>,
}

impl NewTextures {
    pub fn new(host_makes_them: bool) -> Self {
        Self { host_makes_them, ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.textures.clear();
        self.pixels.clear();
        self.images.clear();
    }

    pub fn describe(&mut self, textures: &[Texture]) -> Result<&[CrankieTexture], &'static str> {
        self.clear();
        #[cfg(feature = "pixels")]
        if !self.host_makes_them && !crate::room::has_room_for(bytes_to_paint(textures)) {
            return Err("there is not enough memory for this scene's textures");
        }
        for texture in textures {
            let pixels = if self.host_makes_them { null() } else { self.pixels_of(texture)? };
            let images = texture.images.iter().map(|image| lent(image)).collect();
            self.textures.push(CrankieTexture {
                id: texture.id.0,
                width: texture.size[0],
                height: texture.size[1],
                smooth: texture.smooth,
                tint: texture.tint,
                added: texture.added,
                pixels,
                passes: texture.passes.as_ptr(),
                pass_count: texture.passes.len() as u32,
                blits: texture.blits.as_ptr(),
                images: hold(&mut self.images, images),
            });
        }
        Ok(&self.textures)
    }

    fn pixels_of(&mut self, texture: &Texture) -> Result<*const u8, &'static str> {
        let is_external = |blit: &Blit| blit.source == BlitSource::HostedImage;
        if !cfg!(feature = "pixels") || texture.blits.iter().any(is_external) {
            return Err("crankie lacks this scene's pixels, so the host must set `makes_textures`");
        }
        Ok(hold(&mut self.pixels, texture.pixels()))
    }
}

fn lent(image: &Image) -> CrankiePixels {
    let [width, height] = image.size();
    CrankiePixels { width, height, rgba: image.texels().as_ptr().cast() }
}

/// The most that is held at once: every texture, and the passes on the way to one of them.
#[cfg(feature = "pixels")]
fn bytes_to_paint(textures: &[Texture]) -> u64 {
    let bytes = |[width, height]: [u32; 2]| 4 * u64::from(width) * u64::from(height);
    let on_the_way = |texture: &Texture| -> u64 {
        texture.passes.iter().rev().skip(1).map(|pass| bytes(pass.size)).sum()
    };
    let finished: u64 = textures.iter().map(|texture| bytes(texture.size)).sum();
    finished + textures.iter().map(on_the_way).max().unwrap_or(0)
}

fn hold<T>(held: &mut Vec<Vec<T>>, items: Vec<T>) -> *const T {
    let first = items.as_ptr();
    held.push(items);
    first
}
