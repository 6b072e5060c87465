//! Makes one picture of the files that are one layer: its copies, its halves and its frames.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crankie::limits::FRAMES;

use crate::new::Reason;
use crate::new::art::{Art, Form};
use crate::new::names::{Name, split_size, stem, tokens};
use crate::paths::has_extension;
use crate::texel::{Texel, difference};

/// Pictures that are left out, and why.
pub type Rejects = Vec<(Reason, Art)>;

/// The pictures, with one for each layer.
pub fn merged(pictures: Vec<Art>, rejects: &mut Rejects) -> Vec<Art> {
    let mut pictures = with_series(with_halves(without_copies(pictures, rejects)), rejects);
    pictures.sort_by(|a, b| a.files.cmp(&b.files));
    pictures
}

/// The items in groups of one key, each in their old order.
pub fn grouped<T, K: Ord>(items: Vec<T>, key: impl Fn(&T) -> K) -> BTreeMap<K, Vec<T>> {
    let mut groups: BTreeMap<K, Vec<T>> = BTreeMap::new();
    items.into_iter().for_each(|item| groups.entry(key(&item)).or_default().push(item));
    groups
}

/// Of `sky.png`, `sky.jpg` and `sky-hd.png`, keeps the size that most pictures come in, and then the
/// largest.
fn without_copies(pictures: Vec<Art>, rejects: &mut Rejects) -> Vec<Art> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    pictures.iter().for_each(|art| *counts.entry(split_size(&art.path).1).or_default() += 1);
    let rank = |art: &Art| {
        (counts[&split_size(&art.path).1], art.area(), has_extension(&art.path, &["png"]))
    };
    let groups = grouped(pictures, |art| art.path.with_file_name(stem(&art.path)));
    let best = |mut copies: Vec<Art>| {
        copies.sort_by_key(|art| Reverse(rank(art)));
        rejects.extend(copies.drain(1..).map(|art| (Reason::Copy, art)));
        copies
    };
    groups.into_values().flat_map(best).collect()
}

/// Joins `hills-left` and `hills-right`.
fn with_halves(pictures: Vec<Art>) -> Vec<Art> {
    let side = |word: &String| ["left", "l", "right", "r"].iter().position(|side| side == word);
    let words = |art: &Art| tokens(Path::new(art.path.file_name().unwrap_or_default()));
    let rest = |art: &Art| -> Vec<String> {
        words(art).into_iter().filter(|word| side(word).is_none()).collect()
    };
    let join = |((folder, rest), mut halves): ((Option<PathBuf>, Vec<String>), Vec<Art>)| {
        let is_right = |art: &Art| words(art).iter().find_map(side).map(|index| index >= 2);
        halves.sort_by_key(is_right);
        let [left, right] = &halves[..] else { return halves };
        // Each on the whole canvas, they would be two layers: a cliff to the left, one to the right.
        let face_away = left.edges[0][1] + right.edges[0][0] == 0.0
            && left.edges[0][0] + right.edges[0][1] > 0.0;
        let are_named = (is_right(left), is_right(right)) == (Some(false), Some(true));
        if !are_named || face_away || left.size[1] != right.size[1] {
            return halves;
        }
        vec![Art::of_parts(shared_path(folder, &rest), Form::Sequence, &halves)]
    };
    let key = |art: &Art| (art.path.parent().map(Path::to_owned), rest(art));
    grouped(pictures, key).into_iter().flat_map(join).collect()
}

/// The words of a file's name up to a last number or letter, and that as a number.
pub fn split_count(path: &Path) -> (Vec<String>, Option<u64>) {
    let mut words = tokens(Path::new(path.file_name().unwrap_or_default()));
    let count = words.last().and_then(|last| match last.as_bytes() {
        [letter @ b'a'..=b'h'] => Some(u64::from(letter - b'a')),
        _ => last.parse().ok(),
    });
    words.truncate(words.len() - usize::from(count.is_some()));
    (words, count)
}

