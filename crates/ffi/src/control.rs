//! What a game changes while a scene runs.

use std::ffi::c_char;

use crankie_core::{Backdrop, Color, Error, Speed};

use crate::CrankieBackdrop;
use crate::error::{Failure, succeeds};
use crate::pointers::{given, optional_text, text};

/// Lets `seconds` pass, unless paused.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_step(backdrop: Option<&mut CrankieBackdrop>, seconds: f64) -> bool {
    succeeds(|| Ok(playing(backdrop)?.step(seconds)?))
}

/// Runs from time 0.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_start(backdrop: Option<&mut CrankieBackdrop>) -> bool {
    succeeds(|| playing(backdrop).map(Backdrop::start))
}

/// Makes `crankie_step` do nothing.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_pause(backdrop: Option<&mut CrankieBackdrop>) -> bool {
    succeeds(|| playing(backdrop).map(Backdrop::pause))
}

/// Goes on from where it was paused.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_resume(backdrop: Option<&mut CrankieBackdrop>) -> bool {
    succeeds(|| playing(backdrop).map(Backdrop::resume))
}

/// Shows the frame at `seconds` as the scene is written, whatever the speeds have been.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_seek(backdrop: Option<&mut CrankieBackdrop>, seconds: f64) -> bool {
    succeeds(|| Ok(playing(backdrop)?.seek(seconds)?))
}

/// Multiplies the motion of `layer`, or with null of the whole scene, by `factor`. The speed
/// changes evenly over `ramp` seconds, and nothing jumps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_set_speed(
    backdrop: Option<&mut CrankieBackdrop>,
    layer: *const c_char,
    factor: f64,
    ramp: f64,
) -> bool {
    succeeds(|| {
        let layer = unsafe { optional_text(layer, "layer") }?;
        Ok(playing(backdrop)?.set_speed(factor, Speed { layer, ramp })?)
    })
}

/// Moves the camera, in scene units.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_set_camera(
    backdrop: Option<&mut CrankieBackdrop>,
    x: f64,
    y: f64,
) -> bool {
    succeeds(|| Ok(playing(backdrop)?.set_camera(x, y)?))
}

/// Zooms about the middle of the view. 2 is twice as large.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_set_zoom(backdrop: Option<&mut CrankieBackdrop>, zoom: f64) -> bool {
    succeeds(|| Ok(playing(backdrop)?.set_zoom(zoom)?))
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
    succeeds(|| {
        let (layer, color) = unsafe { (text(layer, "layer")?, text(color, "color")?) };
        Ok(playing(backdrop)?.set_tint(layer, color.parse()?)?)
    })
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
    let set = |playing: &mut Backdrop, layer: &str| {
        if seed.fract() != 0.0 || seed.abs() > (1u64 << f64::MANTISSA_DIGITS) as f64 {
            return Err(Error::new("a seed must be a whole number from -2^53 to 2^53"));
        }
        playing.set_seed(layer, seed as i64)
    };
    unsafe { change_layer(backdrop, layer, &set) }
}

/// Cross-fades over `seconds` to a copy of `next`, which the caller may then free. Layer names
/// mean those of `next` from now on. The view, the camera, the zoom and a pause stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_fade_to(
    backdrop: *mut CrankieBackdrop,
    next: *const CrankieBackdrop,
    seconds: f64,
) -> bool {
    succeeds(|| unsafe {
        change_scene(backdrop, next, &|playing, next| playing.fade_to(next, seconds))
    })
}

/// Swaps in the scene of `edited`, which the caller may then free. Nothing jumps, even where a
/// velocity has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_reload(
    backdrop: *mut CrankieBackdrop,
    edited: *const CrankieBackdrop,
) -> bool {
    let reload = |playing: &mut Backdrop, edited: &Backdrop| {
        playing.reload(edited.scene().clone());
        Ok(())
    };
    succeeds(|| unsafe { change_scene(backdrop, edited, &reload) })
}

/// Continues `layer` with new art from the first tile boundary that the view does not show yet.
/// `art` names a sprite or a layer of `source` or, if that is null, of `backdrop` itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_hand_over(
    backdrop: *mut CrankieBackdrop,
    layer: *const c_char,
    source: *const CrankieBackdrop,
    art: *const c_char,
) -> bool {
    succeeds(|| unsafe {
        let source = given(source.as_ref().or(backdrop.as_ref()), "backdrop")?;
        let art = source.playing.scene().art(text(art, "art")?)?;
        let CrankieBackdrop { playing, view, .. } = given(backdrop.as_mut(), "backdrop")?;
        Ok(playing.hand_over(view, text(layer, "layer")?, &art)?)
    })
}

fn playing(backdrop: Option<&mut CrankieBackdrop>) -> Result<&mut Backdrop, Failure> {
    Ok(&mut given(backdrop, "backdrop")?.playing)
}

unsafe fn change_layer(
    backdrop: Option<&mut CrankieBackdrop>,
    layer: *const c_char,
    change: &dyn Fn(&mut Backdrop, &str) -> Result<(), Error>,
) -> bool {
    succeeds(|| Ok(change(playing(backdrop)?, unsafe { text(layer, "layer") }?)?))
}

unsafe fn change_scene(
    backdrop: *mut CrankieBackdrop,
    other: *const CrankieBackdrop,
    change: &dyn Fn(&mut Backdrop, &Backdrop) -> Result<(), Error>,
) -> Result<(), Failure> {
    // The copy comes first, because the two may be one handle.
    let other = given(unsafe { other.as_ref() }, "other")?.clone();
    let backdrop = given(unsafe { backdrop.as_mut() }, "backdrop")?;
    change(&mut backdrop.playing, &other.playing)?;
    backdrop.names = other.names;
    Ok(())
}
