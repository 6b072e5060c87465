//! One material to a blend mode. macroquad's own cannot blend premultiplied colours.

use crankie_core::quads::{BlendFactor, BlendMode, GLSL_FRAGMENT};
use macroquad::miniquad::{self, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

/// A vertex's `normal` carries the colour that haze adds.
const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform mat4 Model;
uniform mat4 Projection;
varying vec2 v_uv;
varying vec4 v_color;
varying vec4 v_added;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    v_uv = texcoord;
    v_color = color0 / 255.0;
    v_added = normal / 255.0;
}";

thread_local! {
    // macroquad has room for 32 materials in all, so every renderer shares these. They are never
    // dropped, as the GL context is gone before the thread ends.
    static MATERIALS: &'static [Material] = Vec::from(BlendMode::ALL.map(compile)).leak();
}

pub(crate) fn material(blend: BlendMode) -> &'static Material {
    MATERIALS.with(|&all| &all[blend as usize])
}

fn compile(blend: BlendMode) -> Material {
    use miniquad::BlendFactor::{One, OneMinusValue, Value, Zero};
    let [source, dest] = blend.factors().map(|factor| match factor {
        BlendFactor::Zero => Zero,
        BlendFactor::One => One,
        BlendFactor::OneMinusSrc => OneMinusValue(BlendValue::SourceColor),
        BlendFactor::OneMinusSrcAlpha => OneMinusValue(BlendValue::SourceAlpha),
        BlendFactor::Dst => Value(BlendValue::DestinationColor),
    });
    let color_blend =
        (blend != BlendMode::Opaque).then(|| BlendState::new(Equation::Add, source, dest));
    let pipeline_params = PipelineParams { color_blend, ..Default::default() };
    let fragment = &format!("#version 100\n#define art Texture\n{GLSL_FRAGMENT}");
    let shader = ShaderSource::Glsl { vertex: VERTEX, fragment };
    load_material(shader, MaterialParams { pipeline_params, ..Default::default() })
        .expect("crankie needs macroquad's OpenGL back end")
}
