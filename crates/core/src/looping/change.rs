//! What fitting reports.

use crate::scene::Property;

/// One of the ways in which a scene moves. Rates are in cycles a second, unless they say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Movement {
    /// A layer's velocity. The rate is its speed, in units a second.
    Travel,
    /// The travel of the slower of its outermost bands, in units a second.
    SlowBand,
    /// The travel of scattered pictures with speeds of their own: the middle one's, in units a second.
    Weather,
    /// Its spin. A cycle is a whole turn.
    Spin,
    /// Its sway.
    Sway,
    /// The flutter of its scattered pictures.
    Flutter,
    /// Their twinkle.
    Twinkle,
    /// An animation that it shows.
    Animation,
    /// A track with a `period`.
    Track(TrackId),
    /// A track with no `period`, which fits no loop. In place of a rate stands the time of its end.
    EndingTrack(TrackId),
}

/// What a track drives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrackId {
    /// A key of a layer or of the scene.
    Key(Property),
    /// The parameter with this index.
    Param(usize),
}

/// What fitting did to one movement.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The layer's index. What moves the whole scene has none.
    pub layer: Option<usize>,
    /// What moves.
    pub movement: Movement,
    /// Its rate as written.
    pub from: f64,
    /// Its rate in the loop, or `None` if it does not fit.
    pub to: Option<f64>,
    /// If it does not fit, the speed that it takes to keep up with layers of its speed that do.
    pub follows: Option<f64>,
}

impl Change {
    pub(super) fn new(
        layer: Option<usize>,
        movement: Movement,
        from: f64,
        to: Option<f64>,
    ) -> Self {
        Self { layer, movement, from, to, follows: None }
    }
}
