//! Makes a picture tile.
