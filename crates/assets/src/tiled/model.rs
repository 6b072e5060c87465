//! What both of Tiled's file formats say about a map.

use crankie_core::{Blend, Color};

pub(super) struct Map {
    /// The version of Tiled that saved it.
    pub saved_by: String,
    pub isometric: bool,
    /// Columns and rows.
    pub tiles: [f64; 2],
    pub tile_size: [f64; 2],
    pub origin: [f64; 2],
    pub background: Option<Color>,
    /// Back to front, with each group before its members.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Image,
    Group,
    Tiles,
    Objects,
}

pub(super) struct Layer {
    pub kind: Kind,
    /// How many groups it is in.
    pub depth: usize,
    pub name: String,
    pub look: Look,
    pub repeat: [bool; 2],
    pub mode: String,
    pub image: Option<String>,
    pub clear_color: Option<Color>,
}

/// The settings that a group hands down to its members.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub offset: [f64; 2],
    pub parallax: [f64; 2],
    pub opacity: f64,
    pub visible: bool,
    pub tint: Color,
}

impl Map {
    pub fn pixels(&self) -> [f64; 2] {
        let diamond = (self.tiles[0] + self.tiles[1]) / 2.0;
        [0, 1].map(|a| self.tile_size[a] * if self.isometric { diamond } else { self.tiles[a] })
    }

    /// The parallax origin as the map's author saw it work: Tiled subtracted it until 1.10, and has
    /// added it since 1.11.
    pub fn signed_origin(&self) -> [f64; 2] {
        let version: Vec<u32> = self.saved_by.split('.').map_while(|n| n.parse().ok()).collect();
        // The first versions were dates.
        let adds = (vec![1, 11]..vec![2000]).contains(&version);
        self.origin.map(|at| if adds { at } else { -at })
    }
}

impl Layer {
    /// Its blend mode, if a scene has that one.
    pub fn blend(&self) -> Option<Blend> {
        match self.mode.as_str() {
            "" | "normal" => Some(Blend::Normal),
            "add" => Some(Blend::Add),
            "screen" => Some(Blend::Screen),
            "multiply" => Some(Blend::Multiply),
            _ => None,
        }
    }
}

impl Look {
    pub fn within(&self, group: &Self) -> Self {
        let product = |c: usize| u32::from(self.tint.0[c]) * u32::from(group.tint.0[c]);
        Self {
            offset: [0, 1].map(|a| self.offset[a] + group.offset[a]),
            parallax: [0, 1].map(|a| self.parallax[a] * group.parallax[a]),
            opacity: self.opacity * group.opacity,
            visible: self.visible && group.visible,
            tint: Color(std::array::from_fn(|c| ((product(c) + 127) / 255) as u8)),
        }
    }
}

/// Reads `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
pub(super) fn color(text: &str) -> Result<Color, String> {
    let digits = text.trim().trim_start_matches('#');
    match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        (6, Ok([_, red, green, blue])) => Ok(Color([red, green, blue, 255])),
        (8, Ok([alpha, red, green, blue])) => Ok(Color([red, green, blue, alpha])),
        _ => Err("expected a colour written as #RRGGBB or #AARRGGBB".into()),
    }
}
