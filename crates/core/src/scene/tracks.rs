//! Checks values that may be tracks.

use super::params::{self, Parameter};
use super::{Property, Tracks};
use crate::backend::Stop;
use crate::checker::Checker;
use crate::number::{DISTANCE, FRACTION, POSITIVE};
use crate::spec::{Animated, Pair, Scale, StopSpec, TrackSpec};
use crate::track::{Track, Value};
use crate::{Color, Error, limits};

/// A written value as the numbers that a track mixes.
pub(super) trait Channels {
    fn channels(&self) -> Result<Vec<Value>, Error>;
}

impl Channels for f64 {
    fn channels(&self) -> Result<Vec<Value>, Error> {
        Ok(vec![[*self; 4]])
    }
}

impl Channels for [f64; 2] {
    fn channels(&self) -> Result<Vec<Value>, Error> {
        Ok(vec![[self[0], self[1], self[0], self[1]]])
    }
}

impl Channels for Pair {
    fn channels(&self) -> Result<Vec<Value>, Error> {
        self.0.channels()
    }
}

impl Channels for Color {
    fn channels(&self) -> Result<Vec<Value>, Error> {
        Ok(vec![self.premultiplied(1.0)])
    }
}

impl Channels for Scale {
    fn channels(&self) -> Result<Vec<Value>, Error> {
        match self {
            Self::By(factors) => factors.channels(),
            _ => Err(Error::new("in a track, `scale` is a number or [x, y]")),
        }
    }
}

/// Each stop's colour, and then its position.
impl Channels for Vec<StopSpec> {
    fn channels(&self) -> Result<Vec<Value>, Error> {
        if !(1..=limits::KEYS).contains(&self.len()) {
            return Err(Error::new(format!("a gradient takes 1 to {} colours", limits::KEYS)));
        }
        let (mut values, last) = (Vec::new(), self.len() - 1);
        // The last stop whose position is known. Those after it lie evenly up to the next such.
        let mut known = (0, 0.0);
        for (index, stop) in self.iter().enumerate() {
            let end = if index == 0 { Some(0.0) } else { (index == last).then_some(1.0) };
            let Some(position) = stop.position.or(end) else { continue };
            if FRACTION.check("position", position)? < known.1 {
                return Err(Error::new("the positions of a gradient's colours may not fall"));
            }
            for (between, stop) in self[..=index].iter().enumerate().skip(values.len() / 2) {
                let share = (index - between) as f64 / (index - known.0).max(1) as f64;
                let position = position - (position - known.1) * share;
                values.extend([stop.color.premultiplied(1.0), [position; 4]]);
            }
            known = (index, position);
        }
        Ok(values)
    }
}

/// The stops of a gradient, from its values.
pub(crate) fn stops(count: usize, value: impl Fn(usize) -> Value) -> impl Iterator<Item = Stop> {
    (0..count).map(move |stop| Stop { color: value(2 * stop), position: value(2 * stop + 1)[0] })
}

/// A value or a track of any kind.
pub(super) fn erased<T: Channels>(spec: &Animated<T>) -> Animated<&dyn Channels> {
    spec.map(|value| value as &dyn Channels)
}

/// Collects the tracks of a scene or a layer.
pub(super) struct TrackReader<'a> {
    params: &'a [Parameter],
    tracks: Tracks,
}

impl<'a> TrackReader<'a> {
    pub fn new(params: &'a [Parameter]) -> Self {
        Self { params, tracks: Tracks::default() }
    }

    pub fn so_far(&self) -> &Tracks {
        &self.tracks
    }

    pub fn finish(self) -> Tracks {
        self.tracks
    }

    /// The value of `property` at time 0, if it is written and sound.
    pub fn read<T: Channels>(
        &mut self,
        property: Property,
        spec: &Option<Animated<T>>,
        check: &mut Checker,
    ) -> Option<Value> {
        self.read_all(property, spec, check).map(|values| values[0])
    }

    /// Likewise a colour. One that is no track stays exactly as it is written.
    pub fn color(
        &mut self,
        property: Property,
        spec: &Option<Animated<Color>>,
        check: &mut Checker,
    ) -> Option<Color> {
        let start = self.read(property, spec, check).map(Color::from_levels);
        spec.as_ref()?.value().copied().or(start)
    }

    /// Likewise all the values of a gradient.
    pub fn read_all<T: Channels>(
        &mut self,
        property: Property,
        spec: &Option<Animated<T>>,
        check: &mut Checker,
    ) -> Option<Vec<Value>> {
        self.add(property, erased(spec.as_ref()?), check)
    }

