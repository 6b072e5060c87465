//! Naming one layer of a file's tree: `hills`, `far/hills` or `Lights[2]`.

use std::collections::BTreeMap;
use std::ops::Range;

use crankie_core::nearest;

/// How many names a message lists.
const MAX_LISTED: usize = 12;

/// The names of layers, back to front with each group before its members, and how many groups each is in.
pub(crate) struct LayerNames<'a>(pub Vec<(&'a str, usize)>);

impl LayerNames<'_> {
    /// The layer that `selector` names, if any, or why it is not clear which. That goes on from the
    /// file's name.
    #[cfg(feature = "_layered")]
    pub fn find(&self, selector: &str) -> Result<Option<usize>, String> {
        match self.matches(selector, 0..self.0.len())[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            ref several => Err(self.ambiguity(selector, several)),
        }
    }

    /// The layer of a map that `selector` names, or with none the only one that `has_tiles`.
    #[cfg(feature = "maps")]
    pub fn choose(
        &self,
        selector: Option<&str>,
        has_tiles: impl Fn(usize) -> bool,
    ) -> Result<usize, String> {
        let usable: Vec<usize> = (0..self.0.len()).filter(|&index| has_tiles(index)).collect();
        let known = || {
            let selectors = self.selectors();
            usable.iter().map(|&index| selectors[index].clone()).collect::<Vec<_>>()
        };
        let Some(selector) = selector else {
            return match usable[..] {
                [only] => Ok(only),
                [] => Err("has no layer of tiles or objects".into()),
                _ => Err(format!(
                    "has several layers; give `layer` as one of {}",
                    listed(known().iter().map(String::as_str))
                )),
            };
        };
        // A group or an image layer of the same name is no rival.
        let found = self.matches(selector, 0..self.0.len());
        match found.iter().filter(|&&index| has_tiles(index)).collect::<Vec<_>>()[..] {
            [&only] => Ok(only),
            [] if found.is_empty() => Err(absent("layer", selector, &known())),
            [] => Err(format!(
                "has no tiles in `{selector}`; `crankie new` on the map writes a scene of all its layers"
            )),
            _ => Err(self.ambiguity(selector, &found)),
        }
    }

    fn ambiguity(&self, selector: &str, several: &[usize]) -> String {
        let selectors = self.selectors();
        let choices = listed(several.iter().map(|&index| &*selectors[index]));
        format!(
            "has {} layers called `{selector}`; from the back, they are {choices}",
            several.len()
        )
    }

    /// For each layer, a selector that names it alone. `group/layer` is preferred to a number, as it still
    /// holds when the artist adds a namesake.
    pub fn selectors(&self) -> Vec<String> {
        let mut groups: Vec<&str> = Vec::new();
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        let mut numbered = Vec::new();
        for &(name, depth) in &self.0 {
            groups.truncate(depth);
            let count = counts.entry(name).or_default();
            *count += 1;
            numbered.push((*count, groups.last().copied()));
            groups.push(name);
        }
        // Checking a path takes a search, which a vast tree is spared.
        let is_small = self.0.len() <= 1024;
        let selector = |index: usize| {
            let ((name, _), (number, group)) = (self.0[index], numbered[index]);
            if counts[name] == 1 && !name.is_empty() {
                return name.to_owned();
            }
            let path = group
                .filter(|_| is_small && !name.is_empty())
                .map(|group| format!("{group}/{name}"));
            let is_exact = |path: &String| self.matches(path, 0..self.0.len()) == [index];
            path.filter(is_exact).unwrap_or_else(|| format!("{name}[{number}]"))
        };
        (0..self.0.len()).map(selector).collect()
    }

    fn matches(&self, selector: &str, scope: Range<usize>) -> Vec<usize> {
        // A layer's own name may hold a slash or brackets, and comes first.
        let mut found = self.called(selector, scope.clone());
        let slashes = selector.match_indices('/').take(if found.is_empty() { 16 } else { 0 });
        let mut splits = slashes
            .map(|(at, _)| (self.called(&selector[..at], scope.clone()), &selector[at + 1..]));
        let (groups, rest) = splits.find(|(groups, _)| !groups.is_empty()).unwrap_or_default();
        let mut searched = 0;
        for group in groups {
            if group >= searched {
                searched = self.end_of(group);
                found.extend(self.matches(rest, group + 1..searched));
            }
        }
        found
    }

    /// The layers that `name` or `name[number]` means.
    fn called(&self, step: &str, scope: Range<usize>) -> Vec<usize> {
        let exactly = |name| scope.clone().filter(move |&index| self.0[index].0 == name);
        let found: Vec<usize> = exactly(step).collect();
        let numbered = || {
            let (name, number) = step.strip_suffix(']')?.rsplit_once('[')?;
            exactly(name).nth(number.parse::<usize>().ok()?.checked_sub(1)?)
        };
        if found.is_empty() { numbered().into_iter().collect() } else { found }
    }

    fn end_of(&self, group: usize) -> usize {
        let members = self.0[group + 1..].iter().take_while(|(_, depth)| *depth > self.0[group].1);
        group + 1 + members.count()
    }
}

/// Says that a file has no `what` called `name`. It goes on from the file's name.
pub(crate) fn absent(what: &str, name: &str, known: &[String]) -> String {
    let known = known.iter().map(String::as_str);
    match nearest(name, known.clone().take(10_000)) {
        Some(meant) => format!("has no {what} `{name}`; did you mean `{}`?", shown(meant)),
        None if known.len() == 0 => format!("has no {what} `{name}`, nor any other"),
        None => format!("has no {what} `{name}`; it has {}", listed(known)),
    }
}

pub(crate) fn listed<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let more = if names.len() > MAX_LISTED { " and more" } else { "" };
    let names: Vec<String> = names.take(MAX_LISTED).map(shown).collect();
    format!("`{}`{more}", names.join("`, `"))
}

/// A name from a file, as a message shows it.
pub(crate) fn shown(name: &str) -> String {
    name.chars().take(80).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
