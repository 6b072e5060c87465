//! The planes of samples that a Photoshop file keeps its pixels in.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use flate2::bufread::ZlibDecoder;

use super::cursor::Cursor;
use crate::error::DAMAGED;
use crate::layered::document::{Cel, Mask};
use crate::layered::raster::Bounds;
use crate::texel::to_8_bits;

/// A file, and how its samples are stored.
#[derive(Clone)]
pub(super) struct Samples {
    pub file: Arc<Vec<u8>>,
    /// 1 or 2.
    pub bytes: usize,
    pub is_gray: bool,
}

impl Samples {
    /// A layer's pixels, from the data of its red, green, blue and alpha channels.
    pub fn cel(&self, bounds: Bounds, channels: [Option<Range<usize>>; 4]) -> Cel {
        let samples = self.clone();
        let decode = move || {
            let mut texels = vec![[0, 0, 0, 255]; bounds.area() as usize];
            let [width, height] = bounds.size();
            for (channel, data) in channels.iter().enumerate() {
                let Some(data) = data.clone() else { continue };
                samples.read(data, [width, height], height, |y, row| {
                    samples.spread(row, channel, &mut texels[y * width..]);
                })?;
            }
            Ok(texels)
        };
        Cel { bounds, opacity: 255, z_index: 0, decode: Arc::new(decode) }
    }

    /// The merged picture, whose `planes` follow each other in one stream.
    pub fn merged(
        &self,
        size: [u32; 2],
        data: Range<usize>,
        planes: usize,
        has_alpha: bool,
    ) -> Cel {
        let (samples, bounds) = (self.clone(), Bounds::new([0, 0], size));
        let decode = move || {
            let mut texels = vec![[0, 0, 0, 255]; bounds.area() as usize];
            let ([width, height], colors) = (bounds.size(), if samples.is_gray { 1 } else { 3 });
            let wanted = planes.min(colors + usize::from(has_alpha));
            samples.read(data.clone(), [width, height * planes], height * wanted, |y, row| {
                let channel = if y / height < colors { y / height } else { 3 };
                samples.spread(row, channel, &mut texels[y % height * width..]);
            })?;
            // It is stored over white.
            for [rgb @ .., alpha] in texels.iter_mut().filter(|texel| (1..255).contains(&texel[3]))
            {
                let alpha = u32::from(*alpha);
                *rgb = rgb
                    .map(|level| !((u32::from(!level) * 255 + alpha / 2) / alpha).min(255) as u8);
            }
            Ok(texels)
        };
        Cel { bounds, opacity: 255, z_index: 0, decode: Arc::new(decode) }
    }

    /// A mask that has the level `outside` beyond its bounds.
    pub fn mask(&self, stored: Bounds, data: Range<usize>, outside: u8, density: u8) -> Mask {
        let samples = self.clone();
        let cover = move |bounds: Bounds| {
            let mut levels = vec![outside; bounds.area() as usize];
            let common = bounds.intersect(stored);
            if common.area() > 0 {
                let [left, top] = [0, 1].map(|a| (common.min[a] - stored.min[a]) as usize);
                let mut targets = bounds.rows_of(common);
                samples.read(data.clone(), stored.size(), top + common.size()[1], |y, row| {
                    if let Some(target) = (y >= top).then(|| targets.next()).flatten() {
                        levels[target].copy_from_slice(&row[left..][..common.size()[0]]);
                    }
                })?;
            }
            Ok(levels)
        };
        Mask { stored: stored.area(), passes: 1, density, cover: Box::new(cover) }
    }

    /// Refuses a stream that is shorter than its rows, where that shows without decoding it.
    pub fn check_length(
        &self,
        data: Range<usize>,
        [width, height]: [usize; 2],
    ) -> Result<(), String> {
        let mut data = Cursor::new(&self.file, data);
        let length = match data.u16()? {
            0 => (width * self.bytes) as u64 * height as u64,
            1 => row_lengths(&mut data, height)?.sum(),
            _ => 0,
        };
        data.take(length).map(drop)
    }

    fn spread(&self, row: &[u8], channel: usize, texels: &mut [[u8; 4]]) {
        let pairs = texels.iter_mut().zip(row);
        match self.is_gray && channel == 0 {
            true => pairs.for_each(|(texel, &level)| texel[..3].fill(level)),
            false => pairs.for_each(|(texel, &level)| texel[channel] = level),
        }
    }

    /// Hands the first `wanted` rows of a stream to `take`, with their numbers and at 8 bits.
    fn read(
        &self,
        data: Range<usize>,
        [width, height]: [usize; 2],
        wanted: usize,
        mut take: impl FnMut(usize, &[u8]),
    ) -> Result<(), String> {
        let mut data = Cursor::new(&self.file, data);
        let compression = data.u16()?;
        let mut lengths = row_lengths(&mut data, if compression == 1 { height } else { 0 })?;
        let mut zipped = matches!(compression, 2 | 3).then(|| ZlibDecoder::new(data.rest()));
        let mut row = vec![0; width * self.bytes];
        for y in 0..wanted {
            match (compression, &mut zipped) {
                (0, _) => row.copy_from_slice(data.take(width as u64 * self.bytes as u64)?.rest()),
                (1, _) => unpack_bits(data.take(lengths.next().unwrap_or(0))?.rest(), &mut row)
                    .ok_or(DAMAGED)?,
                (_, Some(zipped)) => zipped.read_exact(&mut row).map_err(|_| DAMAGED)?,
                _ => return Err(DAMAGED.into()),
            }
            self.narrow(&mut row, compression == 3);
            take(y, &row[..width]);
        }
        Ok(())
    }

    /// Leaves a row's levels at its start. If `is_predicted`, it holds the steps between them.
    fn narrow(&self, row: &mut [u8], is_predicted: bool) {
        if self.bytes == 2 {
            let mut level = 0_u16;
            for x in 0..row.len() / 2 {
                let sample = u16::from_be_bytes([row[2 * x], row[2 * x + 1]]);
                level = if is_predicted { level.wrapping_add(sample) } else { sample };
                row[x] = to_8_bits(level);
            }
        } else if is_predicted {
            (1..row.len()).for_each(|x| row[x] = row[x].wrapping_add(row[x - 1]));
        }
    }
}

fn row_lengths<'a>(
    data: &mut Cursor<'a>,
    rows: usize,
) -> Result<impl Iterator<Item = u64> + use<'a>, String> {
    let width = if data.large { 4 } else { 2 };
    let table = data.take(rows as u64 * width as u64)?.rest().chunks(width);
    Ok(table.map(|length| length.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte))))
}

/// Fills `row` from PackBits runs.
fn unpack_bits(mut packed: &[u8], mut row: &mut [u8]) -> Option<()> {
    while !row.is_empty() {
        match *packed.split_off_first()? {
            128 => {}
            count @ ..128 => {
                let literal = packed.split_off(..usize::from(count) + 1)?;
                let length = literal.len().min(row.len());
                row.split_off_mut(..length)?.copy_from_slice(&literal[..length]);
            }
            count => {
                let length = (257 - usize::from(count)).min(row.len());
                row.split_off_mut(..length)?.fill(*packed.split_off_first()?);
            }
        }
    }
    Some(())
}
