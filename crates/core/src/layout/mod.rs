//! Where a layer stands on the output at one moment. Placing, the queries and handovers all ask here.

mod floor;
mod pose;
mod strip;
mod transform;

pub(crate) use floor::{Floor, Scanline};
pub(crate) use pose::Pose;
pub(crate) use strip::{Strip, StripMemory, tile_edge};
pub(crate) use transform::{LayerTransform, snapped};
