//! The class `Backdrop`.

use std::sync::{Arc, Mutex, PoisonError};

use crankie_core::{Error, Param, Scene, Setting, Speed, View, limits};
use crankie_cpu::{Renderer, Target};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::surface::Surface;
use crate::values::{self, color, refusal};

type Point = (f64, f64);
type Value<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// A scene in play. `crankie.load` makes one.
#[pyclass(module = "crankie")]
pub struct Backdrop {
    playing: crankie_core::Backdrop,
    /// That of the last draw, which queries are for.
    view: View,
    renderer: Arc<Mutex<Renderer>>,
}

impl Backdrop {
    pub fn new(scene: Scene) -> PyResult<Self> {
        let [width, height] = scene.default_output().map(|side| side.min(limits::SIDE));
        let view = View::new(width, height).map_err(refusal)?;
        Ok(Self { playing: crankie_core::Backdrop::new(scene), view, renderer: Arc::default() })
    }

    fn set(&mut self, setting: Setting<'_>, ramp: f64) -> PyResult<()> {
        self.playing.set(setting, ramp).map_err(refusal)
    }

    /// Runs `draw` without the GIL, on a copy, so that other threads may step or set meanwhile.
    fn paint<T: Send>(
        this: &Bound<'_, Self>,
        target: &Bound<'_, PyAny>,
        draw: impl Send
        + FnOnce(&mut Renderer, &crankie_core::Backdrop, &mut Target) -> Result<T, Error>,
    ) -> PyResult<T> {
        let mut surface = Surface::of(target)?;
        let (playing, renderer) = {
            let mut this = this.try_borrow_mut()?;
            this.view = surface.view;
            (this.playing.clone(), this.renderer.clone())
        };
        let mut target = surface.target().map_err(refusal)?;
        let drawn = this.py().detach(|| {
            draw(
                &mut renderer.lock().unwrap_or_else(PoisonError::into_inner),
                &playing,
                &mut target,
            )
        });
        drawn.map_err(refusal)
    }
}

#[pymethods]
impl Backdrop {
    #[pyo3(signature = (target, *, first = None, last = None))]
    fn draw(
        this: &Bound<'_, Self>,
        target: &Bound<'_, PyAny>,
        first: Option<String>,
        last: Option<String>,
    ) -> PyResult<()> {
        Self::paint(this, target, |renderer, playing, target| {
            renderer.draw(playing, playing.layers(first.as_deref(), last.as_deref())?, target);
            Ok(())
        })
    }

    fn render(this: &Bound<'_, Self>, target: &Bound<'_, PyAny>) -> PyResult<()> {
        Self::paint(this, target, |renderer, playing, target| {
            renderer.render(playing, target);
            Ok(())
        })
    }

    #[pyo3(signature = (target, name, at, frame = 0))]
    fn draw_sprite(
        this: &Bound<'_, Self>,
        target: &Bound<'_, PyAny>,
        name: &str,
        at: [f64; 2],
        frame: usize,
    ) -> PyResult<()> {
        Self::paint(this, target, |renderer, playing, target| {
            renderer.draw_sprite(playing, name, at, frame, target)
        })
    }

    fn step(&mut self, seconds: f64) -> PyResult<()> {
        self.playing.step(seconds).map_err(refusal)
    }

    fn seek(&mut self, seconds: f64) -> PyResult<()> {
        self.playing.seek(seconds).map_err(refusal)
    }

    fn start(&mut self) {
        self.playing.start();
    }

    fn pause(&mut self) {
        self.playing.pause();
    }

    fn resume(&mut self) {
        self.playing.resume();
    }

    #[pyo3(signature = (factor, *, layer = None, ramp = 0.0))]
    fn set_speed(&mut self, factor: f64, layer: Option<&str>, ramp: f64) -> PyResult<()> {
        self.playing.set_speed(factor, Speed { layer, ramp }).map_err(refusal)
    }

    #[pyo3(signature = (x, y = None, *, ramp = 0.0))]
    fn set_camera(&mut self, x: Option<f64>, y: Option<f64>, ramp: f64) -> PyResult<()> {
        self.set(Setting::Camera(pair(x, y)?), ramp)
    }

    fn set_camera_offset(&mut self, x: f64, y: f64) -> PyResult<()> {
        self.playing.set_camera_offset(x, y).map_err(refusal)
    }

    #[pyo3(signature = (zoom, *, ramp = 0.0))]
    fn set_zoom(&mut self, zoom: Option<f64>, ramp: f64) -> PyResult<()> {
        self.set(Setting::Zoom(zoom), ramp)
    }

    #[pyo3(signature = (degrees, *, ramp = 0.0))]
    fn set_camera_angle(&mut self, degrees: Option<f64>, ramp: f64) -> PyResult<()> {
        self.set(Setting::CameraAngle(degrees), ramp)
    }

    #[pyo3(signature = (name, value, *, ramp = 0.0))]
    fn set_param(&mut self, name: &str, value: Value, ramp: f64) -> PyResult<()> {
        self.set(Setting::Param(name, value.map(values::param).transpose()?), ramp)
    }

    #[pyo3(signature = (layer, opacity, *, ramp = 0.0))]
    fn set_opacity(&mut self, layer: &str, opacity: Option<f64>, ramp: f64) -> PyResult<()> {
        self.set(Setting::Opacity(layer, opacity), ramp)
    }

    #[pyo3(signature = (layer, tint, *, ramp = 0.0))]
    fn set_tint(&mut self, layer: &str, tint: Value, ramp: f64) -> PyResult<()> {
        self.set(Setting::Tint(layer, tint.map(color).transpose()?), ramp)
    }

