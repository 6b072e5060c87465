//! A loaded scene in the form that a draft takes.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::ptr::null;
use std::sync::Arc;

use crankie_core::spec::SceneSpec;
use crankie_core::{Image, Picture, Scene, Sprite, Turn};
use serde::Serialize;

use super::TURNS;
use crate::CrankieLoader;
use crate::error::attempt;

#[derive(Serialize)]
struct Resolved<'a> {
    scene: &'a SceneSpec,
    /// The id of each picture's page, and the other arguments of `crankie_draft_cut`.
    cuts: Vec<[u32; 10]>,
    sprites: Vec<Supplied<'a>>,
}

/// A sprite's name, its density, and the cut and the seconds of each frame.
type Supplied<'a> = (&'a str, f64, Vec<(usize, f64)>);

/// Checks a load whose requests are all answered with external images, and describes it in JSON.
/// The text lasts as long as the loader.
#[unsafe(no_mangle)]
extern "C" fn crankie_loader_resolve(loader: &mut CrankieLoader) -> *const c_char {
    let resolved = attempt(|| {
        let loading = &mut loader.loading;
        // The player draws the texts; here they only have to exist.
        for layer in loading.texts().iter().map(|text| text.layer).collect::<Vec<_>>() {
            loading.provide_text(layer, Image::hosted(1, 1, 0, None)?.into());
        }
        let supplies = loading.supplies()?;
        Scene::new(loading.spec(), supplies.clone()).map_err(|error| loading.explain(&error))?;
        let json = serde_json::to_string(&describe(loading.spec(), &supplies.sprites));
        Ok(loader.lend(&json.expect("the keys of a scene are strings")))
    });
    resolved.unwrap_or(null())
}

fn describe<'a>(scene: &'a SceneSpec, supplied: &'a BTreeMap<String, Sprite>) -> Resolved<'a> {
    // A frame goes by several names, and must stay one picture with one set of textures.
    let (mut cuts, mut known) = (Vec::new(), BTreeMap::new());
    let mut number = |frame: &Arc<Picture>| {
        *known.entry(Arc::as_ptr(frame)).or_insert_with(|| {
            cuts.push(cut(frame));
            cuts.len() - 1
        })
    };
    let sprites = supplied.iter().map(|(name, sprite)| {
        let frames = sprite.frames().iter().map(&mut number).zip(sprite.durations());
        (name.as_str(), sprite.density(), frames.collect())
    });
    Resolved { scene, sprites: sprites.collect(), cuts }
}

/// The inverse of [`Picture::from_atlas`]. What a loader supplies has one piece, or none.
fn cut(picture: &Picture) -> [u32; 10] {
    let [full_width, full_height] = picture.size();
    let Some(piece) = picture.pieces().first() else {
        return [0, 0, 0, 0, 0, 0, full_width, full_height, 0, 0];
    };
    let ([x, y], [left, top], [across, down]) = (piece.source, piece.place.at, piece.place.size);
    let (turn, width, height) = match (piece.transposed, piece.flip) {
        (false, _) => (Turn::None, across, down),
        (true, [_, true]) => (Turn::Clockwise, down, across),
        (true, [_, false]) => (Turn::CounterClockwise, down, across),
    };
    let turn = TURNS.iter().take_while(|&&other| other != turn).count() as u32;
    let page = piece.image.host_id().unwrap_or_default();
    [page, x, y, width, height, turn, full_width, full_height, left, top]
}
