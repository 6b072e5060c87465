//! A scene's atlases: following multipacks, asking for pages, and making sprites of frames.

use std::collections::BTreeSet;
use std::sync::Arc;

use crankie_core::limits::{ATLASES, PIXEL_BYTES};
use crankie_core::{Error, KeyPath, Picture, Sprite};

use super::files::{Files, Found, Role, State};
use super::pictures::AtlasSprites;
use super::report::{Report, complaint};
use crate::atlas::names::{FrameId, Labelled, Names};
use crate::atlas::{Atlas, pages, split_layers};
use crate::paths;

struct Entry {
    /// The name as it was written.
    label: String,
    path: String,
    /// The item of the scene's `atlases` that led here.
    origin: usize,
    /// Once the atlas has been answered for: the paths that each of its pages may have.
    pages: Option<Vec<Result<Vec<String>, String>>>,
}

impl Entry {
    fn atlas<'a>(&'a self, files: &'a Files) -> Option<&'a Atlas> {
        if let (_, State::Atlas(Ok(atlas))) = files.get(&self.path) { Some(atlas) } else { None }
    }
}

#[derive(Default)]
pub(super) struct Atlases {
    entries: Vec<Entry>,
    paths: BTreeSet<String>,
    /// Whether multipacks named more files than a scene may have.
    overflowed: bool,
}

impl Atlases {
    pub fn list(&mut self, written: &[String], base: &str, files: &mut Files) {
        for (origin, label) in written.iter().enumerate() {
            self.add(label, base, origin, files);
        }
    }

    fn add(&mut self, label: &str, beside: &str, origin: usize, files: &mut Files) {
        let path = paths::resolve(beside, label);
        if self.paths.contains(&path) {
            return;
        }
        if self.entries.len() == ATLASES {
            self.overflowed = true;
            return;
        }
        files.want(&path, Role::Atlas);
        self.paths.insert(path.clone());
        self.entries.push(Entry { label: label.to_owned(), path, origin, pages: None });
    }

    /// Asks for what the atlases that have arrived refer to, and tells whether all have arrived.
    pub fn follow(&mut self, files: &mut Files) -> bool {
        let mut index = 0;
        while let Some(entry) = self.entries.get(index) {
            if entry.pages.is_none() && !matches!(files.get(&entry.path).1, State::Waiting) {
                self.follow_one(index, files);
            }
            index += 1;
        }
        self.entries.iter().all(|entry| entry.pages.is_some())
    }

    fn follow_one(&mut self, index: usize, files: &mut Files) {
        let entry = &self.entries[index];
        let (path, origin) = (files.get(&entry.path).0.to_owned(), entry.origin);
        let empty = Atlas::default();
        let Atlas { pages, related, .. } = entry.atlas(files).unwrap_or(&empty);
        let find = |page| pages::candidates(&path, page, pages.len() == 1);
        let (candidates, premultiplied): (Vec<_>, Vec<_>) =
            pages.iter().map(|page| (find(page), page.premultiplied)).unzip();
        for label in related.clone() {
            self.add(&label, &path, origin, files);
        }
        for (candidates, premultiplied) in candidates.iter().zip(premultiplied) {
            files.want_first_of(
                candidates.as_deref().unwrap_or_default(),
                Role::Page,
                premultiplied,
            );
        }
        self.entries[index].pages = Some(candidates);
    }

    /// The atlases that could be read. Two paths may have turned out to be one file.
    fn read<'a>(&'a self, files: &'a Files) -> Vec<(&'a Entry, &'a Atlas)> {
        let mut seen = BTreeSet::new();
        let distinct = self.entries.iter().filter(|entry| seen.insert(files.get(&entry.path).0));
        distinct.filter_map(|entry| Some((entry, entry.atlas(files)?))).collect()
    }

    fn names<'a>(&'a self, files: &'a Files) -> Names<'a> {
        let labelled = |(entry, atlas): (&'a Entry, _)| Labelled { label: &entry.label, atlas };
        Names::new(self.read(files).into_iter().map(labelled).collect())
    }

    /// Those of `used` that no atlas has.
    pub fn unknown<'a>(&self, used: impl Iterator<Item = &'a str>, files: &Files) -> Vec<&'a str> {
        let (names, mut seen) = (self.names(files), BTreeSet::new());
        used.filter(|&name| seen.insert(name) && names.get(name).is_none()).collect()
    }

    /// Cuts out every frame, and reports what keeps an atlas from being used.
    pub fn cut<'a>(&'a self, files: &'a Files, report: &mut Report) -> Sheets<'a> {
        let key = |entry: &Entry| KeyPath::of("atlases").index(entry.origin);
        if self.overflowed {
            report.add(KeyPath::of("atlases").error(format!("a scene may have {ATLASES} atlases")));
        }
        let mut complete = !self.overflowed;
        for entry in &self.entries {
            match files.get(&entry.path).1 {
                State::Atlas(Ok(_)) => continue,
                State::Atlas(Err(problem)) => report.add_located(problem.clone()),
                state => report.add(key(entry).error(complaint("atlas", &entry.label, state))),
            }
            complete = false;
        }
        let (mut frames, mut budget) = (Vec::new(), PIXEL_BYTES.saturating_sub(files.pixel_bytes));
        for (entry, atlas) in self.read(files) {
            let mut blame = |why| report.add(key(entry).error(format!("`{}`: {why}", entry.label)));
            frames
                .push(cut_frames(entry, atlas, files, &mut budget, &mut blame).unwrap_or_default());
        }
        Sheets { names: self.names(files), frames, complete }
    }
}

