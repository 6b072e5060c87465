//! The last step of a load: from files to the art that the scene names, or to every problem.

use std::collections::BTreeSet;

use crankie_core::{Assets, Error, Picture, Sprite, nearest};

use super::files::State;
use super::{DETAILED_PROBLEMS, Loader};
use crate::error::{LoadError, Problem};
use crate::paths;

/// Once this many names have been searched for suggestions, later problems go without.
const MOST_SEARCHED: usize = 100_000;

/// The problems found so far.
pub(super) struct Report<'a> {
    loader: &'a Loader,
    problems: Vec<Problem>,
}

impl Report<'_> {
    pub fn add(&mut self, error: Error) {
        self.problems.push(self.loader.problem(&error, self.is_detailed()));
    }

    /// Adds a problem in another file than the scene.
    #[cfg(feature = "atlas")]
    pub fn add_located(&mut self, problem: Problem) {
        #[cfg(feature = "fs")]
        let problem = Problem {
            file: problem.file.map(|file| self.loader.disk.folder.join(file).display().to_string()),
            ..problem
        };
        self.problems.push(problem);
    }

    pub fn is_empty(&self) -> bool {
        self.problems.is_empty()
    }

    fn is_detailed(&self) -> bool {
        self.problems.len() < DETAILED_PROBLEMS
    }
}

pub(super) fn gather(loader: &Loader) -> Result<Assets, LoadError> {
    let mut report = Report { loader, problems: Vec::new() };
    let mut supplies = Assets::default();
    #[cfg(feature = "atlas")]
    let sheets = loader.atlases.cut(&loader.files, &mut report);
    #[cfg(feature = "atlas")]
    supplies.sprites.extend(sheets.sprites());

    let (mut seen, mut searched) = (BTreeSet::new(), 0);
    let mut uses = if loader.pictures_requested { loader.spec.pictures() } else { Vec::new() };
    uses.retain(|&(_, name)| seen.insert(name));
    for (key, name) in uses {
        let path = [paths::resolve(&loader.base, name)];
        let state = loader.files.get(&path).1;
        let known = loader.spec.sprites.keys().map(String::as_str);
        #[cfg(feature = "atlas")]
        let known = known.chain(sheets.names());
        let from_file = || match state {
            State::Image(image) => Ok(Some(Sprite::still(Picture::whole(image.clone())))),
            // Another image's failure, which is reported, has spared this one its decoding.
            #[cfg(feature = "images")]
            State::Encoded(_) => Ok(None),
            _ => {
                let suggests = report.is_detailed() && searched < MOST_SEARCHED;
                let known = known.take_while(|_| suggests).inspect(|_| searched += 1);
                Err(absent_picture(name, state, known))
            }
        };
        #[cfg(feature = "atlas")]
        let found = framed(&sheets, name, state).unwrap_or_else(from_file);
        #[cfg(not(feature = "atlas"))]
        let found = from_file();
        match found {
            Ok(sprite) => supplies.sprites.extend(sprite.map(|sprite| (name.to_owned(), sprite))),
            Err(error) => report.add(error.at(&key)),
        }
    }

    supplies.texts = loader.drawn_texts.clone();
    super::texts::draw(loader, &mut supplies, &mut report);
    if report.is_empty() { Ok(supplies) } else { Err(LoadError { problems: report.problems }) }
}

/// What the atlases have to say about a picture, whose file is in `state`.
#[cfg(feature = "atlas")]
fn framed(
    sheets: &super::atlases::Sheets,
    name: &str,
    state: &State,
) -> Option<Result<Option<Sprite>, Error>> {
    sheets.get(name).or_else(|| {
        let State::Missing(similar_file) = state else { return None };
        // Exporters drop extensions, but a file of the full name comes first.
        sheets.get(paths::stem(name)).or_else(|| {
            let doubt = format!("there is no file `{name}`, but the atlas that failed may have it");
            (!sheets.complete && similar_file.is_none()).then(|| Err(Error::new(doubt)))
        })
    })
}

fn absent_picture<'a>(name: &str, state: &State, sprites: impl Iterator<Item = &'a str>) -> Error {
    // Some servers answer any path with a page, so a misspelt sprite may fail instead of missing.
    let may_be_a_sprite = match state {
        State::Failed(_) => paths::stem(name) == name && !paths::is_data_uri(name),
        _ => matches!(state, State::Missing(_)),
    };
    if name.is_empty() {
        return Error::new("the picture's name is empty");
    }
    let file = meant_file(name, state);
    let mut candidates: Vec<&str> = file.as_deref().into_iter().collect();
    for sprite in sprites.filter(|&sprite| may_be_a_sprite && sprite != name) {
        candidates.push(sprite);
    }
    Error::new(match nearest(name, candidates) {
        Some(meant) if !name.contains(char::is_control) => {
            format!("there is no sprite or image `{name}`; did you mean `{meant}`?")
        }
        _ if matches!(state, State::Missing(_)) => complaint("sprite or image", name, state),
        _ => complaint("image", name, state),
    })
}

/// Why the file that was written as `name` cannot serve as a `what`.
pub(super) fn complaint(what: &str, name: &str, state: &State) -> String {
    let name = paths::shown_path(name);
    match (state, meant_file(name, state)) {
        (State::Missing(_), _) if name.contains(char::is_control) => {
            let name = name.escape_debug();
            format!("there is no {what} `{name}`; in a path, write / in place of \\")
        }
        (_, Some(meant)) => format!("there is no {what} `{name}`; did you mean `{meant}`?"),
        (State::Missing(_) | State::Recased(_), _) => format!("there is no {what} `{name}`"),
        (State::Failed(why), _) => format!("the {what} `{name}` {why}"),
        (State::Waiting, _) => format!("the {what} `{name}` was never handed to the loader"),
        _ => format!("`{name}` is no {what}: the scene also uses it as something else"),
    }
}

fn meant_file(name: &str, state: &State) -> Option<String> {
    let State::Missing(Some(sibling)) = state else { return None };
    Some(format!("{}{sibling}", name.strip_suffix(paths::file_name(name))?))
}
