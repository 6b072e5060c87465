//! What a game can read from a scene in play. An answer is written only if the call succeeds.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null;

use crankie_core::engine::Fitting;
use crankie_core::{Backdrop, Param, View};

use crate::CrankieBackdrop;
use crate::error::{Failure, attempt, succeeds};
use crate::pointers::{given, optional_text, text};

/// A point or a distance. x runs right and y down.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrankiePoint {
    /// Rightwards.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl From<[f64; 2]> for CrankiePoint {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

/// A rectangle in scene units.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrankieRect {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// From left to right.
    pub width: f64,
    /// From top to bottom.
    pub height: f64,
}

/// The state of a whole backdrop. In a cross-fade, it is that of the scene fading in.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrankieState {
    /// The scene's time, in seconds.
    pub time: f64,
    /// The camera's position, in scene units.
    pub camera: CrankiePoint,
    /// The camera's zoom.
    pub zoom: f64,
    /// The scene's `size`, or 0 by 0 if it has none.
    pub size: CrankiePoint,
    /// How many layers the scene has.
    pub layer_count: u32,
    /// Whether `crankie_pause` holds it.
    pub paused: bool,
    /// Whether a cross-fade is under way.
    pub fading: bool,
    /// The camera's angle, in degrees.
    pub camera_angle: f64,
    /// The view's pixels to a scene unit, at zoom 1.
    pub pixels_per_unit: f64,
    /// The scene point in the middle of the view while the camera is at 0.
    pub center: CrankiePoint,
}

/// The value of a parameter.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrankieParam {
    /// Its value, if it is a number.
    pub number: f64,
    /// RGBA with straight alpha, if it is a colour.
    pub color: [u8; 4],
    /// Which of the two it is.
    pub is_color: bool,
}

/// What a game needs to know to place and animate a sprite.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrankieSprite {
    /// The width and height, in scene units.
    pub size: CrankiePoint,
    /// The length of its loop, in seconds.
    pub period: f64,
    /// How many frames it has.
    pub frame_count: u32,
}

/// A run of layers by position, from 0 at the back.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CrankieLayers {
    /// The first layer.
    pub start: u32,
    /// The one after the last.
    pub end: u32,
}

/// Reads the time, the camera and the rest of a `CrankieState`.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_state(
    backdrop: Option<&CrankieBackdrop>,
    state: Option<&mut MaybeUninit<CrankieState>>,
) -> bool {
    answer(backdrop, state, |playing, view| {
        let fitting = Fitting::new(playing.scene(), view);
        Ok(CrankieState {
            time: playing.time().seconds(),
            camera: playing.camera().into(),
            zoom: playing.zoom(),
            size: playing.scene().size().unwrap_or_default().into(),
            layer_count: playing.scene().layers().len() as u32,
            paused: playing.is_paused(),
            fading: playing.is_fading(),
            camera_angle: playing.camera_angle(),
            pixels_per_unit: fitting.scale,
            center: fitting.center.into(),
        })
    })
}

/// Reads the value that the parameter called `name` has now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_param(
    backdrop: Option<&CrankieBackdrop>,
    name: *const c_char,
    value: Option<&mut MaybeUninit<CrankieParam>>,
) -> bool {
    answer(backdrop, value, |playing, _| {
        Ok(match playing.param(unsafe { text(name, "name") }?)? {
            Param::Number(number) => CrankieParam { number, color: [0; 4], is_color: false },
            Param::Color(color) => CrankieParam { number: 0.0, color: color.0, is_color: true },
        })
    })
}

/// The name of the parameter at `index`, or null past the last. It lasts until the backdrop is
/// freed, faded or reloaded.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_param_name(
    backdrop: Option<&CrankieBackdrop>,
    index: u32,
) -> *const c_char {
    let name = attempt(|| Ok(given(backdrop, "backdrop")?.param_names.get(index as usize)));
    name.flatten().map_or(null(), |name| name.as_ptr())
}

/// Reads the present factor on the speed of `layer`, or with null of the whole scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_speed(
    backdrop: Option<&CrankieBackdrop>,
    layer: *const c_char,
    factor: Option<&mut MaybeUninit<f64>>,
) -> bool {
    answer(backdrop, factor, |playing, _| {
        Ok(playing.speed(unsafe { optional_text(layer, "layer") }?)?)
    })
}

