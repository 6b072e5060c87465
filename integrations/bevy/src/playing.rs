//! The components of a background, and the systems that start it and keep its time.

use std::ops::Range;
use std::sync::Arc;

use bevy::prelude::*;
use crankie_core::{Backdrop, Error, Scene, View};

use crate::CrankieScene;
use crate::sight::Sight;

/// A scrolling background. The middle of the scene lies at the entity's position.
///
/// The entity gets [`Playing`] once the scene has loaded. Replace the handle to change the scene.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform, Visibility, LayerZ)]
pub struct Crankie(pub Handle<CrankieScene>);

/// The seconds over which a new scene fades in when [`Crankie`]'s handle is replaced.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct CrossFade(pub f64);

/// The z at which layers stand, from the entity's own. By default all are at [`LayerZ::BEHIND`].
#[derive(Component, Clone, Debug)]
pub struct LayerZ {
    back: f32,
    cuts: Vec<(String, f32)>,
}

impl Default for LayerZ {
    fn default() -> Self {
        Self::all(Self::BEHIND)
    }
}

impl LayerZ {
    /// The default z, which is behind sprites that set none.
    pub const BEHIND: f32 = -100.0;

    /// Every layer at one z.
    pub fn all(z: f32) -> Self {
        Self { back: z, cuts: Vec::new() }
    }

    /// Puts `layer` and those in front of it, up to the next that is named, at `z`.
    pub fn from_layer(mut self, layer: impl Into<String>, z: f32) -> Self {
        self.cuts.push((layer.into(), z));
        self
    }

    /// The runs of layers that share a z. A name that `scene` lacks makes no cut.
    pub(crate) fn runs(&self, scene: &Scene) -> Vec<(Range<usize>, f32)> {
        let mut runs: Vec<(Range<usize>, f32)> = vec![(0..0, self.back)];
        for (index, layer) in scene.layers().iter().enumerate() {
            let last = runs.len() - 1;
            match self.cuts.iter().rfind(|(name, _)| layer.name.as_ref() == Some(name)) {
                Some(&(_, z)) if index == 0 => runs[0] = (0..1, z),
                Some(&(_, z)) if z != runs[last].1 => runs.push((index..index + 1, z)),
                _ => runs[last].0.end += 1,
            }
        }
        runs
    }
}

/// A loaded background. It dereferences to [`Backdrop`], which has all of the run-time control.
///
/// The plugin steps it by virtual time, and sets its camera and zoom from Bevy's cameras.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
pub struct Playing {
    #[deref]
    pub(crate) backdrop: Backdrop,
    /// The cameras that see it, by their order.
    pub(crate) sights: Vec<Sight>,
    pub(crate) sprites: Vec<SpriteDraw>,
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
    /// The view of the first camera that sees it, for the methods of [`Backdrop`] that take one.
    pub fn view(&self) -> Option<View> {
        self.sights.first().map(|sight| sight.view)
    }

    /// The view of another `camera`, if that sees it. Until the frame ends, the backdrop's camera
    /// and zoom are that camera's.
    pub fn look_through(&mut self, camera: Entity) -> Option<View> {
        let sight = self.sights.iter().find(|sight| sight.camera == camera)?;
        sight.aim(&mut self.backdrop).ok()?;
        Some(sight.view)
    }

    /// Where in Bevy's world the first camera shows a `point` of the scene, or of a `layer`: see
    /// [`Backdrop::to_screen`]. It is `None` while no camera sees the background.
    pub fn to_world(&self, layer: Option<&str>, point: [f64; 2]) -> Result<Option<Vec2>, Error> {
        let Some(sight) = self.sights.first() else { return Ok(None) };
        let mut backdrop = self.backdrop.clone();
        sight.aim(&mut backdrop)?;
        let pixel = backdrop.to_screen(&sight.view, layer, point)?;
        Ok(Some(sight.world_from_pixel.transform_point2(pixel.into()).as_vec2()))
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

type Background<'a> = (Entity, &'a Crankie, Option<&'a CrossFade>, Option<&'a mut Playing>);

pub(crate) fn play(
    mut backgrounds: Query<Background>,
    scenes: Res<Assets<CrankieScene>>,
    time: Res<Time<Virtual>>,
    mut commands: Commands,
) -> Result {
    for (entity, Crankie(handle), fade, mut playing) in &mut backgrounds {
        if let Some(playing) = &mut playing {
            playing.sprites.clear();
            playing.step(time.delta_secs_f64())?;
        }
        let (asset, Some(CrankieScene(scene))) = (handle.id(), scenes.get(handle)) else {
            continue;
        };
        match playing {
            None => {
                let (backdrop, loaded) = (Backdrop::new(scene.clone()), scene.clone());
                let (sights, sprites) = default();
                commands.entity(entity).try_insert(Playing {
                    backdrop,
                    sights,
                    sprites,
                    asset,
                    loaded,
                });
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

/// Reports the names in a [`LayerZ`] that its scene lacks, when either is new.
pub(crate) fn check_names(backgrounds: Query<(Entity, Ref<LayerZ>, Ref<Playing>)>) {
    for (entity, layer_z, playing) in &backgrounds {
        for (name, _) in layer_z.cuts.iter().filter(|_| layer_z.is_changed() || playing.is_added())
        {
            if let Err(error) = playing.scene().layer_index(name) {
                error!("LayerZ of {entity}: {error}");
            }
        }
    }
}
