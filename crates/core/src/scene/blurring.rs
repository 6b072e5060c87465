//! Applies a layer's `blur` to what it shows.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use super::{Content, Layer};
use crate::blur::{Blur, Border};
use crate::spec::SceneSpec;
use crate::{Error, Picture, Piece, Sprite, limits, per_axis};

/// How many copies of a tile its blur may reach across, along each axis.
const MAX_OVERLAP: f64 = 8.0;

/// The blurred pictures of a scene, by the address of the sharp one.
#[derive(Debug, Default)]
pub(super) struct Blurs(BTreeMap<usize, Vec<Blurred>>);

#[derive(Debug)]
struct Blurred {
    blur: Blur,
    picture: Arc<Picture>,
    /// Keeps another picture from getting the sharp one's address.
    _sharp: Weak<Picture>,
}

impl Blurs {
    fn get(&self, sharp: &Arc<Picture>, blur: Blur) -> Option<Arc<Picture>> {
        let mut done = self.0.get(&Arc::as_ptr(sharp).addr())?.iter();
        done.find(|done| done.blur == blur).map(|done| done.picture.clone())
    }

    fn insert(&mut self, sharp: &Arc<Picture>, blur: Blur, picture: Arc<Picture>) {
        let done = self.0.entry(Arc::as_ptr(sharp).addr()).or_default();
        done.push(Blurred { blur, picture, _sharp: Arc::downgrade(sharp) });
    }
}

/// Blurs each picture once, however many layers and lists show it.
pub(super) struct Blurrer<'a> {
    earlier: Option<&'a Blurs>,
    done: Blurs,
    bytes: u64,
}

impl<'a> Blurrer<'a> {
    /// It takes what it can from the blurs of an `earlier` version of the scene.
    pub fn new(earlier: Option<&'a Blurs>) -> Self {
        Self { earlier, done: Blurs::default(), bytes: 0 }
    }

    pub fn finish(self) -> Blurs {
        self.done
    }

    /// Blurs `layer` as it is laid out in a view of `extent` scene units.
    pub fn layer(
        &mut self,
        layer: &mut Layer,
        is_text: bool,
        extent: [f64; 2],
    ) -> Result<(), Error> {
        let scale = layer.scale.factors(layer.content.tile(), extent);
        let units = layer.blur;
        let sigma = |factor: f64| scale.map(|scale| units / scale * factor);
        let touches = per_axis(|a| layer.repeat[a] && layer.spacing[a] == 0.0 && !is_text);
        let borders = per_axis(|a| match touches[a] {
            true if layer.mirror[a] => Border::Mirror,
            true => Border::Wrap,
            false if touches[1 - a] && !layer.repeat[a] => Border::Clamp,
            false => Border::Grow {
                extend: per_axis(|end| layer.extend[a][end ^ usize::from(layer.flip[a])]),
            },
        });
        let clear = [Border::Grow { extend: [false; 2] }; 2];
        match &mut layer.content {
            Content::Fill(_) => {}
            Content::Image(sprite) => {
                *sprite = self.sprite(sprite, Blur { sigma: sigma(sprite.density()), borders })?;
                let copies = |a: usize| {
                    let period = sprite.size()[a] + layer.spacing[a] / scale[a];
                    f64::from(sprite.texels()[a]) / sprite.density() / period
                };
                if (0..2).any(|a| layer.repeat[a] && copies(a) > MAX_OVERLAP) {
                    return Err(Error::new(format!(
                        "the blur would spread over more than {MAX_OVERLAP} copies; lower it, or leave out `spacing`"
                    )));
                }
            }
            Content::Sequence(row) => {
                let mut blur = Blur { sigma: sigma(row.sprites[0].density()), borders };
                if layer.spacing[row.axis] == 0.0 {
                    // Where pictures meet, a joint is blurred from their sharp ends.
                    blur.borders[row.axis] = Border::Clamp;
                    row.sharp = Some((row.sprites.clone(), blur));
                }
                for sprite in &mut row.sprites {
                    *sprite = self.sprite(sprite, blur)?;
                }
            }
            Content::Scatter(scatter) => {
                let usual = (scatter.scale[0] + scatter.scale[1]) / 2.0;
                for sprite in &mut scatter.sprites {
                    let sigma = sigma(sprite.density() / usual);
                    *sprite = self.sprite(sprite, Blur { sigma, borders: clear })?;
                }
            }
            Content::Map(map) => {
                let map = Arc::make_mut(map);
                let blur = checked(Blur { sigma: sigma(1.0), borders: [Border::Clamp; 2] })?;
                let mut frames = map.tiles.iter().flat_map(|tile| tile.sprite.frames());
                frames.try_for_each(|frame| frame.check_readable())?;
                map.blur = Some(blur);
                for object in &mut map.objects {
                    let (size, tile) = (object.size, object.sprite.size());
                    let sigma = sigma(object.sprite.density());
                    let sigma = per_axis(|a| sigma[a] * tile[a] / size[a]);
                    object.sprite = self.sprite(&object.sprite, Blur { sigma, borders: clear })?;
                    object.abuts = Default::default();
                }
            }
        }
        Ok(())
    }

    fn sprite(&mut self, sprite: &Sprite, blur: Blur) -> Result<Sprite, Error> {
        let blur = checked(blur)?;
        let mut frames = Vec::new();
        for frame in sprite.frames() {
            frames.push(self.picture(frame, blur)?);
        }
        let margin = per_axis(|a| sprite.margin()[a] + blur.margin()[a]);
        sprite.with_frames(frames).with_margin(margin)
    }

    fn picture(&mut self, sharp: &Arc<Picture>, blur: Blur) -> Result<Arc<Picture>, Error> {
        if let Some(blurred) = self.done.get(sharp, blur) {
            return Ok(blurred);
        }
        let [width, height] = per_axis(|a| u64::from(sharp.size()[a] + 2 * blur.margin()[a]));
        self.bytes += 4 * width * height;
        if self.bytes > limits::PIXEL_BYTES {
            return Err(Error::new("the blurred pictures of a scene may come to 1 GB"));
        }
        let blurred = match self.earlier.and_then(|earlier| earlier.get(sharp, blur)) {
            Some(blurred) => blurred,
            None => Arc::new(blur.apply(sharp)?),
        };
        self.done.insert(sharp, blur, blurred.clone());
        Ok(blurred)
    }
}

/// Lets go of the image files that only show blurred, so that a blur takes no memory twice.
pub(super) fn without_blurred_files(
    sprites: BTreeMap<String, Sprite>,
    spec: &SceneSpec,
) -> BTreeMap<String, Sprite> {
    let [sharp, blurred] = [false, true].map(|blurred| spec.pictures_that_are(blurred));
    let mut kept = BTreeMap::new();
    for (name, sprite) in sprites {
        let is_whole = |piece: &Piece| piece.place.size == piece.image.size();
        let is_file = !spec.sprites.contains_key(&name)
            && matches!(sprite.frames()[0].pieces(), [piece] if is_whole(piece));
        if !is_file || sharp.contains(&*name) || !blurred.contains(&*name) {
            kept.insert(name, sprite);
        }
    }
    kept
}

fn checked(blur: Blur) -> Result<Blur, Error> {
    let (sigma, max) = (blur.sigma[0].max(blur.sigma[1]), limits::BLUR);
    if sigma > max {
        let sigma = sigma.ceil();
        return Err(Error::new(format!(
            "at the layer's scale this blurs by {sigma} texels, and {max} is the most"
        )));
    }
    Ok(blur)
}
