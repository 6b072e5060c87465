//! What a name means, given all of a scene's atlases: a frame, an animation, or too many things.

use std::collections::BTreeMap;

use super::Atlas;
use crate::paths;

/// A frame of one of the scene's atlases.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FrameId {
    pub atlas: usize,
    pub frame: usize,
}

/// The ways in which a name can come about. An earlier one hides the later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Frame,
    Animation,
    WithoutExtension,
    Numbered,
    Timeline,
}

/// One atlas's reason for a name. `item` indexes its animations or its frames, as `rank` says.
#[derive(Clone, Copy)]
struct Claim {
    rank: Rank,
    atlas: usize,
    item: usize,
    number: u64,
}

/// An atlas, with the label that picks it out in `label#name`.
pub(crate) struct Labelled<'a> {
    pub label: &'a str,
    pub atlas: &'a Atlas,
}

/// Every name that a scene's atlases offer.
pub(crate) struct Names<'a> {
    atlases: Vec<Labelled<'a>>,
    claims: BTreeMap<&'a str, Vec<Claim>>,
}

/// The frames of a name in playing order, or why the name cannot be used.
pub(crate) type Meaning = Result<Vec<FrameId>, String>;

impl<'a> Names<'a> {
    pub fn new(atlases: Vec<Labelled<'a>>) -> Self {
        let mut claims: BTreeMap<&str, Vec<Claim>> = BTreeMap::new();
        for (index, &Labelled { label, atlas }) in atlases.iter().enumerate() {
            let mut claim = |name: &'a str, rank, item, number| {
                claims.entry(name).or_default().push(Claim { rank, atlas: index, item, number });
            };
            for (item, frame) in atlas.frames.iter().enumerate() {
                for name in std::iter::once(&frame.name).chain(&frame.aliases) {
                    claim(name, Rank::Frame, item, 0);
                    if paths::stem(name) != name {
                        claim(paths::stem(name), Rank::WithoutExtension, item, 0);
                    }
                }
                if let Some((name, number)) = split_number(paths::stem(&frame.name)) {
                    claim(name, Rank::Numbered, item, number);
                }
            }
            for (item, animation) in atlas.animations.iter().enumerate() {
                claim(&animation.name, Rank::Animation, item, 0);
            }
            if atlas.timeline.is_some() {
                claim(paths::stem(paths::file_name(label)), Rank::Timeline, 0, 0);
            }
        }
        // One numbered frame is no animation, and must not stand in for a misspelt name.
        claims.retain(|_, claims| !matches!(claims[..], [Claim { rank: Rank::Numbered, .. }]));
        Self { atlases, claims }
    }

    pub fn all(&self) -> impl Iterator<Item = &'a str> + '_ {
        self.claims.keys().copied()
    }

    /// Looks up `name` or `label#name`.
    pub fn get(&self, name: &str) -> Option<Meaning> {
        if let Some(claims) = self.claims.get(name) {
            return self.settle(name, claims.clone());
        }
        self.atlases.iter().enumerate().find_map(|(index, atlas)| {
            let name = name.strip_prefix(atlas.label)?.strip_prefix('#')?;
            let claims = self.claims.get(name)?.iter().filter(|claim| claim.atlas == index);
            self.settle(name, claims.copied().collect())
        })
    }

    /// The `label#name` forms of a name, one for each atlas that has it.
    pub fn qualified(&self, name: &str) -> Vec<String> {
        let mut atlases: Vec<usize> =
            self.claims.get(name).into_iter().flatten().map(|claim| claim.atlas).collect();
        atlases.dedup();
        atlases.into_iter().map(|index| format!("{}#{name}", self.atlases[index].label)).collect()
    }

    fn settle(&self, name: &str, mut claims: Vec<Claim>) -> Option<Meaning> {
        let rank = claims.iter().map(|claim| claim.rank).min()?;
        claims.retain(|claim| claim.rank == rank);
        claims.dedup_by_key(|claim| (claim.atlas, claim.item));
        // Numbered frames join up across the files of a multipack, unless a number comes twice.
        claims.sort_by_key(|claim| claim.number);
        if let Some(pair) = claims.windows(2).find(|pair| pair[0].number == pair[1].number) {
            return Some(Err(self.ambiguity(name, pair[0], pair[1])));
        }
        let Claim { atlas: index, item, .. } = claims[0];
        let atlas = self.atlases[index].atlas;
        let id = |frame| FrameId { atlas: index, frame };
        Some(match rank {
            Rank::Animation => match &atlas.animations[item].frames {
                Ok(frames) => Ok(frames.iter().copied().map(id).collect()),
                Err(why) => Err(format!("in `{}`, {why}", self.atlases[index].label)),
            },
            Rank::Timeline => match atlas.timeline.clone()? {
                Ok(frames) => Ok(frames.map(id).collect()),
                Err(why) => Err(format!("in `{}`, {why}", self.atlases[index].label)),
            },
            _ => Ok(claims.iter().map(|c| FrameId { atlas: c.atlas, frame: c.item }).collect()),
        })
    }

    fn ambiguity(&self, name: &str, one: Claim, other: Claim) -> String {
        let Labelled { label, atlas } = self.atlases[one.atlas];
        if one.atlas != other.atlas {
            let second = self.atlases[other.atlas].label;
            return format!(
                "`{name}` is in more than one atlas; write `{label}#{name}` or `{second}#{name}`"
            );
        }
        if matches!(one.rank, Rank::Frame | Rank::Animation) {
            return format!("`{label}` uses the name `{name}` twice; rename one and export again");
        }
        let [one, other] = [one, other].map(|claim| &atlas.frames[claim.item].name);
        format!("`{name}` could mean `{one}` or `{other}` of `{label}`; use full frame names")
    }
}

/// Splits `walk_07`, `walk/7` or `walk (7)` into `walk` and 7.
pub(super) fn split_number(stem: &str) -> Option<(&str, u64)> {
    let stem = stem.strip_suffix(')').unwrap_or(stem);
    let before = stem.trim_end_matches(|last: char| last.is_ascii_digit());
    let number = stem[before.len()..].parse().ok()?;
    let name = before.trim_end_matches(['_', '-', ' ', '.', '/', '(']);
    (!name.is_empty()).then_some((name, number))
}
