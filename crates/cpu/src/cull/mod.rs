//! Stage 3, front to back: which blocks of each item show in a stripe of rows.

pub mod coverage;
pub mod lines;
pub mod row_cache;
pub mod span;
pub mod visibility;
