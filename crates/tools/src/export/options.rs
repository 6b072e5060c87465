//! What is asked of an export.

use crankie::Time;

use crate::controls::Controls;

/// A kind of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One picture.
    Png,
    /// A picture for each frame.
    Numbered,
    /// Bare frames.
    Raw,
    /// An animated GIF.
    Gif,
    /// An animated PNG.
    Apng,
    /// An animated WebP.
    Webp,
    /// Video with no alpha, whose frames are laid over black.
    Mp4,
    /// Video that may have alpha.
    Webm,
}

/// How long an export is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Length {
    /// As long as this many frames at the rate that was asked for.
    Frames(u64),
    /// This many seconds.
    Seconds(f64),
}

/// A seamless loop.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Looping {
    /// Its length. Default: the shortest, up to a minute, that keeps every rate within 2%.
    pub seconds: Option<f64>,
    /// What does not fit stands still, and is not dissolved.
    pub hold: bool,
}

/// What may be set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What the frames are for.
    pub format: Format,
    /// Each drawn pixel becomes this many on a side.
    pub enlarge: u32,
    /// What a game would set.
    pub controls: Controls,
    /// The time of frame 0.
    pub time: Time,
    /// Frames a second.
    pub fps: f64,
    /// Default: one frame of a PNG; one loop; one raw frame; to the end of the tracks; or 5 s.
    pub length: Option<Length>,
    /// The number of the frame to start at.
    pub first_frame: u64,
    /// The loop that the scene is fitted to, if any.
    pub looping: Option<Looping>,
}

impl Options {
    /// The scene as it is written, from time 0 on, at 30 frames a second.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            enlarge: 1,
            controls: Controls::default(),
            time: Time::default(),
            fps: 30.0,
            length: None,
            first_frame: 0,
            looping: None,
        }
    }
}
