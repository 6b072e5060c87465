//! Picks one background from a download that holds several, or one at several sizes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::parts::{Rejects, grouped};
use crate::new::Reason;
use crate::new::art::Art;
use crate::new::names::{Name, shared_start, stem, tokens};

/// An opaque picture, and the pictures in its folder.
struct Set<'a> {
    back: &'a Art,
    members: Vec<&'a Art>,
    is_named: bool,
}

impl<'a> Set<'a> {
    /// There is one if some member goes over an opaque one.
    fn new(folder: &Path, members: &[&'a Art]) -> Option<Self> {
        let backs = members.iter().filter(|back| back.solid);
        let back = backs
            .map(|back| (layers_over(back, members).min(2), back))
            .filter(|(count, _)| *count > 0)
            .min_by_key(|(count, back)| Reverse((*count, back.area())))?;
        let is_named = Name::of_file(folder).holds_layers();
        Some(Self { back: back.1, members: members.to_vec(), is_named })
    }

    fn rank(&self) -> impl Ord + use<> {
        let is_large = self.members.iter().any(|art| art.size[0].max(art.size[1]) >= 100);
        let layers = layers_over(self.back, &self.members).min(2);
        (is_large, layers + usize::from(self.is_named), self.back.area())
    }
}

fn layers_over(back: &Art, members: &[&Art]) -> usize {
    let goes_over = |art: &Art| art.size[1] == back.size[1] || 2 * art.size[0] >= back.size[0];
    members.iter().filter(|art| !art.solid && goes_over(art)).count()
}

/// Leaves out all but one set: the innermost folder with an opaque picture and a layer over it.
pub fn keep_one(pictures: &mut Vec<Art>, rejects: &mut Rejects) {
    let place = |folder: &Path| (Reverse(folder.components().count()), folder.to_owned());
    let mut folders: BTreeMap<_, Vec<&Art>> =
        grouped(pictures.iter().collect(), |art| place(art.path.parent().unwrap_or(&art.path)));
    let (mut sets, mut loose) = (Vec::new(), Vec::new());
    while let Some(((_, folder), members)) = folders.pop_first() {
        let families = families(&folder, &members);
        match (Set::new(&folder, &members), folder.parent()) {
            _ if families.len() > 1 => sets.extend(families),
            (Some(set), _) => sets.push(set),
            (None, Some(parent)) => folders.entry(place(parent)).or_default().extend(members),
            (None, None) => loose.extend(members),
        }
    }
    let Some(best) = sets.iter().min_by_key(|set| Reverse(set.rank())) else { return };

    // One background may also be spread over folders such as `back` and `front`.
    let stems: BTreeSet<String> = best.members.iter().map(|art| stem(&art.path)).collect();
    let belongs = |art: &&Art| {
        let fits = (0..2).any(|a| art.size[a] == best.back.size[a]);
        (fits || Name::of_file(&art.path).is_lone() && !art.solid && sets.len() == 1)
            && (art.solid || !stems.contains(&stem(&art.path)))
    };
    let chosen = best.members.iter().copied().chain(loose.into_iter().filter(belongs));
    let chosen: BTreeSet<PathBuf> = chosen.map(|art| art.path.clone()).collect();
    let others = pictures.extract_if(.., |art| !chosen.contains(&art.path));
    rejects.extend(others.map(|art| (Reason::OtherSet, art)));
}

/// The sets in one folder that the start of their names tells apart: `cave_1` and `forest_1`.
fn families<'a>(folder: &Path, members: &[&'a Art]) -> Vec<Set<'a>> {
    let names: Vec<Vec<String>> = members.iter().map(|art| tokens(&art.path)).collect();
    let skipped = shared_start(&names);
    let named = members.iter().zip(&names).collect();
    let families = grouped(named, |(_, name)| name.get(skipped).cloned()).into_values();
    let members =
        families.map(|family| family.into_iter().map(|(art, _)| *art).collect::<Vec<_>>());
    members.filter_map(|members| Set::new(folder, &members)).collect()
}
