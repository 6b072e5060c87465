//! Replaces what a scene has written, at once or over some seconds.

use super::Backdrop;
use crate::number::{DISTANCE, DURATION};
use crate::scene::Property;
use crate::stage::Override;
use crate::track::Value;
use crate::{Color, Error, Param, Time};

/// A value for [`Backdrop::set`]. `None` restores what the scene has written, track or not.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Setting<'a> {
    /// The camera's position, in scene units.
    Camera(Option<[f64; 2]>),
    /// The camera's zoom.
    Zoom(Option<f64>),
    /// The camera's angle, in degrees clockwise.
    CameraAngle(Option<f64>),
    /// The parameter of this name.
    Param(&'a str, Option<Param>),
    /// The `opacity` of the layer of this name. It is clamped to 0 and 1, as tweens overshoot.
    Opacity(&'a str, Option<f64>),
    /// A layer's `tint`.
    Tint(&'a str, Option<Color>),
    /// A layer's `haze`.
    Haze(&'a str, Option<Color>),
    /// A layer's `offset`.
    Offset(&'a str, Option<[f64; 2]>),
    /// A layer's `visible`. It changes at once, and a hidden layer goes on moving.
    Visible(&'a str, Option<bool>),
    /// The seed of a layer's `scatter` or `shuffle`. It changes at once.
    Seed(&'a str, Option<i64>),
}

impl Backdrop {
    /// Replaces a written value, going evenly from the one that shows over `ramp` seconds.
    pub fn set(&mut self, setting: Setting<'_>, ramp: f64) -> Result<(), Error> {
        let ramp = Time::from_seconds(DURATION.check("ramp", ramp)?)?;
        let (number, pair) = (|number: f64| [number; 4], |[x, y]: [f64; 2]| [x, y, x, y]);
        let color = |color: Color| color.premultiplied(1.0);
        let (layer, property, value) = match setting {
            Setting::Camera(at) => (None, Property::Camera, at.map(pair)),
            Setting::Zoom(zoom) => (None, Property::Zoom, zoom.map(number)),
            Setting::CameraAngle(angle) => (None, Property::CameraAngle, angle.map(number)),
            Setting::Opacity(layer, opacity) => {
                let clamped =
                    |share: f64| if share.is_finite() { share.clamp(0.0, 1.0) } else { share };
                (Some(layer), Property::Opacity, opacity.map(clamped).map(number))
            }
            Setting::Tint(layer, tint) => (Some(layer), Property::Tint, tint.map(color)),
            Setting::Haze(layer, haze) => (Some(layer), Property::Haze, haze.map(color)),
            Setting::Offset(layer, offset) => (Some(layer), Property::Offset, offset.map(pair)),
            Setting::Param(name, value) => return self.override_param(name, value, ramp),
            Setting::Seed(layer, seed) => return self.override_seed(layer, seed),
            Setting::Visible(layer, visible) => {
                let index = self.scene().layer_index(layer)?;
                self.stage.layers[index].visible = visible;
                return Ok(());
            }
        };
        let layer = layer.map(|name| self.scene().layer_index(name)).transpose()?;
        check(property, property.name(), value)?;
        let from = match layer {
            Some(layer) => self.stage.layer_value(layer, property),
            None => self.camera_value(&self.stage, property),
        };
        let set = Override::new(from, value, self.time(), ramp);
        layer
            .map_or(&mut self.camera, |layer| &mut self.stage.layers[layer].overrides)
            .set(property, set);
        Ok(())
    }

    /// Moves the camera, in scene units.
    pub fn set_camera(&mut self, x: f64, y: f64) -> Result<(), Error> {
        self.set(Setting::Camera(Some([x, y])), 0.0)
    }

    /// Shifts the camera from wherever the scene or the game has it, as for a shake or a page's scrolling.
    pub fn set_camera_offset(&mut self, x: f64, y: f64) -> Result<(), Error> {
        self.camera_offset = DISTANCE.check_pair("camera", [x, y])?;
        Ok(())
    }

    /// Zooms about the middle of the view. 2 is twice as large.
    pub fn set_zoom(&mut self, zoom: f64) -> Result<(), Error> {
        self.set(Setting::Zoom(Some(zoom)), 0.0)
    }

    /// Turns the camera clockwise, and so the picture the other way, about the middle of the view.
    pub fn set_camera_angle(&mut self, degrees: f64) -> Result<(), Error> {
        self.set(Setting::CameraAngle(Some(degrees)), 0.0)
    }

    /// Sets one of the scene's `params` to a number or a [`Color`].
    pub fn set_param(&mut self, name: &str, value: impl Into<Param>) -> Result<(), Error> {
        self.set(Setting::Param(name, Some(value.into())), 0.0)
    }

    /// Replaces a layer's `opacity`.
    pub fn set_opacity(&mut self, layer: &str, opacity: f64) -> Result<(), Error> {
        self.set(Setting::Opacity(layer, Some(opacity)), 0.0)
    }

    /// Replaces a layer's `tint`.
    pub fn set_tint(&mut self, layer: &str, tint: Color) -> Result<(), Error> {
        self.set(Setting::Tint(layer, Some(tint)), 0.0)
    }

    /// Replaces a layer's `haze`.
    pub fn set_haze(&mut self, layer: &str, haze: Color) -> Result<(), Error> {
        self.set(Setting::Haze(layer, Some(haze)), 0.0)
    }

    /// Shows or hides a layer. A hidden one goes on moving.
    pub fn set_visible(&mut self, layer: &str, visible: bool) -> Result<(), Error> {
        self.set(Setting::Visible(layer, Some(visible)), 0.0)
    }

    /// Replaces a layer's `offset`.
    pub fn set_offset(&mut self, layer: &str, x: f64, y: f64) -> Result<(), Error> {
        self.set(Setting::Offset(layer, Some([x, y])), 0.0)
    }

    /// Replaces the seed of a layer's `scatter` or `shuffle`.
    pub fn set_seed(&mut self, layer: &str, seed: i64) -> Result<(), Error> {
        self.set(Setting::Seed(layer, Some(seed)), 0.0)
    }

    fn override_seed(&mut self, layer: &str, seed: Option<i64>) -> Result<(), Error> {
        let index = self.scene().layer_index(layer)?;
        if self.scene().layers()[index].content.seed().is_none() {
            return Err(Error::new(format!(
                "layer `{layer}` has no `scatter` or `shuffle` to seed"
            )));
        }
        self.stage.layers[index].seed = seed;
        Ok(())
    }

    fn override_param(
        &mut self,
        name: &str,
        value: Option<Param>,
        ramp: Time,
    ) -> Result<(), Error> {
        let is_color = self.scene().params()[self.scene().param_index(name)?].is_color;
        if value.is_some_and(|value| value.is_color() != is_color) {
            let [is, not] =
                if is_color { ["a colour", "a number"] } else { ["a number", "a colour"] };
            return Err(Error::new(format!("parameter `{name}` takes {is}, not {not}")));
        }
        let value = value.as_ref().map(Param::value);
        check(Property::Param, name, value)?;
        // A scene that is fading out follows too, or the storm would stop under the new one.
        for stage in self.fading.iter_mut().chain([&mut self.stage]) {
            if let Some(index) = stage.param_like(name, is_color) {
                stage.params[index] =
                    Some(Override::new(stage.param(index), value, stage.motion.now, ramp));
            }
        }
        Ok(())
    }
}

fn check(property: Property, name: &str, value: Option<Value>) -> Result<(), Error> {
    value.iter().flatten().try_for_each(|&channel| property.bounds().check(name, channel).map(drop))
}
