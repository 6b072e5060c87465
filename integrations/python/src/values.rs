//! Python's values as crankie's, and crankie's errors as Python's.

use crankie_core::{Color, Error, Param};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

pub fn refusal(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// A CSS colour, or three or four levels from 0 to 255, as a `pygame.Color` has them.
pub fn color(value: &Bound<'_, PyAny>) -> PyResult<Color> {
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_cow()?.parse().map_err(refusal);
    }
    let misfit =
        || PyTypeError::new_err("a colour is a CSS string, or 3 or 4 numbers from 0 to 255");
    let levels = value.try_iter().map_err(|_| misfit())?.take(5);
    let levels: Vec<f64> = levels.map(|level| level?.extract()).collect::<PyResult<_>>()?;
    let levels = match levels[..] {
        _ if !levels.iter().all(|level| level.is_finite()) => return Err(misfit()),
        [red, green, blue] => [red, green, blue, 255.0],
        [red, green, blue, alpha] => [red, green, blue, alpha],
        _ => return Err(misfit()),
    };
    Ok(Color(levels.map(|level| level.round() as u8)))
}

pub fn param(value: &Bound<'_, PyAny>) -> PyResult<Param> {
    // A `pygame.Color` would pass for a number too.
    match value.len() {
        Ok(_) => color(value).map(Param::Color),
        Err(_) => value.extract().map(Param::Number),
    }
}
