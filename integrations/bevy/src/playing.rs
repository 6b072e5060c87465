//! The components of a background, and the systems that start it and keep its time.

use std::sync::Arc;

use bevy::prelude::*;
use crankie_core::{Backdrop, Error, Scene, View};

use crate::camera::CameraView;
use crate::{CrankieScene, LayerZ};

/// A scrolling background. The middle of the scene lies at the entity's position.
///
/// The entity gets [`Playing`] once the scene has loaded. Replace the handle to change the scene.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform, Visibility, LayerZ)]
pub struct Crankie(pub Handle<CrankieScene>);

/// The seconds over which a new scene fades in when [`Crankie`]'s handle is replaced.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CrossFade(pub f64);

/// A scene whose textures are made ahead, a few in each frame, so that a cut to it stalls no frame.
/// They stay as long as this does.
#[derive(Component, Clone, Debug, Default)]
pub struct Preload(pub Handle<CrankieScene>);

/// A loaded background. It dereferences to [`Backdrop`], which has all of the run-time control.
///
/// The plugin steps it by virtual time, and sets its camera, zoom and angle from Bevy's cameras.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
pub struct Playing {
    #[deref]
    pub(crate) backdrop: Backdrop,
    /// The cameras that see it, by their order.
    pub(crate) cameras: Vec<CameraView>,
    pub(crate) sprites: Vec<SpriteDraw>,
    /// The scene of the entity's [`Preload`], once that has loaded.
    pub(crate) next: Option<Arc<Scene>>,
    asset: AssetId<CrankieScene>,
    loaded: Arc<Scene>,
}

/// One sprite of the scene, to be drawn in this frame.
#[derive(Clone, Debug)]
pub(crate) struct SpriteDraw {
    pub name: String,
    pub at: [f64; 2],
    pub frame: usize,
    pub z: f32,
}

impl Playing {
    fn new(asset: AssetId<CrankieScene>, scene: &Arc<Scene>) -> Self {
        let (backdrop, loaded) = (Backdrop::new(scene.clone()), scene.clone());
        Self { backdrop, cameras: Vec::new(), sprites: Vec::new(), next: None, asset, loaded }
    }

    /// The view of the first camera that sees it, for the methods of [`Backdrop`] that take one.
    pub fn view(&self) -> Option<View> {
        self.cameras.first().map(|seen| seen.view)
    }

    /// The view of another `camera`, if that sees it. Until the frame ends, the backdrop's camera,
    /// zoom and angle are that camera's.
    pub fn look_through(&mut self, camera: Entity) -> Option<View> {
        let seen = self.cameras.iter().find(|seen| seen.camera == camera)?;
        seen.aim(&mut self.backdrop).ok()?;
        Some(seen.view)
    }

    /// Where in Bevy's world the first camera shows a `point` of the scene, or of a `layer`: see
    /// [`Backdrop::to_screen`]. It is `None` while no camera sees the background.
    pub fn to_world(&self, layer: Option<&str>, point: [f64; 2]) -> Result<Option<Vec2>, Error> {
        let Some(seen) = self.cameras.first() else { return Ok(None) };
        let mut backdrop = self.backdrop.clone();
        seen.aim(&mut backdrop)?;
        let pixel = backdrop.to_screen(&seen.view, layer, point)?;
        Ok(Some(seen.world_from_pixel.transform_point2(pixel.into()).as_vec2()))
    }

    /// Draws `frame` of the scene's sprite `name`, in this frame only. `at` is its top-left in
    /// scene units, and `z` counts from the entity's.
    pub fn draw_sprite(
        &mut self,
        name: &str,
        at: [f64; 2],
        frame: usize,
        z: f32,
    ) -> Result<(), Error> {
        // It is drawn later, so its name and its place are judged now.
        self.scene().sprite(name)?;
        self.backdrop.to_screen(&View::new(1, 1)?, None, at)?;
        self.sprites.push(SpriteDraw { name: name.to_owned(), at, frame, z });
        Ok(())
    }

    /// Follows the asset, which may have been edited or replaced.
    fn show(&mut self, asset: AssetId<CrankieScene>, scene: &Arc<Scene>, fade: f64) -> Result {
        let before = std::mem::replace(&mut self.loaded, scene.clone());
        let replaced = std::mem::replace(&mut self.asset, asset) != asset;
        // A game that has itself faded to some scene is left with that one.
        if replaced && !Arc::ptr_eq(self.scene(), scene) {
            let next = Backdrop::new(scene.clone());
            self.fade_to(&next, fade).or_else(|error| self.fade_to(&next, 0.0).and(Err(error)))?;
        } else if !replaced && Arc::ptr_eq(self.scene(), &before) {
            self.reload(scene.clone());
        }
        Ok(())
    }
}

type Background<'a> =
    (Entity, &'a Crankie, Option<&'a CrossFade>, Option<&'a Preload>, Option<&'a mut Playing>);

pub(crate) fn play(
    mut backgrounds: Query<Background>,
    scenes: Res<Assets<CrankieScene>>,
    time: Res<Time<Virtual>>,
    mut commands: Commands,
) -> Result {
    for (entity, Crankie(handle), fade, preload, mut playing) in &mut backgrounds {
        if let Some(playing) = &mut playing {
            playing.sprites.clear();
            playing.next = preload.and_then(|Preload(next)| Some(scenes.get(next)?.0.clone()));
            playing.step(time.delta_secs_f64())?;
        }
        let (asset, Some(CrankieScene(scene))) = (handle.id(), scenes.get(handle)) else {
            continue;
        };
        match playing {
            None => {
                commands.entity(entity).try_insert(Playing::new(asset, scene));
            }
            Some(playing) if playing.asset == asset && Arc::ptr_eq(&playing.loaded, scene) => {}
            Some(mut playing) => {
                if let Err(error) = playing.show(asset, scene, fade.map_or(0.0, |fade| fade.0)) {
                    error!("CrossFade of {entity}: {error}");
                }
            }
        }
    }
    Ok(())
}

pub(crate) fn stop(removed: On<Remove, Crankie>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<Playing>();
}