fn cut_frames(
    entry: &Entry,
    atlas: &Atlas,
    files: &Files,
    budget: &mut u64,
    blame: &mut dyn FnMut(String),
) -> Option<Vec<(Arc<Picture>, f64)>> {
    let mut pages = Vec::new();
    for candidates in entry.pages.iter().flatten() {
        match candidates.as_deref().map(|candidates| (candidates, files.first_of(candidates))) {
            Ok((_, (path, State::Image(frames) | State::FirstFrame(frames)))) => {
                pages.push((path, frames.first()))
            }
            #[cfg(feature = "images")]
            Ok((_, (_, State::Encoded(_)))) => {}
            Ok((tried @ [_, _, ..], (_, State::Missing(_) | State::Recased(_)))) => {
                blame(format!("its page is missing; tried `{}`", tried.join("`, `")));
            }
            Ok((_, (path, state))) => blame(complaint("page", path, state)),
            Err(why) => blame(why.clone()),
        }
    }
    if pages.len() < atlas.pages.len() {
        return None;
    }
    let cut = atlas.frames.iter().map(|frame| {
        let (path, page) = pages[frame.page];
        let picture = frame.cut(page).map_err(|error| {
            blame(format!("frame `{}` of page `{}`: {error}", frame.name, paths::shown_path(path)));
        });
        let seconds = frame.seconds.filter(|&seconds| seconds > 0.0);
        Some((Arc::new(picture.ok()?), seconds.unwrap_or(1.0 / Sprite::DEFAULT_FPS)))
    });
    let mut cut: Vec<(Arc<Picture>, f64)> = cut.collect::<Option<_>>()?;
    for stack in &atlas.stacks {
        let pictures: Vec<&Picture> = stack.iter().map(|&frame| &*cut[frame].0).collect();
        let flat = split_layers::flatten(&pictures, budget).map_err(&mut *blame).ok()?;
        cut.push((flat, cut[stack[0]].1));
    }
    Some(cut)
}

/// The frames of all atlases, and their names.
pub(super) struct Sheets<'a> {
    names: Names<'a>,
    /// Each frame with its duration. The list of an atlas with a reported problem is empty.
    frames: Vec<Vec<(Arc<Picture>, f64)>>,
    complete: bool,
}

impl AtlasSprites for Sheets<'_> {
    fn get(&self, name: &str) -> Option<Found> {
        let sprite = |ids: Vec<FrameId>| {
            let frames = ids.iter().map(|id| self.frames[id.atlas].get(id.frame).cloned());
            frames.collect::<Option<Vec<_>>>().map(Sprite::animated).transpose()
        };
        Some(self.names.get(name)?.map_err(Error::new).and_then(sprite))
    }

    fn names(&self) -> Vec<&str> {
        self.names.all().collect()
    }

    fn is_complete(&self) -> bool {
        self.complete
    }
}

impl Sheets<'_> {
    /// Everything that a game can draw by name. A name in several atlases is qualified.
    pub fn sprites(&self) -> impl Iterator<Item = (String, Sprite)> {
        self.names.all().flat_map(|name| {
            let usable = |name: String| self.get(&name)?.ok()?.map(|sprite| (name, sprite));
            let plain = usable(name.to_owned());
            let qualified = if plain.is_none() { self.names.qualified(name) } else { Vec::new() };
            plain.into_iter().chain(qualified.into_iter().filter_map(usable))
        })
    }
}
