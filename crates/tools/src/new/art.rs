//! What there is to know about one picture of a pack. Its pixels are not kept.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use crankie::limits::FILE_BYTES;
use crankie::{Image, Picture};

use crate::canvas::Texel;
use crate::seams::Profile;

/// The most columns and rows of a thumbnail.
const THUMBNAIL: [u32; 2] = [256, 128];
/// An alpha that hides what lies behind, allowing for a brush that fell just short.
const OPAQUE: u8 = 250;

/// One picture.
pub struct Art {
    pub path: PathBuf,
    pub size: [u32; 2],
    /// Whether next to nothing shows through it.
    pub solid: bool,
    /// Whether nothing at all is drawn.
    pub empty: bool,
    /// The share of each edge that is drawn on: `[[left, right], [top, bottom]]`.
    pub edges: [[f64; 2]; 2],
    /// Whether it follows itself without a seam, along each axis.
    pub tiles: [bool; 2],
    pub grain: Grain,
    thumbnail: Vec<Texel>,
}

impl Art {
    /// Reads and measures an image file.
    pub fn read(path: &Path) -> Result<Self> {
        let decode = || {
            let fits = fs::metadata(path)?.len() <= FILE_BYTES;
            ensure!(fits && path.is_file(), "it is too large, or not a regular file");
            Ok(crankie::assets::decode_image(&fs::read(path)?)?)
        };
        let image = Arc::new(decode().with_context(|| format!("cannot use {}", path.display()))?);
        let (size, texels) = (image.size(), image.texels());
        let profiles = [0, 1].map(|axis| Profile::new(&Picture::whole(image.clone()), axis));
        let drawn = |edge: &Vec<Texel>| {
            edge.iter().filter(|texel| texel[3] > 0).count() as f64 / edge.len() as f64
        };
        let picked = |a: usize| {
            let count = size[a].min(THUMBNAIL[a]);
            (0..count).map(move |index| ((2 * index + 1) * size[a] / (2 * count)) as usize)
        };
        let row = |y: usize| picked(0).map(move |x| texels[y * size[0] as usize + x]);
        Ok(Self {
            path: path.to_owned(),
            size,
            solid: texels.iter().filter(|texel| !is_opaque(**texel)).count() <= texels.len() / 200,
            empty: texels.iter().all(|texel| texel[3] == 0),
            edges: profiles.each_ref().map(|profile| profile.edges.each_ref().map(drawn)),
            tiles: profiles.each_ref().map(|profile| profile.own_seam().is_none()),
            grain: Grain::of(&image),
            thumbnail: picked(1).flat_map(row).collect(),
        })
    }

    pub fn area(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    /// The width over the height.
    pub fn aspect(&self) -> f64 {
        f64::from(self.size[0]) / f64::from(self.size[1])
    }

    /// Whether it is drawn up to both of its sides.
    pub fn spans(&self) -> bool {
        self.edges[0].iter().all(|&share| share > 0.0)
    }

    /// The row at which it stands in a scene of `height`: on the floor, unless it is drawn to hang
    /// from the top, or is `airy` and has no foot.
    pub fn top(&self, height: u32, airy: bool) -> u32 {
        let [top, bottom] = self.edges[1];
        let hangs = if airy { bottom < 0.5 || self.solid } else { top > 0.5 && bottom < top / 2.0 };
        if hangs { 0 } else { height.saturating_sub(self.size[1]) }
    }

    /// The texel near a point, given in shares of the width and height. The picture repeats in x.
    pub fn near(&self, [across, down]: [f64; 2]) -> Texel {
        if !(0.0..1.0).contains(&down) {
            return [0; 4];
        }
        let [columns, rows] = [0, 1].map(|a| self.size[a].min(THUMBNAIL[a]) as usize);
        let (x, y) = (across.fract() * columns as f64, down * rows as f64);
        self.thumbnail[y as usize * columns + x as usize]
    }
}

/// Whether a texel hides what lies behind it.
pub fn is_opaque(texel: Texel) -> bool {
    texel[3] >= OPAQUE
}

/// The marks of pixel art in one picture.
#[derive(Clone, Copy)]
pub struct Grain {
    size: [u32; 2],
    /// How many colours it has, if they are few and its edges are hard.
    colors: Option<usize>,
    /// The width of its blocks of colour: above 1 if it was enlarged, and 0 if each row is plain.
    block: usize,
}

impl Grain {
    pub fn of(image: &Image) -> Self {
        let mut grain = Self { size: image.size(), colors: None, block: 0 };
        let mut colors = BTreeSet::new();
        for row in image.texels().chunks(grain.size[0] as usize) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                grain.block = num_integer::gcd(grain.block, x);
                x += run.len();
                colors.insert(run[0]);
            }
            if colors.len() > 256 {
                return grain;
            }
        }
        // Smoothed outlines take many levels of alpha.
        let alphas: BTreeSet<u8> = colors.iter().map(|color| color[3]).collect();
        Self { colors: (alphas.len() <= 6).then_some(colors.len()), ..grain }
    }
}

/// Whether these layers are pixel art: hard-edged and few-coloured, and small or enlarged. One in
/// three may be a soft glow or haze.
pub fn is_pixel_art(layers: &[Grain]) -> bool {
    let crisp: Vec<&Grain> = layers.iter().filter(|grain| grain.colors.is_some()).collect();
    let lower_than = |rows| crisp.iter().all(|grain| grain.size[1] <= rows);
    let is_sparing = crisp.iter().all(|grain| grain.colors <= Some(32));
    let is_enlarged = crisp.iter().fold(0, |block, grain| num_integer::gcd(block, grain.block)) > 1;
    3 * crisp.len() >= 2 * layers.len()
        && (lower_than(400) || is_sparing && lower_than(800) || is_enlarged)
}
