//! From the lines of a text layer to lines of glyphs.

use std::ops::Range;

use cosmic_text::fontdb::ID;
use cosmic_text::{
    Align, Attrs, Buffer, CacheKeyFlags, Family, LayoutGlyph, LayoutRun, Metrics, Shaping, Wrap,
};
use crankie_core::Error;
use crankie_core::spec::TextSpec;
use unicode_segmentation::UnicodeSegmentation;

use super::fonts::FontSet;

/// Android, iOS and WebAssembly give Rust none.
const NO_FONTS: &str = "this system offers no fonts; ship a font file with the scene and name it \
    in `font`, or run `crankie pack`, which turns text into pictures";

/// A line of glyphs, in scene units from its own top-left.
#[derive(Default)]
pub(super) struct Line {
    pub glyphs: Vec<LayoutGlyph>,
    pub width: f32,
    pub baseline: f32,
}

pub(super) struct Shaped {
    pub fonts: FontSet,
    /// After wrapping. There is at least one.
    pub lines: Vec<Line>,
    /// Each font that is used, with the first letter that is set in it.
    pub used: Vec<(ID, String)>,
}

impl Shaped {
    pub fn new(text: &TextSpec, mut fonts: FontSet) -> Result<Self, Error> {
        if !fonts.is_usable() {
            return Err(Error::new(NO_FONTS));
        }
        let mut shaped = Self { fonts, lines: Vec::new(), used: Vec::new() };
        text.lines.iter().try_for_each(|line| shaped.add(text, line))?;
        Ok(shaped)
    }

    fn add(&mut self, text: &TextSpec, line: &str) -> Result<(), Error> {
        // As on a canvas, tabs and other separators within a line are spaces.
        let line =
            line.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ");
        let spans = self.spans(&line);
        // No font has this family, which leaves the choice to the platform's own order.
        let plain = Attrs::new().family(Family::Name("")).weight(self.fonts.weight);
        let plain = plain.cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
        let spans = spans.iter().map(|(range, family)| {
            let family = Family::Name(family.as_deref().unwrap_or_default());
            (&line[range.clone()], plain.clone().family(family))
        });
        let mut buffer =
            Buffer::new_empty(Metrics::new(text.font_size as f32, text.line_height as f32));
        buffer.set_wrap(if text.max_width.is_some() { Wrap::WordOrGlyph } else { Wrap::None });
        buffer.set_size(text.max_width.map(|width| width as f32), None);
        buffer.set_rich_text(spans, &plain, Shaping::Advanced, Some(Align::Left));
        buffer.shape_until_scroll(&mut self.fonts.system, false);

        let before = self.lines.len();
        for run in buffer.layout_runs() {
            for glyph in run.glyphs {
                let cluster = run.text.get(glyph.start..glyph.end).unwrap_or_default();
                if glyph.glyph_id == 0 {
                    return Err(no_font_has(cluster));
                }
                if !cluster.trim().is_empty()
                    && self.used.iter().all(|(id, _)| *id != glyph.font_id)
                {
                    self.used.push((glyph.font_id, cluster.to_owned()));
                }
            }
            // The space at which a line is wrapped takes no room.
            let end = if text.max_width.is_some() { visible_end(&run) } else { run.text.len() };
            let (glyphs, spaces): (Vec<_>, Vec<_>) =
                run.glyphs.iter().cloned().partition(|glyph| glyph.start < end);
            let width = run.line_w - spaces.iter().map(|space| space.w).sum::<f32>();
            self.lines.push(Line { glyphs, width, baseline: run.line_y - run.line_top });
        }
        self.lines.resize_with(self.lines.len().max(before + 1), Line::default);
        Ok(())
    }

    /// The shaper takes one family for a span, so the list of fonts is walked here.
    fn spans(&mut self, line: &str) -> Vec<(Range<usize>, Option<String>)> {
        let mut spans: Vec<(Range<usize>, Option<String>)> = Vec::new();
        for (start, cluster) in line.grapheme_indices(true) {
            let family = cluster.chars().next().and_then(|first| self.fonts.family_with(first));
            match spans.last_mut() {
                Some((range, last)) if last.as_deref() == family => {
                    range.end = start + cluster.len()
                }
                _ => spans.push((start..start + cluster.len(), family.map(str::to_owned))),
            }
        }
        spans
    }
}

/// Where in its text the last glyph of a run ends that is no space.
fn visible_end(run: &LayoutRun) -> usize {
    let visible =
        run.glyphs.iter().filter(|glyph| run.text.get(glyph.start..glyph.end) != Some(" "));
    visible.map(|glyph| glyph.end).max().unwrap_or(0)
}

fn no_font_has(cluster: &str) -> Error {
    let codes: Vec<String> = cluster.chars().map(|c| format!("U+{:04X}", c as u32)).collect();
    let codes = codes.join(" ");
    Error::new(format!("no font has `{cluster}` ({codes}); add a font file that does to `font`"))
}
