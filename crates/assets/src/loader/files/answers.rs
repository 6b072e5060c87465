//! From a host's answer to the state of a file, within the limits on all files together.

use crankie_core::limits::{DESCRIPTION_BYTES, FILE_BYTES};
use crankie_core::nearest;

use super::{Files, MAX_DETAILED_PROBLEMS, Role, State};
use crate::formats::Application;
use crate::map::MapFile;
use crate::paths;

impl Files {
    /// What to record for a file's bytes. Borrowed ones are copied only if within the limits.
    pub fn admit(
        &mut self,
        path: &str,
        role: Role,
        bytes: impl AsRef<[u8]> + Into<Vec<u8>>,
    ) -> State {
        #[cfg(feature = "atlas")]
        if role == Role::Atlas {
            return self.admit_atlas(path, bytes.as_ref());
        }
        if let Some(why) = Application::of_path(path).and_then(Application::refusal) {
            return State::Unreadable(why);
        }
        let length = bytes.as_ref().len() as u64;
        if let Err(why) = self.check_room(path, length) {
            return State::Failed(why);
        }
        if role == Role::Map {
            self.map_bytes += length;
            return State::Map(MapFile::read(path, bytes.as_ref()).map(Box::new));
        }
        self.file_bytes += length;
        match role {
            #[cfg(feature = "text")]
            Role::Font => {
                crate::text::read_font(bytes.into()).map_or_else(State::Failed, State::Font)
            }
            #[cfg(feature = "_layered")]
            Role::Layered => crate::LayeredFile::open(path, bytes.into())
                .map(Box::new)
                .map_or_else(State::Failed, State::Layered),
            _ => self.admit_image(bytes.into(), role),
        }
    }

    /// What to record for a file that the host could not read or decode.
    pub fn failure(path: &str, reason: &str) -> State {
        State::Failed(match Application::of_path(path).and_then(Application::refusal) {
            Some(why) => format!("{why} ({reason})"),
            None => format!("could not be read: {reason}"),
        })
    }

    /// What to record for a missing file, given the names in its folder.
    pub fn absence(&mut self, path: &str, siblings: &[String]) -> State {
        let name = paths::file_name(path);
        let others = || siblings.iter().map(String::as_str).filter(|&sibling| sibling != name);
        let folded = paths::folded(name);
        let mut same_but_for_case = others().filter(|sibling| paths::folded(sibling) == folded);
        if let (Some(actual), None) = (same_but_for_case.next(), same_but_for_case.next()) {
            return State::Recased(paths::resolve(path, actual));
        }
        let meant = self.suggests().then(|| nearest(name, others())).flatten();
        self.missing += 1;
        State::Missing(meant.map(str::to_owned))
    }

    /// Whether the next missing file gets a suggestion.
    pub fn suggests(&self) -> bool {
        self.missing < MAX_DETAILED_PROBLEMS
    }

    /// Refuses a file of this length, which need not have been read yet.
    pub fn check_room(&self, path: &str, length: u64) -> Result<(), String> {
        match self.awaited(path) {
            #[cfg(feature = "atlas")]
            Some(Role::Atlas) => return check_description(length, ""),
            Some(Role::Map) => {
                return check_description(
                    self.map_bytes.saturating_add(length),
                    ", with the scene's other maps and tilesets",
                );
            }
            #[cfg(feature = "_layered")]
            Some(Role::Layered) => crate::layered::check_length(length)?,
            _ => {}
        }
        if length <= FILE_BYTES - self.file_bytes {
            return Ok(());
        }
        Err(format!(
            "may be {} MB at most, with the scene's other images and fonts",
            FILE_BYTES >> 20
        ))
    }

    #[cfg(feature = "atlas")]
    fn admit_atlas(&mut self, path: &str, bytes: &[u8]) -> State {
        State::Atlas(crate::atlas::Atlas::read(path, bytes).and_then(|atlas| {
            self.atlas_frames += atlas.weight();
            let within = crate::atlas::check_limits(0, self.atlas_frames);
            within.map(|()| atlas).map_err(|why| crate::Problem::in_file(path, why))
        }))
    }

    #[cfg(not(feature = "images"))]
    fn admit_image(&mut self, _: Vec<u8>, _: Role) -> State {
        State::Failed("was handed over undecoded, but crankie's `images` feature is off".into())
    }

    #[cfg(not(feature = "images"))]
    pub fn decode_images(&mut self, _: &(dyn Fn(usize) + Sync)) {}
}

fn check_description(length: u64, together: &str) -> Result<(), String> {
    match length <= DESCRIPTION_BYTES as u64 {
        true => Ok(()),
        false => Err(format!("may be {} MB at most{together}", DESCRIPTION_BYTES >> 20)),
    }
}
