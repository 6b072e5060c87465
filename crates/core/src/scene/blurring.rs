//! Applies a layer's `blur` to what it shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Content, Layer};
use crate::blur::{Blur, Border};
use crate::{Error, Picture, Sprite, limits, per_axis};

/// How many copies of a tile its blur may reach across, along each axis.
const MAX_OVERLAP: f64 = 8.0;

/// A blur, with the picture before and after it.
type Blurred = (Blur, [Arc<Picture>; 2]);

/// Blurs each picture once, however many layers and lists show it.
#[derive(Default)]
pub(super) struct Blurrer {
    /// By the address of the sharp picture, which is kept so that no other gets it.
    done: BTreeMap<usize, Vec<Blurred>>,
    bytes: u64,
}

impl Blurrer {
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
        let frames = sprite.frames().iter().map(|frame| self.picture(frame, blur));
        let margin = per_axis(|a| sprite.margin()[a] + blur.margin()[a]);
        sprite.with_frames(frames.collect::<Result<_, _>>()?).with_margin(margin)
    }

    fn picture(&mut self, sharp: &Arc<Picture>, blur: Blur) -> Result<Arc<Picture>, Error> {
        let done = self.done.entry(Arc::as_ptr(sharp).addr()).or_default();
        if let Some((_, [_, blurred])) = done.iter().find(|(own, _)| *own == blur) {
            return Ok(blurred.clone());
        }
        let [width, height] = per_axis(|a| u64::from(sharp.size()[a] + 2 * blur.margin()[a]));
        self.bytes += 4 * width * height;
        if self.bytes > limits::PIXEL_BYTES {
            return Err(Error::new("the blurred pictures of a scene may come to 1 GB"));
        }
        let blurred = Arc::new(blur.apply(sharp)?);
        done.push((blur, [sharp.clone(), blurred.clone()]));
        Ok(blurred)
    }
}

fn checked(blur: Blur) -> Result<Blur, Error> {
    let (sigma, max) = (blur.sigma[0].max(blur.sigma[1]), limits::BLUR);
    if sigma > max {
        return Err(Error::new(format!(
            "at the layer's scale this blurs by {sigma:.0} texels, and {max} is the most"
        )));
    }
    Ok(blur)
}
