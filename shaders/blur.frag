#version 330 core
// A 3x3 box blur and a fade. Four diagonal bilinear taps at an offset of 2/3 texel weight all nine
// texels equally. A smaller offset gives less variance, for a shorter time step. A larger one
// widens the kernel, for a high-resolution trail.

uniform sampler2D previous;
uniform vec2 tap_offset;  // In texture coordinates.
uniform float fade;

in vec2 uv;
out float heat;

// Far below one 8-bit level. Subtracting it lets the trail decay to exactly 0.
const float heat_epsilon = 1e-7;

void main() {
    float sum = texture(previous, uv + tap_offset).r + texture(previous, uv - tap_offset).r +
                texture(previous, uv + vec2(tap_offset.x, -tap_offset.y)).r +
                texture(previous, uv + vec2(-tap_offset.x, tap_offset.y)).r;
    heat = max(0.25 * fade * sum - heat_epsilon, 0.0);
}
