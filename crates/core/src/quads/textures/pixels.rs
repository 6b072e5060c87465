//! Carries out a texture's blits, for hosts that upload pixels.
//!
//! Fresh memory costs more than filtering does. So a pass that is read only about once is never
//! stored: its reader paints the band of it that it needs, which stays in the processor's cache.

use std::ops::Range;

use super::texture::{Blit, BlitSource, Texture};
use crate::quads::capabilities::Alpha;
use crate::{Color, per_axis};

type Texel = [u8; 4];
/// Columns and rows.
type Window = [Range<usize>; 2];

/// The rows of a blit that are sampled from one band of a pass.
const BAND_ROWS: usize = 32;

impl Texture {
    /// The texels as RGBA, row by row from the top, tinted and with the host's kind of alpha.
    /// Hosted images are left clear.
    pub fn pixels(&self) -> Vec<u8> {
        let mut read = vec![0.0; self.passes.len()];
        for blit in self.blits.iter().filter(|blit| blit.source == BlitSource::Pass) {
            read[blit.index as usize] += blit.from[2] * blit.from[3];
        }
        let mut painter = Painter { texture: self, stored: Vec::new() };
        for (index, pass) in self.passes.iter().enumerate() {
            let [width, height] = pass.size.map(|side| side as usize);
            let is_stored = index + 1 == read.len() || read[index] > 1.5 * (width * height) as f32;
            painter.stored.push(is_stored.then(|| {
                let mut texels = vec![[0; 4]; width * height];
                painter.paint(index, &[0..width, 0..height], &mut texels, width);
                texels
            }));
        }
        let mut texels = painter.stored.pop().flatten().unwrap_or_default();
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

struct Painter<'a> {
    texture: &'a Texture,
    /// The passes so far, each if it is stored.
    stored: Vec<Option<Vec<Texel>>>,
}

impl Painter<'_> {
    /// Paints `window` of a pass on clear texels, whose rows are `stride` apart.
    fn paint(&self, pass: usize, window: &Window, target: &mut [Texel], stride: usize) {
        for blit in self.texture.blits_of(&self.texture.passes[pass]) {
            let to = blit.to.map(|side| side as usize);
            let shown =
                per_axis(|a| window[a].start.max(to[a])..window[a].end.min(to[a] + to[a + 2]));
            if shown.iter().all(|side| !side.is_empty()) {
                let [left, top] = per_axis(|a| shown[a].start - window[a].start);
                let part = per_axis(|a| shown[a].start - to[a]..shown[a].end - to[a]);
                self.blit(blit, &part, &mut target[top * stride + left..], stride);
            }
        }
    }

    /// Paints `part` of a blit, which counts from the blit's own top-left.
    fn blit(&self, blit: &Blit, part: &Window, target: &mut [Texel], stride: usize) {
        let index = blit.index as usize;
        let (source, size) = match blit.source {
            BlitSource::HostedImage => return,
            BlitSource::Color => {
                let texel = Color(blit.color).premultiplied(1.0).map(|level| (level + 0.5) as u8);
                let rows = target.chunks_mut(stride).take(part[1].len());
                return rows.for_each(|row| row[..part[0].len()].fill(texel));
            }
            BlitSource::Image => {
                (Some(self.texture.images[index].texels()), self.texture.images[index].size())
            }
            BlitSource::Pass => (self.stored[index].as_deref(), self.texture.passes[index].size),
        };
        let [mut columns, mut rows] = per_axis(|a| blit.taps(a, part[a].clone(), size));
        if let Some(source) = source {
            let steps = if blit.transposed { [size[0] as usize, 1] } else { [1, size[0] as usize] };
            rebase(&mut columns, 0, steps[0]);
            rebase(&mut rows, 0, steps[1]);
            return sample(source, &columns, &rows, target, stride);
        }
        let across = hull(&columns);
        if is_in_a_row(&columns) && is_in_a_row(&rows) {
            return self.paint(index, &[across, hull(&rows)], target, stride);
        }
        rebase(&mut columns, across.start, 1);
        let mut band = Vec::new();
        for (rows, target) in rows.chunks_mut(BAND_ROWS).zip(target.chunks_mut(BAND_ROWS * stride))
        {
            let down = hull(rows);
            band.clear();
            band.resize(across.len() * down.len(), [0; 4]);
            rebase(rows, down.start, across.len());
            self.paint(index, &[across.clone(), down], &mut band, across.len());
            sample(&band, &columns, rows, target, stride);
        }
    }
}

/// The two source texels that one column or row is mixed from, and the share of the second in 256ths.
type Tap = ([usize; 2], u32);

