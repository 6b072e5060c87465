//! The scene under test, its variants, and the frames in which it is looked at.

use crankie::backend::{Clip, Placer};
use crankie::scene::Content;
use crankie::spec::{Fit, SceneSpec};
use crankie::{Assets, Backdrop, Blend, Error, Scene, View};

use super::samples::{SCREENS, Sample};

/// The longest side at which a scene is drawn in its own shape.
const MAX_OWN_SIDE: u32 = 4096;
/// Up to this many screens of layers in all samples together, screens are searched at full size.
const MAX_FULL_SIZE_LOAD: f64 = 192.0;
/// The share of a screen that even the smallest layer counts as.
const MIN_LOAD: f64 = 1.0 / 16.0;

/// The scene, with each layer named by its index so that any can be hidden.
pub(super) struct Subject {
    pub spec: SceneSpec,
    assets: Assets,
    /// At time 0, with nothing set.
    pub backdrop: Backdrop,
    /// The same without the layers whose blend mode hides nothing.
    pub covering: Backdrop,
    /// How many screens its layers fill together.
    load: f64,
}

/// One sample on one screen.
pub(super) struct Shot<'a> {
    pub sample: &'a Sample,
    pub shape: &'static str,
    pub view: View,
    /// The same picture in fewer pixels, if the scene is too much to search at full size.
    pub search_view: View,
    /// The scene in the sample's state.
    pub backdrop: Backdrop,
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
        let is_blended = |&layer: &usize| backdrop.scene().layers()[layer].blend != Blend::Normal;
        let covering = without(&backdrop, (0..spec.layers.len()).filter(is_blended))?;
        let mut subject = Self { spec, assets: assets.clone(), backdrop, covering, load: 0.0 };
        let start = Sample::default();
        let designed = subject.as_designed(&start)?;
        subject.load = (0..subject.spec.layers.len()).map(|layer| designed.load(layer)).sum();
        Ok(subject)
    }

    pub fn scene(&self) -> &Scene {
        self.backdrop.scene()
    }

    /// The scene with a change.
    pub fn variant(&self, change: impl FnOnce(&mut SceneSpec)) -> Result<Backdrop, Error> {
        let mut spec = self.spec.clone();
        change(&mut spec);
        Scene::new(&spec, self.assets.clone()).map(Backdrop::new)
    }

    /// The scene at its start, in the view that it was designed for.
    pub fn as_designed<'a>(&self, start: &'a Sample) -> Result<Shot<'a>, Error> {
        let [width, height] = self.scene().default_output();
        let shrink = width.max(height).div_ceil(MAX_OWN_SIDE);
        let view = View::new(width.div_ceil(shrink), height.div_ceil(shrink))?;
        let backdrop = self.backdrop.clone();
        Ok(Shot { sample: start, shape: "", view, search_view: view, backdrop })
    }

    /// Every sample on every screen.
    pub fn shots<'a>(
        &self,
        samples: &'a [Sample],
    ) -> impl Iterator<Item = Result<Shot<'a>, Error>> {
        // Each divides every screen's sides. A whole-number fit would frame a smaller one differently.
        let shrink = match self.load * samples.len() as f64 {
            _ if self.scene().fit() == Fit::Integer => 1,
            load if load <= MAX_FULL_SIZE_LOAD => 1,
            load if load <= 3.0 * MAX_FULL_SIZE_LOAD => 4,
            _ => 8,
        };
        SCREENS.into_iter().flat_map(move |(shape, [width, height])| {
            samples.iter().map(move |sample| {
                let small = View::new(width / shrink, height / shrink)?;
                let search_view = small.with_pixel_ratio(1.0 / f64::from(shrink))?;
                let (view, backdrop) = (View::new(width, height)?, sample.of(&self.backdrop)?);
                Ok(Shot { sample, shape, view, search_view, backdrop })
            })
        })
    }
}

impl Shot<'_> {
    /// The share of the screen that a layer may fill.
    fn load(&self, layer: usize) -> f64 {
        let is_picture = matches!(self.backdrop.scene().layers()[layer].content, Content::Image(_));
        let Some(Some(Reach::Upright(clip))) = is_picture.then(|| self.reach(layer)) else {
            return 1.0;
        };
        let share = |a: usize| clip.0[a].len() as f64 / f64::from(self.view.size()[a]);
        (share(0) * share(1)).max(MIN_LOAD)
    }

    /// Where a layer is, if it is in view.
    pub fn reach(&self, layer: usize) -> Option<Reach> {
        let is_floor = self.backdrop.scene().layers()[layer].perspective.is_some();
        let mut found = None;
        Placer::default().place(&self.backdrop, &self.view, layer..=layer, &mut |placed| {
            if placed.layer.is_none() {
                return;
            }
            let reach = found.get_or_insert_with(|| Reach::Upright(placed.clip.clone()));
            if placed.plane.is_some() || is_floor {
                *reach = Reach::Slanted;
            } else if let Reach::Upright(whole) = reach {
                for (whole, part) in whole.0.iter_mut().zip(&placed.clip.0) {
                    *whole = whole.start.min(part.start)..whole.end.max(part.end);
                }
            }
        });
        found
    }
}

/// A subject's backdrop with some layers hidden.
pub(super) fn without(
    backdrop: &Backdrop,
    layers: impl IntoIterator<Item = usize>,
) -> Result<Backdrop, Error> {
    let mut backdrop = backdrop.clone();
    layers.into_iter().try_for_each(|layer| backdrop.set_visible(&layer.to_string(), false))?;
    Ok(backdrop)
}
