//! All that can be asked. `studio/src/engine/protocol.ts` has the same, with the replies.

use crankie_tools::edit::Change;
use serde::Deserialize;

use crate::export::Settings;
use crate::preview::Shot;
use crate::start::Origin;

/// A question or an order. A `text` is that of the scene file.
#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Request {
    /// Names the scene file and all other files. One that was there before `has_changed`, or none.
    Project { scene: String, paths: Vec<String>, has_changed: bool },
    /// What a scene could be started from.
    Starts,
    /// Opens a scene, or guesses one.
    Start { from: Origin },
    /// Shows this scene from now on, unless it has problems.
    Load { text: String },
    /// The text with these changes.
    Edit { text: String, changes: Vec<Change> },
    /// The text with layers for this art.
    Add { text: String, paths: Vec<String> },
    /// Draws the preview.
    Frame { at: Shot },
    /// The layer at a pixel of the preview: the `preferred` one if it is there, or the frontmost.
    Pick { at: Shot, point: [u32; 2], preferred: Option<usize> },
    /// The value of every track that runs by the time.
    Tracks { time: f64 },
    /// Loads a scene afresh, draws a thumbnail of each layer, and finds its loop at this output `size`.
    Survey { text: String, size: Option<[u32; 2]> },
    /// What `crankie check` finds in the scene that was surveyed.
    Check,
    /// Writes a copy of a layer's picture that tiles along `x` or `y`.
    Seamless { layer: usize, axis: String },
    /// What an export of the preview's scene would be like.
    Plan { settings: Settings },
    /// Writes an animation, or gets ready to draw a video's frames.
    Export { text: String, settings: Settings },
    /// Draws a frame of that video.
    VideoFrame { number: u64 },
    /// Writes a pack.
    Pack { text: String },
    /// Writes the scene file and all that it names.
    Save { text: String },
}
