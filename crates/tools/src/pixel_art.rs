//! Tells pixel art from painted art.

use std::collections::BTreeSet;

use crankie::Picture;
use num_integer::gcd;

use crate::texel::difference;

/// Pixel art has at most this many colours.
const MAX_COLORS: usize = 1024;
/// Smoothed outlines take more levels of alpha than this.
const MAX_ALPHAS: usize = 6;
/// A step of up to this many levels is part of a gradient.
const GENTLE_STEP: u8 = 3;
/// Most tiles are a multiple of this wide.
const TILE: u32 = 16;

/// The marks of pixel art in one picture.
#[derive(Clone, Copy, Default)]
pub struct PixelStats {
    /// Whether each row is of one colour, as in a gradient.
    pub is_plain: bool,
    /// Whether it is hard-edged and few-coloured, and either small or enlarged.
    pub is_pixel_art: bool,
    /// The side of its square blocks of colour: above 1 if it is enlarged pixel art.
    pub block: u32,
    /// Whether its outlines follow a grid of tiles, as those of a tileset do.
    pub is_sheet: bool,
}

impl PixelStats {
    pub fn of(picture: &Picture) -> Self {
        let [width, height] = picture.size();
        let (mut row, mut above) = (vec![[0; 4]; width as usize], vec![[0; 4]; width as usize]);
        let mut colors = BTreeSet::new();
        let (mut across, mut down, mut steps, mut gentle) = (width, height, 0_u64, 0_u64);
        let (mut outlines, mut on_grid) = (0_u64, 0_u64);
        for y in 0..height {
            picture.read_row(y, &mut row);
            if y > 0 && row == above {
                continue;
            }
            down = gcd(down, y);
            colors.insert(row[0]);
            for (x, pair) in (1..).zip(row.windows(2)).filter(|(_, pair)| pair[0] != pair[1]) {
                across = gcd(across, x);
                steps += 1;
                if pair[0][3].min(pair[1][3]) == 0 {
                    outlines += 1;
                    on_grid += u64::from(x % TILE == 0);
                }
                gentle += u64::from(difference(pair[0], pair[1]) <= GENTLE_STEP);
                colors.insert(pair[1]);
            }
            if colors.len() > MAX_COLORS && steps > 0 {
                return Self { block: 1, ..Self::default() };
            }
            std::mem::swap(&mut row, &mut above);
        }
        let alphas: BTreeSet<u8> = colors.iter().map(|color| color[3]).collect();
        // A grey photo has few colours too, but it changes at nearly every texel.
        let has_flats = colors.len() <= 64 || 3 * steps <= 2 * u64::from(width) * u64::from(height);
        let is_hard = alphas.len() <= MAX_ALPHAS && 2 * gentle <= steps && has_flats;
        let block = gcd(across, down);
        let is_coarse = height <= 400 || colors.len() <= 32 && height <= 800 || across > 1;
        let is_pixel_art = is_hard && is_coarse && (steps > 0 || colors.len() <= 32);
        let is_sheet = across < TILE / 4 && outlines > 200 && 3 * on_grid > outlines;
        Self {
            is_plain: steps == 0,
            is_pixel_art,
            is_sheet,
            block: if is_pixel_art { block } else { 1 },
        }
    }
}

/// Whether a scene of these layers is pixel art. Half may be soft or retouched, and a gradient could
/// be either.
pub fn is_pixel_art(layers: impl Iterator<Item = PixelStats>) -> bool {
    let votes: Vec<PixelStats> = layers.filter(|stats| !stats.is_plain).collect();
    let crisp = votes.iter().filter(|stats| stats.is_pixel_art).count();
    crisp > 0 && 2 * crisp >= votes.len()
}
