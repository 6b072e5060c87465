//! A picture as a layer of the scene: its role, and where it stands.

use super::art::Art;
use super::names::Name;
use crate::texel::Texel;

/// The part that a picture plays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The opaque picture behind everything.
    Back,
    /// Its copies lie end to end.
    Layer,
    /// It passes now and then, like a planet.
    Lone,
}

/// A picture, its name and its part.
pub struct Item {
    pub art: Art,
    pub name: Name,
    pub role: Role,
}

/// What lies below a layer's picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Below {
    Nothing,
    /// Its last row goes on.
    Extended,
    /// It repeats.
    Copies,
}

/// A layer as it stands in the scene.
pub struct Placed {
    pub art: Art,
    pub name: Name,
    pub role: Role,
    /// The size at which it is drawn.
    pub size: [u32; 2],
    /// Its top-left corner.
    pub offset: [u32; 2],
    pub below: Below,
}

impl Placed {
    /// The layer at its own size, in the scene's corner.
    pub fn new(Item { art, name, role }: Item) -> Self {
        Self { size: art.size, art, name, role, offset: [0; 2], below: Below::Nothing }
    }

    pub fn scale(&self) -> [f64; 2] {
        [0, 1].map(|a| f64::from(self.size[a]) / f64::from(self.art.size[a]))
    }

    /// The texel near a point of the scene.
    pub fn at(&self, point: [f64; 2]) -> Texel {
        let [across, down] =
            [0, 1].map(|a| (point[a] - f64::from(self.offset[a])) / f64::from(self.size[a]));
        let down = match self.below {
            Below::Nothing => down,
            Below::Extended => down.min(1.0 - 1e-9),
            Below::Copies => down.fract(),
        };
        self.art
            .near([if self.role == Role::Lone { across } else { across - across.floor() }, down])
    }
}

/// The design rectangle.
#[derive(Clone, Copy)]
pub struct Design {
    pub size: [u32; 2],
    /// The axis along which the layers travel.
    pub axis: usize,
}

impl Design {
    /// A pack that is higher than wide rolls downward, if all of its layers tile that way.
    pub fn new(size: [u32; 2], layers: &[Placed]) -> Self {
        let rolls = |layer: &Placed| {
            layer.role == Role::Lone || layer.art.tiles[1] && layer.size[0] == size[0]
        };
        Self { size, axis: usize::from(size[1] > size[0] && layers.iter().all(rolls)) }
    }
}
