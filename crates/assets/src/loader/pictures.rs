//! From the names of pictures in a scene to sprites, or to why there are none.

use std::collections::{BTreeMap, BTreeSet};

use crankie_core::spec::SceneSpec;
use crankie_core::{Error, KeyPath, Sprite, Step, nearest};

use super::files::{Files, Found, State};
use super::report::{Report, complaint, meant_file};
use crate::{paths, split_source};

/// Once this many names have been searched for suggestions, later problems go without.
const MAX_SEARCHED: usize = 100_000;

/// The frames and animations of a scene's atlases, which come before files of the same name.
pub(super) trait AtlasSprites {
    fn get(&self, _name: &str) -> Option<Found> {
        None
    }

    fn names(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Whether every atlas could be read, so that a name which is not here is in none.
    fn is_complete(&self) -> bool {
        true
    }
}

/// A build that reads no atlases has none.
impl AtlasSprites for () {}

/// Every picture that the scene takes from an atlas or a file, under its written name.
pub(super) fn resolve(
    spec: &SceneSpec,
    base: &str,
    files: &Files,
    atlases: &dyn AtlasSprites,
    report: &mut Report,
) -> BTreeMap<String, Sprite> {
    let (mut sprites, mut seen, mut searched) = (BTreeMap::new(), BTreeSet::new(), 0);
    for (key, name) in spec.pictures().into_iter().filter(|&(_, name)| seen.insert(name)) {
        let (file, selector) = split_source(name);
        let path = paths::resolve(base, file);
        let (path, state) = files.get(&path);
        let found = in_atlases(atlases, name, state).or_else(|| {
            let (found, warnings) = files.picture(path, selector)?;
            for warning in warnings {
                report.warn(key.error(format!("`{}`: {warning}", paths::shown_path(name))));
            }
            Some(found)
        });
        let found = found.unwrap_or_else(|| {
            let mut known = Vec::new();
            if report.is_detailed() && searched < MAX_SEARCHED {
                known.extend(own_sprites(spec, &key, name).chain(atlases.names()));
            }
            searched += known.len();
            Err(absent_picture(file, state, known))
        });
        match found {
            Ok(sprite) => sprites.extend(sprite.map(|sprite| (name.to_owned(), sprite))),
            Err(error) => report.add(error.at(&key)),
        }
    }
    sprites
}

/// What the atlases have to say about a picture, whose file is in `state`.
fn in_atlases(atlases: &dyn AtlasSprites, name: &str, state: &State) -> Option<Found> {
    atlases.get(name).or_else(|| match state {
        // Exporters drop extensions, but a file of the full name comes first.
        State::Missing(similar_file) => atlases.get(paths::stem(name)).or_else(|| {
            let doubt = format!("there is no file `{name}`, but the atlas that failed may have it");
            (!atlases.is_complete() && similar_file.is_none()).then(|| Err(Error::new(doubt)))
        }),
        State::Unreadable(_) => atlases.get(paths::stem(name)),
        _ => None,
    })
}

/// The scene's sprites that `name`, used at `key`, may be a misspelling of. A sprite is not made of
/// itself, and one that is made of a file does not mean a sprite.
fn own_sprites<'a>(
    spec: &'a SceneSpec,
    key: &KeyPath,
    name: &str,
) -> impl Iterator<Item = &'a str> {
    let defined = match &key.0[..] {
        [Step::Key(table), Step::Key(sprite), ..] if table == "sprites" => Some(sprite.clone()),
        _ => None,
    };
    let is_file = paths::stem(name) != name;
    let may_be_meant =
        move |own: &&String| defined.as_ref().is_none_or(|it| !is_file && it != *own);
    spec.sprites.keys().filter(may_be_meant).map(String::as_str)
}

fn absent_picture(name: &str, state: &State, sprites: Vec<&str>) -> Error {
    // Some servers answer any path with a page, so a misspelt sprite may fail instead of missing.
    let may_be_a_sprite = match state {
        State::Failed(_) => paths::stem(name) == name && !paths::is_data_uri(name),
        _ => matches!(state, State::Missing(_)),
    };
    if name.is_empty() {
        return Error::new("the picture's name is empty");
    }
    let file = meant_file(name, state);
    let sprites = sprites.into_iter().filter(|&sprite| may_be_a_sprite && sprite != name);
    Error::new(match nearest(name, file.as_deref().into_iter().chain(sprites)) {
        Some(meant) if !name.contains(char::is_control) => {
            format!("there is no sprite or image `{name}`; did you mean `{meant}`?")
        }
        _ if matches!(state, State::Missing(_)) => complaint("sprite or image", name, state),
        _ => complaint("image", name, state),
    })
}
