//! What file names say about pictures.

use std::path::Path;

/// Things that layers show, by how near they usually are: from 0 for the sky to 1.
const THINGS: [(f64, &str); 11] = [
    (0.0, "sky skies space backdrop gradient 天空"),
    (0.06, "star stars starfield nebula aurora"),
    (0.12, "sun moon planet planets"),
    (0.2, "cloud clouds 云"),
    (0.33, "mountain mountains mount peak peaks volcano skyline horizon 山"),
    (0.45, "hill hills dune dunes mesa cliff cliffs city island islands"),
    (0.55, "building buildings town forest woods field fields"),
    (0.65, "tree trees pine pines palm palms house houses 树"),
    (0.75, "bush bushes plant plants fence"),
    (0.85, "ground floor road street path grass 地面"),
    (0.95, "rain vignette overlay"),
];

/// Words of place: the nearness that each gives alone, and what it adds to that of a thing.
const PLACES: [(f64, f64, &str); 7] = [
    (0.15, -0.15, "farthest furthest"),
    (0.25, -0.1, "far distant distance farback back bg background behind rear 远景 背景"),
    (0.5, 0.0, "mid middle midground middleground mg medium 中景"),
    (0.75, 0.1, "near close closer nearer 近景"),
    (0.85, 0.2, "nearest closest"),
    (0.9, 0.3, "front"),
    (1.0, 0.4, "foreground fore fg 前景"),
];

const PREVIEWS: &str = "preview previews sample samples example examples screenshot screenshots \
                        thumbnail thumb mockup promo demo banner readme license 预览";
const FLATTENED: &str = "full all combined merged composite composed flat flattened complete final \
                         result orig original cover scene";
const SPRITES: &str = "sprite sprites spritesheet sheet tile tiles tileset atlas prop props icon \
                       logo palette player character";

/// The words and numbers of a path, without what all paths of the pack start with.
#[derive(Clone, Default)]
pub struct Name {
    pub words: Vec<String>,
    pub numbers: Vec<u64>,
}

impl Name {
    /// The names of pictures that belong together.
    pub fn of_all<'a>(paths: impl Iterator<Item = &'a Path>) -> Vec<Self> {
        let all: Vec<Vec<String>> = paths.map(tokens).collect();
        let shared = |at: &usize| all.iter().all(|own| own.len() > *at && own[*at] == all[0][*at]);
        let skipped = if all.len() > 1 { (0..).take_while(shared).count() } else { usize::MAX };
        let name = |tokens: &Vec<String>| {
            let mut name = Self::default();
            for token in tokens.iter().skip(skipped) {
                match token.parse() {
                    Ok(number) => name.numbers.push(number),
                    Err(_) => name.words.push(token.clone()),
                }
            }
            name
        };
        all.iter().map(name).collect()
    }

    /// How near it sounds, from 0 for the sky to about 1.
    pub fn nearness(&self) -> Option<f64> {
        // The last word is the thing itself, as in `mountain-trees`.
        let words = || self.words.iter().rev();
        let thing = words().find_map(|word| THINGS.iter().find(|thing| lists(thing.1, word)));
        let place = words().find_map(|word| PLACES.iter().find(|place| lists(place.2, word)));
        match (thing, place) {
            (Some(thing), place) => Some(thing.0 + place.map_or(0.0, |place| place.1)),
            (None, place) => place.map(|place| place.0),
        }
    }

    /// Whether it names what lies behind everything.
    pub fn is_back(&self) -> bool {
        self.has(THINGS[0].1) || self.has("bg background 背景")
    }

    /// Whether it names something in the sky.
    pub fn is_airy(&self) -> bool {
        THINGS.iter().any(|&(nearness, words)| nearness <= 0.2 && self.has(words))
    }

    /// Whether it names a picture of the pack, and not a part of it.
    pub fn is_preview(&self) -> bool {
        self.has(PREVIEWS)
    }

    /// Whether it might name all layers in one. It might also name a `full-moon`.
    pub fn may_be_flattened(&self) -> bool {
        self.has(FLATTENED)
    }

    /// Whether it names art for the game itself.
    pub fn is_sprite(&self) -> bool {
        self.has(SPRITES)
    }

    fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| lists(list, word))
    }
}

/// The file's name without its extension or a scale such as `@2x`.
pub fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let scaled = stem.rsplit_once('@').filter(|(_, scale)| scale.ends_with('x'));
    scaled.map_or(&*stem, |(plain, _)| plain).to_owned()
}

fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Splits at punctuation, between digits and letters, and before the capitals of `farTrees`.
fn tokens(path: &Path) -> Vec<String> {
    let text: Vec<char> = path.with_file_name(stem(path)).to_string_lossy().chars().collect();
    let joined = |a: &char, b: &char| match a.is_ascii_digit() {
        true => b.is_ascii_digit(),
        false => a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase()),
    };
    let runs = text.chunk_by(joined).filter(|run| run[0].is_alphanumeric());
    runs.map(|run| run.iter().flat_map(|letter| letter.to_lowercase()).collect()).collect()
}
