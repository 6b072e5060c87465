//! The scene that is being edited, ready to draw.

use std::collections::BTreeMap;

use crankie::assets::{Problem, is_font_file, is_map_file, parse_scene};
use crankie::spec::{LayerSpec, SceneSpec};
use crankie::{Backdrop, Error, Frame, LoadError, Renderer, Scene, View};
use crankie_tools::controls::named_values;
use crankie_tools::new::is_art;
use crankie_tools::seamless::seamless;
use serde::{Deserialize, Serialize};

use crate::Host;
use crate::art::{Cache, Loading};
use crate::project::{Project, stem, unused};

/// A layer is picked where it is at least this opaque.
const MIN_PICKED_ALPHA: u8 = 48;

/// A moment, and the output that shows it.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Shot {
    time: f64,
    size: [u32; 2],
    pixel_ratio: f64,
}

impl Shot {
    fn view(self) -> Result<View, Error> {
        View::new(self.size[0], self.size[1])?.with_pixel_ratio(self.pixel_ratio)
    }
}

/// What a scene's text comes to.
#[derive(Default, Serialize)]
pub struct Loaded {
    /// None if the text cannot be read.
    spec: Option<SceneSpec>,
    problems: Vec<Located>,
    missing: Vec<String>,
    /// The default output.
    size: Option<[u32; 2]>,
    /// For each parameter, the values that tracks name.
    params: BTreeMap<String, Vec<f64>>,
    /// What the scene could name.
    pictures: Vec<String>,
    fonts: Vec<String>,
    maps: Vec<String>,
}

/// A problem, with its line and column if it is in the scene file.
#[derive(Serialize)]
pub struct Located {
    message: String,
    place: Option<[usize; 2]>,
}

impl Located {
    pub fn new(project: &Project, problem: &Problem) -> Self {
        if problem.file.as_deref() != Some(project.scene_name()) {
            return Self { message: problem.to_string(), place: None };
        }
        let place = problem.place.as_ref().map(|place| [place.line, place.column]);
        Self { message: problem.message.clone(), place }
    }
}

/// A layer under the pointer.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Picked {
    layer: Option<usize>,
    /// How far the `offset` goes for a pixel to the right, and for a pixel down.
    per_pixel: [[f64; 2]; 2],
}

/// It keeps the last scene that had no problems.
#[derive(Default)]
pub struct Preview {
    art: Cache,
    shown: Option<(SceneSpec, Backdrop)>,
    renderer: Renderer,
    frame: Option<Frame>,
}

impl Preview {
    pub fn load(&mut self, project: &Project, text: &str) -> Loaded {
        let names = |is_wanted: fn(&str) -> bool| {
            let paths = project.paths.iter().filter(|path| is_wanted(path));
            paths.map(|path| project.name_of(path)).collect()
        };
        let mut loaded = Loaded {
            pictures: names(|path| is_art(path.as_ref()) && !is_map_file(path)),
            fonts: names(is_font_file),
            maps: names(is_map_file),
            ..Loaded::default()
        };
        match self.scene(project, text, &mut loaded) {
            Ok(scene) => {
                loaded.size = Some(scene.default_output());
                let params = scene.params().iter().enumerate();
                let values = |index| named_values(&scene, index);
                loaded.params =
                    params.map(|(index, it)| (it.name.clone(), values(index))).collect();
                loaded.pictures.extend(scene.sprites().keys().cloned());
                loaded.pictures.sort();
                loaded.pictures.dedup();
                self.shown = loaded.spec.clone().map(|spec| (spec, Backdrop::new(scene)));
            }
            Err(error) => {
                loaded.problems =
                    error.problems.iter().map(|it| Located::new(project, it)).collect();
            }
        }
        loaded
    }

