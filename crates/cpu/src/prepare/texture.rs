//! A picture as a plain grid of cells, for drawing that does not go along its rows at one scale:
//! turned layers, floors and sprites.

use std::ops::Range;
use std::sync::OnceLock;

use crankie_core::backend::{Axis, Tiling};
use crankie_core::resample::{Reduction, Shrinking};
use crankie_core::{Filter, Picture};

use super::cells::{Cells, Wrap};
use super::distance_field::DistanceField;
use super::downsample::{Downsampler, Row};
use super::pages::Pages;
use super::texels::Texels;
use crate::Pixel;
use crate::simd::blocks::BLOCK;
use crate::target::Order;

/// The side of the most cells that are read at once.
pub const PATCH_CELLS: usize = 8;
/// Cells kept before the picture along each axis, and after it, so that no tap wraps or clamps.
pub const BORDER: [usize; 2] = [1, PATCH_CELLS - 1];
/// A picture with more texels is halved until it has no more, which bounds a texture's memory.
const MAX_CELLS: u64 = 1 << 26;

/// How a texture is made from a picture.
#[derive(Clone, Copy, PartialEq)]
pub enum Resolution {
    /// Halved so many times along each axis.
    Halved([u32; 2]),
    /// Filtered straight down to this many cells.
    Exact([u32; 2], Filter),
}

/// All that tells a picture's textures apart.
#[derive(Clone, Copy, PartialEq)]
pub struct TextureKey {
    pub texels: [u32; 2],
    pub resolution: Resolution,
    /// Along each axis: what lies past the end, and whether that is a mirror image.
    edges: [(Wrap, bool); 2],
    /// Whether its outermost texels go on for ever, so that the border must hold just those.
    extends: bool,
    order: Order,
}

impl TextureKey {
    /// The texture that has at most `max_steps` cells to a pixel along each axis, if any has.
    #[inline]
    pub fn halved(axes: &[Axis; 2], max_steps: [f64; 2], order: Order) -> Self {
        let texels = axes.map(|axis| axis.texels);
        let mut times = [0, 1].map(|a| halvings(texels[a], axes[a].length() * max_steps[a]));
        while is_too_large(halve(texels, times)) {
            let size = halve(texels, times);
            times[usize::from(size[1] > size[0])] += 1;
        }
        let edges = axes.map(|axis| Wrap::of(axis.tiling));
        let extends = axes
            .iter()
            .any(|axis| matches!(axis.tiling, Tiling::Once { extend } if extend != [false; 2]));
        Self { texels, resolution: Resolution::Halved(times), edges, extends, order }
    }

    /// The texture with one cell to a pixel along each axis on which the picture is shrunk.
    pub fn exact(axes: &[Axis; 2], filter: Filter, order: Order) -> Option<Self> {
        let whole = Self::halved(axes, [f64::INFINITY; 2], order);
        let cells = |axis: &Axis| {
            f64::from(axis.texels) / Reduction::new(axis, filter, Shrinking::Exact).size
        };
        let size = axes.map(|axis| (cells(&axis).round() as u32).max(1));
        (size != whole.texels && !is_too_large(size))
            .then_some(Self { resolution: Resolution::Exact(size, filter), ..whole })
    }

    pub fn size(&self) -> [u32; 2] {
        match self.resolution {
            Resolution::Halved(times) => halve(self.texels, times),
            Resolution::Exact(size, _) => size,
        }
    }

    /// The texture that this one is halved from, unless that is the picture itself.
    pub fn parent(&self) -> Option<Self> {
        let Resolution::Halved(times) = self.resolution else { return None };
        let deepest = times[0].max(times[1]).checked_sub(1)?;
        let times = times.map(|times| times.min(deepest));
        (deepest > 0 && !self.extends && !is_too_large(halve(self.texels, times)))
            .then_some(Self { resolution: Resolution::Halved(times), ..*self })
    }
}

/// How often `texels` must be halved to leave at most `max_cells`, or else one.
#[inline]
pub fn halvings(texels: u32, max_cells: f64) -> u32 {
    let (mut cells, mut times) = (texels, 0);
    while cells > 1 && f64::from(cells) > max_cells {
        (cells, times) = (cells.div_ceil(2), times + 1);
    }
    times
}

fn halve(texels: [u32; 2], times: [u32; 2]) -> [u32; 2] {
    [0, 1].map(|a| texels[a].div_ceil(1 << times[a]))
}

fn is_too_large(size: [u32; 2]) -> bool {
    u64::from(size[0]) * u64::from(size[1]) > MAX_CELLS
}

#[derive(Default)]
pub struct Texture {
    /// Its cells along each axis. They span the picture exactly.
    pub size: [u32; 2],
    /// Row by row, with the border, and then room to read two blocks past the end.
    pub pixels: Vec<Pixel>,
    /// The cells outside which it is clear.
    pub bounds: [Range<u32>; 2],
    pub is_opaque: bool,
    /// Whether the border holds the other end of the picture, along each axis.
    wraps: [bool; 2],
    distances: OnceLock<Option<DistanceField>>,
}

