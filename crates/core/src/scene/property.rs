//! The keys that a track or a game can change.

use crate::number::{Bounds, DISTANCE, FACTOR, FRACTION, POSITIVE};
use crate::track::{Track, Value};

/// A key that a track can drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the key of its name")]
pub enum Property {
    Opacity,
    Tint,
    Haze,
    Color,
    Gradient,
    Offset,
    Scale,
    Angle,
    Speed,
    Amount,
    Background,
    Camera,
    Zoom,
    CameraAngle,
    /// A parameter's own value.
    Param,
}

impl Property {
    /// The key, as a scene writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Opacity => "opacity",
            Self::Tint => "tint",
            Self::Haze => "haze",
            Self::Color => "color",
            Self::Gradient => "gradient",
            Self::Offset => "offset",
            Self::Scale => "scale",
            Self::Angle => "angle",
            Self::Speed => "speed",
            Self::Amount => "amount",
            Self::Background => "background",
            Self::Camera => "camera",
            Self::Zoom => "zoom",
            Self::CameraAngle => "camera_angle",
            Self::Param => "value",
        }
    }

    pub(crate) fn is_color(self) -> bool {
        matches!(self, Self::Tint | Self::Haze | Self::Color | Self::Background)
    }

    /// What each channel of its value may be.
    pub(crate) fn bounds(self) -> Bounds {
        match self {
            Self::Opacity | Self::Amount => FRACTION,
            Self::Scale | Self::Zoom => POSITIVE,
            Self::Speed => FACTOR,
            _ => DISTANCE,
        }
    }

    /// Holds a value within its bounds, which a parameter knows nothing of.
    pub(crate) fn clamp(self, value: Value) -> Value {
        let Bounds(min, max) = self.bounds();
        value.map(|channel| channel.clamp(min, max))
    }
}

/// The tracks of a scene or of a layer.
#[derive(Clone, Debug, Default)]
pub struct Tracks(pub(crate) Vec<(Property, Track)>);

impl Tracks {
    /// The track that drives `property`. A `speed` has one even if it is a plain number.
    pub fn get(&self, property: Property) -> Option<&Track> {
        self.iter().find(|(own, _)| *own == property).map(|(_, track)| track)
    }

    /// Each track, with what it drives.
    pub fn iter(&self) -> impl Iterator<Item = (Property, &Track)> {
        self.0.iter().map(|(property, track)| (*property, track))
    }

    /// Whether a track changes `property`.
    pub fn change(&self, property: Property) -> bool {
        self.get(property).is_some_and(Track::changes)
    }
}
