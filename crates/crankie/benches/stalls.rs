//! The worst frame of a quad host while a scene zooms, resizes or changes, in plain copies of a
//! 1080p frame: `cargo bench -p crankie --bench stalls -- SCENE...`.
//!
//! A frame is crankie's own work: listing, and the pixels of new textures. Each counts with its
//! quickest of a few runs, which leaves out the machine's own stalls.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use crankie::quads::{Capabilities, Tessellator, Texture};
use crankie::{Backdrop, View};

const RUNS: usize = 3;
const FRAMES: usize = 60;
const SIZE: [u32; 2] = [1920, 1080];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let copy = plain_copy();
    println!("A plain copy takes {:.2} ms. The worst frame, in copies:", copy * 1e3);
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let (first, next) = (crankie::load(&path)?, crankie::load(&path)?);
        print!("{path}:");
        for change in ["zoom out", "zoom in", "resize", "fade", "preloaded fade"] {
            let mut quickest = [f64::MAX; FRAMES];
            for _ in 0..RUNS {
                let times = play(first.clone(), &next, change)?;
                quickest.iter_mut().zip(times).for_each(|(best, time)| *best = best.min(time));
            }
            print!("  {change} {:.1}", quickest.into_iter().fold(0.0, f64::max) / copy);
        }
        println!();
    }
    Ok(())
}

/// The seconds of each frame of `change`, which starts after a first frame of `backdrop`.
fn play(mut backdrop: Backdrop, next: &Backdrop, change: &str) -> Outcome<Vec<f64>> {
    let (mut quads, mut times) = (Tessellator::new(Capabilities::default())?, Vec::new());
    for frame in 0..=FRAMES as i32 {
        let (start, mut size) = (Instant::now(), SIZE);
        match change {
            "zoom out" => backdrop.set_zoom(0.98_f64.powi(frame))?,
            "zoom in" => backdrop.set_zoom(0.98_f64.powi(FRAMES as i32 - frame))?,
            "resize" => size = SIZE.map(|side| (f64::from(side) * 0.99_f64.powi(frame)) as u32),
            "fade" if frame == 1 => backdrop.fade_to(next, 1.0)?,
            "preloaded fade" if frame == FRAMES as i32 / 2 => backdrop.fade_to(next, 1.0)?,
            _ => {}
        }
        backdrop.step(1.0 / 60.0)?;
        quads.begin_frame();
        let view = View::new(size[0], size[1])?;
        make(quads.list(&backdrop, &view, ..)?.textures);
        if change == "preloaded fade" && frame > 0 {
            make(quads.preload(next, &view)?.textures);
        }
        times.push(start.elapsed().as_secs_f64());
    }
    Ok(times.split_off(1))
}

fn make(textures: &[Texture]) {
    textures.iter().for_each(|texture| drop(black_box(texture.pixels())));
}

fn plain_copy() -> f64 {
    let source = vec![1_u8; (4 * SIZE[0] * SIZE[1]) as usize];
    let mut target = source.clone();
    let timed = |_| {
        let start = Instant::now();
        black_box(&mut target).copy_from_slice(black_box(&source));
        start.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..FRAMES).map(timed).collect();
    times.sort_by(f64::total_cmp);
    times[FRAMES / 2]
}
