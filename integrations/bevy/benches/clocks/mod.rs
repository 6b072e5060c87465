//! Times the plugin's systems apart from the rest of a frame.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::core_pipeline::schedule::{Core2d, Core2dSystems};
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::render::{Render, RenderApp, RenderSystems};
use crankie_bevy::CrankiePlugin;

/// Stands in for `CrankiePlugin`. It moves that one's systems into schedules of their own, each
/// run by one system that times it.
#[derive(Clone, Default)]
pub struct Clocks(Arc<Mutex<[f64; 5]>>);

impl Clocks {
    /// What the last frame took to play, follow cameras, extract, queue and draw offscreen.
    pub fn milliseconds(&self) -> [f64; 5] {
        *self.0.lock().unwrap()
    }
}

impl Plugin for Clocks {
    fn build(&self, app: &mut App) {
        let labels = [
            PreUpdate.intern(),
            PostUpdate.intern(),
            ExtractSchedule.intern(),
            Render.intern(),
            Core2d.intern(),
        ];
        let theirs: [_; 5] = std::array::from_fn(|i| schedules(app, i).remove(labels[i]).unwrap());
        app.add_plugins(CrankiePlugin);
        for (index, mut theirs) in theirs.into_iter().enumerate() {
            let mut ours = schedules(app, index).remove(labels[index]).unwrap();
            ours.set_executor(SingleThreadedExecutor::new());
            let times = self.0.clone();
            let timed = move |world: &mut World| {
                let start = Instant::now();
                ours.run(world);
                times.lock().unwrap()[index] = start.elapsed().as_secs_f64() * 1e3;
            };
            let timed = timed
                .after(CameraUpdateSystems)
                .after(TransformSystems::Propagate)
                .after(VisibilitySystems::VisibilityPropagate)
                .after(RenderSystems::PrepareViews)
                .before(RenderSystems::Queue)
                .before(Core2dSystems::MainPass);
            theirs.add_systems(timed);
            schedules(app, index).insert(theirs);
        }
    }
}

/// The first two labels are the main world's, and the rest the render world's.
fn schedules(app: &mut App, label: usize) -> Mut<'_, Schedules> {
    if label < 2 { app.main_mut() } else { app.sub_app_mut(RenderApp) }.world_mut().resource_mut()
}
