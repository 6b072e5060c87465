//! What the name after `-o` asks for.

use std::path::Path;

use crankie_tools::export;

use super::ffmpeg::Codec;

/// A kind of output.
#[derive(Clone, PartialEq)]
pub enum Format {
    /// Bare frames on standard output.
    Raw,
    /// One picture.
    Png,
    /// A picture for each frame.
    Numbered(Numbering),
    /// An animated GIF.
    Gif,
    /// An animated PNG.
    Apng,
    /// What `ffmpeg` encodes.
    Ffmpeg(Codec),
}

impl Format {
    /// The format that `path` names.
    pub fn of(path: &Path) -> Result<Self, String> {
        if path == "-" {
            return Ok(Self::Raw);
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match (&*extension, Numbering::within(&name)) {
            ("png", Some(numbering)) => Ok(Self::Numbered(numbering)),
            ("png", None) => Ok(Self::Png),
            ("gif" | "apng" | "webp" | "mp4" | "webm", Some(_)) => {
                Err(format!("only PNG files can be numbered; take the %d out of {name}"))
            }
            ("gif", None) => Ok(Self::Gif),
            ("apng", None) => Ok(Self::Apng),
            ("webp", None) => Ok(Self::Ffmpeg(Codec::Webp)),
            ("mp4", None) => Ok(Self::Ffmpeg(Codec::Mp4)),
            ("webm", None) => Ok(Self::Ffmpeg(Codec::Webm)),
            _ => Err(format!(
                "cannot tell the format of {}; end it in .png, _%04d.png, .gif, .apng, .webp, .mp4 or .webm, \
                 or give - for raw frames",
                path.display()
            )),
        }
    }

    /// What the frames are planned for.
    pub fn kind(&self) -> export::Format {
        match self {
            Self::Raw => export::Format::Raw,
            Self::Png => export::Format::Png,
            Self::Numbered(_) => export::Format::Numbered,
            Self::Gif => export::Format::Gif,
            Self::Apng => export::Format::Apng,
            Self::Ffmpeg(Codec::Webp) => export::Format::Webp,
            Self::Ffmpeg(Codec::Mp4) => export::Format::Mp4,
            Self::Ffmpeg(Codec::Webm) => export::Format::Webm,
        }
    }
}

/// A file name with a place for a number, written `%d` or `%04d`.
#[derive(Clone, PartialEq)]
pub struct Numbering {
    before: String,
    digits: usize,
    after: String,
}

impl Numbering {
    fn within(name: &str) -> Option<Self> {
        name.rmatch_indices('%').find_map(|(at, _)| {
            let (digits, after) = name[at + 1..].split_once('d')?;
            // One digit at most after the zero, so that an escaped space in `my%20dusk.png` is no number.
            let digits = match digits.as_bytes() {
                [] => 0,
                [b'0'..=b'9'] | [b'0', b'0'..=b'9'] | [b'0', b'0'..=b'9', b'0'..=b'9'] => {
                    digits.parse().ok()?
                }
                _ => return None,
            };
            Some(Self { before: name[..at].to_owned(), digits, after: after.to_owned() })
        })
    }

    /// The file name of a frame.
    pub fn name(&self, number: u64) -> String {
        let Self { before, digits, after } = self;
        format!("{before}{number:0digits$}{after}")
    }

    /// The frame whose file name is `name`.
    pub fn number(&self, name: &str) -> Option<u64> {
        let number = name.strip_prefix(&self.before)?.strip_suffix(&self.after)?.parse().ok()?;
        (self.name(number) == name).then_some(number)
    }
}

#[cfg(test)]
mod tests {
    use super::Numbering;

    #[test]
    fn a_number_goes_where_the_name_has_a_place_for_it() {
        let seventh = |name| Numbering::within(name).map(|numbering| numbering.name(7));
        assert_eq!(seventh("a_%04d.png").as_deref(), Some("a_0007.png"));
        assert_eq!(seventh("%d.png").as_deref(), Some("7.png"));
        assert_eq!(seventh("50% 夜_%3d_end.png").as_deref(), Some("50% 夜_007_end.png"));
        assert_eq!(seventh("my%20dusk.png"), None);
        assert_eq!(seventh("100% done.png"), None);
    }
}
