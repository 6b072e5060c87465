//! The files that a load has asked for, and what has become of each.

mod answers;
#[cfg(feature = "images")]
mod decoding;
#[cfg(feature = "_layered")]
mod layers;
mod state;

use std::collections::BTreeMap;

use crankie_core::{Error, Sprite};

pub(super) use self::state::{Role, State};
use super::request::{FileKind, Request};
use crate::formats::Application;
use crate::map::MapFile;
use crate::paths;

/// How many problems get a place and a suggestion, each of which takes a search.
pub(super) const MAX_DETAILED_PROBLEMS: usize = 16;

const HOST_DECODED: &str = "the host handed this file over decoded, so its layers are lost; \
    hand over its bytes, or run `crankie pack` on the scene";

const FIRST_FRAME_ONLY: &str = "this host shows only the first frame of an animated image; \
    run `crankie pack` on the scene, and load the pack";

/// A sprite, or nothing if another problem, which is reported, has kept it from being made.
pub(super) type Found = Result<Option<Sprite>, Error>;

/// The path of a layered file, and what follows its `#`.
#[cfg(feature = "_layered")]
type LayerKey = (String, Option<String>);

struct File {
    role: Role,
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
    map_bytes: u64,
    /// The memory that the images so far will take once decoded.
    pub pixel_bytes: u64,
    /// The pictures that are still to be flattened, and those that have been, with their warnings.
    #[cfg(feature = "_layered")]
    selections: std::collections::BTreeSet<LayerKey>,
    #[cfg(feature = "_layered")]
    flattened: BTreeMap<LayerKey, (Found, Vec<String>)>,
}

impl Files {
    /// Asks for the file of a picture.
    pub fn want_picture(&mut self, path: &str, selector: Option<&str>) {
        let refusal = Application::of_path(path).and_then(Application::refusal);
        #[cfg(feature = "_layered")]
        if refusal.is_none() && crate::is_layered_file(path) {
            self.selections.insert((path.to_owned(), selector.map(str::to_owned)));
            return self.want(path, Role::Layered);
        }
        self.want(path, Role::Picture);
        // A host may decode the whole picture itself, as browsers do SVG.
        if let (Some(why), Some(_), Some(_)) = (refusal, selector, self.awaited(path)) {
            self.settle(path, State::Unreadable(why));
        }
    }

    /// Asks for a file that has no other name.
    pub fn want(&mut self, path: &str, role: Role) {
        self.want_first_of(&[path.to_owned()], role, false);
    }

    /// Asks for the first of `candidates` that is not known to be missing, and later for the next.
    pub fn want_first_of(&mut self, candidates: &[String], role: Role, premultiplied: bool) {
        let found = |(index, path): (usize, &String)| Some((index, self.found(path)?.to_owned()));
        let Some((index, path)) = candidates.iter().enumerate().find_map(found) else { return };
        let is_new = !self.files.contains_key(&path);
        let new = File { role, premultiplied, state: State::Waiting, fallbacks: Vec::new() };
        let file = self.files.entry(path.clone()).or_insert(new);
        file.premultiplied |= premultiplied;
        if matches!(file.state, State::Waiting) && index + 1 < candidates.len() {
            file.fallbacks.push(candidates[index + 1..].to_vec());
        }
        if (file.role, role) == (Role::Page, Role::Picture) {
            return self.play(&path);
        }
        if !is_new {
            return;
        }
        self.waiting += 1;
        #[cfg(feature = "images")]
        if matches!(role, Role::Page | Role::Picture) && paths::is_data_uri(&path) {
            let bytes =
                data_url::DataUrl::process(&path).ok().and_then(|url| url.decode_to_vec().ok());
            let state = match bytes {
                Some((bytes, _)) => self.admit_image(bytes, role),
                None => State::Failed("is not a valid data: URI".into()),
            };
            return self.settle(&path, state);
        }
        self.unasked.push(path);
    }

