//! What file names say about pictures.

use std::path::Path;

/// Things that layers show, by how near they usually are: from 0 for the sky to 1.
const THINGS: [(f64, &str); 12] = [
    (0.0, "sky skies space backdrop gradient cielo 天空"),
    (0.06, "star starfield nebula aurora galaxy"),
    (0.12, "sun moon planet earth mars jupiter saturn comet 太阳 月亮"),
    (0.2, "cloud nube 云"),
    (0.33, "mountain mount peak volcano skyline horizon montaña 山"),
    (0.45, "hill dune mesa cliff city sea ocean"),
    (0.55, "building town forest wood field island"),
    (0.65, "tree pine fir palm house 树"),
    (0.75, "bush bushes plant fence"),
    (0.8, "water wave river"),
    (0.85, "ground floor road street path grass land suelo 地面"),
    (0.95, "rain vignette overlay"),
];
/// Things up to this nearness are in the sky.
const AIRY: f64 = 0.2;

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
/// These may mean the whole pack, and not a place in it.
const BACKGROUNDS: &str = "bg background 背景";

const PREVIEWS: &str = "preview sample example screenshot thumbnail thumb mockup promo demo banner \
                        readme license social 预览";
const FLATTENED: &str = "full all combined merged composite composed flat flattened complete final \
                         result orig origbig original cover scene whole";
const SPRITES: &str = "sprite spritesheet sheet tile tileset tilemap atlas prop icon logo palette \
                       player character enemy enemies object decoration item ui hud button";
/// Things that come alone, beside those of the sky.
const LONE: &str = "asteroid meteor balloon airship zeppelin ufo satellite station rainbow castle \
                    tower lighthouse windmill pyramid";
const ANIMATED: &str = "anim animation animated frame rain snowfall water waterfall wave fire lava";
const LAYER_FOLDERS: &str = "layer parallax background bg";
/// Endings that tell the sizes of one picture apart.
const SIZES: [&str; 7] = ["ipadhd", "iphone5hd", "ipad", "iphone", "hd", "sd", "retina"];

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
        let skipped = if all.len() > 1 { shared_start(&all) } else { usize::MAX };
        all.iter().map(|tokens| Self::new(tokens.iter().skip(skipped))).collect()
    }

    /// The name of a file or folder, without the folders that it is in.
    pub fn of_file(path: &Path) -> Self {
        Self::new(tokens(Path::new(path.file_name().unwrap_or_default())).iter())
    }

    fn new<'a>(tokens: impl Iterator<Item = &'a String>) -> Self {
        let mut name = Self::default();
        for token in tokens {
            match token.parse() {
                Ok(number) => name.numbers.push(number),
                Err(_) => name.words.extend(parted(token).into_iter().map(str::to_owned)),
            }
        }
        name
    }

    /// How near it sounds, from 0 for the sky to about 1.
    pub fn nearness(&self) -> Option<f64> {
        // The last word is the thing itself, as in `mountain-trees`.
        let words = || self.words.iter().rev();
        let thing = words().find_map(|word| THINGS.iter().find(|thing| lists(thing.1, word)));
        let place = words().find_map(|word| PLACES.iter().find(|place| lists(place.2, word)));
        match (thing, place) {
            // Far planets are still in front of the stars.
            (Some(&(thing, _)), Some(place)) if thing < AIRY => Some(thing + place.1 / 4.0),
            (Some(thing), place) => Some(thing.0 + place.map_or(0.0, |place| place.1)),
            (None, place) => place.map(|place| place.0),
        }
    }

    /// How near the artist says that it is, with a word such as `far` or `near`.
    pub fn place(&self) -> Option<f64> {
        let mut words = self.words.iter().rev().filter(|word| !lists(BACKGROUNDS, word));
        words.find_map(|word| PLACES.iter().find(|place| lists(place.2, word))).map(|place| place.0)
    }

    /// Whether it names what lies behind everything.
    pub fn is_back(&self) -> bool {
        self.has(THINGS[0].1) || self.has(BACKGROUNDS)
    }

    /// Whether it names something in the sky.
    pub fn is_airy(&self) -> bool {
        THINGS.iter().any(|&(nearness, words)| nearness <= AIRY && self.has(words))
    }

    /// Whether it names what the player walks on.
    pub fn is_ground(&self) -> bool {
        self.has(THINGS[10].1)
    }

    /// Whether it names something of which one is seen at a time.
    pub fn is_lone(&self) -> bool {
        self.has(THINGS[2].1) || self.has(THINGS[3].1) || self.has(LONE)
    }

    /// Whether it names a picture of the pack, and not a part of it.
    pub fn is_preview(&self) -> bool {
        self.has(PREVIEWS) || self.words.iter().any(|word| word.contains("preview"))
    }

    /// Whether it might name all layers in one. It might also name a `full-moon`.
    pub fn may_be_flattened(&self) -> bool {
        self.has(FLATTENED)
    }

    /// Whether it names art for the game itself.
    pub fn is_sprite(&self) -> bool {
        self.has(SPRITES)
    }

    /// Whether it names something that is often drawn in frames.
    pub fn may_be_animated(&self) -> bool {
        self.has(ANIMATED)
    }

    /// Whether a folder of this name is where layers are kept.
    pub fn holds_layers(&self) -> bool {
        self.has(LAYER_FOLDERS)
    }

    fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| lists(list, word))
    }
}

