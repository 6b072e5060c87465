//! A layer's tracks, clock and camera at one moment, worked out once for all its bands and rows.

use super::{Floor, LayerTransform};
use crate::backend::{Clip, Plane, Rotation};
use crate::scene::{Layer, Property};
use crate::stage::Stage;
use crate::view::Framing;
use crate::{limits, per_axis};

/// A layer at one moment. It lies upright on its *surface*: the output or, if it is turned, a plane.
#[derive(Clone, Copy)]
pub(crate) struct Pose<'a> {
    pub layer: &'a Layer,
    pub framing: Framing,
    pub offset: [f64; 2],
    /// Its own turn about its hinge, apart from the camera's.
    pub turn: Rotation,
    /// What its `scale` track has come to, over its value at time 0.
    pub growth: [f64; 2],
    /// The seconds of motion that its speeds have come to.
    pub clock: f64,
    /// How far its velocity has taken it, in scene units.
    pub travelled: [f64; 2],
    /// Pixels to a scene unit.
    pub scene_unit: f64,
    pub plane: Option<Plane>,
    /// Where the middle of the output lies on the surface.
    pub middle: [f64; 2],
    pub floor: Option<Floor>,
}

impl<'a> Pose<'a> {
    pub fn new(stage: &'a Stage, index: usize, framing: &Framing) -> Self {
        let (layer, clock) = (&stage.scene.layers()[index], stage.clock(index));
        let value = |property| stage.layer_value(index, property);
        let angle = value(Property::Angle)[0] + layer.spin * clock;
        let zoom = framing.zoom.powf(layer.follow_zoom).clamp(1.0 / limits::FACTOR, limits::FACTOR);
        let (offset, scale) = (value(Property::Offset), value(Property::Scale));
        let mut pose = Self {
            layer,
            framing: *framing,
            offset: [offset[0], offset[1]],
            turn: Rotation::from_degrees(angle),
            growth: per_axis(|a| scale[a] / layer.written(Property::Scale)[a]),
            clock,
            travelled: stage.travelled(index),
            scene_unit: framing.fit * zoom,
            plane: None,
            middle: framing.output.map(|pixels| pixels / 2.0),
            floor: None,
        };
        let rotation = Rotation::from_degrees(angle - layer.follow_angle * framing.angle);
        let below_middle = |y: f64| pose.scene_unit * (y - framing.center[1]);
        let horizon = layer.perspective.map(|perspective| below_middle(perspective.horizon));
        if rotation != Rotation::IDENTITY {
            // The plane's pixels lie on the layer's own grid, so that cuts between them travel with it.
            let corner = LayerTransform::from_middle(&pose, &layer.content, 0).corner;
            let grid = horizon.map_or(corner, |horizon| [0.0, horizon + 0.5]);
            let plane = Plane::covering(framing.output, rotation, grid);
            (pose.plane, pose.middle) = (Some(plane), plane.from_output(pose.middle));
        }
        pose.floor = layer.perspective.zip(horizon).map(|(perspective, horizon)| {
            let near = perspective.near.unwrap_or(framing.extent()[1]);
            let depth = (near - perspective.horizon) * pose.scene_unit;
            Floor {
                vanishing: [pose.middle[0], pose.middle[1] + horizon],
                depth: depth.abs().max(1e-9).copysign(depth),
                fade: perspective.fade * pose.scene_unit,
            }
        });
        pose
    }

    /// The size of its surface, in pixels.
    pub fn surface(&self) -> [f64; 2] {
        self.plane.map_or(self.framing.output, |plane| plane.size.map(f64::from))
    }

    /// All of its surface.
    pub fn clip(&self) -> Clip {
        Clip::whole(self.surface().map(|pixels| pixels as u32))
    }

    /// Where one `band` of its own art stands, flat.
    pub fn transform(&self, band: u32) -> LayerTransform<'a> {
        LayerTransform::new(self, &self.layer.content, band)
    }

    /// The top-left and bottom-right of what the flat layer has in view, in its pixels.
    pub fn flat_view(&self) -> [[f64; 2]; 2] {
        let size = self.surface();
        let Some(floor) = self.floor else { return [[0.0; 2], size] };
        let far = floor.scale_at(0.0).min(floor.scale_at(size[1])).max(Floor::FAR);
        let [left, right] = [0.0, size[0]].map(|x| floor.unproject(x, far)[0]);
        let [a, b] = [far, floor.nearest(size[1]).max(far)].map(|k| floor.flat_y(k));
        [[left, a.min(b)], [right, a.max(b)]]
    }
}
