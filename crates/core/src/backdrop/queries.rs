//! What a game can read from a scene in play.

use std::ops::Range;
use std::sync::Arc;

use super::Backdrop;
use crate::number::DISTANCE;
use crate::place::LayerTransform;
use crate::{Error, Scene, Time, View, per_axis};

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

    /// The camera's position, in scene units.
    pub fn camera(&self) -> [f64; 2] {
        self.camera
    }

    /// The camera's zoom.
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// The present factor on the whole scene's speed, or on one layer's apart from that.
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
    /// then it is where the layer has it before any motion, and it travels with the layer.
    pub fn to_screen(
        &self,
        view: &View,
        layer: Option<&str>,
        point: [f64; 2],
    ) -> Result<[f64; 2], Error> {
        let point = DISTANCE.check_pair("point", point)?;
        let Lens { known, pixel, scale } = self.lens(view, layer)?;
        Ok(per_axis(|a| pixel[a] + (point[a] - known[a]) * scale))
    }

    /// The point that shows at a pixel of `view`: the inverse of [`Backdrop::to_screen`].
    pub fn from_screen(
        &self,
        view: &View,
        layer: Option<&str>,
        at: [f64; 2],
    ) -> Result<[f64; 2], Error> {
        let at = DISTANCE.check_pair("pixel", at)?;
        let Lens { known, pixel, scale } = self.lens(view, layer)?;
        Ok(per_axis(|a| known[a] + (at[a] - pixel[a]) / scale))
    }

    /// What `view` shows of the world, or of a layer, as `[x, y, width, height]` in scene units.
    pub fn visible_rect(&self, view: &View, layer: Option<&str>) -> Result<[f64; 4], Error> {
        let [x, y] = self.from_screen(view, layer, [0.0; 2])?;
        let scale = self.lens(view, layer)?.scale;
        let [width, height] = view.size().map(|pixels| f64::from(pixels) / scale);
        Ok([x, y, width, height])
    }

    fn lens(&self, view: &View, layer: Option<&str>) -> Result<Lens, Error> {
        let framing = self.framing(&self.stage, view);
        let Some(layer) = layer else {
            let scale = framing.fit * framing.zoom;
            return Ok(Lens {
                known: framing.camera,
                pixel: framing.pixel([0.0; 2], scale),
                scale,
            });
        };
        let transform =
            LayerTransform::of_layer(&self.stage, self.scene().layer_index(layer)?, 0, &framing);
        Ok(Lens { known: transform.rest, pixel: transform.corner, scale: transform.scene_unit })
    }
}

/// One point, the pixel at which it shows, and the pixels to a unit around it.
struct Lens {
    known: [f64; 2],
    pixel: [f64; 2],
    scale: f64,
}
