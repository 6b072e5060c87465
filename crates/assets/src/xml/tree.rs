//! An XML file as a tree of bounded depth and size, whose attributes are read on demand.

#![cfg_attr(not(feature = "maps"), allow(dead_code))]

use crankie_core::limits::{GROUP_DEPTH, XML_ELEMENTS};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

pub(crate) struct Element<'a> {
    tag: BytesStart<'a>,
    /// The byte at which it starts.
    at: usize,
    pub children: Vec<Element<'a>>,
    pub text: String,
}

/// What is wrong, and at which byte.
pub(crate) struct XmlError {
    pub at: usize,
    pub message: String,
}

pub(crate) type Parser<T> = fn(&str) -> Result<T, String>;

impl<'a> Element<'a> {
    /// The root element.
    pub fn parse(text: &'a str) -> Result<Self, XmlError> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut root, mut count) = (Vec::<Self>::new(), None, 0);
        loop {
            let at = reader.buffer_position() as usize;
            let here = |message: String| XmlError { at, message };
            match reader.read_event().map_err(|error| here(error.to_string()))? {
                Event::Start(_) if root.is_some() => {
                    return Err(here("there is more after the end".into()));
                }
                // A few elements lie within the deepest group.
                Event::Start(_) if open.len() > GROUP_DEPTH + 8 => {
                    return Err(here(format!("groups may be {GROUP_DEPTH} deep")));
                }
                Event::Start(_) if count == XML_ELEMENTS => {
                    return Err(here(format!("a file may have {XML_ELEMENTS} elements")));
                }
                Event::Start(tag) => {
                    count += 1;
                    open.push(Self { tag, at, children: Vec::new(), text: String::new() });
                }
                Event::Text(text) if !text.trim().is_empty() => {
                    open.last_mut().into_iter().for_each(|element| element.text.push_str(&text));
                }
                Event::End(_) => match (open.pop(), open.last_mut()) {
                    (element, Some(parent)) => parent.children.extend(element),
                    (element, None) => root = element,
                },
                Event::Eof => return root.ok_or_else(|| here("the file is cut off".into())),
                _ => {}
            }
        }
    }

    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub fn children(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name() == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name() == name)
    }

    pub fn error(&self, message: impl Into<String>) -> XmlError {
        XmlError { at: self.at, message: message.into() }
    }

    pub fn attribute(&self, key: &str) -> Result<Option<String>, XmlError> {
        super::attribute(&self.tag, key).map_err(|why| self.error(why))
    }

    /// An attribute that counts as empty when it is absent.
    pub fn text_of(&self, key: &str) -> Result<String, XmlError> {
        self.attribute(key).map(Option::unwrap_or_default)
    }

    pub fn value<T>(&self, key: &str, parse: Parser<T>) -> Result<Option<T>, XmlError> {
        let parse =
            |text: String| parse(text.trim()).map_err(|why| self.error(format!("`{key}`: {why}")));
        self.attribute(key)?.map(parse).transpose()
    }

    pub fn required<T>(&self, key: &str, parse: Parser<T>) -> Result<T, XmlError> {
        self.value(key, parse)?
            .ok_or_else(|| self.error(format!("the {} has no `{key}`", self.name())))
    }

    /// The attributes whose names are `stem` and then `x` or `y`.
    pub fn pair<T>(&self, stem: &str, parse: Parser<T>) -> Result<[Option<T>; 2], XmlError> {
        let along = |axis| self.value(&format!("{stem}{axis}"), parse);
        Ok([along('x')?, along('y')?])
    }
}

pub(crate) fn number(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or("expected a number, such as -12.5".into())
}

pub(crate) fn flag(text: &str) -> Result<bool, String> {
    match text {
        "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ => Err("expected 0 or 1".into()),
    }
}
