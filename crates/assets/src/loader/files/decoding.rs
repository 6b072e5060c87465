//! Admitting image files within the scene's memory, and decoding them together.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{File, Files, Role, State};
use crate::parallel::map_in_parallel;

impl Files {
    pub fn admit_image(&mut self, bytes: Vec<u8>, role: Role) -> State {
        match crate::decode::measure(&bytes, role == Role::Picture) {
            Ok(memory) => self.pixel_bytes = self.pixel_bytes.saturating_add(memory),
            Err(why) => return State::Failed(why),
        }
        if self.pixel_bytes > crankie_core::limits::PIXEL_BYTES {
            return State::Failed(crate::error::TOO_MANY_PIXELS.into());
        }
        State::Encoded(bytes)
    }

    /// Decodes what has been handed over, unless the load is refused anyway. `report` is told how
    /// many images are left.
    pub fn decode_images(&mut self, report: &(dyn Fn(usize) + Sync)) {
        let is_image = |file: &&File| matches!(file.role, Role::Page | Role::Picture);
        if self.files.values().filter(is_image).any(|file| matches!(file.state, State::Failed(_))) {
            return;
        }
        let encoded = |file: &&mut File| matches!(file.state, State::Encoded(_));
        let jobs: Vec<&mut File> = self.files.values_mut().filter(encoded).collect();
        let left = AtomicUsize::new(jobs.len());
        map_in_parallel(jobs, |file| {
            if let State::Encoded(bytes) = &file.state {
                let plays = file.role == Role::Picture;
                let frames = crate::decode::decode(bytes, file.premultiplied, plays);
                file.state = frames.map_or_else(State::Failed, State::Image);
            }
            report(left.fetch_sub(1, Ordering::Relaxed) - 1);
        });
    }
}
