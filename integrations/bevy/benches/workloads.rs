//! Every feature at its usual size and at ten times that, under Bevy's default camera: first whole
//! frames, and then the share of the plugin's systems in those same frames.
//!
//! `cargo bench --bench workloads -- [FEATURE…]`

mod clocks;
#[path = "../tests/it/game.rs"]
#[expect(dead_code, reason = "no picture is read back")]
mod game;

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Instant;

use bevy::prelude::*;
use clocks::Clocks;
use crankie_bevy::Crankie;
use crankie_testkit::workloads::{Cost, median, print_costs, time_workloads, write_workloads};
use game::{Game, fixed_height};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// The height of every workload's design.
const HEIGHT: f32 = 720.0;

/// A background that leaves the game, with all its memory, when it is dropped.
struct Shown<'a>(&'a RefCell<Game>, Entity);

impl<'a> Shown<'a> {
    fn new(game: &'a RefCell<Game>, file: &str) -> Self {
        let scene = game.borrow_mut().load(file);
        Self(game, game.borrow_mut().spawn(Crankie(scene)))
    }
}

impl Drop for Shown<'_> {
    fn drop(&mut self) {
        let mut game = self.0.borrow_mut();
        game.entity(self.1).despawn();
        (0..4).for_each(|_| game.update());
    }
}

fn main() {
    let (assets, clocks) = (tempfile::tempdir().unwrap(), &Clocks::default());
    write_workloads(assets.path()).unwrap();
    let game = &RefCell::new(Game::new(assets.path(), [1280, 720], clocks.clone()));
    let camera = game.borrow_mut().camera(fixed_height(HEIGHT, 1.0));
    let compiles_pipelines = Shown::new(game, "blends-1.json");
    (0..4).for_each(|_| game.borrow_mut().update());
    drop(compiles_pipelines);

    // For each workload: the load's time, the systems' in each frame, and the megabytes held.
    let records = &RefCell::new(HashMap::new());
    time_workloads("Bevy, drawn", |workload| {
        let (workload, began, held) = (workload.clone(), Instant::now(), HEAP.current_usage());
        game.borrow_mut().resize(workload.size);
        // A camera would draw empty frames all through the load.
        game.borrow_mut().entity(camera).insert(Camera { is_active: false, ..default() });
        let shown = Shown::new(game, workload.path.file_name().unwrap().to_str().unwrap());
        let (load, mut frames) = (began.elapsed().as_secs_f64() * 1e3, Vec::<f64>::new());
        game.borrow_mut().entity(camera).insert(Camera::default());
        move |frame| {
            let (_, mut game) = (&shown, game.borrow_mut());
            if frame == 0 || workload.zooms {
                let zoom = workload.zoom(frame).unwrap_or(1.0);
                game.entity(camera).insert(fixed_height(HEIGHT, zoom as f32));
            }
            game.pass(1.0 / 60.0);
            frames.push(clocks.milliseconds().iter().sum());
            let (start, frame) = (load + frames[0], median(&mut frames.clone()));
            let memory = HEAP.peak_usage().saturating_sub(held) as f64 / 1e6;
            let key = (workload.feature, workload.times);
            records.borrow_mut().insert(key, Cost { start, frame, memory });
        }
    });
    print_costs("Bevy, the plugin", |workload| {
        records.borrow()[&(workload.feature, workload.times)]
    });
}
