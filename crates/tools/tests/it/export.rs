//! Exports, as a program with no command line plans them.

use crankie::{Scene, View};
use crankie_tools::encode::Footage;
use crankie_tools::export::{Film, Format, Looping, Note, Options, plan};

use crate::scenes::{hills, paint, scene};

fn planned(options: &Options) -> (Film, Vec<Note>) {
    let text = "background = 'navy'\n[[layer]]\nimage = 'hills'\nvelocity = [-160, 0]";
    let (spec, assets) = scene(text, [("hills", paint([320, 100], hills))]);
    let (scene, mut notes) = (Scene::new(&spec, assets).unwrap(), Vec::new());
    let film = plan(scene, View::new(80, 50).unwrap(), options, &mut |note| notes.push(note));
    (film.unwrap(), notes)
}

#[test]
fn a_loop_is_one_lap_at_a_rate_that_the_format_plays() {
    let mut options = Options::new(Format::Gif);
    let mut looping = Looping::default();
    looping.seconds = Some(2.0);
    (options.fps, options.looping) = (60.0, Some(looping));
    let (film, notes) = planned(&options);
    let slower = Note::SlowerGif { wanted: 60.0, fps: 50.0 };
    assert_eq!(notes, [slower, Note::Loop { seconds: 2.0, frames: 100 }]);
    assert_eq!((film.count(), film.fps()), (100, 50.0));
}

#[test]
fn what_no_command_line_could_ask_for_is_an_error() {
    for fps in [0.0, -1.0, f64::NAN] {
        let (spec, assets) = scene("[[layer]]\ncolor = 'red'", []);
        let mut options = Options::new(Format::Apng);
        options.fps = fps;
        let (scene, view) = (Scene::new(&spec, assets).unwrap(), View::new(8, 8).unwrap());
        assert!(plan(scene, view, &options, &mut drop).is_err());
    }
}
