//! A scene as [`Footage`](crate::encode::Footage) for the encoders.

mod film;
mod max_size;
mod timeline;

pub use film::{Film, Progress};
pub use max_size::write_gif_within;
pub use timeline::Timeline;
