#version 330 core
// Synthetic ALU load. The logistic map is chaotic and stays within (0, 1), so a compiler cannot
// shorten the loop, and no value becomes infinite or denormal.

uniform int iteration_count;

in vec2 uv;
out vec4 colour;

void main() {
    vec4 state = 0.1 + 0.4 * uv.xyxy + vec4(0.0, 0.1, 0.2, 0.3);
    for (int iteration = 0; iteration < iteration_count; ++iteration)
        state = 3.9 * state * (1.0 - state);
    colour = state;
}
