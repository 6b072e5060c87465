//! Decoded pixels.

use std::fmt;

use crate::{Error, limits};

/// A decoded image file or atlas page: premultiplied sRGB RGBA, row by row from the top.
pub struct Image {
    size: [u32; 2],
    rgba: Vec<u8>,
}

impl Image {
    /// Takes RGBA bytes with straight alpha, as image files hold them.
    pub fn from_straight(width: u32, height: u32, mut rgba: Vec<u8>) -> Result<Self, Error> {
        rgba.chunks_mut(256).for_each(|run| premultiply(run.as_chunks_mut().0));
        Self::from_premultiplied(width, height, rgba)
    }

    /// Takes RGBA bytes that are premultiplied already.
    pub fn from_premultiplied(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, Error> {
        Self::check_size([width, height])?;
        let needed = width as usize * height as usize * 4;
        if rgba.len() != needed {
            let given = rgba.len();
            return Err(Error::new(format!(
                "an image of {width}×{height} takes {needed} bytes of RGBA, not {given}"
            )));
        }
        Ok(Self { size: [width, height], rgba })
    }

    /// Refuses a size that is empty or past [`limits::SIDE`].
    pub fn check_size([width, height]: [u32; 2]) -> Result<(), Error> {
        let most = limits::SIDE;
        if (1..=most).contains(&width) && (1..=most).contains(&height) {
            return Ok(());
        }
        Err(Error::new(format!("each side must be 1 to {most} pixels, not {width}×{height}")))
    }

    /// The width and height, in texels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// All texels, row by row.
    pub fn texels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.size[0], self.size[1])
    }
}

fn premultiply(run: &mut [[u8; 4]]) {
    // Most runs of a background are wholly solid or wholly clear, and need no arithmetic.
    let (all, any) = run.iter().fold((u32::MAX, 0), |(all, any), texel| {
        let bits = u32::from_le_bytes(*texel);
        (all & bits, any | bits)
    });
    if all >> 24 == 255 || any == 0 {
        return;
    }
    if any >> 24 == 0 {
        return run.fill([0; 4]);
    }
    for texel in run {
        let alpha = u32::from(texel[3]);
        for channel in &mut texel[..3] {
            *channel = ((u32::from(*channel) * alpha + 127) / 255) as u8;
        }
    }
}
