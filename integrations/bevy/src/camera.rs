//! Turns Bevy's cameras into crankie's views.

use bevy::camera::visibility::RenderLayers;
use bevy::math::{DAffine2, DMat2, DMat4, DVec2};
use bevy::prelude::*;
use crankie_core::engine::{self, tidied};
use crankie_core::quads::ClipTransform;
use crankie_core::{Backdrop, Error, View};

use crate::Playing;

/// What one camera sees of one background.
#[derive(Clone, Debug)]
pub(crate) struct CameraView {
    pub camera: Entity,
    pub view: View,
    /// From the view's pixels to Bevy's world, and to the camera's clip space.
    pub world_from_pixel: DAffine2,
    pub clip_from_pixel: DAffine2,
    /// Whether the view's pixels are the viewport's: not so if either is stretched or mirrored.
    pub aligned: bool,
    /// The entity's z in the world.
    pub z: f32,
    /// The depth in clip space is `depth[0] + depth[1] * z`.
    depth: [f32; 2],
    order: isize,
    position: DVec2,
    zoom: f64,
    angle: f64,
}

impl CameraView {
    fn new(
        (entity, camera, projection, eye, _): CameraParts,
        place: &GlobalTransform,
    ) -> Result<Option<Self>, Error> {
        let viewport = camera.physical_viewport_size().unwrap_or_default().as_dvec2();
        let Projection::Orthographic(projection) = projection else {
            return Err(Error::new("its projection is not orthographic"));
        };
        if viewport.min_element() == 0.0 {
            return Ok(None);
        }
        let clip_from_world =
            camera.clip_from_view().as_dmat4() * eye.to_matrix().as_dmat4().inverse();
        let y_down = DAffine2::from_scale(DVec2::new(1.0, -1.0));
        let world_from_scene = flat(place.to_matrix().as_dmat4()) * y_down;
        let clip_from_scene = flat(clip_from_world) * world_from_scene;

        let shown =
            DMat2::from_diagonal(viewport * DVec2::new(0.5, -0.5)) * clip_from_scene.matrix2;
        let zoom = tidied(1.0 / f64::from(projection.scale * eye.scale().x).abs());
        let parts = engine::Camera::new(viewport.into(), shown.to_cols_array_2d(), zoom)?;
        let ratio = camera.target_scaling_factor().map_or(1.0, f64::from);
        let view = parts.view.with_pixel_ratio(ratio)?;

        let position = clip_from_scene.inverse().translation;
        let scene_from_pixel = DAffine2::from_mat2_translation(
            DMat2::from_cols_array_2d(&parts.pixel_axes),
            position + DVec2::from(parts.offset_of([0.0; 2])),
        );
        Ok(Some(Self {
            camera: entity,
            view,
            world_from_pixel: world_from_scene * scene_from_pixel,
            clip_from_pixel: clip_from_scene * scene_from_pixel,
            aligned: parts.is_aligned,
            z: place.translation().z,
            depth: [clip_from_world.w_axis.z as f32, clip_from_world.z_axis.z as f32],
            order: camera.order,
            position,
            zoom,
            angle: parts.angle,
        }))
    }

    /// Gives `backdrop` this camera's position, zoom and angle.
    pub fn aim(&self, backdrop: &mut Backdrop) -> Result<(), Error> {
        backdrop.set_camera(self.position.x, self.position.y)?;
        backdrop.set_zoom(self.zoom)?;
        backdrop.set_camera_angle(self.angle)
    }

    /// From the view to clip space at a world `z`, which is held within the camera's range so that
    /// no layer is cut off.
    pub fn clip_transform(&self, z: f32) -> ClipTransform {
        let [a, b, c, d, x, y] = self.clip_from_pixel.to_cols_array().map(|value| value as f32);
        let depth = (self.depth[0] + self.depth[1] * z).clamp(0.0, 1.0);
        ClipTransform { matrix: [a, b, c, d], offset: [x, y, depth] }
    }
}

fn flat(matrix: DMat4) -> DAffine2 {
    DAffine2::from_cols(matrix.x_axis.xy(), matrix.y_axis.xy(), matrix.w_axis.xy())
}

type CameraParts<'a> =
    (Entity, &'a Camera, &'a Projection, &'a GlobalTransform, Option<&'a RenderLayers>);
type Background<'a> =
    (&'a mut Playing, &'a GlobalTransform, &'a InheritedVisibility, Option<&'a RenderLayers>);

pub(crate) fn follow_cameras(
    mut backgrounds: Query<Background>,
    cameras: Query<CameraParts, With<Camera2d>>,
) {
    for (mut playing, place, visible, layers) in &mut backgrounds {
        let Playing { backdrop, cameras: views, .. } = &mut *playing;
        views.clear();
        for parts @ (entity, camera, .., its_layers) in &cameras {
            let shares_a_layer =
                layers.unwrap_or_default().intersects(its_layers.unwrap_or_default());
            if !(visible.get() && camera.is_active && shares_a_layer) {
                continue;
            }
            let checked = CameraView::new(parts, place)
                .and_then(|seen| seen.map(|s| s.aim(backdrop).map(|()| s)).transpose());
            match checked {
                Ok(seen) => views.extend(seen),
                Err(error) => error_once!("camera {entity} can show no background: {error}"),
            }
        }
        views.sort_by_key(|seen| seen.order);
        if let Some(first) = views.first() {
            first.aim(backdrop).expect("it was checked above");
        }
    }
}
