#import bevy_render::color_operations::{linear_rgb_to_oklab, srgb_to_linear}

struct Quad {
    // Both rectangles are left, top, right, bottom, so that neighbours share their edges exactly.
    @location(0) pixels: vec4<f32>,
    @location(1) uv: vec4<f32>,
    // From pixels to clip space: two columns, then the translation and the depth.
    @location(2) turn: vec4<f32>,
    @location(3) shift: vec3<f32>,
    @location(4) color: vec4<f32>,
}

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat) color: vec4<f32>,
}

@group(0) @binding(0) var art: texture_2d<f32>;
@group(0) @binding(1) var art_sampler: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Corner {
    let far = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let pixel = select(quad.pixels.xy, quad.pixels.zw, far);
    let clip = quad.turn.xy * pixel.x + quad.turn.zw * pixel.y + quad.shift.xy;
    return Corner(vec4(clip, quad.shift.z, 1.0), select(quad.uv.xy, quad.uv.zw, far), quad.color);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    // Textures hold premultiplied sRGB, and are filtered as such.
    let color = textureSample(art, art_sampler, corner.uv) * corner.color;
#ifdef LINEAR
    let weight = max(max(color.a, 1e-4), max(color.r, max(color.g, color.b)));
    var straight = srgb_to_linear(color.rgb / weight);
#ifdef OKLAB
    straight = linear_rgb_to_oklab(straight);
#endif
    return vec4(straight * weight, color.a);
#else
    return color;
#endif
}
