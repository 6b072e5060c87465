//! The slow looks at a scene, which a worker of their own takes between edits.

use crankie::assets::Problem;
use crankie::looping::Looper;
use crankie::spec::{Anchor, Animated, Axes, LayerSpec, Pair, Scale, SceneSpec};
use crankie::{Assets, Backdrop, Error, Frame, Renderer, Scene, View};
use crankie_tools::check::{self, check};
use crankie_tools::edit::Edit;
use crankie_tools::encode::Footage;
use crankie_tools::export::{self, Format, Looping};
use serde::Serialize;

use crate::art::Loading;
use crate::project::Project;
use crate::{failed, fonts};

/// `studio/src/state/review.ts` has the same.
const THUMBNAIL: [u32; 2] = [96, 60];

/// A scene, loaded as the command would.
pub struct Review {
    spec: SceneSpec,
    assets: Assets,
    scene: Scene,
    warnings: Vec<Problem>,
}

/// How long a scene runs.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Survey {
    /// The length that `--loop` picks.
    loop_seconds: f64,
    /// When its tracks end, if any does.
    end: Option<f64>,
}

/// A finding of `crankie check`, or a warning of the loader.
#[derive(Serialize)]
pub struct Finding {
    kind: &'static str,
    layer: Option<usize>,
    message: String,
    advice: String,
    /// One fix, if any takes no painting and no choice.
    edits: Vec<Edit>,
    /// The axis along which a seamless copy of the layer's picture is another fix.
    seamless: Option<&'static str>,
}

impl Finding {
    fn new(kind: &'static str, layer: Option<usize>, message: String, edits: Vec<Edit>) -> Self {
        Self { kind, layer, message, advice: String::new(), edits, seamless: None }
    }

    fn of<T>(kind: &'static str, found: &check::Finding<T>) -> Self {
        let finding = Self::new(kind, found.layer, found.message.clone(), found.edits.clone());
        Self { advice: found.fix.clone(), ..finding }
    }
}

impl Review {
    pub fn load(project: &Project, text: &str) -> Result<Self, Error> {
        let mut loading = Loading::new(project, text).map_err(failed)?;
        let (assets, scene) = loading.build().map_err(failed)?;
        let (spec, warnings) = (loading.loader.spec().clone(), loading.loader.warnings().to_vec());
        Ok(Self { spec, assets, scene, warnings })
    }

    /// Writes each layer's thumbnail, under its index.
    pub fn survey(&self, project: &Project, size: Option<[u32; 2]>) -> Result<Survey, Error> {
        let [width, height] = size.unwrap_or(self.scene.default_output());
        let view = View::new(width, height)?;
        self.draw_thumbnails(project, f64::from(THUMBNAIL[1]) / f64::from(height))?;

        let mut options = export::Options::new(Format::Apng);
        options.looping = Some(Looping::default());
        let film = export::plan(self.scene.clone(), view, &options, &mut drop)?;
        let end = Looper::new(&self.scene, &view).end();
        Ok(Survey { loop_seconds: film.count() as f64 / film.fps(), end })
    }

    fn draw_thumbnails(&self, project: &Project, pixel_ratio: f64) -> Result<(), Error> {
        let layers = self.spec.layers.iter().map(for_thumbnail).collect();
        let plain = SceneSpec { background: None, layers, ..self.spec.clone() };
        let backdrop = Backdrop::new(Scene::new(&plain, self.assets.clone())?);
        let view = View::new(THUMBNAIL[0], THUMBNAIL[1])?.with_pixel_ratio(pixel_ratio)?;
        let mut renderer = Renderer::new();
        for index in 0..plain.layers.len() {
            let mut frame = Frame::new(view);
            renderer.draw(&backdrop, index..=index, &mut frame.target().straight_alpha());
            project.host.write(&index.to_string(), frame.bytes());
        }
        Ok(())
    }

    pub fn findings(&self, project: &Project) -> Result<Vec<Finding>, Error> {
        let report = check(&self.spec, &self.assets, &check::Options::default())?;
        let mut all = Vec::new();
        for seam in &report.seams {
            let is_mismatch = seam.details.hairline.is_none();
            let can_mend = is_mismatch && seam.layer.is_some_and(|it| self.shows_one_file(it));
            let kind = if is_mismatch { "seam" } else { "hairline" };
            let seamless = can_mend.then_some(seam.details.axis);
            all.push(Finding { seamless, ..Finding::of(kind, seam) });
        }
        all.extend(report.gaps.iter().map(|gap| Finding::of("gap", gap)));
        all.extend(report.cut_off.iter().map(|text| Finding::of("cutOff", text)));
        all.extend(report.unseen.iter().map(|layer| Finding::of("unseen", layer)));
        all.extend(report.costly.iter().map(|cost| Finding::of("cost", cost)));

        let warning = |it: &Problem| Finding::new("warning", None, it.message.clone(), Vec::new());
        all.extend(self.warnings.iter().map(warning));
        let layers = self.spec.layers.iter().enumerate();
        for (index, layer) in layers.filter(|(_, layer)| layer.text.is_some()) {
            let drawn = fonts::draw(project, layer).filter(|drawn| drawn.uses_stock);
            let edit = drawn.and_then(|drawn| drawn.edit(index, layer));
            all.extend(
                edit.map(|edit| Finding::new("font", Some(index), String::new(), vec![edit])),
            );
        }
        Ok(all)
    }

    /// Whether a layer shows a still picture that the scene has not cut or resized.
    fn shows_one_file(&self, layer: usize) -> bool {
        let name = self.spec.layers[layer].image.as_ref();
        let name = name.filter(|name| !self.spec.sprites.contains_key(*name));
        name.and_then(|name| self.assets.sprites.get(name))
            .is_some_and(|sprite| sprite.frames().len() == 1 && sprite.density() == 1.0)
    }
}

/// The layer at full strength. Text, and one of a scatter's pictures, fill the view.
fn for_thumbnail(layer: &LayerSpec) -> LayerSpec {
    let enlarged = LayerSpec {
        scale: Some(Animated::Value(Scale::Contain)),
        anchor: Some(Anchor::Center),
        repeat: Some(Axes::Named([false; 2])),
        parallax: Some(Pair([0.0; 2])),
        ..LayerSpec::default()
    };
    match &layer.scatter {
        Some(scatter) => LayerSpec { image: scatter.images.first().cloned(), ..enlarged },
        None if layer.text.is_some() => LayerSpec { text: layer.text.clone(), ..enlarged },
        None => {
            LayerSpec { visible: None, opacity: None, blend: None, blur: None, ..layer.clone() }
        }
    }
}
