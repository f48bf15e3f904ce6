struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) place: vec2f,
    // How far the deepest bed slides, since it is seen at a slant.
    @location(2) slant: vec2f,
    // The ripples' two layers drift across each other.
    @location(3) drift: vec4f,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let place = to_pattern(in.position);
    let slant = (in.position - material.camera.xy) * material.parallax;
    let drift = vec4f(
        place / 320.0 + fract(material.time * vec2f(1.0 / 40.0, 1.0 / 60.0)),
        place.yx / 256.0 - fract(material.time * vec2f(1.0 / 90.0, 1.0 / 45.0)),
    );
    return Fragment(to_clip(in.position), in.uv, place, slant, drift);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let basin = textureSampleLevel(terrain, terrain_sampler, in.uv, 0.0);
    let wave = textureSampleLevel(waves, waves_sampler, in.uv, 0.0);
    let ripple = textureSampleLevel(noise, noise_sampler, in.drift.xy, 0.0);
    let depth = mix(0.16, 1.0, basin.g);
    let swell = wave.xy * 2.0 - 1.004;
    let roughness = material.breeze * (1.0 + 0.5 * basin.b);
    var slope = swell + (ripple.xy * 2.0 - 1.0) * roughness;

    let net = textureSampleLevel(noise, noise_sampler, in.drift.zw + slope * 0.09, 0.0);
    slope += (net.yx * 2.0 - 1.0) * roughness * 0.7;
    var caustic = net.b * (0.3 + 1.4 * ripple.a * ripple.a);
    if material.rich {
        let finer = textureSampleLevel(noise, noise_sampler, in.drift.xy * 2.0 - slope * 0.12, 0.0);
        caustic = caustic * 0.85 + finer.b * (0.15 + net.b);
        slope += (finer.xy * 2.0 - 1.0) * roughness * 0.35;
    }

    let stones = look_at_bed(in.place + in.slant * depth, slope * material.refraction * (0.5 + 0.5 * depth));
    let body = mix(material.shallow, material.deep, saturate(depth * (0.85 + 0.6 * ripple.a)));
    let clarity = mix(material.clarity.x, material.clarity.y, depth);
    var colour = mix(body, stones * (body * 0.75 + 0.5), clarity);
    colour += material.sunlight * caustic * material.caustics * (1.0 - 0.45 * depth);

    // Slopes towards the sun mirror the sky, and those away from it show the deep.
    let facing = -dot(slope, material.light.xy);
    let heave = -dot(swell, material.light.xy) + (wave.a - 0.5) * 0.7;
    colour = mix(colour, material.sky, saturate(facing * 0.4 + heave * 0.45));
    colour *= 1.0 + min(facing * 0.2 + heave * 0.22, 0.0);
    colour += material.sunlight * glint(slope) * material.glint * (0.25 + 1.5 * net.b);

    // Contours of height, where it is steep, draw a wave as rings.
    let steepness = length(swell) + 0.001;
    let off_contour = abs(fract(wave.a * material.rings + 0.75) * 2.0 - 1.0) / steepness;
    let ring = ramp(0.72, 0.22, off_contour) * ramp(0.08, 0.4, steepness);
    colour = mix(colour, mix(material.sky, material.foam, steepness), 0.7 * ring);

    // The gaps between the stones give foam a grain as fine as lace.
    let foam = ramp(0.3, 0.75, wave.b * (1.9 - 1.9 * stones.g + 0.5 * net.b));
    colour = mix(colour, material.foam, 0.7 * foam + 0.25 * wave.b);
    return vec4f(dither(colour, in.pixel.xy), 1.0);
}

fn look_at_bed(place: vec2f, bend: vec2f) -> vec3f {
    let scale = vec2f(1.0, -1.0) / TEXTURE_SPAN;
    var stones = textureSample(bed, bed_sampler, (place - bend) * scale).rgb;
    if material.rich {
        // Red is bent less than blue.
        stones.r = textureSample(bed, bed_sampler, (place - bend * 0.82) * scale).r;
    }
    return stones;
}

// 1 where the surface is tilted just so that it throws the sun at the eye.
fn glint(slope: vec2f) -> f32 {
    let miss = slope + material.light.xy * 0.3;
    let near = ramp(0.012, 0.0, dot(miss, miss));
    return near * near * near;
}
