//! Guesses what a misspelt name was meant to be.

/// Comparing takes time in the product of the lengths, and nobody mistypes a longer name.
const MAX_LENGTH: usize = 256;

/// The candidate that `name` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let close = candidates.into_iter().filter_map(|meant| Some((edits(name, meant)?, meant)));
    close.min_by_key(|&(edits, _)| edits).map(|(_, meant)| meant)
}

/// How many edits lead from one name to the other, if they are few or one is the other shortened.
fn edits(name: &str, meant: &str) -> Option<usize> {
    let length = name.len().max(meant.len());
    if length > MAX_LENGTH {
        return None;
    }
    let (name, meant) = (name.to_ascii_lowercase(), meant.to_ascii_lowercase());
    let edits = strsim::osa_distance(&name, &meant);
    (2 * edits <= length || meant.contains(&name) || name.contains(&meant)).then_some(edits)
}
