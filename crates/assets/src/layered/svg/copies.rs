//! Counts the copies that references make, before the renderer's parser makes them.
//!
//! It limits only those of `use`. But a marker is copied for each corner of a path, and a mask, clip
//! path, pattern or filter for each shape that has it, and all of them may refer to more.

use std::collections::BTreeMap;

use crankie_core::limits::{GROUP_DEPTH, SVG_NODES};
use resvg::usvg::roxmltree::Node;

use super::styles::Styles;

/// The elements that are drawn only where they are referred to.
const DEFINITIONS: [&str; 5] = ["marker", "mask", "clipPath", "pattern", "filter"];
/// The properties that refer to them: those that a shape inherits, and those that nothing does.
const INHERITED: [&str; 5] = ["fill", "stroke", "marker-start", "marker-mid", "marker-end"];
const OWN: [&str; 3] = ["mask", "clip-path", "filter"];
/// As many as the parser lets `use` make.
const MAX_COPIES: f64 = 2.0 * SVG_NODES as f64;

struct Counter<'a, 'input> {
    styles: Styles<'a>,
    by_id: BTreeMap<&'a str, Node<'a, 'input>>,
    /// The elements that are being copied. A reference to any of them draws nothing.
    open: Vec<Node<'a, 'input>>,
    count: f64,
}

/// Refuses a file whose references come to too many elements.
pub(super) fn check(root: Node) -> Result<(), String> {
    if !root.descendants().any(is_definition) {
        return Ok(());
    }
    let by_id = root.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut counter = Counter { styles: Styles::new(root), by_id, open: Vec::new(), count: 0.0 };
    counter.add(root, [None; 5], 1.0).ok_or_else(|| {
        format!(
            "comes to more than {MAX_COPIES} elements with the copies of its markers, masks and \
             patterns; use fewer"
        )
    })
}

fn is_definition(node: Node) -> bool {
    DEFINITIONS.contains(&node.tag_name().name())
}

impl<'a, 'input> Counter<'a, 'input> {
    /// Counts so many `copies` of an element, unless that makes too many.
    fn add(
        &mut self,
        element: Node<'a, 'input>,
        inherited: [Option<&'a str>; 5],
        copies: f64,
    ) -> Option<()> {
        self.count = Some(self.count + copies).filter(|&count| count <= MAX_COPIES)?;
        if self.open.contains(&element) {
            return Some(());
        }
        self.open.push(element);
        (self.open.len() <= 4 * GROUP_DEPTH).then_some(())?;
        let property = |name: &str| self.styles.get(element, name);
        let own = OWN.map(property);
        let values = std::array::from_fn(|at| {
            let shorthand = || property("marker").filter(|_| INHERITED[at].starts_with("marker"));
            property(INHERITED[at]).or_else(shorthand).or(inherited[at])
        });

        let link = element.attributes().find(|attribute| attribute.name() == "href");
        let linked = link.filter(|_| element.tag_name().name() != "a");
        let linked =
            linked.and_then(|link| self.by_id.get(link.value().strip_prefix('#')?)).copied();
        let is_drawn =
            |it: &Node| it.is_element() && !is_definition(*it) && it.tag_name().name() != "defs";
        for part in element.children().filter(is_drawn).chain(linked) {
            self.add(part, values, copies)?;
        }

        let path = element.attribute("d").or(element.attribute("points")).unwrap_or_default();
        let numbers =
            path.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|it| !it.is_empty());
        let corners = if values[3].is_some() { numbers.count() / 2 } else { 0 };
        let is_shape = !matches!(element.tag_name().name(), "g" | "svg" | "a" | "use" | "symbol");
        let painted = values.into_iter().zip([1, 1, 1, corners, 1]).filter(|_| is_shape);
        for (value, times) in painted.chain(own.map(|value| (value, 1))) {
            if let Some(definition) =
                value.and_then(|url| self.definition(url)).filter(|_| times > 0)
            {
                self.add(definition, [None; 5], copies * times as f64)?;
            }
        }
        self.open.pop().map(drop)
    }

    /// The definition that `url(#id)` names.
    fn definition(&self, url: &str) -> Option<Node<'a, 'input>> {
        let id = url.split_once('#')?.1.split_once(')')?.0.trim_end_matches(['"', '\'', ' ']);
        self.by_id.get(id).copied().filter(|node| is_definition(*node))
    }
}
