//! Tells the layers of one background from the previews, sprites and other sets beside them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::art::{Art, is_opaque};
use super::names::{Name, stem};
use super::order::{alike, grid};
use crate::parallel;
use crate::paths::has_extension;

const PREVIEW: &str = "as a preview";
const OTHER_SET: &str = "as part of another set (name its folder to use that)";
const COPY: &str = "as a copy of a layer";
const EMPTY: &str = "as nothing is drawn on it";
const OTHER_BACK: &str = "as a second opaque picture, since only one can show";
const SPRITE: &str = "as a sprite or tile (`scatter` strews those over a layer)";

/// How many layers a picture is compared with, to tell whether it shows them stacked.
const MOST_COMPARED: usize = 32;

/// A picture and its name.
pub struct Item {
    pub art: Art,
    pub name: Name,
}

/// The pictures of a pack, sorted out.
#[derive(Default)]
pub struct Selection {
    /// The opaque picture behind everything.
    pub back: Option<Item>,
    /// The other layers, in the order in which they were found.
    pub layers: Vec<Item>,
    /// Pictures that may show the layers stacked.
    pub previews: Vec<Art>,
    pub left_out: Vec<(&'static str, String)>,
}

impl Selection {
    /// Reads the images. If they were `chosen` one by one, none is taken for a sprite.
    pub fn new(paths: &[PathBuf], chosen: bool) -> Result<Self> {
        let mut selection = Self::default();
        let names = Name::of_all(paths.iter().map(PathBuf::as_path));
        let all_previews = names.iter().all(Name::is_preview);
        let read: Vec<Result<Art>> = parallel::map(paths, |path| Art::read(path));
        let mut pictures = Vec::new();
        for ((path, name), art) in paths.iter().zip(names).zip(read) {
            if name.is_preview() && !all_previews {
                selection.leave_out(PREVIEW, path);
                selection.previews.extend(art.ok());
            } else {
                pictures.push(art?);
            }
        }
        selection.keep(&mut pictures, EMPTY, |art| !art.empty);
        ensure!(!pictures.is_empty(), "nothing is drawn on any of the images");
        selection.keep_one_set(&mut pictures);
        selection.keep_one_of_each(&mut pictures);

        let names = Name::of_all(pictures.iter().map(|art| art.path.as_path()));
        selection.layers =
            pictures.into_iter().zip(names).map(|(art, name)| Item { art, name }).collect();
        selection.take_back();
        if !chosen {
            let is_tile = selection.back.as_ref().is_some_and(|back| back.name.is_sprite());
            ensure!(
                !is_tile || selection.layers.iter().all(|layer| layer.art.spans()),
                "these look like tiles and sprites, not layers; write a scene with `scatter` for them"
            );
            selection.drop_sprites();
        }
        // What the layers alone have in common tells nothing about their order.
        let mut items: Vec<&mut Item> =
            selection.back.iter_mut().chain(&mut selection.layers).collect();
        let names = Name::of_all(items.iter().map(|item| item.art.path.as_path()));
        items.iter_mut().zip(names).for_each(|(item, name)| item.name = name);
        Ok(selection)
    }

    fn leave_out(&mut self, reason: &'static str, path: &Path) {
        self.left_out.push((reason, path.display().to_string()));
    }

    fn keep(
        &mut self,
        all: &mut Vec<Art>,
        reason: &'static str,
        mut keeps: impl FnMut(&Art) -> bool,
    ) {
        all.extract_if(.., |art| !keeps(art)).for_each(|art| self.leave_out(reason, &art.path));
    }

    /// A download may hold several backgrounds, or one at several sizes, each in a folder. A set is
    /// the innermost folder with an opaque picture and a layer to go over it.
    fn keep_one_set(&mut self, pictures: &mut Vec<Art>) {
        let mut folders: BTreeMap<_, Vec<&Art>> = BTreeMap::new();
        let place = |folder: &Path| (Reverse(folder.components().count()), folder.to_owned());
        for art in pictures.iter() {
            folders.entry(place(art.path.parent().unwrap_or(&art.path))).or_default().push(art);
        }
        let (mut sets, mut loose) = (Vec::new(), Vec::new());
        while let Some(((_, folder), members)) = folders.pop_first() {
            let goes_over = |back: &Art, art: &Art| {
                !art.solid && (art.size[1] == back.size[1] || 2 * art.size[0] >= back.size[0])
            };
            let backs = members.iter().filter(|back| back.solid);
            let backs = backs.filter(|back| members.iter().any(|art| goes_over(back, art)));
            match (backs.min_by_key(|back| Reverse(back.area())), folder.parent()) {
                (Some(back), _) => sets.push((back.size, back.area(), members)),
                (None, Some(parent)) => folders.entry(place(parent)).or_default().extend(members),
                (None, None) => loose.extend(members),
            }
        }
        let best = sets.iter().min_by_key(|(size, area, members)| {
            Reverse((size[0].max(size[1]) >= 100, members.len().min(3), *area))
        });
        let Some((size, _, members)) = best else { return };

        // One background may also be spread over folders such as `back` and `front`.
        let stems: BTreeSet<String> = members.iter().map(|art| stem(&art.path)).collect();
        let belongs = |art: &&Art| {
            let fits = art.size[0] == size[0] || art.size[1] == size[1];
            fits && (art.solid || !stems.contains(&stem(&art.path)))
        };
        let chosen = members.iter().copied().chain(loose.into_iter().filter(belongs));
        let chosen: BTreeSet<PathBuf> = chosen.map(|art| art.path.clone()).collect();
        self.keep(pictures, OTHER_SET, |art| chosen.contains(&art.path));
    }

