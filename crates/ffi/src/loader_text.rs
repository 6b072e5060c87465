//! Loading with a host that draws text itself.

use std::mem::MaybeUninit;

use crankie_core::{Sprite, limits};

use crate::error::{attempt, succeeds};
use crate::pointers::given;
use crate::{CrankieImage, CrankieLoader, CrankieText};

/// Reads the text numbered `index` from 0, or returns false if the scene has no more.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_loader_text(
    loader: Option<&mut CrankieLoader>,
    index: u32,
    text: Option<&mut MaybeUninit<CrankieText>>,
) -> bool {
    attempt(|| {
        let (loader, text) = (given(loader, "loader")?, given(text, "text")?);
        let spec = loader.loading.texts().get(index as usize);
        Ok(spec.map(|spec| text.write(CrankieText::new(spec, &mut loader.lent))).is_some())
    })
    .unwrap_or(false)
}

/// The texels to a scene unit at which to draw text `index`, whose widest line is `width` units.
/// It is at least 1; 0 means that the call failed.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_loader_text_density(
    loader: Option<&CrankieLoader>,
    index: u32,
    width: f64,
) -> f64 {
    attempt(|| {
        let text = given(loader, "loader")?.loading.texts().get(index as usize).ok_or(NO_TEXT)?;
        if !(0.0..=limits::DISTANCE).contains(&width) {
            return Err("`width` must be from 0 to 1e15".into());
        }
        Ok(crankie_assets::text_density(text, width))
    })
    .unwrap_or(0.0)
}

/// Hands over text `index` as the host has drawn it, at `density` texels to a scene unit, and takes
/// `image` over. In units it is as wide as the widest line, and `line_height` high for each line.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_loader_provide_text(
    loader: Option<&mut CrankieLoader>,
    index: u32,
    image: Option<Box<CrankieImage>>,
    density: f64,
) -> bool {
    crankie_loader_provide_text_with_margin(loader, index, image, density, 0, 0)
}

/// The same for an image that has this many more texels on each side, for an outline or a slant.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_loader_provide_text_with_margin(
    loader: Option<&mut CrankieLoader>,
    index: u32,
    image: Option<Box<CrankieImage>>,
    density: f64,
    margin_x: u32,
    margin_y: u32,
) -> bool {
    succeeds(|| {
        let loader = given(loader, "loader")?;
        let layer = loader.loading.texts().get(index as usize).ok_or(NO_TEXT)?.layer;
        let sprite = Sprite::from(loader.admit(image)?).with_density(density)?;
        loader.loading.provide_text(layer, sprite.with_margin([margin_x, margin_y])?);
        Ok(())
    })
}

const NO_TEXT: &str = "`index` is past the scene's last text";
