//! Reads a scene that JavaScript has parsed already.
//!
//! Each value is two numbers: a tag, and the value itself or its length. The items of a list follow
//! it, as do the keys and values of a table. The UTF-8 of all strings lies end to end elsewhere.

use std::fmt;

use serde::de::{self, DeserializeSeed, Visitor};

use ValueTag::{Flag, List, Null, Number, Table, Word};

/// The first of a value's two numbers.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum ValueTag {
    Null,
    Flag,
    Number,
    Word,
    List,
    Table,
}

/// The values do not fit the type. The reader module says why, so no message is compiled in.
#[derive(Debug)]
pub(super) struct Misfit;

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the scene is not valid")
    }
}

impl std::error::Error for Misfit {}

impl de::Error for Misfit {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

/// The values that are left to read. With none, it stands for a key that a table leaves out.
#[derive(Clone, Copy, Default)]
pub(super) struct Values<'a> {
    pub numbers: &'a [f64],
    pub words: &'a str,
}

impl<'a> Values<'a> {
    fn next_is(&self, tag: ValueTag) -> bool {
        self.numbers.first() == Some(&(tag as u32).into())
    }

    fn next_tag(&self) -> Result<ValueTag, Misfit> {
        [Null, Flag, Number, Word, List, Table]
            .into_iter()
            .find(|&tag| self.next_is(tag))
            .ok_or(Misfit)
    }

    fn take(&mut self, tag: ValueTag) -> Result<f64, Misfit> {
        match self.numbers {
            [_, value, rest @ ..] if self.next_is(tag) => {
                self.numbers = rest;
                Ok(*value)
            }
            _ => Err(Misfit),
        }
    }

    fn word(&mut self) -> Result<&'a str, Misfit> {
        let length = self.take(Word)? as usize;
        let word;
        (word, self.words) = self.words.split_at_checked(length).ok_or(Misfit)?;
        Ok(word)
    }

    fn items(&mut self, tag: ValueTag) -> Result<Items<'_, 'a>, Misfit> {
        let left = if self.numbers.is_empty() { 0 } else { self.take(tag)? as usize };
        Ok(Items { left, values: self })
    }

    fn skip(&mut self) -> Result<(), Misfit> {
        let mut left = 1;
        while left > 0 {
            match self.next_tag()? {
                Word => _ = self.word()?,
                List => left += self.take(List)? as usize,
                Table => left += 2 * self.take(Table)? as usize,
                tag => _ = self.take(tag)?,
            }
            left -= 1;
        }
        Ok(())
    }

    /// Reads a table, and puts its values in the order of `keys`.
    fn fields(&mut self, keys: &[&str]) -> Result<Fields<'a>, Misfit> {
        let mut fields = vec![Self::default(); keys.len()];
        for _ in 0..self.take(Table)? as usize {
            let key = self.word()?;
            fields[keys.iter().position(|&known| known == key).ok_or(Misfit)?] = *self;
            self.skip()?;
        }
        Ok(Fields(fields.into_iter()))
    }
}

/// Each method accepts one tag, so that the visitors' other methods are left out of the module.
impl<'de> de::Deserializer<'de> for &mut Values<'de> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.next_tag()? {
            Flag => self.deserialize_bool(visitor),
            Number => self.deserialize_f64(visitor),
            Word => self.deserialize_str(visitor),
            List => self.deserialize_seq(visitor),
            Table => self.deserialize_map(visitor),
            Null => Err(Misfit),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_bool(self.take(Flag)? != 0.0)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_f64(self.take(Number)?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_str(self.word()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        let is_none = self.numbers.is_empty() || self.take(Null).is_ok();
        if is_none { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_seq(self.items(List)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        let items = self.items(List)?;
        if items.left == length { visitor.visit_seq(items) } else { Err(Misfit) }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_map(self.items(Table)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        visitor.visit_seq(self.fields(keys)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        visitor.visit_enum(de::value::StrDeserializer::new(self.word()?))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 char bytes byte_buf unit unit_struct newtype_struct
        tuple_struct identifier ignored_any
    }
}

/// A struct as the list of all its fields, for which serde derives half as much code as for a map.
struct Fields<'de>(std::vec::IntoIter<Values<'de>>);

impl<'de> de::SeqAccess<'de> for Fields<'de> {
    type Error = Misfit;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misfit> {
        seed.deserialize(&mut self.0.next().ok_or(Misfit)?).map(Some)
    }
}

/// What is left of a list or a table.
struct Items<'v, 'de> {
    values: &'v mut Values<'de>,
    left: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'_, 'de> {
    type Error = Misfit;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misfit> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        seed.deserialize(&mut *self.values).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Items<'_, 'de> {
    type Error = Misfit;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misfit> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Misfit> {
        seed.deserialize(&mut *self.values)
    }
}
