#version 330 core
// Rewinds a particle by `rewind_s`, and derives its age from its index. The scene's GLSL file is
// appended and defines evaluate_particle(). point_sprite.vert or streak.vert follows, and defines
// main().

// Both are int16 pairs. They are not normalised attributes, whose conversion differs before GL 4.2.
layout(location = 0) in vec2 packed_position;
layout(location = 1) in vec2 packed_velocity;

uniform mat2 position_matrix;  // Includes the scale of packed_position.
uniform mat2 velocity_matrix;
uniform float rewind_s;
uniform ivec2 range;  // Particle index = range.x + range.y * draw_index.
uniform ivec2 counts;  // The total particle count, and the count per full group.
uniform float lifetimes_s[8];
uniform float group_phases[8];  // Each group's phase in its respawn cycle, from 0 to 1.
uniform vec4 eddy_phases;  // Four angles with incommensurate periods.
uniform vec4 view;  // World to clip space: scale in xy, offset in zw.
uniform vec4 viewport;  // In pixels.
uniform float radius_px;
uniform bool is_spark;

vec2 launch_velocity;  // In world units per second. load_particle() sets it.

struct Particle {
    int group;
    float age_s;  // Negative if it spawned after the rewound time.
    float life_fraction;  // Remaining lifetime, from 1 to 0.
    float random_value;  // Constant per particle, from 0 to 1.
    vec4 phases;  // eddy_phases at the rewound time.
};

// Returns the particle's heat, and may displace `position`.
float evaluate_particle(Particle particle, inout vec2 position);

// A particle fades out this long before it respawns, so a rewind across the respawn seldom omits a
// visible particle.
const float respawn_gap_s = 0.1;
// Multipliers for fract() hashes.
const vec2 random_hash = vec2(911.0, 577.0);
const float spark_hash = 37.0;
// Spark brightness is uniform from this value to this value plus 1.
const float min_spark_brightness = 0.3;

Particle load_particle(int draw_index) {
    launch_velocity = packed_velocity / 32767.0;
    int index = range.x + range.y * draw_index;
    // A binary search for index / counts.y. Float division is inexact, and integer division slow.
    int group = index >= 4 * counts.y ? 4 : 0;
    group += index >= (group + 2) * counts.y ? 2 : 0;
    group += index >= (group + 1) * counts.y ? 1 : 0;
    int first = group * counts.y;
    float group_offset = float(index - first) / float(min(counts.y, counts.x - first));
    float age_s = fract(group_phases[group] - group_offset) * lifetimes_s[group] - rewind_s;
    float life_fraction = clamp(1.0 - age_s / (lifetimes_s[group] - respawn_gap_s), 0.0, 1.0);
    float random_value = fract(dot(launch_velocity, random_hash));
    return Particle(group, age_s, life_fraction, random_value, eddy_phases);
}

vec2 get_rewound_position() {
    return position_matrix * packed_position + velocity_matrix * launch_velocity;
}

// Returns the clip-space position in xy, and the heat in z.
vec3 project_particle(Particle particle, vec2 position) {
    float heat = evaluate_particle(particle, position);
    if (is_spark) heat *= min_spark_brightness + fract(particle.random_value * spark_hash);
    return vec3(position * view.xy + view.zw, heat);
}
