//! Decoded pixels.

use std::fmt;

use crate::backend::{Coverage, Seen};
use crate::{Error, Rect, limits};

/// A decoded image file or atlas page: premultiplied sRGB RGBA, row by row from the top.
pub struct Image {
    size: [u32; 2],
    rgba: Vec<u8>,
    /// The host's name for pixels that it keeps, and what is known of their alpha.
    hosted: Option<(u32, Option<Coverage>)>,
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
        Ok(Self { size: [width, height], rgba, hosted: None })
    }

    /// An image whose pixels stay with a host, which knows them as `id`. Only that host can draw
    /// it, from [quads](crate::quads). With no `coverage`, all of it counts as translucent.
    pub fn hosted(
        width: u32,
        height: u32,
        id: u32,
        coverage: Option<Coverage>,
    ) -> Result<Self, Error> {
        let size = [width, height];
        Self::check_size(size)?;
        coverage.as_ref().map_or(Ok(()), |coverage| coverage.check_covers(size))?;
        Ok(Self { size, rgba: Vec::new(), hosted: Some((id, coverage)) })
    }

    /// The host's name for the image, if it keeps the pixels.
    pub fn host_id(&self) -> Option<u32> {
        self.hosted.as_ref().map(|hosted| hosted.0)
    }

    /// Refuses a size that is empty or past [`limits::SIDE`].
    pub fn check_size([width, height]: [u32; 2]) -> Result<(), Error> {
        let max = limits::SIDE;
        if (1..=max).contains(&width) && (1..=max).contains(&height) {
            return Ok(());
        }
        Err(Error::new(format!("each side must be 1 to {max} pixels, not {width}×{height}")))
    }

    /// The width and height, in texels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// All texels, row by row. A hosted image has none.
    pub fn texels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// What `rect` may hold.
    pub(crate) fn seen_in(&self, rect: Rect) -> Seen {
        match &self.hosted {
            None => Seen::in_texels(self.texels(), self.size[0], rect),
            Some((_, Some(coverage))) => coverage.seen_in(self.size[0], rect),
            Some((_, None)) => Seen { art: true, solid: false },
        }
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
