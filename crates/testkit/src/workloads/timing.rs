//! Times the workloads through one interface, and prints how their cost grows.

use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;

use super::scenes::FEATURES;
use super::{Workload, write_pair};

const MAX_FRAMES: usize = 120;
const MIN_FRAMES: usize = 5;
const PATIENCE: Duration = Duration::from_millis(500);

/// What one workload takes.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// Milliseconds from the scene file to the end of the first frame.
    pub start: f64,
    /// Milliseconds for each later frame, or NaN if there are none.
    pub frame: f64,
    /// The most megabytes held at once.
    pub memory: f64,
}

/// Times an interface that lives in this process. `open` loads a workload, and returns what steps
/// by 1/60 s and draws the frame of the given number.
///
/// Memory is the heap's, and counts only if the program's allocator is [`PeakAlloc`].
pub fn time_workloads<Draw: FnMut(usize)>(title: &str, mut open: impl FnMut(&Workload) -> Draw) {
    print_costs(title, |workload| {
        PeakAlloc.reset_peak_usage();
        let (held, began) = (PeakAlloc.current_usage(), Instant::now());
        let mut draw = open(workload);
        draw(0);
        let (start, began) = (milliseconds(began), Instant::now());
        let times = (1..=MAX_FRAMES)
            .take_while(|&frame| frame <= MIN_FRAMES || began.elapsed() < PATIENCE)
            .map(|frame| {
                let began = Instant::now();
                draw(frame);
                milliseconds(began)
            });
        let frame = median(&mut times.collect::<Vec<_>>());
        Cost { start, frame, memory: PeakAlloc.peak_usage().saturating_sub(held) as f64 / 1e6 }
    });
}

/// Prints each feature's cost, and its growth at ten times the size.
/// The program's arguments, if it has any, name the features to keep.
pub fn print_costs(title: &str, mut measure: impl FnMut(&Workload) -> Cost) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let named: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!(
        "\n{title:<22}{:>18}{:>18}{:>18}",
        "start ms, growth", "frame ms, growth", "MB, growth"
    );
    for feature @ (name, _) in FEATURES {
        if !named.is_empty() && !named.iter().any(|named| named == name) {
            continue;
        }
        let pair = write_pair(folder.path(), feature).expect("the workloads can be written");
        let [small, large] = pair.each_ref().map(&mut measure);
        let cell = |of: fn(Cost) -> f64, digits: usize| match of(small).is_nan() {
            true => " ".repeat(18),
            false => format!("{:>11.digits$}{:>6.1}×", of(small), of(large) / of(small)),
        };
        let cells =
            [cell(|cost| cost.start, 1), cell(|cost| cost.frame, 3), cell(|cost| cost.memory, 1)];
        println!("  {name:<20}{}", cells.concat());
    }
}

/// The middle one of the times, which it sorts.
pub fn median(times: &mut [f64]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}
