#version 330 core
// A thin core and a faint halo. The tint cools along the tail and with age.

uniform vec3 cool_tint;
uniform vec3 hot_tint;

in vec2 streak_uv;
in float heat;
flat in float life_fraction;
out vec4 light;

void main() {
    float tail = max(streak_uv.y, 0.0);
    float path_distance = length(vec2(streak_uv.x, min(streak_uv.y, 0.0)));
    float core = 1.0 - smoothstep(0.06, 0.3 - 0.16 * tail, path_distance);
    float halo = pow(max(1.0 - path_distance, 0.0), 3.0);
    float brightness = heat * (1.0 - tail) * (1.0 - tail);
    vec3 tint =
        mix(cool_tint, 1.15 * hot_tint + 0.06, smoothstep(0.0, 0.5, life_fraction * (1.0 - tail)));
    light = vec4(1.0 - exp(-brightness * (2.2 * core * tint + 0.5 * halo * cool_tint)), 0.0);
}
