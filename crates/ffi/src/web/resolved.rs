//! A loaded scene in the form that a draft takes.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use crankie_core::spec::SceneSpec;
use crankie_core::{Assets, Image, Picture, Scene, Sprite, TileMap};
use serde_json::json;

use crate::CrankieLoader;
use crate::error::succeeds;
use crate::pointers::text;

/// What the reader makes of a scene.
#[repr(C)]
pub struct CrankieResolved {
    /// The `scene`, the `blurredPages` and the `warnings`. It lasts as long as the loader.
    pub json: *const c_char,
    /// For `crankie_draft_provide_art`. Free it with `crankie_dealloc`.
    pub art: *mut f64,
    /// How many numbers that is.
    pub art_count: usize,
}

/// Answers a request for an image with `count` frames, which are the pages from `first` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crankie_loader_provide_pages(
    loader: &mut CrankieLoader,
    path: *const c_char,
    first: u32,
    width: u32,
    height: u32,
    seconds: *const f64,
    count: usize,
) -> bool {
    succeeds(|| {
        let mut frames = Vec::new();
        for (id, &seconds) in (first..).zip(unsafe { std::slice::from_raw_parts(seconds, count) }) {
            frames.push((Arc::new(Image::hosted(width, height, id, None)?), seconds));
        }
        loader.loading.provide_frames(unsafe { text(path, "path") }?, frames);
        Ok(())
    })
}

/// Checks a load whose requests have all been answered, and describes it.
#[unsafe(no_mangle)]
pub extern "C" fn crankie_loader_resolve(
    loader: &mut CrankieLoader,
    resolved: &mut MaybeUninit<CrankieResolved>,
) -> bool {
    succeeds(|| {
        let loading = &mut loader.loading;
        // The player draws the texts, and blurs. Here texts only have to exist.
        for layer in loading.texts().iter().map(|text| text.layer).collect::<Vec<_>>() {
            loading.provide_text(layer, Image::hosted(1, 1, 0, None)?.into());
        }
        let assets = loading.assets()?;
        let mut sharp = loading.spec().clone();
        sharp.layers.iter_mut().for_each(|layer| layer.blur = None);
        Scene::new(&sharp, assets.clone()).map_err(|error| loading.explain(&error))?;

        let json = json!({
            "scene": loading.spec(),
            "blurredPages": blurred_pages(loading.spec(), &assets),
            "warnings": loading.warnings().iter().map(ToString::to_string).collect::<Vec<_>>(),
        });
        let art = Box::leak(Writer::write(&assets).into_boxed_slice());
        let json = loader.lend(&json.to_string());
        resolved.write(CrankieResolved { json, art_count: art.len(), art: art.as_mut_ptr() });
        Ok(())
    })
}

fn blurred_pages(spec: &SceneSpec, assets: &Assets) -> BTreeSet<u32> {
    let named = spec.blurred_pictures().into_iter().filter_map(|name| assets.sprites.get(name));
    let maps = assets.maps.iter().filter(|(layer, _)| spec.layers[**layer].blur > Some(0.0));
    let mapped = maps.flat_map(|(_, map)| {
        let tiles = map.tiles().iter().map(|tile| &tile.sprite);
        tiles.chain(map.objects().iter().map(|object| &object.sprite))
    });
    let pieces = named.chain(mapped).flat_map(Sprite::frames).flat_map(|frame| frame.pieces());
    pieces.filter_map(|piece| piece.image.host_id()).collect()
}

/// Writes what [`super::art::read`] reads.
#[derive(Default)]
struct Writer {
    pictures: Vec<f64>,
    known: BTreeMap<*const Picture, u32>,
    rest: Vec<f64>,
}

impl Writer {
    fn write(assets: &Assets) -> Vec<f64> {
        let mut writer = Self::default();
        writer.length(assets.sprites.len());
        for (name, sprite) in &assets.sprites {
            writer.length(name.chars().count());
            writer.add(name.chars().map(u32::from));
            writer.sprite(sprite);
        }
        writer.length(assets.maps.len());
        for (&layer, map) in &assets.maps {
            writer.add([layer as u32]);
            writer.map(map);
        }
        [vec![writer.known.len() as f64], writer.pictures, writer.rest].concat()
    }

    fn add(&mut self, numbers: impl IntoIterator<Item = impl Into<f64>>) {
        self.rest.extend(numbers.into_iter().map(Into::into));
    }

    fn length(&mut self, length: usize) {
        self.rest.push(length as f64);
    }

    /// The number of a picture, which is written when it is first met.
    fn picture(&mut self, picture: &Arc<Picture>) -> u32 {
        let next = self.known.len() as u32;
        *self.known.entry(Arc::as_ptr(picture)).or_insert_with(|| {
            let mut add =
                |numbers: &[u32]| self.pictures.extend(numbers.iter().map(|&n| f64::from(n)));
            add(&picture.size());
            add(&[picture.pieces().len() as u32]);
            for piece in picture.pieces() {
                let [across, down] = piece.place.size;
                add(&[piece.image.host_id().unwrap_or_default()]);
                add(&piece.source);
                add(&if piece.transposed { [down, across, 1] } else { [across, down, 0] });
                add(&piece.flip.map(u32::from));
                add(&piece.place.at);
            }
            next
        })
    }

    fn sprite(&mut self, sprite: &Sprite) {
        self.length(sprite.frames().len());
        for (frame, seconds) in sprite.frames().iter().zip(sprite.durations()) {
            let picture = self.picture(frame);
            self.add([picture.into(), seconds]);
        }
        self.add([sprite.density()]);
    }

    fn map(&mut self, map: &TileMap) {
        self.add(map.size());
        self.add(map.reversed_order());
        self.length(map.tiles().len());
        for tile in map.tiles() {
            self.sprite(&tile.sprite);
            self.add(tile.offset);
        }
        self.length(map.cells().len());
        self.add(map.cells().iter().copied());
        self.length(map.objects().len());
        for object in map.objects() {
            self.sprite(&object.sprite);
            self.add([object.center, object.size, [object.angle, object.opacity]].concat());
        }
        self.add([map.grid(), map.cell()].concat());
    }
}
