//! Shares out the most pictures that a frame places, so that many layers cannot multiply them.

use super::{Content, Layer};

/// The rows of a usual output, which has no more bands than that.
const USUAL_ROWS: u32 = 1080;

/// A scatter gets an equal share, or its share of all scattered pictures. Each band of a sequence
/// gets an equal share.
pub(super) fn share_out(layers: &mut [Layer]) {
    let (mut scatters, mut scattered, mut bands) = (0.0, 0, 0);
    for layer in layers.iter() {
        let count = layer.bands.count;
        match &layer.content {
            Content::Scatter(scatter) => {
                (scatters, scattered) = (scatters + 1.0, scattered + scatter.count)
            }
            Content::Sequence(_) if count > 1 && layer.repeat[1] => bands += USUAL_ROWS,
            Content::Sequence(_) => bands += count.min(USUAL_ROWS),
            Content::Fill(_) | Content::Image(_) | Content::Map(_) => {}
        }
    }
    for layer in layers {
        match &mut layer.content {
            Content::Scatter(scatter) => {
                scatter.share =
                    (f64::from(scatter.count) / f64::from(scattered.max(1))).max(1.0 / scatters)
            }
            Content::Sequence(sequence) => sequence.share = 1.0 / f64::from(bands),
            Content::Fill(_) | Content::Image(_) | Content::Map(_) => {}
        }
    }
}
