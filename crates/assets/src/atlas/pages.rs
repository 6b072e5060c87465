//! Where an atlas's page may be. The names that exporters write are unreliable.

use super::Page;
use crate::paths;

const GPU_EXTENSIONS: [&str; 6] = ["pkm", "ktx", "ktx2", "astc", "dds", "basis"];

/// The paths to try for a page of the atlas at `atlas`, best first.
pub(crate) fn candidates(atlas: &str, page: &Page, only_page: bool) -> Result<Vec<String>, String> {
    let beside = |name: &str| paths::resolve(atlas, name);
    let mut found = Vec::new();
    if let Some(written) = page.name.as_deref().filter(|name| !name.is_empty()) {
        if paths::is_data_uri(written) {
            return Ok(vec![written.to_owned()]);
        }
        let name = paths::file_name(written);
        let lower_case = name.to_lowercase();
        if paths::has_extension(name, &GPU_EXTENSIONS) {
            return Err(format!("its page `{written}` {}", crate::error::GPU_TEXTURE));
        }
        if paths::is_pvr(name) && !cfg!(feature = "images") {
            return Err(format!(
                "its page `{written}` is a PVR texture, which this build cannot read; \
                 run `crankie pack` on the scene"
            ));
        }
        // An absolute path leads to where the artist exported, and the copy here may be newer.
        if paths::is_absolute(written) {
            found.push(beside(name));
        }
        // Elsewhere, a drive letter would be taken for the scheme of a URL.
        if cfg!(windows) || !paths::has_drive_letter(written) {
            found.push(beside(written));
        }
        found.push(beside(name));
        // A host that cannot list a folder cannot ignore case, but this is the usual difference.
        found.push(beside(&lower_case));
    }
    if only_page {
        found.push(beside(&format!("{}.png", paths::stem(paths::file_name(atlas)))));
    }
    let mut distinct = Vec::new();
    for path in found {
        if !distinct.contains(&path) {
            distinct.push(path);
        }
    }
    if distinct.is_empty() {
        return Err("one of its pages has no image name".into());
    }
    Ok(distinct)
}
