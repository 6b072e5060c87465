//! libGDX's `.atlas`, in its old and its new form.

use std::collections::BTreeMap;

use crankie_core::Turn;

use super::frame::numbers;
use super::{Animation, Atlas, AtlasFrame, Page, check_limits};
use crate::error::Problem;
use crate::text_file::TextFile;

#[derive(Default)]
struct Region<'a> {
    name: &'a str,
    page: usize,
    position: Option<[f64; 2]>,
    trimmed: Option<[f64; 2]>,
    size: Option<[f64; 2]>,
    left_bottom: [f64; 2],
    turn: Option<Turn>,
    index: Option<u32>,
}

pub(super) fn read(source: &TextFile) -> Result<Atlas, Problem> {
    let mut atlas = Atlas::default();
    let mut regions: Vec<Region> = Vec::new();
    let mut after_blank = true;
    for line in source.text.lines().map(str::trim) {
        if line.is_empty() {
            after_blank = true;
            continue;
        }
        // The colon of a drive letter in a page's name does not make it a key.
        let pair = line.split_once(':').filter(|(key, _)| key.len() > 1 || !after_blank);
        let page_count = atlas.pages.len();
        check_limits(page_count, regions.len()).map_err(|why| source.problem_on(line, why))?;
        let region = regions.last_mut().filter(|region| region.page + 1 == page_count);
        match (pair.map(|(key, value)| (key.trim(), value.trim())), region) {
            (Some((key, value)), Some(region)) => {
                region.set(key, value).map_err(|why| source.problem_on(value, why))?;
            }
            (Some((key, value)), None) => {
                if let (Some(page), "pma") = (atlas.pages.last_mut(), key) {
                    page.premultiplied = value.eq_ignore_ascii_case("true");
                }
            }
            (None, _) if after_blank => {
                atlas.pages.push(Page { name: Some(line.to_owned()), premultiplied: false });
                after_blank = false;
            }
            (None, _) => {
                regions.push(Region { name: line, page: page_count - 1, ..Region::default() });
            }
        }
    }

    let mut sequences: BTreeMap<&str, Vec<(u32, usize)>> = BTreeMap::new();
    for region in &regions {
        if let Some(index) = region.index {
            sequences.entry(region.name).or_default().push((index, atlas.frames.len()));
        }
        atlas.frames.push(region.frame().ok_or_else(|| {
            let why = "this region of a libGDX atlas needs `bounds`, or `xy` and `size`";
            source.problem_on(region.name, why)
        })?);
    }
    for (name, mut sequence) in sequences {
        sequence.sort_unstable();
        let frames = sequence.into_iter().map(|(_, frame)| frame).collect();
        atlas.animations.push(Animation { name: name.to_owned(), frames: Ok(frames) });
    }
    Ok(atlas)
}

impl Region<'_> {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "xy" => self.position = Some(numbers(value)?),
            "size" => self.trimmed = Some(numbers(value)?),
            "bounds" => {
                let [x, y, w, h] = numbers(value)?;
                (self.position, self.trimmed) = (Some([x, y]), Some([w, h]));
            }
            "offset" => self.left_bottom = numbers(value)?,
            "orig" => self.size = Some(numbers(value)?),
            "offsets" => {
                let [left, bottom, w, h] = numbers(value)?;
                (self.left_bottom, self.size) = ([left, bottom], Some([w, h]));
            }
            "index" => {
                let [index] = numbers(value)?;
                self.index = (index >= 0.0).then_some(index as u32);
            }
            "rotate" => {
                self.turn = match value.to_ascii_lowercase().as_str() {
                    "true" | "90" => Some(Turn::CounterClockwise),
                    "false" | "0" => None,
                    _ => {
                        return Err(format!(
                            "region `{}` is rotated by `{value}`, but only 90 degrees can be \
                             undone; export the atlas with rectangle packing",
                            self.name
                        ));
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn frame(&self) -> Option<AtlasFrame> {
        let trimmed = self.trimmed?;
        // libGDX reads a size of zero as "not trimmed".
        let size = self.size.filter(|&size| size != [0.0; 2]).unwrap_or(trimmed);
        let [left, bottom] = self.left_bottom;
        Some(AtlasFrame {
            // The packer took the index from the end of the file's name; this puts it back.
            name: match self.index {
                Some(index) => format!("{}_{index}", self.name),
                None => self.name.to_owned(),
            },
            page: self.page,
            position: self.position?,
            trimmed,
            turn: self.turn,
            size,
            offset: [left, size[1] - trimmed[1] - bottom],
            ..AtlasFrame::default()
        })
    }
}
