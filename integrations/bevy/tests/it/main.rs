//! The plugin in a real Bevy app without a window, compared with the CPU renderer.

mod assets;
mod cameras;
mod control;
mod game;
mod guide;
mod pictures;

use std::fs;

use bevy::prelude::*;
use crankie_bevy::{Backdrop, Crankie, CrankiePlugin, View};
use crankie_testkit::{Shot, Tolerance, assert_close, write_host_scenes};
use game::Game;
use tempfile::TempDir;

const SIZE: [u32; 2] = [480, 270];

/// A game whose assets are the scenes that every host is tested on.
struct Stage {
    game: Game,
    folder: TempDir,
}

impl Stage {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        write_host_scenes(folder.path()).unwrap();
        Self { game: Game::new(folder.path(), SIZE, CrankiePlugin), folder }
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    /// Spawns the scene in the file `name`, and gives a separate copy of it at the same moment.
    fn play(&mut self, name: &str, more: impl Bundle) -> (Entity, Backdrop) {
        let scene = self.game.load(name);
        let entity = self.game.spawn((Crankie(scene), more));
        self.game.update();
        self.game.playing(entity).seek(1.013).unwrap();
        let mut copy = self.backdrop(name);
        copy.seek(1.013).unwrap();
        (entity, copy)
    }

    fn backdrop(&self, name: &str) -> Backdrop {
        Backdrop::new(crankie_assets::load(self.folder.path().join(name)).unwrap())
    }

    #[track_caller]
    fn assert_shows(&mut self, what: &str, expected: &Shot) {
        assert_close(what, expected, &self.game.shot(), Tolerance::AT_ANY_SCALE);
    }
}

fn view([width, height]: [u32; 2], scale: f64) -> View {
    View::new(width, height).unwrap().with_engine_scale(scale).unwrap()
}

fn cpu_in(backdrop: &Backdrop, view: View) -> Shot {
    let mut frame = crankie_cpu::Frame::new(view);
    crankie_cpu::Renderer::new().render(backdrop, &mut frame.target());
    Shot::new(view.size(), frame.bytes())
}

fn cpu(backdrop: &Backdrop) -> Shot {
    cpu_in(backdrop, View::new(SIZE[0], SIZE[1]).unwrap())
}

fn black() -> Shot {
    crankie_testkit::art::plain(SIZE, [0, 0, 0, 255])
}
