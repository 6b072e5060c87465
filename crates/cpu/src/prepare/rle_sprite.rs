//! A small picture at the size that it shows at, with a list of the vectors that are not clear.

use std::ops::Range;

use crankie_core::Picture;
use rustc_hash::FxHashMap;

use super::strips::Strips;
use crate::Pixel;
use crate::target::Order;

/// Clear rows above the picture: one that is mixed into its first, and one for a vector that starts
/// to the left of that.
const TOP: usize = 2;

/// All that tells a picture's sprites apart.
#[derive(Clone, Copy, PartialEq)]
pub struct RleKey {
    /// Pixels to a texel.
    pub zoom: [u32; 2],
    pub flip: [bool; 2],
    pub order: Order,
}

/// One vector of pixels in a row.
#[derive(Clone, Copy)]
pub struct Chunk {
    /// Where the bytes of its first tap start.
    pub source: u32,
    pub x: u16,
    pub y: u16,
}

/// Chunks that do not overlap, row by row.
pub struct Chunks {
    list: Vec<Chunk>,
    /// Where each row starts in the list, and where the last ends.
    starts: Vec<u32>,
}

impl Chunks {
    fn new(list: Vec<Chunk>, rows: usize) -> Self {
        let starts = (0..=rows)
            .map(|y| list.partition_point(|chunk| usize::from(chunk.y) < y) as u32)
            .collect();
        Self { list, starts }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    #[inline(always)]
    pub fn in_rows(&self, rows: &Range<usize>) -> &[Chunk] {
        &self.list[self.starts[rows.start] as usize..self.starts[rows.end] as usize]
    }
}

/// All that a sprite draws. It reaches one row and one column past the picture.
pub struct Encoding {
    pub solid: Chunks,
    pub translucent: Chunks,
    pub strips: Strips,
}

pub struct RleSprite {
    pub key: RleKey,
    /// Row by row, with clear pixels all round, and then the different chunks of `snapped`.
    pub pixels: Vec<Pixel>,
    pub stride: usize,
    /// The pixels outside which it is clear.
    pub bounds: [Range<i32>; 2],
    /// For standing on whole pixels.
    pub snapped: Encoding,
    /// For standing between pixels, where each is mixed with those above it and to its left.
    pub shifted: Encoding,
}

impl RleSprite {
    /// For vectors of `lanes` pixels.
    pub fn new(picture: &Picture, key: RleKey, lanes: usize) -> Self {
        let [width, height] = [0, 1].map(|a| (picture.size()[a] * key.zoom[a]) as usize);
        let stride = 1 + width + lanes;
        let mut pixels = vec![[0; 4]; stride * (TOP + height + 1)];
        let mut texels = vec![[0; 4]; picture.size()[0] as usize];
        let texel = |a: usize, pixel: usize| {
            let texel = pixel as u32 / key.zoom[a];
            if key.flip[a] { picture.size()[a] - 1 - texel } else { texel }
        };
        let (mut start, mut end) = ([width as i32 + 1, height as i32 + 1], [0; 2]);
        for (y, row) in pixels.chunks_mut(stride).skip(TOP).take(height).enumerate() {
            picture.read_row(texel(1, y), &mut texels);
            for (x, pixel) in row[1..=width].iter_mut().enumerate() {
                *pixel = key.order.arrange(texels[texel(0, x) as usize]);
                if *pixel != [0; 4] {
                    start = [start[0].min(x as i32), start[1].min(y as i32)];
                    end = [end[0].max(x as i32 + 1), y as i32 + 1];
                }
            }
        }
        let encoding = |taps: &[usize]| encode(&pixels, stride, lanes, taps);
        let (mut snapped, shifted) = (encoding(&[0]), encoding(&[stride + 1, stride, 1, 0]));
        let pixels = with_chunks_apart(&pixels, &mut snapped, lanes);
        Self { key, pixels, stride, bounds: [0, 1].map(|a| start[a]..end[a]), snapped, shifted }
    }

    /// Where the bytes of the pixel above and to the left of this one start. It may wrap.
    #[inline(always)]
    pub fn source(&self, x: i32, y: i32) -> u32 {
        (4 * ((y + TOP as i32 - 1) * self.stride as i32 + x)) as u32
    }
}

/// Lists the chunks of a sprite whose pixels are each mixed from those that lie `taps` before it.
fn encode(pixels: &[Pixel], stride: usize, lanes: usize, taps: &[usize]) -> Encoding {
    let is_clear = |at: usize| taps.iter().all(|tap| pixels[at - tap] == [0; 4]);
    let is_solid = |at: usize| taps.iter().all(|tap| pixels[at - tap][3] == 255);
    let (rows, mut chunks) = (pixels.len() / stride - TOP, Vec::new());
    for y in 0..rows {
        let (row, mut next) = ((y + TOP) * stride + 1, 0);
        while let Some(x) = (next..stride - lanes).find(|x| !is_clear(row + x)) {
            next = x + lanes;
            let chunk = Chunk { source: 4 * (row + x - taps[0]) as u32, x: x as u16, y: y as u16 };
            chunks.push((chunk, (row + x..row + next).all(is_solid)));
        }
    }
    // A few solid chunks save less than a loop of their own costs.
    let sets_apart = chunks.iter().filter(|(_, solid)| *solid).count() >= rows;
    let of_kind = |wanted: bool| {
        let chunks = chunks.iter().filter(|(_, solid)| (*solid && sets_apart) == wanted);
        Chunks::new(chunks.map(|(chunk, _)| *chunk).collect(), rows)
    };
    let strips = Strips::new([stride - lanes, rows], lanes, |x, y| {
        let at = (y + TOP) * stride + 1 + x;
        [!is_clear(at), is_solid(at)]
    });
    Encoding { solid: of_kind(true), translucent: of_kind(false), strips }
}

/// `pixels`, and after them one aligned copy of each different chunk of `encoding`, which then
/// points there. Drawn art has few, and so they stay in the processor's nearest cache. After each
/// comes what it keeps of the pixels behind it.
fn with_chunks_apart(pixels: &[Pixel], encoding: &mut Encoding, lanes: usize) -> Vec<Pixel> {
    let Encoding { solid, translucent, .. } = encoding;
    let mut all = Vec::with_capacity(
        pixels.len() + (2 * (solid.list.len() + translucent.list.len()) + 1) * lanes,
    );
    all.extend_from_slice(pixels);
    all.resize(all.len() + all.as_ptr_range().end.addr().wrapping_neg() / 4 % lanes, [0; 4]);
    let mut copies = FxHashMap::default();
    for chunk in solid.list.iter_mut().chain(&mut translucent.list) {
        let own = &pixels[chunk.source as usize / 4..][..lanes];
        chunk.source = *copies.entry(own).or_insert_with(|| {
            all.extend_from_slice(own);
            all.extend(own.iter().map(|pixel| kept(pixel[3])));
            4 * (all.len() - 2 * lanes) as u32
        });
    }
    all
}

/// [`kernels::kept`](crate::simd::kernels::kept) of one pixel with this `alpha`.
fn kept(alpha: u8) -> Pixel {
    let clear = u32::from(!alpha);
    ((clear + (clear >> 7)) * 0x1_0001).to_ne_bytes()
}
