//! One layer record of a Photoshop file.

use std::ops::Range;
use std::sync::Arc;

use super::channels::Samples;
use super::cursor::Cursor;
use super::vector;
use crate::error::DAMAGED;
use crate::layered::blend::BlendMode;
use crate::layered::document::{Cel, Layer};
use crate::layered::raster::Bounds;
use crate::texel::mul_div_255;

const ALPHA: i16 = -1;
const MASK: i16 = -2;
/// The painted mask of a layer that has a vector mask too.
const REAL_MASK: i16 = -3;

const ADJUSTMENTS: [&[u8; 4]; 17] = [
    b"brit", b"levl", b"curv", b"expA", b"vibA", b"hue ", b"hue2", b"blnc", b"blwh", b"phfl",
    b"mixr", b"clrL", b"nvrt", b"post", b"thrs", b"grdm", b"selc",
];

/// What a record is to the tree. Records run back to front, so a group's own comes after its members.
#[derive(PartialEq)]
pub(super) enum Kind {
    Layer,
    GroupStart,
    Group,
}

pub(super) struct Record<'a> {
    bounds: Bounds,
    /// The id and length of each channel, and where its data is once that is known.
    channels: Vec<(i16, u64, Range<usize>)>,
    mode: [u8; 4],
    opacity: u8,
    clipped: bool,
    hidden: bool,
    mask: Cursor<'a>,
    blend_ranges: &'a [u8],
    name: &'a [u8],
    blocks: Vec<([u8; 4], Cursor<'a>)>,
}

impl<'a> Record<'a> {
    pub fn read(cursor: &mut Cursor<'a>) -> Result<Self, String> {
        let (bounds, count) = (cursor.bounds()?, cursor.u16()?);
        let channel = |_| Ok((cursor.u16()? as i16, cursor.length(cursor.large)?, 0..0));
        let channels = (0..count).map(channel).collect::<Result<_, String>>()?;
        if count > 64 || &cursor.array()? != b"8BIM" {
            return Err(DAMAGED.into());
        }
        let (mode, [opacity, clipping, flags, _]) = (cursor.array()?, cursor.array()?);
        let mut extra = cursor.section(false)?;
        let (mask, blend_ranges) = (extra.section(false)?, extra.section(false)?.rest());
        let (name, blocks) = (extra.pascal(1)?, extra.blocks()?);
        let (clipped, hidden) = (clipping == 1, flags & 2 != 0);
        Ok(Self {
            bounds,
            channels,
            mode,
            opacity,
            clipped,
            hidden,
            mask,
            blend_ranges,
            name,
            blocks,
        })
    }

    /// The channels of all layers follow the last record.
    pub fn claim_data(&mut self, cursor: &mut Cursor) -> Result<(), String> {
        for (_, length, data) in &mut self.channels {
            *data = cursor.take(*length)?.left;
        }
        Ok(())
    }

    pub fn kind(&self) -> Kind {
        match self.divider().and_then(|divider| divider.get(3)) {
            Some(1 | 2) => Kind::Group,
            Some(3) => Kind::GroupStart,
            _ => Kind::Layer,
        }
    }

    pub fn layer(
        &self,
        samples: &Samples,
        canvas: [u32; 2],
        depth: usize,
    ) -> Result<Layer, String> {
        let mut layer = Layer::new(self.name(), depth);
        (layer.visible, layer.clipped) = (!self.hidden, self.clipped);
        let fill = self.block(&[b"iOpa"]).and_then(|block| block.first().copied());
        layer.opacity = mul_div_255(self.opacity, fill.unwrap_or(255));
        let mode =
            blend_mode(self.divider().and_then(|divider| divider.get(8..12)).unwrap_or(&self.mode));
        layer.mode = mode.unwrap_or(BlendMode::Normal);

        // A shape layer's pixels have its vector mask in them already.
        let is_filled = self.block(&[b"SoCo", b"GdFl", b"PtFl", b"vscg"]).is_some();
        let has_pixels = self.bounds.area() > 0 && self.kind() == Kind::Layer;
        let color = self.block(&[b"SoCo", b"vscg"]).and_then(solid_color);
        if has_pixels {
            layer
                .cels
                .insert(0, samples.cel(self.bounds, [0, 1, 2, ALPHA].map(|id| self.channel(id))));
        } else if let Some(color) = color {
            let bounds = Bounds::new([0, 0], canvas);
            let decode = Arc::new(move || Ok(vec![color; bounds.area() as usize]));
            layer.cels.insert(0, Cel { bounds, opacity: 255, z_index: 0, decode });
        }
        let masking = self.masking()?;
        if let Some((bounds, outside, data)) = masking.painted {
            layer.masks.push(samples.mask(bounds, data, outside, masking.densities[0]));
        }
        if let Some(block) = self.block(&[b"vmsk", b"vsms"]).filter(|_| !(is_filled && has_pixels))
        {
            layer.masks.extend(vector::read(block, canvas, masking.densities[1]));
        }

        let is_set =
            |key| self.block(&[key]).is_some_and(|block| block.iter().any(|&byte| byte != 0));
        let blends_if = self.blend_ranges.chunks(4).any(|range| range != [0, 0, 255, 255]);
        let differences = [
            (
                self.block(&ADJUSTMENTS).is_some(),
                "is an adjustment layer, which is not applied; merge it into the layers that it changes",
            ),
            (
                self.has_effects(),
                "has layer effects, which are not drawn; use Rasterize Layer Style",
            ),
            (
                is_filled && layer.cels.is_empty(),
                "is a fill with no pixels in the file; rasterize it",
            ),
            (
                mode.is_none(),
                "has Dissolve or an unknown blend mode, and is drawn as Normal; merge it with an empty layer",
            ),
            (masking.is_feathered, "has a feathered mask, which is drawn sharp; apply the mask"),
            (
                blends_if
                    || is_set(b"knko")
                    || self.block(&[b"brst"]).is_some_and(|off| !off.is_empty()),
                "uses Blend If, Knockout or only some channels, which is ignored; merge it down",
            ),
            (
                self.block(&[b"artb", b"artd", b"abdd"]).is_some(),
                "is an artboard, whose background and edges are not drawn; use Ungroup Artboards",
            ),
        ];
        layer
            .differences
            .extend(differences.iter().filter(|(has, _)| *has).map(|&(_, what)| what.into()));
        Ok(layer)
    }

