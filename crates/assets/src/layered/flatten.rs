//! Flattens layers as a paint program does, and says beforehand what that will cost.

use std::ops::Range;

use super::blend::BlendMode;
use super::document::{Cel, Document};
use super::raster::{Bounds, Raster};
use crate::texel::{lerp, mul_div_255};

/// The part of a document that a picture shows.
pub(super) enum Selection {
    /// Every visible layer.
    Whole,
    /// The picture that the paint program saved.
    Merged(Cel),
    /// A layer, and those that are clipped to it.
    Chain(Vec<usize>),
    /// A layer that is itself clipped to `base`.
    Clipped { layer: usize, base: usize },
}

/// What flattening takes, in pixels.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// Decoded or mixed, in all.
    pub work: u64,
    /// Held at one time.
    pub peak: u64,
}

impl Cost {
    pub fn then(self, next: Self) -> Self {
        Self { work: self.work.saturating_add(next.work), peak: self.peak.max(next.peak) }
    }

    /// The same work while `pixels` more are held, and gone over once.
    fn holding(self, pixels: u64) -> Self {
        Self { work: self.work.saturating_add(pixels), peak: self.peak.saturating_add(pixels) }
    }

    /// A decoder holds its own form of the pixels too.
    fn of_decoding(pixels: u64) -> Self {
        Self { work: pixels, peak: pixels.saturating_mul(2) }
    }
}

/// One frame of a document.
#[derive(Clone, Copy)]
pub(super) struct Flattener<'a> {
    pub document: &'a Document,
    pub frame: usize,
}

impl<'a> Flattener<'a> {
    /// Straight RGBA, in the document's colour space.
    pub fn flatten(self, selection: &Selection) -> Result<Raster, String> {
        match selection {
            Selection::Whole => self.group(self.document.all()),
            Selection::Merged(cel) => self.decode(cel),
            Selection::Chain(chain) => self.chain(chain),
            &Selection::Clipped { layer, base } => {
                let (layer, mut base) = (self.chain(&[layer])?, self.chain(&[base])?);
                base = base.cropped(layer.bounds);
                base.mix(&layer, |[r, g, b, alpha], shape| [r, g, b, mul_div_255(alpha, shape[3])]);
                Ok(base)
            }
        }
    }

    /// The most that the result covers, and the cost of it.
    pub fn measure(self, selection: &Selection) -> (Bounds, Cost) {
        match selection {
            Selection::Whole => self.measure_group(self.document.all()),
            Selection::Merged(cel) => (cel.bounds, Cost::of_decoding(cel.bounds.area())),
            Selection::Chain(chain) => self.measure_chain(chain),
            &Selection::Clipped { layer, base } => self.measure_chain(&[layer, base]),
        }
    }

    fn canvas(self) -> Bounds {
        Bounds::new([0, 0], self.document.size)
    }

