//! Holds the code that the manual shows to code that is compiled and run.

use std::fs;
use std::path::{Path, PathBuf};

/// A path from the top of the checkout.
pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The text of a file, by its path from the top of the checkout.
#[track_caller]
pub fn read(path: &str) -> String {
    fs::read_to_string(in_checkout(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// The fenced blocks of a page of Markdown: the language and the code of each.
pub fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.split_once('\n')).map(|(info, code)| (info.trim(), code))
}

/// The code of the blocks in one language.
pub fn blocks_in<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    blocks(page).filter(move |block| block.0 == language).map(|block| block.1)
}

/// Fails unless each block of the page at `path` stands in one of `sources`, whatever its language.
/// A source may have more lines between those of a block; comments and white space do not count.
#[track_caller]
pub fn assert_shown(path: &str, sources: &[&str]) {
    for (language, code) in blocks(&read(path)) {
        assert!(
            sources.iter().any(|source| stands_in(source, language, code)),
            "no tested code holds this block of {path}:\n{code}"
        );
    }
}

/// Whether `source` holds the lines of `code` in their order.
pub fn stands_in(source: &str, language: &str, code: &str) -> bool {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let comment = if matches!(language, "rust" | "c" | "cpp") { "//" } else { "#" };
    let lines = code.lines().map(|line| line.split_once(comment).map_or(line, |parts| parts.0));
    let source = squeezed(source);
    let rest = lines.map(squeezed).try_fold(&*source, |rest, line| Some(rest.split_once(&line)?.1));
    rest.is_some()
}

/// What a user of the adapter in `integrations/ENGINE` puts into `Cargo.toml`.
#[track_caller]
pub fn dependencies(engine: &str) -> String {
    let manifest = read(&format!("integrations/{engine}/Cargo.toml"));
    let manifest: toml::Table = toml::from_str(&manifest).expect("a manifest");
    let [name, version] =
        [&manifest["package"]["name"], &manifest["dependencies"][engine]["version"]]
            .map(|value| value.as_str().expect("a string"));
    let (series, _) = version.rsplit_once('.').expect("a whole version");
    let path = format!("path/to/crankie/integrations/{engine}");
    format!("[dependencies]\n{engine} = \"{series}\"\n{name} = {{ path = \"{path}\" }}")
}
