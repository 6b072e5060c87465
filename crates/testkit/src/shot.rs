//! Pixels in memory, as tests make and inspect them.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use crankie_core::{Color, Image};

/// Premultiplied RGBA pixels: a frame, or a piece of test art.
#[derive(Clone, PartialEq, Eq)]
pub struct Shot {
    /// The width and height.
    pub size: [u32; 2],
    /// Row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

impl Shot {
    /// Takes premultiplied RGBA bytes.
    #[track_caller]
    pub fn new(size: [u32; 2], rgba: &[u8]) -> Self {
        assert_eq!(rgba.len(), (size[0] * size[1] * 4) as usize, "bytes for {size:?} pixels");
        Self { size, pixels: rgba.as_chunks().0.to_vec() }
    }

    /// Takes RGBA bytes with straight alpha, as `crankie render` writes them.
    #[track_caller]
    pub fn from_straight(size: [u32; 2], rgba: &[u8]) -> Self {
        let straight = Self::new(size, rgba);
        Self::paint(size, |x, y| straight.at(x, y))
    }

    /// Asks `color` for each pixel, with straight alpha.
    pub fn paint(size: [u32; 2], mut color: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let pixels = (0..size[0] * size[1]).map(|index| {
            Color(color(index % size[0], index / size[0]))
                .premultiplied(1.0)
                .map(|level| level.round() as u8)
        });
        Self { size, pixels: pixels.collect() }
    }

    /// The pixel in column `x` of row `y`.
    #[track_caller]
    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.row(y)[x as usize]
    }

    /// The pixels of row `y`.
    #[track_caller]
    pub fn row(&self, y: u32) -> &[[u8; 4]] {
        &self.pixels[(y * self.size[0]) as usize..][..self.size[0] as usize]
    }

    /// Whether every pixel has full alpha.
    pub fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[3] == 255)
    }

    /// The same pixels as art for a scene.
    pub fn image(&self) -> Image {
        Image::from_premultiplied(self.size[0], self.size[1], self.pixels.concat())
            .expect("a valid size")
    }

    /// The same pixels with straight alpha.
    pub fn straight(&self) -> Vec<[u8; 4]> {
        let straight = self.pixels.iter().map(|&[red, green, blue, alpha]| {
            let divided =
                |level| (f64::from(level) * 255.0 / f64::from(alpha.max(1))).round() as u8;
            [divided(red), divided(green), divided(blue), alpha]
        });
        straight.collect()
    }

    /// Writes a PNG file.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let mut encoder =
            png::Encoder::new(BufWriter::new(File::create(path)?), self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.straight().as_flattened())?;
        Ok(writer.finish()?)
    }
}

impl std::fmt::Debug for Shot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Shot({}×{})", self.size[0], self.size[1])
    }
}
