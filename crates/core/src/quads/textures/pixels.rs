//! Carries out a texture's blits, for hosts that upload pixels.

use super::texture::{Blit, BlitSource, Texture};
use crate::quads::capabilities::Alpha;
use crate::{Color, per_axis};

type Texel = [u8; 4];

impl Texture {
    /// The texels as RGBA, row by row from the top, tinted and with the host's kind of alpha.
    /// Hosted images are left clear.
    pub fn pixels(&self) -> Vec<u8> {
        let mut last_reader = vec![0; self.passes.len()];
        for (index, pass) in self.passes.iter().enumerate() {
            self.blits_of(pass)
                .iter()
                .filter_map(Blit::pass)
                .for_each(|read| last_reader[read] = index);
        }
        let mut made: Vec<Vec<Texel>> = Vec::new();
        for (index, pass) in self.passes.iter().enumerate() {
            let [width, height] = pass.size.map(|side| side as usize);
            let mut texels = vec![[0; 4]; width * height];
            for blit in self.blits_of(pass) {
                let read = blit.index as usize;
                match blit.source {
                    BlitSource::HostedImage => {}
                    BlitSource::Image => {
                        let image = &self.images[read];
                        blit.copy(image.texels(), image.size(), &mut texels, width);
                    }
                    BlitSource::Pass => {
                        blit.copy(&made[read], self.passes[read].size, &mut texels, width);
                    }
                    BlitSource::Color => {
                        let levels = Color(blit.color).premultiplied(1.0);
                        let texel = levels.map(|channel| (channel + 0.5) as u8);
                        blit.rows(&mut texels, width).for_each(|row| row.fill(texel));
                    }
                }
            }
            let read = self.blits_of(pass).iter().filter_map(Blit::pass);
            read.filter(|&read| last_reader[read] == index).for_each(|read| made[read] = vec![]);
            made.push(texels);
        }
        let mut texels = made.pop().unwrap_or_default();
        if self.alpha == Alpha::Straight {
            straighten(&mut texels, self.size[0] as usize);
        }
        if (self.tint, self.added) != ([255; 3], [0; 3]) {
            self.bake_color(&mut texels);
        }
        texels.into_flattened()
    }

    fn bake_color(&self, texels: &mut [Texel]) {
        let ([red, green, blue], [r, g, b]) = (self.tint, self.added);
        let [tint, added] = [[red, green, blue, 255], [r, g, b, 0]].map(|by| by.map(u16::from));
        let min_weight = if self.alpha == Alpha::Straight { 255 } else { 0 };
        for texel in texels {
            let weight = u16::from(texel[3].max(min_weight));
            // `tint` and `added` come to at most 255, so the sum fits.
            *texel = std::array::from_fn(|c| {
                ((u16::from(texel[c]) * tint[c] + weight * added[c] + 127) / 255) as u8
            });
        }
    }
}

/// The two source texels that one column or row is mixed from, as offsets, and the share of the
/// second in 256ths.
type Tap = ([usize; 2], u32);

impl Blit {
    fn pass(&self) -> Option<usize> {
        (self.source == BlitSource::Pass).then_some(self.index as usize)
    }

