//! Frames drawn on the CPU, straight into a caller's pixels.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crankie_core::{Backdrop, Error};
use crankie_cpu::{Renderer, Target};

use crate::CrankieBackdrop;
use crate::error::{Failure, succeeds};
use crate::pointers::{given, text};

/// A caller's pixels, of four bytes each with alpha last. They have the size of the backdrop's
/// view. Start from all zeros: premultiplied RGBA, in rows from the top with no gap.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CrankieTarget {
    /// The first byte of the top row.
    pub pixels: *mut u8,
    /// How many bytes there are. Too few are an error.
    pub length: usize,
    /// The bytes from one row to the next, or 0. Those between rows are left alone.
    pub stride: usize,
    /// Blue comes first, as most windows want it.
    pub bgra: bool,
    /// The pixels have straight alpha, as image files hold it.
    pub straight_alpha: bool,
}

/// The pictures that a backdrop's first draw prepares. A copy prepares its own.
#[derive(Default)]
pub(crate) struct Compositor(Option<Box<Renderer>>);

impl Clone for Compositor {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Replaces what `target` holds with the whole frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_render(
    backdrop: Option<&mut CrankieBackdrop>,
    target: Option<&CrankieTarget>,
) -> bool {
    succeeds(|| unsafe {
        composite(backdrop, target, |renderer, playing, target| {
            renderer.render(playing, target);
            Ok(())
        })
    })
}

/// Draws the layers from `start` up to, but without, `end` over what `target` holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_draw(
    backdrop: Option<&mut CrankieBackdrop>,
    start: u32,
    end: u32,
    target: Option<&CrankieTarget>,
) -> bool {
    succeeds(|| unsafe {
        composite(backdrop, target, |renderer, playing, target| {
            renderer.draw(playing, start as usize..end as usize, target);
            Ok(())
        })
    })
}

/// Draws `frame` of the sprite called `name` over what `target` holds, with its top left at the
/// world point `x`, `y`. Frames count from 0, and wrap round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_draw_sprite(
    backdrop: Option<&mut CrankieBackdrop>,
    name: *const c_char,
    x: f64,
    y: f64,
    frame: u32,
    target: Option<&CrankieTarget>,
) -> bool {
    succeeds(|| unsafe {
        let name = text(name, "name")?;
        composite(backdrop, target, |renderer, playing, target| {
            renderer.draw_sprite(playing, name, [x, y], frame as usize, target)
        })
    })
}

/// Prepares some more of `next`, as it would show in `target` after a cut, and writes whether all
/// is `ready`. Call it in each frame until it is: the cut then stalls no frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_preload(
    backdrop: *mut CrankieBackdrop,
    next: *const CrankieBackdrop,
    target: Option<&CrankieTarget>,
    ready: Option<&mut MaybeUninit<bool>>,
) -> bool {
    succeeds(|| unsafe {
        // The two handles may be one.
        let (next, ready) = (given(next.as_ref(), "next")?, given(ready, "ready")?);
        has_pixels(next)?;
        let next = next.playing.clone();
        composite(backdrop.as_mut(), target, |renderer, playing, target| {
            ready.write(renderer.preload(playing, &next, target));
            Ok(())
        })
    })
}

fn has_pixels(backdrop: &CrankieBackdrop) -> Result<(), Failure> {
    match backdrop.has_external_images {
        true => Err("crankie lacks this scene's pixels, so only the host can draw it".into()),
        false => Ok(()),
    }
}

unsafe fn composite(
    backdrop: Option<&mut CrankieBackdrop>,
    target: Option<&CrankieTarget>,
    draw: impl FnOnce(&mut Renderer, &Backdrop, &mut Target<'_>) -> Result<(), Error>,
) -> Result<(), Failure> {
    let backdrop = given(backdrop, "backdrop")?;
    has_pixels(backdrop)?;
    let CrankieBackdrop { playing, view, compositor, .. } = backdrop;
    let &CrankieTarget { pixels, length, stride, bgra, straight_alpha } = given(target, "target")?;
    if pixels.is_null() || isize::try_from(length).is_err() {
        return Err("`pixels` is null, or has a negative length".into());
    }
    let bytes = unsafe { std::slice::from_raw_parts_mut(pixels, length) };
    let target = match stride {
        0 => Target::new(bytes, *view)?,
        _ => Target::with_stride(bytes, *view, stride)?,
    };
    let target = if bgra { target.bgra() } else { target };
    let mut target = if straight_alpha { target.straight_alpha() } else { target };
    Ok(draw(compositor.0.get_or_insert_default(), playing, &mut target)?)
}
