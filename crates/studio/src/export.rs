//! Loops, packs, and the scene with its art.

use std::io::Write;

use crankie::{Error, Scene, View};
use crankie_tools::encode::{Footage, apng};
use crankie_tools::export::{self, Film, Format, Length, Looping, Note, Options, write_gif};
use crankie_tools::pack::{self, pack};
use serde::{Deserialize, Serialize};

use crate::art::Loading;
use crate::host::Output;
use crate::project::Project;
use crate::{Host, failed};

/// The name of an animation among the outputs.
const ANIMATION: &str = "animation";

/// The options of `crankie render` that the studio offers.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    format: Kind,
    size: [u32; 2],
    pixel_ratio: f64,
    enlarge: u32,
    fps: f64,
    seconds: Option<f64>,
    is_loop: bool,
    max_bytes: Option<u64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Gif,
    Apng,
    Mp4,
    Webm,
}

/// What an export comes to.
#[derive(Serialize)]
pub struct Outline {
    size: [u32; 2],
    fps: f64,
    frames: u64,
    notes: Vec<Note>,
}

impl Outline {
    fn new(film: &Film, notes: Vec<Note>) -> Self {
        Self { size: film.size(), fps: film.fps(), frames: film.count(), notes }
    }
}

pub fn plan(scene: &Scene, settings: &Settings) -> Result<(Film, Outline), Error> {
    let mut options = Options::new(match settings.format {
        Kind::Gif => Format::Gif,
        Kind::Apng => Format::Apng,
        Kind::Mp4 => Format::Mp4,
        Kind::Webm => Format::Webm,
    });
    (options.enlarge, options.fps) = (settings.enlarge, settings.fps);
    if settings.is_loop {
        options.looping.insert(Looping::default()).seconds = settings.seconds;
    } else {
        options.length = settings.seconds.map(Length::Seconds);
    }
    let [width, height] = settings.size;
    let view = View::new(width, height)?.with_pixel_ratio(settings.pixel_ratio)?;
    let mut notes = Vec::new();
    let film = export::plan(scene.clone(), view, &options, &mut |note| notes.push(note))?;
    let outline = Outline::new(&film, notes);
    Ok((film, outline))
}

/// Writes a GIF or an APNG. A video is left to the host, which asks the film for its frames.
pub fn write(project: &Project, text: &str, settings: &Settings) -> Result<(Film, Outline), Error> {
    let (_, scene) = Loading::new(project, text).and_then(|mut it| it.build()).map_err(failed)?;
    let (mut film, Outline { mut notes, .. }) = plan(&scene, settings)?;
    let host = project.host;
    film.on_progress(move |progress| host.progress(progress));
    let create = || Output::create(host, ANIMATION);
    let written = match settings.format {
        Kind::Gif => {
            write_gif(&mut film, settings.max_bytes, || Ok(create()), &mut |note| notes.push(note))
        }
        Kind::Apng => {
            let mut output = create();
            apng::write(&mut film, &mut output).and_then(|()| output.flush())
        }
        Kind::Mp4 | Kind::Webm => Ok(()),
    };
    written.map_err(failed)?;
    let outline = Outline::new(&film, notes);
    Ok((film, outline))
}

pub fn video_frame(host: &dyn Host, film: &mut Film, number: u64) {
    host.write("frame", film.frame(number).as_flattened());
}

pub fn write_pack(project: &Project, text: &str) -> Result<(), Error> {
    let mut loading = Loading::new(project, text).map_err(failed)?;
    let (assets, _) = loading.build().map_err(failed)?;
    for file in pack(loading.loader.spec(), assets, &pack::Options::default())? {
        project.host.write(&file.name, &file.bytes);
    }
    Ok(())
}

/// Of a scene that cannot be read, no one knows what it needs, so it comes with every file.
pub fn write_sources(project: &Project, text: &str) {
    let loading = Loading::new(project, text).ok().filter(|it| it.loader.files().next().is_some());
    let paths = match loading {
        Some(loading) => loading.loader.files().map(|name| project.path_of(name)).collect(),
        None => project.paths.clone(),
    };
    for path in paths {
        if let Some(bytes) = project.host.read(&path) {
            project.host.write(&path, &bytes);
        }
    }
    project.host.write(&project.scene, text.as_bytes());
}
