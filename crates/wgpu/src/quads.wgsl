// Each instance is one quad. All colours are premultiplied sRGB.

@group(0) @binding(0) var art: texture_2d<f32>;
@group(0) @binding(1) var art_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn corner(
    @builtin(vertex_index) index: u32,
    @location(0) place: vec4f,
    @location(1) uv: vec4f,
    @location(2) color: vec4f,
) -> Corner {
    let far = vec2((index & 1u) != 0u, index >= 2u);
    return Corner(vec4(select(place.xy, place.zw, far), 0.0, 1.0), select(uv.xy, uv.zw, far), color);
}

fn painted(corner: Corner) -> vec4f {
    return textureSample(art, art_sampler, corner.uv) * corner.color;
}

@fragment
fn plain(corner: Corner) -> @location(0) vec4f {
    return painted(corner);
}

@fragment
fn linear_light(corner: Corner) -> @location(0) vec4f {
    let color = painted(corner);
    // Added light can be brighter than its alpha.
    let weight = max(max(color.a, 1e-4), max(color.r, max(color.g, color.b)));
    let straight = color.rgb / weight;
    let curved = pow((straight + 0.055) / 1.055, vec3(2.4));
    return vec4(select(curved, straight / 12.92, straight <= vec3(0.04045)) * weight, color.a);
}
