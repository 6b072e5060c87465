//! The screens, moments and cameras at which a scene is looked at.

use crankie::spec::SceneSpec;
use crankie::{Backdrop, Error, View};
use serde_json::Value;

use super::finding::Place;
use crate::controls::Controls;

/// Shapes from a tall phone to a wide monitor, each at a usual size in logical pixels.
pub(super) const SCREENS: [(&str, [u32; 2]); 8] = [
    ("9:21", [360, 840]),
    ("9:16", [360, 640]),
    ("3:4", [768, 1024]),
    ("1:1", [800, 800]),
    ("4:3", [1024, 768]),
    ("16:9", [1920, 1080]),
    ("21:9", [2520, 1080]),
    ("32:9", [3840, 1080]),
];

/// Seconds at which every scene is looked at. They fall on no common period.
const MOMENTS: [f64; 6] = [0.0, 0.73, 3.19, 11.37, 47.9, 601.3];

/// The least and the most that a game sets. The scene as it is written is looked at too.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Ranges {
    /// The camera's x, and its y.
    pub camera: Option<[[f64; 2]; 2]>,
    /// The camera's zoom.
    pub zoom: Option<[f64; 2]>,
}

/// One state of a scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sample {
    pub time: f64,
    pub controls: Controls,
}

impl Sample {
    /// A scene that has not been touched, in this state.
    pub fn of(&self, untouched: &Backdrop) -> Result<Backdrop, Error> {
        let mut backdrop = untouched.clone();
        self.controls.apply(&mut backdrop)?;
        backdrop.seek(self.time)?;
        Ok(backdrop)
    }

    pub fn place(&self, view: View, rect: [u32; 4]) -> Place {
        Place { rect, size: view.size(), time: self.time, controls: self.controls.clone() }
    }
}

pub(super) fn all(spec: &SceneSpec, ranges: &Ranges) -> Vec<Sample> {
    let mut named = Named::default();
    named.gather(&serde_json::to_value(spec).unwrap_or_default());
    let at = |time: f64, controls: &Controls| Sample { time, controls: controls.clone() };
    let moments = MOMENTS.into_iter().chain(thinned(named.moments));
    let mut samples: Vec<Sample> = moments.map(|time| at(time, &Controls::default())).collect();
    for controls in cameras(ranges) {
        samples.extend([MOMENTS[0], MOMENTS[3]].map(|time| at(time, &controls)));
    }
    let mut distinct = Vec::new();
    for sample in samples {
        if !distinct.contains(&sample) {
            distinct.push(sample);
        }
    }
    distinct
}

/// Every combination of the ranges' ends and middles.
fn cameras(ranges: &Ranges) -> Vec<Controls> {
    let across = |[min, max]: [f64; 2]| [min, max, min.midpoint(max)];
    let mut all = vec![Controls::default()];
    if let Some([x, y]) = ranges.camera {
        let points = across(x).into_iter().flat_map(|x| across(y).map(|y| [x, y]));
        all = points.map(|point| Controls { camera: Some(point), ..Controls::default() }).collect();
    }
    if let Some(ends) = ranges.zoom {
        let zoomed = |it: &Controls| ends.map(|zoom| Controls { zoom: Some(zoom), ..it.clone() });
        all = all.iter().flat_map(zoomed).collect();
    }
    all
}

/// What the keys of a scene's tracks name.
#[derive(Default)]
struct Named {
    moments: Vec<f64>,
}

impl Named {
    /// Walks the scene as JSON, so that a track is found under whatever key it stands.
    fn gather(&mut self, value: &Value) {
        if let (Some(keys), None) = (value["keys"].as_array(), value["by"].as_str()) {
            self.moments.extend(keys.iter().filter_map(|key| key[0].as_f64()));
        }
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.gather(item)),
            Value::Object(table) => table.values().for_each(|item| self.gather(item)),
            _ => {}
        }
    }
}

/// The different values in rising order or, past the limit, an even spread of them.
fn thinned(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values.dedup();
    let count = values.len().min(crankie::limits::CHECKED_KEYS);
    (0..count).map(|index| values[index * (values.len() - 1) / (count - 1).max(1)]).collect()
}
