//! The XML of Starling and Sparrow, which Kenney's packs use too.

use crankie_core::Turn;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::frame::numbers;
use super::{Atlas, AtlasFrame, Page, check_limits};
use crate::error::Problem;
use crate::text_file::TextFile;
use crate::xml::attribute;

pub(super) fn read(source: &TextFile) -> Result<Atlas, Problem> {
    let mut atlas = Atlas::default();
    let mut reader = Reader::from_str(&source.text);
    let mut open_elements = 0_usize;
    loop {
        let start = reader.buffer_position() as usize;
        let here = |why: String| source.problem_at(start, why);
        let event = reader.read_event().map_err(|error| here(error.to_string()))?;
        match &event {
            Event::Start(element) | Event::Empty(element) => {
                open_elements += usize::from(matches!(event, Event::Start(_)));
                add(&mut atlas, element).map_err(here)?;
                check_limits(atlas.pages.len(), atlas.frames.len()).map_err(here)?;
            }
            Event::End(_) => open_elements = open_elements.saturating_sub(1),
            Event::Eof if open_elements > 0 => return Err(here("the file is cut off".into())),
            Event::Eof => return Ok(atlas),
            _ => {}
        }
    }
}

fn add(atlas: &mut Atlas, element: &BytesStart) -> Result<(), String> {
    match element.local_name().as_ref() {
        "TextureAtlas" => {
            let name = attribute(element, "imagePath")?;
            atlas.pages.push(Page { name, premultiplied: false });
        }
        "SubTexture" => {
            let page = atlas.pages.len().checked_sub(1);
            let page = page.ok_or("a `SubTexture` belongs inside a `TextureAtlas`")?;
            atlas.frames.push(AtlasFrame { page, ..frame(element)? });
        }
        _ => {}
    }
    Ok(())
}

fn frame(element: &BytesStart) -> Result<AtlasFrame, String> {
    let optional = |key| {
        let value = attribute(element, key)?;
        let number = value.map(|value| numbers(&value).map(|[number]| number)).transpose();
        number.map_err(|why| format!("`{key}`: {why}"))
    };
    let absent = |key| format!("this `SubTexture` has no `{key}`");
    let required = |key| optional(key)?.ok_or_else(|| absent(key));

    let rotated = attribute(element, "rotated")?
        .is_some_and(|value| value.eq_ignore_ascii_case("true") || value == "1");
    let (width, height) = (required("width")?, required("height")?);
    let trimmed = if rotated { [height, width] } else { [width, height] };
    let (size, offset) = match (optional("frameWidth")?, optional("frameHeight")?) {
        (Some(w), Some(h)) if w > 0.0 && h > 0.0 => {
            ([w, h], [-optional("frameX")?.unwrap_or(0.0), -optional("frameY")?.unwrap_or(0.0)])
        }
        _ => (trimmed, [0.0; 2]),
    };
    Ok(AtlasFrame {
        name: attribute(element, "name")?.ok_or_else(|| absent("name"))?,
        position: [required("x")?, required("y")?],
        trimmed,
        turn: rotated.then_some(Turn::Clockwise),
        size,
        offset,
        ..AtlasFrame::default()
    })
}
