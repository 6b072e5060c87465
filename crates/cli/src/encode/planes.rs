//! A frame as video encoders take it: planes of BT.709 Y, Cb and Cr at 4:2:0, and perhaps of alpha.
//!
//! These are three eighths of the bytes of RGBA, whose way through a pipe would cost more than
//! drawing and converting together.

use super::Pixel;

const FRACTION_BITS: u32 = 15;
/// BT.709's weights of red, green and blue, scaled to the limited range of video.
const LUMA: [i32; 3] = [5983, 20127, 2032];
const BLUENESS: [i32; 3] = [-3298, -11094, 14392];
const REDNESS: [i32; 3] = [14392, -13072, -1320];

/// Converts frames of one size into a buffer that it reuses.
pub struct Planes {
    size: [usize; 2],
    has_alpha: bool,
    bytes: Vec<u8>,
}

impl Planes {
    /// Planes of `size`. Where that is larger than a frame, its last column and row are repeated.
    pub fn new(size: [u32; 2], has_alpha: bool) -> Self {
        Self { size: size.map(|side| side as usize), has_alpha, bytes: Vec::new() }
    }

    /// What ffmpeg calls this layout.
    pub fn name(&self) -> &'static str {
        if self.has_alpha { "yuva420p" } else { "yuv420p" }
    }

    /// The planes of a frame that is `width` pixels wide, one after another.
    pub fn convert(&mut self, pixels: &[Pixel], width: usize) -> &[u8] {
        let [columns, rows] = self.size;
        let row = |y: usize| &pixels[(y * width).min(pixels.len() - width)..][..width];
        let bytes = &mut self.bytes;
        bytes.clear();
        for y in 0..rows {
            bytes.extend(row(y).iter().map(|pixel| weigh(LUMA, &[*pixel], 16)));
            bytes.resize((y + 1) * columns, bytes[bytes.len() - 1]);
        }
        for weights in [BLUENESS, REDNESS] {
            for y in (0..rows).step_by(2) {
                let ((upper, upper_end), (lower, lower_end)) =
                    (row(y).as_chunks(), row(y + 1).as_chunks());
                let blocks = upper.iter().zip(lower);
                bytes.extend(blocks.map(|(&[a, b], &[c, d])| weigh(weights, &[a, b, c, d], 128)));
                bytes.extend(
                    upper_end.iter().zip(lower_end).map(|(&a, &b)| weigh(weights, &[a, b], 128)),
                );
            }
        }
        for y in (0..rows).filter(|_| self.has_alpha) {
            let end = bytes.len() + columns;
            bytes.extend(row(y).iter().map(|pixel| pixel[3]));
            bytes.resize(end, bytes[bytes.len() - 1]);
        }
        bytes
    }
}

/// `base` plus the weighted mean colour of `pixels`, of which there are 1, 2 or 4.
#[inline(always)]
fn weigh<const N: usize>(weights: [i32; 3], pixels: &[Pixel; N], base: i32) -> u8 {
    // Whole words vectorise where single bytes of each pixel do not.
    let sum = |shift: u32| {
        pixels.iter().map(|pixel| (i32::from_le_bytes(*pixel) >> shift) & 0xFF).sum::<i32>()
    };
    let bits = FRACTION_BITS + N.ilog2();
    let weighted = weights[0] * sum(0) + weights[1] * sum(8) + weights[2] * sum(16);
    ((weighted + (base << bits) + (1 << (bits - 1))) >> bits) as u8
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
            assert_eq!(Planes::new([2, 2], false).convert(&[pixel], 1), [y, y, y, y, cb, cr]);
            assert_eq!(
                Planes::new([3, 1], true).convert(&[pixel; 3], 3),
                [y, y, y, cb, cb, cr, cr, 9, 9, 9]
            );
        }
    }
}
