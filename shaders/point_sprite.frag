#version 330 core
// A radial falloff, evaluated from the exact centre so that sub-pixel motion is visible.

uniform float radius_px;
uniform vec3 colour;

flat in vec3 sprite;
out vec4 light;

void main() {
    vec2 offset = (gl_FragCoord.xy - sprite.xy) / radius_px;
    float falloff = max(1.0 - dot(offset, offset), 0.0);
    light = vec4(colour * (sprite.z * falloff * falloff), 0.0);
}