    fn scene(
        &mut self,
        project: &Project,
        text: &str,
        loaded: &mut Loaded,
    ) -> Result<Scene, LoadError> {
        let spec = loaded.spec.insert(parse_scene(project.scene_name(), text.as_bytes())?);
        let Some(assets) = self.art.assets(project, spec) else {
            let mut loading = Loading::new(project, text)?;
            loaded.missing = std::mem::take(&mut loading.missing);
            return Ok(loading.build()?.1);
        };
        let scene = match &self.shown {
            Some((_, earlier)) => earlier.scene().revised(spec, assets),
            None => Scene::new(spec, assets),
        };
        scene.or_else(|error| {
            Err(crankie::Loader::new(project.scene_name(), text.as_bytes())?.explain(&error))
        })
    }

    pub fn backdrop_at(&mut self, time: f64) -> Result<&Backdrop, Error> {
        let (_, backdrop) = self.shown.as_mut().ok_or_else(no_scene)?;
        backdrop.seek(time)?;
        Ok(backdrop)
    }

    /// Writes the pixels, with straight alpha.
    pub fn frame(&mut self, host: &dyn Host, shot: Shot) -> Result<(), Error> {
        let view = shot.view()?;
        let (_, backdrop) = self.shown.as_mut().ok_or_else(no_scene)?;
        backdrop.seek(shot.time)?;
        self.frame.take_if(|frame| *frame.view() != view);
        let frame = self.frame.get_or_insert_with(|| Frame::new(view));
        self.renderer.settle();
        self.renderer.render_straight(backdrop, &mut frame.target());
        host.write("frame", frame.bytes());
        Ok(())
    }

    pub fn pick(
        &mut self,
        shot: Shot,
        [x, y]: [u32; 2],
        preferred: Option<usize>,
    ) -> Result<Picked, Error> {
        let view = shot.view()?;
        let (spec, backdrop) = self.shown.as_mut().ok_or_else(no_scene)?;
        backdrop.seek(shot.time)?;
        let alpha = (y as usize * shot.size[0] as usize + x as usize) * 4 + 3;
        let is_there = |&index: &usize| {
            let mut frame = Frame::new(view);
            self.renderer.draw(backdrop, index..=index, &mut frame.target());
            frame.bytes().get(alpha).is_some_and(|&alpha| alpha >= MIN_PICKED_ALPHA)
        };
        let is_movable = |index: &usize| spec.layers.get(*index).is_some_and(|it| !is_fill(it));
        let front_first = (0..spec.layers.len()).rev();
        let layer = preferred.into_iter().chain(front_first).filter(is_movable).find(is_there);

        let world = |pixel| backdrop.from_screen(&view, None, pixel);
        let corner = world([0.0; 2])?;
        let step = |pixel| world(pixel).map(|at| [at[0] - corner[0], at[1] - corner[1]]);
        Ok(Picked { layer, per_pixel: [step([1.0, 0.0])?, step([0.0, 1.0])?] })
    }

    /// Writes the copy, and gives the name that the scene has for it.
    pub fn seamless(&self, project: &Project, layer: usize, is_y: bool) -> Result<String, Error> {
        let (spec, _) = self.shown.as_ref().ok_or_else(no_scene)?;
        let name = spec.layers.get(layer).and_then(|layer| layer.image.as_deref());
        let (name, sprite) = (name.and_then(|name| Some((name, self.art.sprite(name)?))))
            .ok_or_else(|| Error::new("the layer shows no single picture"))?;
        let made = seamless(&sprite.frames()[0], [!is_y, is_y])?;
        let is_taken =
            |stem: &str| project.paths.contains(&project.path_of(&format!("{stem}.png")));
        let copy = unused(&format!("{}-seamless", stem(name)), is_taken) + ".png";
        project.host.write(&project.path_of(&copy), &made.canvas.into_png());
        Ok(copy)
    }
}

fn is_fill(layer: &LayerSpec) -> bool {
    layer.gradient.is_some() || layer.color.is_some() && layer.text.is_none()
}

fn no_scene() -> Error {
    Error::new("there is no scene to show")
}
