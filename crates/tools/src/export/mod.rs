//! A scene as [`Footage`](crate::encode::Footage) for the encoders. Start with [`plan`].

mod film;
mod gif;
mod looping;
mod note;
mod options;
mod plan;
mod timeline;

pub use film::{Film, Progress};
pub use gif::write_gif;
pub use note::Note;
pub use options::{Format, Length, Looping, Options};
pub use plan::plan;
