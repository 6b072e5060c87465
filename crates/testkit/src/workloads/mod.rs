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

/// Writes the scenes and their art into `folder`, with a list of them in `index.json`.
/// Each pair is one feature, at the usual size and at ten times that.
pub fn write_workloads(folder: &Path) -> io::Result<Vec<[Workload; 2]>> {
    fs::create_dir_all(folder)?;
    let mut written = Vec::new();
    for (feature, make) in scenes::FEATURES {
        let [usual, tenfold] = [1, 10].map(|times| {
            let scene = make(&scenes::Folder(folder), times)?;
            let path = folder.join(format!("{feature}-{times}.json"));
            fs::write(&path, format!("{scene:#}"))?;
            let size = scenes::output(feature, times);
            io::Result::Ok(Workload { feature, times, path, size, zooms: feature == "zoom" })
        });
        written.push([usual?, tenfold?]);
    }
    let index = written.iter().flatten().map(|Workload { feature, times, size, zooms, .. }| {
        let file = format!("{feature}-{times}.json");
        json!({ "feature": feature, "times": times, "file": file, "size": size, "zooms": zooms })
    });
    fs::write(folder.join("index.json"), format!("{:#}", index.collect::<Value>()))?;
    Ok(written)
}
