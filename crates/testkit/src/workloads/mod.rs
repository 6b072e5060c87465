//! Each feature at its usual size and at ten times that, to be timed through every interface.

mod scenes;
mod timing;

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::{Value, json};

pub use timing::{Cost, median, print_costs, time_workloads};

/// A scene on disk that leans on one feature.
#[derive(Clone, Debug)]
pub struct Workload {
    /// What there is more of at the larger size.
    pub feature: &'static str,
    /// 1 for the usual size, or 10.
    pub times: u32,
    /// Its JSON file, which has its other files beside it.
    pub path: PathBuf,
    /// The output's size.
    pub size: [u32; 2],
    /// Whether the game sets the zoom anew in each frame, to [`Workload::zoom`].
    pub zooms: bool,
}

impl Workload {
    /// The zoom in this frame, if the workload changes it. Frames are 1/60 s apart.
    pub fn zoom(&self, frame: usize) -> Option<f64> {
        self.zooms.then(|| 1.0 + 0.3 * (frame as f64 / 20.0).sin())
    }
}

/// Writes every scene and its art into `folder`, with a list of them in `index.json`.
pub fn write_workloads(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut index = Vec::new();
    for feature in scenes::FEATURES {
        for Workload { feature, times, size, zooms, .. } in write_pair(folder, feature)? {
            let file = format!("{feature}-{times}.json");
            index.push(json!({ "feature": feature, "times": times, "file": file, "size": size, "zooms": zooms }));
        }
    }
    fs::write(folder.join("index.json"), format!("{:#}", Value::from(index)))
}

/// Writes one feature's scene at the usual size, and at ten times that.
fn write_pair(folder: &Path, (feature, make): scenes::Feature) -> io::Result<[Workload; 2]> {
    let write = |times| {
        let path = folder.join(format!("{feature}-{times}.json"));
        fs::write(&path, format!("{:#}", make(&scenes::Folder(folder), times)?))?;
        let size = scenes::output(feature, times);
        io::Result::Ok(Workload { feature, times, path, size, zooms: feature == "zoom" })
    };
    Ok([write(1)?, write(10)?])
}