    fn add(
        &mut self,
        property: Property,
        spec: Animated<&dyn Channels>,
        check: &mut Checker,
    ) -> Option<Vec<Value>> {
        let track =
            check.key(property.name(), |check| resolve(&spec, property, self.params, check))?;
        let mut values = track.values(params::input_at_start(self.params, &track));
        values.iter_mut().for_each(|value| *value = property.clamp(*value));
        if spec.value().is_none() || property == Property::Speed {
            self.tracks.0.push((property, track));
        }
        Some(values)
    }
}

/// A plain value becomes a track of one key.
pub(super) fn resolve(
    spec: &Animated<&dyn Channels>,
    property: Property,
    params: &[Parameter],
    check: &mut Checker,
) -> Option<Track> {
    let spec = match spec {
        Animated::Value(value) => {
            return check.take(checked(*value, property)).map(Track::constant);
        }
        Animated::Track(spec) => spec,
    };
    let by = match &spec.by {
        Some(name) => {
            Some(check.take_at("by", driver(name, spec.keys.is_some(), property, params))?)
        }
        None => None,
    };
    if spec.keys.is_some() {
        return keyed(spec, by, property, check);
    }
    check.only_with("`keys`", &[("ease", spec.ease.is_some()), ("period", spec.period.is_some())]);
    match by {
        Some(_) => Some(Track::new(Vec::new(), Vec::new(), None, by)),
        None => check.fail("a track takes `keys`, `by` or both"),
    }
}

fn keyed(
    spec: &TrackSpec<&dyn Channels>,
    by: Option<usize>,
    property: Property,
    check: &mut Checker,
) -> Option<Track> {
    let written = spec.keys.as_deref().unwrap_or_default();
    let (count, max) = (written.len(), limits::KEYS);
    if !(1..=max).contains(&count) {
        return check.fail_at("keys", format_args!("a track takes 1 to {max} keys, not {count}"));
    }
    let (mut keys, mut values) = (Vec::new(), Vec::new());
    for (index, key) in written.iter().enumerate() {
        let read = |check: &mut Checker| {
            let at = check.take(DISTANCE.check("at", key.at))?;
            if let Some(&(before, _)) = keys.last().filter(|&&(before, _)| before >= at) {
                return check.fail(format_args!(
                    "keys must rise, but {at} comes after {before}; for a jump, use the ease \"step\""
                ));
            }
            let own = check.take(checked(key.value, property))?;
            if own.len() * index != values.len() {
                return check.fail("the gradients of a track need equally many colours");
            }
            keys.push((at, key.ease.or(spec.ease).unwrap_or_default()));
            values.extend_from_slice(&own);
            Some(())
        };
        check.key("keys", |check| check.item(index, read))?;
    }
    let span = keys[count - 1].0 - keys[0].0;
    let period = spec.period.map(|period| check.number("period", period, POSITIVE));
    if let Some(period) = period.filter(|&period| period < span * (1.0 - 1e-12)) {
        let message =
            format_args!("the keys span {span}, which is more than the `period` of {period}");
        return check.fail_at("period", message);
    }
    Some(Track::new(keys, values, period, by))
}

fn checked(value: &dyn Channels, property: Property) -> Result<Vec<Value>, Error> {
    let values = value.channels()?;
    for &channel in values.as_flattened() {
        property.bounds().check(property.name(), channel)?;
    }
    Ok(values)
}

/// The parameter called `name`, if a track of `property` can run by it.
fn driver(
    name: &str,
    has_keys: bool,
    property: Property,
    params: &[Parameter],
) -> Result<usize, Error> {
    let index = params::find(params, name)?;
    let (key, is_color) = (property.name(), params[index].is_color);
    Err(Error::new(match property {
        Property::Speed => {
            "a `speed` track runs by the time only; a game changes speed with `setSpeed`".into()
        }
        _ if has_keys && is_color => format!("`keys` run by a number, and `{name}` is a colour"),
        Property::Param => return Ok(index),
        _ if has_keys => return Ok(index),
        Property::Gradient | Property::Offset => {
            format!("`{key}` takes more than one value; give the track `keys`")
        }
        _ if property.is_color() == is_color => return Ok(index),
        _ if is_color => format!("`{key}` takes a number, and `{name}` is a colour"),
        _ => format!("`{key}` takes a colour, and `{name}` is a number; give the track `keys`"),
    }))
}
