//! What there is to know about one picture of a pack. Only a thumbnail of its pixels is kept.

use std::path::{Path, PathBuf};

use crankie::{Picture, Rect};

use crate::canvas::{Canvas, bounds};
use crate::hairlines;
use crate::pixel_art::PixelStats;
use crate::seams::Profile;
use crate::texel::{Texel, difference, is_opaque};

/// The most columns and rows of a thumbnail, and the texels in all of a pack's.
const THUMBNAIL: [u32; 2] = [576, 324];
const THUMBNAILS_AREA: usize = 32 << 20;

/// How the files of a picture go together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Single,
    /// End to end.
    Sequence,
    /// One after another in time.
    Animation,
    /// Lone objects of one kind, which share a layer.
    Scatter,
}

/// One picture.
#[derive(Clone)]
pub struct Art {
    /// The path that names it. With several files, it is what they have in common.
    pub path: PathBuf,
    pub files: Vec<PathBuf>,
    pub form: Form,
    pub size: [u32; 2],
    /// Whether the pictures of a row differ in height.
    pub is_ragged: bool,
    /// Whether its file has frames, with a timing of their own.
    pub is_animated: bool,
    /// What is left without the hairlines that would show as it repeats along each axis.
    pub crops: [Rect; 2],
    /// Whether next to nothing shows through it.
    pub solid: bool,
    /// Whether nothing at all shows through it.
    pub sealed: bool,
    /// The mean of its premultiplied texels.
    pub mean: [f64; 4],
    /// The share of each edge that is drawn on: `[[left, right], [top, bottom]]`.
    pub edges: [[f64; 2]; 2],
    /// Its two leftmost and its two rightmost columns, from left to right.
    pub sides: [Vec<Texel>; 4],
    /// Whether it follows itself without a seam, along each axis.
    pub tiles: [bool; 2],
    pub stats: PixelStats,
    /// The densest texel of each row that is drawn on. A thumbnail may miss a star or a bird.
    pub marks: Vec<([u32; 2], Texel)>,
    thumbnail: Canvas,
}

impl Art {
    /// Measures one of a pack's `count` pictures. If it may be `cropped`, hairlines do not count.
    pub fn measure(path: &Path, picture: &Picture, count: usize, cropped: bool) -> Self {
        let size = picture.size();
        let whole = bounds(size);
        let crops = [0, 1].map(|axis| {
            let hairline = cropped.then(|| hairlines::find(picture, axis)).flatten();
            hairline.map_or(whole, |hairline| hairline.crop(whole, axis))
        });
        let line = |axis: usize, index: u32| {
            let at = crops[axis].at[axis] + index.min(crops[axis].size[axis] - 1);
            Canvas::of_strip(picture, axis, at..at + 1).texels
        };
        let width = crops[0].size[0];
        let sides = [0, 1, width.saturating_sub(2), width].map(|x| line(0, x));
        let ends = [0, size[1]].map(|y| line(1, y));
        let drawn = |edge: &Vec<Texel>| {
            edge.iter().filter(|texel| texel[3] > 0).count() as f64 / edge.len() as f64
        };

        let shrink = 1 + (count * (THUMBNAIL[0] * THUMBNAIL[1]) as usize / THUMBNAILS_AREA).isqrt();
        let small = [0, 1].map(|a| size[a].min(THUMBNAIL[a] / shrink as u32).max(1));
        let picked = |a: usize, index: u32| (2 * index + 1) * size[a] / (2 * small[a]);
        let mut thumbnail = Canvas { size: small, texels: Vec::new() };
        let (mut row, mut marks) = (vec![[0; 4]; size[0] as usize], Vec::new());
        let (mut sum, mut holes, mut sealed) = ([0_u64; 4], 0, true);
        for y in 0..size[1] {
            picture.read_row(y, &mut row);
            if picked(1, thumbnail.texels.len() as u32 / small[0]) == y {
                thumbnail.texels.extend((0..small[0]).map(|x| row[picked(0, x) as usize]));
            }
            let kept = &row[crops[0].at[0] as usize..][..width as usize];
            let [faintest, densest] = kept
                .iter()
                .fold([u8::MAX, 0], |[low, high], texel| [low.min(texel[3]), high.max(texel[3])]);
            sealed &= faintest == u8::MAX;
            if (crops[1].at[1]..crops[1].at[1] + crops[1].size[1]).contains(&y) {
                holes += kept.iter().filter(|texel| !is_opaque(**texel)).count() as u64;
            }
            if densest > 0 {
                for texel in kept {
                    sum = std::array::from_fn(|c| sum[c] + u64::from(texel[c]));
                }
                // Each row's search starts somewhere else, which spreads the marks out.
                let start = y * 7919 % width;
                let x = (start..width).chain(0..start).find(|&x| kept[x as usize][3] == densest);
                marks.extend(x.map(|x| ([crops[0].at[0] + x, y], kept[x as usize])));
            }
        }
        let area = u64::from(width) * u64::from(size[1]);
        let solid = holes <= area / 200;
        let tiles = |a: usize| Profile::new(&picture.cropped(crops[a]), a).own_seam().is_none();
        Self {
            path: path.to_owned(),
            files: vec![path.to_owned()],
            form: Form::Single,
            is_ragged: false,
            is_animated: false,
            size,
            crops,
            solid,
            sealed,
            mean: sum.map(|channel| channel as f64 / area as f64),
            edges: [[&sides[0], &sides[3]].map(drawn), ends.each_ref().map(drawn)],
            sides,
            // Only a tall pack rolls, and only a back is repeated downward.
            tiles: [tiles(0), (size[1] > size[0] || solid) && tiles(1)],
            stats: PixelStats::of(picture),
            marks,
            thumbnail,
        }
    }