impl Blit {
    /// Where these columns (`a` is 0) or rows of `to` are read from, in a source of `size`.
    fn taps(&self, a: usize, lines: Range<usize>, size: [u32; 2]) -> Vec<Tap> {
        let along = a ^ usize::from(self.transposed);
        let (start, length) = (f64::from(self.from[along]), f64::from(self.from[along + 2]));
        let (count, last) = (self.to[a + 2], size[along] - 1);
        let tap = |index: u32| {
            let index = if self.flip[a] { count - 1 - index } else { index };
            let centre = start + (f64::from(index) + 0.5) * length / f64::from(count);
            let fixed = match self.smooth {
                true => ((centre - 0.5) * 256.0 + 0.5) as u32,
                false => centre as u32 * 256,
            };
            let texels = [fixed / 256, fixed.div_ceil(256)];
            (texels.map(|texel| texel.min(last) as usize), fixed % 256)
        };
        (lines.start as u32..lines.end as u32).map(tap).collect()
    }
}

/// All that `taps` read. They run one way or the other.
fn hull(taps: &[Tap]) -> Range<usize> {
    let [one, other] = [taps[0].0, taps[taps.len() - 1].0];
    one[0].min(other[0])..one[1].max(other[1]) + 1
}

/// Turns texels into offsets from `first`, where each is `step` on from the last.
fn rebase(taps: &mut [Tap], first: usize, step: usize) {
    taps.iter_mut().for_each(|tap| tap.0 = tap.0.map(|texel| (texel - first) * step));
}

/// Whether `taps` read neighbouring texels as they are.
fn is_in_a_row(taps: &[Tap]) -> bool {
    taps.iter().zip(taps[0].0[0]..).all(|(tap, texel)| *tap == ([texel; 2], 0))
}

/// Fills a texel of `target` for each pairing of offsets into `source`.
fn sample(source: &[Texel], columns: &[Tap], rows: &[Tap], target: &mut [Texel], stride: usize) {
    let targets = target.chunks_mut(stride).map(|row| &mut row[..columns.len()]).zip(rows);
    if columns.iter().chain(rows).any(|tap| tap.1 != 0) {
        return resample(source, columns, targets);
    }
    let in_a_row = is_in_a_row(columns);
    for (row, &([line, _], _)) in targets {
        let line = &source[line..];
        if in_a_row {
            row.copy_from_slice(&line[columns[0].0[0]..][..row.len()]);
        } else {
            row.iter_mut().zip(columns).for_each(|(texel, tap)| *texel = line[tap.0[0]]);
        }
    }
}

/// Samples bilinearly: down first, and then across. Each step is a plain loop over levels, which
/// vectorises. Only passes are sampled so, and they are never transposed.
fn resample<'a>(
    source: &[Texel],
    columns: &[Tap],
    rows: impl Iterator<Item = (&'a mut [Texel], &'a Tap)>,
) {
    let (read, in_a_row) = (hull(columns), is_in_a_row(columns));
    // In 256ths of a level.
    let mut mixed = vec![[0_u16; 4]; read.end];
    let [mut lefts, mut rights] = [(); 2].map(|()| vec![[0_u16; 4]; columns.len()]);
    let shares: Vec<_> = columns.iter().map(|tap| [(tap.1 as u16) << 8; 4]).collect();
    for (row, &(lines, lower)) in rows {
        let [above, below] = lines.map(|line| source[line..][read.clone()].as_flattened());
        let (upper, lower, row) = (256 - lower as u16, lower as u16, row.as_flattened_mut());
        let down = above.iter().zip(below);
        let down = down.map(|(&above, &below)| u16::from(above) * upper + u16::from(below) * lower);
        if in_a_row {
            row.iter_mut().zip(down).for_each(|(level, sum)| *level = ((sum + 128) >> 8) as u8);
            continue;
        }
        mixed[read.start..].as_flattened_mut().iter_mut().zip(down).for_each(|(to, sum)| *to = sum);
        for ((left, right), (sides, _)) in lefts.iter_mut().zip(&mut rights).zip(columns) {
            (*left, *right) = (mixed[sides[0]], mixed[sides[1]]);
        }
        let sides = lefts.as_flattened().iter().zip(rights.as_flattened());
        for ((level, (&left, &right)), &share) in
            row.iter_mut().zip(sides).zip(shares.as_flattened())
        {
            let part = |sum: u16, share: u16| ((u32::from(sum) * u32::from(share)) >> 16) as u16;
            // The two parts are rounded down, which 2 more than a half makes up for.
            *level = ((part(left, !share) + part(right, share) + 130) >> 8) as u8;
        }
    }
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