    fn block(&self, keys: &[&[u8; 4]]) -> Option<&'a [u8]> {
        self.blocks.iter().find(|(key, _)| keys.contains(&key)).map(|(_, block)| block.rest())
    }

    fn divider(&self) -> Option<&'a [u8]> {
        self.block(&[b"lsct", b"lsdk"])
    }

    fn channel(&self, wanted: i16) -> Option<Range<usize>> {
        let found = self.channels.iter().find(|(id, ..)| *id == wanted);
        found.map(|(.., data)| data.clone())
    }

    fn name(&self) -> String {
        let unicode = self.block(&[b"luni"]).and_then(|block| block.split_first_chunk());
        let Some((length, units)) = unicode else {
            return String::from_utf8_lossy(self.name).into();
        };
        let units = units.as_chunks().0.iter().take(u32::from_be_bytes(*length).min(1024) as usize);
        let units: Vec<u16> = units.map(|unit| u16::from_be_bytes(*unit)).collect();
        String::from_utf16_lossy(&units).trim_end_matches('\0').to_owned()
    }

    fn has_effects(&self) -> bool {
        self.block(&[b"lfx2", b"lmfx", b"lfxs"]).is_some_and(|effects| {
            after(effects, b"masterFXSwitchbool\0").is_none()
                && after(effects, b"enabbool\x01").is_some()
        })
    }

    fn masking(&self) -> Result<Masking, String> {
        const DISABLED: u8 = 2;
        const FROM_VECTOR: u8 = 8;
        const HAS_PARAMETERS: u8 = 16;
        let mut masking = Masking { painted: None, densities: [255; 2], is_feathered: false };
        let mut fields = self.mask.clone();
        if fields.left.is_empty() {
            return Ok(masking);
        }
        let (bounds, [outside, flags]) = (fields.bounds()?, fields.array()?);
        if let Some(data) = self.channel(REAL_MASK).filter(|_| fields.left.len() >= 18) {
            let ([flags, outside], bounds) = (fields.array()?, fields.bounds()?);
            masking.painted = (flags & DISABLED == 0).then_some((bounds, outside, data));
        } else if flags & (DISABLED | FROM_VECTOR) == 0 {
            masking.painted = self.channel(MASK).map(|data| (bounds, outside, data));
        }
        let present = if flags & HAS_PARAMETERS == 0 { 0 } else { fields.u8()? };
        for (density, present) in masking.densities.iter_mut().zip([present, present >> 2]) {
            *density = if present & 1 == 0 { 255 } else { fields.u8()? };
            masking.is_feathered |= present & 2 != 0 && f64::from_be_bytes(fields.array()?) > 0.0;
        }
        Ok(masking)
    }
}

struct Masking {
    /// The bounds of a painted mask, its level outside them, and its data.
    painted: Option<(Bounds, u8, Range<usize>)>,
    /// Of the painted mask, and of the vector mask.
    densities: [u8; 2],
    is_feathered: bool,
}

/// What follows a key and its type in a descriptor. Only a few flat values are needed from those trees.
fn after<'a>(descriptor: &'a [u8], key: &[u8]) -> Option<&'a [u8]> {
    let start = descriptor.windows(key.len()).position(|window| window == key)?;
    Some(&descriptor[start + key.len()..])
}

fn solid_color(fill: &[u8]) -> Option<[u8; 4]> {
    let number = |key: &[u8]| Some(f64::from_be_bytes(*after(fill, key)?.first_chunk()?));
    let level = |old, new| Some(number(old).or_else(|| Some(number(new)? * 255.0))?.round() as u8);
    if fill.starts_with(b"GdFl") || fill.starts_with(b"PtFl") {
        return None;
    }
    let (red, green) =
        (level(b"Rd  doub", b"redFloatdoub")?, level(b"Grn doub", b"greenFloatdoub")?);
    Some([red, green, level(b"Bl  doub", b"blueFloatdoub")?, 255])
}

fn blend_mode(key: &[u8]) -> Option<BlendMode> {
    use BlendMode::*;
    Some(match key {
        b"pass" => PassThrough,
        b"norm" => Normal,
        b"mul " => Multiply,
        b"scrn" => Screen,
        b"lddg" => Add,
        b"over" => Overlay,
        b"dark" => Darken,
        b"lite" => Lighten,
        b"div " => ColorDodge,
        b"idiv" => ColorBurn,
        b"lbrn" => LinearBurn,
        b"hLit" => HardLight,
        b"sLit" => SoftLight,
        b"vLit" => VividLight,
        b"lLit" => LinearLight,
        b"pLit" => PinLight,
        b"hMix" => HardMix,
        b"diff" => Difference,
        b"smud" => Exclusion,
        b"fsub" => Subtract,
        b"fdiv" => Divide,
        b"dkCl" => DarkerColor,
        b"lgCl" => LighterColor,
        b"hue " => Hue,
        b"sat " => Saturation,
        b"colr" => Color,
        b"lum " => Luminosity,
        _ => return None,
    })
}
