//! A TOML scene whose comments and layout survive changes.

use std::fmt;

use crankie::{Error, Step};
use serde_json::Value as Json;
use toml_edit::{
    Array, ArrayOfTables, Decor, DocumentMut, InlineTable, Item, RawString, Table, Value,
};

use super::text::{Document, entries, whole};

pub(super) struct File {
    /// The comments at the top, which belong to no key or layer.
    head: String,
    document: DocumentMut,
    has_carriage_returns: bool,
    lacks_last_line_end: bool,
}

impl File {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let has_carriage_returns = text.contains("\r\n");
        let text = text.replace("\r\n", "\n");
        let (head, body) = text.split_at(head_length(&text));
        let document = body.parse::<DocumentMut>().map_err(|error| Error::new(error.message()))?;
        let lacks_last_line_end = !text.is_empty() && !text.ends_with('\n');
        Ok(Self { head: head.into(), document, has_carriage_returns, lacks_last_line_end })
    }

    /// The item at `path`, if the file has it.
    fn find(&mut self, path: &[Step]) -> Option<&mut Item> {
        path.iter().try_fold(self.document.as_item_mut(), |item, step| match step {
            Step::Key(key) => item.as_table_like_mut()?.get_mut(key),
            Step::Index(index) => item.get_mut(index),
        })
    }

    /// The item at `path`, which becomes `empty` if it is missing.
    fn find_or(&mut self, path: &[Step], empty: Item) -> Option<&mut Item> {
        if self.find(path).is_none() {
            let (Step::Key(key), parent) = path.split_last()? else { return None };
            add(self.table(parent)?, key, empty)?;
        }
        self.find(path)
    }

    /// The table at `path`. A new one has a header if it is at the top, as `[params]` is.
    fn table(&mut self, path: &[Step]) -> Option<&mut Item> {
        let empty = if path.len() == 1 { Table::new().into() } else { InlineTable::new().into() };
        self.find_or(path, empty)
    }
}

impl Document for File {
    fn set(&mut self, parent: &[Step], last: &Step, value: &Json) -> Option<()> {
        match last {
            Step::Key(key) => set_key(self.table(parent)?, key, value),
            Step::Index(index) => replace(self.find(parent)?.get_mut(index)?, value),
        }
    }

    fn remove(&mut self, parent: &[Step], last: &Step) -> Option<()> {
        let item = self.find(parent)?;
        match *last {
            Step::Key(ref key) => remove_key(item, key),
            Step::Index(index) => {
                rearrange(item, |order| (index < order.len()).then(|| _ = order.remove(index)))
            }
        }
    }

    fn insert(&mut self, parent: &[Step], index: usize, value: &Json) -> Option<()> {
        let has_blocks = parent.len() == 1 && value.is_object();
        let empty = if has_blocks { ArrayOfTables::new().into() } else { Array::new().into() };
        let list = self.find_or(parent, empty)?;
        let last = match list {
            Item::ArrayOfTables(blocks) => {
                let keys = entries(value.as_object()?).into_iter();
                let block = keys.map(|(key, value)| Some((key, written(value)?)));
                let mut block = block.collect::<Option<Table>>()?;
                block.set_position(blocks.iter().last().and_then(Table::position));
                blocks.push(block);
                blocks.len() - 1
            }
            _ => {
                push(list.as_array_mut()?, written(value)?);
                list.as_array()?.len() - 1
            }
        };
        self.reorder(parent, last, index)
    }

    fn reorder(&mut self, parent: &[Step], from: usize, to: usize) -> Option<()> {
        rearrange(self.find(parent)?, |order| {
            let moved = (from.max(to) < order.len()).then(|| order.remove(from))?;
            order.insert(to, moved);
            Some(())
        })
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = format!("{}{}", self.head, self.document);
        if self.lacks_last_line_end && text.ends_with('\n') {
            text.pop();
        }
        f.write_str(&if self.has_carriage_returns { text.replace('\n', "\r\n") } else { text })
    }
}

/// The bytes of comments and blank lines at the top, without those that stand right on a `[[layer]]`.
fn head_length(text: &str) -> usize {
    let (mut length, mut apart) = (0, 0);
    for line in text.split_inclusive('\n') {
        match line.trim() {
            code if code.starts_with("[[") => return apart,
            _ if !line.ends_with('\n') => break,
            code if code.is_empty() || code.starts_with("#:") => apart = length + line.len(),
            code if !code.starts_with('#') => break,
            _ => {}
        }
        length += line.len();
    }
    length
}

fn set_key(table: &mut Item, key: &str, value: &Json) -> Option<()> {
    match table.as_table_like_mut()?.get_mut(key) {
        Some(old) if old.is_value() || old.is_table() && value.is_object() => replace(old, value),
        _ => {
            remove_key(table, key);
            add(table, key, written(value)?.into())
        }
    }
}

