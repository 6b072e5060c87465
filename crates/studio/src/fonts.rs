//! A page cannot read the system's fonts, so the studio brings its own.
//!
//! The host serves them as if they lay beside every scene. They stand in wherever a text's own font
//! files fall short, and an edited text names them, so that it is saved with them.

use crankie::spec::{Fonts, LayerSpec, SceneSpec};
use crankie::{Error, Loader, Sprite};
use crankie_tools::edit::{Edit, apply_to_text};

use crate::project::Project;

const REGULAR: &str = "stock/NotoSans-Regular.ttf";
const BOLD: &str = "stock/NotoSans-Bold.ttf";
/// It is large, so it is tried last.
const CHINESE: &str = "stock/NotoSansSC-Regular.ttf";
const MIN_BOLD_WEIGHT: u16 = 600;

/// A text layer's picture.
pub struct Drawn {
    pub sprite: Sprite,
    /// The `font` that it takes.
    pub fonts: Vec<String>,
    pub uses_stock: bool,
}

impl Drawn {
    /// The edit that makes a layer name these fonts, unless it does.
    pub fn edit(&self, index: usize, layer: &LayerSpec) -> Option<Edit> {
        let is_named = layer.font.as_ref().is_some_and(|named| named.0 == self.fonts);
        (!is_named).then(|| Edit::of_layer(index, "font", self.fonts.clone()))
    }
}

/// Draws a text layer in its own fonts, followed by as few of the studio's as it needs.
pub fn draw(project: &Project, layer: &LayerSpec) -> Option<Drawn> {
    let named = layer.font.iter().flat_map(|fonts| &fonts.0).map(String::as_str);
    let own: Vec<&str> = named.filter(|font| ![REGULAR, BOLD, CHINESE].contains(font)).collect();
    let is_bold = layer.font_weight.is_some_and(|weight| weight.0 >= MIN_BOLD_WEIGHT);
    let stock = [if is_bold { BOLD } else { REGULAR }, CHINESE];
    (usize::from(own.is_empty())..=stock.len()).find_map(|count| {
        let fonts: Vec<String> = own.iter().chain(&stock[..count]).map(|&it| it.into()).collect();
        let layers = vec![LayerSpec { font: Some(Fonts(fonts.clone())), ..layer.clone() }];
        let mut loader = Loader::from_spec(SceneSpec { layers, ..SceneSpec::default() });
        project.feed(&mut loader);
        let sprite = loader.assets().ok()?.texts.remove(&0)?;
        Some(Drawn { sprite, fonts, uses_stock: count > 0 })
    })
}

/// The scene `after` an edit, in which each new or reworded text names the fonts that it shows in.
pub fn keep_with_scene(project: &Project, before: &str, after: String) -> Result<String, Error> {
    let (Ok(old), Ok(new)) = (project.parse(before), project.parse(&after)) else {
        return Ok(after);
    };
    let is_untouched = |layer: &LayerSpec| {
        old.layers.iter().any(|old| {
            (&old.text, &old.font, old.font_weight) == (&layer.text, &layer.font, layer.font_weight)
        })
    };
    let layers = new.layers.iter().enumerate();
    let touched = layers.filter(|(_, layer)| layer.text.is_some() && !is_untouched(layer));
    let edits = touched.filter_map(|(index, layer)| draw(project, layer)?.edit(index, layer));
    apply_to_text(&after, &Vec::from_iter(edits.map(Into::into)))
}
