//! A parsed scene that is being given its pictures. Only the npm package calls these functions, so
//! they take references.

use std::ffi::{CString, c_char};
use std::mem::{MaybeUninit, take};
use std::ptr::null;
use std::slice::from_raw_parts;
use std::sync::Arc;

use crankie_assets::{check_text_limits, is_layered_file, split_source};
use crankie_core::spec::{SceneSpec, TextSpec};
use crankie_core::{Assets, Image, Picture, Scene, Sprite};
use serde::Deserialize;

use super::art;
use super::images::SharedImage;
use super::values::Values;
use crate::error::{Failure, attempt, succeeds};
use crate::pointers::{c_string, lend, text};
use crate::{CrankieBackdrop, CrankieText};

/// A scene as written, and the art that it has been given so far.
pub struct Draft {
    spec: SceneSpec,
    pictures: Vec<CString>,
    texts: Vec<TextSpec>,
    lent: Vec<CString>,
    pages: Vec<Arc<Image>>,
    frames: Vec<(Arc<Picture>, f64)>,
    tiles: Vec<(Picture, [u32; 2])>,
    assets: Assets,
}

/// Starts from a scene as [`Values`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_draft_new(
    numbers: *const f64,
    count: usize,
    words: *const u8,
    length: usize,
) -> Option<Box<Draft>> {
    attempt(|| {
        let (numbers, words) =
            unsafe { (from_raw_parts(numbers, count), from_raw_parts(words, length)) };
        let words = str::from_utf8(words).map_err(|_| "`words` is not UTF-8")?;
        let spec = SceneSpec::deserialize(&mut Values { numbers, words })
            .map_err(|_| "the scene has a wrong key or value; `crankie check` tells which")?;
        Scene::check_limits(&spec)?;
        let texts = spec.texts()?;
        texts.iter().try_for_each(check_text_limits)?;
        let mut pictures = Vec::new();
        for (_, name) in spec.pictures() {
            // A browser shows a whole SVG file by itself.
            let (file, layer) = split_source(name);
            let is_svg = file
                .as_bytes()
                .last_chunk()
                .is_some_and(|end: &[u8; 4]| end.eq_ignore_ascii_case(b".svg"));
            if layer.is_some() || (is_layered_file(file) && !is_svg) {
                return Err(Failure(format!(
                    "`{name}` needs a reader of layered files; run `crankie pack`"
                )));
            }
            pictures.push(c_string(name));
        }
        let (lent, pages, frames, tiles, assets) = Default::default();
        Ok(Box::new(Draft { spec, pictures, texts, lent, pages, frames, tiles, assets }))
    })
}

/// The name of a picture that is not one of the scene's own sprites, or null past the last.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_draft_picture(draft: &Draft, index: usize) -> *const c_char {
    draft.pictures.get(index).map_or(null(), |name| name.as_ptr())
}

/// The names of the pictures whose pixels are needed for a `blur`, each followed by a newline.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_draft_blurred_pictures(draft: &mut Draft) -> *const c_char {
    let mut names = String::new();
    for name in draft.spec.blurred_pictures() {
        names.push_str(name);
        names.push('\n');
    }
    lend(&mut draft.lent, &names)
}

/// Like `crankie_loader_text`, with the fonts as they are written.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_draft_text(
    draft: &mut Draft,
    index: usize,
    text: &mut MaybeUninit<CrankieText>,
) -> bool {
    let spec = draft.texts.get(index);
    spec.map(|spec| text.write(CrankieText::new(spec, &mut draft.lent))).is_some()
}

/// Whether one of a text's fonts names a file, and not a family.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_is_font_file(font: *const c_char) -> bool {
    unsafe { text(font, "font") }.is_ok_and(crankie_assets::is_font_file)
}

/// Like `crankie_loader_text_density`.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_draft_text_density(draft: &Draft, index: usize, width: f64) -> f64 {
    crankie_assets::text_density(&draft.texts[index], width)
}

/// Adds a part of a text, which may be larger than any canvas.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_draft_add_tile(
    draft: &mut Draft,
    tile: &SharedImage,
    left: u32,
    top: u32,
) {
    draft.tiles.push((Picture::whole(tile.0.clone()), [left, top]));
}

/// Makes text `index` of the tiles that have been added since the last one.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_draft_provide_text(
    draft: &mut Draft,
    index: usize,
    width: u32,
    height: u32,
    margin_x: u32,
    margin_y: u32,
    density: f64,
) -> bool {
    succeeds(|| {
        let sprite = Sprite::still(Picture::joined([width, height], take(&mut draft.tiles)));
        let sprite = sprite.with_density(density)?.with_margin([margin_x, margin_y])?;
        draft.assets.texts.insert(draft.texts[index].layer, sprite);
        Ok(())
    })
}

/// Adds a page. They are numbered from 0.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_draft_add_page(draft: &mut Draft, page: &SharedImage) {
    draft.pages.push(page.0.clone());
}

/// Adds a whole page to the next sprite, to show for `seconds`.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_draft_add_frame(draft: &mut Draft, page: usize, seconds: f64) {
    draft.frames.push((Arc::new(Picture::whole(draft.pages[page].clone())), seconds));
}

/// Makes a sprite of the frames that have been added since the last one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_draft_provide_frames(
    draft: &mut Draft,
    name: *const c_char,
) -> bool {
    succeeds(|| {
        let sprite = Sprite::animated(take(&mut draft.frames))?;
        draft.assets.sprites.insert(unsafe { text(name, "name") }?.to_owned(), sprite);
        Ok(())
    })
}

/// Cuts the sprites and maps that the reader has found from the pages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_draft_provide_art(
    draft: &mut Draft,
    numbers: *const f64,
    count: usize,
) -> bool {
    let numbers = unsafe { from_raw_parts(numbers, count) };
    succeeds(|| Ok(art::read(numbers, &draft.pages, &mut draft.assets)?))
}

/// Builds the backdrop from what has been provided. The draft must still be freed.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_draft_build(draft: &mut Draft) -> Option<Box<CrankieBackdrop>> {
    attempt(|| CrankieBackdrop::new(Scene::new(&draft.spec, take(&mut draft.assets))?))
}

/// Frees a draft.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_draft_free(draft: Box<Draft>) {
    drop(draft);
}
