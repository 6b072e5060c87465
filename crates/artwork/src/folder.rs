//! Where a scene's files go.

use std::{fs, ops::RangeInclusive, path::PathBuf};

use anyhow::{Context, Result};

use crate::paint::Canvas;

/// The folder of one scene.
pub struct Folder(PathBuf);

impl Folder {
    /// Opens the folder, making it if need be.
    pub fn create(path: PathBuf) -> Result<Self> {
        fs::create_dir_all(&path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(Self(path))
    }

    /// Writes `canvas` as a PNG with a palette, which keeps the repository small.
    pub fn save(&self, name: &str, canvas: &Canvas) -> Result<()> {
        let (palette, indices) = reduce_colors(canvas.to_straight_rgba().as_chunks().0)?;
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, canvas.width() as u32, canvas.height() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(
            palette
                .iter()
                .flat_map(|&[red, green, blue, _]| [red, green, blue])
                .collect::<Vec<_>>(),
        );
        encoder.set_trns(palette.iter().map(|color| color[3]).collect::<Vec<_>>());
        encoder.set_compression(png::Compression::High);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.write_header()?.write_image_data(&indices)?;
        self.write(name, &bytes)
    }

    /// Writes any other file.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.0.join(name);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
    }
}

/// At most 256 colours, and each pixel's index among them. Clear, translucent and solid pixels get
/// colours of their own, so that what was solid hides just as much afterwards.
fn reduce_colors(pixels: &[[u8; 4]]) -> Result<(Vec<[u8; 4]>, Vec<u8>)> {
    let (mut palette, mut indices) = (vec![[0; 4]], vec![0; pixels.len()]);
    let with_alpha = |alphas: RangeInclusive<u8>| -> Vec<usize> {
        (0..pixels.len()).filter(|&i| alphas.contains(&pixels[i][3])).collect()
    };
    let (translucent, solid) = (with_alpha(1..=254), with_alpha(255..=255));
    let translucent_share =
        (translucent.len() * 255 / (translucent.len() + solid.len())).clamp(48, 224);
    for (group, share) in [(translucent, translucent_share), (solid, 255)] {
        if group.is_empty() {
            continue;
        }
        let bytes: Vec<u8> = group.iter().flat_map(|&i| pixels[i]).collect();
        let image = quantizr::Image::new(&bytes, group.len(), 1)?;
        let mut options = quantizr::Options::default();
        options.set_max_colors(share.min(256 - palette.len()) as i32)?;
        let mut result = quantizr::QuantizeResult::quantize(&image, &options);
        result.set_dithering_level(0.0)?;
        let mut chosen = vec![0; group.len()];
        result.remap_image(&image, &mut chosen)?;
        for (&i, choice) in group.iter().zip(chosen) {
            indices[i] = palette.len() as u8 + choice;
        }
        let colors = result.get_palette();
        palette
            .extend(colors.entries[..colors.count as usize].iter().map(|c| [c.r, c.g, c.b, c.a]));
    }
    Ok((palette, indices))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_palette_keeps_clear_pixels_clear_and_solid_ones_solid() {
        let pixels: Vec<[u8; 4]> = (0..=255)
            .flat_map(|red| [0, 1, 254, 255].map(|alpha| [red, !red, red / 2, alpha]))
            .collect();
        let (palette, indices) = super::reduce_colors(&pixels).unwrap();
        for (pixel, index) in pixels.iter().zip(indices) {
            let alpha = palette[usize::from(index)][3];
            assert_eq!((alpha == 0, alpha == 255), (pixel[3] == 0, pixel[3] == 255));
        }
    }
}
