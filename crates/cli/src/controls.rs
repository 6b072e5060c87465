//! The options with which `render` and `play` stand in for a game.

use crankie::Param;
use crankie_tools::controls::Controls;

use crate::values;

/// Each replaces what the scene writes.
#[derive(clap::Args)]
pub struct ControlArgs {
    /// The camera's position, in scene units [default: the scene's, or 0,0]
    #[arg(long, value_name = "X,Y", value_parser = values::point, allow_hyphen_values = true)]
    camera: Option<[f64; 2]>,

    /// The camera's zoom; 2 is twice as large [default: the scene's, or 1]
    #[arg(long, value_name = "Z", value_parser = values::positive)]
    zoom: Option<f64>,

    /// The camera's angle, in degrees clockwise [default: the scene's, or 0]
    #[arg(long, value_name = "DEGREES", value_parser = values::finite, allow_hyphen_values = true)]
    camera_angle: Option<f64>,

    /// Give one of the scene's params a number or a colour (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = values::param)]
    set: Vec<(String, Param)>,
}

impl ControlArgs {
    /// What they set. Of two values for one parameter, the later counts.
    pub fn controls(&self) -> Controls {
        let mut controls = Controls::default();
        (controls.camera, controls.zoom) = (self.camera, self.zoom);
        controls.camera_angle = self.camera_angle;
        controls.params.extend(self.set.iter().cloned());
        controls
    }
}
