#version 330 core
// Combustion occurs in thin sheets, which are brightest edge-on. Each sheet is an isoline of the
// trail, domain-warped by noise finer than the particles resolve. This pass writes one sheet's
// smooth fields at a reduced resolution, and flame_detail.frag draws the sharp edge from them. The
// constants were tuned visually.

uniform sampler2D glow_terms;
uniform vec4 view;
uniform float noise_phase;  // The noise's scroll offset, from 0 to 1 of its period.
uniform float texels_per_unit;  // Of this pass.
uniform float pixels_per_unit;  // Of the tone-map pass.

in vec2 point;
flat in float sheet;
// x: the signed distance to the isoline, in log(heat). y: its change per pixel. z: the edge's extra
// width. w: the brightness.
out vec4 fields;

// Two channels of value noise, with a vertical period of 256 cells, in xy. zw is their derivative
// along `direction`.
vec4 sample_noise(vec2 p, vec2 direction) {
    ivec2 cell = ivec2(floor(p));
    uvec2 columns = uvec2(cell.x + ivec2(0, 1)) * 0x9e3779b9u;
    uvec2 rows = uvec2((cell.y + ivec2(0, 1)) & 255) * 0x85ebca6bu;
    uvec4 corners = columns.xyxy + rows.xxyy;
    corners = (corners ^ (corners >> 15)) * 0x2c1b3c6du;
    corners ^= corners >> 13;

    vec2 t = fract(p);
    vec2 f = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    vec2 slope = 30.0 * t * t * (1.0 - t) * (1.0 - t) * direction;
    vec4 columns_f = vec2(1.0 - f.x, f.x).xyxy;
    vec4 rows_f = vec2(1.0 - f.y, f.y).xxyy;
    vec4 weights = columns_f * rows_f;
    vec4 weight_slopes =
        vec2(-slope.x, slope.x).xyxy * rows_f + columns_f * vec2(-slope.y, slope.y).xxyy;
    mat2x4 values = mat2x4(vec4(corners & 0xffffu), vec4(corners >> 16));
    return vec4(weights * values, weight_slopes * values) / 32767.5 - vec4(1.0, 1.0, 0.0, 0.0);
}

void main() {
    // Gas accelerates as it rises, which stretches the noise vertically.
    float height = max(point.y, 0.0);
    vec2 noise_position =
        vec2(point.x * (1.0 + 0.35 * height), 1.3 * log(1.0 + max(point.y, -0.5) / 0.8));
    float distortion_scale = 0.12 + 0.9 * smoothstep(-0.1, 0.8, point.y);
    // Fade out the finest octave where it would alias.
    float detail_weight = smoothstep(150.0, 520.0, pixels_per_unit);

    // The derivative of `p` by point.y is analytic, because dFdy() would show 2x2 blocks of texels.
    vec2 p = noise_position * vec2(4.6, 3.2) + vec2(17.3, 5.37) * sheet;
    vec2 p_slope = vec2(4.6, 3.2) *
                   vec2(0.35 * point.x * step(0.0, point.y), 1.3 / (0.8 + max(point.y, -0.5)));
    vec4 large = sample_noise(p - vec2(0.0, 256.0 * noise_phase), p_slope);
    p = vec2(2.2, 1.5) * p + vec2(1.5, 0.8) * large.xy;
    p_slope = vec2(2.2, 1.5) * p_slope + vec2(1.5, 0.8) * large.zw;
    vec4 middle = sample_noise(p - vec2(0.0, 512.0 * noise_phase), p_slope);
    p = vec2(2.6, 1.2) * p + vec2(1.5, 0.6) * middle.xy;
    p_slope = vec2(2.6, 1.2) * p_slope + vec2(1.5, 0.6) * middle.zw;
    vec4 small = detail_weight * sample_noise(p - vec2(0.0, 768.0 * noise_phase), p_slope);

    vec2 distorted_point =
        point + distortion_scale * (vec2(0.055, 0.08) * large.xy + vec2(0.012, 0.08) * middle.xy +
                                    vec2(0.002, 0.035) * small.xy - vec2(0.0, 0.17));
    float heat = textureLod(glow_terms, 0.5 + 0.5 * (distorted_point * view.xy + view.zw), 0.0).r;
    // The sheet is the isoline where log(heat) equals this threshold.
    const vec3 octave_weights = vec3(1.15, 1.5, 0.3);
    float threshold = dot(octave_weights, vec3(large.x, middle.y, small.x)) + 0.5 * sheet - 1.3;
    float threshold_slope = dot(octave_weights, vec3(large.z, middle.w, small.z));
    float contour_distance = log(heat / (1.0 + 0.12 * heat) + 1e-4) - threshold;
    float softness =
        0.5 * smoothstep(0.0, 0.9, large.y) + 1.2 * (1.0 - smoothstep(-0.05, 0.2, point.y));
    // A sheet's edge is sharp at its sides and tip, and soft below.
    softness += 1.1 * smoothstep(0.0, 14.0, -threshold_slope);
    float brightness =
        pow(max(heat, 1e-4), 0.62) * smoothstep(0.05, 0.45, heat) * (1.0 + 0.45 * small.y);
    fields = vec4(contour_distance, fwidth(contour_distance) * texels_per_unit / pixels_per_unit,
                  softness, brightness);
}
