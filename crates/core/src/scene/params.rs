//! Named numbers and colours, which tracks follow.

use std::collections::BTreeMap;

use super::Property;
use super::tracks::{self, Channels};
use crate::checker::Checker;
use crate::spec::{Animated, Param};
use crate::track::{Track, Value};
use crate::{Error, limits};

/// One of a scene's `params`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parameter {
    /// What tracks and the game call it.
    pub name: String,
    /// Whether it is a colour, and not a number.
    pub is_color: bool,
    /// Its value. A plain one is a track of one key.
    pub track: Track,
}

/// The position of the parameter called `name` among `params`, which are in the order of their names.
pub(super) fn find(params: &[Parameter], name: &str) -> Result<usize, Error> {
    let names = params.iter().map(|param| param.name.as_str());
    let found = params.binary_search_by(|param| param.name.as_str().cmp(name));
    found.map_err(|_| Error::unknown("parameter", name, names))
}

/// What `track` runs by at time 0, with the parameters as they are written.
pub(super) fn input_at_start(params: &[Parameter], track: &Track) -> Value {
    track.by().map_or([0.0; 4], |by| {
        let track = &params[by].track;
        track.value(input_at_start(params, track))
    })
}

pub(super) fn resolve(
    specs: &BTreeMap<String, Animated<Param>>,
    check: &mut Checker,
) -> Option<Vec<Parameter>> {
    let (count, max) = (specs.len(), limits::PARAMS);
    check.key("params", |check| {
        if count > max {
            return check.fail(format_args!("a scene may have {max} parameters, not {count}"));
        }
        // A track is checked against the kinds of the others, so those come first.
        let mut params = Vec::new();
        for name in specs.keys() {
            let is_color = check.key(name, |check| check.take_at("by", is_color(specs, name)))?;
            let track = Track::constant(vec![[0.0; 4]]);
            params.push(Parameter { name: name.clone(), is_color, track });
        }
        for (index, (name, spec)) in specs.iter().enumerate() {
            params[index].track = check.key(name, |check| {
                check_one_kind(spec, params[index].is_color, check)?;
                tracks::resolve(&tracks::erased(spec), Property::Param, &params, check)
            })?;
        }
        Some(params)
    })
}

fn check_one_kind(spec: &Animated<Param>, is_color: bool, check: &mut Checker) -> Option<()> {
    let Animated::Track(track) = spec else { return Some(()) };
    let mut keys = track.keys.iter().flatten();
    let Some(odd) = keys.position(|key| key.value.is_color() != is_color) else { return Some(()) };
    let message = "the keys of a parameter are all numbers or all colours";
    check.key("keys", |check| check.item(odd, |check| check.fail(message)))
}

/// The kind of the first value on the way from `name` through the parameters that it runs by.
fn is_color(specs: &BTreeMap<String, Animated<Param>>, name: &str) -> Result<bool, Error> {
    let (mut way, mut first) = (vec![name], None);
    while let Some(spec) = specs.get(way[way.len() - 1]) {
        let Animated::Track(track) = spec else {
            first = first.or(spec.value());
            break;
        };
        first = first.or(track.keys.iter().flatten().next().map(|key| &key.value));
        let Some(by) = track.by.as_deref() else { break };
        if way.contains(&by) {
            let circle = way.join("` → `");
            return Err(Error::new(format!("parameters run by each other: `{circle}` → `{by}`")));
        }
        way.push(by);
    }
    Ok(first.is_some_and(Param::is_color))
}

impl Param {
    pub(crate) fn is_color(&self) -> bool {
        matches!(self, Self::Color(_))
    }

    pub(crate) fn value(&self) -> Value {
        match *self {
            Self::Number(number) => [number; 4],
            Self::Color(color) => color.premultiplied(1.0),
        }
    }
}

impl Channels for Param {
    fn channels(&self) -> Result<Vec<Value>, Error> {
        Ok(vec![self.value()])
    }
}
