// Goes before every shader, after the declarations that its material makes.

struct Vertex {
    @location(0) position: vec2f,
    @location(1) uv: vec2f,
    @location(2) tint: vec4f,
    // How much the wind moves it, how far under water it is, and how far it is bleached white.
    @location(3) style: vec4f,
}

const TILE = 40.0;
// World units across a texture from a file.
const TEXTURE_SPAN = 160.0;
// Every pattern repeats within this many world units.
const PATTERN_SPAN = 2560.0;

fn to_clip(position: vec2f) -> vec4f {
    return vec4f((position - material.camera.xy) / material.camera.zw, 0.0, 1.0);
}

// A position for looking up patterns, which stays small and so exact anywhere in the world.
fn to_pattern(position: vec2f) -> vec2f {
    return position - floor(material.camera.xy / PATTERN_SPAN) * PATTERN_SPAN;
}

// The threshold of an 8 by 8 Bayer matrix, between 0 and 1.
fn bayer(pixel: vec2f) -> f32 {
    let y = u32(pixel.y);
    let z = u32(pixel.x) ^ y;
    let rank = (z & 1u) << 5u | (y & 1u) << 4u | (z & 2u) << 2u | (y & 2u) << 1u | (z & 4u) >> 1u | (y & 4u) >> 2u;
    return (f32(rank) + 0.5) / 64.0;
}

// Spreads the rounding to eight bits, so that gradients show no bands.
fn dither(colour: vec3f, pixel: vec2f) -> vec3f {
    return colour + (bayer(pixel) - 0.5) / 255.0;
}

// Rises straight from 0 at `low` to 1 at `high`.
fn ramp(low: f32, high: f32, value: f32) -> f32 {
    return saturate((value - low) * (1.0 / (high - low)));
}
