//! The names of a pack's numbered files.

/// What stands before and after the number.
pub struct Numbered(&'static str, &'static str);

pub const PAGE: Numbered = Numbered("page-", ".png");
pub const MAP: Numbered = Numbered("map-", ".json");

impl Numbered {
    pub fn name(&self, number: usize) -> String {
        format!("{}{number}{}", self.0, self.1)
    }

    /// Whether `name` is that of some number.
    pub fn has(&self, name: &str) -> bool {
        let number = name.trim_matches(|c: char| !c.is_ascii_digit()).parse();
        number.is_ok_and(|number| self.name(number) == name)
    }
}
