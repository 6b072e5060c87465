//! A Bevy app that draws into an image, and whose clock stands still until it is told to move.

use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::camera::{RenderTarget, ScalingMode};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{Extent3d, PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use crankie_bevy::{CrankieScene, Playing};
use crankie_testkit::Shot;

/// A projection that shows `height` units at zoom 1.
pub fn fixed_height(height: f32, zoom: f32) -> Projection {
    let (scale, scaling_mode) =
        (1.0 / zoom, ScalingMode::FixedVertical { viewport_height: height });
    OrthographicProjection { scale, scaling_mode, ..OrthographicProjection::default_2d() }.into()
}

pub struct Game {
    pub app: App,
    pub screen: RenderTarget,
}

impl Game {
    pub fn new(assets: &Path, [width, height]: [u32; 2], crankie: impl Plugin) -> Self {
        let file_path = assets.to_str().unwrap().to_owned();
        let exit_condition = ExitCondition::DontExit;
        let plugins = DefaultPlugins
            .set(AssetPlugin { file_path, ..default() })
            .set(WindowPlugin { primary_window: None, exit_condition, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<WinitPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, crankie))
            .insert_resource(ClearColor(Color::BLACK))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.finish();
        app.cleanup();
        let screen = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
        Self { screen: app.world_mut().add_asset(screen).into(), app }
    }

    pub fn resize(&mut self, [width, height]: [u32; 2]) {
        let mut images = self.app.world_mut().resource_mut::<Assets<Image>>();
        let mut screen = images.get_mut(self.screen.as_image().unwrap()).unwrap();
        screen.resize(Extent3d { width, height, ..default() });
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn playing(&mut self, entity: Entity) -> Mut<'_, Playing> {
        self.app.world_mut().get_mut(entity).expect("the background is playing")
    }

    pub fn camera(&mut self, more: impl Bundle) -> Entity {
        let camera = self.spawn((Camera2d, self.screen.clone()));
        self.entity(camera).insert(more).id()
    }

    pub fn load(&mut self, path: &str) -> Handle<CrankieScene> {
        self.try_load(path).unwrap()
    }

    pub fn try_load(&mut self, path: &str) -> Result<Handle<CrankieScene>, String> {
        let server = self.app.world().resource::<AssetServer>().clone();
        let handle = server.load(path.to_owned());
        self.until(|_| !server.load_state(&handle).is_loading());
        match server.load_state(&handle) {
            bevy::asset::LoadState::Failed(error) => Err(error.to_string()),
            _ => Ok(handle),
        }
    }

    /// Runs one frame, to the end of its drawing.
    pub fn update(&mut self) {
        self.app.update();
        self.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
        assert_eq!(self.app.should_exit(), None, "Bevy met a rendering error");
    }

    /// Runs one frame in which `seconds` of real time pass.
    pub fn pass(&mut self, seconds: f64) {
        let clock = |seconds| TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds));
        self.app.insert_resource(clock(seconds));
        self.update();
        self.app.insert_resource(clock(0.0));
    }

    #[track_caller]
    pub fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
            self.update();
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// The picture, once Bevy has compiled what it needs.
    pub fn shot(&mut self) -> Shot {
        (0..3).for_each(|_| self.update());
        self.next_frame()
    }

    /// The picture of the very next frame.
    pub fn next_frame(&mut self) -> Shot {
        let (sender, receiver) = mpsc::channel();
        let request = self.spawn(Screenshot(self.screen.clone()));
        self.entity(request).observe(move |captured: On<ScreenshotCaptured>| {
            let shot = Shot::new(captured.size().into(), captured.data.as_ref().unwrap());
            sender.send(shot).unwrap();
        });
        let mut shot = None;
        self.until(|_| {
            shot = receiver.try_recv().ok();
            shot.is_some()
        });
        shot.unwrap()
    }
}
