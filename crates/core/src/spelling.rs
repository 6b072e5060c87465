//! Guesses what a misspelt name was meant to be.

/// The candidate that `name` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_of(name, &mut candidates.into_iter())
}

/// Not generic, so that it is compiled once.
fn nearest_of<'a>(name: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes time in the product of the lengths, and nobody mistypes a name this long.
    const LONGEST: usize = 256;
    let name = name.to_ascii_lowercase();
    candidates
        .filter(|candidate| candidate.len().max(name.len()) <= LONGEST)
        .map(|candidate| {
            let lower = candidate.to_ascii_lowercase();
            let shortened = holds(&lower, &name) || holds(&name, &lower);
            (strsim::osa_distance(&name, &lower), shortened, candidate)
        })
        .filter(|&(edits, shortened, candidate)| {
            shortened || 2 * edits <= name.len().max(candidate.len())
        })
        .min_by_key(|&(edits, ..)| edits)
        .map(|(.., candidate)| candidate)
}

/// Like `str::contains`, whose searcher is large and gains nothing on short names.
fn holds(text: &str, part: &str) -> bool {
    (0..=text.len()).any(|start| text.as_bytes()[start..].starts_with(part.as_bytes()))
}
