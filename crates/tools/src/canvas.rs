//! Pictures that are put together texel by texel.

use std::ops::Range;

use crankie::{Color, Picture, Rect};

use crate::encode::png::{self, Effort};
pub use crate::texel::Texel;

/// A picture that can be changed.
#[derive(Clone, Debug)]
pub struct Canvas {
    /// The width and height.
    pub size: [u32; 2],
    /// Row by row from the top.
    pub texels: Vec<Texel>,
}

impl Canvas {
    /// A canvas of one colour.
    pub fn new(size: [u32; 2], color: Texel) -> Self {
        Self { size, texels: vec![color; size[0] as usize * size[1] as usize] }
    }

    /// A copy of `picture`.
    pub fn of(picture: &Picture) -> Self {
        let mut canvas = Self::new(picture.size(), [0; 4]);
        canvas.paste(picture, [0, 0]);
        canvas
    }

    /// A copy of some columns of `picture` or, if `axis` is 1, of some rows.
    pub(crate) fn of_strip(picture: &Picture, axis: usize, lines: Range<u32>) -> Self {
        let mut strip = bounds(picture.size());
        (strip.at[axis], strip.size[axis]) = (lines.start, lines.len() as u32);
        Self::of(&picture.cropped(strip))
    }

    pub(crate) fn get(&self, [x, y]: [u32; 2]) -> Texel {
        self.texels[y as usize * self.size[0] as usize + x as usize]
    }

    /// The texels of row `y` from column `x` on.
    pub fn row_from(&mut self, [x, y]: [u32; 2]) -> &mut [Texel] {
        let width = self.size[0] as usize;
        &mut self.texels[y as usize * width..][x as usize..width]
    }

    /// Replaces the texels under `picture`, which must fit with its top-left at `left, top`.
    pub fn paste(&mut self, picture: &Picture, [left, top]: [u32; 2]) {
        let [width, height] = picture.size();
        for y in 0..height {
            picture.read_row(y, &mut self.row_from([left, top + y])[..width as usize]);
        }
    }

    /// A canvas of `size`, each of whose texels comes from the place that `source` gives.
    pub(crate) fn remapped(&self, size: [u32; 2], source: impl Fn([u32; 2]) -> [u32; 2]) -> Self {
        // Narrow stripes keep a transposition within the cache.
        const STRIPE: u32 = 32;
        let mut result = Self::new(size, [0; 4]);
        for left in (0..size[0]).step_by(STRIPE as usize) {
            for y in 0..size[1] {
                for (x, target) in (left..left + STRIPE).zip(result.row_from([left, y])) {
                    *target = self.get(source([x, y]));
                }
            }
        }
        result
    }

    pub(crate) fn transposed(&self) -> Self {
        self.remapped([self.size[1], self.size[0]], |[x, y]| [y, x])
    }

    /// A PNG file that decodes to exactly these texels.
    pub fn into_png(mut self) -> Vec<u8> {
        for texel in self.texels.iter_mut().filter(|texel| texel[3] < u8::MAX) {
            *texel = Color::from_premultiplied(*texel).0;
        }
        let mut file = Vec::new();
        png::encode(&self.texels, self.size, Effort::Asset, &mut file)
            .expect("a canvas has texels, as many as its size says");
        file
    }
}

/// All of a picture of this size.
pub(crate) fn bounds(size: [u32; 2]) -> Rect {
    Rect { at: [0, 0], size }
}

/// The smallest rectangle that holds every texel that is not clear.
pub fn visible_part(picture: &Picture) -> Option<Rect> {
    let [width, height] = picture.size();
    let mut row = vec![[0; 4]; width as usize];
    let (mut start, mut end) = ([width, height], [0, 0]);
    for y in 0..height {
        picture.read_row(y, &mut row);
        let shows = |texel: &[u8; 4]| texel[3] > 0;
        let Some(first) = row.iter().position(shows) else { continue };
        let last = row.iter().rposition(shows).unwrap_or(first);
        start = [start[0].min(first as u32), start[1].min(y)];
        end = [end[0].max(last as u32 + 1), y + 1];
    }
    (end[1] > 0).then(|| Rect { at: start, size: [end[0] - start[0], end[1] - start[1]] })
}
