//! What a file is wanted for, and what has become of it.

use crate::frames::Frames;
use crate::map::MapFile;

/// What the scene wants a file for.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::loader) enum Role {
    #[cfg(feature = "atlas")]
    Atlas,
    /// An image of which only the first frame is needed.
    #[cfg_attr(not(feature = "atlas"), allow(dead_code))]
    Page,
    Picture,
    /// A map, a level, a tileset or a template.
    Map,
    #[cfg(feature = "_layered")]
    Layered,
    #[cfg(feature = "text")]
    Font,
}

pub(in crate::loader) enum State {
    Waiting,
    /// It does not exist. The name is that of a file beside it which may have been meant.
    Missing(Option<String>),
    /// It exists only in another letter case or Unicode form, at this path.
    Recased(String),
    /// It cannot be used. The reason goes on from the file's name.
    Failed(String),
    /// This build reads no such file. The reason goes on from its name.
    Unreadable(String),
    /// Its header is checked. Decoding waits, so that all images can share the threads.
    #[cfg(feature = "images")]
    Encoded(Vec<u8>),
    Image(Frames),
    /// All that the host could decode of an animation.
    FirstFrame(Frames),
    Map(Result<Box<MapFile>, crate::Problem>),
    #[cfg(feature = "_layered")]
    Layered(Box<crate::LayeredFile>),
    #[cfg(feature = "atlas")]
    Atlas(Result<crate::atlas::Atlas, crate::Problem>),
    #[cfg(feature = "text")]
    Font(cosmic_text::fontdb::FaceInfo),
}
