//! Values that can be written in more than one way.

use serde::{Deserialize, Serialize};

use super::written::{Written, written};
use crate::{Color, Error, limits, per_axis};

/// A whole number that is not negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Whole(pub u32);

written!(Whole,
    read: |written| {
        let whole = written.integer().and_then(|integer| u32::try_from(integer).ok());
        whole.map(Whole).ok_or(format!("expected a whole number from 0 to {}", u32::MAX))
    },
    write: |whole| Written::Integer(whole.0.into()),
);

/// Any whole number, which picks a random arrangement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Seed(pub i64);

written!(Seed,
    read: |written| written.integer().map(Seed).ok_or("expected a whole number as the seed".into()),
    write: |seed| Written::Integer(seed.0),
);

/// `[x, y]`, or one number for both.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Pair(pub [f64; 2]);

written!(Pair,
    read: |written| written.pair().map(Pair).ok_or("expected a number or a list of two".into()),
    write: |Pair([x, y])| match x == y {
        true => Written::Number(x),
        false => Written::List(vec![Written::Number(x), Written::Number(y)]),
    },
);

/// How large a layer's art is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
#[non_exhaustive]
pub enum Scale {
    /// By these factors along x and y.
    By([f64; 2]),
    /// As wide as the view.
    Width,
    /// As high as the view.
    Height,
    /// Just large enough to cover the view.
    Cover,
    /// As large as fits in the view.
    Contain,
    /// As wide and as high as the view, whatever its shape.
    Stretch,
    /// As wide as the view, but never enlarged.
    Shrink,
}

impl Scale {
    /// The factors along x and y for a `tile` in a `view`, both in scene units.
    pub fn factors(self, tile: [f64; 2], view: [f64; 2]) -> [f64; 2] {
        // A scatter's area may be a line, which no scale stretches across the view.
        let [across, down] =
            per_axis(
                |a| if tile[a] > 0.0 { (view[a] / tile[a]).min(limits::DISTANCE) } else { 1.0 },
            );
        match self {
            Self::By(factors) => factors,
            Self::Width => [across; 2],
            Self::Height => [down; 2],
            Self::Cover => [across.max(down); 2],
            Self::Contain => [across.min(down); 2],
            Self::Stretch => [across, down],
            Self::Shrink => [across.min(1.0); 2],
        }
    }
}

pub(super) const SCALES: [(&str, Scale); 6] = [
    ("width", Scale::Width),
    ("height", Scale::Height),
    ("cover", Scale::Cover),
    ("contain", Scale::Contain),
    ("stretch", Scale::Stretch),
    ("shrink", Scale::Shrink),
];

written!(Scale,
    read: |written| match written.pair() {
        Some(factors) => Ok(Scale::By(factors)),
        None => written.choice("a number, [x, y]", &SCALES),
    },
    write: |scale| match scale {
        Scale::By(factors) => Pair(factors).into(),
        named => Written::chosen(named, &SCALES).expect("every other scale has a name"),
    },
);

/// A choice among the two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
#[non_exhaustive]
pub enum Axes {
    /// `true`, which each key reads in its own way.
    Usual,
    /// `x`, `y`, `both`, or `none` and `false`.
    Named([bool; 2]),
}

impl Axes {
    /// Whether x and y are chosen, where `true` chooses the `usual` ones.
    pub fn or(self, usual: [bool; 2]) -> [bool; 2] {
        if let Self::Named(axes) = self { axes } else { usual }
    }
}

pub(super) const AXES: [(&str, Axes); 4] = [
    ("both", Axes::Named([true, true])),
    ("x", Axes::Named([true, false])),
    ("y", Axes::Named([false, true])),
    ("none", Axes::Named([false, false])),
];

written!(Axes,
    read: |written| match written {
        Written::Flag(true) => Ok(Axes::Usual),
        Written::Flag(false) => Ok(Axes::Named([false; 2])),
        _ => written.choice("true, false", &AXES),
    },
    write: |axes| Written::chosen(axes, &AXES).unwrap_or(Written::Flag(true)),
);

/// The sides on which a picture goes on for ever: `[[left, right], [top, bottom]]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Extend(pub [[bool; 2]; 2]);

pub(super) const SIDES: [(&str, [usize; 2]); 4] =
    [("left", [0, 0]), ("right", [0, 1]), ("top", [1, 0]), ("bottom", [1, 1])];

