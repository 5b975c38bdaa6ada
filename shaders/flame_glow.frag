#version 330 core
// The low-frequency terms of the flame's detail, at the resolution of the finest of them. The
// constants were tuned visually.

uniform sampler2D trail;  // With mipmaps.
uniform float gain;
uniform vec2 uv_per_unit;
uniform float soft_level;
uniform float bloom_level;

in vec2 uv;
// r: the heat whose isolines are the sheets. g: the radiance around them. b: the heat near the
// points that the sheets sample, which lie up to 0.36 units below.
out vec4 terms;

const float tau = 6.2831853;
const float bloom_weight = 0.075;
const float trail_weight = 0.08;

float sample_heat(vec2 offset, float level) {
    return gain * textureLod(trail, uv + offset * uv_per_unit, level).r;
}

void main() {
    float bloom = 0.0;
    for (int tap = 0; tap < 6; ++tap) {
        float angle = tau * float(tap) / 6.0;
        bloom += sample_heat(0.085 * vec2(cos(angle), sin(angle)), bloom_level) / 6.0;
    }
    float heat = sample_heat(vec2(0.0), soft_level);
    float nearby_heat =
        sample_heat(vec2(0.0), bloom_level) + sample_heat(vec2(0.0, -0.25), bloom_level);
    terms = vec4(heat, bloom_weight * bloom + trail_weight * heat, nearby_heat, 0.0);
}
