//! Text on a tinted panel over the picture. The font is built in, so it works on any machine.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

const WEIGHT: FontWeight = FontWeight::Regular;
const INK: u32 = 0xFF_FF_FF;
const PANEL_OPACITY: u8 = 215;

/// A window's pixels, as `0x00RRGGBB`.
pub struct Overlay<'a> {
    /// Rows from the top.
    pub pixels: &'a mut [u32],
    /// Pixels in a row.
    pub width: usize,
    /// Device pixels to a logical pixel.
    pub pixel_ratio: f64,
}

/// Where on the left edge a panel stands.
pub enum Corner {
    /// At the top.
    Top,
    /// At the bottom.
    Bottom,
}

impl Overlay<'_> {
    /// Draws `text`, wrapped to the window, on a panel of `color`.
    pub fn panel(&mut self, text: &str, corner: Corner, color: u32) {
        let size = if self.pixel_ratio < 1.5 { RasterHeight::Size20 } else { RasterHeight::Size32 };
        let [advance, line_height] = [get_raster_width(WEIGHT, size), size.val()];
        let margin = advance;
        let text = text.replace('\t', " ");
        let lines = textwrap::wrap(&text, (self.width / advance).saturating_sub(4).max(1));
        let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let [width, height] =
            [longest * advance, lines.len() * line_height].map(|side| side + 2 * margin);
        let window_height = self.pixels.len() / self.width;
        let top = match corner {
            Corner::Top => margin,
            Corner::Bottom => window_height.saturating_sub(height + margin),
        };

        for y in top..(top + height).min(window_height) {
            self.blend([margin, y], std::iter::repeat_n(PANEL_OPACITY, width), color);
        }
        for (line, y) in lines.iter().zip((top + margin..window_height).step_by(line_height)) {
            for (letter, x) in line.chars().zip((2 * margin..).step_by(advance)) {
                let glyph = [letter, char::REPLACEMENT_CHARACTER]
                    .into_iter()
                    .find_map(|c| get_raster(c, WEIGHT, size));
                for (coverage, y) in glyph.iter().flat_map(|glyph| glyph.rows()).zip(y..) {
                    self.blend([x, y], coverage.iter().copied(), INK);
                }
            }
        }
    }

    /// Paints `color` rightwards from a pixel, as far as the window goes.
    fn blend(&mut self, [x, y]: [usize; 2], coverage: impl Iterator<Item = u8>, color: u32) {
        let Some(row) = self.pixels.chunks_exact_mut(self.width).nth(y) else { return };
        for (pixel, coverage) in row.iter_mut().skip(x).zip(coverage) {
            let (under, over, coverage) =
                (pixel.to_le_bytes(), color.to_le_bytes(), u16::from(coverage));
            let mix = |i: usize| {
                ((u16::from(over[i]) * coverage + u16::from(under[i]) * (255 - coverage)) / 255)
                    as u8
            };
            *pixel = u32::from_le_bytes([mix(0), mix(1), mix(2), 0]);
        }
    }
}
