//! A parsed scene that is being given its pictures. Only the npm package calls these functions, so
//! handles are never null.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::ptr::null;
use std::sync::Arc;

use crankie_core::spec::{SceneSpec, TextSpec};
use crankie_core::{Assets, Image, Picture, Scene, Sprite};
use serde::Deserialize;

use super::TURNS;
use super::values::Values;
use crate::error::{attempt, succeeds};
use crate::pointers::{c_string, text};
use crate::{CrankieBackdrop, CrankieImage, CrankieText};

/// A scene as written, and the art that it has been given so far.
pub struct Draft {
    spec: SceneSpec,
    pictures: Vec<CString>,
    texts: Vec<TextSpec>,
    lent: Vec<CString>,
    cuts: Vec<Arc<Picture>>,
    frames: Vec<(Arc<Picture>, f64)>,
    tiles: Vec<(Picture, [u32; 2])>,
    supplies: Assets,
}

/// An image that JavaScript keeps a share in, to learn when it may free the pixels.
pub struct SharedImage(Arc<Image>);

impl SharedImage {
    fn picture(&self) -> Picture {
        Picture::whole(self.0.clone())
    }
}

/// Takes `image` over, and gives JavaScript its share.
#[unsafe(no_mangle)]
extern "C" fn crankie_image_share(image: Box<CrankieImage>) -> Box<SharedImage> {
    Box::new(SharedImage(Arc::new(image.0)))
}

/// Frees the image and returns true, if nothing else has a share in it.
#[unsafe(no_mangle)]
unsafe extern "C" fn crankie_image_free_if_unused(image: *mut SharedImage) -> bool {
    let unused = Arc::strong_count(unsafe { &(*image).0 }) == 1;
    if unused {
        drop(unsafe { Box::from_raw(image) });
    }
    unused
}

/// Starts from a scene as [`Values`].
#[unsafe(no_mangle)]
unsafe extern "C" fn crankie_draft_new(
    numbers: *const f64,
    count: usize,
    words: *const u8,
    length: usize,
) -> Option<Box<Draft>> {
    use std::slice::from_raw_parts;
    let (numbers, words) =
        unsafe { (from_raw_parts(numbers, count), from_raw_parts(words, length)) };
    attempt(|| {
        let words = unsafe { str::from_utf8_unchecked(words) };
        // As with every fault in a scene, the words are left to a reader.
        let spec = SceneSpec::deserialize(&mut Values { numbers, words }).map_err(|_| "")?;
        Scene::check_limits(&spec)?;
        let texts = spec.texts()?;
        texts.iter().try_for_each(crankie_assets::check_text_limits)?;
        let mut pictures = Vec::new();
        for (_, name) in spec.pictures() {
            pictures.push(c_string(name));
        }
        let (lent, cuts, frames, tiles, supplies) = Default::default();
        Ok(Box::new(Draft { spec, pictures, texts, lent, cuts, frames, tiles, supplies }))
    })
}

/// The name of a picture that is not one of the scene's own sprites, or null past the last.
#[unsafe(no_mangle)]
extern "C" fn crankie_draft_picture(draft: &Draft, index: usize) -> *const c_char {
    draft.pictures.get(index).map_or(null(), |name| name.as_ptr())
}

/// Like `crankie_loader_text`, with the fonts as they are written.
#[unsafe(no_mangle)]
extern "C" fn crankie_draft_text(
    draft: &mut Draft,
    index: usize,
    text: &mut MaybeUninit<CrankieText>,
) -> bool {
    let spec = draft.texts.get(index);
    spec.map(|spec| text.write(CrankieText::new(spec, &mut draft.lent))).is_some()
}

/// Whether one of a text's fonts names a file, and not a family.
#[unsafe(no_mangle)]
unsafe extern "C" fn crankie_is_font_file(font: *const c_char) -> bool {
    unsafe { text(font, "font") }.is_ok_and(crankie_assets::is_font_file)
}

/// Like `crankie_loader_text_density`.
#[unsafe(no_mangle)]
extern "C" fn crankie_draft_text_density(draft: &Draft, index: usize, width: f64) -> f64 {
    crankie_assets::text_density(&draft.texts[index], width)
}

/// Adds a part of a text, which may be larger than any canvas.
#[unsafe(no_mangle)]
extern "C" fn crankie_draft_add_tile(draft: &mut Draft, tile: &SharedImage, left: u32, top: u32) {
    draft.tiles.push((tile.picture(), [left, top]));
}

/// Makes text `index` of the tiles that have been added since the last one.
#[unsafe(no_mangle)]
extern "C" fn crankie_draft_provide_text(
    draft: &mut Draft,
    index: usize,
    width: u32,
    height: u32,
    density: f64,
) -> bool {
    succeeds(|| {
        let picture = Picture::joined([width, height], std::mem::take(&mut draft.tiles));
        let sprite = Sprite::still(picture).with_density(density)?;
        draft.supplies.texts.insert(draft.texts[index].layer, sprite);
        Ok(())
    })
}

/// Makes all of `image` the picture called `name`.
#[unsafe(no_mangle)]
unsafe extern "C" fn crankie_draft_provide_image(
    draft: &mut Draft,
    name: *const c_char,
    image: &SharedImage,
) -> bool {
    succeeds(|| {
        let sprite = Sprite::still(image.picture());
        draft.supplies.sprites.insert(unsafe { text(name, "name") }?.to_owned(), sprite);
        Ok(())
    })
}

/// Cuts a picture from `page`, as [`Picture::from_atlas`] does. Cuts are numbered from 0.
#[unsafe(no_mangle)]
extern "C" fn crankie_draft_cut(
    draft: &mut Draft,
    page: &SharedImage,
    x: u32,
    y: u32,
    width: u32,
    height: u32,
    turn: usize,
    full_width: u32,
    full_height: u32,
    left: i32,
    top: i32,
) -> bool {
    succeeds(|| {
        let (rect, size) = ([x, y, width, height].into(), [full_width, full_height]);
        let picture = Picture::from_atlas(page.0.clone(), rect, TURNS[turn], size, [left, top])?;
        draft.cuts.push(Arc::new(picture));
        Ok(())
    })
}

/// Adds a cut to the next sprite, to show for `seconds`.
#[unsafe(no_mangle)]
extern "C" fn crankie_draft_add_frame(draft: &mut Draft, cut: usize, seconds: f64) {
    draft.frames.push((draft.cuts[cut].clone(), seconds));
}

/// Makes a sprite of the frames that have been added since the last one.
#[unsafe(no_mangle)]
unsafe extern "C" fn crankie_draft_provide_frames(
    draft: &mut Draft,
    name: *const c_char,
    density: f64,
) -> bool {
    succeeds(|| {
        let sprite = Sprite::animated(std::mem::take(&mut draft.frames))?.with_density(density)?;
        draft.supplies.sprites.insert(unsafe { text(name, "name") }?.to_owned(), sprite);
        Ok(())
    })
}

/// Builds the backdrop from what has been provided. The draft must still be freed.
#[unsafe(no_mangle)]
extern "C" fn crankie_draft_build(draft: &mut Draft) -> Option<Box<CrankieBackdrop>> {
    attempt(|| CrankieBackdrop::new(Scene::new(&draft.spec, std::mem::take(&mut draft.supplies))?))
}

/// Frees a draft.
#[unsafe(no_mangle)]
extern "C" fn crankie_draft_free(draft: Box<Draft>) {
    drop(draft);
}
