//! Endless scrolling and parallax backgrounds in Bevy.
//!
//! Add [`CrankiePlugin`], and spawn [`Crankie`] with a scene's handle. Once the scene has loaded,
//! the entity has [`Playing`], with all of the run-time control.

mod asset;
mod camera;
mod layer_z;
mod playing;
mod render;

use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;

pub use asset::CrankieScene;
pub use crankie_core::{Art, Backdrop, Error, Param, Setting, Speed, View};
pub use layer_z::LayerZ;
pub use playing::{Crankie, CrossFade, Playing, Preload};
pub use {crankie_assets, crankie_core};

/// Loads scenes, and draws every [`Crankie`] for each 2D camera. Add it after `DefaultPlugins`.
#[derive(Default)]
pub struct CrankiePlugin;

/// The plugin's systems, in every schedule. Those in `PreUpdate` start and step each background,
/// and those in `PostUpdate` follow the cameras.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CrankieSystems;

impl Plugin for CrankiePlugin {
    fn build(&self, app: &mut App) {
        let settled = CrankieSystems
            .after(CameraUpdateSystems)
            .after(TransformSystems::Propagate)
            .after(VisibilitySystems::VisibilityPropagate);
        app.init_asset::<CrankieScene>()
            .init_asset_loader::<asset::SceneLoader>()
            .add_observer(playing::stop)
            .add_systems(PreUpdate, playing::play.in_set(CrankieSystems))
            .configure_sets(PostUpdate, settled)
            .add_systems(
                PostUpdate,
                (layer_z::check_names, camera::follow_cameras).chain().in_set(CrankieSystems),
            )
            .add_plugins(render::plugin);
    }
}
