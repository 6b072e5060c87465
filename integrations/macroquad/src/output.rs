//! Turns the window, or one of macroquad's cameras, into a view.

use crankie_core::engine::Upright;
use crankie_core::{Backdrop, Error, View};
use macroquad::miniquad::window::screen_size;
use macroquad::prelude::*;

/// A view, and where its pixels lie in the coordinates that macroquad draws in.
#[derive(Clone, Copy)]
pub(crate) struct Output {
    pub view: View,
    pub corner: DVec2,
    pub pixels_per_unit: f64,
}

impl Output {
    pub fn window() -> Result<Self, Error> {
        // A minimised window has no size.
        let size = Vec2::from(screen_size()).as_uvec2().max(UVec2::ONE);
        let ratio = screen_dpi_scale().into();
        let view = View::new(size.x, size.y)?.with_pixel_ratio(ratio)?;
        Ok(Self { view, corner: DVec2::ZERO, pixels_per_unit: ratio })
    }

    /// What `camera` shows. It moves the backdrop's camera so that the two worlds coincide.
    pub fn of_camera(camera: &Camera2D, backdrop: &mut Backdrop) -> Result<Self, Error> {
        let pixels = match (camera.viewport, &camera.render_target) {
            (Some((_, _, width, height)), _) => ivec2(width, height).as_dvec2(),
            (None, Some(target)) => target.texture.size().as_dvec2(),
            (None, None) => Vec2::from(screen_size()).as_dvec2(),
        };
        let pixels = pixels.max(DVec2::ONE);
        // Far from the origin, `f32` would spoil the matrix.
        let at_origin =
            Camera2D { target: Vec2::ZERO, render_target: camera.render_target.clone(), ..*camera };
        let to_clip = at_origin.matrix().as_dmat4();
        let axes = [to_clip.x_axis, to_clip.y_axis].map(|axis| (axis.xy() * pixels / 2.0).into());
        let Upright { view, scale } = Upright::new(pixels.into(), axes, backdrop.zoom())?;

        let middle = camera.target.as_dvec2() + to_clip.inverse().w_axis.xy();
        let size = UVec2::from(view.size()).as_dvec2();
        let shown = DVec2::from(backdrop.from_screen(&view, None, (size / 2.0).into())?);
        let position = middle - (shown - DVec2::from(backdrop.camera()));
        backdrop.set_camera(position.x, position.y)?;
        Ok(Self { view, corner: middle - size / 2.0 / scale, pixels_per_unit: scale })
    }
}