written!(Extend,
    read: |written| {
        let sides = match written {
            Written::Flag(all) => return Ok(Extend([[all; 2]; 2])),
            Written::List(sides) => sides,
            side => vec![side],
        };
        sides.iter().try_fold(Extend::default(), |mut extend, side| {
            let [axis, end] = side.choice("true, false", &SIDES)?;
            extend.0[axis][end] = true;
            Ok(extend)
        })
    },
    write: |extend| {
        let chosen = SIDES.iter().filter(|&&(_, [axis, end])| extend.0[axis][end]);
        Written::from_words(chosen.map(|&(name, _)| name.to_owned()).collect())
    },
);

/// The frames of a sprite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub enum Frames {
    /// This many, running right from the sprite's `rect`.
    Count(u32),
    /// These pictures.
    List(Vec<String>),
}

written!(Frames,
    read: |written| match written.words() {
        Some(pictures) if matches!(written, Written::List(_)) => Ok(Frames::List(pictures)),
        _ => Whole::try_from(written)
            .map(|count| Frames::Count(count.0))
            .map_err(|_| "expected a count of frames or a list of pictures".into()),
    },
    write: |frames| match frames {
        Frames::Count(count) => Whole(count).into(),
        Frames::List(pictures) => Written::from_words(pictures),
    },
);

/// One or more font files or families, the preferred one first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Fonts(pub Vec<String>);

written!(Fonts,
    read: |written| written.words().map(Fonts).ok_or("expected a font or a list of fonts".into()),
    write: |fonts| Written::from_words(fonts.0),
);

/// A point of a tile, as shares of its width and height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Pivot(pub [f64; 2]);

pub(super) const PIVOTS: [(&str, [f64; 2]); 10] = [
    ("top-left", [0.0, 0.0]),
    ("top", [0.5, 0.0]),
    ("top-right", [1.0, 0.0]),
    ("left", [0.0, 0.5]),
    ("center", [0.5, 0.5]),
    ("centre", [0.5, 0.5]),
    ("right", [1.0, 0.5]),
    ("bottom-left", [0.0, 1.0]),
    ("bottom", [0.5, 1.0]),
    ("bottom-right", [1.0, 1.0]),
];

written!(Pivot,
    read: |written| written.pair().map_or_else(|| written.choice("[x, y]", &PIVOTS), Ok).map(Pivot),
    write: |Pivot(shares)| {
        Written::chosen(shares, &PIVOTS).unwrap_or(Written::List(shares.map(Written::Number).into()))
    },
);

/// How heavy letters are: 400 is normal, and 700 bold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct FontWeight(pub u16);

pub(super) const WEIGHTS: [(&str, u16); 2] = [("normal", 400), ("bold", 700)];

written!(FontWeight,
    read: |written| match written.integer() {
        Some(weight @ 1..=1000) => Ok(FontWeight(weight as u16)),
        _ => written.choice("a whole number from 1 to 1000", &WEIGHTS).map(FontWeight),
    },
    write: |weight| Written::Integer(weight.0.into()),
);

/// One colour of a gradient.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct StopSpec {
    /// The colour.
    pub color: Color,
    /// From 0 at the top to 1 at the bottom. With none, it lies evenly between its neighbours.
    pub position: Option<f64>,
}

impl From<Color> for StopSpec {
    fn from(color: Color) -> Self {
        Self { color, position: None }
    }
}

written!(StopSpec,
    read: |written| {
        let (word, position) = match &written {
            Written::Word(word) => (word, None),
            Written::List(items)
                if let [Written::Word(word), at] = &items[..] && at.number().is_some() =>
            {
                (word, at.number())
            }
            _ => return Err("expected a colour, or [colour, position]".into()),
        };
        Ok(StopSpec { color: word.parse().map_err(|error: Error| error.message)?, position })
    },
    write: |StopSpec { color, position }| {
        let color = Written::Word(color.to_string());
        position.map_or(color.clone(), |at| Written::List(vec![color, Written::Number(at)]))
    },
);

/// The value of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub enum Param {
    /// A number.
    Number(f64),
    /// A colour.
    Color(Color),
}

impl From<f64> for Param {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<Color> for Param {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

written!(Param,
    read: |written| match &written {
        Written::Word(word) => word.parse().map(Param::Color).map_err(|error: Error| error.message),
        _ => written.number().map(Param::Number).ok_or("expected a number or a colour".into()),
    },
    write: |param| match param {
        Param::Number(number) => Written::Number(number),
        Param::Color(color) => Written::Word(color.to_string()),
    },
);
