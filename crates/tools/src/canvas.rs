//! Pictures that are put together texel by texel.

use crankie::{Color, Picture, Rect};

use crate::encode::png::{self, Effort};

/// Premultiplied RGBA.
pub type Texel = [u8; 4];

/// An alpha that hides what lies behind, allowing for a brush that fell just short.
pub(crate) const OPAQUE: u8 = 250;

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

/// Whether a texel hides what lies behind it.
pub(crate) fn is_opaque(texel: Texel) -> bool {
    texel[3] >= OPAQUE
}

/// The lowest alpha, or 255 if there are no texels.
pub(crate) fn min_alpha(texels: &[Texel]) -> u8 {
    // The least of whole words vectorises, and alpha is their top byte.
    texels.iter().map(|&texel| u32::from_le_bytes(texel)).fold(!0, u32::min).to_le_bytes()[3]
}

/// `front` laid over `behind`.
pub(crate) fn over(behind: Texel, front: Texel) -> Texel {
    let rest = u32::from(u8::MAX - front[3]);
    std::array::from_fn(|c| {
        front[c].saturating_add(((u32::from(behind[c]) * rest + 127) / 255) as u8)
    })
}
