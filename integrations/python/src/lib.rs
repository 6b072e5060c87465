//! The Python module `crankie`. `crankie.pyi` has its types and its reference.

mod backdrop;
mod surface;
mod values;

use std::path::PathBuf;

use crankie_assets::Loader;
use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyUserWarning};
use pyo3::prelude::*;

use backdrop::Backdrop;

create_exception!(
    crankie,
    LoadError,
    PyException,
    "A scene, or a file that it names, is unusable."
);

/// Loads a scene file and everything that it names, and sets it playing at time 0.
#[pyfunction]
fn load(py: Python<'_>, path: PathBuf) -> PyResult<Backdrop> {
    let loaded = py.detach(|| {
        let mut loader = Loader::open(path)?;
        loader.read_files(|_| {});
        loader.finish_with_warnings()
    });
    let (scene, warnings) = loaded.map_err(|error| LoadError::new_err(error.to_string()))?;
    let (warn, category) =
        (py.import("warnings")?.getattr("warn")?, py.get_type::<PyUserWarning>());
    for warning in warnings {
        warn.call1((warning.to_string(), &category))?;
    }
    Backdrop::new(scene)
}

/// Endless scrolling and parallax backgrounds, drawn straight into a pygame Surface or an array.
#[pymodule]
fn crankie(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("LoadError", module.py().get_type::<LoadError>())?;
    module.add_class::<Backdrop>()?;
    module.add_function(wrap_pyfunction!(load, module)?)
}
