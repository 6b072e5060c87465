//! The output, and how a scene's design rectangle is fitted to it.

use crate::backend::{Plane, Rotation};
use crate::number::POSITIVE;
use crate::spec::Fit;
use crate::{Error, Image, Scene, per_axis};

/// The surface that a scene is drawn for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    size: [u32; 2],
    pixel_ratio: f64,
    engine_scale: Option<f64>,
}

impl View {
    /// An output of this many device pixels.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Image::check_size([width, height])
            .map_err(|error| Error::new(format!("the output's size: {error}")))?;
        Ok(Self { size: [width, height], pixel_ratio: 1.0, engine_scale: None })
    }

    /// The same output with this many device pixels to a logical pixel.
    pub fn with_pixel_ratio(self, ratio: f64) -> Result<Self, Error> {
        Ok(Self { pixel_ratio: POSITIVE.check("pixel ratio", ratio)?, ..self })
    }

    /// The same output under an engine's camera, which shows a scene unit as this many device
    /// pixels at zoom 1. It replaces the scene's `fit` and `align`.
    pub fn with_engine_scale(self, pixels_per_unit: f64) -> Result<Self, Error> {
        Ok(Self { engine_scale: Some(POSITIVE.check("scale", pixels_per_unit)?), ..self })
    }

    /// The width and height, in device pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Device pixels to a logical pixel.
    pub fn pixel_ratio(&self) -> f64 {
        self.pixel_ratio
    }
}

/// A scene fitted to a view, and seen through a camera.
#[derive(Clone, Copy)]
pub(crate) struct Framing {
    /// The output's size, in pixels.
    pub output: [f64; 2],
    /// Pixels to a scene unit at zoom 1.
    pub fit: f64,
    /// The scene point in the middle of the output.
    pub center: [f64; 2],
    pub camera: [f64; 2],
    pub zoom: f64,
    /// The camera's angle, in degrees.
    pub angle: f64,
}

impl Framing {
    pub fn new(scene: &Scene, view: &View, camera: [f64; 2], zoom: f64) -> Self {
        let output = view.size.map(f64::from);
        let (fit, align) = match (view.engine_scale, scene.size()) {
            (Some(scale), _) => (scale, [0.5; 2]),
            (None, None) => (view.pixel_ratio, [0.5; 2]),
            (None, Some(design)) => {
                let [across, down] = per_axis(|a| output[a] / design[a]);
                let fit = match scene.fit() {
                    Fit::Cover => across.max(down),
                    Fit::Contain => across.min(down),
                    Fit::Width => across,
                    Fit::Height => down,
                    Fit::None => view.pixel_ratio,
                    Fit::Integer => across.min(down).floor().max(1.0),
                };
                (fit, scene.align().fractions())
            }
        };
        let extent = output.map(|pixels| pixels / fit);
        let design = scene.size().unwrap_or(extent);
        let center = per_axis(|a| align[a] * design[a] + (0.5 - align[a]) * extent[a]);
        Self { output, fit, center, camera, zoom, angle: 0.0 }
    }

    /// The plane on which the world lies upright, if the camera is turned.
    pub fn plane(&self) -> Option<Plane> {
        let rotation = Rotation::from_degrees(-self.angle);
        (rotation != Rotation::IDENTITY).then(|| Plane::covering(self.output, rotation, [0.0; 2]))
    }

    /// The size of the view at zoom 1, in scene units.
    pub fn extent(&self) -> [f64; 2] {
        self.output.map(|pixels| pixels / self.fit)
    }

    /// Where `point` lies on the output, at `scale` pixels to a unit.
    pub fn pixel(&self, point: [f64; 2], scale: f64) -> [f64; 2] {
        per_axis(|a| self.output[a] / 2.0 + scale * (point[a] - self.center[a]))
    }
}
