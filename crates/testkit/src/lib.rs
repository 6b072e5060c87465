//! What the tests of every renderer and host share: a plain, slow reference renderer, made-up art,
//! random scenes, scenes for all hosts to draw and to time, and the comparison of pictures.

pub mod art;
mod compare;
mod hosts;
mod random;
mod reference;
mod shot;
pub mod snippets;
pub mod workloads;

use crankie_core::spec::SceneSpec;
use crankie_core::{Assets, Backdrop, Error, Scene, View};
use serde_json::Value;

pub use compare::{Difference, Tolerance, assert_close};
pub use hosts::{HostScene, write_host_scenes};
pub use random::{Case, Features, Scales};
pub use reference::{for_each_picture, reference};
pub use shot::Shot;

/// A scene in TOML whose pictures are `art`, by name, or the error that it has.
pub fn try_scene(toml: &str, art: &[(&str, Shot)]) -> Result<Scene, Error> {
    let spec = toml::from_str(toml).map_err(|error| Error::new(error.message()))?;
    with_art(&spec, art)
}

/// A scene in TOML whose pictures are `art`, by name, playing at time 0.
#[track_caller]
pub fn backdrop(toml: &str, art: &[(&str, Shot)]) -> Backdrop {
    Backdrop::new(try_scene(toml, art).expect("the test's scene is valid"))
}

/// A legal scene whose 256 layers need 1.4 GB of textures, and the art that it calls `a.png`.
pub fn too_large_for_quads() -> (String, Shot) {
    let sprite = |index| format!("s{index} = {{ image = 'a.png', rect = [0, 0, 1200, 1200] }}\n");
    let layer = |index| format!("[[layer]]\nimage = 's{index}'\nopacity = 0.5\n");
    let parts: String = (0..256).map(sprite).chain((0..256).map(layer)).collect();
    (format!("size = [480, 270]\n[sprites]\n{parts}"), art::waves([1200, 1200], 1))
}

/// An output of this size.
#[track_caller]
pub fn view(width: u32, height: u32) -> View {
    View::new(width, height).expect("the test's size is valid")
}

fn with_art(spec: &SceneSpec, art: &[(&str, Shot)]) -> Result<Scene, Error> {
    let sprites =
        art.iter().map(|(name, shot)| ((*name).to_owned(), shot.image().into())).collect();
    Scene::new(spec, Assets { sprites, ..Assets::default() })
}

/// A JSON table with `more` keys.
fn with(mut table: Value, more: Value) -> Value {
    more.as_object().into_iter().flatten().for_each(|(key, value)| table[key] = value.clone());
    table
}
