//! Turns the window, or one of macroquad's cameras, into a view.

use crankie_core::engine::{self, Fitting};
use crankie_core::{Backdrop, Error, View};
use macroquad::miniquad::window::screen_size;
use macroquad::prelude::*;

/// A view, and where its pixels lie in the coordinates that macroquad draws in.
#[derive(Clone, Copy)]
pub(crate) struct Output {
    pub view: View,
    world_from_pixel: DAffine2,
}

impl Output {
    pub fn window() -> Result<Self, Error> {
        // A minimised window has no size.
        let size = Vec2::from(screen_size()).as_uvec2().max(UVec2::ONE);
        let ratio = screen_dpi_scale().into();
        let view = View::new(size.x, size.y)?.with_pixel_ratio(ratio)?;
        Ok(Self { view, world_from_pixel: DAffine2::from_scale(DVec2::splat(1.0 / ratio)) })
    }

    /// What `camera` shows. It moves and turns the backdrop's camera so that the two worlds coincide.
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
        // The first row of a texture is the bottom of clip space.
        let down = if camera.render_target.is_some() { 0.5 } else { -0.5 };
        let axes =
            [to_clip.x_axis, to_clip.y_axis].map(|axis| axis.xy() * pixels * dvec2(0.5, down));
        let parts = engine::Camera::new(pixels.into(), axes.map(Into::into), backdrop.zoom())?;

        let middle = camera.target.as_dvec2() + to_clip.inverse().w_axis.xy();
        let position = middle - DVec2::from(Fitting::new(backdrop.scene(), &parts.view).center);
        backdrop.set_camera(position.x, position.y)?;
        backdrop.set_camera_angle(parts.angle)?;
        let world_from_pixel = DAffine2::from_mat2_translation(
            DMat2::from_cols_array_2d(&parts.pixel_axes),
            middle + DVec2::from(parts.offset_of([0.0; 2])),
        );
        Ok(Self { view: parts.view, world_from_pixel })
    }

    pub fn to_world(self, pixel: Vec2) -> Vec2 {
        self.world_from_pixel.transform_point2(pixel.as_dvec2()).as_vec2()
    }
}
