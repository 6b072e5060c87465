//! Stage 2, once for each placement: where it lies on a panel, and how it reads its picture.

pub mod batch;
pub mod block_map;
pub mod columns;
mod copies;
pub mod floor;
pub mod pattern;
pub mod rotated;
pub mod sprites;
pub mod texture_axis;
pub mod tile_stepper;

/// Makes room for twice what the last frame held, so that a busier one allocates nothing.
pub fn leave_room<T>(list: &mut Vec<T>) {
    if list.capacity() < list.len() * 3 / 2 + 256 {
        list.reserve(list.len() + 512);
    }
}