    fn cel(self, layer: usize) -> Option<&'a Cel> {
        let cel = self.document.layers[layer].cels.get(&self.frame)?;
        (cel.bounds.intersect(self.canvas()).area() > 0).then_some(cel)
    }

    /// The chains that show, in this frame's order.
    fn visible_chains(self, range: Range<usize>) -> Vec<Vec<usize>> {
        let mut chains = self.document.chains(range);
        chains.retain(|chain| self.document.layers[chain[0]].visible);
        chains.sort_by_key(|chain| {
            let z_index = self.cel(chain[0]).map_or(0, |cel| i64::from(cel.z_index));
            (chain[0] as i64 + z_index, z_index)
        });
        chains
    }

    fn decode(self, cel: &Cel) -> Result<Raster, String> {
        let texels = (cel.decode)()?;
        if texels.len() as u64 != cel.bounds.area() {
            return Err("is damaged: a layer does not have the size that it states".into());
        }
        Ok(Raster { bounds: cel.bounds, texels }.cropped(self.canvas()))
    }

    fn group(self, range: Range<usize>) -> Result<Raster, String> {
        let mut target = Raster::clear(self.measure_group(range.clone()).0);
        self.draw(range, &mut target)?;
        Ok(target)
    }

    fn draw(self, range: Range<usize>, target: &mut Raster) -> Result<(), String> {
        for chain in self.visible_chains(range) {
            let (base, members) = (&self.document.layers[chain[0]], self.document.within(chain[0]));
            if base.mode != BlendMode::PassThrough || chain.len() > 1 || members.is_empty() {
                target.mix(&self.chain(&chain)?, |front, back| {
                    base.mode.apply(front, back, self.document.blends_eagerly)
                });
            } else if base.is_plain() {
                self.draw(members, target)?;
            } else {
                let mut drawn = target.part(self.measure_group(members.clone()).0);
                self.draw(members, &mut drawn)?;
                let mut shares = self.coverage(chain[0], drawn.bounds, 255)?.into_iter();
                target.mix(&drawn, |to, from| lerp(from, to, shares.next().unwrap_or(0)));
            }
        }
        Ok(())
    }

    /// A layer by itself, with its masks and opacity and the layers that are clipped to it.
    fn chain(self, chain: &[usize]) -> Result<Raster, String> {
        let (base, cel) = (chain[0], self.cel(chain[0]));
        let mut raster = match cel {
            Some(cel) => self.decode(cel)?,
            None => self.group(self.document.within(base))?,
        };
        for &clipped in &chain[1..] {
            let mode = self.document.layers[clipped].mode;
            raster.mix(&self.chain(&[clipped])?, |front, [red, green, blue, alpha]| {
                let [red, green, blue, _] = mode.apply(front, [red, green, blue, 255], false);
                [red, green, blue, alpha]
            });
        }
        let opacity = cel.map_or(255, |cel| cel.opacity);
        if opacity < 255 || !self.document.layers[base].is_plain() {
            let coverage = self.coverage(base, raster.bounds, opacity)?;
            for ([.., alpha], share) in raster.texels.iter_mut().zip(coverage) {
                *alpha = mul_div_255(*alpha, share);
            }
        }
        Ok(raster)
    }

    /// How much of a layer its opacity and masks let through.
    fn coverage(self, layer: usize, bounds: Bounds, opacity: u8) -> Result<Vec<u8>, String> {
        let layer = &self.document.layers[layer];
        let mut shares = vec![mul_div_255(layer.opacity, opacity); bounds.area() as usize];
        for mask in layer.masks.iter().filter(|_| bounds.area() > 0) {
            for (share, covered) in shares.iter_mut().zip((mask.cover)(bounds)?) {
                *share = mul_div_255(*share, 255 - mul_div_255(255 - covered, mask.density));
            }
        }
        Ok(shares)
    }

    fn measure_group(self, range: Range<usize>) -> (Bounds, Cost) {
        let (mut bounds, mut cost) = (Bounds::default(), Cost::default());
        for (own, next) in self.visible_chains(range).iter().map(|chain| self.measure_chain(chain))
        {
            (bounds, cost) = (bounds.union(own), cost.then(next));
        }
        (bounds, cost.holding(bounds.area()))
    }

    fn measure_chain(self, chain: &[usize]) -> (Bounds, Cost) {
        let (bounds, mut cost) = match self.cel(chain[0]) {
            Some(cel) => {
                (cel.bounds.intersect(self.canvas()), Cost::of_decoding(cel.bounds.area()))
            }
            None => self.measure_group(self.document.within(chain[0])),
        };
        for &clipped in &chain[1..] {
            cost = cost.then(self.measure_chain(&[clipped]).1.holding(bounds.area()));
        }
        for mask in &self.document.layers[chain[0]].masks {
            let work = bounds.area().saturating_mul(mask.passes).saturating_add(mask.stored);
            cost = cost.then(Cost { work, peak: mask.stored + 2 * bounds.area() });
        }
        (bounds, cost)
    }
}
