//! Aseprite's files, whose chunks the `aseprite-loader` crate reads.

mod cels;

use std::borrow::Cow;
use std::sync::Arc;

use aseprite_loader::binary::blend_mode::BlendMode as Mode;
use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunks::color_profile::ColorProfile;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use aseprite_loader::binary::header::{Header, parse_header};
use crankie_core::limits::{ATLAS_FRAMES, SOURCE_CELS};

use self::cels::{CelReader, LayerPixels};
use super::blend::BlendMode;
use super::document::{Document, Layer};
use crate::color::{Encoding, ToSrgb};
use crate::error::DAMAGED;
use crate::frames::tag_frames;

pub(super) fn read(bytes: Vec<u8>) -> Result<Document, String> {
    let file = Arc::new(bytes);
    let (mut rest, header) = parse_header(&file).map_err(|_| DAMAGED)?;
    let mut document = Document::new([header.width.into(), header.height.into()])?;
    if header.pixel_width != header.pixel_height && header.pixel_width.min(header.pixel_height) > 0
    {
        let (width, height) = (header.pixel_width, header.pixel_height);
        let remedy = format!("give the layer `scale = [{width}, {height}]`");
        document.differences.push(format!("its pixels are not square; {remedy}"));
    }
    document.blends_eagerly = true;
    let mut cels = CelReader::new(&file, &header)?;
    let (mut pixels, mut cel_count, mut steps) = (Vec::new(), 0, 0);
    for frame in 0..usize::from(header.frames) {
        let (milliseconds, mut chunks) = sized(&mut rest).and_then(frame_parts).ok_or(DAMAGED)?;
        document
            .durations
            .push(f64::from(if milliseconds == 0 { 100 } else { milliseconds }) / 1e3);
        while chunks.len() >= 6 {
            let chunk = sized(&mut chunks).ok_or(DAMAGED)?;
            // Slices, user data and the palette of a file that needs none cannot spoil the picture.
            let is_palette = matches!(chunk[4..], [0x04 | 0x11, 0, ..] | [0x19, 0x20, ..]);
            let is_needed = matches!(chunk[4..], [0x04 | 0x05 | 0x07 | 0x18 | 0x23, 0x20, ..]);
            if !(is_needed || is_palette && cels.is_indexed()) {
                continue;
            }
            let chunk = with_entry_count(chunk);
            match parse_chunk(&chunk).map_err(|_| DAMAGED)?.1 {
                Chunk::Layer(chunk) => {
                    let is_background = chunk.flags.bits() & 8 != 0;
                    pixels.push(LayerPixels { is_background, tileset: chunk.tileset_index });
                    document.push(layer(&chunk, &header))?;
                }
                Chunk::Cel(chunk) => {
                    let index = usize::from(chunk.layer_index);
                    let layer = document.layers.get_mut(index).ok_or(DAMAGED)?;
                    let cel = cels.read(&chunk, pixels[index], &layer.cels)?;
                    layer.cels.extend(cel.map(|cel| (frame, cel)));
                    cel_count += 1;
                }
                Chunk::Tags(chunk) => {
                    for tag in &chunk.tags {
                        let frames = frames_of(tag, header.frames);
                        steps += frames.len() + 1;
                        if steps > ATLAS_FRAMES {
                            return Err(format!(
                                "has tags of more than {ATLAS_FRAMES} frames in all"
                            ));
                        }
                        document.tags.push((tag.name.to_owned(), frames));
                    }
                }
                Chunk::ColorProfile(chunk) => {
                    if let (ColorProfile::EmbeddedICC(icc), None) =
                        (chunk.profile, &document.to_srgb)
                    {
                        document.to_srgb = ToSrgb::from_icc(icc, Encoding::Rgb);
                    }
                }
                other => cels.take_in(&other)?,
            }
            if cel_count > SOURCE_CELS {
                return Err(format!("has more than {SOURCE_CELS} cels; merge some layers"));
            }
        }
    }
    Ok(document)
}

