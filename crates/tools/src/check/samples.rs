//! The screens, moments, parameters and cameras at which a scene is looked at.

use crankie::limits::CHECKED_KEYS;
use crankie::{Backdrop, Error, Scene, Time, View};

use super::finding::Place;
use crate::controls::{Controls, named_values, tracks};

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
/// About how many quads the moments of one screen may have together. A crowd gets fewer moments.
const MAX_QUADS: usize = 300_000;

/// The least and the most that a game sets. The scene as it is written is looked at too.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Ranges {
    /// The camera's x, and its y.
    pub camera: Option<[[f64; 2]; 2]>,
    /// The camera's zoom.
    pub zoom: Option<[f64; 2]>,
    /// The camera's angle, in degrees.
    pub camera_angle: Option<[f64; 2]>,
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

/// `quads` is what a frame takes, unless that is past all limits.
pub(super) fn all(scene: &Scene, ranges: &Ranges, quads: Option<usize>) -> Vec<Sample> {
    let by_time = tracks(scene).filter(|(_, track)| track.by().is_none() && track.changes());
    let mut named: Vec<f64> = by_time.flat_map(|(_, track)| track.keys()).collect();
    named.retain(|time| (0.0..=Time::MAX_SECONDS).contains(time));
    named.sort_by(f64::total_cmp);
    named.dedup();
    let affordable = quads.map_or(1, |quads| (MAX_QUADS / quads.max(1)).max(1));
    let moments = thinned([&MOMENTS[..], &thinned(named, CHECKED_KEYS)].concat(), affordable);

    let (mut each, mut highest) = (Vec::new(), Controls::default());
    for (index, param) in scene.params().iter().enumerate() {
        for value in named_values(scene, index) {
            let params = [(param.name.clone(), value.into())].into();
            each.push(Controls { params, ..Controls::default() });
            highest.params.insert(param.name.clone(), value.into());
        }
    }

    let mut samples = Vec::new();
    let mut add = |controls: &Controls, moments: &[f64]| {
        for sample in moments.iter().map(|&time| Sample { time, controls: controls.clone() }) {
            if !samples.contains(&sample) {
                samples.push(sample);
            }
        }
    };
    add(&Controls::default(), &moments);
    // Lightning may need both its moment and its storm.
    add(&highest, &moments);
    thinned(each, CHECKED_KEYS.min(affordable))
        .iter()
        .for_each(|controls| add(controls, &MOMENTS[..1]));
    cameras(ranges).iter().for_each(|controls| add(controls, &[MOMENTS[0], MOMENTS[3]]));
    samples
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
    if let Some(ends) = ranges.camera_angle {
        // A rectangle reaches farthest between quarter turns, where the ends and the middle may all lie.
        let between = ends[0] + (ends[1] - ends[0]) * 0.382;
        let angles = across(ends).into_iter().chain([between]);
        let turned =
            |angle| all.iter().map(move |it| Controls { camera_angle: Some(angle), ..it.clone() });
        all = angles.flat_map(turned).collect();
    }
    all
}

/// The items or, past `max`, an even spread of them.
fn thinned<T: Clone>(items: Vec<T>, max: usize) -> Vec<T> {
    let count = items.len().min(max);
    (0..count).map(|index| items[index * (items.len() - 1) / (count - 1).max(1)].clone()).collect()
}
