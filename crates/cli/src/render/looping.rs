//! `--loop`: picks the length, and reports what fitting changed.

use anyhow::Result;
use crankie::looping::{Change, Loop, Looper, Misfits, Movement};
use crankie::{Scene, View};

use super::timeline::frames_in;
use crate::message::{WrongCall, say, short};

/// The longest loop that is picked unasked.
const LONGEST_UNASKED: f64 = 60.0;
/// The lengths to pick from where every loop that short needs a dissolve.
const COMPROMISE: [f64; 2] = [10.0, 20.0];
/// The longest loop that is suggested.
const LONGEST_SUGGESTED: f64 = 3600.0;

/// Fits the scene to a loop of whole frames: as near to `wanted` seconds as can be, or the shortest.
pub fn fit(
    scene: &Scene,
    view: &View,
    wanted: Option<f64>,
    fps: f64,
    misfits: Misfits,
) -> Result<Loop> {
    let looper = Looper::new(scene, view);
    let [least, most] = COMPROMISE;
    let seconds = wanted.or_else(|| looper.shortest_exact(fps, LONGEST_UNASKED)).unwrap_or_else(|| {
        say(format_args!("No loop of up to {LONGEST_UNASKED} s fits every layer; taking the best of {least} to {most} s."));
        looper.best_between(fps, least, most).unwrap_or(least)
    });
    let frames = frames_in(seconds, fps)?;
    let fitted =
        looper.fit(frames as f64 / fps, misfits).map_err(|error| WrongCall(error.to_string()))?;

    let plural = if frames == 1 { "" } else { "s" };
    say(format_args!("A loop of {} s, {frames} frame{plural}.", short(fitted.seconds)));
    for change in &fitted.changes {
        say(describe(change, scene, misfits));
    }
    if fitted.dissolve_seconds > 0.0 {
        let seconds = short(fitted.dissolve_seconds);
        say(format_args!(
            "The last {seconds} s dissolve into the start; --hold keeps those layers still instead."
        ));
    }
    if fitted.changes.iter().any(|change| change.to.is_none()) {
        match looper.nearest_exact(fitted.seconds, fps, LONGEST_SUGGESTED.max(2.0 * fitted.seconds))
        {
            Some(exact) => say(format_args!(
                "The nearest length that needs no dissolve is --loop {}.",
                short(exact)
            )),
            None => say("No length of up to an hour does without a dissolve."),
        }
    }
    Ok(fitted)
}

fn describe(
    &Change { layer, movement, from, to }: &Change,
    scene: &Scene,
    misfits: Misfits,
) -> String {
    let name = scene.layers()[layer].name.as_ref();
    let layer = name.map_or_else(|| format!("layer[{layer}]"), |name| format!("layer `{name}`"));
    let (what, unit) = match movement {
        Movement::Travel => ("speed", "units/s"),
        Movement::SlowBand => ("slowest band's speed", "units/s"),
        Movement::Sway => ("sway", "cycles/s"),
        Movement::Animation => ("animation", "cycles/s"),
    };
    let outcome = match (to, misfits) {
        (Some(to), _) => format!("-> {} {unit} ({:+.1}%)", short(to), (to / from - 1.0) * 100.0),
        (None, Misfits::Dissolve) => format!("{unit} is kept, and dissolves"),
        (None, Misfits::Hold) => format!("{unit} does not fit, and is held still"),
    };
    format!("  {layer}: {what} {} {outcome}", short(from))
}
