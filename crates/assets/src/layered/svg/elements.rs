//! The elements of an SVG file as a tree of layers, named by their ids.

use std::ops::Range;

use crankie_core::limits::GROUP_DEPTH;
use resvg::usvg::roxmltree::Node;

use super::styles::Styles;
use crate::layered::blend::BlendMode;
use crate::layered::document::{Document, Layer};

const SVG: &str = "http://www.w3.org/2000/svg";
const GROUPS: [&str; 3] = ["g", "a", "svg"];
const SHAPES: [&str; 13] = [
    "path",
    "rect",
    "circle",
    "ellipse",
    "line",
    "polyline",
    "polygon",
    "image",
    "use",
    "text",
    "switch",
    "flowRoot",
    "foreignObject",
];

/// Where a layer is in the text.
pub(super) struct Markup {
    pub range: Range<usize>,
    /// Where an attribute can be added. A run of elements that have no ids has no such place.
    pub name_end: Option<usize>,
    /// What the names of SVG's elements start with there, such as `svg:`.
    pub prefix: String,
}

/// Fills the document with layers, and gives the markup of each.
pub(super) fn list(root: Node, document: &mut Document) -> Result<Vec<Markup>, String> {
    let mut markup = Vec::new();
    add_members(root, &Styles::new(root), 0, document, &mut markup)?;
    if root.descendants().any(|node| {
        matches!(node.tag_name().name(), "animate" | "animateTransform" | "animateMotion")
    }) {
        document
            .differences
            .push("its animation does not play; move its layers with the scene's keys".into());
    }
    Ok(markup)
}

fn add_members<'a>(
    parent: Node<'a, '_>,
    styles: &Styles<'a>,
    depth: usize,
    document: &mut Document,
    markup: &mut Vec<Markup>,
) -> Result<(), String> {
    if depth > GROUP_DEPTH {
        return Err(format!("has groups more than {GROUP_DEPTH} deep; ungroup some"));
    }
    let text = parent.document().input_text();
    let (mut in_run, mut end) = (false, parent.range().start);
    for element in parent.children().filter(|node| is_drawn(*node)) {
        // What an entity expands to lies elsewhere in the text, and cannot be hidden there.
        let range = element.range();
        if range.start < end || range.end > parent.range().end {
            continue;
        }
        end = range.end;
        let is_group = GROUPS.contains(&element.tag_name().name());
        let property = |name| styles.get(element, name);
        let mode = property("mix-blend-mode").and_then(BlendMode::from_css);
        let is_loose = !is_group && !element.has_attribute("id") && mode.is_none();
        if let (true, Some(run), Some(layer)) =
            (is_loose && in_run, markup.last_mut(), document.layers.last_mut())
        {
            run.range.end = end;
            layer
                .differences
                .extend(difference(element).filter(|what| !layer.differences.contains(what)));
            continue;
        }
        in_run = is_loose;

        let tag = &text[range.start + 1..];
        let tag =
            &tag[..tag.find(|c: char| c.is_whitespace() || c == '/' || c == '>').unwrap_or(0)];
        let prefix = tag.strip_suffix(element.tag_name().name()).unwrap_or_default().to_owned();
        markup.push(Markup {
            name_end: (!is_loose).then_some(range.start + 1 + tag.len()),
            range,
            prefix,
        });
        let mut layer = Layer::new(element.attribute("id").unwrap_or_default().to_owned(), depth);
        layer.differences.extend(difference(element));
        if !is_loose {
            layer.visible =
                property("display") != Some("none") && property("visibility") != Some("hidden");
            let opacity = property("opacity").and_then(|opacity| opacity.parse::<f32>().ok());
            // All that matters here is whether the group can be split. A filter works on all of it at once.
            let has_filter = property("filter").is_some_and(|filter| filter != "none");
            layer.opacity = if has_filter { 0 } else { (opacity.unwrap_or(1.0) * 255.0) as u8 };
            let is_isolated = !layer.is_plain() || property("isolation") == Some("isolate");
            let usual = if is_isolated { BlendMode::Normal } else { BlendMode::PassThrough };
            layer.mode = mode.unwrap_or(usual);
        }
        // A drawing has far more elements than a painting has layers, so only the parser limits them.
        document.layers.push(layer);
        if is_group {
            add_members(element, styles, depth + 1, document, markup)?;
        }
    }
    Ok(())
}

fn is_drawn(node: Node) -> bool {
    let name = node.tag_name();
    name.namespace().is_none_or(|namespace| namespace == SVG)
        && (GROUPS.contains(&name.name()) || SHAPES.contains(&name.name()))
}

fn difference(element: Node) -> Option<String> {
    let link = element.attributes().find(|attribute| attribute.name() == "href");
    let what = match element.tag_name().name() {
        "text" | "flowRoot" => "has text, which is not drawn; convert it to paths (outlines)",
        "foreignObject" => "has HTML, which is not drawn; convert it to paths (outlines)",
        "image" if link.is_some_and(|link| !link.value().trim_start().starts_with("data:")) => {
            "has a linked image, which is not drawn; embed it"
        }
        _ => return None,
    };
    Some(what.into())
}
