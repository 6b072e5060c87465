//! Refuses a scene that has too much of something, before any of its art is read.

use super::Scene;
use crate::checker::Checker;
use crate::spec::{Frames, SceneSpec, too_many_layers};
use crate::{Error, limits};

impl Scene {
    /// Refuses a scene with too many layers, scattered pictures or pictures in a list. It needs no
    /// art, so a loader can call it before reading any.
    pub fn check_limits(spec: &SceneSpec) -> Result<(), Error> {
        Checker::run(|check| {
            check.key("layer", |check| check_layers(spec, check))?;
            check.key("sprites", |check| {
                for (name, sprite) in &spec.sprites {
                    if let Some(Frames::List(frames)) = &sprite.frames {
                        check.key(name, |check| check_list("frames", frames, 0, check))?;
                    }
                }
                Some(())
            })
        })
    }
}

fn check_layers(spec: &SceneSpec, check: &mut Checker) -> Option<()> {
    if spec.layers.len() > limits::LAYERS {
        return check.item(limits::LAYERS, |check| check.fail(too_many_layers()));
    }
    let (mut scattered, max) = (0, u64::from(limits::SCATTERED));
    for (index, layer) in spec.layers.iter().enumerate() {
        check.item(index, |check| {
            check_list("images", layer.images.as_deref().unwrap_or_default(), 0, check)?;
            check_list("lead_in", layer.lead_in.as_deref().unwrap_or_default(), 0, check)?;
            let Some(scatter) = &layer.scatter else { return Some(()) };
            scattered += u64::from(scatter.count.0);
            check.key("scatter", |check| {
                if scattered > max {
                    let message =
                        format_args!("a scene may scatter {max} pictures, not {scattered}");
                    return check.fail_at("count", message);
                }
                check_list("images", &scatter.images, 0, check)
            })
        })?;
    }
    Some(())
}

/// Refuses a list of fewer than `min` pictures, or of too many.
pub(super) fn check_list(
    key: &str,
    names: &[String],
    min: usize,
    check: &mut Checker,
) -> Option<()> {
    let (count, max) = (names.len(), limits::FRAMES);
    if (min..=max).contains(&count) {
        return Some(());
    }
    check.fail_at(key, format_args!("the list takes 1 to {max} pictures, not {count}"))
}
