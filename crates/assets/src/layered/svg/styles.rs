//! The properties that an SVG element has been given.

use std::collections::BTreeMap;

use resvg::usvg::roxmltree::Node;

/// Illustrator keeps hiding, opacity and blend modes in rules for classes, so those are followed too.
pub(super) struct Styles<'a> {
    /// The declarations for each class.
    classes: BTreeMap<&'a str, Vec<&'a str>>,
}

impl<'a> Styles<'a> {
    pub fn new(root: Node<'a, '_>) -> Self {
        let mut classes: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let sheets = root.descendants().filter(|node| node.tag_name().name() == "style");
        let rules = sheets.filter_map(|sheet| sheet.text()).flat_map(|sheet| sheet.split('}'));
        for (selectors, declarations) in rules.filter_map(|rule| rule.split_once('{')) {
            for class in
                selectors.split(',').filter_map(|selector| selector.trim().strip_prefix('.'))
            {
                classes.entry(class).or_default().push(declarations);
            }
        }
        Self { classes }
    }

    pub fn get(&self, element: Node<'a, '_>, name: &str) -> Option<&'a str> {
        let declared = |style: &'a str| {
            let mut declarations =
                style.split(';').filter_map(|declaration| declaration.split_once(':'));
            declarations.rfind(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
        };
        let classes = element.attribute("class").unwrap_or_default().split_whitespace();
        let rules = classes.filter_map(|class| self.classes.get(class)).flatten().copied();
        let styles = rules.chain(element.attribute("style"));
        styles.rev().take(64).find_map(declared).or_else(|| element.attribute(name))
    }
}
