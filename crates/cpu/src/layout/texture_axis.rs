//! How a texture lies along one axis of the output, of a plane or of a sprite.

use crankie_core::Filter;
use crankie_core::backend::{Axis, Tiling};

#[derive(Clone, Copy)]
pub struct TextureAxis {
    /// Where one copy starts, in pixels.
    start: f64,
    /// Cells to a pixel.
    pub step: f64,
    /// The cells of one copy, and the clear ones after it.
    pub cells: f64,
    pub gap: f64,
    pub copies_per_cell: f64,
    /// How much of a pixel's footprint one cell covers.
    pub slope: f64,
    pub tiling: Tiling,
    pub filter: Filter,
    pub flip: bool,
}

/// Where a pixel lies in the nearest copy.
#[derive(Clone, Copy)]
pub struct Location {
    /// In cells from that copy's start. It is before the start or past the end in a gap.
    pub position: f64,
    /// Whether that copy runs backwards.
    pub flipped: bool,
}

/// A [`Location`] that nearby pixels are measured from, so that 32 bits are enough for them.
#[derive(Clone, Copy)]
pub struct Anchor {
    /// The whole part of its position, and the rest.
    pub cell: f32,
    pub fraction: f32,
    pub flipped: bool,
    /// Whether those pixels are all well within its copy, where nothing wraps or ends.
    pub is_inside: bool,
}

impl Location {
    /// The anchor here, for pixels that may lie anywhere.
    #[inline(always)]
    pub fn anchor(self) -> Anchor {
        let (cell, flipped) = ((self.position + 0.5).floor(), self.flipped);
        Anchor {
            cell: cell as f32,
            fraction: (self.position - cell) as f32,
            flipped,
            is_inside: false,
        }
    }
}

impl TextureAxis {
    /// For a texture whose `cells` span the picture, and pixels that are `footprint` wide.
    #[inline(always)]
    pub fn new(axis: &Axis, cells: u32, filter: Filter, footprint: f64) -> Self {
        let cells = f64::from(cells);
        let (step, slope) = (cells / axis.length(), axis.length() / (cells * footprint));
        let gap = axis.gap() * axis.texel * step;
        Self {
            start: axis.start,
            step,
            cells,
            gap,
            copies_per_cell: 1.0 / (cells + gap),
            slope,
            tiling: axis.tiling,
            // A box that is no narrower than a cell is sampled as one of just that width.
            filter: if filter == Filter::Sharp && slope <= 1.0 { Filter::Linear } else { filter },
            flip: axis.flip,
        }
    }

    /// Whether copies follow one another with no gap.
    #[inline(always)]
    pub fn is_seamless(&self) -> bool {
        matches!(self.tiling, Tiling::Repeat { gap: 0.0, .. })
    }

    #[inline(always)]
    pub fn mirrors(&self) -> bool {
        matches!(self.tiling, Tiling::Repeat { mirror: true, .. })
    }

    #[inline(always)]
    pub fn locate(&self, pixel: f64) -> Location {
        let position = (pixel - self.start) * self.step;
        if let Tiling::Once { .. } = self.tiling {
            return Location { position, flipped: self.flip };
        }
        let copy = ((position + self.gap / 2.0) * self.copies_per_cell).floor();
        Location {
            position: position - copy * (self.cells + self.gap),
            flipped: self.flip ^ (self.mirrors() && (copy / 2.0).floor() * 2.0 != copy),
        }
    }

    /// The texture's own position that shows at `location`.
    #[inline(always)]
    pub fn source(&self, location: Location) -> f64 {
        let position = location.position.clamp(0.0, self.cells);
        if location.flipped { self.cells - position } else { position }
    }

    /// The cells from `location` to the nearest outer edge. It is negative beyond that edge.
    #[inline(always)]
    pub fn inset(&self, Location { position, .. }: Location) -> f64 {
        let extend = match self.tiling {
            Tiling::Once { extend } => extend,
            Tiling::Repeat { .. } => [self.is_seamless(); 2],
        };
        let distance = |extends: bool, cells: f64| if extends { f64::INFINITY } else { cells };
        distance(extend[0], position).min(distance(extend[1], self.cells - position))
    }

    /// The cells that matter to either side of the middle of pixels whose centres lie `reach` from it.
    #[inline(always)]
    pub fn radius(&self, reach: f64) -> f64 {
        reach * self.step + if self.slope < 1.0 { 0.51 / self.slope } else { 0.51 }
    }

    /// The anchor at `pixel`. It is inside if its copy goes on for `radius` cells both ways.
    #[inline(always)]
    pub fn anchor(&self, pixel: f64, radius: f64) -> Anchor {
        let location = self.locate(pixel);
        Anchor { is_inside: self.is_inside(location, radius), ..location.anchor() }
    }

    /// Whether the copy goes on for `radius` cells both ways from `location`.
    #[inline(always)]
    pub fn is_inside(&self, Location { position, .. }: Location, radius: f64) -> bool {
        position >= radius && position + radius <= self.cells
    }
}
