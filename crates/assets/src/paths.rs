//! Paths as scenes and atlases write them. They are text, since a host's files may be URLs.

/// The path of the file that `file` calls `written`: with forward slashes, and with no `.` or `..`
/// that can be avoided. An absolute path or a URL stays what it is.
///
/// ```
/// assert_eq!(crankie_assets::resolve("levels/one.toml", r"..\art\sky.png"), "art/sky.png");
/// ```
pub fn resolve(file: &str, written: &str) -> String {
    if has_scheme(written) {
        return written.to_owned();
    }
    let folder =
        if is_absolute(written) { "" } else { &file[..file.len() - file_name(file).len()] };
    let whole = format!("{folder}{written}").replace('\\', "/");
    let (root, rest) = whole.split_at(root_length(&whole));
    let mut parts: Vec<&str> = Vec::new();
    for part in rest.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    format!("{root}{}", parts.join("/"))
}

/// The length of the start of a path that `..` cannot remove, such as `/` or `https://host/`.
fn root_length(path: &str) -> usize {
    let host_start = match path.split_once("://") {
        Some((scheme, _)) => scheme.len() + 3,
        None if has_drive_letter(path) => 0,
        None => return path.len() - path.trim_start_matches('/').len(),
    };
    path[host_start..].find('/').map_or(path.len(), |slash| host_start + slash + 1)
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The name without its extension. A number after a dot, as in `walk.001`, is no extension.
pub(crate) fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, extension))
            if !stem.is_empty()
                && extension.starts_with(|first: char| first.is_ascii_alphabetic())
                && extension.bytes().all(|byte| byte.is_ascii_alphanumeric()) =>
        {
            stem
        }
        _ => name,
    }
}

pub(crate) fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, found)| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// Whether a name is that of a PowerVR texture, zipped or not.
pub(crate) fn is_pvr(name: &str) -> bool {
    has_extension(name, &["pvr", "ccz"])
        || has_extension(name, &["gz"]) && has_extension(stem(name), &["pvr"])
}

/// The same text for all names that Windows or macOS would take for one file.
pub(crate) fn folded(name: &str) -> String {
    #[cfg(feature = "fs")]
    if !name.is_ascii() {
        use unicode_normalization::UnicodeNormalization;
        return name.nfd().flat_map(char::to_lowercase).collect();
    }
    name.to_ascii_lowercase()
}

pub(crate) fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || has_drive_letter(path)
}

pub(crate) fn has_drive_letter(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

/// Whether a picture's name is a `data:` URI, which holds the picture itself.
pub fn is_data_uri(path: &str) -> bool {
    path.starts_with("data:")
}

fn has_scheme(path: &str) -> bool {
    is_data_uri(path) || path.starts_with("blob:") || path.contains("://")
}

/// The path as a message shows it: a `data:` URI would fill the screen.
pub fn shown_path(path: &str) -> &str {
    if is_data_uri(path) { "data:…" } else { path }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_resolve_against_the_folder_of_the_file_that_names_them() {
        for (file, written, expected) in [
            ("scene.toml", "./a b.png", "a b.png"),
            ("scene.toml", "../../art//a.png", "../../art/a.png"),
            ("../x/scene.toml", "../../a.png", "../../a.png"),
            ("/x/scene.toml", "art\\天空.PNG", "/x/art/天空.PNG"),
            ("x/scene.toml", "/art/a.png", "/art/a.png"),
            ("C:\\x\\scene.toml", "..\\a.png", "C:/a.png"),
            ("\\\\server\\x\\scene.toml", "a.png", "//server/x/a.png"),
            ("https://example.com/x/scene.json", "../a.png", "https://example.com/a.png"),
            ("x/scene.json", "https://example.com/a.png", "https://example.com/a.png"),
            ("x/scene.json", "data:image/png;base64,A//A", "data:image/png;base64,A//A"),
        ] {
            assert_eq!(resolve(file, written), expected);
        }
    }
}
