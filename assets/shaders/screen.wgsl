const CYAN = vec3f(0.333, 1.0, 1.0);
const MAGENTA = vec3f(1.0, 0.333, 1.0);

@vertex
fn vertex(in: Vertex) -> @builtin(position) vec4f {
    return to_clip(in.position);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    // The camera is the window itself here, in pixels.
    let grain = max(1.0, round(2.0 * material.camera.w / material.grains));
    let threshold = bayer(pixel.xy / grain);
    var colour = textureLoad(screen, vec2i(pixel.xy), 0).rgb;
    if material.four_colours {
        colour = to_cga(colour, threshold);
    }
    return vec4f(select(colour, material.dark, material.fade > threshold), 1.0);
}

// Warmth turns magenta on and coolness cyan; both together are white. The steep ramps leave ink
// and cream solid, so that text stays legible.
fn to_cga(colour: vec3f, threshold: f32) -> vec3f {
    let is_warm = ramp(0.36, 0.88, colour.r) > threshold;
    let is_cool = ramp(0.36, 0.86, max(colour.g * colour.g * 0.95, 0.4 * colour.g + 0.7 * colour.b) - 0.1 * colour.r * (1.0 - colour.g)) > threshold;
    return max(select(vec3f(0.0), MAGENTA, is_warm), select(vec3f(0.0), CYAN, is_cool));
}
