// Textures and vertex colours are premultiplied sRGB, and are filtered as such.

@group(0) @binding(0) var art: texture_2d<f32>;
@group(0) @binding(1) var art_sampler: sampler;

struct Varyings {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
    @location(2) added: vec3<f32>,
}

@vertex
fn vertex(
    @location(0) position: vec2<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) color: vec4<f32>,
    @location(3) added: vec4<f32>,
    @location(4) matrix: vec4<f32>,
    @location(5) offset: vec3<f32>,
) -> Varyings {
    let clip = matrix.xy * position.x + matrix.zw * position.y + offset.xy;
    return Varyings(vec4(clip, offset.z, 1.0), uv, color, added.rgb);
}

fn shaded(pixel: Varyings) -> vec4<f32> {
    let texel = textureSample(art, art_sampler, pixel.uv);
    return texel * pixel.color + vec4(pixel.added * texel.a, 0.0);
}

// What a colour is premultiplied by. Added light can be brighter than its alpha.
fn weight_of(color: vec4<f32>) -> f32 {
    return max(max(color.a, 1e-4), max(color.r, max(color.g, color.b)));
}

fn to_linear(srgb: vec3<f32>) -> vec3<f32> {
    return select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045));
}

fn to_oklab(rgb: vec3<f32>) -> vec3<f32> {
    let cones = vec3(
        dot(rgb, vec3(0.4122214708, 0.5363325363, 0.0514459929)),
        dot(rgb, vec3(0.2119034982, 0.6806995451, 0.1073969566)),
        dot(rgb, vec3(0.0883024619, 0.2817188376, 0.6299787005)),
    );
    let roots = pow(cones, vec3(1.0 / 3.0));
    return vec3(
        dot(roots, vec3(0.2104542553, 0.7936177850, -0.0040720468)),
        dot(roots, vec3(1.9779984951, -2.4285922050, 0.4505937099)),
        dot(roots, vec3(0.0259040371, 0.7827717662, -0.8086757660)),
    );
}

@fragment
fn fragment(pixel: Varyings) -> @location(0) vec4<f32> {
    return shaded(pixel);
}

@fragment
fn fragment_linear(pixel: Varyings) -> @location(0) vec4<f32> {
    let color = shaded(pixel);
    let weight = weight_of(color);
    return vec4(to_linear(color.rgb / weight) * weight, color.a);
}

@fragment
fn fragment_oklab(pixel: Varyings) -> @location(0) vec4<f32> {
    let color = shaded(pixel);
    let weight = weight_of(color);
    return vec4(to_oklab(to_linear(color.rgb / weight)) * weight, color.a);
}
