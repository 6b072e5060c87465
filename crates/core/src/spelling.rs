//! Guesses what a misspelt name was meant to be.

/// The candidate that `name` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes time in the product of the lengths, and nobody mistypes a name this long.
    const LONGEST: usize = 256;
    let name = name.to_ascii_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().max(name.len()) <= LONGEST)
        .map(|candidate| {
            let lower = candidate.to_ascii_lowercase();
            let shortened = lower.contains(&name) || name.contains(&lower);
            (strsim::osa_distance(&name, &lower), shortened, candidate)
        })
        .filter(|&(edits, shortened, candidate)| {
            shortened || 2 * edits <= name.len().max(candidate.len())
        })
        .min_by_key(|&(edits, ..)| edits)
        .map(|(.., candidate)| candidate)
}
