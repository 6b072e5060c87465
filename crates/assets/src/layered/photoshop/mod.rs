//! Photoshop's PSD and PSB files.
//!
//! The `ag-psd` crate aborts the process on some damaged files, and `psd` reads no masks, so the sections
//! are walked here. Pixels stay in the file until a picture needs them.

mod channels;
mod cursor;
mod record;
mod vector;

use std::sync::Arc;

use self::channels::Samples;
use self::cursor::Cursor;
use self::record::{Kind, Record};
use super::document::{Document, Layer};
use crate::color::{Encoding, ToSrgb};
use crate::error::DAMAGED;

const ICC_PROFILE: u16 = 1039;
const VERSION_INFO: u16 = 1057;

pub(super) fn read(bytes: Vec<u8>) -> Result<Document, String> {
    let file = Arc::new(bytes);
    let mut cursor = Cursor::new(&file, 0..file.len());
    cursor.take(12)?;
    let (planes, height, width) = (usize::from(cursor.u16()?), cursor.u32()?, cursor.u32()?);
    let mut document = Document::new([width, height])?;
    let samples = match (cursor.u16()?, cursor.u16()?) {
        (bits @ (8 | 16), mode @ (1 | 3)) => {
            Samples { file: file.clone(), bytes: usize::from(bits / 8), is_gray: mode == 1 }
        }
        (bits, mode) => return Err(unsupported(bits, mode)),
    };
    cursor.section(false)?;

    let mut has_merged = true;
    let mut resources = cursor.section(false)?;
    while resources.left.len() >= 12 {
        let (_, id, _) = (resources.u32()?, resources.u16()?, resources.pascal(2)?);
        let resource = resources.section(false)?.rest();
        resources.pad(resource.len(), 2);
        match id {
            ICC_PROFILE if document.to_srgb.is_none() => {
                let encoding = if samples.is_gray { Encoding::Gray } else { Encoding::Rgb };
                document.to_srgb = ToSrgb::from_icc(resource, encoding);
            }
            // It is false without "Maximize Compatibility".
            VERSION_INFO => has_merged = resource.get(4) != Some(&0),
            _ => {}
        }
    }

    let mut has_alpha = false;
    if let Some(layers) = layer_list(cursor.section(cursor.large)?)? {
        has_alpha = read_layers(layers, &samples, &mut document)?;
    }
    samples.check_length(cursor.left.clone(), [width as usize, height as usize * planes])?;
    if has_merged || document.layers.is_empty() {
        document.merged = Some(samples.merged(document.size, cursor.left, planes, has_alpha));
    }
    Ok(document)
}

/// A file of 16 bits keeps its layers in a tagged block, and leaves their usual place empty.
fn layer_list(mut section: Cursor) -> Result<Option<Cursor>, String> {
    if section.left.is_empty() {
        return Ok(None);
    }
    let usual = section.section(section.large)?;
    if usual.rest().get(..2).is_some_and(|count| count != [0, 0]) {
        return Ok(Some(usual));
    }
    if section.left.len() >= 4 && !section.rest().starts_with(b"8B") {
        section.section(false)?;
    }
    let found = section.blocks()?.into_iter().find(|(key, _)| key == b"Lr16" || key == b"Layr");
    Ok(found.map(|(_, block)| block))
}

/// Also tells whether the merged picture has alpha.
fn read_layers(
    mut list: Cursor,
    samples: &Samples,
    document: &mut Document,
) -> Result<bool, String> {
    let count = list.u16()? as i16;
    let records = (0..count.unsigned_abs()).map(|_| Record::read(&mut list));
    let mut records = records.collect::<Result<Vec<_>, _>>()?;
    let mut open = Vec::new();
    for record in &mut records {
        record.claim_data(&mut list)?;
        match record.kind() {
            Kind::GroupStart => {
                document.push(Layer::new(String::new(), open.len()))?;
                open.push(document.layers.len() - 1);
            }
            Kind::Group if let Some(start) = open.pop() => {
                document.layers[start] = record.layer(samples, document.size, open.len())?;
            }
            _ => document.push(record.layer(samples, document.size, open.len())?)?,
        }
    }
    Ok(count < 0)
}

fn unsupported(bits: u16, mode: u16) -> String {
    let what = match mode {
        0 => "is a bitmap of two colours",
        2 => "is in indexed colour",
        4 => "is in CMYK",
        7 => "is multichannel",
        8 => "is a duotone",
        9 => "is in Lab colour",
        1 | 3 if bits == 32 => "has 32 bits a channel",
        _ => return DAMAGED.into(),
    };
    format!("{what}; under Image > Mode, choose RGB Color and 8 or 16 Bits/Channel")
}
