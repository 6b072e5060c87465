//! An engine's camera, taken apart into a view, a scale and an angle.

use crate::view::Framing;
use crate::{Error, Scene, View, per_axis};

/// What an engine's camera shows. The view is the viewport, unless the camera stretches or mirrors
/// the scene: then it is the rectangle that holds the viewport before that is done.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// What to draw for. Its middle is the viewport's.
    pub view: View,
    /// The view's pixels to a scene unit, zoom included.
    pub scale: f64,
    /// For [`Backdrop::set_camera_angle`](crate::Backdrop::set_camera_angle), in degrees.
    pub angle: f64,
    /// The steps in scene units of one of the view's pixels along x, and of one along y.
    pub pixel_axes: [[f64; 2]; 2],
    /// Whether the view's pixels are the viewport's.
    pub is_aligned: bool,
}

impl Camera {
    /// For a `viewport` of this many pixels, with y down, which shows one scene unit along x as the
    /// step `axes[0]` and one along y as `axes[1]`. Of that scale, `zoom` is the backdrop's own.
    pub fn new(viewport: [f64; 2], axes: [[f64; 2]; 2], zoom: f64) -> Result<Self, Error> {
        let angle = tidied_angle(axes[1][0].atan2(axes[0][0]).to_degrees());
        let (sin, cos) = angle.to_radians().sin_cos();
        let rotation = [[cos, sin], [-sin, cos]];
        let unturned = rotation.map(|[x, y]| per_axis(|a| axes[0][a] * x + axes[1][a] * y));

        let [across, down] = unturned;
        let scale = tidied(across[0].hypot(across[1]).max(down[0].hypot(down[1])));
        let area = (across[0] * down[1] - across[1] * down[0]).abs();
        let [width, height] = per_axis(|a| {
            let other = unturned[1 - a];
            let units = (other[1].abs() * viewport[0] + other[0].abs() * viewport[1]) / area;
            // A rounding error must not add a pixel.
            (units * scale - 0.05).ceil().max(1.0) as u32
        });
        let misfits = [across[0] - scale, across[1], down[0], down[1] - scale];
        Ok(Self {
            view: View::new(width, height)?.with_engine_scale(scale / zoom)?,
            scale,
            angle,
            pixel_axes: rotation.map(|axis| axis.map(|step| step / scale)),
            is_aligned: misfits.iter().all(|misfit| misfit.abs() < scale * 1e-5),
        })
    }

    /// How far a pixel of the view lies from its middle, in scene units.
    pub fn offset_of(&self, pixel: [f64; 2]) -> [f64; 2] {
        let [x, y] = per_axis(|a| pixel[a] - f64::from(self.view.size()[a]) / 2.0);
        per_axis(|a| self.pixel_axes[0][a] * x + self.pixel_axes[1][a] * y)
    }
}

/// How a scene lies in a view while its camera is at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fitting {
    /// The view's pixels to a scene unit.
    pub scale: f64,
    /// The scene point in the middle of the view.
    pub center: [f64; 2],
}

impl Fitting {
    /// By the scene's `size`, `fit` and `align`, or by the view's engine scale.
    pub fn new(scene: &Scene, view: &View) -> Self {
        let framing = Framing::new(scene, view, [0.0; 2], 1.0);
        Self { scale: framing.fit, center: framing.center }
    }
}

/// Undoes the rounding of an engine's `f32`, so that a scale of 3 is not 2.9999999 to pixel art.
pub fn tidied(factor: f64) -> f64 {
    let round = (factor * 1200.0).round() / 1200.0;
    if (factor - round).abs() < factor * 1e-6 { round } else { factor }
}

/// The same for an angle, so that a camera that has turned back draws upright again.
fn tidied_angle(degrees: f64) -> f64 {
    if (degrees - degrees.round()).abs() < 1e-4 { degrees.round() + 0.0 } else { degrees }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(axes: [[f64; 2]; 2]) -> ([u32; 2], f64, f64, bool) {
        let camera = Camera::new([400.0, 300.0], axes, 1.0).unwrap();
        (camera.view.size(), camera.scale, camera.angle, camera.is_aligned)
    }

    #[test]
    fn a_turn_becomes_the_angle_and_a_stretch_a_larger_view() {
        assert_eq!(parts([[2.999_999_9, 1e-7], [0.0, 2.999_999_9]]), ([400, 300], 3.0, 0.0, true));
        assert_eq!(parts([[0.0, -2.0], [2.0, 0.0]]), ([400, 300], 2.0, 90.0, true));
        assert_eq!(parts([[2.0, 0.0], [0.0, 1.0]]), ([400, 600], 2.0, 0.0, false));
        assert_eq!(parts([[0.0, -1.0], [2.0, 0.0]]), ([400, 600], 2.0, 90.0, false));
        assert_eq!(parts([[1.0, 0.0], [0.0, -1.0]]), ([400, 300], 1.0, 0.0, false));
        for broken in [[[0.0; 2]; 2], [[f64::NAN; 2]; 2]] {
            assert!(Camera::new([400.0, 300.0], broken, 1.0).is_err());
        }
    }

    #[test]
    fn a_pixel_leads_back_to_the_point_that_the_engine_shows_there() {
        let camera = Camera::new([400.0, 300.0], [[1.6, -1.2], [1.2, 1.6]], 1.0).unwrap();
        let [x, y] = camera.offset_of([200.0 + 16.0, 150.0 - 12.0]);
        assert!((x - 10.0).abs() < 1e-9 && y.abs() < 1e-9, "{x}, {y}");
    }
}
