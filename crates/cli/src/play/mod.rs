//! `crankie play`: a scene in a window that follows its files.

mod keys;
mod pace;
mod panel;
mod params;
mod player;
mod watch;
mod window;

use std::path::PathBuf;
use std::thread;

use anyhow::{Result, anyhow};
use clap::ValueHint;
use crankie::{Backdrop, Scene, Time};
use winit::event_loop::{EventLoop, EventLoopProxy};

use self::player::Player;
use self::watch::Watch;
use self::window::App;
use crate::controls::ControlArgs;
use crate::message::{say, wrong_call};
use crate::source::{Loaded, Source};
use crate::values;

/// The arguments of `crankie play`.
#[derive(clap::Args)]
#[command(after_help = format!("In the window:\n{}", textwrap::indent(keys::HELP, "  ")))]
pub struct Args {
    /// A scene file, or images from back to front [default: the built-in scene]
    #[arg(value_name = "SCENE", value_hint = ValueHint::FilePath)]
    inputs: Vec<PathBuf>,

    /// The window's first size, in logical pixels [default: the scene's shape, at a size that suits]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<[u32; 2]>,

    /// The time to start at, in seconds
    #[arg(long, value_name = "S", default_value = "0", value_parser = values::seconds, allow_hyphen_values = true)]
    time: Time,

    #[command(flatten)]
    controls: ControlArgs,
}

/// Shows the window until it is closed.
pub fn run(args: Args) -> Result<()> {
    let source = Source::new(&args.inputs)?;
    let Loaded { scene, files } = source.load();
    let mut backdrop = Backdrop::new(scene?);
    args.controls.controls().apply(&mut backdrop).map_err(wrong_call)?;
    backdrop.seek_to(args.time);
    let player = Player::new(backdrop);
    let events = EventLoop::with_user_event().build().map_err(|error| {
        anyhow!(
            "cannot open a window; with no display, try `crankie render -o picture.png`\n({error})"
        )
    })?;
    let mut app = App::new(player, source.name(), args.size);
    if !files.is_empty() {
        match Watch::new().and_then(|mut watch| watch.follow(&files).map(|_| watch)) {
            Ok(watch) => {
                let window = events.create_proxy();
                thread::spawn(move || reload_on_save(&source, watch, &window));
            }
            Err(error) => say(format_args!("warning: saving will not reload the scene: {error}")),
        }
    }
    events.run_app(&mut app)?;
    app.outcome()
}

/// Loads away from the window's thread, so that the picture moves on meanwhile.
fn reload_on_save(source: &Source, mut watch: Watch, window: &EventLoopProxy<Result<Scene>>) {
    // In the renderer's pool, a frame would wait behind a large image being decoded.
    let Ok(decoders) = rayon::ThreadPoolBuilder::new().build() else { return };
    loop {
        watch.wait();
        loop {
            let Loaded { scene, files } = decoders.install(|| source.load());
            let newly_watched = watch.follow(&files).unwrap_or_else(|error| {
                say(format_args!("warning: some files are not watched: {error}"));
                false
            });
            // A file that was not watched yet may have been saved since it was looked for.
            if !newly_watched {
                if window.send_event(scene).is_err() {
                    return;
                }
                break;
            }
        }
    }
}
