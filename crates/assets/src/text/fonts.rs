//! The fonts that a text layer lists, with the system's behind them.

use std::cell::OnceCell;
use std::sync::Arc;

use cosmic_text::fontdb::{Database, FaceInfo, Family, ID, Language, Query, Source};
use cosmic_text::{FontSystem, Stretch, Style, Weight};

/// The generic families of CSS, each with members that most systems have one of.
const GENERIC: [(&str, &[&str]); 3] = [
    ("sans-serif", &["Noto Sans", "Arial", "Helvetica", "DejaVu Sans", "Liberation Sans"]),
    ("serif", &["Noto Serif", "Times New Roman", "Times", "DejaVu Serif", "Liberation Serif"]),
    ("monospace", &["Noto Sans Mono", "Consolas", "Menlo", "DejaVu Sans Mono", "Liberation Mono"]),
];

/// An entry of a layer's `font` list.
pub(crate) enum Font {
    File(FaceInfo),
    Family(String),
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

/// The installed fonts. Finding them is slow, so it waits until they are needed.
#[derive(Default)]
pub(crate) struct SystemFonts(OnceCell<Database>);

impl SystemFonts {
    fn database(&self) -> &Database {
        self.0.get_or_init(|| {
            let mut database = Database::new();
            database.load_system_fonts();
            database
        })
    }
}

/// The fonts that one text is set in.
pub(super) struct FontSet {
    pub system: FontSystem,
    /// The listed fonts that exist, in order, each under a family name of its own.
    listed: Vec<(ID, String)>,
}

impl FontSet {
    /// Without `installed`, only the files at the head of the list count.
    pub fn new(fonts: &[Font], installed: Option<&SystemFonts>) -> Self {
        let mut database = installed.map(|fonts| fonts.database().clone()).unwrap_or_default();
        let mut listed = Vec::new();
        for font in fonts {
            let face = match font {
                Font::File(face) => Some(face),
                Font::Family(_) if installed.is_none() => break,
                Font::Family(name) => find_family(&database, name),
            };
            let Some(face) = face.cloned() else { continue };
            // Under its real name and weight, a bold file would lose to an installed regular.
            let family = format!("listed font {}", listed.len());
            let id = database.push_face_info(FaceInfo {
                families: vec![(family.clone(), Language::English_UnitedStates)],
                weight: Weight::NORMAL,
                style: Style::Normal,
                stretch: Stretch::Normal,
                ..face
            });
            listed.push((id, family));
        }
        // A fixed locale keeps the choice among Han fonts the same for every user.
        Self { system: FontSystem::new_with_locale_and_db("en-US".into(), database), listed }
    }

    /// Whether any font can be used at all. The shaper panics without one.
    pub fn is_usable(&mut self) -> bool {
        let faces: Vec<ID> = self.system.db().faces().map(|face| face.id).collect();
        faces.into_iter().rev().any(|id| self.system.get_font(id, Weight::NORMAL).is_some())
    }

    /// The family of the first listed font that has the character.
    pub fn family_with(&mut self, character: char) -> Option<&str> {
        let mut has = |id| {
            let font = self.system.get_font(id, Weight::NORMAL);
            font.is_some_and(|font| font.as_swash().charmap().map(character) != 0)
        };
        self.listed.iter().find(|(id, _)| has(*id)).map(|(_, family)| family.as_str())
    }
}

fn find_family<'a>(database: &'a Database, name: &str) -> Option<&'a FaceInfo> {
    let generic = GENERIC.iter().find(|(generic, _)| generic.eq_ignore_ascii_case(name));
    let members = generic.map_or(&[name][..], |(_, members)| members).to_vec();
    members.into_iter().find_map(|member| {
        let mut families = database.faces().flat_map(|face| &face.families);
        let (exact, _) = families.find(|(family, _)| family.eq_ignore_ascii_case(member))?;
        let query = Query { families: &[Family::Name(exact)], ..Query::default() };
        database.face(database.query(&query)?)
    })
}
