//! The cameras of PixiJS and Phaser, and of a page.

use std::mem::MaybeUninit;

use crankie_core::Setting;
use crankie_core::engine::{Camera, Fitting, tidied};

use crate::error::succeeds;
use crate::{CrankieBackdrop, CrankieFit};

/// Gives a backdrop the view and the camera of an engine, which takes the scene to its pixels by the
/// transform a to f, and shows a rectangle of those. A zoom of 1 and an angle of 0 leave those of the
/// scene alone.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_follow_camera(
    backdrop: &mut CrankieBackdrop,
    a: f64,
    b: f64,
    c: f64,
    d: f64,
    e: f64,
    f: f64,
    left: f64,
    top: f64,
    width: f64,
    height: f64,
    zoom: f64,
    fit: &mut MaybeUninit<CrankieFit>,
) -> bool {
    succeeds(|| {
        let zoom = tidied(zoom);
        let camera = Camera::new([width, height], [[a, b], [c, d]], zoom)?;
        let (playing, angle) = (&mut backdrop.playing, camera.angle);
        let middle = [left + width / 2.0, top + height / 2.0];
        let (x, y, area) = (middle[0] - e, middle[1] - f, a * d - b * c);
        let rest = Fitting::new(playing.scene(), &camera.view).center;
        playing.set_camera_offset(
            (d * x - c * y) / area - rest[0],
            (a * y - b * x) / area - rest[1],
        )?;
        playing.set(Setting::Zoom((zoom != 1.0).then_some(zoom)), 0.0)?;
        playing.set(Setting::CameraAngle((angle != 0.0).then_some(angle)), 0.0)?;
        backdrop.view = camera.view;

        let shown = |[x, y]: [f64; 2]| [a * x + c * y, b * x + d * y];
        let ([across, down], corner) =
            (camera.pixel_axes.map(shown), shown(camera.offset_of([0.0; 2])));
        let transform = match camera.is_aligned {
            true => [1.0, 0.0, 0.0, 1.0, left, top],
            false => [
                across[0],
                across[1],
                down[0],
                down[1],
                middle[0] + corner[0],
                middle[1] + corner[1],
            ],
        };
        let ([width, height], scale) = (camera.view.size(), camera.scale);
        fit.write(CrankieFit {
            transform,
            scale,
            angle,
            width,
            height,
            aligned: camera.is_aligned,
        });
        Ok(())
    })
}

/// The most that any layer moves for each unit that the camera does.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_max_parallax(backdrop: &CrankieBackdrop) -> f64 {
    let factors = backdrop.playing.scene().layers().iter().flat_map(|layer| layer.parallax);
    factors.fold(0.0, |max, factor| factor.abs().max(max))
}
