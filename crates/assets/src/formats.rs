//! Which program a source file comes from, and what to say when it cannot be read.

use crate::paths::{has_extension, is_data_uri};

/// The owner of a layered file's format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Application {
    Photoshop,
    Aseprite,
    OpenRaster,
    Svg,
    Krita,
    Gimp,
    Procreate,
    ClipStudio,
}

const EXTENSIONS: [(Application, &[&str]); 8] = [
    (Application::Photoshop, &["psd", "psb"]),
    (Application::Aseprite, &["aseprite", "ase"]),
    (Application::OpenRaster, &["ora"]),
    (Application::Svg, &["svg"]),
    (Application::Krita, &["kra", "krz"]),
    (Application::Gimp, &["xcf"]),
    (Application::Procreate, &["procreate"]),
    (Application::ClipStudio, &["clip"]),
];

impl Application {
    pub fn of_path(path: &str) -> Option<Self> {
        let known = EXTENSIONS.iter().find(|(_, extensions)| has_extension(path, extensions));
        known.filter(|_| !is_data_uri(path)).map(|&(application, _)| application)
    }

    #[cfg(feature = "images")]
    pub fn of_content(bytes: &[u8]) -> Option<Self> {
        let head = &bytes[..bytes.len().min(512)];
        let has = |part: &[u8]| head.windows(part.len()).any(|window| window == part);
        Some(match bytes {
            [b'8', b'B', b'P', b'S', ..] => Self::Photoshop,
            [b'P', b'K', 3, 4, ..] if has(b"image/openraster") => Self::OpenRaster,
            [b'P', b'K', 3, 4, ..] if has(b"application/x-krita") => Self::Krita,
            [_, _, _, _, 0xe0, 0xa5, ..] => Self::Aseprite,
            _ if bytes.starts_with(b"gimp xcf") => Self::Gimp,
            _ if has(b"<svg") && !has(b"<html") => Self::Svg,
            _ => return None,
        })
    }

    /// Why this build cannot read such a file, if it cannot. It goes on from the file's name.
    pub fn refusal(self) -> Option<String> {
        let export = |how: &str| Some(format!("is {}, which only it can read; {how}", self.noun()));
        let (feature, is_on) = match self {
            Self::Photoshop => ("photoshop", cfg!(feature = "photoshop")),
            Self::Aseprite => ("aseprite", cfg!(feature = "aseprite")),
            Self::OpenRaster => ("openraster", cfg!(feature = "openraster")),
            Self::Svg => ("svg", cfg!(feature = "svg")),
            Self::Krita | Self::Gimp => {
                return export("export it as OpenRaster (.ora) or PSD, which keep its layers");
            }
            Self::Procreate => return export("share it as a PSD, which keeps its layers"),
            Self::ClipStudio => return export("save a duplicate as a PSD, which keeps its layers"),
        };
        (!is_on).then(|| {
            format!(
                "is {}, which this build cannot read; run `crankie pack` on the scene, \
                 or turn on crankie's `{feature}` feature",
                self.noun()
            )
        })
    }

    /// What to say when such a file was taken for a plain image.
    #[cfg(feature = "images")]
    pub fn not_an_image(self) -> String {
        let extensions = EXTENSIONS.iter().find(|(application, _)| *application == self);
        let extension = extensions.map_or("", |(_, extensions)| extensions[0]);
        let noun = self.noun();
        self.refusal().unwrap_or(format!(
            "is {noun}, not a plain image; a scene reads it as a picture if its name ends in .{extension}"
        ))
    }

    /// An SVG file may start with any amount of comments, and a zip need not start with its type.
    #[cfg(feature = "_layered")]
    pub fn may_lack_signature(self, bytes: &[u8]) -> bool {
        match self {
            Self::Svg => bytes.contains(&b'<'),
            _ => self == Self::OpenRaster && bytes.starts_with(b"PK"),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Photoshop => "a Photoshop file",
            Self::Aseprite => "an Aseprite file",
            Self::OpenRaster => "an OpenRaster file",
            Self::Svg => "an SVG file",
            Self::Krita => "Krita's own file",
            Self::Gimp => "GIMP's own file",
            Self::Procreate => "Procreate's own file",
            Self::ClipStudio => "Clip Studio Paint's own file",
        }
    }
}

/// Whether a path is that of a paint program's file: one that [has layers to name](split_source),
/// or one for which loading says what to export.
pub fn is_layered_file(path: &str) -> bool {
    Application::of_path(path).is_some()
}

/// Whether a path is that of a Tiled map or an LDtk project.
pub fn is_map_file(path: &str) -> bool {
    has_extension(path, &["tmx", "tmj", "ldtk"])
}

/// Splits a picture's name into its file and what it selects there. Only a `#` after the extension of
/// a layered file counts.
///
/// ```
/// use crankie_assets::split_source;
/// assert_eq!(split_source("art.psd#far/hills"), ("art.psd", Some("far/hills")));
/// assert_eq!(split_source("take #2.png"), ("take #2.png", None));
/// ```
pub fn split_source(name: &str) -> (&str, Option<&str>) {
    // No extension is this long, and looking further back would take time in the square of the name.
    let ends_in_extension =
        |at: usize| is_layered_file(&name[name.floor_char_boundary(at.saturating_sub(12))..at]);
    match name.match_indices('#').find(|&(at, _)| ends_in_extension(at) && !is_data_uri(name)) {
        Some((at, _)) => (&name[..at], Some(&name[at + 1..])),
        None => (name, None),
    }
}