/// A path for several files in `folder`, whose names have these `words` in common.
pub fn shared_path(folder: Option<PathBuf>, words: &[String]) -> PathBuf {
    let folder = folder.unwrap_or_default();
    let name = if words.is_empty() { "layer".into() } else { words.join("-") };
    folder.join(name + ".png")
}

/// Makes frames or a row of `water1`, `water2` and so on, if they look like that and not like layers.
fn with_series(pictures: Vec<Art>, rejects: &mut Rejects) -> Vec<Art> {
    let key = |art: &Art| (art.path.parent().map(Path::to_owned), split_count(&art.path).0);
    let mut result = Vec::new();
    for ((folder, words), mut series) in grouped(pictures, key) {
        let is_apart =
            |art: &mut Art| split_count(&art.path).1.is_none() || art.form != Form::Single;
        let apart: Vec<Art> = series.extract_if(.., is_apart).collect();
        series.sort_by_cached_key(|art| split_count(&art.path).1);
        let width: u32 = series.iter().map(|art| art.size[0]).sum();
        let is_whole = |whole: &Art| series.iter().all(|art| whole.size == [width, art.size[1]]);
        let path = shared_path(folder, &words);
        if !(2..=FRAMES).contains(&series.len()) {
            result.extend(series);
        } else if apart.iter().any(is_whole) {
            rejects.extend(series.into_iter().map(|art| (Reason::Copy, art)));
        } else if are_frames(&series, &path) {
            result.push(Art::of_parts(path, Form::Animation, &series));
        } else if ring(&series).all(|(before, after)| leads_into(before, after)) {
            result.push(Art::of_parts(path, Form::Sequence, &series));
        } else {
            result.extend(series);
        }
        result.extend(apart);
    }
    result
}

/// Each picture and the next, with the first after the last.
fn ring(series: &[Art]) -> impl Iterator<Item = (&Art, &Art)> {
    series.iter().zip(series.iter().cycle().skip(1))
}

/// Frames have as much of the same colours as each other. They mostly overlap too, unless they are
/// of something like rain.
fn are_frames(series: &[Art], path: &Path) -> bool {
    let is_named = Name::of_file(path).may_be_animated()
        || path.parent().is_some_and(|folder| Name::of_file(folder).may_be_animated())
        || series.len() >= 8;
    let [max_growth, min_likeness] = match (series.len(), series[0].solid) {
        (2, true) => return false,
        (2, false) => [0.02, 0.8],
        _ if is_named => [0.3, 0.0],
        _ => [0.1, 0.6],
    };
    let follows = |pair: &[Art]| {
        let [a, b] = [&pair[0], &pair[1]];
        a.size == b.size
            && (a.mean[3] - b.mean[3]).abs() <= max_growth * a.mean[3].max(b.mean[3])
            && a.color().iter().zip(b.color()).all(|(a, b)| (a - b).abs() <= 6.0)
            && a.likeness(b) >= min_likeness
    };
    series.windows(2).all(follows) && ring(series).any(|(a, b)| !a.is_copy_of(b))
}

/// Whether the right edge of `before` goes on in the left edge of `after`.
fn leads_into(before: &Art, after: &Art) -> bool {
    let step = |a: &[Texel], b: &[Texel]| -> f64 {
        a.iter().rev().zip(b.iter().rev()).map(|(&a, &b)| f64::from(difference(a, b))).sum()
    };
    let ([.., next_to_last, last], [first, second, ..]) = (&before.sides, &after.sides);
    let drawn = before.edges[0][1] * last.len() as f64;
    let within = step(next_to_last, last).max(step(first, second));
    before.size[1].abs_diff(after.size[1]) <= before.size[1] / 50
        && before.solid == after.solid
        && before.edges[0][1] >= 0.1
        && (before.edges[0][1] - after.edges[0][0]).abs() <= 0.02
        && step(last, first) <= 1.5 * within + drawn
}