    /// Of `sky.png`, `sky.jpg` and `sky@2x.png`, keeps the first.
    fn keep_one_of_each(&mut self, pictures: &mut Vec<Art>) {
        let rank = |art: &Art| (art.area(), !has_extension(&art.path, &["png"]));
        let plain = |art: &Art| art.path.with_file_name(stem(&art.path));
        let mut best = BTreeMap::new();
        for art in pictures.iter() {
            let known = best.entry(plain(art)).or_insert(rank(art));
            *known = rank(art).min(*known);
        }
        self.keep(pictures, COPY, |art| {
            best.get(&plain(art)) == Some(&rank(art)) && best.remove(&plain(art)).is_some()
        });
    }

    /// Picks the back among the opaque pictures, and drops those that would cover everything.
    fn take_back(&mut self) {
        let opaque: Vec<Item> = self.layers.extract_if(.., |item| item.art.solid).collect();
        let largest = self.layers.iter().map(|item| &item.art).max_by_key(|art| art.area());
        let height = largest.map_or(0, |art| art.size[1]);
        let first_number = |item: &Item| item.name.numbers.first().copied();
        let mut candidates = Vec::new();
        for item in opaque {
            let likeness = self.likeness_to_stack(&item.art);
            let numbers = self.layers.iter().filter_map(first_number);
            let step = first_number(&item).and_then(|own| numbers.map(|n| n.abs_diff(own)).min());
            let doubt = 4.0 * likeness
                + f64::from(u8::from(item.name.may_be_flattened() || item.name.is_sprite()))
                + if item.art.size[1] == height { 0.0 } else { 0.5 }
                + if 4 * item.art.size[1] < 3 * height { 4.0 } else { 0.0 }
                + 0.3 * item.name.nearness().unwrap_or(0.5)
                + 0.1 * step.unwrap_or(3).min(3) as f64
                - 0.01 * (item.art.area() as f64).ln();
            candidates.push((doubt, likeness, item));
        }
        candidates.sort_by(|a, b| a.0.total_cmp(&b.0));

        let has_stack = self.layers.len() > 1;
        for (_, likeness, item) in candidates {
            let (art, back) = (&item.art, self.back.as_ref().map(|back| &back.art));
            let is_low = 4 * art.size[1] < 3 * back.map_or(height, |back| back.size[1]);
            let is_stack = match back {
                Some(back) => likeness > 0.6 && (art.aspect() < 1.5 * back.aspect() || !is_low),
                None => likeness > 0.9 && has_stack && item.name.nearness().is_none(),
            };
            let is_miniature = back.is_some_and(|back| (art.aspect() - back.aspect()).abs() < 0.02);
            if is_stack || back.is_some() && item.name.may_be_flattened() {
                self.leave_out(PREVIEW, &art.path);
                self.previews.push(item.art);
            } else if is_low && !is_miniature && (back.is_some() || !item.name.is_back()) {
                self.layers.push(item);
            } else if back.is_some() {
                self.leave_out(OTHER_BACK, &art.path);
            } else {
                self.back = Some(item);
            }
        }
    }

    /// Where any layer is opaque, how often `art` shows the colour of one of them.
    fn likeness_to_stack(&self, art: &Art) -> f64 {
        let height = self.layers.iter().map(|item| item.art.size[1]).max().unwrap_or(0);
        let layers = self.layers.iter().map(|item| &item.art).filter(|art| art.size[1] == height);
        let layers: Vec<&Art> = layers.take(MOST_COMPARED).collect();
        let (mut covered, mut same) = (1, 0);
        for [across, down] in grid() {
            let texels = layers
                .iter()
                .map(|layer| layer.near([across * art.aspect() / layer.aspect(), down]));
            let mut opaque = texels.filter(|&texel| is_opaque(texel)).peekable();
            covered += u32::from(opaque.peek().is_some());
            same += u32::from(opaque.any(|texel| alike(texel, art.near([across, down]))));
        }
        f64::from(same) / f64::from(covered)
    }

    fn drop_sprites(&mut self) {
        let largest = self.layers.iter().max_by_key(|item| item.art.area());
        // A sky may be a narrow strip or a small tile, which says nothing of the scene's size.
        let is_strip = |back: &&Item| {
            largest.is_some_and(|layer| layer.art.spans() && layer.art.area() > 4 * back.art.area())
                && back.art.size[0] <= back.art.size[1]
        };
        let measure = self.back.as_ref().filter(|back| !is_strip(back)).or(largest);
        let Some([width, height]) = measure.map(|item| item.art.size) else { return };
        let is_layer = |Item { art, name }: &Item| {
            let fits = art.size[0] == width || art.size[1] == height;
            let is_known = name.nearness().is_some() || !name.numbers.is_empty();
            let is_wide = is_known && 4 * art.size[0] >= 3 * width.max(height);
            let is_band =
                art.edges[0].iter().all(|&share| share > 0.75) && name.nearness().is_some();
            let goes_across = art.spans() && 2 * art.size[0] >= width;
            if name.is_sprite() {
                fits && art.spans()
            } else {
                fits || is_wide || is_band || goes_across
            }
        };
        let sprites: Vec<Item> = self.layers.extract_if(.., |item| !is_layer(item)).collect();
        if self.back.is_none() && self.layers.is_empty() {
            self.layers = sprites;
        } else {
            sprites.iter().for_each(|item| self.leave_out(SPRITE, &item.art.path));
        }
    }
}
