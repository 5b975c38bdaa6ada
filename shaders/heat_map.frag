#version 330 core
// A region of a trail target in false colour, unfiltered so that its texels are distinct.

uniform sampler2D trail;
uniform vec4 region;  // In texels: the origin in xy, and the size in zw.
uniform float gain;
uniform bool is_normalised;

in vec2 uv;
flat in vec2 heat_range;
out vec4 colour;

// Lightness increases with heat, and no colour resembles the fire's own.
const vec3 ramp[5] = vec3[](vec3(0.03, 0.03, 0.08), vec3(0.22, 0.2, 0.55), vec3(0.1, 0.55, 0.6),
                            vec3(0.5, 0.82, 0.35), vec3(1.0, 0.97, 0.7));

// Keeps the rounding noise of a cold region from spanning the ramp.
const float min_heat_span = 0.01;

void main() {
    ivec2 texel = clamp(ivec2(region.xy + uv * region.zw), ivec2(0), textureSize(trail, 0) - 1);
    float heat = gain * texelFetch(trail, texel, 0).r;
    float level = 4.0 * sqrt(heat * inversesqrt(heat * heat + 1.0));
    if (is_normalised) {
        vec2 range = gain * heat_range;
        level = 4.0 * (heat - range.x) / max(range.y - range.x, min_heat_span);
    }
    vec3 mapped = ramp[0];
    for (int stop = 1; stop < 5; ++stop)
        mapped = mix(mapped, ramp[stop], clamp(level - float(stop - 1), 0.0, 1.0));
    colour = vec4(mapped, 1.0);
}
