//! One frame of an atlas, in the terms that all formats share.

use std::sync::Arc;

use crankie_core::{Error, Image, Picture, Rect, Turn};

/// Numbers are page pixels with y down. Some exporters write fractions.
#[derive(Debug, Default)]
pub(crate) struct AtlasFrame {
    pub name: String,
    pub aliases: Vec<String>,
    pub page: usize,
    /// The top-left of its rectangle in the page.
    pub position: [f64; 2],
    /// The size of the trimmed picture, upright.
    pub trimmed: [f64; 2],
    pub turn: Option<Turn>,
    /// The untrimmed size.
    pub size: [f64; 2],
    /// From the top-left of the untrimmed picture to that of the trimmed one.
    pub offset: [f64; 2],
    pub seconds: Option<f64>,
}

impl AtlasFrame {
    pub fn cut(&self, page: &Arc<Image>) -> Result<Picture, Error> {
        let mut lengths = [self.position, self.trimmed, self.size].into_iter().flatten();
        if let Some(wrong) = lengths.find(|length| !(-0.5..1e9).contains(length)) {
            return Err(Error::new(format!("{wrong} cannot be a position or a size")));
        }
        let whole = |pair: [f64; 2]| pair.map(|length| length.round() as u32);
        let [width, height] = whole(self.trimmed);
        let in_page = if self.turn.is_some() { [height, width] } else { [width, height] };
        let rect = Rect { at: whole(self.position), size: in_page };
        // A wholly clear frame may be trimmed to nothing and state no other size.
        let size = whole(self.size).map(|side| side.max(1));
        let offset = self.offset.map(|start| (start.clamp(-1e6, 1e6) + 0.5).floor() as i32);
        Picture::from_atlas(page.clone(), rect, self.turn.unwrap_or(Turn::None), size, offset)
    }
}

/// Reads `N` numbers with commas between them. Braces and spaces mean nothing.
pub(super) fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let wrong = || match N {
        1 => format!("expected a number, not `{text:.60}`"),
        _ => format!("expected {N} numbers, not `{text:.60}`"),
    };
    let mut parts = text.split(',');
    let mut numbers = [0.0; N];
    for number in &mut numbers {
        let part = parts.next().ok_or_else(wrong)?;
        let bare = part.trim_matches(|c: char| c.is_whitespace() || c == '{' || c == '}');
        *number = bare.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(wrong)?;
    }
    parts.next().map_or(Ok(numbers), |_| Err(wrong()))
}
