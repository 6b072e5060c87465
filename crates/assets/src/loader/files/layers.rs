//! Flattening the pictures that a scene takes from layered files.

use crankie_core::Error;
use crankie_core::limits::PIXEL_BYTES;

use super::{Files, LayerKey, State};
use crate::layered::{Budget, LayeredFile, Plan};
use crate::parallel::map_in_parallel;
use crate::paths;

impl Files {
    /// All are planned before any is drawn, so that a refusal comes before the memory is taken.
    pub fn flatten_layers(&mut self) {
        let mut budget =
            Budget { bytes: PIXEL_BYTES.saturating_sub(self.pixel_bytes), ..Budget::default() };
        let wanted = std::mem::take(&mut self.selections);
        let mut planned = Vec::new();
        for (written, selector) in &wanted {
            if let (path, State::Layered(file)) = self.get(written) {
                planned.push((
                    (path.to_owned(), selector.clone()),
                    &**file,
                    file.plan(selector.as_deref(), &mut budget),
                ));
            }
        }
        let plans = || planned.iter().filter_map(|(.., plan)| plan.as_ref().ok());
        let is_refused = plans().count() < planned.len();
        let pixel_bytes: u64 = plans().map(|plan| 4 * plan.pixels).sum();
        let fit_together = plans().map(|plan| 4 * plan.cost.peak).sum::<u64>() <= budget.bytes;

        let draw = |(key, file, plan): (LayerKey, &LayeredFile, Result<Plan, String>)| {
            let drawn = plan.and_then(|plan| match is_refused {
                true => Ok((None, Vec::new())),
                false => Ok((Some(file.draw(&plan)?), plan.differences)),
            });
            let picture = match drawn {
                Ok((sprite, differences)) => (Ok(sprite), differences),
                Err(why) => {
                    (Err(Error::new(format!("`{}` {why}", paths::file_name(&key.0)))), Vec::new())
                }
            };
            (key, picture)
        };
        let drawn = match fit_together {
            true => map_in_parallel(planned, draw),
            false => planned.into_iter().map(draw).collect(),
        };
        self.flattened.extend(drawn);
        self.pixel_bytes += pixel_bytes;
    }
}
