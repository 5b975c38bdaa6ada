#version 330 core
// Maps heat to colour. Each channel saturates at its own rate, as in black-body radiation.
// glow.frag or flame_detail.frag is appended, and defines compute_radiance().

uniform vec3 cool_tint;
uniform vec3 hot_tint;
uniform vec3 background;
uniform vec4 view;  // World to clip space: scale in xy, offset in zw.

in vec2 uv;
out vec4 colour;

float compute_radiance();

void main() {
    vec2 point = (2.0 * uv - 1.0 - view.zw) / view.xy;  // In world units.
    float heat = compute_radiance();
    vec2 core_offset = point + vec2(0.0, 0.4 * view.w);
    float haze = 1.0 / (1.0 + 1.1 * dot(core_offset, core_offset));
    vec3 exposure = heat * mix(cool_tint, hot_tint, heat / (heat + 1.2)) +
                    0.11 * haze * haze * (cool_tint + hot_tint);
    vec3 curve = exposure * (1.0 + 0.8 * exposure);
    vec3 mapped = curve / (1.0 + curve);
    // Dither of about one 8-bit level after upsampling, against banding.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    colour = vec4(mix(background, vec3(1.0), mapped) + dither / 170.0, 1.0);
}
