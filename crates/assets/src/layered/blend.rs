//! The blend modes of paint programs, by the formulas of the W3C's "Compositing and Blending".

use crankie_core::Blend;

use crate::texel::over;

/// Not every format has every mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BlendMode {
    /// A group's members are mixed with what is behind the group, each by its own mode.
    PassThrough,
    Normal,
    Multiply,
    Screen,
    Add,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    LinearBurn,
    HardLight,
    SoftLight,
    VividLight,
    LinearLight,
    PinLight,
    HardMix,
    Difference,
    Exclusion,
    Subtract,
    Divide,
    DarkerColor,
    LighterColor,
    Hue,
    Saturation,
    Color,
    Luminosity,
}

type Rgb = [f32; 3];

impl BlendMode {
    /// The same mode in a scene, which has only those that every host can draw.
    pub fn in_scene(self) -> Option<Blend> {
        match self {
            Self::PassThrough | Self::Normal => Some(Blend::Normal),
            Self::Multiply => Some(Blend::Multiply),
            Self::Screen => Some(Blend::Screen),
            Self::Add => Some(Blend::Add),
            _ => None,
        }
    }

    /// The mode that CSS calls `name`, as SVG and OpenRaster do.
    pub fn from_css(name: &str) -> Option<Self> {
        Some(match name {
            "multiply" => Self::Multiply,
            "screen" => Self::Screen,
            "overlay" => Self::Overlay,
            "darken" => Self::Darken,
            "lighten" => Self::Lighten,
            "color-dodge" => Self::ColorDodge,
            "color-burn" => Self::ColorBurn,
            "hard-light" => Self::HardLight,
            "soft-light" => Self::SoftLight,
            "difference" => Self::Difference,
            "exclusion" => Self::Exclusion,
            "hue" => Self::Hue,
            "saturation" => Self::Saturation,
            "color" => Self::Color,
            "luminosity" => Self::Luminosity,
            _ => return None,
        })
    }

    pub fn is_normal(self) -> bool {
        matches!(self, Self::PassThrough | Self::Normal)
    }

    /// One straight RGBA texel over another, in this mode. If it `is_eager`, as in Aseprite, the mode
    /// counts for more over a translucent backdrop.
    #[inline]
    pub fn apply(self, mut source: [u8; 4], backdrop: [u8; 4], is_eager: bool) -> [u8; 4] {
        if source[3] == 0 {
            return backdrop;
        }
        if !self.is_normal() {
            let unit = |texel: [u8; 4]| [0, 1, 2].map(|c| f32::from(texel[c]) / 255.0);
            let (own, share) = (unit(source), f32::from(backdrop[3]) / 255.0);
            let share =
                share + f32::from(is_eager) * (1.0 - share) * share * f32::from(source[3]) / 255.0;
            for (c, mixed) in self.mix(unit(backdrop), own).into_iter().enumerate() {
                source[c] =
                    ((own[c] + (mixed.clamp(0.0, 1.0) - own[c]) * share) * 255.0 + 0.5) as u8;
            }
        }
        over(source, backdrop)
    }

    fn mix(self, back: Rgb, front: Rgb) -> Rgb {
        let each = |mix: fn(f32, f32) -> f32| [0, 1, 2].map(|c| mix(back[c], front[c]));
        match self {
            Self::PassThrough | Self::Normal => front,
            Self::Multiply => each(|b, f| b * f),
            Self::Screen => each(|b, f| b + f - b * f),
            Self::Add => each(|b, f| b + f),
            Self::Overlay => each(|b, f| hard_light(f, b)),
            Self::Darken => each(f32::min),
            Self::Lighten => each(f32::max),
            Self::ColorDodge => each(dodge),
            Self::ColorBurn => each(burn),
            Self::LinearBurn => each(|b, f| b + f - 1.0),
            Self::HardLight => each(hard_light),
            Self::SoftLight => each(soft_light),
            Self::VividLight => each(|b, f| match f {
                0.0 | 1.0 => f,
                ..=0.5 => burn(b, 2.0 * f),
                _ => dodge(b, 2.0 * f - 1.0),
            }),
            Self::LinearLight => each(|b, f| b + 2.0 * f - 1.0),
            Self::PinLight => each(|b, f| b.min(2.0 * f).max(2.0 * f - 1.0)),
            Self::HardMix => each(|b, f| f32::from(b + f > 1.001 || b + f > 0.999 && b > f)),
            Self::Difference => each(|b, f| (b - f).abs()),
            Self::Exclusion => each(|b, f| b + f - 2.0 * b * f),
            Self::Subtract => each(|b, f| b - f),
            Self::Divide => each(|b, f| dodge(b, 1.0 - f)),
            Self::DarkerColor if luminosity(front) < luminosity(back) => front,
            Self::LighterColor if luminosity(front) > luminosity(back) => front,
            Self::DarkerColor | Self::LighterColor => back,
            Self::Hue => with_luminosity(with_saturation(front, back), back),
            Self::Saturation => with_luminosity(with_saturation(back, front), back),
            Self::Color => with_luminosity(front, back),
            Self::Luminosity => with_luminosity(back, front),
        }
    }
}

fn dodge(back: f32, front: f32) -> f32 {
    if back == 0.0 { 0.0 } else { (back / (1.0 - front)).min(1.0) }
}

fn burn(back: f32, front: f32) -> f32 {
    1.0 - dodge(1.0 - back, 1.0 - front)
}

fn hard_light(back: f32, front: f32) -> f32 {
    if front <= 0.5 { 2.0 * back * front } else { 1.0 - 2.0 * (1.0 - back) * (1.0 - front) }
}

fn soft_light(back: f32, front: f32) -> f32 {
    let lightest =
        if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    back + (2.0 * front - 1.0) * if front <= 0.5 { back * (1.0 - back) } else { lightest - back }
}

fn luminosity([red, green, blue]: Rgb) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: Rgb) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn with_luminosity(color: Rgb, of: Rgb) -> Rgb {
    let wanted = luminosity(of);
    let shifted = color.map(|channel| channel + wanted - luminosity(color));
    let scale = match extremes(shifted) {
        (min, _) if min < -1e-6 => wanted / (wanted - min),
        (_, max) if max > 1.0 + 1e-6 => (1.0 - wanted) / (max - wanted),
        _ => 1.0,
    };
    shifted.map(|channel| wanted + (channel - wanted) * scale)
}

fn with_saturation(color: Rgb, of: Rgb) -> Rgb {
    let ((min, max), (low, high)) = (extremes(color), extremes(of));
    color.map(|channel| if max > min { (channel - min) * (high - low) / (max - min) } else { 0.0 })
}
