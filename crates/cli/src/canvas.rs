//! Pictures that a command puts together texel by texel.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use crankie::Picture;

/// Premultiplied RGBA.
pub type Texel = [u8; 4];

/// A picture that can be changed.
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

    /// Writes a PNG that decodes to exactly these texels.
    pub fn save(mut self, path: &Path) -> Result<()> {
        for [red, green, blue, alpha] in &mut self.texels {
            if let alpha @ 1..255 = u32::from(*alpha) {
                for channel in [red, green, blue] {
                    *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
                }
            }
        }
        let mut file = BufWriter::new(File::create(path)?);
        let mut encoder = png::Encoder::new(&mut file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        // These files are shipped, so their size counts for more than that of a frame.
        encoder.set_compression(png::Compression::Balanced);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.texels.as_flattened())?;
        writer.finish()?;
        Ok(file.flush()?)
    }
}