    /// Makes a page a picture too, whose other frames then count.
    fn play(&mut self, path: &str) {
        let Some(mut file) = self.files.remove(path) else { return };
        file.role = Role::Picture;
        file.state = match file.state {
            #[cfg(feature = "images")]
            State::Encoded(bytes) if crate::is_animated(&bytes) => {
                self.admit_image(bytes, file.role)
            }
            state => state,
        };
        self.files.insert(path.to_owned(), file);
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        let request = |path: String| {
            let &File { role, premultiplied, ref state, .. } = self.files.get(&path)?;
            let kind = match role {
                #[cfg(feature = "atlas")]
                Role::Atlas => FileKind::Atlas,
                Role::Page | Role::Picture if paths::is_pvr(&path) => FileKind::Data,
                Role::Page | Role::Picture => FileKind::Image,
                Role::Map => FileKind::Data,
                #[cfg(feature = "_layered")]
                Role::Layered => FileKind::Data,
                #[cfg(feature = "text")]
                Role::Font => FileKind::Font,
            };
            matches!(state, State::Waiting).then_some(Request { path, kind, premultiplied })
        };
        std::mem::take(&mut self.unasked).into_iter().filter_map(request).collect()
    }

    /// What the file is for, if it is still waited for.
    pub fn awaited(&self, path: &str) -> Option<Role> {
        let file = self.files.get(path)?;
        matches!(file.state, State::Waiting).then_some(file.role)
    }

    /// Records the answer for a file that is waited for.
    pub fn settle(&mut self, path: &str, state: State) {
        let Some(file) = self.files.get_mut(path) else { return };
        let recased = if let State::Recased(actual) = &state { Some(actual.clone()) } else { None };
        file.state = state;
        self.waiting -= 1;
        let (role, premultiplied) = (file.role, file.premultiplied);
        let fallbacks = std::mem::take(&mut file.fallbacks);
        if let Some(actual) = recased {
            self.want_first_of(&[actual], role, premultiplied);
        }
        for rest in fallbacks {
            self.want_first_of(&[&[path.to_owned()], &rest[..]].concat(), role, premultiplied);
        }
    }

    /// What the file at `path` gives for `selector`, if it holds pictures, and how that differs from what
    /// its maker saw. There is no sprite if another image's failure has spared this one its decoding.
    pub fn picture(&self, path: &str, selector: Option<&str>) -> Option<(Found, Vec<String>)> {
        Some(match &self.files.get(path)?.state {
            #[cfg(feature = "_layered")]
            State::Layered(_) => {
                self.flattened.get(&(path.into(), selector.map(Into::into)))?.clone()
            }
            State::Image(_) if selector.is_some() => (Err(Error::new(HOST_DECODED)), Vec::new()),
            State::Image(frames) => (frames.sprite().map(Some), Vec::new()),
            State::FirstFrame(frames) => (frames.sprite().map(Some), vec![FIRST_FRAME_ONLY.into()]),
            #[cfg(feature = "images")]
            State::Encoded(_) => (Ok(None), Vec::new()),
            _ => return None,
        })
    }

    /// A map, or a file that a map refers to, if it has been read.
    pub fn map(&self, path: &str) -> Option<&MapFile> {
        match self.state(self.found(path)?) {
            State::Map(Ok(map)) => Some(map),
            _ => None,
        }
    }

    /// The path under which a file was found, which may have another letter case, and its state.
    pub fn get<'a>(&'a self, path: &'a str) -> (&'a str, &'a State) {
        let path = self.found(path).unwrap_or(path);
        (path, self.state(path))
    }

    /// The same for the first of `candidates` that is not missing, or else the first of all.
    #[cfg(feature = "atlas")]
    pub fn first_of<'a>(&'a self, candidates: &'a [String]) -> (&'a str, &'a State) {
        self.get(
            candidates.iter().find(|path| self.found(path).is_some()).unwrap_or(&candidates[0]),
        )
    }

    /// The path that stands for this one, unless it is known to be missing.
    fn found<'a>(&'a self, path: &'a str) -> Option<&'a str> {
        let path = if let State::Recased(actual) = self.state(path) { actual } else { path };
        (!matches!(self.state(path), State::Missing(_) | State::Recased(_))).then_some(path)
    }

    fn state(&self, path: &str) -> &State {
        self.files.get(path).map_or(&State::Waiting, |file| &file.state)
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
}
