//! What a game can read from a scene in play.

use std::ops::Range;
use std::sync::Arc;

use super::Backdrop;
use crate::backend::Plane;
use crate::layout::{Floor, LayerTransform, Pose};
use crate::number::DISTANCE;
use crate::scene::Property;
use crate::{Color, Error, Param, Scene, Time, View, per_axis};

impl Backdrop {
    /// The scene. In a cross-fade, the one that is fading in.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.stage.scene
    }

    /// The scene's time.
    pub fn time(&self) -> Time {
        self.stage.motion.now
    }

    /// Whether [`Backdrop::pause`] holds it.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether a cross-fade is under way.
    pub fn is_fading(&self) -> bool {
        !self.fading.is_empty()
    }

    /// The camera's position, in scene units, apart from its offset.
    pub fn camera(&self) -> [f64; 2] {
        let [x, y, ..] = self.camera_value(&self.stage, Property::Camera);
        [x, y]
    }

    /// The camera's zoom.
    pub fn zoom(&self) -> f64 {
        self.camera_value(&self.stage, Property::Zoom)[0]
    }

    /// The camera's angle, in degrees.
    pub fn camera_angle(&self) -> f64 {
        self.camera_value(&self.stage, Property::CameraAngle)[0]
    }

    /// The value that the parameter called `name` has now.
    pub fn param(&self, name: &str) -> Result<Param, Error> {
        let index = self.scene().param_index(name)?;
        let (value, is_color) = (self.stage.param(index), self.scene().params()[index].is_color);
        Ok(if is_color { Color::from_levels(value).into() } else { value[0].into() })
    }

    /// The factor that a game has put on the whole scene's speed, or on one layer's apart from that.
    pub fn speed(&self, layer: Option<&str>) -> Result<f64, Error> {
        let layer = layer.map(|name| self.scene().layer_index(name)).transpose()?;
        Ok(self.stage.motion.speed(layer))
    }

    /// The layers from one name to another, both included, as a draw takes them. A name left out
    /// means the backmost or the frontmost layer.
    pub fn layers(&self, from: Option<&str>, to: Option<&str>) -> Result<Range<usize>, Error> {
        let scene = self.scene();
        let start = from.map_or(Ok(0), |name| scene.layer_index(name))?;
        let end =
            to.map_or(Ok(scene.layers().len()), |name| scene.layer_index(name).map(|i| i + 1))?;
        match (from, to) {
            (Some(from), Some(to)) if start >= end => Err(Error::new(format!(
                "layer `{from}` lies in front of `{to}`; name the one behind first"
            ))),
            _ => Ok(start..end),
        }
    }

    /// How far its velocity has taken a layer, in scene units: negative to the left and up.
    pub fn travelled(&self, layer: &str) -> Result<[f64; 2], Error> {
        Ok(self.stage.travelled(self.scene().layer_index(layer)?))
    }

    /// The pixel of `view` at which a point shows. The point is in the world, or on a `layer`:
    /// then it is where the layer has it before any motion, and it travels and turns with the layer.
    /// On a floor, a point behind the viewer is an error.
    pub fn to_screen(
        &self,
        view: &View,
        layer: Option<&str>,
        point: [f64; 2],
    ) -> Result<[f64; 2], Error> {
        let (point, projection) =
            (DISTANCE.check_pair("point", point)?, self.projection(view, layer)?);
        let mut at = per_axis(|a| {
            projection.pixel[a] + (point[a] - projection.known[a]) * projection.scale[a]
        });
        if let Some(floor) = projection.floor {
            at = floor.project(at).ok_or_else(|| Error::new("the point is behind the viewer"))?.0;
        }
        Ok(projection.plane.map_or(at, |plane| plane.to_output(at)))
    }

    /// The point that shows at a pixel of `view`: the inverse of [`Backdrop::to_screen`]. On a
    /// floor, a pixel beyond the horizon is an error.
    pub fn from_screen(
        &self,
        view: &View,
        layer: Option<&str>,
        at: [f64; 2],
    ) -> Result<[f64; 2], Error> {
        let (at, projection) = (DISTANCE.check_pair("pixel", at)?, self.projection(view, layer)?);
        if projection.floor.is_some_and(|floor| floor.scale_at(projection.on_surface(at)[1]) <= 0.0)
        {
            return Err(Error::new("the pixel is beyond the horizon"));
        }
        Ok(projection.point_at(at, 0.0))
    }

    /// The upright rectangle that holds what `view` shows of the world, or of a layer, as
    /// `[x, y, width, height]` in scene units. A floor's ends where it is 1/32 of its size.
    pub fn visible_rect(&self, view: &View, layer: Option<&str>) -> Result<[f64; 4], Error> {
        let (projection, [width, height]) =
            (self.projection(view, layer)?, view.size().map(f64::from));
        let corners = [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]];
        let points = corners.map(|corner| projection.point_at(corner, Floor::FAR));
        let [x, y] = per_axis(|a| points.iter().fold(f64::MAX, |min, point| point[a].min(min)));
        let [right, bottom] =
            per_axis(|a| points.iter().fold(f64::MIN, |max, point| point[a].max(max)));
        Ok([x, y, right - x, bottom - y])
    }

    fn projection(&self, view: &View, layer: Option<&str>) -> Result<Projection, Error> {
        let framing = self.framing(&self.stage, view);
        let Some(layer) = layer else {
            let (scale, plane) = (framing.fit * framing.zoom, framing.plane());
            let middle = framing.output.map(|pixels| pixels / 2.0);
            let middle = plane.map_or(middle, |plane| plane.from_output(middle));
            let pixel = per_axis(|a| middle[a] - scale * framing.center[a]);
            return Ok(Projection {
                known: framing.camera,
                pixel,
                scale: [scale; 2],
                plane,
                floor: None,
            });
        };
        let pose = Pose::new(&self.stage, self.scene().layer_index(layer)?, &framing);
        let LayerTransform { rest, corner, .. } = pose.transform(0);
        let scale = pose.growth.map(|growth| growth * pose.scene_unit);
        Ok(Projection { known: rest, pixel: corner, scale, plane: pose.plane, floor: pose.floor })
    }
}

/// One point, the pixel of a flat surface at which it lies, and how that surface shows.
struct Projection {
    known: [f64; 2],
    pixel: [f64; 2],
    /// Pixels to a unit.
    scale: [f64; 2],
    plane: Option<Plane>,
    floor: Option<Floor>,
}

impl Projection {
    fn on_surface(&self, pixel: [f64; 2]) -> [f64; 2] {
        self.plane.map_or(pixel, |plane| plane.from_output(pixel))
    }

    /// The point at a pixel of the output, on a floor no farther than where its scale is `far`.
    fn point_at(&self, pixel: [f64; 2], far: f64) -> [f64; 2] {
        let at = self.on_surface(pixel);
        let at =
            self.floor.map_or(at, |floor| floor.unproject(at[0], floor.scale_at(at[1]).max(far)));
        per_axis(|a| self.known[a] + (at[a] - self.pixel[a]) / self.scale[a])
    }
}
