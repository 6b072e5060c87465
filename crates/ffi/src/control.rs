//! The clock, speeds, and changes of scene.

use std::ffi::c_char;

use crankie_core::{Backdrop, Error, Speed};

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

/// Cross-fades over `seconds` to a copy of `next`, which the caller may then free. Layer names
/// mean those of `next` from now on. The view, a pause, and a camera or parameters that were set
/// stay.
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
        let is_external = source.has_external_images;
        let backdrop = given(backdrop.as_mut(), "backdrop")?;
        backdrop.playing.hand_over(&backdrop.view, text(layer, "layer")?, &art)?;
        backdrop.has_external_images |= is_external;
        Ok(())
    })
}

fn playing(backdrop: Option<&mut CrankieBackdrop>) -> Result<&mut Backdrop, Failure> {
    Ok(&mut given(backdrop, "backdrop")?.playing)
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
    (backdrop.layer_names, backdrop.param_names) = (other.layer_names, other.param_names);
    backdrop.has_external_images |= other.has_external_images;
    Ok(())
}
