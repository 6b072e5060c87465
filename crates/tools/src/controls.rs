//! What a game would set on a scene in play.

use std::collections::BTreeMap;

use crankie::scene::{Property, Track};
use crankie::{Backdrop, Error, Param, Scene, Setting};
use serde::Serialize;

/// Values that replace what the scene writes. Those that are left out stay as written.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Controls {
    /// The camera's position, in scene units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<[f64; 2]>,
    /// The camera's zoom.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zoom: Option<f64>,
    /// The camera's angle, in degrees clockwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera_angle: Option<f64>,
    /// Parameters, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub params: BTreeMap<String, Param>,
}

impl Controls {
    /// The same as settings of a backdrop.
    pub fn settings(&self) -> Vec<Setting<'_>> {
        let camera = [
            Setting::Camera(self.camera),
            Setting::Zoom(self.zoom),
            Setting::CameraAngle(self.camera_angle),
        ];
        let params = self.params.iter().map(|(name, value)| Setting::Param(name, Some(*value)));
        camera.into_iter().chain(params).collect()
    }

    /// Sets them on `backdrop`.
    pub fn apply(&self, backdrop: &mut Backdrop) -> Result<(), Error> {
        self.settings().into_iter().try_for_each(|setting| backdrop.set(setting, 0.0))
    }

    /// The options of `crankie render` that set the same, each after a space.
    pub(crate) fn as_options(&self) -> String {
        let camera = self.camera.map(|[x, y]| format!(" --camera {x},{y}"));
        let zoom = self.zoom.map(|zoom| format!(" --zoom {zoom}"));
        let angle = self.camera_angle.map(|angle| format!(" --camera-angle {angle}"));
        let params =
            self.params.iter().map(|(name, value)| format!(" --set {name}={}", shown(*value)));
        [camera, zoom, angle].into_iter().flatten().chain(params).collect()
    }
}

/// A parameter's value as a person would type it.
pub fn shown(value: Param) -> String {
    match value {
        Param::Number(number) => crate::wording::short(number).to_string(),
        Param::Color(color) => color.to_string(),
    }
}

/// Every track of `scene`, with what it drives.
pub fn tracks(scene: &Scene) -> impl Iterator<Item = (Property, &Track)> {
    let of_params = scene.params().iter().map(|param| (Property::Param, &param.track));
    let of_layers = scene.layers().iter().flat_map(|layer| layer.tracks.iter());
    scene.tracks().iter().chain(of_params).chain(of_layers)
}

/// The values of the parameter with this index that tracks name, from the least, each once.
/// An `opacity` or `amount` that is the parameter itself names 0 and 1.
pub fn named_values(scene: &Scene, param: usize) -> Vec<f64> {
    let mut values = Vec::new();
    for (property, track) in tracks(scene).filter(|(_, track)| track.by() == Some(param)) {
        values.extend(track.keys());
        if track.keys().len() == 0 && matches!(property, Property::Opacity | Property::Amount) {
            values.extend([0.0, 1.0]);
        }
    }
    values.sort_by(f64::total_cmp);
    values.dedup();
    values
}
