//! The loader: which files a scene needs, and the scene once they are there.

#[cfg(feature = "atlas")]
mod atlases;
#[cfg(feature = "fs")]
mod disk;
mod files;
mod maps;
mod pictures;
mod report;
mod request;
mod texts;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crankie_core::spec::{SceneSpec, TextSpec};
use crankie_core::{Assets, Error, Image, Scene, Sprite, limits};

#[cfg(feature = "fs")]
pub use self::disk::load;
use self::files::{Files, Role, State};
use self::report::Report;
pub use self::request::{FileKind, Progress, Request};
use crate::error::{LoadError, Problem};
use crate::frames::Frames;
use crate::scene_file::SceneFile;
use crate::{paths, split_source};

/// Loads one scene, and does no I/O of its own.
///
/// Take the [`requests`](Self::requests) and answer each, in any order, until the loader
/// [`is_ready`](Self::is_ready); an answer may lead to new requests. Then [`finish`](Self::finish).
/// An answer for a path that is not being waited for is ignored.
pub struct Loader {
    spec: SceneSpec,
    source: Option<SceneFile>,
    /// The path that the scene's file names are resolved against.
    base: String,
    files: Files,
    maps: maps::Maps,
    /// Atlases come first, because a name is a file only if no atlas has it.
    pictures_requested: bool,
    texts: Vec<TextSpec>,
    drawn_texts: BTreeMap<usize, Sprite>,
    /// What is wrong with the scene whatever its files hold.
    refusal: Option<Error>,
    warnings: Vec<Problem>,
    #[cfg(feature = "atlas")]
    atlases: atlases::Atlases,
    #[cfg(feature = "fs")]
    disk: disk::Location,
}

impl Loader {
    /// Starts from the bytes of a scene file in TOML or JSON. Its files are sought beside `path`.
    pub fn new(path: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let source = SceneFile::decode(path, bytes)?;
        Ok(Self::start(source.parse()?, Some(source), path))
    }

    /// Starts from a scene that was built in code. Its files are requested by their written names.
    pub fn from_spec(spec: SceneSpec) -> Self {
        Self::start(spec, None, "")
    }

    fn start(spec: SceneSpec, source: Option<SceneFile>, base: &str) -> Self {
        let texts = check(&spec);
        let mut loader = Self {
            spec,
            source,
            base: base.to_owned(),
            files: Files::default(),
            maps: maps::Maps::default(),
            pictures_requested: false,
            refusal: texts.as_ref().err().cloned(),
            texts: texts.unwrap_or_default(),
            drawn_texts: BTreeMap::new(),
            warnings: Vec::new(),
            #[cfg(feature = "atlas")]
            atlases: atlases::Atlases::default(),
            #[cfg(feature = "fs")]
            disk: disk::Location::default(),
        };
        if loader.refusal.is_none() {
            loader.request_fonts();
            loader.maps.list(&loader.spec, base, &mut loader.files);
            #[cfg(feature = "atlas")]
            loader.atlases.list(&loader.spec.atlases, base, &mut loader.files);
            loader.advance();
        }
        loader
    }

    /// The scene as it is written.
    pub fn spec(&self) -> &SceneSpec {
        &self.spec
    }

    /// The files that have become needed since the last call.
    pub fn requests(&mut self) -> Vec<Request> {
        self.files.take_requests()
    }

    /// Answers a request with the file's bytes. Borrowed ones are copied only if within the limits.
    pub fn provide(&mut self, path: &str, bytes: impl AsRef<[u8]> + Into<Vec<u8>>) {
        self.answer(path, |files, role| files.admit(path, role, bytes));
    }

    /// Answers a request for an image with pixels that the host has decoded.
    pub fn provide_image(&mut self, path: &str, image: impl Into<Arc<Image>>) {
        self.answer(path, |_, _| State::Image(Frames::still(image.into())));
    }

    /// Answers a request for an [animated](crate::is_animated) image with all its frames, each the whole
    /// picture and its seconds. As in browsers, 0.01 s or less stands for 0.1 s.
    pub fn provide_frames(&mut self, path: &str, frames: Vec<(Arc<Image>, f64)>) {
        self.answer(path, |_, _| Frames::timed(frames).map_or_else(State::Failed, State::Image));
    }

    /// Answers a request for an [animated](crate::is_animated) image, of which the host can decode only
    /// the first frame. A [warning](Self::warnings) then says to run `crankie pack`.
    pub fn provide_first_frame(&mut self, path: &str, image: impl Into<Arc<Image>>) {
        self.answer(path, |_, _| State::FirstFrame(Frames::still(image.into())));
    }

    /// Answers that there is no such file. An atlas page is then sought under its other names.
    pub fn missing(&mut self, path: &str) {
        self.missing_among(path, &[]);
    }

    /// Like [`missing`](Self::missing), for a host that can list the names in the file's folder.
    /// One that differs only in letter case is requested instead, and a near one is suggested.
    pub fn missing_among(&mut self, path: &str, siblings: &[String]) {
        self.answer(path, |files, _| files.absence(path, siblings));
    }

    /// Answers that the file could not be read or decoded, and why.
    pub fn fail(&mut self, path: &str, reason: &str) {
        self.answer(path, |_, _| Files::failure(path, reason));
    }

    /// Answers every request from memory, or from anywhere else that needs no waiting.
    pub fn read_from<B>(&mut self, mut read: impl FnMut(&str) -> Option<B>)
    where
        B: AsRef<[u8]> + Into<Vec<u8>>,
    {
        self.answer_all(|loader, request| match read(&request.path) {
            Some(bytes) => loader.provide(&request.path, bytes),
            None => loader.missing(&request.path),
        });
    }

