//! Reads a plain value of any kind, for the types that can be written in more than one way.

use std::fmt;

use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use crate::nearest;

/// Any value but a table. Reading it first lets each type say in its own words what it takes.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(super) enum Written {
    Flag(bool),
    Integer(i64),
    Number(f64),
    Word(String),
    List(Vec<Written>),
}

impl Written {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Integer(integer) => Some(integer as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// An integer, also where a program has written it as `3.0`.
    pub fn integer(&self) -> Option<i64> {
        match *self {
            Self::Integer(integer) => Some(integer),
            Self::Number(number) if number as i64 as f64 == number => Some(number as i64),
            _ => None,
        }
    }

    /// `[x, y]`, or one number for both.
    pub fn pair(&self) -> Option<[f64; 2]> {
        match self {
            Self::List(items) if items.len() == 2 => Some([items[0].number()?, items[1].number()?]),
            _ => self.number().map(|both| [both; 2]),
        }
    }

    /// A list of words, or one word alone.
    pub fn words(&self) -> Option<Vec<String>> {
        let items = if let Self::List(items) = self { items } else { std::slice::from_ref(self) };
        let word =
            |item: &Self| if let Self::Word(word) = item { Some(word.clone()) } else { None };
        items.iter().map(word).collect()
    }

    /// The meaning of this word among `choices`. Messages list those after `others`.
    pub fn choice<T: Copy>(&self, others: &str, choices: &[(&str, T)]) -> Result<T, String> {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        self.position(others, &names).map(|index| choices[index].1)
    }

    fn position(&self, others: &str, names: &[&str]) -> Result<usize, String> {
        if let Self::Word(word) = self {
            if let Some(index) = names.iter().position(|name| name == word) {
                return Ok(index);
            }
            if let Some(meant) = nearest(word, names.iter().copied()) {
                return Err(format!("unknown value `{word}`; did you mean `{meant}`?"));
            }
        }
        Err(format!("expected {others} or one of \"{}\"", names.join("\", \"")))
    }

    /// The word among `choices` that means `value`.
    pub fn chosen<T: PartialEq>(value: T, choices: &[(&str, T)]) -> Option<Self> {
        let (name, _) = choices.iter().find(|(_, meaning)| *meaning == value)?;
        Some(Self::Word((*name).to_owned()))
    }

    pub fn from_words(words: Vec<String>) -> Self {
        Self::List(words.into_iter().map(Self::Word).collect())
    }
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WrittenVisitor)
    }
}

struct WrittenVisitor;

impl<'de> Visitor<'de> for WrittenVisitor {
    type Value = Written;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a string or a list")
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Written, E> {
        Ok(Written::Flag(flag))
    }

    fn visit_i64<E: de::Error>(self, integer: i64) -> Result<Written, E> {
        Ok(Written::Integer(integer))
    }

    fn visit_u64<E: de::Error>(self, integer: u64) -> Result<Written, E> {
        Ok(i64::try_from(integer).map_or(Written::Number(integer as f64), Written::Integer))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Written, E> {
        Ok(Written::Number(number))
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Written, E> {
        Ok(Written::Word(word.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Written, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.collect::<Result<_, _>>().map(Written::List)
    }
}

/// States how a type is read from a [`Written`] value, and written as one.
macro_rules! written {
    ($type:ty, read: $read:expr, write: $write:expr $(,)?) => {
        impl TryFrom<Written> for $type {
            type Error = String;

            fn try_from(written: Written) -> Result<Self, String> {
                let read: fn(Written) -> Result<Self, String> = $read;
                read(written)
            }
        }

        impl From<$type> for Written {
            fn from(value: $type) -> Self {
                let write: fn($type) -> Self = $write;
                write(value)
            }
        }
    };
}

pub(super) use written;
