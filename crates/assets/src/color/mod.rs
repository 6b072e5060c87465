//! Colour management: from a file's own colour space to sRGB.

mod inks;

use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

use self::inks::InkTable;
use crate::texel::to_8_bits;

/// How many samples are converted at a time, which keeps the copy in the cache.
const BATCH: usize = 16_384;

/// What a file's samples were before they were decoded to RGBA. A profile of another kind is ignored.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Encoding {
    Gray,
    Rgb,
    Cmyk,
}

/// A conversion that changes colours. For sRGB there is none, so that such art stays byte for byte.
#[derive(Clone)]
pub(crate) struct ToSrgb {
    profile: Arc<ColorProfile>,
    method: Method,
}

#[derive(Clone)]
enum Method {
    Transform(Arc<Transform8BitExecutor>),
    Inks(Arc<InkTable>),
}

impl ToSrgb {
    pub fn from_icc(icc: &[u8], encoding: Encoding) -> Option<Self> {
        Self::new(ColorProfile::new_from_slice(icc).ok()?, encoding)
    }

    pub fn new(profile: ColorProfile, encoding: Encoding) -> Option<Self> {
        let profile = match (profile.color_space, encoding) {
            (DataColorSpace::Rgb, Encoding::Rgb) | (DataColorSpace::Cmyk, Encoding::Cmyk) => {
                profile
            }
            (DataColorSpace::Gray, Encoding::Gray) => {
                let mut rgb = ColorProfile::new_srgb();
                (rgb.cicp, rgb.red_trc) = (None, Some(profile.gray_trc?));
                (rgb.green_trc, rgb.blue_trc) = (rgb.red_trc.clone(), rgb.red_trc.clone());
                rgb
            }
            _ => return None,
        };
        let srgb = ColorProfile::new_srgb();
        let method = match InkTable::of(&profile) {
            Some(table) => Method::Inks(Arc::new(table)),
            None => Method::Transform(
                profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, options()).ok()?,
            ),
        };
        let to_srgb = Self { method, profile: Arc::new(profile) };
        to_srgb.changes_colors().then_some(to_srgb)
    }

    /// Converts straight RGBA in place.
    pub fn convert(&self, rgba: &mut [u8]) {
        let transform = match &self.method {
            Method::Transform(transform) => transform,
            Method::Inks(table) => {
                let texels = rgba.as_chunks_mut::<4>().0.iter_mut();
                return texels.for_each(|[rgb @ .., _]| *rgb = table.convert(*rgb));
            }
        };
        let is_cmyk = self.profile.color_space == DataColorSpace::Cmyk;
        let mut source = Vec::new();
        for batch in rgba.chunks_mut(BATCH) {
            source.clear();
            // Inverting gives three inks and no black, as for an `InkTable`.
            source.extend(batch.iter().map(|&sample| if is_cmyk { !sample } else { sample }));
            // It fails only for lengths that are not whole pixels.
            let _ = transform.transform(&source, batch);
        }
    }

    /// Converts 16 bits a channel before it drops to 8, or linear art would lose its dark shades.
    pub fn convert_deep(&self, rgba: &[u16]) -> Vec<u8> {
        let srgb = ColorProfile::new_srgb();
        let transform =
            self.profile.create_transform_16bit(Layout::Rgba, &srgb, Layout::Rgba, options());
        let mut shallow = Vec::with_capacity(rgba.len());
        for batch in rgba.chunks(BATCH) {
            let mut converted = batch.to_vec();
            if let Ok(transform) = &transform {
                let _ = transform.transform(batch, &mut converted);
            }
            shallow.extend(converted.into_iter().map(to_8_bits));
        }
        shallow
    }

    /// Profiles of sRGB come in many forms, which differ from each other by rounding.
    fn changes_colors(&self) -> bool {
        let levels = [0, 6, 24, 64, 128, 192, 255];
        let colors = (0..343).map(|n| [levels[n % 7], levels[n / 7 % 7], levels[n / 49], 255]);
        let probe: Vec<u8> = colors.flatten().collect();
        let mut converted = probe.clone();
        self.convert(&mut converted);
        probe.iter().zip(converted).any(|(before, after)| before.abs_diff(after) > 2)
    }
}

/// Fixed point is several levels out near black.
fn options() -> TransformOptions {
    TransformOptions { prefer_fixed_point: false, ..TransformOptions::default() }
}
