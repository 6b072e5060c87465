//! The fonts that a text layer lists, with the system's behind them.

use std::sync::Arc;

use cosmic_text::fontdb::{Database, FaceInfo, ID, Language, Source};
use cosmic_text::{FontSystem, Stretch, Style, Weight};

use super::installed::{self, SystemFonts};

/// The lightest weight that browsers count as bold.
const BOLD: Weight = Weight::SEMIBOLD;

/// An entry of a layer's `font` list.
pub(crate) enum Font {
    File(FaceInfo),
    /// The name of a family, or of one face.
    Installed(String),
}

/// The first face of a font file.
pub(crate) fn read_font(bytes: Vec<u8>) -> Result<FaceInfo, String> {
    if bytes.starts_with(b"wOF") {
        return Err("is a web font; use the .ttf or .otf file that it was made from".into());
    }
    let mut database = Database::new();
    database.load_font_source(Source::Binary(Arc::new(bytes)));
    let face = database.faces().next().cloned();
    face.ok_or_else(|| "is not a TrueType or OpenType font, or is cut off".into())
}

/// A listed font that exists.
struct Listed {
    id: ID,
    /// A family name that no other font has.
    alias: String,
    /// The face as it describes itself.
    face: FaceInfo,
}

/// The fonts that one text is set in.
pub(super) struct FontSet {
    pub system: FontSystem,
    pub weight: Weight,
    listed: Vec<Listed>,
    /// The names at the head of the list that no installed font has.
    absent: Vec<String>,
}

impl FontSet {
    /// Without `installed`, only the files at the head of the list count.
    pub fn new(fonts: &[Font], weight: Option<u16>, installed: Option<&SystemFonts>) -> Self {
        let weight = weight.map_or(Weight::NORMAL, Weight);
        let mut database = installed.map(|fonts| fonts.database().clone()).unwrap_or_default();
        let (mut listed, mut absent) = (Vec::new(), Vec::new());
        for font in fonts {
            let face = match (font, installed) {
                (Font::File(face), _) => face,
                (Font::Installed(_), None) => break,
                (Font::Installed(name), Some(fonts)) => {
                    let Some(face) = installed::find(fonts.database(), name, weight) else {
                        absent.extend(listed.is_empty().then(|| name.clone()));
                        continue;
                    };
                    face
                }
            };
            // Under its real name and weight, a bold file would lose to an installed regular.
            let alias = format!("listed font {}", listed.len());
            let id = database.push_face_info(FaceInfo {
                families: vec![(alias.clone(), Language::English_UnitedStates)],
                weight,
                style: Style::Normal,
                stretch: Stretch::Normal,
                ..face.clone()
            });
            listed.push(Listed { id, alias, face: face.clone() });
        }
        // A fixed locale keeps the choice among Han fonts the same for every user.
        let system = FontSystem::new_with_locale_and_db("en-US".into(), database);
        Self { system, weight, listed, absent }
    }

    /// Whether any font can be used at all. The shaper panics without one.
    pub fn is_usable(&mut self) -> bool {
        let faces: Vec<ID> = self.system.db().faces().map(|face| face.id).collect();
        faces.into_iter().rev().any(|id| self.system.get_font(id, self.weight).is_some())
    }

    /// The family of the first listed font that has the character.
    pub fn family_with(&mut self, character: char) -> Option<&str> {
        let mut has = |id| {
            let font = self.system.get_font(id, self.weight);
            font.is_some_and(|font| font.as_swash().charmap().map(character) != 0)
        };
        self.listed.iter().find(|listed| has(listed.id)).map(|listed| listed.alias.as_str())
    }

    /// Whether bold is asked of a font that has none, so that its letters have to be thickened.
    pub fn needs_synthetic_bold(&mut self, id: ID) -> bool {
        let varies = |font: Arc<cosmic_text::Font>| {
            font.as_swash().variations().find_by_tag(u32::from_be_bytes(*b"wght")).is_some()
        };
        self.weight >= BOLD
            && self.face(id).is_some_and(|face| face.weight < BOLD)
            && !self.system.get_font(id, self.weight).is_some_and(varies)
    }

    /// What was set in another font than the list asks for. `used` is each font that the text came out
    /// in, with the first letter that did.
    pub fn replacements(&self, used: &[(ID, String)]) -> Vec<String> {
        let family = |id| self.face(id).and_then(|face| face.families.first());
        let family = |id| family(id).map_or("another font", |(family, _)| family);
        let mut replacements = Vec::new();
        if let (Some((first, _)), [_, ..]) = (used.first(), &self.absent[..]) {
            replacements.push(format!(
                "no font called `{}` is installed, so the text is set in {}; name a font file \
                 to get the same letters everywhere",
                self.absent.join("` or `"),
                family(*first)
            ));
        }
        let is_listed = |id| self.listed.iter().any(|listed| listed.id == id);
        for (id, letter) in used.iter().filter(|(id, _)| !self.listed.is_empty() && !is_listed(*id))
        {
            replacements.push(format!(
                "no listed font has `{letter}`, so it is set in {}; add a font that has it",
                family(*id)
            ));
        }
        replacements
    }

    fn face(&self, id: ID) -> Option<&FaceInfo> {
        let listed = self.listed.iter().find(|listed| listed.id == id);
        listed.map(|listed| &listed.face).or_else(|| self.system.db().face(id))
    }
}