/// Takes a frame or a chunk, whose length counts itself.
fn sized<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*bytes.first_chunk()?) as usize;
    bytes.split_off(..length).filter(|taken| taken.len() >= 6)
}

/// The reader takes a palette's size for the number of entries that follow, which it is not when a frame
/// changes only some colours.
fn with_entry_count(chunk: &[u8]) -> Cow<'_, [u8]> {
    let [_, _, _, _, 0x19, 0x20, _, _, _, _, first, 0, 0, 0, last, high, ..] = *chunk else {
        return chunk.into();
    };
    let last = if high == 0 { last } else { 255 };
    let fields = [u32::from(last.saturating_sub(first)) + 1, first.into(), last.into()]
        .map(u32::to_le_bytes);
    [&chunk[..6], fields.as_flattened(), chunk.get(18..).unwrap_or_default()].concat().into()
}

/// A frame's milliseconds, and its chunks.
fn frame_parts(frame: &[u8]) -> Option<(u16, &[u8])> {
    match frame.split_first_chunk::<16>()? {
        (&[_, _, _, _, 0xfa, 0xf1, _, _, low, high, ..], chunks) => {
            Some((u16::from_le_bytes([low, high]), chunks))
        }
        _ => None,
    }
}

/// Deleting frames can leave a tag that runs past the last.
fn frames_of(tag: &Tag, count: u16) -> Vec<usize> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let [from, to] =
        [tag.frames.start(), tag.frames.end()].map(|&end| usize::from(end.min(count - 1)));
    let direction = tag.animation_direction;
    let reverse = matches!(direction, Reverse | PingPongReverse);
    tag_frames(from..=to, reverse, matches!(direction, PingPong | PingPongReverse))
}

fn layer(chunk: &LayerChunk, header: &Header) -> Layer {
    const VISIBLE: u16 = 1;
    const REFERENCE: u16 = 64;
    let mut layer = Layer::new(chunk.name.to_owned(), chunk.child_level.into());
    // A reference is what the artist traces, and Aseprite does not export it.
    layer.visible = chunk.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE;
    // The header says whether layers have an opacity, and whether groups have one and a blend mode.
    if chunk.layer_type == LayerType::Group && header.flags & 2 == 0 {
        layer.mode = BlendMode::PassThrough;
        return layer;
    }
    layer.opacity = if header.flags & 1 == 0 { 255 } else { chunk.opacity };
    layer.mode = match chunk.blend_mode {
        Mode::Normal | Mode::Unknown(_) => BlendMode::Normal,
        Mode::Multiply => BlendMode::Multiply,
        Mode::Screen => BlendMode::Screen,
        Mode::Overlay => BlendMode::Overlay,
        Mode::Darken => BlendMode::Darken,
        Mode::Lighten => BlendMode::Lighten,
        Mode::ColorDodge => BlendMode::ColorDodge,
        Mode::ColorBurn => BlendMode::ColorBurn,
        Mode::HardLight => BlendMode::HardLight,
        Mode::SoftLight => BlendMode::SoftLight,
        Mode::Difference => BlendMode::Difference,
        Mode::Exclusion => BlendMode::Exclusion,
        Mode::Hue => BlendMode::Hue,
        Mode::Saturation => BlendMode::Saturation,
        Mode::Color => BlendMode::Color,
        Mode::Luminosity => BlendMode::Luminosity,
        Mode::Addition => BlendMode::Add,
        Mode::Subtract => BlendMode::Subtract,
        Mode::Divide => BlendMode::Divide,
    };
    if matches!(layer.mode, BlendMode::Hue | BlendMode::Saturation) {
        layer
            .differences
            .push("has a blend mode that Aseprite works out in its own way; merge it down".into());
    }
    if let Mode::Unknown(_) = chunk.blend_mode {
        layer
            .differences
            .push("has an unknown blend mode, and is drawn as Normal; merge it down".into());
    }
    layer
}
