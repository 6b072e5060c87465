//! What an export tells its user, as data that prints in the command's words.

use std::fmt;

use bytesize::ByteSize;
use serde::Serialize;

use crate::wording::{counted, short};

pub(super) const KEEP_ALPHA: &str = ".apng, .webp, .webm and numbered .png files keep alpha";

/// A choice that was made, or something that was given up. In JSON, `kind` names the variant.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Note {
    /// Nothing gave a length, so it is the time until the tracks end, or a default.
    DefaultLength { seconds: f64, to_end_of_tracks: bool },
    /// A GIF cannot play at the `wanted` frame rate.
    SlowerGif { wanted: f64, fps: f64 },
    /// No loop of up to this length does without a dissolve.
    NoLoopFits { max_seconds: f64 },
    /// The loop's length.
    Loop { seconds: f64, frames: u64 },
    /// The length of the loop of which one picture is taken.
    StillOfLoop { seconds: f64 },
    /// What became of one movement of a layer, or of the scene.
    Change { layer: Option<usize>, text: String },
    /// A loop of this length would change no layer's rate.
    ExactRates { seconds: f64 },
    /// This much of the loop's end dissolves into its start.
    Dissolve { seconds: f64 },
    /// The nearest length that needs no dissolve, if there is one within an hour.
    WithoutDissolve { seconds: Option<f64> },
    /// Most of the scene is translucent, which a GIF cannot show.
    AlphaLost,
    /// A GIF of `bytes` fits its `limit` at a lower rate or size; each is given before and after.
    Reduced { limit: u64, bytes: u64, fps: [f64; 2], size: [[u32; 2]; 2] },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::DefaultLength { seconds, to_end_of_tracks } => write!(
                f,
                "Rendering {} s{}. --duration sets the length, and --loop makes it seamless.",
                short(seconds),
                if to_end_of_tracks { ", to the end of the tracks" } else { "" }
            ),
            Self::SlowerGif { wanted, fps } => {
                write!(
                    f,
                    "Using {fps} fps, not {}: browsers slow a faster GIF down.",
                    short(wanted)
                )
            }
            Self::NoLoopFits { max_seconds } => write!(
                f,
                "No loop of up to {max_seconds} s fits everything; taking the one that most fits."
            ),
            Self::Loop { seconds, frames } => {
                write!(f, "A loop of {} s, {}.", short(seconds), counted(frames as usize, "frame"))
            }
            Self::StillOfLoop { seconds } => write!(
                f,
                "A PNG holds one frame, so this is a still of a loop of {} s. For the whole loop, \
                 number the files as in a_%04d.png, or write .apng.",
                short(seconds)
            ),
            Self::Change { ref text, .. } => write!(f, "  {text}"),
            Self::ExactRates { seconds } => {
                write!(f, "--loop {} would keep the layers' rates exactly.", short(seconds))
            }
            Self::Dissolve { seconds } => write!(
                f,
                "The last {} s dissolve into the start; --hold keeps those still instead.",
                short(seconds)
            ),
            Self::WithoutDissolve { seconds: Some(seconds) } => {
                write!(f, "The nearest length that needs no dissolve is --loop {}.", short(seconds))
            }
            Self::WithoutDissolve { seconds: None } => {
                f.write_str("No length of up to an hour does without a dissolve.")
            }
            Self::AlphaLost => write!(
                f,
                "warning: most of this scene is translucent, and a GIF makes that solid or clear; \
                 {KEEP_ALPHA}."
            ),
            Self::Reduced { limit, bytes, fps, size } => {
                let [limit, bytes] = [limit, bytes].map(|size| ByteSize(size).display().si());
                let rate = (fps[0] != fps[1]).then(|| {
                    format!("the frame rate from {} to {} fps", short(fps[0]), short(fps[1]))
                });
                let [before, after] = size.map(|[width, height]| format!("{width}x{height}"));
                let size = (before != after).then(|| format!("the size from {before} to {after}"));
                let lowered = Vec::from_iter(rate.into_iter().chain(size)).join(" and ");
                write!(f, "To fit in {limit}, lowered {lowered}. The GIF takes {bytes}.")
            }
        }
    }
}