/// The file's name without its extension or size.
pub fn stem(path: &Path) -> String {
    split_size(path).0
}

/// The file's name without its extension, split before an ending such as `@2x`, `-hd` or `_640x360`.
pub fn split_size(path: &Path) -> (String, String) {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_number = |text: &str| text.trim().parse::<f32>().is_ok_and(f32::is_finite);
    let is_size = |ending: &str| {
        let factors = ending.split_once('x').filter(|(first, _)| is_number(first));
        SIZES.contains(&ending)
            || factors.is_some_and(|(_, second)| second.is_empty() || is_number(second))
    };
    let mut starts = stem.match_indices(['@', '-', '_', '~', ' ']).map(|(at, _)| at);
    let start = starts.find(|&at| at > 0 && is_size(&stem[at + 1..].to_lowercase()));
    let (plain, size) = stem.split_at(start.unwrap_or(stem.len()));
    (plain.to_owned(), size.to_lowercase())
}

/// Splits at punctuation, between digits and letters, and before the capitals of `farTrees`.
pub fn tokens(path: &Path) -> Vec<String> {
    let text: Vec<char> = path.with_file_name(stem(path)).to_string_lossy().chars().collect();
    let joined = |a: &char, b: &char| match a.is_ascii_digit() {
        true => b.is_ascii_digit(),
        false => a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase()),
    };
    let runs = text.chunk_by(joined).filter(|run| run[0].is_alphanumeric());
    runs.map(|run| run.iter().flat_map(|letter| letter.to_lowercase()).collect()).collect()
}

/// How many tokens all of these lists start with.
pub fn shared_start(all: &[Vec<String>]) -> usize {
    let shared = |at: &usize| all.iter().all(|own| own.len() > *at && own[*at] == all[0][*at]);
    (0..all.first().map_or(0, Vec::len)).take_while(shared).count()
}

/// Whether the word or its singular is listed.
fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word || Some(listed) == word.strip_suffix('s'))
}

/// The word, or its two halves if it is like `fartrees` or `treesfar`.
fn parted(word: &str) -> Vec<&str> {
    let is_thing = |word: &str| THINGS.iter().any(|thing| lists(thing.1, word));
    let is_place = |word: &str| PLACES.iter().any(|place| lists(place.2, word));
    let mut halves = (2..word.len()).filter_map(|at| word.split_at_checked(at));
    match halves.find(|(a, b)| is_place(a) && is_thing(b) || is_thing(a) && is_place(b)) {
        Some((first, second)) if !is_place(word) => vec![first, second],
        _ => vec![word],
    }
}
