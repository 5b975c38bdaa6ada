#version 330 core
// Covers the viewport, and finds the range of heat that a normalised heat map spans.

uniform sampler2D trail;
uniform sampler2D other_trail;
uniform vec4 region;  // In texels: the origin in xy, and the size in zw.
uniform bool is_normalised;

out vec2 uv;
flat out vec2 heat_range;  // The minimum and the maximum in `region` of both targets.

void main() {
    heat_range = vec2(1e30, 0.0);
    ivec2 end = is_normalised ? min(ivec2(region.xy + region.zw), textureSize(trail, 0)) : ivec2(0);
    for (int y = int(region.y); y < end.y; ++y) {
        for (int x = int(region.x); x < end.x; ++x) {
            float heat = texelFetch(trail, ivec2(x, y), 0).r;
            float other_heat = texelFetch(other_trail, ivec2(x, y), 0).r;
            heat_range = vec2(min(heat_range.x, min(heat, other_heat)),
                              max(heat_range.y, max(heat, other_heat)));
        }
    }
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
