//! What the readers of XML files share.

#[cfg(any(feature = "maps", feature = "openraster"))]
mod tree;

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

#[cfg(any(feature = "maps", feature = "openraster"))]
pub(crate) use self::tree::{Element, XmlError, flag, number};

/// The value of an attribute, with its entities resolved.
pub(crate) fn attribute(element: &BytesStart, key: &str) -> Result<Option<String>, String> {
    let Some(found) = element.try_get_attribute(key).map_err(|error| error.to_string())? else {
        return Ok(None);
    };
    let value = found.normalized_value(XmlVersion::Implicit1_0);
    Ok(Some(value.map_err(|error| error.to_string())?.into_owned()))
}