    /// The text layers, with the paths of their font files resolved. Without the `text` feature,
    /// the host draws each one and calls [`provide_text`](Self::provide_text).
    pub fn texts(&self) -> &[TextSpec] {
        &self.texts
    }

    /// Hands over a layer's text as the host has drawn it, best at [`crate::text_density`]. In scene
    /// units, the sprite is as wide as the widest line, and `lines × line_height` high. What reaches
    /// beyond that goes in its [margin](Sprite::with_margin).
    pub fn provide_text(&mut self, layer: usize, text: Sprite) {
        self.drawn_texts.insert(layer, text);
    }

    /// How many of the files are there.
    pub fn progress(&self) -> Progress {
        let total = self.files.total();
        // Until the atlases and maps are read, most of the total is still unknown.
        let done = if self.pictures_requested { total - self.files.waiting() } else { 0 };
        Progress { done, total }
    }

    /// Whether every request has been answered.
    pub fn is_ready(&self) -> bool {
        self.files.waiting() == 0
    }

    /// Every file asked for so far, found or not: a change to any of them may change the scene.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.paths()
    }

    /// Decodes the scene's art, or reports every file that is missing or unusable.
    pub fn assets(&mut self) -> Result<Assets, LoadError> {
        if let Some(error) = &self.refusal {
            return Err(self.explain(error));
        }
        self.files.decode_images(&|_| {});
        #[cfg(feature = "_layered")]
        self.files.flatten_layers();
        let mut report = self.report();
        let assets = self.assemble(&mut report);
        let Report { problems, warnings, .. } = report;
        self.warnings = warnings;
        if problems.is_empty() { Ok(assets) } else { Err(LoadError { problems }) }
    }

    /// What will look different from what the scene and its files ask for, such as a font that had to be
    /// replaced. It is known once [`assets`](Self::assets) has run.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Builds the scene, or reports every file that is missing or unusable.
    pub fn finish(self) -> Result<Scene, LoadError> {
        Ok(self.finish_with_warnings()?.0)
    }

    /// Like [`finish`](Self::finish), with the [`warnings`](Self::warnings) for the host to show.
    pub fn finish_with_warnings(mut self) -> Result<(Scene, Vec<Problem>), LoadError> {
        let assets = self.assets()?;
        let scene = Scene::new(&self.spec, assets).map_err(|error| self.explain(&error))?;
        Ok((scene, self.warnings))
    }

    /// Finds the place in the scene file that an error is about.
    pub fn explain(&self, error: &Error) -> LoadError {
        let mut report = self.report();
        report.add(error.clone());
        LoadError { problems: report.problems }
    }

    fn report(&self) -> Report<'_> {
        #[cfg(feature = "fs")]
        let folder = &self.disk.folder;
        #[cfg(not(feature = "fs"))]
        let folder = "";
        Report::new(self.source.as_ref(), Path::new(folder))
    }

    fn assemble(&self, report: &mut Report) -> Assets {
        let Self { spec, base, files, .. } = self;
        let mut assets = Assets::default();
        #[cfg(feature = "atlas")]
        let sheets = &self.atlases.cut(files, report);
        #[cfg(feature = "atlas")]
        assets.sprites.extend(sheets.sprites());
        #[cfg(not(feature = "atlas"))]
        let sheets = &();
        if self.pictures_requested {
            assets.sprites.extend(pictures::resolve(spec, base, files, sheets, report));
        }
        assets.maps = self.maps.build(files, report);
        assets.texts = self.drawn_texts.clone();
        texts::draw(spec, &self.texts, files, &mut assets.texts, report);
        assets
    }

    fn answer(&mut self, path: &str, state: impl FnOnce(&mut Files, Role) -> State) {
        let Some(role) = self.files.awaited(path) else { return };
        let state = state(&mut self.files, role);
        self.files.settle(path, state);
        self.advance();
    }

    fn answer_all(&mut self, mut answer: impl FnMut(&mut Self, Request)) {
        loop {
            let requests = self.requests();
            if requests.is_empty() {
                return;
            }
            requests.into_iter().for_each(|request| answer(self, request));
        }
    }

    fn request_fonts(&mut self) {
        let fonts = self.texts.iter_mut().flat_map(|text| &mut text.fonts);
        for font in fonts.filter(|font| crate::is_font_file(font)) {
            *font = paths::resolve(&self.base, font);
            #[cfg(feature = "text")]
            self.files.want(font, Role::Font);
        }
    }

    fn advance(&mut self) {
        if self.pictures_requested {
            return;
        }
        let is_known = self.maps.follow(&mut self.files);
        #[cfg(feature = "atlas")]
        let is_known = self.atlases.follow(&mut self.files) && is_known;
        if !is_known {
            return;
        }
        let names = self.spec.pictures().into_iter().map(|(_, name)| name);
        #[cfg(feature = "atlas")]
        let names = self.atlases.unknown(names, &self.files);
        for (file, selector) in names.into_iter().map(split_source) {
            self.files.want_picture(&paths::resolve(&self.base, file), selector);
        }
        self.pictures_requested = true;
    }
}

/// Refuses what needs no file to be refused, and gives the text layers.
fn check(spec: &SceneSpec) -> Result<Vec<TextSpec>, Error> {
    Scene::check_limits(spec)?;
    let atlases = crankie_core::KeyPath::of("atlases");
    if !cfg!(feature = "atlas") && !spec.atlases.is_empty() {
        return Err(atlases.error("this build reads no atlases; `crankie pack` resolves them"));
    }
    if spec.atlases.len() > limits::ATLASES {
        return Err(atlases.error(format!("a scene may have {} atlases", limits::ATLASES)));
    }
    let texts = spec.texts()?;
    texts.iter().try_for_each(crate::check_text_limits)?;
    Ok(texts)
}
