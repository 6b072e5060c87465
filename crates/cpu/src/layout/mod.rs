//! Stage 2, once for each placement: where it lies on a panel, and how it reads its picture.

pub mod batch;
pub mod block_map;
pub mod columns;
