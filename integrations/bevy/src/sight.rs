//! Turns Bevy's cameras into crankie's views.

use bevy::camera::visibility::RenderLayers;
use bevy::math::{DAffine2, DMat2, DMat4, DVec2};
use bevy::prelude::*;
use crankie_core::engine::{Upright, tidied};
use crankie_core::{Backdrop, Error, View};

use crate::Playing;

/// What one camera sees of one background.
#[derive(Clone, Debug)]
pub(crate) struct Sight {
    pub camera: Entity,
    pub view: View,
    /// From the view's pixels to Bevy's world, and to the camera's clip space.
    pub world_from_pixel: DAffine2,
    pub clip_from_pixel: DAffine2,
    /// Whether the view's pixels are the viewport's: not so if either is turned or stretched.
    pub aligned: bool,
    /// The entity's z in the world.
    pub z: f32,
    /// The depth in clip space is `depth[0] + depth[1] * z`.
    depth: [f32; 2],
    order: isize,
    position: DVec2,
    zoom: f64,
}

impl Sight {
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

        let shown = DMat2::from_diagonal(viewport / 2.0) * clip_from_scene.matrix2;
        let zoom = tidied(1.0 / f64::from(projection.scale * eye.scale().x).abs());
        let Upright { view, scale } =
            Upright::new(viewport.into(), shown.to_cols_array_2d(), zoom)?;
        let view = view.with_pixel_ratio(camera.target_scaling_factor().map_or(1.0, f64::from))?;
        let size = UVec2::from(view.size()).as_dvec2();

        let position = clip_from_scene.inverse().translation;
        let scene_from_pixel = DAffine2::from_translation(position)
            * DAffine2::from_scale(DVec2::splat(1.0 / scale))
            * DAffine2::from_translation(-size / 2.0);
        let upright = DMat2::from_diagonal(DVec2::new(scale, -scale));
        Ok(Some(Self {
            camera: entity,
            view,
            world_from_pixel: world_from_scene * scene_from_pixel,
            clip_from_pixel: clip_from_scene * scene_from_pixel,
            aligned: shown.abs_diff_eq(upright, scale * 1e-5),
            z: place.translation().z,
            depth: [clip_from_world.w_axis.z as f32, clip_from_world.z_axis.z as f32],
            order: camera.order,
            position,
            zoom,
        }))
    }

    /// Gives `backdrop` this camera's position and zoom.
    pub fn aim(&self, backdrop: &mut Backdrop) -> Result<(), Error> {
        backdrop.set_camera(self.position.x, self.position.y)?;
        backdrop.set_zoom(self.zoom)
    }

    /// The depth of a world `z`, held within the camera's range so that no layer is cut off.
    pub fn depth(&self, z: f32) -> f32 {
        (self.depth[0] + self.depth[1] * z).clamp(0.0, 1.0)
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
        let Playing { backdrop, sights, .. } = &mut *playing;
        sights.clear();
        for parts @ (entity, camera, .., seen) in &cameras {
            let shares_a_layer = layers.unwrap_or_default().intersects(seen.unwrap_or_default());
            if !(visible.get() && camera.is_active && shares_a_layer) {
                continue;
            }
            let checked = Sight::new(parts, place)
                .and_then(|sight| sight.map(|s| s.aim(backdrop).map(|()| s)).transpose());
            match checked {
                Ok(sight) => sights.extend(sight),
                Err(error) => error_once!("camera {entity} can show no background: {error}"),
            }
        }
        sights.sort_by_key(|sight| sight.order);
        if let Some(first) = sights.first() {
            first.aim(backdrop).expect("it was checked above");
        }
    }
}
