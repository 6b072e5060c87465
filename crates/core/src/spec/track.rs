//! A value, or a track that stands in its place.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, IgnoredAny, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Ease;

/// A value that may change.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Animated_{T}"))]
#[serde(untagged)]
pub enum Animated<T> {
    /// It stays as it is.
    Value(T),
    /// It changes with the time or with a parameter.
    Track(Box<TrackSpec<T>>),
}

impl<T> Animated<T> {
    /// The value, unless it is a track.
    pub fn value(&self) -> Option<&T> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    /// The same with `convert` applied to the value, or to that of each key.
    pub(crate) fn map<'a, U>(&'a self, convert: impl Fn(&'a T) -> U) -> Animated<U> {
        let TrackSpec { keys, ease, period, by } = match self {
            Self::Value(value) => return Animated::Value(convert(value)),
            Self::Track(track) => &**track,
        };
        let convert = |key: &'a KeySpec<T>| KeySpec {
            at: key.at,
            value: convert(&key.value),
            ease: key.ease,
        };
        let keys = keys.as_ref().map(|keys| keys.iter().map(convert).collect());
        Animated::Track(Box::new(TrackSpec { keys, ease: *ease, period: *period, by: by.clone() }))
    }
}

impl<T> From<T> for Animated<T> {
    fn from(value: T) -> Self {
        Self::Value(value)
    }
}

/// A value that changes with the time or with a parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Track_{T}"))]
#[serde(deny_unknown_fields, expecting = "a track")]
#[non_exhaustive]
pub struct TrackSpec<T> {
    /// `[at, value]` or `[at, value, ease]`, with `at` rising.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keys: Option<Vec<KeySpec<T>>>,
    /// How a value is reached from the one before. Default: `linear`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ease: Option<Ease>,
    /// `at` wraps round after this, and the last key leads on to the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<f64>,
    /// `at` is this parameter's value, not the time. With no `keys`, the track is the parameter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}

/// One key of a track.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeySpec<T> {
    /// The time in seconds, or the parameter's value.
    pub at: f64,
    /// The value there.
    pub value: T,
    /// How it is reached, in place of the track's `ease`.
    pub ease: Option<Ease>,
}

impl<T: Serialize> Serialize for KeySpec<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.ease {
            Some(ease) => (self.at, &self.value, ease).serialize(serializer),
            None => (self.at, &self.value).serialize(serializer),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for KeySpec<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(KeyVisitor(PhantomData))
    }
}

struct KeyVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for KeyVisitor<T> {
    type Value = KeySpec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key, written as [at, value] or [at, value, ease]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let wrong_length = |length| de::Error::invalid_length(length, &self);
        let at = list.next_element()?.ok_or_else(|| wrong_length(0))?;
        let value = list.next_element()?.ok_or_else(|| wrong_length(1))?;
        let ease = list.next_element()?;
        if ease.is_some() && list.next_element::<IgnoredAny>()?.is_some() {
            return Err(wrong_length(4));
        }
        Ok(KeySpec { at, value, ease })
    }
}

// An untagged enum would lose the cause and the place of an error.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Animated<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnimatedVisitor(PhantomData))
    }
}

struct AnimatedVisitor<T>(PhantomData<T>);

/// Hands each kind of plain value on to `T`.
macro_rules! visit_values {
    ($($visit:ident: $type:ty),*) => {$(
        fn $visit<E: de::Error>(self, value: $type) -> Result<Self::Value, E> {
            T::deserialize(value.into_deserializer()).map(Animated::Value)
        }
    )*};
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for AnimatedVisitor<T> {
    type Value = Animated<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value or a track")
    }

    visit_values!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(list)).map(Animated::Value)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        Box::deserialize(MapAccessDeserializer::new(table)).map(Animated::Track)
    }
}
