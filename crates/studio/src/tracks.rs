//! What tracks come to at a moment, written as a scene writes their keys' values.

use crankie::scene::{Property, Track};
use crankie::{Backdrop, Color};
use serde_json::{Value, json};

/// The key and the value of each track that runs by the time.
pub fn values(backdrop: &Backdrop) -> Vec<(Value, Value)> {
    let (scene, time) = (backdrop.scene(), backdrop.time().seconds());
    let mut values = Vec::new();
    let mut add = |key: Value, property: Property, track: &Track| {
        if track.by().is_none() {
            values.push((key, written(property, track.held(time).key(0).1)));
        }
    };
    for (property, track) in scene.tracks().iter() {
        add(json!([property.name()]), property, track);
    }
    for param in scene.params() {
        let property = if param.is_color { Property::Color } else { Property::Param };
        add(json!(["params", param.name]), property, &param.track);
    }
    for (index, layer) in scene.layers().iter().enumerate() {
        for (property, track) in layer.tracks.iter() {
            let key = match property {
                Property::Amount => json!(["layer", index, "scatter", "amount"]),
                _ => json!(["layer", index, property.name()]),
            };
            add(key, property, track);
        }
    }
    values
}

fn written(property: Property, channels: &[[f64; 4]]) -> Value {
    let color = |levels: [f64; 4]| Color::from_premultiplied(levels.map(|it| it.round() as u8));
    let [x, y, ..] = channels[0].map(|number| (number * 1000.0).round() / 1000.0);
    match property {
        Property::Tint | Property::Haze | Property::Color | Property::Background => {
            json!(color(channels[0]))
        }
        Property::Gradient => {
            channels.chunks(2).map(|stop| json!([color(stop[0]), stop[1][0]])).collect()
        }
        Property::Offset | Property::Camera => json!([x, y]),
        Property::Scale if x != y => json!([x, y]),
        _ => json!(x),
    }
}
