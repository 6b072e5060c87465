//! Replacing what a scene has written, at once or over a ramp, and restoring it.

use std::ffi::c_char;

use crankie_core::{Backdrop, Color, Error, Param, Setting};

use crate::CrankieBackdrop;
use crate::error::{Failure, attempt, succeeds};
use crate::pointers::{given, optional_text, text};

const KEYS: [&str; 10] = [
    "camera",
    "zoom",
    "camera_angle",
    "params",
    "opacity",
    "tint",
    "haze",
    "offset",
    "visible",
    "seed",
];

/// Replaces the written value of `key`, going evenly from the one that shows over `ramp` seconds.
/// With a `count` of 0 it restores what is written, track or not.
///
/// | `key` | `name` | `values` |
/// |---|---|---|
/// | "camera" | null | x and y |
/// | "zoom", "camera_angle" | null | a number |
/// | "params" | a parameter | a number or a colour |
/// | "opacity" | a layer | a number |
/// | "tint", "haze" | a layer | a colour: red, green, blue and straight alpha, from 0 to 255 |
/// | "offset" | a layer | x and y |
/// | "visible", "seed" | a layer | a number. These change at once |
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_set(
    backdrop: Option<&mut CrankieBackdrop>,
    key: *const c_char,
    name: *const c_char,
    values: *const f64,
    count: u32,
    ramp: f64,
) -> bool {
    succeeds(|| unsafe {
        let values = match count {
            0 => &[],
            _ => given(values.as_ref(), "values")
                .map(|_| std::slice::from_raw_parts(values, count as usize))?,
        };
        let setting = setting(text(key, "key")?, optional_text(name, "name")?, values)?;
        Ok(given(backdrop, "backdrop")?.playing.set(setting, ramp)?)
    })
}

/// Like `crankie_set`, with a CSS colour such as "#ffd0a0" for its values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_set_color(
    backdrop: Option<&mut CrankieBackdrop>,
    key: *const c_char,
    name: *const c_char,
    color: *const c_char,
    ramp: f64,
) -> bool {
    let color = attempt(|| Ok(unsafe { text(color, "color") }?.parse::<Color>()?));
    color.is_some_and(|Color(levels)| unsafe {
        crankie_set(backdrop, key, name, levels.map(f64::from).as_ptr(), 4, ramp)
    })
}

/// Moves the camera, in scene units.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_set_camera(
    backdrop: Option<&mut CrankieBackdrop>,
    x: f64,
    y: f64,
) -> bool {
    change(backdrop, &|playing| playing.set_camera(x, y))
}

/// Shifts the camera from wherever the scene or the game has it, as for a shake.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_set_camera_offset(
    backdrop: Option<&mut CrankieBackdrop>,
    x: f64,
    y: f64,
) -> bool {
    change(backdrop, &|playing| playing.set_camera_offset(x, y))
}

/// Zooms about the middle of the view. 2 is twice as large.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_set_zoom(backdrop: Option<&mut CrankieBackdrop>, zoom: f64) -> bool {
    change(backdrop, &|playing| playing.set_zoom(zoom))
}

/// Turns the camera clockwise, and so the picture the other way, about the middle of the view.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_set_camera_angle(
    backdrop: Option<&mut CrankieBackdrop>,
    degrees: f64,
) -> bool {
    change(backdrop, &|playing| playing.set_camera_angle(degrees))
}

/// Sets one of the scene's `params` to a number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_set_param(
    backdrop: Option<&mut CrankieBackdrop>,
    name: *const c_char,
    number: f64,
) -> bool {
    unsafe { crankie_set(backdrop, c"params".as_ptr(), name, &number, 1, 0.0) }
}

/// Replaces a layer's `opacity`, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_set_opacity(
    backdrop: Option<&mut CrankieBackdrop>,
    layer: *const c_char,
    opacity: f64,
) -> bool {
    unsafe { change_layer(backdrop, layer, &|playing, layer| playing.set_opacity(layer, opacity)) }
}

/// Replaces a layer's `tint` with a CSS colour, such as "#ffd0a0".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_set_tint(
    backdrop: Option<&mut CrankieBackdrop>,
    layer: *const c_char,
    color: *const c_char,
) -> bool {
    unsafe { change_color(backdrop, layer, color, Backdrop::set_tint) }
}

/// Replaces a layer's `haze` with a CSS colour, whose alpha says how far the art is mixed toward it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_set_haze(
    backdrop: Option<&mut CrankieBackdrop>,
    layer: *const c_char,
    color: *const c_char,
) -> bool {
    unsafe { change_color(backdrop, layer, color, Backdrop::set_haze) }
}

