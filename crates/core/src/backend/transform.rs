//! Rotations, and the planes on which turned layers lie upright.

use crate::per_axis;

/// A turn, clockwise on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation {
    /// The cosine of its angle.
    pub cos: f64,
    /// The sine of its angle.
    pub sin: f64,
}

impl Rotation {
    /// No turn.
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// A turn by `degrees`. Quarter turns are exact.
    pub fn from_degrees(degrees: f64) -> Self {
        let quarters = (degrees / 90.0).round();
        let (sin, cos) = (degrees - 90.0 * quarters).to_radians().sin_cos();
        match quarters as i64 & 3 {
            0 => Self { cos, sin },
            1 => Self { cos: -sin, sin: cos },
            2 => Self { cos: -cos, sin: -sin },
            _ => Self { cos: sin, sin: -cos },
        }
    }

    /// The turned vector.
    #[inline]
    pub fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.cos * x - self.sin * y, self.sin * x + self.cos * y]
    }

    /// The turn that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        Self { sin: -self.sin, ..self }
    }

    /// This turn, and then `next`.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        let [cos, sin] = next.apply([self.cos, self.sin]);
        Self { cos, sin }
    }

    /// The size of the upright rectangle that holds a turned one of `size`.
    #[inline]
    pub fn bounds(self, [width, height]: [f64; 2]) -> [f64; 2] {
        let (cos, sin) = (self.cos.abs(), self.sin.abs());
        [cos * width + sin * height, sin * width + cos * height]
    }
}

/// A rectangle of pixels, each as large as the output's, that lies turned on the output.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plane {
    /// Its width and height. A layer's plane covers the output, and reaches beyond it.
    pub size: [u32; 2],
    /// Where its top-left corner lies on the output.
    pub origin: [f64; 2],
    /// How it is turned about that corner.
    pub rotation: Rotation,
}

impl Plane {
    /// The plane that covers an `output`, with a corner of one of its pixels at `grid`, which is
    /// measured from the output's middle along the plane's axes.
    pub(crate) fn covering(output: [f64; 2], rotation: Rotation, grid: [f64; 2]) -> Self {
        let bounds = rotation.bounds(output);
        let start = per_axis(|a| {
            let edge = -bounds[a] / 2.0 - 1.0;
            edge - (edge - grid[a]).rem_euclid(1.0)
        });
        let corner = rotation.apply(start);
        Self {
            size: bounds.map(|side| side.ceil() as u32 + 3),
            origin: per_axis(|a| output[a] / 2.0 + corner[a]),
            rotation,
        }
    }

    /// Where a point of the plane lies on the output.
    #[inline]
    pub fn to_output(&self, point: [f64; 2]) -> [f64; 2] {
        let [x, y] = self.rotation.apply(point);
        [self.origin[0] + x, self.origin[1] + y]
    }

    /// Where a point of the output lies on the plane.
    #[inline]
    pub fn from_output(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        self.rotation.inverse().apply([x - self.origin[0], y - self.origin[1]])
    }
}
