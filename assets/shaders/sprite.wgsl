struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    // A texel is multiplied by `tint`, and `wash` is then added as far as it is opaque.
    @location(1) @interpolate(flat) tint: vec4f,
    @location(2) @interpolate(flat) wash: vec3f,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    // Gusts roll across the map, and each plant flutters within them.
    let phase = material.time * material.wind;
    let gust = sin(phase - in.position.x * 0.013 - in.position.y * 0.007);
    let flutter = sin(phase * 2.0 + in.position.x * 0.05 + in.position.y * 0.31);
    let bend = in.style.x * material.sway * (0.7 * gust + 0.3 * flutter);

    let sunk = in.style.y;
    let bleached = in.style.z;
    let kept = (1.0 - sunk) * (1.0 - bleached);
    let tint = vec4f(in.tint.rgb * kept, 1.0) * in.tint.a;
    let wash = mix(material.water * sunk, vec3f(1.0), bleached) * in.tint.a;
    return Fragment(to_clip(in.position + vec2f(bend, 0.0)), in.uv, tint, wash);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    // Leaning towards the larger mip level keeps outlines crisp.
    let texel = textureSampleBias(sprites, sprites_sampler, in.uv, -0.45);
    return texel * in.tint + vec4f(in.wash * texel.a, 0.0);
}
