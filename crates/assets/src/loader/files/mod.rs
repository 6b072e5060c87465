//! The files that a load has asked for, and what has become of each.

#[cfg(feature = "images")]
mod decoding;
#[cfg(feature = "_layered")]
mod layers;

use std::collections::BTreeMap;

use crankie_core::limits::{DESCRIPTION_BYTES, FILE_BYTES};
use crankie_core::{Error, Sprite, nearest};

use super::request::{FileKind, Request};
use crate::formats::Application;
use crate::frames::Frames;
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
type Selection = (String, Option<String>);

/// What the scene wants a file for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    #[cfg(feature = "atlas")]
    Atlas,
    /// An image of which only the first frame is needed.
    #[cfg_attr(not(feature = "atlas"), allow(dead_code))]
    Page,
    Picture,
    /// A map, a level, a tileset or a template.
    Map,
    #[cfg(feature = "_layered")]
    Layered,
    #[cfg(feature = "text")]
    Font,
}

pub(super) enum State {
    Waiting,
    /// It does not exist. The name is that of a file beside it which may have been meant.
    Missing(Option<String>),
    /// It exists only in another letter case or Unicode form, at this path.
    Recased(String),
    /// It cannot be used. The reason goes on from the file's name.
    Failed(String),
    /// This build reads no such file. The reason goes on from its name.
    Unreadable(String),
    /// Its header is checked. Decoding waits, so that all images can share the threads.
    #[cfg(feature = "images")]
    Encoded(Vec<u8>),
    Image(Frames),
    /// All that the host could decode of an animation.
    FirstFrame(Frames),
    Map(Result<Box<MapFile>, crate::Problem>),
    #[cfg(feature = "_layered")]
    Layered(crate::LayeredFile),
    #[cfg(feature = "atlas")]
    Atlas(Result<crate::atlas::Atlas, crate::Problem>),
    #[cfg(feature = "text")]
    Font(cosmic_text::fontdb::FaceInfo),
}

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
    selections: std::collections::BTreeSet<Selection>,
    #[cfg(feature = "_layered")]
    flattened: BTreeMap<Selection, (Found, Vec<String>)>,
}

impl Files {
    /// Asks for the file of a picture.
    pub fn want_picture(&mut self, path: &str, selector: Option<&str>) {
        let refusal = Application::of_path(path).and_then(Application::refusal);
        #[cfg(feature = "_layered")]
        if refusal.is_none() && crate::is_layered_file(path) {
            self.selections.insert((path.to_owned(), selector.map(str::to_owned)));
            return self.want(&[path.to_owned()], Role::Layered, false);
        }
        self.want(&[path.to_owned()], Role::Picture, false);
        // A host may decode the whole picture itself, as browsers do SVG.
        if let (Some(why), Some(_), Some(_)) = (refusal, selector, self.awaited(path)) {
            self.settle(path, State::Unreadable(why));
        }
    }

    /// Asks for the first of `candidates` that is not known to be missing, and later for the next.
    pub fn want(&mut self, candidates: &[String], role: Role, premultiplied: bool) {
        let Some((index, path)) = self.first_not_missing(candidates) else { return };
        let path = path.to_owned();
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

    /// What to record for a file's bytes. Borrowed ones are copied only if within the limits.
    pub fn admit(
        &mut self,
        path: &str,
        role: Role,
        bytes: impl AsRef<[u8]> + Into<Vec<u8>>,
    ) -> State {
        #[cfg(feature = "atlas")]
        if role == Role::Atlas {
            return self.admit_atlas(path, bytes.as_ref());
        }
        if let Some(why) = Application::of_path(path).and_then(Application::refusal) {
            return State::Unreadable(why);
        }
        let length = bytes.as_ref().len() as u64;
        if let Err(why) = self.check_room(path, length) {
            return State::Failed(why);
        }
        if role == Role::Map {
            self.map_bytes += length;
            return State::Map(MapFile::read(path, bytes.as_ref()).map(Box::new));
        }
        self.file_bytes += length;
        match role {
            #[cfg(feature = "text")]
            Role::Font => {
                crate::text::read_font(bytes.into()).map_or_else(State::Failed, State::Font)
            }
            #[cfg(feature = "_layered")]
            Role::Layered => crate::LayeredFile::open(path, bytes.into())
                .map_or_else(State::Failed, State::Layered),
            _ => self.admit_image(bytes.into(), role),
        }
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
            self.want(&[actual], role, premultiplied);
        }
        for rest in fallbacks {
            self.want(&[&[path.to_owned()], &rest[..]].concat(), role, premultiplied);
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
        let state = |path: &str| self.files.get(path).map(|file| &file.state);
        match if let State::Recased(actual) = state(path)? { state(actual)? } else { state(path)? }
        {
            State::Map(Ok(map)) => Some(map),
            _ => None,
        }
    }

    /// What to record for a file that the host could not read or decode.
    pub fn failure(path: &str, reason: &str) -> State {
        State::Failed(match Application::of_path(path).and_then(Application::refusal) {
            Some(why) => format!("{why} ({reason})"),
            None => format!("could not be read: {reason}"),
        })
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
        self.missing < MAX_DETAILED_PROBLEMS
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

    /// Refuses a file of this length, which need not have been read yet.
    pub fn check_room(&self, path: &str, length: u64) -> Result<(), String> {
        match self.awaited(path) {
            #[cfg(feature = "atlas")]
            Some(Role::Atlas) => return check_description(length, ""),
            Some(Role::Map) => {
                return check_description(
                    self.map_bytes.saturating_add(length),
                    ", with the scene's other maps and tilesets",
                );
            }
            #[cfg(feature = "_layered")]
            Some(Role::Layered) => crate::layered::check_length(length)?,
            _ => {}
        }
        if length <= FILE_BYTES - self.file_bytes {
            return Ok(());
        }
        Err(format!(
            "may be {} MB at most, with the scene's other images and fonts",
            FILE_BYTES >> 20
        ))
    }

    #[cfg(feature = "atlas")]
    fn admit_atlas(&mut self, path: &str, bytes: &[u8]) -> State {
        State::Atlas(crate::atlas::Atlas::read(path, bytes).and_then(|atlas| {
            self.atlas_frames += atlas.weight();
            let within = crate::atlas::check_limits(0, self.atlas_frames);
            within.map(|()| atlas).map_err(|why| crate::Problem::in_file(path, why))
        }))
    }

    #[cfg(not(feature = "images"))]
    fn admit_image(&mut self, _: Vec<u8>, _: Role) -> State {
        State::Failed("was handed over undecoded, but crankie's `images` feature is off".into())
    }

    #[cfg(not(feature = "images"))]
    pub fn decode_images(&mut self, _: &(dyn Fn(usize) + Sync)) {}
}

fn check_description(length: u64, together: &str) -> Result<(), String> {
    match length <= DESCRIPTION_BYTES as u64 {
        true => Ok(()),
        false => Err(format!("may be {} MB at most{together}", DESCRIPTION_BYTES >> 20)),
    }
}
