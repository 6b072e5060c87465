//! Atlas descriptions: each format is read into one plain [`Atlas`].

mod frame;
mod gdx;
mod json;
pub(crate) mod names;
pub(crate) mod pages;
mod plist;
pub(crate) mod split_layers;
mod starling;

pub(crate) use frame::AtlasFrame;

use crankie_core::limits::{ATLAS_FRAMES, DESCRIPTION_BYTES, PAGES};

use crate::error::Problem;
use crate::paths;
use crate::text_file::{TextFile, is_image};

/// What an atlas file says, whatever its format.
#[derive(Debug, Default)]
pub(crate) struct Atlas {
    pub pages: Vec<Page>,
    pub frames: Vec<AtlasFrame>,
    pub animations: Vec<Animation>,
    /// The other files of a multipack, relative to this one.
    pub related: Vec<String>,
    /// The frames that are an animation in file order, as Aseprite's are, or why they cannot be played.
    pub timeline: Option<Result<std::ops::Range<usize>, String>>,
    /// Frames that are made by stacking others, back to front. Their indices go on from those of `frames`.
    pub stacks: Vec<Vec<usize>>,
}

/// An image that frames are cut from.
#[derive(Debug, Default)]
pub(crate) struct Page {
    /// The name as written, which is often wrong.
    pub name: Option<String>,
    pub premultiplied: bool,
}

/// An animation that the file spells out.
#[derive(Debug)]
pub(crate) struct Animation {
    pub name: String,
    /// Indices into [`Atlas::frames`], or why the animation cannot be used.
    pub frames: Result<Vec<usize>, String>,
}

impl Atlas {
    /// Reads an atlas description, whose format is told by its content.
    pub fn read(path: &str, bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() > DESCRIPTION_BYTES {
            let limit = DESCRIPTION_BYTES >> 20;
            return Err(Problem::in_file(path, format!("an atlas file may be {limit} MB at most")));
        }
        if is_image(bytes) {
            let message = "this is an image; list the .json, .plist, .atlas or .xml file beside it";
            return Err(Problem::in_file(path, message));
        }
        let atlas = if bytes.starts_with(b"bplist") {
            plist::read_binary(path, bytes)?
        } else {
            let source = TextFile::decode(path, bytes)?;
            match source.text.trim_start().chars().next() {
                Some('{') => json::read(&source)?,
                Some('<') if source.text.contains("<plist") => plist::read_xml(&source)?,
                Some('<') => starling::read(&source)?,
                _ if paths::has_extension(path, &["json"]) && source.text.contains('{') => {
                    json::read(&source)?
                }
                _ => gdx::read(&source)?,
            }
        };
        if atlas.frames.is_empty() {
            let message = "no frames found; an atlas is a cocos2d plist, a TexturePacker, Phaser \
                or Aseprite JSON file, a libGDX .atlas file or a Starling XML file";
            return Err(Problem::in_file(path, message));
        }
        check_limits(atlas.pages.len(), atlas.weight())
            .map_err(|why| Problem::in_file(path, why))?;
        Ok(atlas)
    }

    /// What it counts for against [`ATLAS_FRAMES`].
    pub fn weight(&self) -> usize {
        let steps = |animation: &Animation| animation.frames.as_ref().map_or(1, Vec::len);
        self.frames.iter().map(|frame| 1 + frame.aliases.len()).sum::<usize>()
            + self.animations.iter().map(steps).sum::<usize>()
    }
}

/// Readers also call this as they go, since a few bytes of a file make many of memory.
pub(crate) fn check_limits(pages: usize, frames: usize) -> Result<(), String> {
    if pages > PAGES {
        return Err(format!("an atlas may have {PAGES} pages"));
    }
    if frames > ATLAS_FRAMES {
        return Err(format!("a scene's atlases may have {ATLAS_FRAMES} frames in all"));
    }
    Ok(())
}

fn polygon_refusal(frame: &str) -> String {
    format!(
        "frame `{frame}` is packed as a polygon, so its rectangle holds parts of its neighbours; \
         export the atlas with rectangles (in TexturePacker: algorithm MaxRects, trim mode Trim)"
    )
}
