//! The text of a scene: reading it, and finding a key in it again.

mod fail_at;
mod pasted;
#[cfg(feature = "toml")]
mod surplus;
mod wording;

use std::ops::Range;

use crankie_core::limits::SCENE_BYTES;
use crankie_core::spec::SceneSpec;
use crankie_core::{Error, Step};
use serde::de::DeserializeSeed;

use self::fail_at::FailAt;
use self::wording::reworded;
use crate::error::{LoadError, Problem};
use crate::paths;
use crate::text_file::{TextFile, is_image};

/// Reads a scene in TOML or JSON, without its art. `path` names it in messages.
pub fn parse_scene(path: &str, bytes: &[u8]) -> Result<SceneSpec, LoadError> {
    Ok(SceneFile::decode(path, bytes)?.parse()?)
}

pub(crate) struct SceneFile {
    source: TextFile,
    is_json: bool,
}

impl SceneFile {
    pub fn decode(path: &str, bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() > SCENE_BYTES {
            let message = format!("a scene file may be {} MB at most", SCENE_BYTES >> 20);
            return Err(Problem::in_file(path, message));
        }
        if is_image(bytes) {
            return Err(Problem::in_file(path, "this is an image, not a scene"));
        }
        let source = TextFile::decode(path, bytes)?;
        let is_json = match source.text.trim_start().chars().next() {
            // An editor empties a file just before it saves it, and a failed copy leaves it so.
            None => return Err(source.problem("the file is empty")),
            Some('[') if paths::has_extension(path, &["json"]) => {
                return Err(source.problem_at(0, "a JSON scene starts with {"));
            }
            first => first == Some('{') || paths::has_extension(path, &["json"]),
        };
        Ok(Self { source, is_json })
    }

    pub fn parse(&self) -> Result<SceneSpec, Problem> {
        let parsed = if self.is_json { self.source.parse_json() } else { self.parse_toml() };
        parsed.map_err(|problem| {
            // The parsers blame what they missed, and not the character that stands in its place.
            let line = problem.place.as_ref().map_or(0, |place| place.line);
            match pasted::find(&self.source.text, line) {
                Some((span, message)) => self.source.problem_in(span, message),
                None => Problem { message: reworded(problem.message), ..problem },
            }
        })
    }

    #[cfg(feature = "toml")]
    fn parse_toml(&self) -> Result<SceneSpec, Problem> {
        let placed = |error: toml::de::Error| match error.span() {
            Some(span) => self.source.problem_in(span, error.message()),
            None => self.source.problem(error.message()),
        };
        let table = toml::de::DeTable::parse(&self.source.text).map_err(placed)?;
        let spec: SceneSpec =
            serde::Deserialize::deserialize(toml::Deserializer::from(table.clone()))
                .map_err(placed)?;
        let kept = serde_json::to_value(&spec).unwrap_or_default();
        match surplus::in_table(table.get_ref(), &kept) {
            Some((span, length)) => {
                Err(self.source.problem_in(span, format!("this list takes only {length} numbers")))
            }
            None => Ok(spec),
        }
    }

    #[cfg(not(feature = "toml"))]
    fn parse_toml(&self) -> Result<SceneSpec, Problem> {
        Err(self.source.problem("this build reads only JSON scenes; `crankie pack` writes one"))
    }

    /// The error at its key's place in the text or, for a key that is left to its default, at the
    /// table that would hold it.
    pub fn locate(&self, error: &Error) -> Problem {
        let steps = &error.key.0;
        match (1..=steps.len()).rev().find_map(|length| self.span(&steps[..length])) {
            Some(span) => self.source.problem_in(span, &error.message),
            None => self.unplaced(error),
        }
    }

    pub fn unplaced(&self, error: &Error) -> Problem {
        self.source.problem(error.to_string())
    }

    fn span(&self, steps: &[Step]) -> Option<Range<usize>> {
        let text = &self.source.text;
        #[cfg(feature = "toml")]
        if !self.is_json {
            return FailAt(steps).deserialize(toml::Deserializer::parse(text).ok()?).err()?.span();
        }
        let error =
            FailAt(steps).deserialize(&mut serde_json::Deserializer::from_str(text)).err()?;
        Some(self.source.json_span(&error))
    }
}
