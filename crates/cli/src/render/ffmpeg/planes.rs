//! A frame as video encoders take it: planes of BT.709 Y, Cb and Cr at 4:2:0, and perhaps of alpha.
//!
//! These are three eighths of the bytes of RGBA, whose way through a pipe would cost more than
//! drawing and converting together.

use crankie_tools::encode::Pixel;
use dcv_color_primitives::{ColorSpace, ImageFormat, PixelFormat, convert_image};

const ARGB: ImageFormat =
    ImageFormat { pixel_format: PixelFormat::Argb, color_space: ColorSpace::Rgb, num_planes: 1 };
const YUV: ImageFormat =
    ImageFormat { pixel_format: PixelFormat::I420, color_space: ColorSpace::Bt709, num_planes: 3 };

/// Converts frames of one size into a buffer that it reuses.
pub struct Planes {
    size: [u32; 2],
    has_alpha: bool,
    /// The rows that share one row of chroma, after one spare byte. That makes ARGB of their RGBA,
    /// to a converter that ignores alpha.
    argb: Vec<u8>,
    bytes: Vec<u8>,
}

impl Planes {
    /// Planes of `size`, which may be a column and a row larger than a frame.
    pub fn new(size: [u32; 2], has_alpha: bool) -> Self {
        Self { size, has_alpha, argb: vec![0], bytes: Vec::new() }
    }

    /// What ffmpeg calls this layout.
    pub fn name(&self) -> &'static str {
        if self.has_alpha { "yuva420p" } else { "yuv420p" }
    }

    /// The planes of a frame that is `columns` pixels wide, one after another. Its last column and
    /// row fill what it lacks.
    pub fn convert(&mut self, frame: &[Pixel], columns: usize) -> &[u8] {
        let [width, height] = self.size.map(|side| side as usize);
        let [luma, chroma] = [1, 2].map(|by| width.div_ceil(by) * height.div_ceil(by));
        self.bytes.resize(luma + 2 * chroma, 0);
        let (y, rest) = self.bytes.split_at_mut(luma);
        let (u, v) = rest.split_at_mut(chroma);
        let [u, v] = [u, v].map(|plane| plane.chunks_mut(width.div_ceil(2)));

        let mut rows = frame.chunks(columns).chain(frame.rchunks(columns));
        for ((y, u), v) in y.chunks_mut(2 * width).zip(u).zip(v) {
            let count = y.len() / width;
            self.argb.truncate(1);
            for row in rows.by_ref().take(count) {
                self.argb.extend_from_slice(row.as_flattened());
                self.argb.extend(row.last().filter(|_| columns < width).into_iter().flatten());
            }
            let (from, to) = (&[&self.argb[..]], &mut [y, u, v]);
            convert_image(width as u32, count as u32, &ARGB, None, from, &YUV, None, to)
                .expect("the planes have the rows' size");
        }
        if self.has_alpha {
            self.bytes.extend(frame.iter().map(|pixel| pixel[3]));
        }
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::Planes;

    #[test]
    fn colour_bars_have_their_standard_values() {
        for (pixel, [y, cb, cr]) in [
            ([0, 0, 0, 9], [16, 128, 128]),
            ([255, 255, 255, 9], [235, 128, 128]),
            ([255, 0, 0, 9], [63, 102, 240]),
            ([0, 255, 0, 9], [173, 42, 26]),
            ([0, 0, 255, 9], [32, 240, 118]),
        ] {
            let assert_near = |found: &[u8], wanted: &[u8]| {
                assert_eq!(found.len(), wanted.len());
                assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(*b) <= 1), "{found:?}");
            };
            assert_near(Planes::new([2, 2], false).convert(&[pixel], 1), &[y, y, y, y, cb, cr]);
            assert_near(
                Planes::new([3, 1], true).convert(&[pixel; 3], 3),
                &[y, y, y, cb, cb, cr, cr, 9, 9, 9],
            );
            // Wide enough for the vector path, with a column and a row left over.
            assert_near(
                Planes::new([67, 3], false).convert(&[pixel; 67 * 3], 67),
                &[vec![y; 67 * 3], vec![cb; 34 * 2], vec![cr; 34 * 2]].concat(),
            );
        }
    }
}
