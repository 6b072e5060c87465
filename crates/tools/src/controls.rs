//! What a game would set on a scene in play.

use crankie::{Backdrop, Error};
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
}

impl Controls {
    /// Sets them on `backdrop`.
    pub fn apply(&self, backdrop: &mut Backdrop) -> Result<(), Error> {
        self.camera.map_or(Ok(()), |[x, y]| backdrop.set_camera(x, y))?;
        self.zoom.map_or(Ok(()), |zoom| backdrop.set_zoom(zoom))
    }

    /// The options of `crankie render` that set the same, each after a space.
    pub(crate) fn as_options(&self) -> String {
        let camera = self.camera.map(|[x, y]| format!(" --camera {x},{y}"));
        let zoom = self.zoom.map(|zoom| format!(" --zoom {zoom}"));
        [camera, zoom].into_iter().flatten().collect()
    }
}
