//! Blend modes as a GPU's blend factors.

use crate::Blend;

/// How a batch's premultiplied colour `s` goes over the destination `d`.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendMode {
    /// `s + d*(1 - sa)`.
    Normal,
    /// `s + d`.
    Add,
    /// `s + d - s*d`.
    Screen,
    /// `s*d + d*(1 - sa)`.
    Multiply,
    /// `s`: blending may be off, though `Normal` gives the same frame. Only a host that
    /// `splits_solid` gets it.
    Opaque,
}

/// What a source or destination colour is multiplied by before the two are added. The values are
/// OpenGL's.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendFactor {
    /// `GL_ZERO`.
    Zero = 0,
    /// `GL_ONE`.
    One = 1,
    /// `GL_ONE_MINUS_SRC_COLOR`.
    OneMinusSrc = 0x301,
    /// `GL_ONE_MINUS_SRC_ALPHA`.
    OneMinusSrcAlpha = 0x303,
    /// `GL_DST_COLOR`.
    Dst = 0x306,
}

impl BlendMode {
    /// Every mode, in the order of their values.
    pub const ALL: [Self; 5] =
        [Self::Normal, Self::Add, Self::Screen, Self::Multiply, Self::Opaque];

    /// The factors of the source and the destination, for premultiplied alpha.
    pub fn factors(self) -> [BlendFactor; 2] {
        use BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
        match self {
            Self::Normal => [One, OneMinusSrcAlpha],
            Self::Add => [One, One],
            Self::Screen => [One, OneMinusSrc],
            Self::Multiply => [Dst, OneMinusSrcAlpha],
            Self::Opaque => [One, Zero],
        }
    }

    /// The factors for the alpha channel. They differ `on_clear_layer`, a texture that is later
    /// laid over the target: light that falls on its clear parts must not hide the target.
    pub fn alpha_factors(self, on_clear_layer: bool) -> [BlendFactor; 2] {
        match self {
            Self::Add | Self::Screen | Self::Multiply if on_clear_layer => {
                [BlendFactor::Zero, BlendFactor::One]
            }
            _ => self.factors(),
        }
    }
}

impl From<Blend> for BlendMode {
    fn from(blend: Blend) -> Self {
        match blend {
            Blend::Normal => Self::Normal,
            Blend::Add => Self::Add,
            Blend::Screen => Self::Screen,
            Blend::Multiply => Self::Multiply,
        }
    }
}
