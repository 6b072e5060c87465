//! The options of `crankie render`.

use std::path::PathBuf;

use bytesize::ByteSize;
use clap::{ValueHint, value_parser};
use crankie::limits::EXPORT_FRAMES;

use crate::controls::ControlArgs;
use crate::values;

const EXAMPLES: &str = "\
Examples:
  crankie render forest.toml -o forest.png
  crankie render forest.toml --loop -o forest.gif
  crankie render forest.toml --loop 20 --size 1920x1080 --fps 60 -o forest.mp4
  crankie render forest.toml --duration 2 -o frames/forest_%04d.png";

/// The arguments of `crankie render`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// A scene file, or images from back to front [default: the built-in scene]
    #[arg(value_name = "SCENE", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<PathBuf>,

    /// a.png, a_%04d.png, .gif, .apng, .webp, .mp4, .webm, or - for raw RGBA frames
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    pub output: PathBuf,

    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    #[command(flatten, next_help_heading = "Picture")]
    pub picture: PictureArgs,

    #[command(flatten, next_help_heading = "Time")]
    pub timing: TimingArgs,

    /// From 0, the smallest file, to 100, the best picture; for WebP, MP4 and WebM [default: 80]
    #[arg(long, value_name = "Q", value_parser = value_parser!(u8).range(..=100), help_heading = "Encoding")]
    pub quality: Option<u8>,

    /// Lower a GIF's frame rate and then its size until it fits, such as in 3MB
    #[arg(long, value_name = "BYTES", help_heading = "Encoding")]
    pub max_size: Option<ByteSize>,
}

/// What each frame shows.
#[derive(clap::Args)]
pub struct PictureArgs {
    /// The size to draw at, in pixels [default: the scene's size, or 1280x720]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<[u32; 2]>,

    /// Turn each drawn pixel into N by N, which keeps pixel art on one grid
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pub enlarge: u32,

    /// Pixels to a logical pixel, for a scene with no size or with fit = "none"
    #[arg(long, value_name = "R", default_value = "1", value_parser = values::positive)]
    pub pixel_ratio: f64,

    #[command(flatten)]
    pub controls: ControlArgs,
}

/// Which moments are drawn.
#[derive(clap::Args)]
pub struct TimingArgs {
    /// The time of frame 0, in seconds
    #[arg(long, value_name = "S", default_value = "0", value_parser = values::seconds)]
    pub time: crankie::Time,

    /// Frames a second: any positive number, or a fraction such as 30000/1001
    #[arg(long, value_name = "N", default_value = "30", value_parser = values::positive)]
    pub fps: f64,

    /// How many frames [default: one for a.png and -, else to the end of the tracks, or 5 s]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=EXPORT_FRAMES))]
    pub frames: Option<u64>,

    /// How many seconds
    #[arg(long, value_name = "S", value_parser = values::positive, conflicts_with = "frames")]
    pub duration: Option<f64>,

    /// Start at this frame, and number files from it: for splitting an export
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(..=EXPORT_FRAMES))]
    pub first_frame: u64,

    /// Make a seamless loop of S seconds [default: the shortest, up to 60, that keeps rates within 2%]
    #[arg(long = "loop", value_name = "S", value_parser = values::positive)]
    #[allow(
        clippy::option_option,
        reason = "this is how clap spells an option whose value may be left out"
    )]
    pub loop_seconds: Option<Option<f64>>,

    /// Hold still what does not fit the loop, instead of dissolving it
    #[arg(long, requires = "loop_seconds")]
    pub hold: bool,
}
