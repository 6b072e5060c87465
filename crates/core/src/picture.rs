//! Still pictures, described as pieces of images, so that cutting and joining copy no pixels.

use std::sync::Arc;

use crate::{Error, Image, per_axis};

/// A rectangle of whole texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top-left corner.
    pub at: [u32; 2],
    /// The width and height.
    pub size: [u32; 2],
}

impl Rect {
    /// Refuses a rectangle that is empty or reaches outside a picture of `size`.
    pub fn check_within(self, size: [u32; 2]) -> Result<Self, Error> {
        let fits = |a: usize| {
            self.size[a] > 0 && self.at[a].checked_add(self.size[a]).is_some_and(|e| e <= size[a])
        };
        if fits(0) && fits(1) {
            return Ok(self);
        }
        let (Self { at: [x, y], size: [w, h] }, [width, height]) = (self, size);
        Err(Error::new(format!(
            "the rectangle [{x}, {y}, {w}, {h}] must have an area and lie within its {width}×{height} picture"
        )))
    }
}

impl From<[u32; 4]> for Rect {
    fn from([x, y, width, height]: [u32; 4]) -> Self {
        Self { at: [x, y], size: [width, height] }
    }
}

/// How a packer has turned a picture to fit it into a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// It is upright.
    None,
    /// It lies turned 90° clockwise.
    Clockwise,
    /// It lies turned 90° counter-clockwise.
    CounterClockwise,
}

/// A part of an image, and where it stands in a picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// The image that holds the texels.
    pub image: Arc<Image>,
    /// The top-left of the texels in that image.
    pub source: [u32; 2],
    /// Where they stand in the picture, upright.
    pub place: Rect,
    /// Whether the picture's x and y each run backwards through the image.
    pub flip: [bool; 2],
    /// Whether the picture's x runs along the image's y, and its y along the image's x.
    pub transposed: bool,
}

impl Piece {
    /// The image's texel that shows at `offset` from the top-left of [`Piece::place`].
    pub fn source_of(&self, offset: [u32; 2]) -> [u32; 2] {
        let along =
            per_axis(|a| if self.flip[a] { self.place.size[a] - 1 - offset[a] } else { offset[a] });
        per_axis(|a| self.source[a] + along[a ^ usize::from(self.transposed)])
    }

    /// The texels of the image that show in `size` texels at `offset`, as they lie there.
    pub(crate) fn source_rect(&self, offset: [u32; 2], size: [u32; 2]) -> Rect {
        let first = self.source_of(offset);
        let last = self.source_of(per_axis(|a| offset[a] + size[a] - 1));
        let size = per_axis(|a| size[a ^ usize::from(self.transposed)]);
        Rect { at: per_axis(|a| first[a].min(last[a])), size }
    }

    /// What is left of this piece within `rect`, placed from the corner of `rect`.
    pub(crate) fn cropped(&self, rect: Rect) -> Option<Self> {
        let start = per_axis(|a| self.place.at[a].max(rect.at[a]));
        let end =
            per_axis(|a| (self.place.at[a] + self.place.size[a]).min(rect.at[a] + rect.size[a]));
        if start[0] >= end[0] || start[1] >= end[1] {
            return None;
        }
        let place =
            Rect { at: per_axis(|a| start[a] - rect.at[a]), size: per_axis(|a| end[a] - start[a]) };
        let source = self.source_rect(per_axis(|a| start[a] - self.place.at[a]), place.size).at;
        Some(Self { source, place, ..self.clone() })
    }
}

/// A still picture: pieces that do not overlap, on a clear rectangle.
#[derive(Clone, Debug)]
pub struct Picture {
    size: [u32; 2],
    pieces: Vec<Piece>,
}

impl Picture {
    /// All of an image.
    pub fn whole(image: Arc<Image>) -> Self {
        let size = image.size();
        let place = Rect { at: [0, 0], size };
        let piece = Piece { image, source: [0, 0], place, flip: [false; 2], transposed: false };
        Self { size, pieces: vec![piece] }
    }

