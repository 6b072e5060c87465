//! Cuts pictures into the rectangles that go onto pages: without clear margins, and each only once.

use std::collections::HashMap;
use std::sync::Arc;

use crankie::limits::PIXEL_BYTES;
use crankie::{Error, Picture, Piece, Rect, Sprite};

use crate::canvas::visible_part;

/// Tells apart the texels that pieces show: the image, where in it, and which way round.
type Origin = (usize, Rect, [bool; 2], bool);

/// A piece, and where its top-left stands.
type Placed = (Origin, [u32; 2]);

/// One cut, and where its top-left stands.
#[derive(Clone, Copy)]
pub struct Part {
    /// The index in [`Cuts::pictures`].
    pub cut: usize,
    pub at: [u32; 2],
}

/// All that a pack has to store.
pub struct Cuts {
    pub pictures: Vec<Picture>,
    parts: HashMap<Origin, Vec<Part>>,
    /// The cuts that are whole pictures, by their size and pieces.
    wholes: HashMap<([u32; 2], Vec<Placed>), usize>,
    bytes: u64,
}

impl Cuts {
    /// Cuts every frame of `sprites`, so that no side is longer than `limit`.
    pub fn new<'a>(sprites: impl Iterator<Item = &'a Sprite>, limit: u32) -> Result<Self, Error> {
        let mut cuts =
            Self { pictures: Vec::new(), parts: HashMap::new(), wholes: HashMap::new(), bytes: 0 };
        for frame in sprites.flat_map(Sprite::frames) {
            for piece in frame.pieces() {
                if cuts.parts.contains_key(&origin(piece)) {
                    continue;
                }
                cuts.spend(piece.place.size)?;
                let parts = cuts.add(&frame.cropped(piece.place), limit);
                cuts.parts.insert(origin(piece), parts);
            }
        }
        Ok(cuts)
    }

    /// The index of a cut that is all of `picture`, however large and however clear.
    pub fn whole(&mut self, picture: &Picture) -> Result<usize, Error> {
        let pieces = picture.pieces().iter().map(|piece| (origin(piece), piece.place.at));
        let fresh = self.pictures.len();
        let cut = *self.wholes.entry((picture.size(), pieces.collect())).or_insert(fresh);
        if cut == fresh {
            self.spend(picture.size())?;
            self.pictures.push(picture.clone());
        }
        Ok(cut)
    }

    fn spend(&mut self, [width, height]: [u32; 2]) -> Result<(), Error> {
        self.bytes += 4 * u64::from(width) * u64::from(height);
        if self.bytes > PIXEL_BYTES {
            return Err(Error::new("the sprites come to over 1 GB of pixels; keep less"));
        }
        Ok(())
    }

    /// The cuts that make up one of the frames.
    pub fn parts_of<'a>(&'a self, frame: &'a Picture) -> impl Iterator<Item = Part> + 'a {
        frame.pieces().iter().flat_map(|piece| {
            let placed = |part: &Part| Part { at: sum(piece.place.at, part.at), ..*part };
            self.parts[&origin(piece)].iter().map(placed)
        })
    }

    fn add(&mut self, picture: &Picture, limit: u32) -> Vec<Part> {
        let Some(visible) = visible_part(picture) else { return Vec::new() };
        let (end, starts) = (sum(visible.at, visible.size), visible.at);
        let steps = |a: usize| (starts[a]..end[a]).step_by(limit as usize);
        let mut parts = Vec::new();
        for at in steps(1).flat_map(|y| steps(0).map(move |x| [x, y])) {
            let tile =
                picture.cropped(Rect { at, size: [0, 1].map(|a| limit.min(end[a] - at[a])) });
            let Some(kept) = visible_part(&tile) else { continue };
            parts.push(Part { cut: self.pictures.len(), at: sum(at, kept.at) });
            self.pictures.push(tile.cropped(kept));
        }
        parts
    }
}

fn origin(piece: &Piece) -> Origin {
    let source = Rect { at: piece.source, size: piece.place.size };
    (Arc::as_ptr(&piece.image).addr(), source, piece.flip, piece.transposed)
}

fn sum(a: [u32; 2], b: [u32; 2]) -> [u32; 2] {
    [a[0] + b[0], a[1] + b[1]]
}
