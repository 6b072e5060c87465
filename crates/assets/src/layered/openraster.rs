//! OpenRaster, which Krita, GIMP and MyPaint write: a zip of PNG layers, and a list of them in XML.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use crankie_core::limits::{DESCRIPTION_BYTES, LAYERED_BYTES};
use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};

use super::blend::BlendMode;
use super::document::{Cel, Document, Layer};
use super::raster::Bounds;
use crate::color::ToSrgb;
use crate::decode;
use crate::error::damaged;
use crate::selector::shown;
use crate::xml::{Element, flag, number};

struct Archive<'a> {
    /// The data of each file, whether it is deflated, and its length once it is not.
    files: BTreeMap<String, (&'a [u8], bool, u64)>,
    unzipped: u64,
}

pub(super) fn read(bytes: &[u8]) -> Result<Document, String> {
    let mut archive = Archive::open(bytes).map_err(damaged)?;
    let stack = archive.read("stack.xml", DESCRIPTION_BYTES as u64)?;
    let stack = String::from_utf8_lossy(&stack);
    let image = Element::parse(&stack).map_err(bad_stack)?;
    let side = |key| image.required(key, number).map_err(bad_stack);
    let mut document = Document::new([side("w")? as u32, side("h")? as u32])?;
    for root in image.children("stack") {
        add_members(root, 0, &mut archive, &mut document)?;
    }
    if document.layers.iter().any(|layer| !layer.differences.is_empty()) {
        document.merged = archive.cel("mergedimage.png", [0, 0]).ok().map(|(cel, _)| cel);
    }
    Ok(document)
}

fn add_members(
    stack: &Element,
    depth: usize,
    archive: &mut Archive,
    document: &mut Document,
) -> Result<(), String> {
    for element in stack.children.iter().rev() {
        let text = |key| element.text_of(key).map_err(bad_stack);
        let value = |key, usual| {
            Ok::<_, String>(element.value(key, number).map_err(bad_stack)?.unwrap_or(usual))
        };
        let mut layer = Layer::new(text("name")?, depth);
        layer.visible = text("visibility")? != "hidden";
        layer.opacity = (value("opacity", 1.0)? * 255.0).round() as u8;
        let operation = text("composite-op")?;
        layer.mode = blend_mode(&operation).unwrap_or_else(|| {
            let operation = shown(&operation);
            layer.differences.push(format!(
                "has the blend mode `{operation}`, and is drawn as Normal; merge it down"
            ));
            BlendMode::Normal
        });
        // Krita's "inherit alpha", which is a clipping mask.
        layer.clipped = operation == "svg:src-atop"
            || element.value("alpha-preserve", flag).map_err(bad_stack)? == Some(true);
        match (element.name(), text("src")?) {
            ("stack", _) if layer.mode == BlendMode::Normal && text("isolation")? == "auto" => {
                layer.mode = BlendMode::PassThrough;
            }
            ("stack", _) => {}
            ("layer", source) if !crate::paths::has_extension(&source, &["svg"]) => {
                let at = [value("x", 0.0)?, value("y", 0.0)?].map(|start| i64::from(start as i32));
                let (cel, to_srgb) = archive.cel(&source, at)?;
                document.to_srgb = document.to_srgb.take().or(to_srgb);
                layer.cels.insert(0, cel);
            }
            _ => layer
                .differences
                .push("is a filter, text or vector layer, and is not drawn; merge it down".into()),
        }
        document.push(layer)?;
        if element.name() == "stack" {
            add_members(element, depth + 1, archive, document)?;
        }
    }
    Ok(())
}

impl<'a> Archive<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, rawzip::Error> {
        let (zip, mut files) = (ZipArchive::from_slice(bytes)?, BTreeMap::new());
        let mut entries = zip.entries();
        while let Some(entry) = entries.next_entry()? {
            let (start, end) = zip.get_entry(entry.wayfinder())?.compressed_data_range();
            let data = bytes.get(start as usize..end as usize).unwrap_or_default();
            let name = String::from_utf8_lossy(entry.file_path().as_ref()).into_owned();
            let is_deflated = entry.compression_method() != CompressionMethod::STORE;
            files.insert(name, (data, is_deflated, entry.uncompressed_size_hint()));
        }
        Ok(Self { files, unzipped: 0 })
    }

    fn read(&mut self, name: &str, limit: u64) -> Result<Vec<u8>, String> {
        let found = self.files.get(name.trim_start_matches('/'));
        let &(mut data, is_deflated, length) =
            found.ok_or_else(|| format!("is damaged: it lacks `{}`", shown(name)))?;
        self.unzipped = self.unzipped.saturating_add(length);
        if length > limit || self.unzipped > LAYERED_BYTES {
            return Err(format!("is too large once `{}` is unzipped", shown(name)));
        }
        let mut bytes = vec![0; length as usize];
        let read = match is_deflated {
            true => DeflateDecoder::new(data).read_exact(&mut bytes),
            false => data.read_exact(&mut bytes),
        };
        read.map(|()| bytes).map_err(damaged)
    }

    fn cel(&mut self, name: &str, at: [i64; 2]) -> Result<(Cel, Option<ToSrgb>), String> {
        let (png, name) = (self.read(name, LAYERED_BYTES)?, shown(name));
        let blame = move |why| format!("holds `{name}`, which {why}");
        let (size, to_srgb) = decode::png_layer_header(&png).map_err(&blame)?;
        let decode = Arc::new(move || decode::png_layer(&png).map_err(&blame));
        Ok((Cel { bounds: Bounds::new(at, size), opacity: 255, z_index: 0, decode }, to_srgb))
    }
}

fn bad_stack(error: crate::xml::XmlError) -> String {
    format!("has a damaged list of layers: {}", error.message)
}

fn blend_mode(operation: &str) -> Option<BlendMode> {
    Some(match operation {
        "" | "svg:src-over" | "svg:src-atop" => BlendMode::Normal,
        "svg:plus" | "krita:linear_dodge" => BlendMode::Add,
        "krita:exclusion" => BlendMode::Exclusion,
        "krita:linear_burn" => BlendMode::LinearBurn,
        "krita:subtract" => BlendMode::Subtract,
        "krita:divide" => BlendMode::Divide,
        _ => BlendMode::from_css(operation.strip_prefix("svg:")?)?,
    })
}