    #[pyo3(signature = (layer, haze, *, ramp = 0.0))]
    fn set_haze(&mut self, layer: &str, haze: Value, ramp: f64) -> PyResult<()> {
        self.set(Setting::Haze(layer, haze.map(color).transpose()?), ramp)
    }

    #[pyo3(signature = (layer, x, y = None, *, ramp = 0.0))]
    fn set_offset(
        &mut self,
        layer: &str,
        x: Option<f64>,
        y: Option<f64>,
        ramp: f64,
    ) -> PyResult<()> {
        self.set(Setting::Offset(layer, pair(x, y)?), ramp)
    }

    fn set_visible(&mut self, layer: &str, visible: Option<bool>) -> PyResult<()> {
        self.set(Setting::Visible(layer, visible), 0.0)
    }

    fn set_seed(&mut self, layer: &str, seed: Option<i64>) -> PyResult<()> {
        self.set(Setting::Seed(layer, seed), 0.0)
    }

    // These take `this`, because the other backdrop may be this one.

    fn fade_to(this: &Bound<'_, Self>, next: &Bound<'_, Self>, seconds: f64) -> PyResult<()> {
        let next = next.try_borrow()?.playing.clone();
        this.try_borrow_mut()?.playing.fade_to(&next, seconds).map_err(refusal)
    }

    fn preload(
        this: &Bound<'_, Self>,
        next: &Bound<'_, Self>,
        target: &Bound<'_, PyAny>,
    ) -> PyResult<bool> {
        let next = next.try_borrow()?.playing.clone();
        Self::paint(this, target, |renderer, playing, target| {
            Ok(renderer.preload(playing, &next, target))
        })
    }

    fn reload(this: &Bound<'_, Self>, edited: &Bound<'_, Self>) -> PyResult<()> {
        let scene = edited.try_borrow()?.playing.scene().clone();
        this.try_borrow_mut()?.playing.reload(scene);
        Ok(())
    }

    #[pyo3(signature = (layer, art, source = None))]
    fn hand_over(
        this: &Bound<'_, Self>,
        layer: &str,
        art: &str,
        source: Option<&Bound<'_, Self>>,
    ) -> PyResult<()> {
        let art = source.unwrap_or(this).try_borrow()?.playing.scene().art(art).map_err(refusal)?;
        let Self { playing, view, .. } = &mut *this.try_borrow_mut()?;
        playing.hand_over(view, layer, &art).map_err(refusal)
    }

    fn is_handed_over(&self, layer: &str) -> PyResult<bool> {
        self.playing.is_handed_over(&self.view, layer).map_err(refusal)
    }

    fn __copy__(&self) -> Self {
        Self { playing: self.playing.clone(), view: self.view, renderer: Arc::default() }
    }

    #[getter]
    fn time(&self) -> f64 {
        self.playing.time().seconds()
    }

    #[getter]
    fn paused(&self) -> bool {
        self.playing.is_paused()
    }

    #[getter]
    fn fading(&self) -> bool {
        self.playing.is_fading()
    }

    #[getter]
    fn camera(&self) -> Point {
        self.playing.camera().into()
    }

    #[getter]
    fn zoom(&self) -> f64 {
        self.playing.zoom()
    }

    #[getter]
    fn camera_angle(&self) -> f64 {
        self.playing.camera_angle()
    }

    #[getter]
    fn size(&self) -> Option<Point> {
        self.playing.scene().size().map(Into::into)
    }

    #[getter]
    fn layers(&self) -> Vec<Option<&str>> {
        self.playing.scene().layers().iter().map(|layer| layer.name.as_deref()).collect()
    }

    #[getter]
    fn params(&self) -> Vec<&str> {
        self.playing.scene().params().iter().map(|param| &*param.name).collect()
    }

    fn param(&self, py: Python<'_>, name: &str) -> PyResult<Py<PyAny>> {
        match self.playing.param(name).map_err(refusal)? {
            Param::Number(number) => number.into_py_any(py),
            Param::Color(color) => <(u8, u8, u8, u8)>::from(color.0).into_py_any(py),
        }
    }

    #[pyo3(signature = (layer = None))]
    fn speed(&self, layer: Option<&str>) -> PyResult<f64> {
        self.playing.speed(layer).map_err(refusal)
    }

    fn travelled(&self, layer: &str) -> PyResult<Point> {
        self.playing.travelled(layer).map(Into::into).map_err(refusal)
    }

    #[pyo3(signature = (point, layer = None))]
    fn to_screen(&self, point: [f64; 2], layer: Option<&str>) -> PyResult<Point> {
        self.playing.to_screen(&self.view, layer, point).map(Into::into).map_err(refusal)
    }

    #[pyo3(name = "from_screen", signature = (pixel, layer = None))]
    fn point_at(&self, pixel: [f64; 2], layer: Option<&str>) -> PyResult<Point> {
        self.playing.from_screen(&self.view, layer, pixel).map(Into::into).map_err(refusal)
    }

    #[pyo3(signature = (layer = None))]
    fn visible_rect(&self, layer: Option<&str>) -> PyResult<(f64, f64, f64, f64)> {
        self.playing.visible_rect(&self.view, layer).map(Into::into).map_err(refusal)
    }

    fn sprite_info(&self, name: &str) -> PyResult<(Point, usize, f64)> {
        let sprite = self.playing.scene().sprite(name).map_err(refusal)?;
        Ok((sprite.size().into(), sprite.frames().len(), sprite.period()))
    }
}

fn pair(x: Option<f64>, y: Option<f64>) -> PyResult<Option<[f64; 2]>> {
    match (x, y) {
        (Some(x), Some(y)) => Ok(Some([x, y])),
        (None, None) => Ok(None),
        _ => Err(PyTypeError::new_err("give both x and y, or None to restore what is written")),
    }
}
