//! Files that paint programs keep in layers: Photoshop, Aseprite, OpenRaster and SVG.
//!
//! Each is read into one [`Document`](document::Document). Refusals go on from the file's name.

// The model serves all four formats, and each of them needs only a part.
#![cfg_attr(not(feature = "layered"), allow(dead_code))]

#[cfg(feature = "aseprite")]
mod aseprite;
mod blend;
mod document;
mod flatten;
#[cfg(feature = "openraster")]
mod openraster;
#[cfg(feature = "photoshop")]
mod photoshop;
mod plan;
mod raster;
mod split;
#[cfg(feature = "svg")]
mod svg;

use crankie_core::Sprite;
use crankie_core::limits::LAYERED_BYTES;

use self::document::Document;
pub(crate) use self::plan::{Budget, Plan};
pub use self::split::SourceLayer;
use crate::error::{LoadError, Problem, not_a};
use crate::formats::Application;

/// A Photoshop, Aseprite, OpenRaster or SVG file, for a tool that looks at its layers. A scene needs only
/// their names.
pub struct LayeredFile {
    path: String,
    document: Document,
    #[cfg(feature = "svg")]
    drawing: Option<svg::Drawing>,
}

impl LayeredFile {
    /// Reads a file's structure, and none of its pixels. The extension of `path` says what it is.
    pub fn read(path: &str, bytes: impl Into<Vec<u8>>) -> Result<Self, LoadError> {
        Self::open(path, bytes.into()).map_err(|why| refusal(path, why))
    }

    /// The width and height of its canvas.
    pub fn size(&self) -> [u32; 2] {
        self.document.size
    }

    /// Back to front. Stacking the visible ones, each with its blend mode, gives the artist's picture.
    pub fn layers(&self) -> Vec<SourceLayer> {
        split::split(&self.document, self.document.all(), &self.document.names().selectors())
    }

    /// How all of its pictures differ from the artist's, each with what to do.
    pub fn differences(&self) -> &[String] {
        &self.document.differences
    }

    /// The picture that `selector` names after a `#`, or else the whole file, on the whole canvas.
    pub fn render(&self, selector: Option<&str>) -> Result<Sprite, LoadError> {
        let plan = self.plan(selector, &mut Budget::default());
        plan.and_then(|plan| self.draw(&plan)).map_err(|why| refusal(&self.path, why))
    }

    pub(crate) fn open(path: &str, bytes: Vec<u8>) -> Result<Self, String> {
        check_length(bytes.len() as u64)?;
        let named = Application::of_path(path).ok_or("has no layered file's extension")?;
        let signed = Application::of_content(&bytes);
        let application = signed.unwrap_or(named);
        if let Some(why) = application.refusal() {
            return Err(why);
        }
        if signed.is_none() && !application.may_lack_signature(&bytes) {
            return Err(not_a(application.noun(), &bytes));
        }
        let new = |mut document: Document| {
            document.link();
            Self {
                path: path.to_owned(),
                document,
                #[cfg(feature = "svg")]
                drawing: None,
            }
        };
        match application {
            #[cfg(feature = "photoshop")]
            Application::Photoshop => photoshop::read(bytes).map(new),
            #[cfg(feature = "aseprite")]
            Application::Aseprite => aseprite::read(bytes).map(new),
            #[cfg(feature = "openraster")]
            Application::OpenRaster => openraster::read(&bytes).map(new),
            #[cfg(feature = "svg")]
            Application::Svg => {
                let (document, drawing) = svg::read(&bytes)?;
                Ok(Self { drawing: Some(drawing), ..new(document) })
            }
            _ => Err(not_a("a file that this build reads", &bytes)),
        }
    }

    pub(crate) fn plan(&self, selector: Option<&str>, budget: &mut Budget) -> Result<Plan, String> {
        let plan = Plan::new(&self.document, selector, budget)?;
        #[cfg(feature = "svg")]
        let plan = match &self.drawing {
            Some(drawing) => drawing.plan(&self.document, plan, budget)?,
            None => plan,
        };
        budget.spend(&plan).map(|()| plan)
    }

    pub(crate) fn draw(&self, plan: &Plan) -> Result<Sprite, String> {
        #[cfg(feature = "svg")]
        if let (Some(drawing), Some(shapes)) = (&self.drawing, &plan.shapes) {
            return drawing.draw(shapes);
        }
        plan.draw(&self.document)
    }
}

pub(crate) fn check_length(length: u64) -> Result<(), String> {
    match length <= LAYERED_BYTES {
        true => Ok(()),
        false => {
            Err(format!("may be {} MB at most; merge or export its layers", LAYERED_BYTES >> 20))
        }
    }
}

fn refusal(path: &str, why: String) -> LoadError {
    Problem::in_file(path, format!("this file {why}")).into()
}
