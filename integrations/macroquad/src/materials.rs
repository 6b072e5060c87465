//! One material to a blend mode. macroquad's own cannot blend premultiplied colours.

use crankie_core::Blend;
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Model;
uniform mat4 Projection;
varying highp vec2 uv;
varying lowp vec4 color;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    uv = texcoord;
    color = color0 / 255.0;
}";

// With less than `highp`, phones lose the fraction of a texel that makes motion smooth.
const FRAGMENT: &str = "#version 100
varying highp vec2 uv;
varying lowp vec4 color;
uniform sampler2D Texture;
void main() {
    gl_FragColor = color * texture2D(Texture, uv);
}";

thread_local! {
    // macroquad has room for 32 materials in all, so every renderer shares these. They are never
    // dropped, as the GL context is gone before the thread ends.
    static MATERIALS: &'static [Material; 5] = {
        use BlendFactor::{One, OneMinusValue, Value};
        use BlendValue::{DestinationColor, SourceAlpha, SourceColor};
        let factors = [
            Some((One, OneMinusValue(SourceAlpha))),
            Some((One, One)),
            Some((One, OneMinusValue(SourceColor))),
            Some((Value(DestinationColor), OneMinusValue(SourceAlpha))),
            None,
        ];
        Box::leak(Box::new(factors.map(compile)))
    };
}

/// The material of a blend mode or, with none, of solid quads.
pub(crate) fn material(blend: Option<Blend>) -> &'static Material {
    MATERIALS.with(|&all| &all[blend.map_or(4, |blend| blend as usize)])
}

fn compile(factors: Option<(BlendFactor, BlendFactor)>) -> Material {
    let color_blend = factors.map(|(source, dest)| BlendState::new(Equation::Add, source, dest));
    let pipeline_params = PipelineParams { color_blend, ..Default::default() };
    let shader = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
    load_material(shader, MaterialParams { pipeline_params, ..Default::default() })
        .expect("crankie needs macroquad's OpenGL back end")
}
