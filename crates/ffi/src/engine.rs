//! From an engine's camera, or a canvas's transform, to a view.

use std::mem::MaybeUninit;

use crankie_core::engine::{Camera, CanvasArea};

use crate::error::succeeds;
use crate::pointers::given;

/// A view, and how its pixels lie in the host's own space.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrankieFit {
    /// a, b, c, d, e and f: the view's pixel x, y goes to `a*x + c*y + e` and `b*x + d*y + f`.
    pub transform: [f64; 6],
    /// The view's pixels to one of the host's units.
    pub scale: f64,
    /// The camera's angle, in degrees.
    pub angle: f64,
    /// In pixels, for `crankie_set_view`. It is 0 if there is nothing to see.
    pub width: u32,
    /// Likewise.
    pub height: u32,
    /// Whether each of the view's pixels is one of the target's.
    pub aligned: bool,
}

/// Takes apart an engine's camera, whose viewport of `width` by `height` pixels shows a step of one
/// unit along x as `a`, `b` and one along y as `c`, `d`, with y down in both. The fit's `transform`
/// leads to those units, counted from the point in the middle of the viewport.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_fit_camera(
    width: f64,
    height: f64,
    a: f64,
    b: f64,
    c: f64,
    d: f64,
    fit: Option<&mut MaybeUninit<CrankieFit>>,
) -> bool {
    succeeds(|| {
        let camera = Camera::new([width, height], [[a, b], [c, d]], 1.0)?;
        let Camera { view, scale, angle, pixel_axes: [[a, b], [c, d]], is_aligned, .. } = camera;
        let ([e, f], [width, height]) = (camera.offset_of([0.0; 2]), view.size());
        let transform = [a, b, c, d, e, f];
        let answer = CrankieFit { transform, scale, angle, width, height, aligned: is_aligned };
        given(fit, "fit")?.write(answer);
        Ok(())
    })
}

/// Fits a view to the rectangle `x`, `y`, `width`, `height`, which a canvas draws under the
/// transform `a` to `f`. The fit's `transform` leads to the canvas's pixels, and its angle is 0.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_fit_canvas(
    a: f64,
    b: f64,
    c: f64,
    d: f64,
    e: f64,
    f: f64,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    fit: Option<&mut MaybeUninit<CrankieFit>>,
) -> bool {
    succeeds(|| {
        let area = CanvasArea::new([a, b, c, d, e, f], [x, y, width, height])?;
        let CanvasArea { size: [width, height], pixel_ratio: scale, transform, .. } = area;
        let (angle, aligned) = (0.0, area.is_snapped);
        given(fit, "fit")?.write(CrankieFit { transform, scale, angle, width, height, aligned });
        Ok(())
    })
}
