//! Scenes as Bevy assets.

use std::sync::Arc;

use bevy::asset::io::{AssetReaderError, Reader};
use bevy::asset::{AssetLoader, AssetPath, LoadContext, ReadAssetBytesError};
use bevy::prelude::*;
use crankie_assets::Loader;
use crankie_core::Scene;

/// A scene with all of its art. It reloads when the scene file or any file that it names changes.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct CrankieScene(pub Arc<Scene>);

impl From<Scene> for CrankieScene {
    fn from(scene: Scene) -> Self {
        Self(Arc::new(scene))
    }
}

#[derive(Default, TypePath)]
pub(crate) struct SceneLoader;

impl AssetLoader for SceneLoader {
    type Asset = CrankieScene;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<CrankieScene> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut loader = Loader::new(&context.path().path().to_string_lossy(), &bytes)?;
        while !loader.is_ready() {
            for request in loader.requests() {
                answer(&mut loader, &request.path, context).await;
            }
        }
        let (scene, warnings) = loader.finish_with_warnings()?;
        warnings.iter().for_each(|warning| warn!("{warning}"));
        Ok(scene.into())
    }

    // A typed handle finds this loader whatever the name, so `.toml` and `.json` stay the game's.
    fn extensions(&self) -> &[&str] {
        &["crankie.toml", "crankie.json"]
    }
}

async fn answer(loader: &mut Loader, name: &str, context: &mut LoadContext<'_>) {
    let scene = context.path();
    let path = AssetPath::from_path_buf(name.into()).with_source(scene.source().clone_owned());
    // Bevy applies its `UnapprovedPathMode` to the scene alone, not to what a loader reads.
    if path.is_unapproved() && !scene.is_unapproved() {
        return loader.fail(name, "it lies outside the assets folder; move it inside");
    }
    match context.read_asset_bytes(path).await {
        Ok(bytes) => loader.provide(name, bytes),
        Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => {
            loader.missing(name);
        }
        Err(error) => loader.fail(name, &error.to_string()),
    }
}
