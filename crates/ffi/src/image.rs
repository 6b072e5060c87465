//! Images that the host has decoded or drawn.

use crankie_core::Image;
use crankie_core::backend::Coverage;

use crate::error::attempt;
use crate::pointers::buffer;

/// An image on its way from the host to a loader.
pub struct CrankieImage(pub(crate) Image);

/// An image from a copy of `width * height * 4` bytes of RGBA, in rows from the top.
#[cfg(feature = "pixels")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_image_new(
    width: u32,
    height: u32,
    rgba: *const u8,
    premultiplied: bool,
) -> Option<Box<CrankieImage>> {
    attempt(|| {
        Image::check_size([width, height])?;
        let rgba = unsafe { buffer(rgba, width as usize * height as usize * 4, "rgba") }?;
        if !crate::room::has_room_for(rgba.len() as u64) {
            return Err("there is not enough memory for a copy of this image".into());
        }
        let build = if premultiplied { Image::from_premultiplied } else { Image::from_straight };
        Ok(Box::new(CrankieImage(build(width, height, rgba.to_vec())?)))
    })
}

/// An image whose pixels stay with the host, which finds them again by `id` in a `CrankieBlit`.
///
/// `coverage` has one byte for each square of `block` by `block` texels, in rows of
/// `ceil(width / block)`: 0 if it is all clear, 255 if it is all solid, and anything else if it is
/// mixed. With null, the whole image counts as translucent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_image_external(
    id: u32,
    width: u32,
    height: u32,
    coverage: *const u8,
    block: u32,
) -> Option<Box<CrankieImage>> {
    attempt(|| {
        Image::check_size([width, height])?;
        let coverage = match (coverage.is_null(), block) {
            (true, _) => None,
            (false, 0) => return Err("`block` must be at least 1".into()),
            (false, _) => {
                let count = width.div_ceil(block) as usize * height.div_ceil(block) as usize;
                Some(Coverage::new(block, unsafe { buffer(coverage, count, "coverage") }?.to_vec()))
            }
        };
        Ok(Box::new(CrankieImage(Image::hosted(width, height, id, coverage)?)))
    })
}

/// Frees an image that was not handed to a loader. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_image_free(image: Option<Box<CrankieImage>>) {
    drop(image);
}
