//! Turns the window, or one of macroquad's cameras, into a view.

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
        // The rounding of `f32` must not turn a scale of 3 into 2.9999999 for pixel art.
        let exact = (camera.zoom.as_dvec2().abs() * pixels.max(DVec2::ONE) / 2.0).max_element();
        let round = (exact * 1200.0).round() / 1200.0;
        let scale = if (exact - round).abs() < exact * 1e-6 { round } else { exact };

        // The view is the upright rectangle of the world that holds all of the viewport.
        let at_origin =
            Camera2D { target: Vec2::ZERO, render_target: camera.render_target.clone(), ..*camera };
        let from_clip = at_origin.matrix().as_dmat4().inverse();
        let middle = camera.target.as_dvec2() + from_clip.w_axis.xy();
        let reach = from_clip.x_axis.xy().abs() + from_clip.y_axis.xy().abs();
        let size = (2.0 * reach * scale - 0.05).ceil().max(DVec2::ONE);
        let view =
            View::new(size.x as u32, size.y as u32)?.with_engine_scale(scale / backdrop.zoom())?;

        let shown = DVec2::from(backdrop.from_screen(&view, None, (size / 2.0).into())?);
        let position = middle - (shown - DVec2::from(backdrop.camera()));
        backdrop.set_camera(position.x, position.y)?;
        Ok(Self { view, corner: middle - size / 2.0 / scale, pixels_per_unit: scale })
    }
}