    fn rows<'a>(
        &self,
        pass: &'a mut [Texel],
        width: usize,
    ) -> impl Iterator<Item = &'a mut [Texel]> {
        let [left, top, across, down] = self.to.map(|side| side as usize);
        pass[top * width..].chunks_mut(width).take(down).map(move |row| &mut row[left..][..across])
    }

    fn copy(&self, source: &[Texel], size: [u32; 2], pass: &mut [Texel], width: usize) {
        let [columns, rows] = per_axis(|a| self.taps(a, size));
        let targets = self.rows(pass, width).zip(&rows);
        if columns.iter().chain(&rows).any(|tap| tap.1 != 0) {
            return resample(source, &columns, targets);
        }
        let in_a_row = columns.windows(2).all(|pair| pair[1].0[0] == pair[0].0[0] + 1);
        for (row, &([line, _], _)) in targets {
            let line = &source[line..];
            if in_a_row {
                row.copy_from_slice(&line[columns[0].0[0]..][..row.len()]);
            } else {
                row.iter_mut().zip(&columns).for_each(|(texel, tap)| *texel = line[tap.0[0]]);
            }
        }
    }

    /// Where each column (`a` is 0) or row of `to` is read from, in a source of `size`.
    fn taps(&self, a: usize, size: [u32; 2]) -> Vec<Tap> {
        let along = a ^ usize::from(self.transposed);
        let (start, length) = (f64::from(self.from[along]), f64::from(self.from[along + 2]));
        let (count, last) = (self.to[a + 2], size[along] as usize - 1);
        let stride = [1, size[0] as usize][along];
        let tap = |index: u32| {
            let index = if self.flip[a] { count - 1 - index } else { index };
            let centre = start + (f64::from(index) + 0.5) * length / f64::from(count);
            let fixed =
                if self.smooth { (centre - 0.5) * 256.0 + 0.5 } else { centre.floor() * 256.0 };
            let first = fixed as usize / 256;
            ([first, first + 1].map(|texel| texel.min(last) * stride), fixed as u32 % 256)
        };
        (0..count).map(tap).collect()
    }
}

/// Samples bilinearly: down first, which vectorises, and then across. Only whole passes are sampled
/// so, and they are never transposed.
fn resample<'a>(
    source: &[Texel],
    columns: &[Tap],
    rows: impl Iterator<Item = (&'a mut [Texel], &'a Tap)>,
) {
    /// Two channels in one number, with room for their products.
    const PAIR: u64 = 0x0000_ffff_0000_ffff;
    let width = columns.iter().fold(0, |end, tap| end.max(tap.0[1] + 1));
    let mut mixed = vec![[0_u16; 4]; width];
    for (row, &(lines, lower)) in rows {
        let [above, below] = lines.map(|line| source[line..][..width].as_flattened());
        let (upper, lower) = (256 - lower as u16, lower as u16);
        for ((mixed, &above), &below) in mixed.as_flattened_mut().iter_mut().zip(above).zip(below) {
            *mixed = u16::from(above) * upper + u16::from(below) * lower;
        }
        for (texel, &(sides, share)) in row.iter_mut().zip(columns) {
            let (left, right) = (packed(mixed[sides[0]]), packed(mixed[sides[1]]));
            let pair = |shift: u32| {
                let sum = (left >> shift & PAIR) * u64::from(256 - share)
                    + (right >> shift & PAIR) * u64::from(share);
                (sum + 0x8000_0000_8000) >> 16 & 0xff_0000_00ff
            };
            let channels = pair(0) | pair(16) << 8;
            *texel = ((channels | channels >> 16) as u32).to_le_bytes();
        }
    }
}

fn packed([red, green, blue, alpha]: [u16; 4]) -> u64 {
    u64::from(red) | u64::from(green) << 16 | u64::from(blue) << 32 | u64::from(alpha) << 48
}

/// Divides by alpha, and gives each clear texel the colour of its most solid neighbour.
fn straighten(texels: &mut [Texel], width: usize) {
    for texel in texels.iter_mut().filter(|texel| texel[3] != 255) {
        *texel = Color::from_premultiplied(*texel).0;
    }
    let height = texels.len() / width;
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        if texels[y * width + x][3] > 0 {
            continue;
        }
        let around = |at: usize, count: usize| at.saturating_sub(1)..(at + 2).min(count);
        let near = around(y, height).flat_map(|line| &texels[line * width..][around(x, width)]);
        let best = near.fold([0; 4], |best, texel| if texel[3] > best[3] { *texel } else { best });
        texels[y * width + x] = [best[0], best[1], best[2], 0];
    }
}
