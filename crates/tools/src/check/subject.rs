//! The scene under test, and ways to draw it and variants of it.

use std::collections::BTreeMap;
use std::ops::Range;

use crankie::backend::{Clip, Placer};
use crankie::spec::SceneSpec;
use crankie::{Assets, Backdrop, Error, Frame, Renderer, Scene, Sprite, View};

use super::samples::Sample;

/// A difference of up to this many levels does not count as showing.
const UNNOTICED: u8 = 8;
/// The longest side at which a scene is drawn in its own shape.
const MAX_OWN_SIDE: u32 = 4096;

/// The scene, with each layer named by its index so that any can be hidden.
pub(super) struct Subject {
    pub spec: SceneSpec,
    assets: Assets,
    /// At time 0, with nothing set.
    pub backdrop: Backdrop,
    renderer: Renderer,
}

/// Where a layer is in a frame.
pub(super) enum Reach {
    /// It may touch these pixels.
    Upright(Clip),
    /// It is turned, or a floor, so its edges do not run along the frame's.
    Slanted,
}

impl Subject {
    pub fn new(spec: &SceneSpec, assets: &Assets) -> Result<Self, Error> {
        let mut spec = spec.clone();
        for (index, layer) in spec.layers.iter_mut().enumerate() {
            // Findings are about the art as it was painted, and each variant would blur it anew.
            (layer.name, layer.blur) = (Some(index.to_string()), None);
        }
        let backdrop = Backdrop::new(Scene::new(&spec, assets.clone())?);
        Ok(Self { spec, assets: assets.clone(), backdrop, renderer: Renderer::new() })
    }

    pub fn scene(&self) -> &Scene {
        self.backdrop.scene()
    }

    /// The scene with no floors. On one, a list of pictures may have been joined into one.
    pub fn flat_scene(&self) -> Result<Scene, Error> {
        let mut spec = self.spec.clone();
        spec.layers.iter_mut().for_each(|layer| layer.perspective = None);
        Scene::new(&spec, self.assets.clone())
    }

    /// The view that the scene was designed for.
    pub fn own_view(&self) -> Result<View, Error> {
        let [width, height] = self.scene().default_output();
        let shrink = width.max(height).div_ceil(MAX_OWN_SIDE);
        View::new(width.div_ceil(shrink), height.div_ceil(shrink))
    }

    /// The scene with a change, and with more `sprites` for it to name.
    pub fn variant(
        &self,
        sprites: BTreeMap<String, Sprite>,
        change: impl FnOnce(&mut SceneSpec),
    ) -> Result<Backdrop, Error> {
        let (mut spec, mut assets) = (self.spec.clone(), self.assets.clone());
        change(&mut spec);
        assets.sprites.extend(sprites);
        Scene::new(&spec, assets).map(Backdrop::new)
    }

    /// A whole frame.
    pub fn frame(&mut self, sample: &Sample, view: View) -> Result<Frame, Error> {
        self.frame_without(&[], sample, view)
    }

    /// A frame with the `hidden` layers left out.
    pub fn frame_without(
        &mut self,
        hidden: &[usize],
        sample: &Sample,
        view: View,
    ) -> Result<Frame, Error> {
        let mut backdrop = sample.of(&self.backdrop)?;
        hidden.iter().try_for_each(|layer| backdrop.set_visible(&layer.to_string(), false))?;
        let mut frame = Frame::new(view);
        self.renderer.render(&backdrop, &mut frame.target());
        Ok(frame)
    }

    /// Some layers of the scene, or of a variant. From layer 0 on, the `background` comes too.
    pub fn layers(&mut self, backdrop: &Backdrop, layers: Range<usize>, view: View) -> Frame {
        let mut frame = Frame::new(view);
        self.renderer.draw(backdrop, layers, &mut frame.target());
        frame
    }

    /// The layers in view.
    pub fn reaches(&self, sample: &Sample, view: View) -> Result<BTreeMap<usize, Reach>, Error> {
        let mut reaches = BTreeMap::new();
        Placer::default().place(&sample.of(&self.backdrop)?, &view, .., &mut |placed| {
            let Some(layer) = placed.layer else { return };
            let reach = reaches.entry(layer).or_insert_with(|| Reach::Upright(placed.clip.clone()));
            if placed.plane.is_some() || self.spec.layers[layer].perspective.is_some() {
                *reach = Reach::Slanted;
            } else if let Reach::Upright(whole) = reach {
                for (whole, part) in whole.0.iter_mut().zip(&placed.clip.0) {
                    *whole = whole.start.min(part.start)..whole.end.max(part.end);
                }
            }
        });
        Ok(reaches)
    }
}

pub(super) fn pixels(frame: &Frame) -> &[[u8; 4]] {
    frame.bytes().as_chunks().0
}

/// `[x, y, width, height]` around the pixels in which two frames differ noticeably, if any do.
pub(super) fn difference(a: &Frame, b: &Frame) -> Option<[u32; 4]> {
    let width = a.view().size()[0] as usize;
    let differs = |(a, b): (&[u8; 4], &[u8; 4])| crate::seams::difference(*a, *b) > UNNOTICED;
    let rows = pixels(a).chunks(width).zip(pixels(b).chunks(width)).enumerate();
    let boxes = rows.filter(|(_, (a, b))| a != b).filter_map(|(y, (a, b))| {
        let pairs = || a.iter().zip(b);
        Some([pairs().position(differs)?, y, pairs().rposition(differs)?, y])
    });
    let [left, top, right, bottom] =
        boxes.reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]])?;
    Some([left, top, right + 1 - left, bottom + 1 - top].map(|side| side as u32))
}
