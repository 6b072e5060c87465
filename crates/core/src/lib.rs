//! The scene model, motion and geometry of crankie.
