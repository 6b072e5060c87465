//! The files that a load has asked for, and what has become of each.

use std::collections::BTreeMap;
use std::sync::Arc;

use crankie_core::{Image, nearest};

use super::{DETAILED_PROBLEMS, FileKind, Request};
use crate::limits::FILE_BYTES;
use crate::paths;

pub(super) enum State {
    Waiting,
    /// It does not exist. The name is that of a file beside it which may have been meant.
    Missing(Option<String>),
    /// It exists only in another letter case or Unicode form, at this path.
    Recased(String),
    /// It cannot be used. The reason goes on from the file's name.
    Failed(String),
    /// Its header is checked. Decoding waits, so that all images can share the threads.
    #[cfg(feature = "images")]
    Encoded(Vec<u8>),
    Image(Arc<Image>),
    #[cfg(feature = "atlas")]
    Atlas(Result<crate::atlas::Atlas, crate::Problem>),
    #[cfg(feature = "text")]
    Font(cosmic_text::fontdb::FaceInfo),
}

struct File {
    kind: FileKind,
    premultiplied: bool,
    state: State,
    /// For each use of this file that has them, the paths to try if it is missing.
    fallbacks: Vec<Vec<String>>,
}

#[derive(Default)]
pub(super) struct Files {
    files: BTreeMap<String, File>,
    unasked: Vec<String>,
    waiting: usize,
    missing: usize,
    #[cfg(feature = "atlas")]
    atlas_frames: usize,
    /// The bytes of the image and font files so far.
    file_bytes: u64,
    /// The memory that the images so far will take once decoded.
    #[cfg(any(feature = "images", feature = "text"))]
    pub pixel_bytes: u64,
}

impl Files {
    /// Asks for the first of `candidates` that is not known to be missing, and later for the next.
    pub fn want(&mut self, candidates: &[String], kind: FileKind, premultiplied: bool) {
        let Some((index, path)) = self.first_not_missing(candidates) else { return };
        let path = path.to_owned();
        let is_new = !self.files.contains_key(&path);
        let new = File { kind, premultiplied, state: State::Waiting, fallbacks: Vec::new() };
        let file = self.files.entry(path.clone()).or_insert(new);
        file.premultiplied |= premultiplied;
        if matches!(file.state, State::Waiting) && index + 1 < candidates.len() {
            file.fallbacks.push(candidates[index + 1..].to_vec());
        }
        if !is_new {
            return;
        }
        self.waiting += 1;
        #[cfg(feature = "images")]
        if kind == FileKind::Image && paths::is_data_uri(&path) {
            let bytes =
                data_url::DataUrl::process(&path).ok().and_then(|url| url.decode_to_vec().ok());
            let state = match bytes {
                Some((bytes, _)) => self.admit_image(bytes),
                None => State::Failed("is not a valid data: URI".into()),
            };
            return self.settle(&path, state);
        }
        self.unasked.push(path);
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        let request = |path: String| {
            let &File { kind, premultiplied, ref state, .. } = self.files.get(&path)?;
            matches!(state, State::Waiting).then_some(Request { path, kind, premultiplied })
        };
        std::mem::take(&mut self.unasked).into_iter().filter_map(request).collect()
    }

    /// The kind of the file, if it is still waited for.
    pub fn awaited(&self, path: &str) -> Option<FileKind> {
        self.files
            .get(path)
            .filter(|file| matches!(file.state, State::Waiting))
            .map(|file| file.kind)
    }

    /// Records the answer for a file that is waited for.
    pub fn settle(&mut self, path: &str, state: State) {
        let Some(file) = self.files.get_mut(path) else { return };
        let recased = if let State::Recased(actual) = &state { Some(actual.clone()) } else { None };
        file.state = state;
        self.waiting -= 1;
        let (kind, premultiplied) = (file.kind, file.premultiplied);
        let fallbacks = std::mem::take(&mut file.fallbacks);
        if let Some(actual) = recased {
            self.want(&[actual], kind, premultiplied);
        }
        for rest in fallbacks {
            self.want(&[&[path.to_owned()], &rest[..]].concat(), kind, premultiplied);
        }
    }

    /// What to record for a missing file, given the names in its folder.
    pub fn absence(&mut self, path: &str, siblings: &[String]) -> State {
        let name = paths::file_name(path);
        let others = || siblings.iter().map(String::as_str).filter(|&sibling| sibling != name);
        let folded = paths::folded(name);
        let mut same_but_for_case = others().filter(|sibling| paths::folded(sibling) == folded);
        if let (Some(actual), None) = (same_but_for_case.next(), same_but_for_case.next()) {
            return State::Recased(paths::resolve(path, actual));
        }
        let meant = self.suggests().then(|| nearest(name, others())).flatten();
        self.missing += 1;
        State::Missing(meant.map(str::to_owned))
    }