/// A table is changed key by key, so that the comments within it stay.
fn replace(old: &mut Item, new: &Json) -> Option<()> {
    if let (Some(table), Some(new)) = (old.as_table_like(), new.as_object()) {
        let keys = table.iter().map(|(key, _)| key.to_owned());
        let gone = Vec::from_iter(keys.filter(|key| new.get(key).is_none_or(Json::is_null)));
        gone.iter().try_for_each(|key| remove_key(old, key))?;
        return entries(new).into_iter().try_for_each(|(key, value)| set_key(old, key, value));
    }
    let (old, mut new) = (old.as_value_mut()?, written(new)?);
    if !is_same(old, &new) {
        new.decor_mut().clone_from(old.decor());
        *old = new;
    }
    Some(())
}

fn is_same(a: &Value, b: &Value) -> bool {
    let number = |value: &Value| value.as_float().or(value.as_integer().map(|it| it as f64));
    match (a, b) {
        (Value::String(a), Value::String(b)) => a.value() == b.value(),
        (Value::Integer(a), Value::Integer(b)) => a.value() == b.value(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        _ => number(a).is_some() && number(a) == number(b),
    }
}

fn add(table: &mut Item, key: &str, item: Item) -> Option<()> {
    table.as_table_like_mut()?.insert(key, item);
    respace(table);
    Some(())
}

fn remove_key(table: &mut Item, key: &str) -> Option<()> {
    table.as_table_like_mut()?.remove(key)?;
    respace(table);
    Some(())
}

/// The space before an inline table's `}` belongs to whichever value was its last.
fn respace(table: &mut Item) {
    let Some(table) = table.as_inline_table_mut() else { return };
    let decor = std::mem::take(table.decor_mut());
    if !table.to_string().contains('\n') {
        table.fmt();
        table.set_trailing("");
    }
    *table.decor_mut() = decor;
}

/// Adds a value at the end, on a line of its own if the last one is.
fn push(list: &mut Array, mut value: Value) {
    if let Some(last) = list.iter_mut().last() {
        let before = prefix(last.decor());
        let before = before.rfind('\n').map_or(" ", |line_end| &before[line_end..]).to_owned();
        *value.decor_mut() = Decor::new(before, last.decor().suffix().cloned().unwrap_or_default());
        last.decor_mut().set_suffix("");
    }
    list.push_formatted(value);
}

/// Leaves a list with the entries whose indices `change` leaves, in that order.
fn rearrange(list: &mut Item, change: impl FnOnce(&mut Vec<usize>) -> Option<()>) -> Option<()> {
    let length = list.as_array_of_tables().map(ArrayOfTables::len);
    let mut order = Vec::from_iter(0..length.or(list.as_array().map(Array::len))?);
    change(&mut order)?;
    match list {
        Item::ArrayOfTables(blocks) => rearrange_blocks(blocks, &order),
        _ => rearrange_values(list.as_array_mut()?, &order),
    }
    Some(())
}

/// The blocks trade places in the file, each with its comments. The blank lines between them stay.
fn rearrange_blocks(blocks: &mut ArrayOfTables, order: &[usize]) {
    let old = Vec::from_iter(std::mem::take(blocks));
    let mut places = order.to_vec();
    places.sort_unstable();
    for (nth, (&index, place)) in order.iter().zip(places).enumerate() {
        let mut block = old[index].clone();
        forget_positions(&mut block);
        block.set_position(old[place].position());
        let gap = old[if nth == 0 { 0 } else { place }].decor().prefix();
        let gap = gap.and_then(RawString::as_str).unwrap_or("\n");
        let gap = &gap[..gap.len() - gap.trim_start_matches('\n').len()];
        let comments = prefix(old[index].decor()).trim_start_matches('\n');
        block.decor_mut().set_prefix(format!("{gap}{comments}"));
        blocks.push(block);
    }
}

/// A table with no position follows the one that holds it.
fn forget_positions(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(table) => forget_positions(table),
            Item::ArrayOfTables(tables) => tables.iter_mut().for_each(forget_positions),
            _ => {}
        }
    }
}

/// The values move, and the line breaks and comments between them stay where they are.
fn rearrange_values(list: &mut Array, order: &[usize]) {
    let old = Vec::from_iter(list.iter().cloned());
    let mut places = order.to_vec();
    places.sort_unstable();
    list.clear();
    for (nth, (&index, place)) in order.iter().zip(places).enumerate() {
        let before = old[if nth == 0 { 0 } else { place }].decor();
        let after = old[if nth + 1 == order.len() { old.len() - 1 } else { place }].decor();
        let mut value = old[index].clone();
        let suffix = after.suffix().cloned().unwrap_or_default();
        let plain = RawString::from(if nth == 0 { "" } else { " " });
        *value.decor_mut() = Decor::new(before.prefix().cloned().unwrap_or(plain), suffix);
        list.push_formatted(value);
    }
}

fn prefix(decor: &Decor) -> &str {
    decor.prefix().and_then(RawString::as_str).unwrap_or_default()
}

/// TOML has no null.
fn written(value: &Json) -> Option<Value> {
    Some(match value {
        Json::Null => return None,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => {
            whole(number).map(Into::into).or(number.as_f64().map(Into::into))?
        }
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(written).collect::<Option<Array>>()?.into(),
        Json::Object(table) => {
            let entries = entries(table).into_iter().map(|(key, it)| Some((key, written(it)?)));
            entries.collect::<Option<InlineTable>>()?.into()
        }
    })
}
