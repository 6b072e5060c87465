//! Images that JavaScript has decoded.

use std::slice::from_raw_parts;
use std::sync::Arc;

use crankie_core::Image;

use crate::CrankieImage;
use crate::error::attempt;

/// An image that JavaScript keeps a share in, to learn when it may free the pixels.
pub struct SharedImage(pub(super) Arc<Image>);

/// An image from a copy of RGBA with straight alpha, for the core to blur.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_image_copied(
    width: u32,
    height: u32,
    rgba: *const u8,
) -> Option<Box<CrankieImage>> {
    let rgba = unsafe { from_raw_parts(rgba, 4 * width as usize * height as usize) };
    attempt(|| Ok(Box::new(CrankieImage(Image::from_straight(width, height, rgba.to_vec())?))))
}

/// Takes `image` over, and gives JavaScript its share.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_image_share(image: Box<CrankieImage>) -> Box<SharedImage> {
    Box::new(SharedImage(Arc::new(image.0)))
}

/// Frees the image and returns true, if nothing else has a share in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_image_free_if_unused(image: *mut SharedImage) -> bool {
    let unused = Arc::strong_count(unsafe { &(*image).0 }) == 1;
    if unused {
        drop(unsafe { Box::from_raw(image) });
    }
    unused
}

/// Whether an image file that starts with these bytes has several frames.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_is_animated(bytes: *const u8, length: usize) -> bool {
    crankie_assets::is_animated(unsafe { from_raw_parts(bytes, length) })
}
