//! Pixels that cover only part of a canvas.

use std::sync::Arc;

use crankie_core::{Error, Image, Picture, Rect, Turn};

/// A rectangle of pixels, from a canvas's top-left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bounds {
    pub min: [i64; 2],
    pub max: [i64; 2],
}

impl Bounds {
    pub fn new(at: [i64; 2], size: [u32; 2]) -> Self {
        Self { min: at, max: [0, 1].map(|a| at[a] + i64::from(size[a])) }
    }

    pub fn size(self) -> [usize; 2] {
        [0, 1].map(|a| (self.max[a] - self.min[a]).clamp(0, i32::MAX.into()) as usize)
    }

    pub fn area(self) -> u64 {
        self.size().map(|side| side as u64).iter().product()
    }

    pub fn intersect(self, other: Self) -> Self {
        let min = [0, 1].map(|a| self.min[a].max(other.min[a]));
        let common = Self { min, max: [0, 1].map(|a| self.max[a].min(other.max[a])) };
        if common.area() == 0 { Self::default() } else { common }
    }

    pub fn union(self, other: Self) -> Self {
        if self.area() == 0 || other.area() == 0 {
            return if self.area() == 0 { other } else { self };
        }
        let min = [0, 1].map(|a| self.min[a].min(other.min[a]));
        Self { min, max: [0, 1].map(|a| self.max[a].max(other.max[a])) }
    }

    /// For each row of `part`, which lies within these bounds, the indices of its pixels here.
    pub fn rows_of(self, part: Self) -> impl Iterator<Item = std::ops::Range<usize>> {
        (part.min[1]..part.max[1]).map(move |y| {
            let start =
                (y - self.min[1]) as usize * self.size()[0] + (part.min[0] - self.min[0]) as usize;
            start..start + part.size()[0]
        })
    }
}

/// RGBA texels, outside which everything is clear.
#[derive(Default, PartialEq)]
pub(super) struct Raster {
    pub bounds: Bounds,
    pub texels: Vec<[u8; 4]>,
}

impl Raster {
    pub fn clear(bounds: Bounds) -> Self {
        Self { bounds, texels: vec![[0; 4]; bounds.area() as usize] }
    }

    /// A copy of the part within `bounds`.
    pub fn part(&self, bounds: Bounds) -> Self {
        let bounds = bounds.intersect(self.bounds);
        let mut texels = Vec::with_capacity(bounds.area() as usize);
        self.bounds.rows_of(bounds).for_each(|row| texels.extend_from_slice(&self.texels[row]));
        Self { bounds, texels }
    }

    /// The part within `bounds`, in the memory that it has.
    pub fn cropped(mut self, bounds: Bounds) -> Self {
        let bounds = bounds.intersect(self.bounds);
        if bounds != self.bounds {
            for (index, row) in self.bounds.rows_of(bounds).enumerate() {
                self.texels.copy_within(row, index * bounds.size()[0]);
            }
            self.texels.truncate(bounds.area() as usize);
            self.texels.shrink_to_fit();
        }
        Self { bounds, texels: self.texels }
    }

    /// The part that is not clear.
    pub fn trimmed(self) -> Self {
        let (mut art, [left, top]) = (Bounds::default(), self.bounds.min);
        for (y, row) in (top..).zip(self.texels.chunks(self.bounds.size()[0].max(1))) {
            let Some(first) = row.iter().position(|texel| texel[3] > 0) else { continue };
            let last = row.iter().rposition(|texel| texel[3] > 0).unwrap_or(first);
            art = art.union(Bounds::new([left + first as i64, y], [(last + 1 - first) as u32, 1]));
        }
        self.cropped(art)
    }

    /// Replaces each texel that `source` covers with `mix` of the source's and its own.
    pub fn mix(&mut self, source: &Self, mut mix: impl FnMut([u8; 4], [u8; 4]) -> [u8; 4]) {
        let common = self.bounds.intersect(source.bounds);
        for (own, theirs) in self.bounds.rows_of(common).zip(source.bounds.rows_of(common)) {
            for (own, theirs) in self.texels[own].iter_mut().zip(&source.texels[theirs]) {
                *own = mix(*theirs, *own);
            }
        }
    }

    /// The raster in its place on a canvas of `size`. `build` says what kind of alpha it has.
    pub fn into_picture(
        self,
        size: [u32; 2],
        build: fn(u32, u32, Vec<u8>) -> Result<Image, Error>,
    ) -> Result<Picture, Error> {
        if self.texels.is_empty() {
            return Ok(Picture::joined(size, []));
        }
        let own = self.bounds.size().map(|side| side as u32);
        let image = Arc::new(build(own[0], own[1], self.texels.into_flattened())?);
        let at = self.bounds.min.map(|start| start as i32);
        Picture::from_atlas(image, Rect { at: [0, 0], size: own }, Turn::None, size, at)
    }
}