/// Reads how far its velocity has taken a layer, in scene units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_travelled(
    backdrop: Option<&CrankieBackdrop>,
    layer: *const c_char,
    distance: Option<&mut MaybeUninit<CrankiePoint>>,
) -> bool {
    answer(backdrop, distance, |playing, _| {
        Ok(playing.travelled(unsafe { text(layer, "layer") }?)?.into())
    })
}

/// Reads the pixel at which a point shows. With a null `layer` the point is in the world.
/// Otherwise it is where the layer has it before any motion, and it travels with the layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_to_screen(
    backdrop: Option<&CrankieBackdrop>,
    layer: *const c_char,
    x: f64,
    y: f64,
    pixel: Option<&mut MaybeUninit<CrankiePoint>>,
) -> bool {
    answer(backdrop, pixel, |playing, view| {
        Ok(playing.to_screen(view, unsafe { optional_text(layer, "layer") }?, [x, y])?.into())
    })
}

/// Reads the point that shows at a pixel: the inverse of `crankie_to_screen`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_from_screen(
    backdrop: Option<&CrankieBackdrop>,
    layer: *const c_char,
    x: f64,
    y: f64,
    point: Option<&mut MaybeUninit<CrankiePoint>>,
) -> bool {
    answer(backdrop, point, |playing, view| {
        Ok(playing.from_screen(view, unsafe { optional_text(layer, "layer") }?, [x, y])?.into())
    })
}

/// Reads the upright rectangle that holds what the view shows of `layer`, or with null of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_visible_rect(
    backdrop: Option<&CrankieBackdrop>,
    layer: *const c_char,
    rect: Option<&mut MaybeUninit<CrankieRect>>,
) -> bool {
    answer(backdrop, rect, |playing, view| {
        let [x, y, width, height] =
            playing.visible_rect(view, unsafe { optional_text(layer, "layer") }?)?;
        Ok(CrankieRect { x, y, width, height })
    })
}

/// Reads whether the art that `layer` was last handed is all that the view shows of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_is_handed_over(
    backdrop: Option<&CrankieBackdrop>,
    layer: *const c_char,
    done: Option<&mut MaybeUninit<bool>>,
) -> bool {
    answer(backdrop, done, |playing, view| {
        Ok(playing.is_handed_over(view, unsafe { text(layer, "layer") }?)?)
    })
}

/// Reads the size and the frame count of the sprite called `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_sprite_info(
    backdrop: Option<&CrankieBackdrop>,
    name: *const c_char,
    sprite: Option<&mut MaybeUninit<CrankieSprite>>,
) -> bool {
    answer(backdrop, sprite, |playing, _| {
        let sprite = playing.scene().sprite(unsafe { text(name, "name") }?)?;
        let frame_count = sprite.frames().len() as u32;
        Ok(CrankieSprite { size: sprite.size().into(), period: sprite.period(), frame_count })
    })
}

/// Reads the positions of the layers from one name to another, both included. A null name means
/// the backmost or the frontmost layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_layers(
    backdrop: Option<&CrankieBackdrop>,
    from: *const c_char,
    to: *const c_char,
    layers: Option<&mut MaybeUninit<CrankieLayers>>,
) -> bool {
    answer(backdrop, layers, |playing, _| {
        let (from, to) = unsafe { (optional_text(from, "from")?, optional_text(to, "to")?) };
        let layers = playing.layers(from, to)?;
        Ok(CrankieLayers { start: layers.start as u32, end: layers.end as u32 })
    })
}

/// The name of the layer at `index`: "" if it has none, and null past the last layer. It lasts
/// until the backdrop is freed, faded or reloaded.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_layer_name(
    backdrop: Option<&CrankieBackdrop>,
    index: u32,
) -> *const c_char {
    let name = attempt(|| Ok(given(backdrop, "backdrop")?.layer_names.get(index as usize)));
    name.flatten().map_or(null(), |name| name.as_ptr())
}

fn answer<T>(
    backdrop: Option<&CrankieBackdrop>,
    place: Option<&mut MaybeUninit<T>>,
    read: impl FnOnce(&Backdrop, &View) -> Result<T, Failure>,
) -> bool {
    succeeds(|| {
        let CrankieBackdrop { playing, view, .. } = given(backdrop, "backdrop")?;
        given(place, "the last argument")?.write(read(playing, view)?);
        Ok(())
    })
}