impl Texture {
    pub fn new(picture: &Picture, key: &TextureKey) -> Self {
        Self::resampled(Texels::of(picture), picture.size(), key, key.order)
    }

    /// From the texture of [`TextureKey::parent`].
    pub fn halved(parent: &Self, key: &TextureKey) -> Self {
        let (texels, stride) = (&parent.pixels[parent.row_start(0)..], parent.stride());
        Self::resampled(Texels::Grid { texels, stride }, parent.size, key, Order::Rgba)
    }

    fn resampled(texels: Texels<'_>, from: [u32; 2], key: &TextureKey, order: Order) -> Self {
        let size = key.size();
        let filter = match key.resolution {
            Resolution::Halved(_) => Filter::Sharp,
            Resolution::Exact(_, filter) => filter,
        };
        let cells = [0, 1].map(|a| Cells::spanning(from[a], size[a], filter, key.edges[a]));
        let wraps = key.edges.map(|(wrap, mirror)| wrap != Wrap::Clamped && !mirror);
        let mut texture = Self { size, wraps, ..Self::default() };
        let (stride, length) = (texture.stride(), texture.length());
        let pixels = &mut texture.pixels;
        pixels.reserve_exact(length);
        let ranges = size.map(|side| -(BORDER[0] as i64)..i64::from(side) + BORDER[1] as i64);
        let mut rows = Downsampler::new(cells, ranges, Pages::ALL);
        while let Some(row) = rows.next(texels, &mut 0) {
            match row {
                Row::New(cells) => order.extend(pixels, cells),
                Row::Like(earlier) => {
                    pixels.extend_from_within(earlier * stride..(earlier + 1) * stride)
                }
                Row::Skipped => pixels.resize(pixels.len() + stride, [0; 4]),
            }
        }
        pixels.resize(length, [0; 4]);
        texture.survey();
        texture
    }

    /// Makes it something to draw on, of `size`. What it then holds is left over.
    pub fn reshape(&mut self, size: [u32; 2]) {
        self.size = size;
        if self.pixels.len() < self.length() {
            self.pixels.resize(self.length(), [0; 4]);
        }
    }

    /// Cells from one row to the next.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.size[0] as usize + BORDER[0] + BORDER[1]
    }

    /// Where the first cell of row `y` is in `pixels`.
    #[inline(always)]
    pub fn row_start(&self, y: u32) -> usize {
        (y as usize + BORDER[0]) * self.stride() + BORDER[0]
    }

    pub fn row(&self, y: u32) -> &[Pixel] {
        &self.pixels[self.row_start(y)..][..self.size[0] as usize]
    }

    /// Finds out where it is clear and where solid, unless that is known.
    pub fn index(&self) {
        let rows = |y| self.bordered_row(y);
        self.distances.get_or_init(|| {
            (!self.is_opaque)
                .then(|| DistanceField::new(self.size, self.wraps, rows))
                .filter(DistanceField::is_useful)
        });
    }

    /// What [`Texture::index`] has found, if it is worth looking up.
    #[inline(always)]
    pub fn distances(&self) -> Option<&DistanceField> {
        self.distances.get()?.as_ref()
    }

    /// Row `y` from the start of the border, with one cell of the border at each end.
    fn bordered_row(&self, y: usize) -> &[Pixel] {
        &self.pixels[y * self.stride()..][..self.size[0] as usize + 2]
    }

    fn length(&self) -> usize {
        self.stride() * (self.size[1] as usize + BORDER[0] + BORDER[1]) + 2 * BLOCK
    }

    fn survey(&mut self) {
        let is_opaque = |row: &[Pixel]| {
            row.iter().fold(u32::MAX, |all, &cell| all & u32::from_le_bytes(cell)) >> 24 == 255
        };
        let is_opaque = (0..self.size[1] as usize + 2).all(|y| is_opaque(self.bordered_row(y)));
        let (mut start, mut end) = (self.size, [0; 2]);
        for y in 0..self.size[1] {
            let (row, shows) = (self.row(y), |cell: &Pixel| *cell != [0; 4]);

            if let Some(first) = row.iter().position(shows) {
                let last = row.iter().rposition(shows).unwrap_or(first);
                start = [start[0].min(first as u32), start[1].min(y)];
                end = [end[0].max(last as u32 + 1), y + 1];
            }
        }
        (self.bounds, self.is_opaque) = ([start[0]..end[0], start[1]..end[1]], is_opaque);
    }
}

/// The axes of a picture of `texels` that has nothing beside it, with its middle at `center`.
#[inline(always)]
pub fn lone_axes(
    texels: [u32; 2],
    center: [f64; 2],
    texel: [f64; 2],
    flip: [bool; 2],
) -> [Axis; 2] {
    let axis = |a: usize| Axis {
        start: center[a] - texel[a] * f64::from(texels[a]) / 2.0,
        texel: texel[a],
        texels: texels[a],
        flip: flip[a],
        tiling: Tiling::Once { extend: [false; 2] },
    };
    [axis(0), axis(1)]
}
