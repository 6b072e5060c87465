//! A frame as video encoders take it: planes of BT.709 Y, Cb and Cr at 4:2:0, and perhaps of alpha.
//!
//! These are three eighths of the bytes of RGBA, whose way through a pipe would cost more than
//! drawing and converting together.

use crankie_tools::encode::Pixel;
use yuv::{BufferStoreMut, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix};

/// Converts frames of one size into a buffer that it reuses.
pub struct Planes {
    size: [u32; 2],
    has_alpha: bool,
    /// The frame with its last column and row repeated, if it is smaller than the planes.
    padded: Vec<Pixel>,
    bytes: Vec<u8>,
}

impl Planes {
    /// Planes of `size`, which may be a column and a row larger than a frame.
    pub fn new(size: [u32; 2], has_alpha: bool) -> Self {
        Self { size, has_alpha, padded: Vec::new(), bytes: Vec::new() }
    }

    /// What ffmpeg calls this layout.
    pub fn name(&self) -> &'static str {
        if self.has_alpha { "yuva420p" } else { "yuv420p" }
    }

    /// The planes of a frame that is `columns` pixels wide, one after another.
    pub fn convert(&mut self, frame: &[Pixel], columns: usize) -> &[u8] {
        let ([width, height], mut pixels) = (self.size, frame);
        let [luma, chroma] = [1, 2].map(|by| (width.div_ceil(by) * height.div_ceil(by)) as usize);
        if frame.len() < luma {
            self.padded.clear();
            for row in frame.chunks(columns).chain(frame.rchunks(columns)).take(height as usize) {
                self.padded.extend_from_slice(row);
                self.padded.extend(row.last().filter(|_| columns < width as usize));
            }
            pixels = &self.padded;
        }

        self.bytes.resize(luma + 2 * chroma, 0);
        let (y, rest) = self.bytes.split_at_mut(luma);
        let (u, v) = rest.split_at_mut(chroma);
        let [y_plane, u_plane, v_plane] = [y, u, v].map(BufferStoreMut::Borrowed);
        let (y_stride, u_stride, v_stride) = (width, width.div_ceil(2), width.div_ceil(2));
        let mut planes = YuvPlanarImageMut {
            y_plane,
            y_stride,
            u_plane,
            u_stride,
            v_plane,
            v_stride,
            width,
            height,
        };
        let (range, matrix, mode) =
            (YuvRange::Limited, YuvStandardMatrix::Bt709, YuvConversionMode::Professional);
        yuv::rgba_to_yuv420(&mut planes, pixels.as_flattened(), 4 * width, range, matrix, mode)
            .expect("the planes have the frame's size");
        if self.has_alpha {
            self.bytes.extend(pixels.iter().map(|pixel| pixel[3]));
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
        }
    }
}
