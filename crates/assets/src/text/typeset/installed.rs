//! The system's fonts, and finding one by its name.

use std::cell::OnceCell;

use cosmic_text::Weight;
use cosmic_text::fontdb::{Database, FaceInfo, Family, Query};
use swash::{FontRef, StringId};

/// The generic families of CSS, each with members that most systems have one of.
const GENERIC: [(&str, &[&str]); 3] = [
    ("sans-serif", &["Noto Sans", "Arial", "Helvetica", "DejaVu Sans", "Liberation Sans"]),
    ("serif", &["Noto Serif", "Times New Roman", "Times", "DejaVu Serif", "Liberation Serif"]),
    ("monospace", &["Noto Sans Mono", "Consolas", "Menlo", "DejaVu Sans Mono", "Liberation Mono"]),
];

/// The installed fonts. Finding them is slow, so it waits until they are needed.
#[derive(Default)]
pub(crate) struct SystemFonts(OnceCell<Database>);

impl SystemFonts {
    pub(super) fn database(&self) -> &Database {
        self.0.get_or_init(|| {
            let mut database = Database::new();
            database.load_system_fonts();
            database
        })
    }
}

/// The face that `name` means: a family's nearest to `weight`, or one face by its own name.
pub(super) fn find<'a>(database: &'a Database, name: &str, weight: Weight) -> Option<&'a FaceInfo> {
    match GENERIC.iter().find(|(generic, _)| generic.eq_ignore_ascii_case(name)) {
        Some((_, members)) => members.iter().find_map(|member| in_family(database, member, weight)),
        None => in_family(database, name, weight).or_else(|| by_full_name(database, name, weight)),
    }
}

fn in_family<'a>(database: &'a Database, name: &str, weight: Weight) -> Option<&'a FaceInfo> {
    let mut families = database.faces().flat_map(|face| &face.families);
    let (exact, _) = families.find(|(family, _)| family.eq_ignore_ascii_case(name))?;
    let query = Query { families: &[Family::Name(exact)], weight, ..Query::default() };
    database.face(database.query(&query)?)
}

/// Finds `DejaVu Sans Bold`, `DejaVuSans-Bold`, or `Arial Narrow` among the faces of `Arial`.
fn by_full_name<'a>(database: &'a Database, name: &str, weight: Weight) -> Option<&'a FaceInfo> {
    let name = letters(name);
    let is_named = |face: &&FaceInfo| {
        // Only the likely files are opened.
        let is_likely = face.families.iter().any(|(family, _)| name.starts_with(&letters(family)));
        letters(&face.post_script_name) == name
            || is_likely && names_of(database, face).contains(&name)
    };
    database.faces().filter(is_named).min_by_key(|face| {
        (face.style != cosmic_text::Style::Normal, face.weight.0.abs_diff(weight.0))
    })
}

/// A face's full names, and those that menus of only regular, bold and italic list it under.
fn names_of(database: &Database, face: &FaceInfo) -> Vec<String> {
    let names = database.with_face_data(face.id, |data, index| {
        let strings = FontRef::from_index(data, index as usize)?.localized_strings();
        let of = |id| strings.filter(move |string| string.id() == id);
        let of = |id| of(id).map(|string| letters(&string.to_string()));
        let styled = of(StringId::Family)
            .flat_map(|family| of(StringId::SubFamily).map(move |style| family.clone() + &style));
        Some(of(StringId::Full).chain(of(StringId::Family)).chain(styled).collect())
    });
    names.flatten().unwrap_or_default()
}

fn letters(name: &str) -> String {
    name.chars()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
