//! From a selector to a sprite, in two steps, so that a refusal comes before the memory is taken.

use std::collections::BTreeMap;
use std::sync::Arc;

use crankie_core::limits::{FLATTENED_PIXELS, FRAMES, PIXEL_BYTES, SVG_WORK};
use crankie_core::{Image, Picture, Sprite};

use super::document::Document;
use super::flatten::{Cost, Flattener, Selection};
use crate::error::{TOO_MANY_PIXELS, unusable};
use crate::selector::absent;

/// A picture that is known to exist, and what drawing it will take. Refusals go on from the file's name.
pub(crate) struct Plan {
    /// The pixels of the result, at most.
    pub pixels: u64,
    pub cost: Cost,
    pub differences: Vec<String>,
    pub(super) selection: Selection,
    /// What is drawn of an SVG file.
    #[cfg(feature = "svg")]
    pub(super) shapes: Option<Arc<resvg::usvg::Tree>>,
    /// The frames that differ.
    drawn: Vec<usize>,
    /// The animation, as indices of `drawn` with their seconds.
    steps: Vec<(usize, f64)>,
}

/// What a scene may still spend on layered files.
pub(crate) struct Budget {
    pub bytes: u64,
    pub work: u64,
    pub svg_work: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { bytes: PIXEL_BYTES, work: FLATTENED_PIXELS, svg_work: SVG_WORK }
    }
}

impl Budget {
    pub fn spend(&mut self, plan: &Plan) -> Result<(), String> {
        self.check(plan)?;
        self.bytes -= 4 * plan.pixels;
        self.work -= plan.cost.work;
        Ok(())
    }

    pub(super) fn check(&self, plan: &Plan) -> Result<(), String> {
        if plan.pixels.saturating_add(plan.cost.peak) > self.bytes / 4 {
            return Err(TOO_MANY_PIXELS.into());
        }
        if plan.cost.work > self.work {
            return Err("is too much to flatten with the scene's other layers; merge some".into());
        }
        Ok(())
    }
}

impl Plan {
    pub(super) fn new(
        document: &Document,
        selector: Option<&str>,
        budget: &Budget,
    ) -> Result<Self, String> {
        let (layer, tag) =
            selector.map_or(Ok((None, None)), |selector| select(document, selector))?;
        let mut differences = document.differences.clone();
        let selection = match layer {
            Some(layer) => part(document, layer, &mut differences),
            None => whole(document, &mut differences),
        };
        let all: Vec<usize> = (0..document.durations.len().max(1)).collect();
        let frames = tag.unwrap_or(&all);
        if frames.len() > FRAMES {
            return Err(format!("has {} frames, and an animation may have {FRAMES}", frames.len()));
        }

        let mut plan = Self {
            pixels: 0,
            cost: Cost::default(),
            differences,
            selection,
            #[cfg(feature = "svg")]
            shapes: None,
            drawn: Vec::new(),
            steps: Vec::new(),
        };
        let layers = match layer {
            Some(layer) if frames.len() > 1 => layer..document.within(layer).end,
            _ => document.all(),
        };
        let mut known = BTreeMap::new();
        for &frame in frames {
            // Frames of the same linked cels are one picture.
            let cels = layers.clone().filter_map(|index| {
                let cel = document.layers[index].cels.get(&frame)?;
                Some((index, Arc::as_ptr(&cel.decode).addr(), cel.bounds, cel.opacity, cel.z_index))
            });
            let step = *known.entry(cels.collect::<Vec<_>>()).or_insert(plan.drawn.len());
            if step == plan.drawn.len() {
                let (bounds, cost) = Flattener { document, frame }.measure(&plan.selection);
                plan.drawn.push(frame);
                plan.pixels += bounds.area();
                plan.cost = plan.cost.then(cost);
            }
            // Walking the tree takes time too, however few pixels it holds.
            plan.cost.work = plan.cost.work.saturating_add(64 * layers.len() as u64);
            budget.check(&plan)?;
            let seconds = document.durations.get(frame).copied();
            plan.steps.push((step, seconds.unwrap_or(1.0 / Sprite::DEFAULT_FPS)));
        }
        Ok(plan)
    }

    pub(super) fn draw(&self, document: &Document) -> Result<Sprite, String> {
        let mut pictures: Vec<Arc<Picture>> = Vec::new();
        for &frame in &self.drawn {
            let mut raster = Flattener { document, frame }.flatten(&self.selection)?.trimmed();
            if let Some(to_srgb) = &document.to_srgb {
                to_srgb.convert(raster.texels.as_flattened_mut());
            }
            let picture =
                raster.into_picture(document.size, Image::from_straight).map_err(unusable)?;
            // Artists copy cels as often as they link them.
            let copied = pictures.last().filter(|last| looks_alike(last, &picture)).cloned();
            pictures.push(copied.unwrap_or_else(|| Arc::new(picture)));
        }
        if pictures.iter().all(|picture| Arc::ptr_eq(picture, &pictures[0])) {
            return Ok(Sprite::still(pictures.swap_remove(0)));
        }
        let frames = self.steps.iter().map(|&(step, seconds)| (pictures[step].clone(), seconds));
        Sprite::animated(frames.collect()).map_err(unusable)
    }
}

fn looks_alike(one: &Picture, other: &Picture) -> bool {
    match (one.pieces(), other.pieces()) {
        ([one], [other]) => one.place == other.place && one.image.texels() == other.image.texels(),
        (one, other) => one.is_empty() && other.is_empty(),
    }
}

/// The layer, and the frames of the tag, that a selector names.
fn select<'a>(
    document: &'a Document,
    selector: &str,
) -> Result<(Option<usize>, Option<&'a Vec<usize>>), String> {
    let names = document.names();
    let tag = |name| document.tags.iter().find(|(own, _)| own == name).map(|(_, frames)| frames);
    let tags = || document.tags.iter().map(|(name, _)| name.clone());
    match (names.find(selector)?, tag(selector)) {
        (None, None) => {}
        (None, tag) => return Ok((None, tag)),
        (layer, _) => return Ok((layer, None)),
    }
    for (hash, _) in selector.match_indices('#').take(16).filter(|_| !document.durations.is_empty())
    {
        let (layer, name) = (&selector[..hash], &selector[hash + 1..]);
        match (names.find(layer)?, tag(name)) {
            (None, None) => {}
            (None, Some(_)) => return Err(absent("layer", layer, &names.selectors())),
            (Some(_), None) => return Err(absent("tag", name, &tags().collect::<Vec<_>>())),
            both => return Ok(both),
        }
    }
    let what = if document.tags.is_empty() { "layer" } else { "layer or tag" };
    Err(absent(what, selector, &[names.selectors(), tags().collect()].concat()))
}

fn whole(document: &Document, differences: &mut Vec<String>) -> Selection {
    let before = differences.len();
    document.differences_among(document.all(), differences);
    match &document.merged {
        Some(merged) if differences.len() > before || document.layers.is_empty() => {
            differences.truncate(before);
            Selection::Merged(merged.clone())
        }
        _ => Selection::Whole,
    }
}

fn part(document: &Document, layer: usize, differences: &mut Vec<String>) -> Selection {
    let chains = document.chains(document.around(layer));
    match chains.into_iter().rfind(|chain| chain[0] <= layer) {
        Some(chain) if chain[0] < layer => {
            document.differences_in(&[layer], differences);
            Selection::Clipped { layer, base: chain[0] }
        }
        chain => {
            let chain = chain.unwrap_or(vec![layer]);
            document.differences_in(&chain, differences);
            Selection::Chain(chain)
        }
    }
}
