//! Checks values that may be tracks.

use super::params::{self, Parameter};
use super::{Keys, Property, Tracks};
use crate::backend::Stop;
use crate::number::{DISTANCE, FRACTION, POSITIVE};
use crate::spec::{Animated, Ease, Pair, Scale, StopSpec, TrackSpec};
use crate::track::{Track, Value};
use crate::{Color, Error, KeyPath, limits};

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

/// Collects the tracks of a scene or a layer.
pub(super) struct TrackReader<'a> {
    pub params: &'a [Parameter],
    pub tracks: Tracks,
}

impl TrackReader<'_> {
    /// The value at time 0 of `property` in `table`, if it is written.
    pub fn read<T: Channels>(
        &mut self,
        table: &KeyPath,
        property: Property,
        spec: &Option<Animated<T>>,
    ) -> Result<Option<Value>, Error> {
        Ok(self.read_all(table, property, spec)?.map(|values| values[0]))
    }

    /// Likewise all the values of a gradient.
    pub fn read_all<T: Channels>(
        &mut self,
        table: &KeyPath,
        property: Property,
        spec: &Option<Animated<T>>,
    ) -> Result<Option<Vec<Value>>, Error> {
        let key = table.key(property.name());
        let track = match spec {
            None => return Ok(None),
            Some(Animated::Value(value)) if property == Property::Speed => {
                Track::constant(checked(value, property, &key)?[0])
            }
            Some(Animated::Value(value)) => return checked(value, property, &key).map(Some),
            Some(Animated::Track(track)) => resolve(track, property, &key, self.params)?,
        };
        let values = track.values(params::input_at_start(self.params, &track));
        self.tracks.0.push((property, track));
        Ok(Some(values.into_iter().map(|value| property.clamp(value)).collect()))
    }
}

pub(super) fn checked(
    value: &dyn Channels,
    property: Property,
    key: &KeyPath,
) -> Result<Vec<Value>, Error> {
    let values = value.channels().map_err(|error| error.at(key))?;
    for &channel in values.as_flattened() {
        property.bounds().check(property.name(), channel).map_err(|error| error.at(key))?;
    }
    Ok(values)
}

pub(super) fn resolve<T: Channels>(
    spec: &TrackSpec<T>,
    property: Property,
    key: &KeyPath,
    params: &[Parameter],
) -> Result<Track, Error> {
    let by = spec.by.as_deref().map(|name| driver(name, spec.keys.is_some(), property, params));
    let by = by.transpose().map_err(|error| error.at(&key.key("by")))?;
    let Some(written) = &spec.keys else {
        Keys(key).only_with(
            "`keys`",
            &[("ease", spec.ease.is_some()), ("period", spec.period.is_some())],
        )?;
        let by = by.ok_or_else(|| key.error("a track takes `keys`, `by` or both"))?;
        return Ok(Track::new(Vec::new(), Vec::new(), None, Some(by)));
    };
    let ease = spec.ease.unwrap_or_default();
    let keys = written.iter().map(|key| (key.at, key.ease.unwrap_or(ease))).collect();
    keyed(keys, &|index| &written[index].value, spec.period, by, property, key)
}

fn keyed<'a>(
    keys: Vec<(f64, Ease)>,
    value_of: &dyn Fn(usize) -> &'a dyn Channels,
    period: Option<f64>,
    by: Option<usize>,
    property: Property,
    track: &KeyPath,
) -> Result<Track, Error> {
    let (list, count) = (track.key("keys"), keys.len());
    if !(1..=limits::KEYS).contains(&count) {
        return Err(list.error(format!("a track takes 1 to {} keys, not {count}", limits::KEYS)));
    }
    let mut values = Vec::new();
    for (index, &(at, _)) in keys.iter().enumerate() {
        let key = list.index(index);
        DISTANCE.check("at", at).map_err(|error| error.at(&key))?;
        if let Some(&(before, _)) = keys[..index].last().filter(|before| before.0 >= at) {
            return Err(key.error(format!(
                "keys must rise, but {at} comes after {before}; for a jump, use the ease \"step\""
            )));
        }
        let own = checked(value_of(index), property, &key)?;
        if own.len() * index != values.len() {
            return Err(key.error("the gradients of a track need equally many colours"));
        }
        values.extend(own);
    }
    let span = keys[count - 1].0 - keys[0].0;
    if let Some(period) = period
        && Keys(track).number("period", period, POSITIVE)? < span * (1.0 - 1e-12)
    {
        let message = format!("the keys span {span}, which is more than the `period` of {period}");
        return Err(track.key("period").error(message));
    }
    Ok(Track::new(keys, values, period, by))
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
