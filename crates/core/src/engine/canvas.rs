//! A rectangle of a canvas, in whole device pixels where the canvas's transform allows.

use crate::Error;

/// The view for a rectangle that is drawn under a transform.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CanvasArea {
    /// The view's size in its own pixels. A side is 0 if there is nothing to see.
    pub size: [u32; 2],
    /// The view's pixels to one of the rectangle's units.
    pub pixel_ratio: f64,
    /// From the view's pixels to the canvas's: x and y go to `a*x + c*y + e` and `b*x + d*y + f`.
    pub transform: [f64; 6],
    /// Whether each of the view's pixels is one of the canvas's.
    pub is_snapped: bool,
}

impl CanvasArea {
    /// For the rectangle `[x, y, width, height]` under `transform`, which is a to f.
    pub fn new(transform: [f64; 6], [x, y, width, height]: [f64; 4]) -> Result<Self, Error> {
        let [a, b, c, d, e, f] = transform;
        let (across, down) = ((a * a + b * b).sqrt(), (c * c + d * d).sqrt());
        if across == 0.0 || down == 0.0 {
            return Ok(Self { size: [0; 2], pixel_ratio: 1.0, transform, is_snapped: false });
        }
        let (left, top, pixel_ratio) = (a * x + c * y + e, b * x + d * y + f, across.max(down));
        if !(left + top + width + height).is_finite() {
            let message = "the view's `x`, `y`, `width` and `height` must be finite numbers";
            return Err(Error::new(message));
        }
        let skew = (a * b).abs() + (c * d).abs() + (a * c + b * d).abs();
        // A canvas whose two sides were each rounded has slightly different scales.
        let is_even = (across - down).abs() * width.min(height) <= 1.0;
        let is_snapped = skew < 1e-9 * pixel_ratio * pixel_ratio && is_even;
        let (size, transform) = if is_snapped {
            let right = snap(left + a * width + c * height) - snap(left);
            let bottom = snap(top + b * width + d * height) - snap(top);
            let [a, b, c, d] = [a / across, b / across, c / down, d / down].map(f64::round);
            ([right * a + bottom * b, right * c + bottom * d], [a, b, c, d, snap(left), snap(top)])
        } else {
            let size = [width, height].map(|units| (units * pixel_ratio).round());
            let (x, y) = (width / size[0], height / size[1]);
            (size, [a * x, b * x, c * y, d * y, left, top])
        };
        Ok(Self { size: size.map(|side| side as u32), pixel_ratio, transform, is_snapped })
    }
}

/// To the nearest pixel. A half goes down, so that a shift by half a pixel leaves no bare edge.
fn snap(position: f64) -> f64 {
    (position - 0.5).ceil()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(transform: [f64; 6]) -> ([u32; 2], [f64; 6], bool) {
        let area = CanvasArea::new(transform, [10.0, 0.0, 101.0, 50.0]).unwrap();
        (area.size, area.transform, area.is_snapped)
    }

    #[test]
    fn only_an_even_upright_transform_snaps() {
        let moved = [1.0, 0.0, 0.0, 1.0, 15.0, 0.0];
        assert_eq!(parts([1.5, 0.0, 0.0, 1.5, 0.5, 0.5]), ([152, 75], moved, true));
        let quarter = [0.0, 1.0, -1.0, 0.0, 100.0, 20.0];
        assert_eq!(parts([0.0, 2.0, -2.0, 0.0, 100.0, 0.0]), ([202, 100], quarter, true));
        let squeezed = [1.0, 0.0, 0.0, 0.5, 20.0, 0.0];
        assert_eq!(parts([2.0, 0.0, 0.0, 1.0, 0.0, 0.0]), ([202, 100], squeezed, false));
        assert_eq!(parts([0.0; 6]).0, [0, 0]);
        assert!(CanvasArea::new(moved, [f64::NAN, 0.0, 1.0, 1.0]).is_err());
    }
}
