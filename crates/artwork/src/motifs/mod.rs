//! Things that appear in more than one scene.

pub mod clouds;
pub mod lights;
pub mod mountains;
pub mod overhead;
pub mod plants;
