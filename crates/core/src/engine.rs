//! A game engine's camera as a [`View`].

use crate::{Error, View, per_axis};

/// The upright rectangle of a scene that holds all of a viewport, which may be turned or stretched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Upright {
    /// The rectangle. Its middle is the viewport's.
    pub view: View,
    /// The view's pixels to a scene unit, zoom included.
    pub scale: f64,
}

impl Upright {
    /// For a `viewport` of this many pixels, which shows one scene unit along x as the step
    /// `axes[0]` and one along y as `axes[1]`. Of that scale, `zoom` is the backdrop's own.
    pub fn new(viewport: [f64; 2], axes: [[f64; 2]; 2], zoom: f64) -> Result<Self, Error> {
        let [across, down] = axes;
        let scale = tidied(across[0].hypot(across[1]).max(down[0].hypot(down[1])));
        let area = (across[0] * down[1] - across[1] * down[0]).abs();
        let [width, height] = per_axis(|a| {
            let other = axes[1 - a];
            let units = (other[1].abs() * viewport[0] + other[0].abs() * viewport[1]) / area;
            // A rounding error must not add a pixel.
            (units * scale - 0.05).ceil().max(1.0) as u32
        });
        Ok(Self { view: View::new(width, height)?.with_engine_scale(scale / zoom)?, scale })
    }
}

/// Undoes the rounding of an engine's `f32`, so that a scale of 3 is not 2.9999999 to pixel art.
pub fn tidied(factor: f64) -> f64 {
    let round = (factor * 1200.0).round() / 1200.0;
    if (factor - round).abs() < factor * 1e-6 { round } else { factor }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_view_holds_a_plain_a_turned_and_a_stretched_viewport() {
        let upright =
            |axes| Upright::new([400.0, 300.0], axes, 1.0).map(|u| (u.view.size(), u.scale));
        assert_eq!(upright([[2.999_999_9, 0.0], [0.0, -2.999_999_9]]).unwrap(), ([400, 300], 3.0));
        assert_eq!(upright([[0.0, 2.0], [-2.0, 0.0]]).unwrap(), ([300, 400], 2.0));
        assert_eq!(upright([[0.8, 0.6], [-0.6, 0.8]]).unwrap(), ([500, 480], 1.0));
        assert_eq!(upright([[2.0, 0.0], [0.0, 1.0]]).unwrap(), ([400, 600], 2.0));
        assert!(upright([[0.0; 2]; 2]).is_err() && upright([[f64::NAN; 2]; 2]).is_err());
    }
}
