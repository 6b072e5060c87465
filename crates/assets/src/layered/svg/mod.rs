//! SVG files, which `resvg` draws. One element is drawn by hiding the others in the text, so that it keeps
//! its place, its clip paths and all that it refers to.

mod elements;

use std::ops::Range;

use crankie_core::limits::{DESCRIPTION_BYTES, PIXEL_BYTES, SVG_NODES};
use crankie_core::{Image, Sprite};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{self, ParsingOptions};
use resvg::usvg::{Group, ImageHrefResolver, ImageKind, Node, Options, Resolvers, Tree};

use self::elements::Markup;
use super::composite::{Cost, Subject};
use super::document::Document;
use super::plan::Plan;
use super::raster::{Bounds, Raster};
use crate::source::Source;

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
}

pub(super) fn read(bytes: &[u8]) -> Result<(Document, Drawing), String> {
    if bytes.len() > DESCRIPTION_BYTES {
        return Err(format!("may be {} MB at most", DESCRIPTION_BYTES >> 20));
    }
    let text = Source::decode("", bytes).map_err(|_| "is not UTF-8 text; save it as UTF-8")?.text;
    let xml = parse(&text)?;
    let size = tree(&xml)?.size();
    let mut document =
        Document::new([size.width(), size.height()].map(|side| side.round().max(1.0) as u32))?;
    let markup = elements::list(xml.root_element(), &mut document)?;
    let size = document.size;
    drop(xml);
    Ok((document, Drawing { text, markup, size }))
}

impl Drawing {
    pub fn priced(&self, mut plan: Plan) -> Plan {
        let pixels = Bounds::new([0, 0], self.size).area();
        plan.pixels = pixels;
        // The text is parsed again, and a byte of it takes as long as many pixels.
        plan.cost = Cost { work: 4 * pixels + 16 * self.text.len() as u64, peak: 2 * pixels };
        plan
    }

    pub fn draw(&self, document: &Document, subject: &Subject) -> Result<Sprite, String> {
        let tree = match subject {
            Subject::Chain(chain) => tree(&parse(&self.with_only(document, chain[0]))?)?,
            _ => tree(&parse(&self.text)?)?,
        };
        let far = |bounds: resvg::usvg::NonZeroRect| {
            [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()]
                .iter()
                .any(|edge| edge.abs() > MAX_REACH)
        };
        if tree.root().abs_layer_bounding_box().is_some_and(far) {
            return Err(format!(
                "has a shape more than {MAX_REACH} pixels from its canvas; crop it"
            ));
        }
        let canvas = Bounds::new([0, 0], self.size);
        if 4 * (canvas.area() + scratch_pixels(tree.root(), self.size)) > PIXEL_BYTES {
            return Err(
                "needs more than 1 GB to draw; use fewer filters, masks or nested groups".into()
            );
        }
        let mut pixmap = Pixmap::new(self.size[0], self.size[1]).ok_or("is too large")?;
        let [width, height] = self.size.map(|side| side as f32);
        let whole_pixels =
            Transform::from_scale(width / tree.size().width(), height / tree.size().height());
        resvg::render(&tree, whole_pixels, &mut pixmap.as_mut());
        let raster = Raster { bounds: canvas, texels: pixmap.data().as_chunks().0.to_vec() };
        drop(pixmap);
        let picture = raster.trimmed().into_picture(self.size, Image::from_premultiplied);
        picture.map(Sprite::still).map_err(|error| format!("cannot be used: {error}"))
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
        _ => format!("is damaged or cut off: {error}"),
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

/// About the most pixels that drawing a group holds at one time, besides the canvas.
fn scratch_pixels(group: &Group, canvas: [u32; 2]) -> u64 {
    let mut peak = 0;
    for node in group.children() {
        let own = match node {
            Node::Group(group) => scratch_pixels(group, canvas),
            Node::Image(image) => match image.kind() {
                ImageKind::SVG(_) => Bounds::new([0, 0], canvas).area(),
                _ => (3.0 * f64::from(image.size().width()) * f64::from(image.size().height()))
                    .min(1e12) as u64,
            },
            Node::Path(path) => {
                let paints = [
                    path.fill().map(|fill| fill.paint()),
                    path.stroke().map(|stroke| stroke.paint()),
                ];
                let (x, y) = path.abs_transform().get_scale();
                let tiles =
                    paints.into_iter().flatten().filter_map(|paint| match paint {
                        resvg::usvg::Paint::Pattern(pattern) => {
                            let (tile, (across, down)) =
                                (pattern.rect(), pattern.transform().get_scale());
                            Some((tile.width() * x * across * tile.height() * y * down).min(1e12)
                                as u64)
                        }
                        _ => None,
                    });
                tiles.max().unwrap_or(0)
            }
            Node::Text(_) => 0,
        };
        let mut referred = 0;
        node.subroots(|root| referred = scratch_pixels(root, canvas).max(referred));
        peak = peak.max(own + referred);
    }
    let Some(bounds) = group.abs_layer_bounding_box().filter(|_| group.should_isolate()) else {
        return peak;
    };
    // Only a filter needs what lies beyond the canvas, of which the renderer keeps two widths each way.
    let reach = if group.filters().is_empty() { 1 } else { 5 };
    let side = |length: f32, a: usize| ((length + 4.0) as u64).min(reach * u64::from(canvas[a]));
    let copies = 1
        + 3 * group.filters().len().min(1)
        + usize::from(group.clip_path().is_some())
        + usize::from(group.mask().is_some());
    peak + side(bounds.width(), 0) * side(bounds.height(), 1) * copies as u64
}
