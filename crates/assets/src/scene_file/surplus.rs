//! The TOML parser drops what a list of fixed length has too many of, so that `[0,5, 10]`, with its
//! decimal comma, would pass for `[0, 5]`. Comparing the text with what was kept shows it.

use std::ops::Range;

use serde_json::Value;
use toml::de::{DeTable, DeValue};

/// The place of the first list item that was dropped, and how many items its list takes.
pub(super) fn in_table(written: &DeTable, kept: &Value) -> Option<(Range<usize>, usize)> {
    written.iter().find_map(|(key, value)| in_value(value.get_ref(), kept.get(&**key.get_ref())?))
}

fn in_value(written: &DeValue, kept: &Value) -> Option<(Range<usize>, usize)> {
    match (written, kept) {
        (DeValue::Table(table), _) => in_table(table, kept),
        (DeValue::Array(items), Value::Array(kept)) => match items.get(kept.len()) {
            Some(surplus) => Some((surplus.span(), kept.len())),
            None => items.iter().zip(kept).find_map(|(item, kept)| in_value(item.get_ref(), kept)),
        },
        _ => None,
    }
}
