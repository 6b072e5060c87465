//! What a loader and its host say to each other.

/// What a requested file is to the scene. A host answers a kind that it does not know with bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// An atlas description. Answer with its bytes.
    Atlas,
    /// An image or an atlas page. Answer with its bytes, or with the decoded image.
    Image,
    /// A font file, which is asked for only with the `text` feature. Answer with its bytes.
    Font,
    /// A layered file, a PVR page, a map, a tileset or a template. Answer with its bytes.
    Data,
}

/// A file that the loader needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The name as written, [resolved](crate::resolve) against the scene's path. It is not
    /// percent-encoded. Without the `images` feature it may be a `data:` URI.
    pub path: String,
    /// What the file is.
    pub kind: FileKind,
    /// Whether the file's colours are premultiplied already, for a host that decodes it.
    pub premultiplied: bool,
}

/// How far a load has come. The total grows as atlases name their pages, but the share never falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Files dealt with.
    pub done: usize,
    /// Files known of so far.
    pub total: usize,
}

impl Progress {
    /// `done` files out of `total`.
    pub fn new(done: usize, total: usize) -> Self {
        Self { done, total }
    }

    /// The share that is done, from 0 to 1.
    pub fn fraction(self) -> f64 {
        if self.total == 0 { 1.0 } else { self.done as f64 / self.total as f64 }
    }
}
