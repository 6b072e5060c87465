//! Limits on checking, packing and exporting.
