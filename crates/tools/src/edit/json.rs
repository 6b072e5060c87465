//! A JSON scene whose layout survives changes.

use std::fmt;

use crankie::{Error, Step};
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstRootNode};
use serde_json::Value;

use super::text::{Document, entries, whole};

pub(super) struct File(CstRootNode);

impl File {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let root = CstRootNode::parse(text, &ParseOptions::default());
        root.map(Self).map_err(|error| Error::new(error.to_string()))
    }

    fn find(&self, path: &[Step]) -> Option<CstNode> {
        path.iter().try_fold(self.0.value()?, |node, step| match step {
            Step::Key(key) => node.as_object()?.get(key)?.value(),
            &Step::Index(index) => node.as_array()?.elements().into_iter().nth(index),
        })
    }

    /// The value at `path`, which becomes `empty` if it is missing or null.
    fn find_or(&mut self, path: &[Step], empty: &Value) -> Option<CstNode> {
        if self.find(path).is_none_or(|node| node.as_null_keyword().is_some()) {
            let (last, parent) = path.split_last()?;
            self.set(parent, last, empty)?;
        }
        self.find(path)
    }
}

impl Document for File {
    fn set(&mut self, parent: &[Step], last: &Step, value: &Value) -> Option<()> {
        match last {
            Step::Key(key) => {
                let table = self.find_or(parent, &serde_json::json!({}))?.as_object()?;
                match table.get(key) {
                    Some(entry) => entry.set_value(written(value)),
                    None => drop(table.append(key, written(value))),
                }
            }
            &Step::Index(index) => {
                let list = self.find(parent)?.as_array()?;
                let old = list.elements().into_iter().nth(index)?;
                list.insert(index, written(value));
                old.remove();
            }
        }
        Some(())
    }

    fn remove(&mut self, parent: &[Step], last: &Step) -> Option<()> {
        let parent = self.find(parent)?;
        match last {
            Step::Key(key) => parent.as_object()?.get(key)?.remove(),
            &Step::Index(index) => parent.as_array()?.elements().into_iter().nth(index)?.remove(),
        }
        Some(())
    }

    fn insert(&mut self, parent: &[Step], index: usize, value: &Value) -> Option<()> {
        let list = self.find_or(parent, &serde_json::json!([]))?.as_array()?;
        (index <= length(&list)).then(|| drop(list.insert(index, written(value))))
    }

    fn reorder(&mut self, parent: &[Step], from: usize, to: usize) -> Option<()> {
        let list = self.find(parent)?.as_array().filter(|list| from.max(to) < length(list))?;
        let mut order = Vec::from_iter(list.elements().iter().map(CstNode::child_index));
        let moved = order.remove(from);
        order.insert(to, moved);
        list.sort_elements().by_key(|node| order.iter().position(|&it| it == node.child_index()));
        Some(())
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn length(list: &CstArray) -> usize {
    list.elements().len()
}

fn written(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => {
            whole(number).map_or_else(|| CstInputValue::Number(number.to_string()), Into::into)
        }
        Value::String(text) => text.into(),
        Value::Array(items) => CstInputValue::Array(items.iter().map(written).collect()),
        Value::Object(table) => {
            let entries = entries(table).into_iter();
            CstInputValue::Object(entries.map(|(key, it)| (key.clone(), written(it))).collect())
        }
    }
}
