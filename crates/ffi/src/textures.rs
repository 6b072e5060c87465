//! New textures: finished pixels, or the copies from which the host builds them.

use std::ptr::null;

use crankie_core::quads::{Blit, BlitSource, Texture, TextureId};

use crate::error::Failure;

/// A texture to create, with no mipmaps and no wrapping.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrankieTexture {
    /// How quads name it. Ids are small and dense, so they can index an array.
    pub id: u32,
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// Whether it is sampled bilinearly, and not by the nearest texel.
    pub smooth: bool,
    /// RGB to multiply the last sheet by. `pixels` have it already.
    pub tint: [u8; 3],
    /// RGBA in rows from the top, with the host's kind of alpha; null if the host `makes_textures`.
    pub pixels: *const u8,
    /// If the host `makes_textures`, the sheets to make in order. The last is the texture.
    pub sheets: *const CrankieSheet,
    /// How many there are.
    pub sheet_count: u32,
}

/// A clear canvas to copy onto.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrankieSheet {
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// The copies, which never overlap.
    pub copies: *const CrankieCopy,
    /// How many there are.
    pub copy_count: u32,
}

/// What a copy reads from.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrankieSource {
    /// The external image whose id is `index`.
    Image,
    /// The earlier sheet of this texture at `index`.
    Sheet,
    /// Nothing but `color`.
    Color,
}

/// One rectangle copied onto a sheet, as by a canvas's `drawImage` or `fillRect`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrankieCopy {
    /// What it reads from.
    pub source: CrankieSource,
    /// Which image or sheet.
    pub index: u32,
    /// x, y, width and height in the source as it lies.
    pub from: [f32; 4],
    /// x, y, width and height in the sheet.
    pub to: [u32; 4],
    /// RGBA with straight alpha.
    pub color: [u8; 4],
    /// Whether it is mirrored in the sheet's x, and in its y, after transposing.
    pub flip: [bool; 2],
    /// Whether the sheet's x runs along the source's y.
    pub transposed: bool,
    /// Whether the source is sampled bilinearly.
    pub smooth: bool,
}

/// The textures of the last draw, and all that they point to.
#[derive(Default)]
pub(crate) struct NewTextures {
    host_makes_them: bool,
    /// Set for good once a texture could not be described, as it will not be listed again.
    refusal: Option<&'static str>,
    sizes: Vec<[u32; 2]>,
    textures: Vec<CrankieTexture>,
    pixels: Vec<Vec<u8>>,
    sheets: Vec<Vec<CrankieSheet>>,
    copies: Vec<Vec<CrankieCopy>>,
}

impl NewTextures {
    pub fn new(host_makes_them: bool) -> Self {
        Self { host_makes_them, ..Self::default() }
    }

    pub fn size(&self, id: TextureId) -> [u32; 2] {
        self.sizes[id.0 as usize]
    }

    pub fn describe(&mut self, textures: &[Texture]) -> Result<&[CrankieTexture], Failure> {
        self.textures.clear();
        self.pixels.clear();
        self.sheets.clear();
        self.copies.clear();
        self.refusal = self.refusal.or_else(|| self.add_all(textures).err());
        self.refusal.map_or(Ok(&self.textures), |why| Err(why.into()))
    }

    fn add_all(&mut self, textures: &[Texture]) -> Result<(), &'static str> {
        #[cfg(feature = "pixels")]
        if !self.host_makes_them && !crate::room::has_room_for(bytes_to_paint(textures)) {
            return Err("there is not enough memory for this scene's textures; \
                        go on with a new `CrankieQuads`");
        }
        textures.iter().try_for_each(|texture| self.add(texture))
    }

    fn add(&mut self, texture: &Texture) -> Result<(), &'static str> {
        let &Texture { id: TextureId(id), size: [width, height], smooth, tint, .. } = texture;
        self.sizes.resize(self.sizes.len().max(id as usize + 1), [0; 2]);
        self.sizes[id as usize] = texture.size;
        let (pixels, sheets, sheet_count) = match self.host_makes_them {
            true => (null(), self.sheets_of(texture)?, texture.passes.len() as u32),
            false => (self.pixels_of(texture)?, null(), 0),
        };
        let new = CrankieTexture { id, width, height, smooth, tint, pixels, sheets, sheet_count };
        self.textures.push(new);
        Ok(())
    }

    fn pixels_of(&mut self, texture: &Texture) -> Result<*const u8, &'static str> {
        let is_external =
            |copy: &Blit| copy.source == BlitSource::HostedImage;
        let mut copies = texture.blits.iter();
        if !cfg!(feature = "pixels") || copies.any(is_external) {
            return Err("crankie lacks this scene's pixels, so the host must set `makes_textures`");
        }
        Ok(hold(&mut self.pixels, texture.pixels()))
    }

    fn sheets_of(&mut self, texture: &Texture) -> Result<*const CrankieSheet, &'static str> {
        let mut sheets = Vec::new();
        for sheet in &texture.passes {
            let mut copies = Vec::new();
            for copy in texture.blits_of(sheet) {
                copies.push(for_c(copy)?);
            }
            let ([width, height], copy_count) = (sheet.size, copies.len() as u32);
            let copies = hold(&mut self.copies, copies);
            sheets.push(CrankieSheet { width, height, copies, copy_count });
        }
        Ok(hold(&mut self.sheets, sheets))
    }
}

/// The most that is held at once: every texture, and the sheets on the way to one of them.
#[cfg(feature = "pixels")]
fn bytes_to_paint(textures: &[Texture]) -> u64 {
    let bytes = |[width, height]: [u32; 2]| 4 * u64::from(width) * u64::from(height);
    let on_the_way = |texture: &Texture| -> u64 {
        texture.passes.iter().rev().skip(1).map(|sheet| bytes(sheet.size)).sum()
    };
    let finished: u64 = textures.iter().map(|texture| bytes(texture.size)).sum();
    finished + textures.iter().map(on_the_way).max().unwrap_or(0)
}

fn hold<T>(held: &mut Vec<Vec<T>>, items: Vec<T>) -> *const T {
    let first = items.as_ptr();
    held.push(items);
    first
}

fn for_c(copy: &Blit) -> Result<CrankieCopy, &'static str> {
    let source = match copy.source {
        BlitSource::HostedImage => CrankieSource::Image,
        BlitSource::Pass => CrankieSource::Sheet,
        BlitSource::Color => CrankieSource::Color,
        BlitSource::Image => return Err("a host that `makes_textures` needs external images"),
    };
    let &Blit { index, color, from, to, flip, transposed, smooth, .. } = copy;
    Ok(CrankieCopy { source, index, from, to, color, flip, transposed, smooth })
}