/// Replaces a layer's `tint` with a colour in straight alpha.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_set_tint_rgba(
    backdrop: Option<&mut CrankieBackdrop>,
    layer: *const c_char,
    red: u8,
    green: u8,
    blue: u8,
    alpha: u8,
) -> bool {
    let tint = Color([red, green, blue, alpha]);
    unsafe { change_layer(backdrop, layer, &|playing, layer| playing.set_tint(layer, tint)) }
}

/// Shows or hides a layer. A hidden one goes on moving.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_set_visible(
    backdrop: Option<&mut CrankieBackdrop>,
    layer: *const c_char,
    visible: bool,
) -> bool {
    unsafe { change_layer(backdrop, layer, &|playing, layer| playing.set_visible(layer, visible)) }
}

/// Replaces a layer's `offset`, in scene units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_set_offset(
    backdrop: Option<&mut CrankieBackdrop>,
    layer: *const c_char,
    x: f64,
    y: f64,
) -> bool {
    unsafe { change_layer(backdrop, layer, &|playing, layer| playing.set_offset(layer, x, y)) }
}

/// Replaces the seed of a layer's `scatter` or `shuffle` with a whole number of up to 53 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_set_seed(
    backdrop: Option<&mut CrankieBackdrop>,
    layer: *const c_char,
    seed: f64,
) -> bool {
    unsafe {
        change_layer(backdrop, layer, &|playing, layer| playing.set_seed(layer, whole(seed)?))
    }
}

fn setting<'a>(key: &str, name: Option<&'a str>, values: &[f64]) -> Result<Setting<'a>, Failure> {
    let name = || name.ok_or_else(|| Error::new(format!("`{key}` needs a `name`")));
    let number = || Ok::<_, Error>(exactly(key, values)?.map(|[number]| number));
    let color = || exactly(key, values)?.map(color).transpose();
    Ok(match key {
        "camera" => Setting::Camera(exactly(key, values)?),
        "zoom" => Setting::Zoom(number()?),
        "camera_angle" => Setting::CameraAngle(number()?),
        "params" if values.len() > 1 => Setting::Param(name()?, color()?.map(Param::Color)),
        "params" => Setting::Param(name()?, number()?.map(Param::Number)),
        "opacity" => Setting::Opacity(name()?, number()?),
        "tint" => Setting::Tint(name()?, color()?),
        "haze" => Setting::Haze(name()?, color()?),
        "offset" => Setting::Offset(name()?, exactly(key, values)?),
        "visible" => Setting::Visible(name()?, number()?.map(|number| number != 0.0)),
        "seed" => Setting::Seed(name()?, number()?.map(whole).transpose()?),
        _ => return Err(Error::unknown("key", key, KEYS).into()),
    })
}

fn exactly<const N: usize>(key: &str, values: &[f64]) -> Result<Option<[f64; N]>, Error> {
    match values.try_into() {
        Ok(values) => Ok(Some(values)),
        Err(_) if values.is_empty() => Ok(None),
        Err(_) => Err(Error::new(format!("`{key}` takes a `count` of {N}, not {}", values.len()))),
    }
}

/// Tweens overshoot, so the levels are clamped.
fn color(levels: [f64; 4]) -> Result<Color, Error> {
    match levels.iter().all(|level| level.is_finite()) {
        true => Ok(Color(levels.map(|level| (level + 0.5) as u8))),
        false => Err(Error::new("a colour's levels must be from 0 to 255")),
    }
}

fn whole(seed: f64) -> Result<i64, Error> {
    match seed.fract() == 0.0 && seed.abs() <= (1u64 << f64::MANTISSA_DIGITS) as f64 {
        true => Ok(seed as i64),
        false => Err(Error::new("a seed must be a whole number from -2^53 to 2^53")),
    }
}

fn change(
    backdrop: Option<&mut CrankieBackdrop>,
    change: &dyn Fn(&mut Backdrop) -> Result<(), Error>,
) -> bool {
    succeeds(|| Ok(change(&mut given(backdrop, "backdrop")?.playing)?))
}

unsafe fn change_layer(
    backdrop: Option<&mut CrankieBackdrop>,
    layer: *const c_char,
    change: &dyn Fn(&mut Backdrop, &str) -> Result<(), Error>,
) -> bool {
    succeeds(|| {
        Ok(change(&mut given(backdrop, "backdrop")?.playing, unsafe { text(layer, "layer") }?)?)
    })
}

unsafe fn change_color(
    backdrop: Option<&mut CrankieBackdrop>,
    layer: *const c_char,
    color: *const c_char,
    change: fn(&mut Backdrop, &str, Color) -> Result<(), Error>,
) -> bool {
    succeeds(|| {
        let (layer, color) = unsafe { (text(layer, "layer")?, text(color, "color")?) };
        Ok(change(&mut given(backdrop, "backdrop")?.playing, layer, color.parse()?)?)
    })
}
