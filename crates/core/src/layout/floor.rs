//! The projection of a layer with `perspective`.

use crate::limits;

/// A floor or a ceiling, in pixels. It maps the *flat* layer, as it would lie with no perspective,
/// to where it shows. `k` is the scale there: 0 at the horizon, and 1 in the near row.
#[derive(Clone, Copy)]
pub(crate) struct Floor {
    /// The vanishing point.
    pub vanishing: [f64; 2],
    /// From the horizon to the near row. A ceiling's is negative.
    pub depth: f64,
    /// From the horizon to where it is opaque.
    pub fade: f64,
}

/// One row of pixels of a floor.
#[derive(Clone, Copy)]
pub(crate) struct Scanline {
    /// The middle of the row.
    pub y: f64,
    pub k: f64,
    pub opacity: f64,
}

impl Floor {
    /// The scale beyond which a floor counts as out of view, where its view must have an end.
    pub const FAR: f64 = 1.0 / 32.0;

    /// The scale at `y`. Beyond the horizon it is negative.
    pub fn scale_at(&self, y: f64) -> f64 {
        (y - self.vanishing[1]) / self.depth
    }

    /// The greatest scale on a surface that is `height` pixels high.
    pub fn nearest(&self, height: f64) -> f64 {
        self.scale_at(0.0).max(self.scale_at(height)).min(limits::FACTOR)
    }

    /// The y in the flat layer that shows at scale `k`.
    pub fn flat_y(&self, k: f64) -> f64 {
        self.vanishing[1] + self.depth * (2.0 - 1.0 / k)
    }

    /// The point of the flat layer that shows in column `x` at scale `k`.
    pub fn unproject(&self, x: f64, k: f64) -> [f64; 2] {
        [self.vanishing[0] + (x - self.vanishing[0]) / k, self.flat_y(k)]
    }

    /// Where a point of the flat layer shows, and its scale, unless it is behind the viewer.
    pub fn project(&self, [x, y]: [f64; 2]) -> Option<([f64; 2], f64)> {
        let ([middle, horizon], k) = (self.vanishing, 1.0 / (2.0 - self.scale_at(y)));
        (k > 0.0 && k.is_finite())
            .then_some(([middle + (x - middle) * k, horizon + self.depth * k], k))
    }

    /// What `fade` leaves at scale `k`.
    pub fn opacity(&self, k: f64) -> f64 {
        if self.fade > 0.0 { (k * self.depth.abs() / self.fade).min(1.0) } else { 1.0 }
    }

    /// The rows of `height` that show any of it, from the horizon outwards.
    pub fn rows(&self, height: u32) -> impl Iterator<Item = u32> + use<> {
        let (horizon, is_floor) = (self.vanishing[1], self.depth > 0.0);
        let count = match is_floor {
            true => height.saturating_sub(horizon.floor() as u32),
            false => height.min(horizon.ceil() as u32),
        };
        (0..count)
            .map(move |index| if is_floor { height - count + index } else { count - 1 - index })
    }

    /// A row that the horizon crosses is covered in proportion.
    pub fn scanline(&self, row: u32) -> Scanline {
        let y = f64::from(row) + 0.5;
        let outer = self.scale_at(y) * self.depth.abs() + 0.5;
        let covered = outer.clamp(0.0, 1.0);
        let k = ((outer - covered / 2.0) / self.depth.abs())
            .clamp(1.0 / limits::FACTOR, limits::FACTOR);
        Scanline { y, k, opacity: covered * self.opacity(k) }
    }
}
