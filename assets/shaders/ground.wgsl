struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) place: vec2f,
}

// World units over which `terrain` goes from 0 to 1 at an edge.
const EDGE_WIDTH = 32.0;

@vertex
fn vertex(in: Vertex) -> Fragment {
    return Fragment(to_clip(in.position), in.uv, to_pattern(in.position));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let uv = in.place * vec2f(1.0, -1.0) / TEXTURE_SPAN;
    var colour = textureSample(ground, ground_sampler, uv).rgb;
    if material.dappled {
        let tile = floor(in.place / TILE);
        let sun = textureSampleLevel(noise, noise_sampler, in.place / 1280.0, 0.0).a - 0.5;
        colour *= 1.0 + 2.0 * material.checks * fract((tile.x + tile.y) * 0.5);
        colour += sun * material.dapple * material.sunlight * vec3f(1.0, 0.7, 0.1);
    }
    if material.edges {
        let inside = (textureSampleLevel(terrain, terrain_sampler, in.uv, 0.0) - 0.5) * EDGE_WIDTH;
        colour = with_beach(colour, inside.r);
        colour = with_road(colour, textureSample(road, road_sampler, uv).rgb, inside.a);
        return with_surf(colour, inside.r, in.place);
    }
    return vec4f(colour, 1.0);
}

// 1 where `distance` is past `edge`, smoothed over a pixel.
fn past(edge: f32, distance: f32) -> f32 {
    return saturate((distance - edge) / material.pixel + 0.5);
}

// `offshore` is in world units, and negative on land.
fn with_beach(lawn: vec3f, offshore: f32) -> vec3f {
    let turf = mix(lawn, material.turf_edge, past(-8.6, offshore));
    let sand = mix(material.sand, material.wet_sand, ramp(-3.0, 2.0, offshore));
    return mix(turf, sand * mix(0.86, 1.0, ramp(-6.5, -4.5, offshore)), past(-7.0, offshore));
}

fn with_road(lawn: vec3f, tarmac: vec3f, inside: f32) -> vec3f {
    let verge = mix(lawn, lawn * 0.68, past(-4.2, inside));
    let kerb = mix(verge, material.kerb, past(-3.0, inside));
    return mix(kerb, tarmac * mix(0.72, 1.0, ramp(0.5, 5.0, inside)), past(0.5, inside));
}

// The sand slips under the water, where a line of foam laps and another rolls in after it.
fn with_surf(land: vec3f, offshore: f32, place: vec2f) -> vec4f {
    let swell = textureSampleLevel(noise, noise_sampler, place / 320.0 + material.time / 30.0, 0.0).a;
    let from_line = offshore - 6.0 * swell + 1.0;
    let line = past(-1.0, from_line) * (1.0 - 0.7 * past(0.9, from_line)) * ramp(6.0, 0.9, from_line);
    let roll = fract(material.time / 4.0 + swell);
    let roller = ramp(1.1, 0.4, abs(from_line - 11.0 * (1.0 - roll))) * roll * ramp(0.35, 0.6, swell);
    let foam = max(0.9 * line, 0.6 * roller * ramp(15.0, 12.0, offshore));
    let cover = 1.0 - past(0.0, from_line) * mix(0.55, 1.0, ramp(0.0, 9.0, from_line));
    return mix(vec4f(land, 1.0) * cover, vec4f(material.foam, 1.0), foam);
}
