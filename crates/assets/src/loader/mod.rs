//! The loader: which files a scene needs, and the scene once they are there.

#[cfg(feature = "atlas")]
mod atlases;
#[cfg(feature = "fs")]
mod disk;
mod files;
mod supply;
mod texts;

use std::collections::BTreeMap;
use std::sync::Arc;

use crankie_core::spec::{SceneSpec, TextSpec};
use crankie_core::{Assets, Error, Image, Scene, Sprite};

#[cfg(feature = "fs")]
pub use disk::load;
use files::{Files, State};

use crate::error::{LoadError, Problem};
use crate::paths;
use crate::scene_file::SceneFile;

/// How many problems get a place and a suggestion, each of which takes a search.
const DETAILED_PROBLEMS: usize = 16;

/// What a requested file is to the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// An atlas description. Answer with its bytes.
    Atlas,
    /// An image or an atlas page. Answer with its bytes, or with the decoded image.
    Image,
    /// A font file, which is asked for only with the `text` feature. Answer with its bytes.
    Font,
}

/// A file that the loader needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The name as written, [resolved](crate::resolve) against the scene's path. It is not
    /// percent-encoded. Without the `images` feature it may be a `data:` URI.
    pub path: String,
    /// What the file is.
    pub kind: FileKind,
    /// Whether the file's colours are premultiplied already, for a host that decodes it.
    pub premultiplied: bool,
}

/// How far a load has come. The total grows as atlases name their pages, but the share never falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Files dealt with.
    pub done: usize,
    /// Files known of so far.
    pub total: usize,
}

impl Progress {
    /// The share that is done, from 0 to 1.
    pub fn fraction(self) -> f64 {
        if self.total == 0 { 1.0 } else { self.done as f64 / self.total as f64 }
    }
}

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
    /// Atlases come first, because a name is a file only if no atlas has it.
    pictures_requested: bool,
    texts: Vec<TextSpec>,
    drawn_texts: BTreeMap<usize, Sprite>,
    /// What is wrong with the scene whatever its files hold.
    refusal: Option<Error>,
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
            pictures_requested: false,
            refusal: texts.as_ref().err().cloned(),
            texts: texts.unwrap_or_default(),
            drawn_texts: BTreeMap::new(),
            #[cfg(feature = "atlas")]
            atlases: atlases::Atlases::default(),
            #[cfg(feature = "fs")]
            disk: disk::Location::default(),
        };
        if loader.refusal.is_none() {
            loader.request_fonts();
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
        self.answer(path, |files, kind| match kind {
            #[cfg(feature = "atlas")]
            FileKind::Atlas => files.admit_atlas(path, bytes.as_ref()),
            _ if let Err(why) = files.make_room(bytes.as_ref().len() as u64) => State::Failed(why),
            #[cfg(feature = "text")]
            FileKind::Font => {
                crate::text::read_font(bytes.into()).map_or_else(State::Failed, State::Font)
            }
            _ => files.admit_image(bytes.into()),
        });
    }

    /// Answers a request for an image with pixels that the host has decoded.
    pub fn provide_image(&mut self, path: &str, image: impl Into<Arc<Image>>) {
        self.answer(path, |_, _| State::Image(image.into()));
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
        self.answer(path, |_, _| State::Failed(format!("could not be read: {reason}")));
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
    /// units, the sprite is as wide as the widest line, and `lines × line_height` high.
    pub fn provide_text(&mut self, layer: usize, text: Sprite) {
        self.drawn_texts.insert(layer, text);
    }

    /// How many of the files are there.
    pub fn progress(&self) -> Progress {
        let total = self.files.total();
        // Until the atlases are read, most of the total is still unknown.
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
    pub fn supplies(&mut self) -> Result<Assets, LoadError> {
        if let Some(error) = &self.refusal {
            return Err(self.explain(error));
        }
        self.files.decode_images(&|_| {});
        supply::gather(self)
    }

    /// Builds the scene, or reports every file that is missing or unusable.
    pub fn finish(mut self) -> Result<Scene, LoadError> {
        let supplies = self.supplies()?;
        Scene::new(&self.spec, supplies).map_err(|error| self.explain(&error))
    }

    /// Finds the place in the scene file that an error is about.
    pub fn explain(&self, error: &Error) -> LoadError {
        self.problem(error, true).into()
    }

    fn problem(&self, error: &Error, with_place: bool) -> Problem {
        match &self.source {
            Some(source) if with_place => source.locate(error),
            Some(source) => source.unplaced(error),
            None => Problem { message: error.to_string(), file: None, place: None },
        }
    }

    fn answer(&mut self, path: &str, state: impl FnOnce(&mut Files, FileKind) -> State) {
        let Some(kind) = self.files.awaited(path) else { return };
        let state = state(&mut self.files, kind);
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
            self.files.want(std::slice::from_ref(font), FileKind::Font, false);
        }
    }

    fn advance(&mut self) {
        if self.pictures_requested {
            return;
        }
        #[cfg(feature = "atlas")]
        if !self.atlases.follow(&mut self.files) {
            return;
        }
        let names = self.spec.pictures().into_iter().map(|(_, name)| name);
        #[cfg(feature = "atlas")]
        let names = self.atlases.unknown(names, &self.files);
        for name in names {
            self.files.want(&[paths::resolve(&self.base, name)], FileKind::Image, false);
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
    if spec.atlases.len() > crate::limits::ATLASES {
        return Err(atlases.error(format!("a scene may have {} atlases", crate::limits::ATLASES)));
    }
    let texts = spec.texts()?;
    texts.iter().try_for_each(crate::check_text_limits)?;
    Ok(texts)
}
