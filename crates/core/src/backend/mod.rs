//! What only a renderer needs. A [`Placer`] turns a backdrop into [`Placement`]s for one view.

mod axis;
mod coverage;
mod gradient;
mod paint;
mod placement;
mod sprites;
mod transform;

pub use crate::place::Placer;
pub use axis::{Axis, Tiling};
pub use coverage::Coverage;
pub(crate) use coverage::Seen;
pub use gradient::{Gradient, Stop};
pub use paint::Paint;
pub use placement::{Clip, Placement, Scaling, Shape, TiledImage};
pub use sprites::{Instance, Sprites};
pub use transform::{Plane, Rotation};