    /// `parts` as one picture that is measured like the first. A row is measured end to end.
    pub fn of_parts(path: PathBuf, form: Form, parts: &[Self]) -> Self {
        let files = parts.iter().flat_map(|part| part.files.clone()).collect();
        let mut art = Self { path, files, form, ..parts[0].clone() };
        art.solid = parts.iter().all(|part| part.solid);
        art.sealed = parts.iter().all(|part| part.sealed && part.crops[0].size == part.size);
        if let (Form::Sequence, [first, .., last]) = (form, parts) {
            let mut lefts = vec![0];
            parts.iter().for_each(|part| lefts.push(lefts[lefts.len() - 1] + part.size[0]));
            art.size =
                [lefts[parts.len()], parts.iter().map(|part| part.size[1]).fold(0, u32::max)];
            art.is_ragged = parts.iter().any(|part| part.size[1] != art.size[1]);
            let placed = || parts.iter().zip(&lefts);
            let marks = placed().flat_map(|(part, left)| {
                part.marks.iter().map(move |&([x, y], texel)| ([left + x, y], texel))
            });
            art.marks = marks.collect();
            art.mean = std::array::from_fn(|c| {
                parts.iter().map(|part| part.mean[c]).sum::<f64>() / parts.len() as f64
            });
            let small = [art.size[0].min(THUMBNAIL[0]), first.thumbnail.size[1]];
            let texel = |index: u32| {
                let [across, down] =
                    [index % small[0], index / small[0]].map(|i| f64::from(i) + 0.5);
                let x = across / f64::from(small[0]) * f64::from(art.size[0]);
                let (part, left) = placed().rfind(|(_, left)| f64::from(**left) <= x)?;
                let across = (x - f64::from(*left)) / f64::from(part.size[0]);
                Some(part.near([across, down / f64::from(small[1])]))
            };
            let texels = (0..small[0] * small[1]).map(|i| texel(i).unwrap_or_default()).collect();
            art.thumbnail = Canvas { size: small, texels };
            art.edges[0][1] = last.edges[0][1];
            art.sides[2..].clone_from_slice(&last.sides[2..]);
            // Flipping every other picture would part the halves, so a row is never mirrored.
            art.tiles = [true, false];
            art.stats.is_plain = parts.iter().all(|part| part.stats.is_plain);
        }
        if form != Form::Animation {
            art.crops = [bounds(art.size); 2];
        }
        art
    }

    pub fn area(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    /// The width over the height.
    pub fn aspect(&self) -> f64 {
        f64::from(self.size[0]) / f64::from(self.size[1])
    }

    /// Whether the two could be one canvas, saved at two sizes.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        let [own, others] = [self.size[1], other.size[1]];
        (self.aspect() / other.aspect() - 1.0).abs() < 0.01
            && own.max(others) <= 6 * own.min(others)
    }

    /// Whether it is drawn up to both of its sides.
    pub fn spans(&self) -> bool {
        self.edges[0].iter().all(|&share| share > 0.0)
    }

    /// The mean colour of what is drawn.
    pub fn color(&self) -> [f64; 3] {
        [0, 1, 2].map(|c| 255.0 * self.mean[c] / self.mean[3].max(1e-9))
    }

    /// The texel near a point, given in shares of the width and height. It is clear outside.
    pub fn near(&self, at: [f64; 2]) -> Texel {
        if !at.iter().all(|share| (0.0..1.0).contains(share)) {
            return [0; 4];
        }
        self.thumbnail.get([0, 1].map(|a| (at[a] * f64::from(self.thumbnail.size[a])) as u32))
    }

    /// Where either is drawn, the share in which they look the same.
    pub fn likeness(&self, other: &Self) -> f64 {
        let pairs = self.thumbnail.texels.iter().zip(&other.thumbnail.texels);
        let (drawn, same) =
            pairs.filter(|(a, b)| a[3] > 0 || b[3] > 0).fold((0, 0), |(drawn, same), (&a, &b)| {
                (drawn + 1, same + u32::from(difference(a, b) <= 4))
            });
        if self.size == other.size { f64::from(same) / f64::from(drawn.max(1)) } else { 0.0 }
    }

    /// Whether it is `other` again, perhaps in other colours, as far as the thumbnails tell.
    pub fn has_outline_of(&self, other: &Self) -> bool {
        let alphas =
            |art: &'_ Self| art.thumbnail.texels.iter().map(|texel| texel[3]).collect::<Vec<_>>();
        (self.size, self.mean[3]) == (other.size, other.mean[3]) && alphas(self) == alphas(other)
    }

    /// Whether it is `other` again, as far as the thumbnails tell.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        (self.size, self.mean) == (other.size, other.mean)
            && self.marks == other.marks
            && self.thumbnail.texels == other.thumbnail.texels
    }
}

/// Points spread over a picture, in shares of its width and height.
pub fn grid() -> impl Iterator<Item = [f64; 2]> {
    const SIDE: u32 = 96;
    let side = f64::from(SIDE);
    // Each column has rows of its own, so that a thin strip is not missed.
    let point = move |index: u32| [f64::from(index % SIDE) + 0.5, (f64::from(index) + 0.5) / side];
    (0..SIDE * SIDE).map(move |index| point(index).map(|at| at / side))
}
