//! Where an image is clear and where it is solid.

use crate::{Error, Rect, per_axis};

/// The alpha of an image whose pixels stay with a host, block by block.
#[derive(Clone, Debug)]
pub struct Coverage {
    block: u32,
    cells: Vec<u8>,
}

impl Coverage {
    /// Takes one byte for each `block`×`block` texels, row by row: 0 if they are all clear, 255 if
    /// they are all solid, and anything else otherwise. Blocks at the right and bottom may be cut.
    pub fn new(block: u32, cells: Vec<u8>) -> Self {
        Self { block, cells }
    }

    pub(crate) fn check_covers(&self, size: [u32; 2]) -> Result<(), Error> {
        let (block, given) = (self.block, self.cells.len());
        let needed: usize = size.map(|side| side.div_ceil(block.max(1)) as usize).iter().product();
        if block > 0 && given == needed {
            return Ok(());
        }
        Err(Error::new(format!(
            "coverage takes blocks of at least 1 texel and, for this image, {needed} bytes; \
             not blocks of {block} and {given} bytes"
        )))
    }

    pub(crate) fn seen_in(&self, width: u32, rect: Rect) -> Seen {
        let at = rect.at.map(|start| start / self.block);
        let size = per_axis(|a| (rect.at[a] + rect.size[a]).div_ceil(self.block) - at[a]);
        let (all, any) = rows(&self.cells, width.div_ceil(self.block), Rect { at, size })
            .flatten()
            .fold((255, 0), |(all, any), cell| (all & cell, any | cell));
        Seen { art: any != 0, solid: all == 255 }
    }
}

/// What a rectangle of texels holds.
#[derive(Clone, Copy)]
pub(crate) struct Seen {
    /// Whether any of it may show.
    pub art: bool,
    /// Whether all of it is known to be solid.
    pub solid: bool,
}

impl Seen {
    pub fn in_texels(texels: &[[u8; 4]], width: u32, rect: Rect) -> Self {
        let (all, any) = rows(texels, width, rect).fold((u32::MAX, 0), |bits, row| {
            let row = row.iter().map(|texel| u32::from_le_bytes(*texel));
            row.fold(bits, |(all, any), texel| (all & texel, any | texel))
        });
        // Premultiplied light with no alpha shows too.
        Self { art: any != 0, solid: all >> 24 == 255 }
    }
}

fn rows<T>(cells: &[T], width: u32, rect: Rect) -> impl Iterator<Item = &[T]> {
    let Rect { at: [left, top], size: [across, down] } = rect;
    (top..top + down).map(move |y| &cells[(y * width + left) as usize..][..across as usize])
}
