//! The handle of a scene in play.

use std::ffi::{CString, c_char};
use std::ptr::null;

use crankie_core::{Backdrop, Scene, View, limits};

use crate::error::{Failure, attempt, succeeds};
use crate::pointers::{c_string, given};

/// A scene in play, and the view that it is drawn for.
#[derive(Clone)]
pub struct CrankieBackdrop {
    pub(crate) playing: Backdrop,
    pub(crate) view: View,
    /// The layers' names as C strings, empty for a layer with none.
    pub(crate) layer_names: Vec<CString>,
    pub(crate) param_names: Vec<CString>,
    pub(crate) warnings: Vec<CString>,
    /// Whether it has ever held art whose pixels are the host's.
    pub(crate) has_external_images: bool,
    #[cfg(feature = "cpu")]
    pub(crate) compositor: crate::compositor::Compositor,
}

impl CrankieBackdrop {
    pub(crate) fn new(scene: Scene) -> Result<Box<Self>, Failure> {
        let [width, height] = scene.default_output().map(|side| side.min(limits::SIDE));
        let layer_names =
            scene.layers().iter().map(|layer| layer.name.as_deref().unwrap_or_default());
        let layer_names = layer_names.map(c_string).collect();
        let param_names = scene.params().iter().map(|param| c_string(&param.name)).collect();
        let (playing, view) = (Backdrop::new(scene), View::new(width, height)?);
        Ok(Box::new(Self {
            playing,
            view,
            layer_names,
            param_names,
            warnings: Vec::new(),
            has_external_images: false,
            #[cfg(feature = "cpu")]
            compositor: Default::default(),
        }))
    }
}

/// A second backdrop in the same state, which shares the art and goes its own way.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_clone(
    backdrop: Option<&CrankieBackdrop>,
) -> Option<Box<CrankieBackdrop>> {
    attempt(|| Ok(Box::new(given(backdrop, "backdrop")?.clone())))
}

/// The warning at `index`, or null past the last. Each says what will look different from what the
/// loaded files ask for, such as a font that was replaced. It lasts as long as the backdrop.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_warning(backdrop: Option<&CrankieBackdrop>, index: u32) -> *const c_char {
    let warning = attempt(|| Ok(given(backdrop, "backdrop")?.warnings.get(index as usize)));
    warning.flatten().map_or(null(), |warning| warning.as_ptr())
}

/// Frees a backdrop. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_free(backdrop: Option<Box<CrankieBackdrop>>) {
    drop(backdrop);
}

/// Sets the output that draws and queries are for, in device pixels. Until then it is the scene's
/// `size`, or 1280 by 720. `pixel_ratio` is device pixels to a logical pixel. With an
/// `engine_scale` of 0 the scene's `fit` and `align` apply; any other is the device pixels to a
/// scene unit, and replaces them.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_set_view(
    backdrop: Option<&mut CrankieBackdrop>,
    width: u32,
    height: u32,
    pixel_ratio: f64,
    engine_scale: f64,
) -> bool {
    succeeds(|| {
        let view = View::new(width, height)?.with_pixel_ratio(pixel_ratio)?;
        given(backdrop, "backdrop")?.view =
            if engine_scale == 0.0 { view } else { view.with_engine_scale(engine_scale)? };
        Ok(())
    })
}
