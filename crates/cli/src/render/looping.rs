//! `--loop`: picks the length, and reports what fitting changed.

use anyhow::Result;
use crankie::Scene;
use crankie::looping::{Change, Loop, Looper, Misfits, Movement, TrackId};
use crankie_tools::export::Timeline;
use crankie_tools::wording::{counted, short};

use super::args::TimingArgs;
use super::format::Format;
use crate::message::{say, wrong_call};

/// The longest loop that is picked unasked.
const LONGEST_UNASKED: f64 = 60.0;
/// The shortest loop with a dissolve that is picked unasked.
const SHORTEST_DISSOLVED: f64 = 10.0;
/// The longest loop that is suggested.
const LONGEST_SUGGESTED: f64 = 3600.0;

/// Fits the scene to a loop of whole frames, as `--loop` asks.
pub fn fit(looper: &Looper<'_>, timing: &TimingArgs, format: &Format, fps: f64) -> Result<Loop> {
    let misfits = if timing.hold { Misfits::Hold } else { Misfits::Dissolve };
    let seconds = timing.loop_seconds.flatten().unwrap_or_else(|| best_length(looper, fps));
    let frames = Timeline::frames_in(seconds, fps).map_err(wrong_call)?;
    let fitted = looper.fit(frames as f64 / fps, misfits).map_err(wrong_call)?;

    let length = short(fitted.seconds);
    if *format == Format::Png {
        say(format_args!(
            "A PNG holds one frame, so this is a still of a loop of {length} s. For the whole \
             loop, number the files as in a_%04d.png, or write .apng."
        ));
    } else {
        say(format_args!("A loop of {length} s, {}.", counted(frames as usize, "frame")));
    }
    for change in &fitted.changes {
        say(describe(change, &fitted.scene, misfits));
    }
    let was_picked = timing.loop_seconds == Some(None);
    if was_picked
        && fitted.changes.iter().any(|change| change.movement != Movement::Weather)
        && let Some(seconds) = looper.shortest_unchanged(fps, LONGEST_UNASKED)
    {
        say(format_args!("--loop {} would keep the layers' rates exactly.", short(seconds)));
    }
    if fitted.dissolve_seconds > 0.0 {
        let seconds = short(fitted.dissolve_seconds);
        say(format_args!(
            "The last {seconds} s dissolve into the start; --hold keeps those still instead."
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

fn best_length(looper: &Looper<'_>, fps: f64) -> f64 {
    let best = |min| looper.best_between(fps, min, LONGEST_UNASKED);
    best(0.0).filter(|&seconds| looper.is_exact(seconds)).unwrap_or_else(|| {
        say(format_args!(
            "No loop of up to {LONGEST_UNASKED} s fits everything; taking the one that most fits."
        ));
        best(SHORTEST_DISSOLVED).unwrap_or(SHORTEST_DISSOLVED)
    })
}

fn describe(
    &Change { layer, movement, from, to, follows, .. }: &Change,
    scene: &Scene,
    misfits: Misfits,
) -> String {
    let layer = layer.map_or("the scene".into(), |index| {
        let name = scene.layers()[index].name.as_ref();
        name.map_or_else(|| format!("layer[{index}]"), |name| format!("layer `{name}`"))
    });
    let track = |id| match id {
        TrackId::Key(property) => format!("`{}` track", property.name()),
        TrackId::Param(index) => format!("parameter `{}`", scene.params()[index].name),
    };
    let (what, unit) = match movement {
        Movement::Travel => ("speed".into(), "units/s"),
        Movement::SlowBand => ("slowest band's speed".into(), "units/s"),
        Movement::Weather => ("its pictures' middle speed".into(), "units/s"),
        Movement::Spin => ("spin".into(), "turns/s"),
        Movement::Sway => ("sway".into(), "cycles/s"),
        Movement::Flutter => ("flutter".into(), "cycles/s"),
        Movement::Twinkle => ("twinkle".into(), "cycles/s"),
        Movement::Track(id) => (track(id), "cycles/s"),
        Movement::EndingTrack(id) => {
            let outcome = if misfits == Misfits::Hold { "is held still" } else { "dissolves" };
            return format!("  {layer}: {} ends at {} s, and {outcome}", track(id), short(from));
        }
        _ => ("animation".into(), "cycles/s"),
    };
    let changed = |to| format!("-> {} {unit} ({:+.1}%)", short(to), (to / from - 1.0) * 100.0);
    let outcome = match (to, misfits) {
        (Some(to), _) => changed(to),
        (None, _) if let Some(to) = follows => {
            format!("{} like the layers of its speed, and dissolves", changed(to))
        }
        (None, Misfits::Dissolve) => format!("{unit} is kept, and dissolves"),
        (None, Misfits::Hold) => format!("{unit} does not fit, and is held still"),
    };
    format!("  {layer}: {what} {} {outcome}", short(from))
}
