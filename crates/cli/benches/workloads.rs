//! Every feature and every format through the command, at the usual size and at ten times that.
//!
//! `cargo bench -p crankie-cli --bench workloads -- [FEATURE…]`. Memory is the process's, and
//! takes GNU `time` to read. The command cannot change the zoom, so `zoom` is `layers` again.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crankie_testkit::workloads::{Cost, Workload, print_costs};

const FRAMES: u32 = 200;
const FORMATS: [&str; 7] = ["-", "a_%04d.png", "a.gif", "a.apng", "a.webp", "a.mp4", "a.webm"];

fn main() {
    print_costs("render -o -", |Workload { path, size: [width, height], .. }| {
        let render = |frames| {
            let options = format!("--size {width}x{height} --fps 60 --threads 1 --frames {frames}");
            run(&format!("render -o - {options}"), Some(path))
        };
        let (one, all) = (render(1), render(1 + FRAMES));
        Cost { start: one.start, frame: (all.start - one.start) / f64::from(FRAMES), ..all }
    });
    print_costs("check", |workload| run("check", Some(&workload.path)));
    print_costs("pack", |workload| run("pack -o pack", Some(&workload.path)));

    println!("\nthe built-in scene at 640×360: 30 frames in ms and MB, and the growth for 300");
    for output in FORMATS {
        let [usual, tenfold] = [30, 300].map(|frames| {
            run(&format!("render --size 640x360 --frames {frames} -o {output}"), None)
        });
        let (time, memory) = (tenfold.start / usual.start, tenfold.memory / usual.memory);
        println!(
            "  {output:<20}{:>11.0}{time:>6.1}×{:>11.0}{memory:>6.1}×",
            usual.start, usual.memory
        );
    }
}

/// The cheapest of three runs in an empty folder, as a cost with no later frames.
fn run(arguments: &str, scene: Option<&Path>) -> Cost {
    let once = |_| {
        let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new("time"));
        command.args(["-f", "%M", "-o", "kilobytes", env!("CARGO_BIN_EXE_crankie")]);
        command.current_dir(&folder).args(arguments.split(' ')).args(scene);
        let began = Instant::now();
        let status = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .expect("`time` is installed");
        let start = began.elapsed().as_secs_f64() * 1000.0;
        assert!(status.success(), "{command:?} failed");
        let kilobytes = std::fs::read_to_string(folder.path().join("kilobytes")).unwrap();
        Cost { start, frame: f64::NAN, memory: kilobytes.trim().parse::<f64>().unwrap() / 1000.0 }
    };
    (0..3).map(once).min_by(|a, b| a.start.total_cmp(&b.start)).unwrap()
}
