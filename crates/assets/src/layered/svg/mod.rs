//! SVG files, which `resvg` draws. One element is drawn by hiding the others in the text, so that it keeps
//! its place, its clip paths and all that it refers to.

mod copies;
mod cost;
mod elements;
mod styles;

use std::ops::Range;
use std::sync::Arc;

use crankie_core::limits::{DESCRIPTION_BYTES, SVG_NODES};
use crankie_core::{Image, Sprite};
use resvg::tiny_skia::{PixmapMut, Rect, Transform};
use resvg::usvg::roxmltree::{self, ParsingOptions};
use resvg::usvg::{ImageHrefResolver, NonZeroRect, Options, Resolvers, Tree};

use self::cost::Estimate;
use self::elements::Markup;
use super::document::Document;
use super::flatten::{Cost, Selection};
use super::plan::{Budget, Plan};
use super::raster::{Bounds, Raster};
use crate::error::{damaged, unusable};
use crate::text_file::TextFile;

/// The element that is asked for shows, hidden or not. The groups around it only place and clip it.
const STYLE: &str = "[crankie]{display:inline!important;visibility:visible!important;\
    mix-blend-mode:normal!important}[crankie=around]{opacity:1!important}";

/// Beyond this, the renderer's numbers lose whole pixels, and it may panic.
const MAX_REACH: f32 = 1e7;

pub(super) struct Drawing {
    text: String,
    /// For each layer of the document.
    markup: Vec<Markup>,
    size: [u32; 2],
    /// All that shows.
    whole: Arc<Tree>,
}

pub(super) fn read(bytes: &[u8]) -> Result<(Document, Drawing), String> {
    if bytes.len() > DESCRIPTION_BYTES {
        return Err(format!("may be {} MB at most", DESCRIPTION_BYTES >> 20));
    }
    let text = TextFile::decode("", bytes).map_err(|_| "is not UTF-8 text; save it as UTF-8")?.text;
    let xml = parse(&text)?;
    copies::check(xml.root_element())?;
    let whole = Arc::new(tree(&xml)?);
    let size = whole.size();
    let mut document =
        Document::new([size.width(), size.height()].map(|side| side.round().max(1.0) as u32))?;
    let markup = elements::list(xml.root_element(), &mut document)?;
    let size = document.size;
    drop(xml);
    Ok((document, Drawing { text, markup, size, whole }))
}

impl Drawing {
    /// Completes a plan with the shapes to draw, and charges their time to the budget.
    pub fn plan(
        &self,
        document: &Document,
        mut plan: Plan,
        budget: &mut Budget,
    ) -> Result<Plan, String> {
        // The text is parsed again, and a byte of it takes as long as many pixels.
        plan.pixels = Bounds::new([0, 0], self.size).area();
        plan.cost = Cost { work: 4 * plan.pixels + 16 * self.text.len() as u64, peak: plan.pixels };
        budget.check(&plan)?;
        let tree = match &plan.selection {
            Selection::Chain(chain) => {
                Arc::new(tree(&parse(&self.with_only(document, chain[0]))?)?)
            }
            _ => self.whole.clone(),
        };
        let is_far = |bounds: NonZeroRect| {
            let edges = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()];
            edges.iter().any(|edge| edge.abs() > MAX_REACH)
        };
        if tree.root().abs_layer_bounding_box().is_some_and(is_far) {
            return Err(format!(
                "has a shape more than {MAX_REACH} pixels from its canvas; crop it"
            ));
        }
        let [width, height] = self.size.map(|side| side as f32);
        let canvas = Rect::from_xywh(0.0, 0.0, width, height).ok_or("is too large")?;
        let estimate = Estimate::of(&tree, canvas, self.whole_pixels(&tree), &mut budget.svg_work)?;
        // Each plan holds its shapes until all are drawn.
        plan.cost.work += 1024 * estimate.nodes;
        plan.cost.peak = estimate.peak as u64;
        plan.shapes = Some(tree);
        Ok(plan)
    }

    pub fn draw(&self, tree: &Tree) -> Result<Sprite, String> {
        let bounds = Bounds::new([0, 0], self.size);
        let mut raster = Raster::clear(bounds);
        let pixmap =
            PixmapMut::from_bytes(raster.texels.as_flattened_mut(), self.size[0], self.size[1]);
        resvg::render(tree, self.whole_pixels(tree), &mut pixmap.ok_or("is too large")?);
        let picture = raster.trimmed().into_picture(self.size, Image::from_premultiplied);
        picture.map(Sprite::still).map_err(unusable)
    }

    /// Stretches the drawing's size to the whole pixels of its canvas.
    fn whole_pixels(&self, tree: &Tree) -> Transform {
        let [width, height] = self.size.map(|side| side as f32);
        Transform::from_scale(width / tree.size().width(), height / tree.size().height())
    }

    /// The text with everything hidden but one layer.
    fn with_only(&self, document: &Document, layer: usize) -> String {
        let mut edits: Vec<(usize, String)> = Vec::new();
        let mut scope: Range<usize> = document.all();
        while scope.contains(&layer) {
            for member in document.members(std::mem::take(&mut scope)) {
                let Markup { range, name_end, prefix } = &self.markup[member];
                if member == layer {
                    edits.extend(name_end.map(|at| (at, " crankie='self'".into())));
                } else if document.within(member).contains(&layer) {
                    edits.extend(name_end.map(|at| (at, " crankie='around'".into())));
                    scope = document.within(member);
                } else {
                    edits
                        .push((range.start, format!("<{prefix}g style='display:none!important'>")));
                    edits.push((range.end, format!("</{prefix}g>")));
                }
            }
        }
        edits.sort_by_key(|(at, _)| *at);
        let (mut text, mut copied) = (String::new(), 0);
        for (at, edit) in edits {
            text.extend([&self.text[copied..at], &edit]);
            copied = at;
        }
        text + &self.text[copied..]
    }
}

fn parse(text: &str) -> Result<roxmltree::Document<'_>, String> {
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: SVG_NODES, ..ParsingOptions::default() };
    roxmltree::Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => {
            format!("has more than {SVG_NODES} elements and texts")
        }
        _ => damaged(error),
    })
}

fn tree(xml: &roxmltree::Document) -> Result<Tree, String> {
    let max_depth = 2 * crankie_core::limits::GROUP_DEPTH as u32;
    let options = Options { style_sheet: Some(STYLE.into()), max_depth, ..Options::default() };
    // A loader reads no files of its own.
    let image_href =
        ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..Default::default() };
    // It has another field if some other crate of the build turns on the `text` feature of `resvg`.
    #[allow(clippy::needless_update)]
    let resolvers = Resolvers { image_href, ..Resolvers::default() };
    Tree::from_xmltree(xml, &options, &resolvers)
        .map_err(|error| format!("cannot be drawn: {error}"))
}
