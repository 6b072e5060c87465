//! What the studio's pages ask of crankie: one [`Request`] in, JSON and files out.
//!
//! Everything is done by `crankie-tools`, the loader and the compositor, as in the command. The
//! browser tests in `studio/tests` cover this crate.

#[cfg(target_family = "wasm")]
mod abi;
mod add;
mod art;
mod export;
mod fonts;
mod host;
mod preview;
mod project;
mod request;
mod review;
mod start;
mod tracks;

use crankie::Error;
use crankie_tools::edit::apply_to_text;
use crankie_tools::export::Film;
use serde::Serialize;
use serde_json::Value;

pub use host::Host;
use preview::Preview;
use project::Project;
pub use request::Request;
use review::Review;

/// One worker's state.
pub struct Studio {
    project: Project,
    preview: Preview,
    review: Option<Review>,
    /// The video whose frames the host is encoding.
    film: Option<Film>,
}

impl Studio {
    /// A studio with no files yet.
    pub fn new(host: &'static dyn Host) -> Self {
        let project = Project { host, scene: String::new(), paths: Vec::new() };
        Self { project, preview: Preview::default(), review: None, film: None }
    }

    /// Does what is asked. Pictures and other files go to the host, and the rest is the reply.
    pub fn answer(&mut self, request: Request) -> Result<Value, Error> {
        let Self { project, preview, review, film } = self;
        let too_early = || Error::new("nothing has been loaded yet");
        match request {
            Request::Project { scene, paths, has_changed } => {
                (project.scene, project.paths) = (scene, paths);
                if has_changed {
                    *preview = Preview::default();
                }
                reply(())
            }
            Request::Starts => reply(start::choices(project)?),
            Request::Start { from } => reply(start::start(project, &from)?),
            Request::Load { text } => reply(preview.load(project, &text)),
            Request::Edit { text, changes } => {
                reply(fonts::keep_with_scene(project, &text, apply_to_text(&text, &changes)?)?)
            }
            Request::Add { text, paths } => reply(add::add(project, &text, &paths)?),
            Request::Frame { at } => reply(preview.frame(project.host, at)?),
            Request::Pick { at, point, preferred } => reply(preview.pick(at, point, preferred)?),
            Request::Tracks { time } => reply(tracks::values(preview.backdrop_at(time)?)),
            Request::Survey { text, size } => {
                *review = None;
                reply(review.insert(Review::load(project, &text)?).survey(project, size)?)
            }
            Request::Check => reply(review.as_ref().ok_or_else(too_early)?.findings(project)?),
            Request::Seamless { layer, axis } => {
                reply(preview.seamless(project, layer, axis == "y")?)
            }
            Request::Plan { settings } => {
                reply(export::plan(preview.backdrop_at(0.0)?.scene(), &settings)?.1)
            }
            Request::Export { text, settings } => {
                let (planned, outline) = export::write(project, &text, &settings)?;
                *film = Some(planned);
                reply(outline)
            }
            Request::VideoFrame { number } => {
                export::video_frame(project.host, film.as_mut().ok_or_else(too_early)?, number);
                reply(())
            }
            Request::Pack { text } => reply(export::write_pack(project, &text)?),
            Request::Save { text } => {
                export::write_sources(project, &text);
                reply(())
            }
        }
    }
}

fn reply(value: impl Serialize) -> Result<Value, Error> {
    serde_json::to_value(value).map_err(failed)
}

fn failed(error: impl ToString) -> Error {
    Error::new(error.to_string())
}