    /// Whether the next missing file gets a suggestion.
    pub fn suggests(&self) -> bool {
        self.missing < DETAILED_PROBLEMS
    }

    /// The path and state of the file that stands for `candidates`: the first that is not missing,
    /// or else the first of all.
    pub fn get<'a>(&'a self, candidates: &'a [String]) -> (&'a str, &'a State) {
        let path = self.first_not_missing(candidates).map_or(&*candidates[0], |(_, path)| path);
        (path, self.files.get(path).map_or(&State::Waiting, |file| &file.state))
    }

    fn first_not_missing<'a>(&'a self, candidates: &'a [String]) -> Option<(usize, &'a str)> {
        let state = |path: &str| self.files.get(path).map(|file| &file.state);
        candidates.iter().enumerate().find_map(|(index, path)| {
            let path = if let Some(State::Recased(actual)) = state(path) { actual } else { path };
            let missing = matches!(state(path), Some(State::Missing(_) | State::Recased(_)));
            (!missing).then_some((index, path.as_str()))
        })
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str).filter(|path| !paths::is_data_uri(path))
    }

    pub fn total(&self) -> usize {
        self.files.len()
    }

    pub fn waiting(&self) -> usize {
        self.waiting
    }

    /// Counts an image or a font file of this length, or refuses it.
    pub fn make_room(&mut self, length: u64) -> Result<(), String> {
        self.check_room(length).map(|()| self.file_bytes += length)
    }

    pub fn check_room(&self, length: u64) -> Result<(), String> {
        if length <= FILE_BYTES - self.file_bytes {
            return Ok(());
        }
        Err(format!(
            "may be {} MB at most, with the scene's other images and fonts",
            FILE_BYTES >> 20
        ))
    }

    #[cfg(feature = "atlas")]
    pub fn admit_atlas(&mut self, path: &str, bytes: &[u8]) -> State {
        State::Atlas(crate::atlas::Atlas::read(path, bytes).and_then(|atlas| {
            self.atlas_frames += atlas.weight();
            let within = crate::atlas::check_limits(0, self.atlas_frames);
            within.map(|()| atlas).map_err(|why| crate::Problem::in_file(path, why))
        }))
    }

    #[cfg(not(feature = "images"))]
    pub fn admit_image(&mut self, _: Vec<u8>) -> State {
        State::Failed("was handed over undecoded, but crankie's `images` feature is off".into())
    }

    #[cfg(not(feature = "images"))]
    pub fn decode_images(&mut self, _: &(dyn Fn(usize) + Sync)) {}
}

#[cfg(feature = "images")]
impl Files {
    pub fn admit_image(&mut self, bytes: Vec<u8>) -> State {
        match crate::decode::measure(&bytes) {
            Ok(memory) => self.pixel_bytes = self.pixel_bytes.saturating_add(memory),
            Err(why) => return State::Failed(why),
        }
        if self.pixel_bytes > crate::limits::PIXEL_BYTES {
            return State::Failed(crate::error::TOO_MANY_PIXELS.into());
        }
        State::Encoded(bytes)
    }

    /// Decodes what has been handed over, unless the load is refused anyway. `report` is told how
    /// many images are left.
    pub fn decode_images(&mut self, report: &(dyn Fn(usize) + Sync)) {
        use std::sync::atomic::{AtomicUsize, Ordering};

        let mut images = self.files.values().filter(|file| file.kind == FileKind::Image);
        if images.any(|file| matches!(file.state, State::Failed(_))) {
            return;
        }
        let encoded = |file: &&mut File| matches!(file.state, State::Encoded(_));
        let jobs: Vec<&mut File> = self.files.values_mut().filter(encoded).collect();
        let left = AtomicUsize::new(jobs.len());
        let decode = |file: &mut File| {
            if let State::Encoded(bytes) = &file.state {
                let image = crate::decode::decode(bytes, file.premultiplied);
                file.state =
                    image.map_or_else(State::Failed, |image| State::Image(Arc::new(image)));
            }
            report(left.fetch_sub(1, Ordering::Relaxed) - 1);
        };
        #[cfg(feature = "parallel")]
        {
            use rayon::prelude::*;
            jobs.into_par_iter().with_max_len(1).for_each(decode);
        }
        #[cfg(not(feature = "parallel"))]
        jobs.into_iter().for_each(decode);
    }
}
