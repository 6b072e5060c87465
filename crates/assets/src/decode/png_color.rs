//! The colour chunks of a PNG, ranked and read as Chromium does.

use std::io::Cursor;

use moxcms::{
    Chromaticity, CicpColorPrimaries, ColorPrimaries, ColorProfile, ToneReprCurve,
    TransferCharacteristics,
};
use png::{CodingIndependentCodePoints, Info, ScaledFloat};

use crate::color::{Encoding, ToSrgb};

pub(super) fn to_srgb(bytes: &[u8], encoding: Encoding) -> Option<ToSrgb> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    let reader = decoder.read_info().ok()?;
    let info = reader.info();
    match (info.coding_independent_code_points.and_then(from_code_points), &info.icc_profile) {
        (Some(profile), _) => ToSrgb::new(profile, Encoding::Rgb),
        (None, Some(icc)) => ToSrgb::from_icc(icc, encoding),
        (None, None) if info.srgb.is_some() => None,
        (None, None) => ToSrgb::new(from_gamma(info)?, Encoding::Rgb),
    }
}

fn from_gamma(info: &Info) -> Option<ColorProfile> {
    let gamma = 1.0 / Some(info.gama_chunk?.into_value()).filter(|&encoded| encoded > 0.0)?;
    let point =
        |(x, y): (ScaledFloat, ScaledFloat)| Chromaticity::new(x.into_value(), y.into_value());
    let primaries = info.chrm_chunk.map(|chunk| {
        let [red, green, blue] = [chunk.red, chunk.green, chunk.blue].map(point);
        (point(chunk.white), ColorPrimaries { red, green, blue })
    });
    // Old programs wrote a gamma of about 2.2, and nothing else, to mean sRGB.
    if primaries.is_none() && (2.2 / gamma - 1.0).abs() < 0.05 {
        return None;
    }
    Some(profile(primaries, ToneReprCurve::Parametric(vec![gamma])))
}

fn from_code_points(points: CodingIndependentCodePoints) -> Option<ColorProfile> {
    if points.matrix_coefficients != 0 || !points.is_video_full_range_image {
        return None;
    }
    let primaries = CicpColorPrimaries::try_from(points.color_primaries).ok()?;
    let white = match points.color_primaries {
        4 | 8 => Chromaticity::new(0.310, 0.316),
        10 => Chromaticity::new(1.0 / 3.0, 1.0 / 3.0),
        11 => Chromaticity::new(0.314, 0.351),
        _ => Chromaticity::new(0.3127, 0.329),
    };
    let primaries = (white, primaries.try_into().ok()?);
    let curve = match points.transfer_function {
        // Video is shown by the display's curve, BT.1886, and not by the camera's.
        1 | 6 | 14 | 15 => ToneReprCurve::Parametric(vec![2.4]),
        16 => tone_mapped(perceptual_quantizer_nits),
        17 => tabulated(|signal| signal.powf(2.6) * 52.37 / 48.0),
        18 => tone_mapped(hybrid_log_gamma_nits),
        other => TransferCharacteristics::try_from(other).ok()?.try_into().ok()?,
    };
    Some(profile(Some(primaries), curve))
}

fn profile(
    primaries: Option<(Chromaticity, ColorPrimaries)>,
    curve: ToneReprCurve,
) -> ColorProfile {
    let mut profile = ColorProfile::new_srgb();
    if let Some((white, primaries)) = primaries {
        profile.update_rgb_colorimetry(white.to_xyyb(), primaries);
    }
    profile.cicp = None;
    (profile.red_trc, profile.green_trc) = (Some(curve.clone()), Some(curve.clone()));
    profile.blue_trc = Some(curve);
    profile
}

fn tabulated(light: impl Fn(f64) -> f64) -> ToneReprCurve {
    let entry = |step: u16| (light(f64::from(step) / 1020.0) * 65535.0).round() as u16;
    ToneReprCurve::Lut((0..=1020).map(entry).collect())
}

/// Fits high dynamic range into sRGB: its reference white becomes half the light, and the highlights
/// share the rest.
fn tone_mapped(nits: fn(f64) -> f64) -> ToneReprCurve {
    tabulated(|signal| match nits(signal) / 203.0 {
        light @ ..=1.0 => light / 2.0,
        light => 1.0 - 0.5 / light,
    })
}

fn perceptual_quantizer_nits(signal: f64) -> f64 {
    let root = signal.powf(32.0 / 2523.0);
    let ratio = (root - 107.0 / 128.0).max(0.0) / (2413.0 / 128.0 - 2392.0 / 128.0 * root);
    10_000.0 * ratio.powf(8192.0 / 1305.0)
}

fn hybrid_log_gamma_nits(signal: f64) -> f64 {
    let scene = match signal {
        ..=0.5 => signal * signal / 3.0,
        _ => (((signal - 0.559_910_73) / 0.178_832_77).exp() + 0.284_668_92) / 12.0,
    };
    1000.0 * scene.powf(1.2)
}