    /// An atlas frame: `rect` of `page`, as it lies there, turned upright and put at `offset` on a
    /// clear picture of the untrimmed `size`. What reaches outside that size is cut off.
    pub fn from_atlas(
        page: Arc<Image>,
        rect: Rect,
        turn: Turn,
        size: [u32; 2],
        offset: [i32; 2],
    ) -> Result<Self, Error> {
        Image::check_size(size)?;
        if rect.size.contains(&0) {
            // Packers trim a wholly clear frame to nothing.
            return Ok(Self { size, pieces: Vec::new() });
        }
        rect.check_within(page.size())?;
        let transposed = turn != Turn::None;
        let place = Rect {
            at: offset.map(|start| start.max(0).unsigned_abs()),
            size: per_axis(|a| rect.size[a ^ usize::from(transposed)]),
        };
        let flip = [turn == Turn::CounterClockwise, turn == Turn::Clockwise];
        let piece = Piece { image: page, source: rect.at, place, flip, transposed };
        let frame = Rect { at: offset.map(|start| start.min(0).unsigned_abs()), size };
        Ok(Self { size, pieces: piece.cropped(frame).into_iter().collect() })
    }

    /// The width and height, in texels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The parts that are not known to be clear.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The part within `rect`.
    pub fn cropped(&self, rect: Rect) -> Self {
        let pieces = self.pieces.iter().filter_map(|piece| piece.cropped(rect)).collect();
        Self { size: rect.size, pieces }
    }

    /// The mirror image along each axis that is true.
    pub fn flipped(mut self, flip: [bool; 2]) -> Self {
        for piece in &mut self.pieces {
            for a in (0..2).filter(|&a| flip[a]) {
                piece.place.at[a] = self.size[a] - piece.place.at[a] - piece.place.size[a];
                piece.flip[a] ^= true;
            }
        }
        self
    }

    /// The same with x and y swapped.
    pub fn transposed(mut self) -> Self {
        self.size.reverse();
        for piece in &mut self.pieces {
            piece.place.at.reverse();
            piece.place.size.reverse();
            piece.flip.reverse();
            piece.transposed ^= true;
        }
        self
    }

    /// Refuses a picture whose pixels stay with a host.
    pub(crate) fn check_readable(&self) -> Result<(), Error> {
        if self.pieces.iter().any(|piece| piece.image.host_id().is_some()) {
            return Err(Error::new(
                "`blur` needs the picture's pixels, which this host has not handed over",
            ));
        }
        Ok(())
    }

    /// Pictures that do not overlap, put at their top-left corners on a clear one of `size`.
    /// What reaches outside it is cut off.
    pub fn joined(size: [u32; 2], parts: impl IntoIterator<Item = (Self, [u32; 2])>) -> Self {
        let mut pieces = Vec::new();
        for (part, at) in parts {
            pieces.extend(part.pieces.into_iter().filter_map(|mut piece| {
                piece.place.at = per_axis(|a| piece.place.at[a] + at[a].min(size[a]));
                piece.cropped(Rect { at: [0, 0], size })
            }));
        }
        Self { size, pieces }
    }

    /// Writes row `y`, as premultiplied RGBA, to `row`, which is as long as the picture is wide.
    pub fn read_row(&self, y: u32, row: &mut [[u8; 4]]) {
        row.fill([0; 4]);
        for piece in &self.pieces {
            let Rect { at: [left, top], size: [width, height] } = piece.place;
            if !(top..top + height).contains(&y) || piece.image.host_id().is_some() {
                continue;
            }
            let span = &mut row[left as usize..][..width as usize];
            let (texels, stride) = (piece.image.texels(), piece.image.size()[0] as usize);
            let index = |x| {
                let [column, line] = piece.source_of([x, y - top]);
                line as usize * stride + column as usize
            };
            if piece.transposed || piece.flip[0] {
                (0..).zip(span).for_each(|(x, texel)| *texel = texels[index(x)]);
            } else {
                span.copy_from_slice(&texels[index(0)..][..width as usize]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_cuts_off_what_reaches_outside() {
        let image = Image::from_premultiplied(2, 1, vec![1, 1, 1, 1, 2, 2, 2, 2]).unwrap();
        let part = Picture::whole(Arc::new(image));
        let parts = [[0, 0], [3, 0], [u32::MAX, 0]].map(|at| (part.clone(), at));
        let mut row = [[9; 4]; 4];
        Picture::joined([4, 1], parts).read_row(0, &mut row);
        assert_eq!(row.map(|texel| texel[0]), [1, 2, 0, 1]);
    }
}
