//! The text of a scene: reading it, and finding a key in it again.

use std::fmt;
use std::ops::Range;

use crankie_core::limits::SCENE_BYTES;
use crankie_core::spec::SceneSpec;
use crankie_core::{Error, Step, nearest};
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::error::{LoadError, Problem};
use crate::paths;
use crate::source::Source;

/// Reads a scene in TOML or JSON, without its art. `path` names it in messages.
pub fn parse_scene(path: &str, bytes: &[u8]) -> Result<SceneSpec, LoadError> {
    Ok(SceneFile::decode(path, bytes)?.parse()?)
}

pub(crate) struct SceneFile {
    source: Source,
    is_json: bool,
}

impl SceneFile {
    pub fn decode(path: &str, bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() > SCENE_BYTES {
            let message = format!("a scene file may be {} MB at most", SCENE_BYTES >> 20);
            return Err(Problem::in_file(path, message));
        }
        let source = Source::decode(path, bytes)?;
        let is_json =
            source.text.trim_start().starts_with('{') || paths::has_extension(path, &["json"]);
        Ok(Self { source, is_json })
    }

    pub fn parse(&self) -> Result<SceneSpec, Problem> {
        let parsed = if self.is_json { self.source.parse_json() } else { self.parse_toml() };
        parsed.map_err(|problem| Problem { message: reworded(problem.message), ..problem })
    }

    #[cfg(feature = "toml")]
    fn parse_toml(&self) -> Result<SceneSpec, Problem> {
        toml::from_str(&self.source.text).map_err(|error| match error.span() {
            Some(span) => self.source.problem_in(span, error.message()),
            None => self.source.problem(error.message()),
        })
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

    /// Both parsers tell a place only in an error, so the text is read by a seed that fails there.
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

/// Puts the parsers' messages about common slips in a scene author's words.
fn reworded(message: String) -> String {
    if message.contains("escape") || message.contains("unicode value") {
        return format!("{message}; in a path, write / in place of \\");
    }
    let kind = match message.split_once(" `") {
        Some(("unknown field", _)) => "key",
        Some(("unknown variant", _)) => "value",
        Some(("missing field", key)) => return format!("missing key `{key}"),
        _ => return message,
    };
    let mut quoted = message.split('`').skip(1).step_by(2);
    let name = quoted.next().unwrap_or_default();
    let known: Vec<&str> = quoted.filter(|known| !known.starts_with('$')).collect();
    match nearest(name, known.iter().copied()) {
        Some(meant) => format!("unknown {kind} `{name}`; did you mean `{meant}`?"),
        None => format!("unknown {kind} `{name}`; the {kind}s here are `{}`", known.join("`, `")),
    }
}

/// Walks down the steps, and refuses the value that it finds there.
struct FailAt<'a>(&'a [Step]);

impl<'de> DeserializeSeed<'de> for FailAt<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        // No value is a unit, and serde_json refuses a wrong type before it reads into a list.
        if self.0.is_empty() {
            deserializer.deserialize_unit(self)
        } else {
            deserializer.deserialize_any(self)
        }
    }
}

impl<'de> Visitor<'de> for FailAt<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("nothing")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let [step, rest @ ..] = self.0 else { return Err(serde::de::Error::custom("")) };
        while let Some(key) = map.next_key()? {
            if *step == Step::Key(key) {
                map.next_value_seed(FailAt(rest))?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        let [Step::Index(wanted), rest @ ..] = self.0 else {
            return Err(serde::de::Error::custom(""));
        };
        for _ in 0..*wanted {
            seq.next_element::<IgnoredAny>()?;
        }
        seq.next_element_seed(FailAt(rest))?;
        while seq.next_element::<IgnoredAny>()?.is_some() {}
        Ok(())
    }
}
