// Motion blur: a triangle strip along a spark's path over the last `shutter_s`. Each instance is
// one spark, and each vertex pair is one time sample, newest first.

uniform mat2 flow;
uniform vec4 eddy_rates;  // Radians per second.
uniform float shutter_s;
uniform float sample_count;

out vec2 streak_uv;  // x: -1 to 1 across the strip. y: 0 at the head, 1 at the tail.
out float heat;
flat out float life_fraction;

// The ratio of halo width to core width.
const float halo = 3.0;

vec3 project_at_offset(Particle particle, float time_offset_s) {
    time_offset_s = min(time_offset_s, max(particle.age_s, 0.0));
    particle.age_s -= time_offset_s;
    particle.phases -= eddy_rates * time_offset_s;
    vec2 position = get_rewound_position();
    return project_particle(particle,
                            position - (flow * position + launch_velocity) * time_offset_s);
}

void main() {
    Particle particle = load_particle(gl_InstanceID);
    // The first vertex pair extends ahead of the spark, for a round cap.
    float path_fraction = float(gl_VertexID / 2 - 1) / (sample_count - 2.0);
    float time_offset_s = max(path_fraction, 0.0) * shutter_s;
    vec3 projected = project_at_offset(particle, time_offset_s);
    vec2 pixel = 2.0 / viewport.zw;
    vec3 previous = project_at_offset(particle, time_offset_s + 0.1 * shutter_s);
    vec2 heading = (projected.xy - previous.xy) / pixel;
    heading = normalize(heading + vec2(0.0, 1e-4));

    float side = float(gl_VertexID % 2) * 2.0 - 1.0;
    float half_width_px =
        halo * max(radius_px * (0.4 + 0.7 * particle.random_value * particle.random_value), 1.8);
    vec2 offset = side * vec2(-heading.y, heading.x) + (path_fraction < 0.0 ? heading : vec2(0.0));
    streak_uv = vec2(side, path_fraction < 0.0 ? -1.0 : path_fraction);
    // Fade in with age: a young spark is inside the flame.
    heat = 1.6 * projected.z * smoothstep(0.35, 1.0, particle.age_s);
    life_fraction = particle.life_fraction;
    gl_Position = vec4(projected.xy + offset * half_width_px * pixel, 0.0, 1.0);
}
