//! Godot's values as crankie's, and back.

use crankie_core::{Error, Param};
use godot::prelude::*;

pub fn to_color(color: Color) -> crankie_core::Color {
    crankie_core::Color([color.r8(), color.g8(), color.b8(), color.a8()])
}

pub fn from_param(param: Param) -> Variant {
    match param {
        Param::Number(number) => number.to_variant(),
        Param::Color(crankie_core::Color([r, g, b, a])) => {
            Color::from_rgba8(r, g, b, a).to_variant()
        }
    }
}

pub fn to_pair(vector: Vector2) -> [f64; 2] {
    vector.to_array().map(f64::from)
}

pub fn from_pair([x, y]: [f64; 2]) -> Vector2 {
    Vector2::new(x as f32, y as f32)
}

/// A layer's name, where an empty one means the whole scene.
pub fn named(layer: &str) -> Option<&str> {
    Some(layer).filter(|name| !name.is_empty())
}

/// What a setter was given. Null restores what the scene has written.
pub fn optional<T: FromGodot>(value: &Variant, wanted: &str) -> Result<Option<T>, Error> {
    let misfit = |_| Error::new(format!("expected {wanted} or null, not `{value}`"));
    (!value.is_nil()).then(|| value.try_to_relaxed().map_err(misfit)).transpose()
}

pub fn number(value: &Variant) -> Result<Option<f64>, Error> {
    optional(value, "a number")
}

pub fn pair(value: &Variant) -> Result<Option<[f64; 2]>, Error> {
    Ok(optional(value, "a Vector2")?.map(to_pair))
}

/// A `Color`, or a CSS colour as a scene file has it.
pub fn color(value: &Variant) -> Result<Option<crankie_core::Color>, Error> {
    match value.try_to::<String>() {
        Ok(text) => text.parse().map(Some),
        Err(_) => Ok(optional(value, "a Color")?.map(to_color)),
    }
}

pub fn param(value: &Variant) -> Result<Option<Param>, Error> {
    match value.get_type() {
        VariantType::INT | VariantType::FLOAT => Ok(number(value)?.map(Param::Number)),
        _ => Ok(color(value)?.map(Param::Color)),
    }
}
